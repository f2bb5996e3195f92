"""The coins and the options."""

from typing import Annotated, Literal, final

import attrs

from dicegames._core.enums import Piece
from dicegames._core.errors import InvalidRulesError
from dicegames._core.extras import OwnOptions, own_options
from dicegames._core.fields import Range
from dicegames._core.integrations import Saved
from dicegames._core.limits import MAX_COINS, MAX_LEVELS, MAX_LIFE
from dicegames._core.reprs import rules_repr
from dicegames._core.states import check_rule_fields

_Coins = Annotated[int, Range(0, MAX_COINS - 2)]


class Coin(Piece):
    """The kinds of coin. Each member equals its str, such as ``"key"``.

    A name that starts with ``x-``, as in ``Coin("x-sword")``, makes a coin of your own. It does
    nothing until a house rule's ``apply`` gives it an effect.

    Attributes:
        KEY: The key and the door together end the level.
        DOOR: The other coin that ends the level.
        MONSTER: A fight begins.
        TRAP: The traveller rolls, and a low face costs a life.
        MEAT: The traveller keeps it, and may eat it later.
        HEART: The traveller gains a life, up to ``max_life``.
        EMPTY: Nothing happens.
    """

    KEY = "key"
    DOOR = "door"
    MONSTER = "monster"
    TRAP = "trap"
    MEAT = "meat"
    HEART = "heart"
    EMPTY = "empty"


@final
@attrs.frozen(kw_only=True, repr=False, cache_hash=True, field_transformer=check_rule_fields)
class Rules(Saved):
    """The options of crawl.

    A level always has one key and one door. The constructor raises `~dicegames.InvalidRulesError`
    if a value is out of range, if ``life`` is above ``max_life``, or if a level would have more
    than 1,000 coins.

    Example:
        >>> from dicegames import Seeded, crawl
        >>> crawl.new(crawl.Rules(monsters=2), Seeded(7)).bag.monster
        2

    Attributes:
        levels: The traveller wins after this many levels.
        life: The traveller starts with this many lives.
        max_life: The traveller can have at most this many lives.
        monsters: A level has this many monsters.
        traps: A level has this many traps.
        meat: A full level has this many meat coins.
        hearts: A full level has this many hearts.
        empty: A level has this many empty coins.
        layout: With ``"ordered"``, the coins lie in rows, and a coin that has others on all four
            sides cannot be flipped. With ``"chaotic"``, any coin can be flipped.
        columns: A row of the ordered layout has this many coins.
        trap_up_to: A trap fires if the traveller rolls this number or a lower one. With 0, it never
            fires.
        ties: This decides a round of a fight in which both dice are equal. With ``"reroll"`` both
            seats roll again, and with ``"traveller"`` or ``"dungeon"`` that seat wins the round.
        refill: If this is true, every level is full. If it is false, a new level has one meat coin
            fewer for each meat that the traveller holds, and one heart fewer for each life above
            the starting number.
        extra: This holds the options of house rules. A variant's ``Rules`` sets it.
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
