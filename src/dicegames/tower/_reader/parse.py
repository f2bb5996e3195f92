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
from dicegames.tower._reader.nested import json_draft
from dicegames.tower._reader.table import table_draft


def parse_board(
    data: str | bytes, *, size: SupportsIndex | None = None, width: SupportsIndex | None = None
) -> Board:
    """Read a board from JSON, or from a table as people type it or spreadsheets save it.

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
    is_json = text.lstrip().startswith(("{", "[")) or re.search(r"\n[ \t]*+{", text)
    draft = json_draft(text) if is_json else table_draft(text)
    size = _measure(draft, "size", size, least=2, default=100)
    width = _measure(draft, "width", width, least=1, default=10)

    jumps: dict[int, Jump] = {}
    for jump in draft.jumps:
        where, start, end = jump
        if problem := jump_fault(start, end, size):
            larger = max(120, start + 1, end)
            example = (
                f'{{"size": {larger}, "jumps": ...}}' if is_json else f"a line 'size: {larger}'"
            )
            hint = f". For a larger board, give its size, as in {example}"
            hint *= size < max(start, end) <= MAX_CELLS
            raise fault(where, f"the jump from {start} to {end} {problem}{hint}")
        if start in jumps:
            raise fault(
                where, f"cell {start} already has a jump, at {jumps[start].where}. Keep one"
            )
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
