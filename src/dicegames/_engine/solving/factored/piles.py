"""Piles, and batches of them that are laid out for arithmetic on whole columns."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import zip_longest
from typing import Any, NamedTuple

from dicegames._engine.games.table import AnyTable, NotFactoredError, Pieces


class Lazy(dict[Any, Any]):
    """A dict that works out a missing value, and keeps it."""

    __slots__ = ("work_out",)

    def __init__(self, work_out: Callable[[Any], object]) -> None:
        self.work_out = work_out

    def __missing__(self, key: object) -> Any:
        value = self[key] = self.work_out(key)
        return value


class Pile:
    """What is left on the table. There is one object for each, so they compare by identity.

    Attributes:
        draws: For each way to take a piece, a list of the piece, the pile left and the chance.
    """

    __slots__ = ("draws", "pieces")

    def __init__(self, pieces: Pieces) -> None:
        self.pieces = pieces
        self.draws: dict[Hashable, list[tuple[Hashable, Pile, float]]] = {}


class Column(NamedTuple):
    """One draw from each pile of a batch. Where a pile has no more, the piece is ``None``."""

    pieces: tuple[Hashable, ...]
    rests: tuple[Pile, ...]
    chances: tuple[float, ...]


class Draws(NamedTuple):
    """Everything that can be taken from a batch of piles in one way.

    Attributes:
        columns: The first draw of every pile, then the second draw of every pile, and so on.
        rests: For each piece, the piles that can be left after it is taken.
    """

    columns: list[Column]
    rests: dict[Hashable, frozenset[Pile]]


class Piles:
    """All the piles that have been met on one kind of table."""

    def __init__(self, table: AnyTable, left_out: Hashable) -> None:
        self.table, self.left_out = table, left_out
        self._known = Lazy(Pile)

    def __len__(self) -> int:
        return len(self._known)

    def of(self, pieces: Pieces) -> Pile:
        kept = tuple([each for each in pieces if each != self.left_out])
        pile: Pile = self._known[kept]
        return pile

    def draws(self, batch: tuple[Pile, ...], way: Hashable) -> Draws:
        rows = [self.draws_from(pile, way) for pile in batch]
        columns = [
            Column(*zip(*column, strict=True))
            for column in zip_longest(*rows, fillvalue=(None, None, 0.0))
        ]
        rests = defaultdict(list)
        for row in rows:
            for piece, rest, _ in row:
                rests[piece].append(rest)
        return Draws(columns, {piece: frozenset(piles) for piece, piles in rests.items()})

    def draws_from(self, pile: Pile, way: Hashable) -> list[tuple[Hashable, Pile, float]]:
        if known := pile.draws.get(way):
            return known
        pieces = pile.pieces
        if not pieces:
            raise NotFactoredError("a piece is taken from an empty table")
        pile.draws[way] = [
            (piece, self._known[pieces[:at] + pieces[at + 1 :]], chance)
            for piece, at, chance in self.table.draws(pieces, way)
        ]
        return pile.draws[way]
