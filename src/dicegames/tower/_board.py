"""The track and its jumps."""

from collections.abc import Iterable, Mapping, Set
from functools import cached_property
from hashlib import blake2b
from typing import Annotated, SupportsIndex, final

import attrs

from dicegames._core.errors import InvalidRulesError
from dicegames._core.fields import Range, check_int, converter
from dicegames._core.integrations import Saved
from dicegames._core.limits import MAX_CELLS
from dicegames._core.messages import show
from dicegames._core.states import check_rule_fields
from dicegames._core.unchecked import DictBacked

Jumps = tuple[tuple[int, int], ...]
_pairs = converter("jumps", Jumps, InvalidRulesError)


def _sorted_pairs(jumps: Mapping[int, int] | Iterable[Iterable[SupportsIndex]]) -> Jumps:
    if isinstance(jumps, Mapping | Set):
        jumps = list(jumps.items() if isinstance(jumps, Mapping) else jumps)
    return tuple(sorted(_pairs(jumps)))


@final
@attrs.frozen(repr=False, slots=False, cache_hash=True, field_transformer=check_rule_fields)
class Board(DictBacked, Saved):
    """A track of numbered cells, with its ladders and pits.

    Cell 1 is at the bottom left, and the track turns at the end of each row. A jump is a ladder if
    it leads up, and a pit if it leads down. The constructor raises `~dicegames.InvalidRulesError`
    if a jump leaves the board, starts on the top, ends where it starts, or starts where another
    does.

    Example:
        >>> from dicegames import tower
        >>> board = tower.Board({3: 21, 28: 12}, size=30, width=6)
        >>> board.ladders, board.pits, board.rows
        (((3, 21),), ((28, 12),), 5)

    Args:
        jumps: A mapping, or pairs, from the cell where a jump starts to the cell where it ends.
            They are stored as sorted pairs.
        size: The number of cells, from 2 to 10,000. The last cell is the top.
        width: The number of cells in a row.
    """

    jumps: Jumps = attrs.field(converter=_sorted_pairs)
    size: Annotated[int, Range(2, MAX_CELLS)] = 100
    width: Annotated[int, Range(1, MAX_CELLS)] = 10

    def __attrs_post_init__(self) -> None:
        previous = None
        for start, end in self.jumps:
            if fault := jump_fault(start, end, self.size):
                raise InvalidRulesError(f"The jump from {show(start)} to {show(end)} {fault}.")
            if previous and previous[0] == start:
                raise InvalidRulesError(
                    f"Two jumps start on cell {start}, to {previous[1]} and to {end}. Keep one."
                )
            previous = start, end

    def __repr__(self) -> str:
        return f"Board({dict(self.jumps)}, size={self.size}, width={self.width})"

    @cached_property
    def _ends(self) -> dict[int, int]:
        return dict(self.jumps)

    @cached_property
    def _fingerprint(self) -> str:
        return blake2b(repr((self.jumps, self.size)).encode(), digest_size=16).hexdigest()

    @cached_property  # House rules read it in every move.
    def ladders(self) -> Jumps:
        """The jumps that lead up, as sorted pairs of a start and an end."""
        return tuple((start, end) for start, end in self.jumps if end > start)

    @cached_property
    def pits(self) -> Jumps:
        """The jumps that lead down, as sorted pairs of a start and an end."""
        return tuple((start, end) for start, end in self.jumps if end < start)

    @property
    def rows(self) -> int:
        """The number of rows. The top row may be shorter than the others."""
        return -(-self.size // self.width)

    def position(self, cell: SupportsIndex) -> tuple[int, int]:
        """Find where to draw a cell.

        Args:
            cell: A cell from 0 to ``size``.

        Returns:
            The row from the bottom and the column from the left, both counted from 0. Cell 0 is off
            the board, at ``(0, -1)``.

        Raises:
            InvalidArgumentError: The board has no such cell.

        Example:
            >>> from dicegames import tower
            >>> [tower.TOWER_BOARD.position(cell) for cell in (1, 10, 11)]
            [(0, 0), (0, 9), (1, 9)]
        """
        cell = check_int("cell", cell, 0, self.size)
        row, along = divmod(cell - 1, self.width) if cell else (0, -1)
        return row, self.width - 1 - along if row % 2 else along


def jump_fault(start: int, end: int, size: int) -> str | None:
    """Return what is wrong with a jump, as part of an error message, or ``None`` if it is valid."""
    for cell in start, end:
        if not 1 <= cell <= size:
            return f"leaves the board: cell {show(cell)} is not among cells 1 to {size}"
    if start == end:
        return "leads to its own cell: give it another end, or leave it out"
    if start == size:
        return "starts on the top, where a token has finished: start it lower"
    return None
