"""The rules of tower that need no state: where a walk stops, and where a jump leads.

The referee calls them. ``Rules`` calls them too, to check that a board can be finished.
"""

from collections.abc import Iterator, Mapping
from typing import Literal, Protocol

from dicegames._core.fields import MismatchError
from dicegames.tower._board import Board


class Options(Protocol):
    """The part of ``Rules`` that decides how a token moves."""

    @property
    def board(self) -> Board: ...
    @property
    def start(self) -> int: ...
    @property
    def overshoot(self) -> Literal["finish", "stay", "bounce"]: ...
    @property
    def sides(self) -> int: ...
    @property
    def dice(self) -> int: ...
    @property
    def extra_roll(self) -> bool: ...
    @property
    def chain(self) -> bool: ...
    @property
    def _fingerprint(self) -> str: ...


def stop_for(rules: Options, reach: int) -> int | None:
    """Return the cell where a token stops, or ``None`` if it does not move.

    ``reach`` is its cell plus its throw, which may be past the top.
    """
    top = rules.board.size
    if reach <= top:
        return reach
    match rules.overshoot:
        case "finish":
            return top
        case "bounce":
            return max(top - (reach - top), 1)
        case "stay":
            return None


def path_from(rules: Options, cell: int, steps: int) -> tuple[int, ...]:
    """Return each cell that a token steps on."""
    if steps < 0:
        return tuple(range(cell - 1, max(cell + steps, rules.start) - 1, -1))
    stop = stop_for(rules, cell + steps)
    if stop is None:
        return ()
    if stop == cell + steps:
        return tuple(range(cell + 1, stop + 1))
    top = rules.board.size
    return (*range(cell + 1, top + 1), *range(top - 1, stop - 1, -1))


def jumps_from(rules: Options, ends: Mapping[int, int], cell: int) -> Iterator[tuple[int, int]]:
    """Yield the jumps that a token takes from a cell: one at most, or under ``chain`` all."""
    for _ in range(len(ends) + 1):
        if cell not in ends:
            return
        yield cell, ends[cell]
        if not rules.chain:
            return
        cell = ends[cell]
    raise MismatchError(f"lists jumps that lead in a circle through cell {cell}", "jumps_in_force")


def earns_another(rules: Options, faces: tuple[int, ...]) -> bool:
    """Return whether ``extra_roll`` gives another throw: for a double, or a die's highest face."""
    if len(faces) == 1:
        return rules.extra_roll and faces[0] == rules.sides
    return rules.extra_roll and len(set(faces)) == 1
