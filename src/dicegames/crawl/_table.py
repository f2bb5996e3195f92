"""Crawl's table, as the solvers see it. This file holds no rule."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from math import prod
from typing import cast

from dicegames._core.unchecked import evolve_unchecked
from dicegames._core.unknown import Unknown, UnknownTuple
from dicegames._engine.games.table import (
    DRAWN,
    NotFactoredError,
    NotMergedError,
    Pieces,
    Position,
    Table,
    Trial,
    reader,
)
from dicegames.crawl._events import Flip
from dicegames.crawl._referee import Referee
from dicegames.crawl._rules import Coin
from dicegames.crawl._state import Bag, State, contents

_EXITS = Coin.KEY, Coin.DOOR
_traveller, _bag = reader(State, "ply", "coins", "face_down", "bag"), reader(Bag)


class _Guard(Referee):
    __slots__ = ()
    _trial: Trial

    def _reveal_taken(self, slot: int) -> Coin:
        trial = self._trial
        trial.take(slot)
        return cast("Coin", trial.piece) if trial.is_factored else super()._reveal_taken(slot)

    def _lift(self, slot: int, face: Coin) -> Coin:
        return super()._lift(self._face_down[0], face)

    def _deal(self, stock: Sequence[Coin], faces: tuple[Coin, ...] | None = None) -> None:
        self._trial.dealt = True
        super()._deal(stock, faces)


class _Slots(UnknownTuple):
    """The face-down slots, of which only the number is known."""

    __slots__ = ("_count",)

    def __init__(self, trial: Trial, count: int) -> None:
        super().__init__(trial, NotMergedError, "{} reads face_down")
        self._count = None if trial.is_factored else count

    def __len__(self) -> int:
        if self._count is None:
            raise self._watch.record(NotFactoredError(f"{self._watch.who} counts face_down"))
        return self._count

    def __bool__(self) -> bool:
        return len(self) > 0


class Coins(Table[State]):
    """The face-down coins, by kind. The key and the door stay in a cleared state too."""

    promise, taking, way, decider = "which slot is which", Flip, DRAWN, "reveal"
    idle, guard = Coin.EMPTY, _Guard

    def position(self, state: State) -> Position:
        return _traveller(state) + _bag(state.bag)

    def stand_ins(self, trial: Trial, holder: object) -> dict[str, Unknown]:
        slots = _Slots(trial, len(trial.openly(getattr, holder, "face_down")))
        if not trial.is_factored:
            return {"face_down": slots}
        bag = Unknown(trial, Bag, NotFactoredError, "{} reads bag")
        return {"face_down": slots, "bag": bag, "own_coins": trial.unknown("own_coins")}

    def offers(self, state: State) -> range:
        coins = len(state.face_down)
        return range(coins if state.rules.layout == "chaotic" else 1, coins + 1)

    def pieces(self, state: State) -> tuple[int, Pieces]:
        return state.rules.levels - state.level, contents(state.bag) + state.own_coins

    def cleared(self, state: State, piece: Hashable = None) -> State:
        table = _few_coins(state.bag.key, state.bag.door, cast("Coin | None", piece))
        return evolve_unchecked(state, **table)

    def draws(self, pieces: Pieces, way: Hashable) -> Iterator[tuple[Hashable, int, float]]:
        counts = Counter(pieces).items()
        return ((coin, pieces.index(coin), count / len(pieces)) for coin, count in counts)

    def piles(self, pieces: Pieces) -> int:
        return prod(count + 1 for coin, count in Counter(pieces).items() if coin not in _EXITS)


@lru_cache  # The situations then share their tables.
def _few_coins(keys: int, doors: int, piece: Coin | None) -> dict[str, object]:
    """Return a table with a piece to take, and an empty coin that is left after it."""
    coins = [Coin.EMPTY] if piece is None or piece in _EXITS else [Coin.EMPTY, piece]
    own = tuple(coin for coin in coins if coin.startswith("x-"))
    bag = Bag(key=keys, door=doors, **Counter(str(coin) for coin in coins if coin not in own))
    return {"face_down": tuple(range(keys + doors + len(coins))), "bag": bag, "own_coins": own}
