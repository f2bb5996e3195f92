"""What the factored solver knows of the table in duel and in crawl."""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any, ClassVar

from dicegames import crawl, duel
from dicegames._core.unchecked import evolve_unchecked
from dicegames.crawl._state import contents
from dicegames.duel._odds import reach

Pieces = tuple[Hashable, ...]

# There are three ways to take a piece: DRAWN at random, as in crawl; PICKED by the mover, as after
# duel's book; and by duel's count. The last is written as a pair of the seat and the total. A total
# of None stands for any throw of two dice, when no house rule can see them.
DRAWN, PICKED = "drawn", "picked"


class Table:
    """One game's table.

    Attributes:
        unreadable: The referee's attributes that show the table.
        not_overridable: Its methods that decide which piece is taken.
        taking: The class of the action that takes a piece.
        way: How that action takes one.
        idle: The piece that changes nothing under the base rules, if there is one.
    """

    unreadable: ClassVar[tuple[str, ...]]
    not_overridable: ClassVar[tuple[str, ...]]
    taking: ClassVar[type]
    way: ClassVar[str]
    idle: ClassVar[str | None] = None

    def pieces(self, view: Any) -> tuple[int, Pieces]:
        """Return how many more times a table will be dealt, and the pieces on this one."""
        raise NotImplementedError

    def cleared(self, state: Any) -> Any:
        """Return the state with the smallest table that the base rules can play on."""
        raise NotImplementedError

    def offering(self, state: Any, piece: Any) -> Any:
        """Return a cleared state with a piece to take in slot 0."""
        raise NotImplementedError

    def draws(self, pieces: Pieces, way: Any) -> Iterator[tuple[Hashable, int, float]]:
        """Yield each piece that can be taken in some way, its index and its chance."""
        raise NotImplementedError

    def piles(self, pieces: Pieces) -> int:
        """Return how many different piles can be left of this one."""
        raise NotImplementedError


class Cards(Table):
    """Duel's cards in their order, without gaps. A piece is a card, and whether it is the last."""

    unreadable, not_overridable, taking, way = ("cards",), ("count",), duel.Pick, PICKED

    def pieces(self, view: duel.State) -> tuple[int, Pieces]:
        return 0, tuple(filter(None, view.cards))

    def cleared(self, state: duel.State) -> duel.State:
        players = tuple([evolve_unchecked(player, taken=()) for player in state.players])
        return evolve_unchecked(state, cards=(duel.Card.SKULL,) * any(state.cards), players=players)

    def offering(self, state: duel.State, piece: tuple[duel.Card, bool]) -> duel.State:
        card, is_last = piece
        return evolve_unchecked(state, cards=(card,) if is_last else (card, duel.Card.SKULL))

    def draws(self, pieces: Pieces, way: Any) -> Iterator[tuple[Hashable, int, float]]:
        left = len(pieces)
        slots = product(range(left), [1.0]) if way == PICKED else reach(way[0], left, way[1])
        return (((pieces[slot], left == 1), slot, chance) for slot, chance in slots)

    def piles(self, pieces: Pieces) -> int:
        ending_in: dict[Hashable, int] = {}  # The distinct subsequences, by their last card.
        for card in pieces:
            ending_in[card] = sum(ending_in.values()) + 1
        return sum(ending_in.values()) + 1


class Coins(Table):
    """Crawl's face-down coins, by kind. The key and the door stay in the situation too."""

    unreadable = "face_down", "bag", "own_coins", "coins"
    not_overridable, taking, way, idle = ("reveal", "roll"), crawl.Flip, DRAWN, crawl.Coin.EMPTY

    def pieces(self, view: crawl.State) -> tuple[int, Pieces]:
        return view.rules.levels - view.level, contents(view.bag) + view.own_coins

    def cleared(self, state: crawl.State) -> crawl.State:
        return evolve_unchecked(state, **_few_coins(state.bag.key, state.bag.door, None))

    def offering(self, state: crawl.State, piece: crawl.Coin) -> crawl.State:
        return evolve_unchecked(state, **_few_coins(state.bag.key, state.bag.door, piece))

    def draws(self, pieces: Pieces, way: Any) -> Iterator[tuple[Hashable, int, float]]:
        counts = Counter(pieces).items()
        return ((coin, pieces.index(coin), count / len(pieces)) for coin, count in counts)

    def piles(self, pieces: Pieces) -> int:
        return prod(count + 1 for coin, count in Counter(pieces).items() if coin not in _EXITS)


_EXITS = crawl.Coin.KEY, crawl.Coin.DOOR


@lru_cache(maxsize=256)
def _few_coins(keys: int, doors: int, other: crawl.Coin | None) -> dict[str, object]:
    more = [] if other is None or other in _EXITS else [other]
    own = tuple(coin for coin in more if coin.startswith("x-"))
    bag = crawl.Bag(key=keys, door=doors, **{coin: 1 for coin in more if coin not in own})
    return {"face_down": tuple(range(keys + doors + len(more))), "bag": bag, "own_coins": own}


TABLES: dict[type, Table] = {duel.State: Cards(), crawl.State: Coins()}
