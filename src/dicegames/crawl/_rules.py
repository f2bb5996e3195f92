"""The coins and the options."""

from typing import Annotated, Literal, final

import attrs

from dicegames._core.enums import Piece
from dicegames._core.errors import InvalidRulesError
from dicegames._core.fields import Range
from dicegames._core.limits import MAX_COINS, MAX_LEVELS, MAX_LIFE
from dicegames._core.values import OwnOptions, check_rule_fields, own_options, rules_repr

_Coins = Annotated[int, Range(0, MAX_COINS - 2)]


class Coin(Piece):
    """The kinds of coin. ``Coin("x-sword")`` makes one of your own, which does nothing as yet."""

    KEY = "key"
    DOOR = "door"
    MONSTER = "monster"
    TRAP = "trap"
    MEAT = "meat"
    HEART = "heart"
    EMPTY = "empty"


@final
@attrs.frozen(kw_only=True, repr=False, cache_hash=True, field_transformer=check_rule_fields)
class Rules:
    """The options of crawl. A level has one key and one door, and at most 1,000 coins.

    Attributes:
        levels: How many levels the traveller must end.
        life: The starting life.
        max_life: The highest life.
        monsters: How many monster coins a level has.
        traps: How many traps.
        meat: How many meat coins.
        hearts: How many hearts.
        empty: How many empty coins.
        layout: ``"ordered"`` allows only coins that can slide out, ``"chaotic"`` any.
        columns: How many coins lie in a row.
        trap_up_to: The highest face that fires a trap, from 0 to 6.
        ties: Who wins a tied round: ``"traveller"``, ``"dungeon"``, or neither: ``"reroll"``.
        refill: Whether every level has all the coins, whatever the traveller holds.
        extra: The options of house rules, which a variant's ``Rules`` sets.
    """

    levels: Annotated[int, Range(1, MAX_LEVELS)] = 3
    life: Annotated[int, Range(1, MAX_LIFE)] = 1
    max_life: Annotated[int, Range(1, MAX_LIFE)] = 6
    monsters: _Coins = 6
    traps: _Coins = 5
    meat: _Coins = 6
    hearts: _Coins = 5
    empty: _Coins = 6
    layout: Literal["ordered", "chaotic"] = "ordered"
    columns: Annotated[int, Range(1, MAX_COINS)] = 6
    trap_up_to: Annotated[int, Range(0, 6)] = 2
    ties: Literal["reroll", "traveller", "dungeon"] = "reroll"
    refill: bool = False
    extra: OwnOptions = attrs.field(default=(), converter=own_options)

    __repr__ = rules_repr

    def __attrs_post_init__(self) -> None:
        if self.life > self.max_life:
            raise InvalidRulesError(
                f"life={self.life} is above max_life={self.max_life}. Raise max_life too."
            )
        coins = 2 + self.monsters + self.traps + self.meat + self.hearts + self.empty
        if coins > MAX_COINS:
            raise InvalidRulesError(
                f"{self!r} makes a level of {coins} coins, and the limit is {MAX_COINS}."
            )


DEFAULT = Rules()
EVEN = Rules(life=6, ties="traveller")
