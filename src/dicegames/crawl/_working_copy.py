"""The attributes of crawl's referee, and the bookkeeping that keeps its coins and bag in step."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from dicegames._core.fields import MismatchError, checker, must_be
from dicegames._core.limits import MAX_COINS
from dicegames._core.referee import BaseReferee
from dicegames._core.values import build_unchecked
from dicegames._core.words import is_own
from dicegames.crawl._rules import Coin, Rules
from dicegames.crawl._state import Bag, Phase

_check_coin, _check_coins = checker(Coin), checker(tuple[Coin, ...])


class WorkingCopy(BaseReferee[Rules]):
    """A state of crawl that can be changed. Only this class writes the four fields of the table."""

    phase: Phase
    pending: int | None
    level: int
    life: int
    meat: int
    has_key: bool
    has_door: bool
    face_down: tuple[int, ...]
    bag: Bag
    own_coins: tuple[Coin, ...]
    coins: tuple[Coin, ...] | None

    _read_only = (*BaseReferee._read_only, "face_down", "bag", "own_coins", "coins")

    def _deal(self, stock: Sequence[Coin], faces: tuple[Coin, ...] | None = None) -> None:
        """Lay out a level: in the order of ``faces``, or shuffled, or in a view without faces."""
        coins, table = _counted(tuple(stock))
        self.__dict__.update(table)
        if self.coins is not None:
            self.__dict__["coins"] = self._shuffled(coins) if faces is None else faces

    def _lift(self, slot: int, face: Coin) -> Coin:
        """Take a coin off the table, and return its face as a `Coin`."""
        fields, face_down, bag = self.__dict__, [*self.face_down], {**self.bag.__dict__}
        if slot not in face_down:
            raise must_be("given a slot that holds a coin", slot).under("flip")
        face_down.remove(slot)
        fields["face_down"] = tuple(face_down)
        true_face = self.coins is None or self.coins[slot] == face
        if true_face and bag.get(face):
            bag[face] -= 1
            fields["bag"] = build_unchecked(Bag, bag)
        elif true_face and face in self.own_coins:
            at = self.own_coins.index(face)
            fields["own_coins"] = self.own_coins[:at] + self.own_coins[at + 1 :]
        else:
            raise MismatchError(
                f"must give the face that lies there, not {face!r}. To change what a coin does, "
                "override apply",
                "reveal",
            )
        return face if type(face) is Coin else _check_coin(face)

    def _forget_faces(self) -> None:
        self.__dict__["coins"] = None

    def _clear_up(self) -> None:
        self.phase, self.pending = Phase.OVER, None


@lru_cache(maxsize=64)
def _counted(stock: tuple[object, ...]) -> tuple[tuple[Coin, ...], dict[str, object]]:
    """Check a level's coins, and return them with what everyone may know of them."""
    try:
        coins: tuple[Coin, ...] = _check_coins(stock)
        if len(coins) > MAX_COINS:
            raise must_be(f"at most {MAX_COINS} coins", len(coins))
    except MismatchError as mismatch:
        raise mismatch.under("stock()") from None
    return coins, {
        "face_down": tuple(range(len(coins))),
        "bag": Bag(**Counter(str(coin) for coin in coins if not is_own(coin))),
        "own_coins": tuple(sorted(filter(is_own, coins))),
    }
