"""The cards and the options."""

from typing import Annotated, final

import attrs

from dicegames._core.enums import Piece
from dicegames._core.errors import InvalidRulesError
from dicegames._core.fields import Range
from dicegames._core.limits import MAX_CARDS, MAX_LIFE
from dicegames._core.values import OwnOptions, check_rule_fields, own_options, rules_repr

_Cards = Annotated[int, Range(0, MAX_CARDS - 2)]


class Card(Piece):
    """The kinds of card. ``Card("x-thief")`` makes one of your own, which does nothing as yet."""

    KEY = "key"
    DOOR = "door"
    BOOK = "book"
    HEART = "heart"
    MEAT = "meat"
    SKULL = "skull"
    POTION = "potion"


@final
@attrs.frozen(kw_only=True, repr=False, cache_hash=True, field_transformer=check_rule_fields)
class Rules:
    """The options of duel. The deck has one key and one door, and at most 100 cards.

    Attributes:
        skulls: How many skulls the deck has.
        potions: How many potions.
        meat: How many meat cards.
        hearts: How many hearts.
        books: How many books.
        life: The starting and highest life, in half hearts.
        survivor_wins: Whether a death ends the game in the other's favour.
        late_showdown: Whether a showdown waits until the table is empty.
        extra: The options of house rules, which a variant's ``Rules`` sets.
    """

    skulls: _Cards = 4
    potions: _Cards = 2
    meat: _Cards = 2
    hearts: _Cards = 1
    books: _Cards = 1
    life: Annotated[int, Range(1, MAX_LIFE)] = 2
    survivor_wins: bool = False
    late_showdown: bool = False
    extra: OwnOptions = attrs.field(default=(), converter=own_options)

    __repr__ = rules_repr

    def __attrs_post_init__(self) -> None:
        cards = 2 + self.books + self.hearts + self.meat + self.skulls + self.potions
        if cards > MAX_CARDS:
            raise InvalidRulesError(
                f"{self!r} makes a deck of {cards} cards, and the limit is {MAX_CARDS}."
            )


DEFAULT = Rules()
