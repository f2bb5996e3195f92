"""The attributes of crawl's referee, and the code that keeps its coins and its bag consistent."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from dicegames._core.enums import is_own
from dicegames._core.fields import MismatchError, checker, must_be
from dicegames._core.limits import MAX_COINS
from dicegames._core.referee import Referee
from dicegames._core.rolling import check_fair, unseen_coins
from dicegames._core.unchecked import build_unchecked
from dicegames._core.unknown import Coins
from dicegames.crawl._rules import Coin, Rules
from dicegames.crawl._state import Bag, Phase, State, contents

_Coins = tuple[Coin, ...]
_check_coin, _check_coins = checker(Coin), checker(_Coins)


class WorkingCopy(Referee):
    """A state of crawl that can be changed.

    ``face_down``, ``bag``, ``own_coins`` and ``coins`` must agree with each other. So they are
    read-only, and only the methods of this class change them.
    """

    __slots__ = (
        *("phase", "pending", "level", "life", "meat", "has_key", "has_door"),
        *("_face_down", "_bag", "_own_coins", "_coins", "_tried_door", "_taking"),
    )

    _seat_total, _seats_gone = 2, ()

    rules: Rules
    phase: Phase
    pending: int | None
    level: int
    life: int
    meat: int
    has_key: bool
    has_door: bool
    _tried_door: bool  # Whether this move has called leave_level.
    # While a coin is being taken: its slot, and then its face if that has been drawn.
    _taking: tuple[int, Coin | None] | None

    def _copy_from(self, state: State) -> None:
        self.phase, self.pending, self.level = state.phase, state.pending, state.level
        self.life, self.meat = state.life, state.meat
        self.has_key, self.has_door = state.has_key, state.has_door
        self._face_down, self._bag = state.face_down, state.bag
        self._own_coins, self._coins = state.own_coins, state.coins
        self._tried_door, self._taking = False, None

    def _copy_into(self, fields: dict[str, object]) -> None:
        fields["phase"], fields["pending"], fields["level"] = self.phase, self.pending, self.level
        fields["life"], fields["meat"] = self.life, self.meat
        fields["has_key"], fields["has_door"] = self.has_key, self.has_door
        fields["face_down"], fields["bag"] = self._face_down, self._bag
        fields["own_coins"], fields["coins"] = self._own_coins, self._coins

    @property
    def face_down(self) -> tuple[int, ...]:
        """The slots that still have a coin."""
        return self._face_down

    @property
    def bag(self) -> Bag:
        """How many of the face-down coins are of each built-in kind."""
        return self._bag

    @property
    def own_coins(self) -> tuple[Coin, ...]:
        """The face-down coins of kinds that house rules added."""
        return self._own_coins

    @property
    def coins(self) -> tuple[Coin, ...] | None:
        """The face of the coin in each slot, or ``None`` in a view."""
        if isinstance(self._coins, Coins):
            self._coins._read()
        return self._coins

    def _deal(self, stock: Sequence[Coin], faces: tuple[Coin, ...] | None = None) -> None:
        """Lay out a level's coins: in the order of ``faces``, or else shuffled.

        A view gets only the slots and the bag, and no faces.
        """
        coins, self._face_down, self._bag, self._own_coins = _counted(tuple(stock))
        if isinstance(self._coins, Coins):
            check_fair(self._rng, self._coins)
        elif faces is None and self._coins is not None:
            unseen = unseen_coins(self._rng)
            self._coins = self._shuffled(coins) if unseen is None else cast("_Coins", unseen)
        elif self._coins is not None:
            self._coins = faces

    def reveal(self, slot: int) -> Coin:
        raise NotImplementedError

    def _reveal_taken(self, slot: int) -> Coin:
        """Call ``reveal`` for the coin that is being taken."""
        if self._taking and self._taking[1] and isinstance(self._coins, Coins):
            self._coins._read()  # A rule has seen one coin, and takes another first.
        self._taking = slot, None
        face = self.reveal(slot)
        self._taking = None
        return face

    def _face_lying_in(self, slot: int) -> Coin:
        """Return the face in a slot. If the faces are not known, draw one from the bag."""
        coins, taking = self._coins, self._taking
        if type(coins) is tuple:
            return coins[slot]
        if taking is None or not (taking[0] is slot or taking[0] == slot):
            if isinstance(coins, Coins):
                coins._read()
            return self._any_of(contents(self._bag) + self._own_coins)
        if isinstance(coins, Coins) and check_fair(self._rng, coins):
            coins._drawn.append(slot)
        face = taking[1] or self._any_of(contents(self._bag) + self._own_coins)
        self._taking = slot, face
        return face

    def _lift(self, slot: int, face: Coin) -> Coin:
        """Take a coin off the table, and return its face as a `Coin`.

        If another face lies in the slot, it first changes places with a coin that has this one.
        """
        face_down, bag = [*self._face_down], {**self._bag.__dict__}
        try:
            face_down.remove(slot)
        except ValueError:
            raise must_be("given a slot that holds a coin", slot).under("flip") from None
        self._face_down = tuple(face_down)
        if bag.get(face):
            bag[face] -= 1
            self._bag = build_unchecked(Bag, bag)
        elif face in self._own_coins:
            at = self._own_coins.index(face)
            self._own_coins = self._own_coins[:at] + self._own_coins[at + 1 :]
        else:
            raise MismatchError(
                f"must give a coin that is in the bag, not {face!r}. To change what a coin does, "
                "override apply",
                "reveal",
            )
        if type(self._coins) is tuple and self._coins[slot] != face:
            # A roll picks the other slot, so that the coins that are left stay shuffled.
            coins = [*self._coins]
            other = self._any_of([each for each in face_down if coins[each] == face])
            coins[slot], coins[other] = coins[other], coins[slot]
            self._coins = tuple(coins)
        return face if type(face) is Coin else _check_coin(face)

    def _forget_faces(self) -> None:
        self._coins = None

    def _close(self) -> None:
        super()._close()
        self.phase, self.pending = Phase.OVER, None


@lru_cache(maxsize=64)
def _counted(stock: tuple[object, ...]) -> tuple[_Coins, tuple[int, ...], Bag, _Coins]:
    """Check a level's coins. Return them, their slots, the bag, and the coins of house rules."""
    try:
        coins: tuple[Coin, ...] = _check_coins(stock)
        if len(coins) > MAX_COINS:
            raise must_be(f"at most {MAX_COINS} coins", len(coins))
    except MismatchError as mismatch:
        raise mismatch.under("stock()") from None
    bag = Bag(**Counter(str(coin) for coin in coins if not is_own(coin)))
    return coins, tuple(range(len(coins))), bag, tuple(sorted(filter(is_own, coins)))
