"""Random boards. The method is the same in every release, so a seed always gives one board."""

from typing import SupportsIndex

from dicegames._core.errors import InvalidRulesError
from dicegames._core.fields import check_int
from dicegames._core.limits import MAX_CELLS
from dicegames._core.messages import show
from dicegames._core.protocols import Rng
from dicegames._core.rolling import check_rng, shuffled
from dicegames.tower._board import Board

_SIDES = 6


def random_board(
    rng: Rng, *, size: SupportsIndex = 100, ladders: SupportsIndex = 8, pits: SupportsIndex = 8
) -> Board:
    """Make a random board that can be finished under the default rules.

    No two jumps share a cell, and none touches the first cell or the top. The same dice give the
    same board in every release.

    Args:
        rng: The source of dice, such as ``Seeded(7)``. It shuffles the cells, at ply -1.
        size: The number of cells, from 6 to 10,000.
        ladders: The number of ladders.
        pits: The number of pits.

    Returns:
        The board, to pass to ``Rules(board=...)``.

    Raises:
        InvalidRulesError: A number is out of range, or the board has too few cells for the jumps.
        InvalidArgumentError: ``rng`` is not a source of dice.

    Example:
        >>> from dicegames import Seeded, tower
        >>> tower.random_board(Seeded(7), size=30, ladders=2, pits=1)
        Board({2: 3, 7: 26, 13: 8}, size=30, width=10)
    """
    check_rng(rng)
    size = check_int("size", size, _SIDES, MAX_CELLS, InvalidRulesError)
    ladders = check_int("ladders", ladders, 0, error=InvalidRulesError)
    pits = check_int("pits", pits, 0, error=InvalidRulesError)
    if ladders + pits > (room := (size - 2) // 2):
        raise InvalidRulesError(
            f"ladders={show(ladders)} and pits={show(pits)} do not fit: each takes two cells, so "
            f"a board of {size} cells has room for {room} in all. Ask for fewer, or a larger size."
        )
    cells = shuffled(range(2, size), rng, -1)
    pairs = [sorted(cells[2 * jump : 2 * jump + 2]) for jump in range(ladders + pits)]
    down = {high: low for low, high in pairs[ladders:]}

    # A token can be stuck forever only below six pits in a row. To break up such a row, take the
    # starts and ends of its two lowest pits, and join these four cells differently: the two starts
    # become one pit, and the two ends become another. The second pit starts on a lower cell, which
    # the loop checks later.
    for cell in range(size, 1, -1):
        if all(cell + ahead in down for ahead in range(_SIDES)):
            low, high = sorted([down.pop(cell), down[cell + 1]])
            down |= {cell + 1: cell, high: low}
    return Board([*pairs[:ladders], *down.items()], size)
