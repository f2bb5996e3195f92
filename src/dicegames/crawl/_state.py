"""The state of a crawl."""

from collections import Counter
from itertools import pairwise
from typing import Annotated, ClassVar, final

import attrs

from dicegames._core.enums import Word, is_own
from dicegames._core.fields import MismatchError, Range, must_be
from dicegames._core.limits import MAX_COINS, MAX_LEVELS, MAX_LIFE
from dicegames._core.messages import spans
from dicegames._core.reprs import short_repr
from dicegames._core.states import BaseState, Count, check_rule_fields, state_fields
from dicegames._core.unchecked import DictBacked
from dicegames._core.unknown import Unknown
from dicegames.crawl._rules import Coin, Rules

_Coins = Annotated[int, Range(0, MAX_COINS)]


class Phase(Word):
    """The stage of a crawl, which decides what the next action does. Each member equals its str.

    Attributes:
        EXPLORE: ``"explore"``. The traveller flips a coin, or eats.
        TRAP: ``"trap"``. The traveller rolls for a trap, and may eat first.
        FIGHT: ``"fight"``. The traveller throws one die, and then the Dungeon does.
        OVER: ``"over"``. The game has ended.
    """

    EXPLORE = "explore"
    TRAP = "trap"
    FIGHT = "fight"
    OVER = "over"


@final
@attrs.frozen(kw_only=True, slots=False, field_transformer=check_rule_fields)
class Bag(DictBacked):
    """How many coins of each kind are still face down. Everyone may know this.

    Attributes:
        key: The number of keys.
        door: The number of doors.
        monster: The number of monsters.
        trap: The number of traps.
        meat: The number of meat coins.
        heart: The number of hearts.
        empty: The number of empty coins.
    """

    key: _Coins = 0
    door: _Coins = 0
    monster: _Coins = 0
    trap: _Coins = 0
    meat: _Coins = 0
    heart: _Coins = 0
    empty: _Coins = 0


_KINDS = tuple(Coin)


def contents(bag: Bag) -> tuple[Coin, ...]:
    """List the coins of a bag, in the order in which they lie before a shuffle."""
    coins: tuple[Coin, ...] = ()
    for coin in _KINDS:
        coins += (coin,) * getattr(bag, coin)
    return coins


def _slots_repr(slots: tuple[int, ...]) -> str:
    text = spans(slots)
    return f"<{text}>" if len(text) <= 100 else f"<{len(slots)} slots>"


@final
@attrs.frozen(kw_only=True, slots=False, repr=False, field_transformer=state_fields)
class State(BaseState):
    """A state of crawl. It also has the attributes of every `~dicegames.GameState`.

    Attributes:
        phase: The stage of the game, which decides what the next action does.
        pending: The number that the traveller rolled in a fight, kept until the Dungeon has rolled.
            Otherwise ``None``.
        level: The number of the level, counted from 1.
        life: The number of the traveller's lives.
        meat: How much meat the traveller holds.
        has_key: Whether the traveller has this level's key.
        has_door: Whether the traveller has this level's door.
        face_down: The slots that still have a coin, in ascending order.
        bag: How many of those coins are of each kind.
        own_coins: The face-down coins of kinds that a house rule added, sorted. ``bag`` does not
            count them.
        coins: The face of the coin in each slot of the level. This is the only secret. It is left
            out of the repr, and is ``None`` in a view.
    """

    rules: Rules = attrs.field(repr=short_repr)
    phase: Phase = Phase.EXPLORE
    pending: int | None = None
    level: Annotated[int, Range(1, MAX_LEVELS)] = 1
    life: Annotated[int, Range(0, MAX_LIFE)]
    meat: Count = 0
    has_key: bool = False
    has_door: bool = False
    face_down: tuple[Annotated[int, Range(0, MAX_COINS - 1)], ...] = attrs.field(repr=_slots_repr)
    bag: Bag
    own_coins: tuple[Coin, ...] = attrs.field(default=(), repr=short_repr)
    coins: tuple[Coin, ...] | None = attrs.field(default=None, repr=False)

    _secret: ClassVar[str] = "coins"

    def __hash__(self) -> int:
        coins = None if isinstance(self.coins, Unknown) else self.coins
        traveller = self.phase, self.pending, self.level, self.life, self.meat
        return hash(
            (self.rules, traveller, self.face_down, self.bag, coins, self.question, self.extra)
        )

    @property
    def seats(self) -> int:
        """How many seats there are: the traveller and the Dungeon."""
        return 2

    def _check(self) -> None:
        if self.level > self.rules.levels:
            raise must_be(f"at most {self.rules.levels}", self.level).under("level")
        if self.over:
            return
        if self.phase == "over":
            raise MismatchError("cannot be 'over' while over is False. Call end()", "phase")
        if self.question is not None:
            return
        # hurt and heal ignore a traveller with no life, who could then never die.
        if not self.life:
            raise MismatchError(
                "must be 1 or more while the game runs. Call hurt() or die()", "life"
            )
        key, door = self.bag.key, self.bag.door
        if not ((key or self.has_key) and (door or self.has_door)):
            problem = "must hold the key or door that will end the level, unless it is held"
            raise MismatchError(
                f"{problem}. Keep both in stock(), or set has_key and has_door", "bag"
            )
        if not self.face_down and self.phase == "explore":
            remedy = "Let the traveller leave the level when no coin is left"
            raise MismatchError(f"must hold a coin to flip. {remedy}", "bag")

    def _is_usual(self) -> bool:
        in_a_round = self.pending is not None
        if self.phase is Phase.EXPLORE and not (self.bag.key or self.bag.door):
            return False
        return self.to_move == in_a_round and (self.phase is Phase.FIGHT or not in_a_round)

    def _by_hand(self) -> dict[str, object]:
        return {}

    def _holds_a_secret(self) -> bool:
        return self.coins is not None

    def _has_kept(self, before: "State", slots: list[int]) -> bool:
        return self.level == before.level and not set(slots).isdisjoint(self.face_down)

    def _check_bookkeeping(self) -> None:
        slots, own = self.face_down, self.own_coins
        bag = contents(self.bag) + own
        if not all(map(is_own, own)) or list(own) != sorted(own):
            raise must_be("coins of your own, such as 'x-sword', sorted", own).under("own_coins")
        if any(low >= high for low, high in pairwise(slots)):
            raise must_be("ascending, with no slot twice", slots).under("face_down")
        if len(bag) != len(slots):
            raise must_be(f"{len(slots)} coins, one for each slot", len(bag)).under("bag")
        if self.coins is None or isinstance(self.coins, Unknown):
            return
        if not max(slots, default=-1) < len(self.coins) <= MAX_COINS:
            raise MismatchError(f"must cover face_down, with at most {MAX_COINS} faces", "coins")
        if Counter(self.coins[slot] for slot in slots) != Counter(bag):
            raise MismatchError("must have in the face_down slots what bag counts", "coins")
