"""``parse_board``: decode a file, choose the reader for its form, and check the result."""

import codecs
import re
from typing import SupportsIndex

from dicegames._core.documents import check_size
from dicegames._core.errors import InvalidDataError, InvalidRulesError
from dicegames._core.fields import check_int
from dicegames._core.limits import MAX_CELLS
from dicegames.tower._board import Board, jump_fault
from dicegames.tower._reader.draft import Draft, fault, line_at
from dicegames.tower._reader.nested import nested_draft
from dicegames.tower._reader.table import table_draft

# The text is JSON or a literal if a line begins with a bracket, or assigns one to a name.
# A title such as "Board = [draft]" is not, nor are rows such as "(3, 21)" with no commas between.
_NESTED = re.compile(
    r"(?m)\A\s*+\[|^[ \t]*+(?:\{|\[\s*+[\[{(/#]|export default.*[\[{(])|^[^#/=\n]*+=\s*+"
    r"(?:[\[{](?![^\W\d][\w ]*+[\]}])|[\w.<>, ]{0,40}+\(\s*+(?:[\[{]|\((?![^()]*+\) *+\n)))"
)
# The next two only choose the message after reading has failed: some such files are valid tables.
_PROGRAM = r"<\?php|\$\w|package \w|[^\W\d][^#/\n]*?(?::=|\] *+=|[\w\]]\{|\{$|\);$)"
_UNREAD_FORMS = {
    "INI or TOML": r"\[++[^\W\d][\w. ]*+\]++ *+$",
    "YAML": r" *+- ++(?:- |\[|\w++: \w++$)|\w++:(?: *+[\[{]|\n ++[^\W\d]++:)",
    "XML or HTML": r"<[?!]?[^\W\d]",
    "a grid or an array by cell": r"(?:[ \t,;|]*+(?:[-\w]?\d++|\.(?!\d))){5}|(?:-?\d++\n){5}",
}
_LARGER = """. For a larger board, write a line 'size: {0}', or {{"size": {0}, "jumps": ...}}"""


def parse_board(
    data: str | bytes, *, size: SupportsIndex | None = None, width: SupportsIndex | None = None
) -> Board:
    """Read a board from a table, from JSON, or from data pasted from a program.

    A table, such as a CSV file, has one jump in each row. Pasted data may be a literal of Python,
    JavaScript or TypeScript. Nothing in the file is run.

    Args:
        data: The file's contents, not its name. Bytes may be UTF-8, UTF-16 or Windows-1251.
        size: The number of cells. If neither this nor the file gives it, it is 100.
        width: The number of cells in a row. If neither this nor the file gives it, it is 10.

    Returns:
        The board, to pass to ``Rules(board=...)``.

    Raises:
        InvalidArgumentError: ``data`` is not a string or bytes.
        InvalidDataError: The file cannot be read, describes an invalid board, or contradicts
            ``size`` or ``width``. The message gives the line or key.
        InvalidRulesError: ``size`` or ``width`` is out of range.
        LimitError: The file is too large, or nested too deeply.

    Example:
        >>> from dicegames import tower
        >>> tower.parse_board("ladders = {3: 21}; snakes = {28: 12}", size=30)
        Board({3: 21, 28: 12}, size=30, width=10)
    """
    check_size(data, "data")
    text = data if isinstance(data, str) else _decode(data)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not isinstance(data, str) and "\0" in text:
        advice = "Remove it, or save the file again as CSV or JSON, in UTF-8"
        raise fault(line_at(text, text.index("\0")), f"a NUL (zero) byte is not text. {advice}")
    text = re.sub(r"(?m)^```\w*+$", "", text)  # Remove the fences of a Markdown code block.
    try:
        draft = nested_draft(text) if _NESTED.search(text) else table_draft(text)
    except InvalidDataError as error:
        raise _unread_form(text) or error from None
    size = _measure(draft, "size", size, least=2, default=100)
    width = _measure(draft, "width", width, least=1, default=10)

    seen: dict[int, str] = {}
    for where, start, end in draft.jumps:
        if problem := jump_fault(start, end, size):
            if size < max(start, end) <= MAX_CELLS:
                problem += _LARGER.format(max(120, start + 1, end))
            raise fault(where, f"the jump from {start} to {end} {problem}")
        if start in seen:
            raise fault(where, f"cell {start} already has a jump, at {seen[start]}. Keep one")
        seen[start] = where
    return Board({start: end for _, start, end in draft.jumps}, size, width)


def _decode(data: bytes) -> str:
    encodings = ["utf-8"] if data.startswith(codecs.BOM_UTF8) else ["utf-8", "cp1251"]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif re.search(rb"[\0\4][^\0]{1,3}[\0\4]", data):
        # In UTF-16, every second byte is 0 for ASCII and 4 for Cyrillic. One zero is not enough.
        encodings = ["utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            where = f"byte {error.start}"
    raise fault(where, "it is not text in UTF-8, UTF-16 or Windows-1251. Save it as CSV or JSON")


def _unread_form(text: str) -> InvalidDataError | None:
    """Return an error that names the file's format, if it is one that the reader does not read."""
    if re.search(rf"^[ \t]*+(?:{_PROGRAM})", text, re.MULTILINE):
        nested_draft(text)  # This raises at the first line that is not data.
        return None
    for form, pattern in _UNREAD_FORMS.items():
        if match := re.search(f"^(?:{pattern})", text, re.MULTILINE):
            where = line_at(text, match.start())
            advice = "Write one jump a row, as '5,27', or JSON, as [[5, 27], [62, 19]]"
            return fault(where, f"this looks like {form}, which is not read. {advice}")
    return None


def _measure(draft: Draft, name: str, given: SupportsIndex | None, least: int, default: int) -> int:
    """Return the size or the width. If both the caller and the file give it, they must agree."""
    if given is not None:
        given = check_int(name, given, least, MAX_CELLS, InvalidRulesError)
    where, stated = draft.measures.get(name, ("", given or default))
    if not least <= stated <= MAX_CELLS:
        raise fault(where, f"the {name} must be from {least} to {MAX_CELLS}, not {stated}")
    if given not in (None, stated):
        raise fault(where, f"the {name} is {stated}, but {name}={given} was passed. Leave it out")
    return stated
