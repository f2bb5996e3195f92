"""Board files: bytes become text, text becomes a draft, and a checked draft becomes a board."""

import codecs
import re
from typing import SupportsIndex

from dicegames._core.documents import check_size
from dicegames._core.errors import InvalidDataError, InvalidRulesError
from dicegames._core.fields import check_int
from dicegames._core.limits import MAX_CELLS
from dicegames.tower._board import Board, jump_fault
from dicegames.tower._reader.draft import Draft, Jump, fault
from dicegames.tower._reader.nested import nested_draft
from dicegames.tower._reader.table import table_draft

_NESTED = re.compile(
    r"\A\s*+\[|^[ \t]*+(?:\{|\[\s*+[\[{(/#]|export default)"  # It begins with a bracket,
    r"|^[^#/=\n]*+=\s*+(?:[\[{]|[\w.<>, ]{0,40}+\(\s*+[\[{(])",  # or gives one a name.
    re.MULTILINE,
)
# These only explain a refusal, since some files in such forms are good tables too.
_UNREAD_FORMS = {
    "INI or TOML": r"\[++[^\W\d][\w. ]*+\]++ *+$",
    "YAML": r" *+- ++(?:- |\[|\w++: \w++$)|\w++:(?: *+[\[{]|\n ++[^\W\d]++:)",
    "XML or HTML": r"<[?!]?[^\W\d]",
    "a grid or an array by cell": r"(?:[ \t,;|]*+(?:[-\w]?\d++|\.(?!\d))){5}|(?:-?\d++\n){5}",
}


def parse_board(
    data: str | bytes, *, size: SupportsIndex | None = None, width: SupportsIndex | None = None
) -> Board:
    """Read a board from a table, from JSON, or from literals pasted from a program.

    Args:
        data: The file's contents. Bytes may be UTF-8, UTF-16 or Windows-1251.
        size: The number of cells. If neither this nor the file gives it, it is 100.
        width: The number of cells in a row. If neither this nor the file gives it, it is 10.

    Raises:
        InvalidDataError: The file cannot be read, makes no board, or contradicts ``size`` or
            ``width``. The message gives the line or key.
        InvalidRulesError: ``size`` or ``width`` is out of range.
        LimitError: The file is too large, or nested too deeply.
    """
    check_size(data, "data")
    text = data if isinstance(data, str) else _decode(data)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"(?m)^```\w*+$", "", text)  # The fences of a block in Markdown.
    is_nested = _NESTED.search(text)
    try:
        draft = nested_draft(text) if is_nested else table_draft(text)
    except InvalidDataError as error:
        raise _unread_form(text) or error from None
    size = _measure(draft, "size", size, least=2, default=100)
    width = _measure(draft, "width", width, least=1, default=10)

    jumps: dict[int, Jump] = {}
    for jump in draft.jumps:
        where, start, end = jump
        if problem := jump_fault(start, end, size):
            if size < max(start, end) <= MAX_CELLS:
                larger = max(120, start + 1, end)
                how = '{"size": %d, "jumps": ...}' if is_nested else "a line 'size: %d'"
                problem += f". For a larger board, give its size, as in {how % larger}"
            raise fault(where, f"the jump from {start} to {end} {problem}")
        if start in jumps:
            earlier = jumps[start].where
            raise fault(where, f"cell {start} already has a jump, at {earlier}. Keep one")
        jumps[start] = jump
    return Board({start: jump.end for start, jump in jumps.items()}, size, width)


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data:  # In UTF-16 without a mark, each digit has a zero byte on one side.
        encodings = ["utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    else:
        encodings = ["utf-8"] if data.startswith(codecs.BOM_UTF8) else ["utf-8", "cp1251"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            place = error.start
            continue
        if (place := 2 * text.find("\0")) < 0:
            return text
    raise InvalidDataError(
        f"The board is not text in UTF-8, UTF-16 or Windows-1251, at byte {place}. "
        "Save it as CSV or JSON, in UTF-8."
    )


def _unread_form(text: str) -> InvalidDataError | None:
    for form, pattern in _UNREAD_FORMS.items():
        if match := re.search(f"^(?:{pattern})", text, re.MULTILINE):
            line = text.count("\n", 0, match.start()) + 1
            advice = "Write one jump a row, as '5,27', or JSON, as [[5, 27], [62, 19]]"
            return fault(f"line {line}", f"this looks like {form}, which is not read. {advice}")
    return None


def _measure(draft: Draft, name: str, given: SupportsIndex | None, least: int, default: int) -> int:
    """Return the size or the width, on which the caller and the file must agree."""
    wanted = (
        default if given is None else check_int(name, given, least, MAX_CELLS, InvalidRulesError)
    )
    if name not in draft.measures:
        return wanted
    where, stated = draft.measures[name]
    if not least <= stated <= MAX_CELLS:
        raise fault(where, f"the {name} must be from {least} to {MAX_CELLS}, not {stated}")
    if given is not None and wanted != stated:
        raise fault(where, f"the {name} is {stated}, but {name}={wanted} was passed. Leave it out")
    return stated
