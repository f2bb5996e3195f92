"""What the readers of tables and of literals share: the draft of a board, values and errors."""

import re
from decimal import Decimal
from typing import NamedTuple

from dicegames._core.errors import InvalidDataError, LimitError
from dicegames._core.messages import show

MAX_WORDS = 100_000  # Ten for each cell of the largest board.
# 7, 7. or 7.0, and 7.0e+00 as NumPy writes it. Not 7.000, which is 7000 in much of the world.
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(\.(?!000$)[0-9]{0,20})?([eE]\+0?[0-9])?")


class Jump(NamedTuple):
    """A jump, and the line or key where the file has it."""

    where: str
    start: int
    end: int


class Draft:
    """The jumps and measures (size and width) in a file, before they are checked as a board."""

    def __init__(self) -> None:
        self.jumps: list[Jump] = []
        self.measures: dict[str, tuple[str, int]] = {}  # By name: where it is, and its value.

    def measure(self, where: str, name: str, value: object) -> None:
        if name in self.measures:
            raise fault(where, f"the {name} is already given, at {self.measures[name][0]}")
        self.measures[name] = where, number(where, value)


def fault(where: str, problem: str) -> InvalidDataError:
    if len(problem) > 300:  # The message quotes a large value, so leave out its middle.
        problem = f"{problem[:150]}...{problem[-150:]}"
    return InvalidDataError(f"The board cannot be read, at {where}: {problem}.")


def line_at(text: str, position: int) -> str:
    return "line " + str(text.count("\n", 0, position) + 1)


def check_words(count: int) -> None:
    if count > MAX_WORDS:
        raise LimitError(f"The board has over {MAX_WORDS:,} words and numbers, which is the limit.")


def split_words(text: str) -> list[str]:
    """Split a comment, or a name such as ``myLadders`` or ``MY_LADDERS``, into lower-case words."""
    return re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", text[:MAX_WORDS]).casefold())


def as_number(value: object) -> int | None:
    if type(value) not in (int, float, str) or not _NUMBER.fullmatch(text := str(value).strip()):
        return None
    exact = Decimal(text)
    return int(exact) if exact == int(exact) else None


def number(where: str, value: object) -> int:
    if (result := as_number(value)) is None:
        raise fault(where, f"{show(value)} is not a plain whole number, such as 27")
    return result


def make_jump(where: str, values: dict[str, object], kinds: set[str]) -> Jump:
    """Make a jump from the values of its columns, and check its direction against ``kinds``."""
    ends = "start", "end"
    if "top" in values:  # These give no direction, so the jump is a ladder unless called a pit.
        kinds = kinds or {"ladder"}
        ends = ("top", "bottom") if "pit" in kinds else ("bottom", "top")
    start, end = (number(where, values[name]) for name in ends)
    wrong, way = ("ladder", "down") if end < start else ("pit", "up")
    if wrong in kinds and start != end:
        problem = f"the jump from {start} to {end} goes {way}, but is listed as a {wrong}"
        raise fault(where, f"{problem}. Swap its ends, or change its kind or heading")
    return Jump(where, start, end)
