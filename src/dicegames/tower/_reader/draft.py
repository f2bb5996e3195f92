"""What a board file says, in any form: its numbers, jumps and measures."""

import re
from collections.abc import Mapping, Set
from decimal import Decimal
from typing import NamedTuple

import attrs

from dicegames._core.errors import InvalidDataError, LimitError, show

MAX_WORDS = 100_000  # Ten for each cell of the largest board.
_KEPT = 150  # The characters at each end of a message that is cut short.
# 7, 7. or 7.0, and 7.0e+00 as NumPy writes it. Not 7.000, which is 7000 in much of the world.
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(\.(?!000$)[0-9]{0,20})?([eE]\+0?[0-9])?")


class Jump(NamedTuple):
    """A jump, and the line or key where the file has it."""

    where: str
    start: int
    end: int


@attrs.define
class Draft:
    """What a file says, before it is checked against the board's size."""

    jumps: list[Jump] = attrs.Factory(list)
    measures: dict[str, tuple[str, int]] = attrs.Factory(dict)

    def measure(self, where: str, name: str, value: object) -> None:
        if name in self.measures:
            raise fault(where, f"the {name} is already given, at {self.measures[name][0]}")
        self.measures[name] = where, number(where, value)


def fault(where: str, problem: str) -> InvalidDataError:
    if len(problem) > 2 * _KEPT:  # It quotes a large nested value.
        problem = f"{problem[:_KEPT]}...{problem[-_KEPT:]}"
    return InvalidDataError(f"The board cannot be read, at {where}: {problem}.")


def check_words(count: int) -> None:
    if count > MAX_WORDS:
        raise LimitError(f"The board has over {MAX_WORDS:,} words and numbers, which is the limit.")


def as_number(value: object) -> int | None:
    if type(value) not in (int, float, str) or not _NUMBER.fullmatch(text := str(value).strip()):
        return None
    exact = Decimal(text)
    return int(exact) if exact == int(exact) else None


def number(where: str, value: object) -> int:
    if (result := as_number(value)) is None:
        raise fault(where, f"{show(value)} is not a plain whole number, such as 27")
    return result


def make_jump(where: str, values: Mapping[str, object], kinds: Set[str]) -> Jump:
    """Make a jump from the values of its columns, and hold it to each kind that it is given."""
    if "top" not in values:
        ends = "start", "end"
    elif "pit" in kinds:
        ends = "top", "bottom"
    else:
        ends, kinds = ("bottom", "top"), {"ladder"}
    start, end = (number(where, values[name]) for name in ends)
    wrong, way = ("ladder", "down") if end < start else ("pit", "up")
    if wrong in kinds and start != end:
        problem = f"the jump from {start} to {end} goes {way}, but is listed as a {wrong}"
        raise fault(where, f"{problem}. Swap its ends, or change its kind or heading")
    return Jump(where, start, end)
