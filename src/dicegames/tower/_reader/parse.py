"""``parse_board``: decode a file, choose the reader for its form, and check the result."""

import json
import re
from typing import SupportsIndex

from dicegames._core.documents import check_size
from dicegames._core.errors import InvalidArgumentError, InvalidDataError, InvalidRulesError
from dicegames._core.fields import check_int
from dicegames._core.limits import MAX_CELLS
from dicegames._core.messages import show
from dicegames.tower._board import Board, jump_fault
from dicegames.tower._reader.draft import Draft, fault, line_at
from dicegames.tower._reader.nested import nested_draft
from dicegames.tower._reader.table import LONGEST_SIDE, table_draft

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
_SIDE = ". The size counts all the cells. If {0} is the side of a square board, the size is {1}"
_ENCODING = (
    "Save the file as CSV or JSON in UTF-8, or name its encoding, as in encoding='cp1251' "
    "(on the command line, --encoding cp1251)"
)


def parse_board(
    data: str | bytes,
    *,
    size: SupportsIndex | None = None,
    width: SupportsIndex | None = None,
    encoding: str | None = None,
) -> Board:
    """Read a board from a table, from JSON, or from data pasted from a program.

    A table, such as a CSV file, has one jump in each row. Pasted data may be a literal of Python,
    JavaScript or TypeScript. Nothing in the file is run.

    Args:
        data: The file's contents, not its name.
        size: The number of cells. If neither this nor the file gives it, it is 100.
        width: The number of cells in a row. If neither this nor the file gives it, it is 10.
        encoding: The encoding of ``data``, if that is bytes, such as ``"cp1251"``. Without it, the
            bytes must be UTF-8, UTF-16 or UTF-32, as for `json.loads`.

    Returns:
        The board, to pass to ``Rules(board=...)``.

    Raises:
        InvalidArgumentError: ``data`` is not a string or bytes, or ``encoding`` is unknown.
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
    text = data if isinstance(data, str) else _decode(data, encoding)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not isinstance(data, str) and "\0" in text:
        raise fault(line_at(text, text.index("\0")), f"a NUL (zero) byte is not text. {_ENCODING}")
    if not text.strip():
        raise InvalidDataError("The board file is empty. For a board with no jumps, write {}.")
    text = re.sub(r"(?m)^```\w*+$", "", text)  # Remove the fences of a Markdown code block.
    try:
        draft = nested_draft(text) if _NESTED.search(text) else table_draft(text)
    except InvalidDataError as error:
        raise _unread_form(text) or error from None
    size = _measure(draft, "size", size, least=2, default=100)
    width = _measure(draft, "width", width, least=1, default=10)

    highest = max((max(start, end) for _, start, end in draft.jumps), default=0)
    seen: dict[int, str] = {}
    for where, start, end in draft.jumps:
        if problem := jump_fault(start, end, size):
            if size <= min(max(start, end), LONGEST_SIDE) and size < highest <= size**2:
                problem += _SIDE.format(size, size**2)
            elif size < max(start, end) <= MAX_CELLS:
                problem += _LARGER.format(max(120, start + 1, end))
            raise fault(where, f"the jump from {start} to {end} {problem}")
        if start in seen:
            raise fault(where, f"cell {start} already has a jump, at {seen[start]}. Keep one")
        seen[start] = where
    return Board({start: end for _, start, end in draft.jumps}, size, width)


def _decode(data: bytes, encoding: str | None) -> str:
    encoding = json.detect_encoding(data) if encoding is None else encoding
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        place = len(data) - len(error.object) + error.start  # The object has no byte order mark.
        raise fault(f"byte {place}", f"it is not text in {encoding}. {_ENCODING}") from None
    except (LookupError, TypeError, ValueError):
        raise InvalidArgumentError(
            f"encoding must name a text encoding, such as 'cp1251', not {show(encoding)}."
        ) from None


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
