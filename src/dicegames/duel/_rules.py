"""The cards and the options."""

from typing import Annotated, final

import attrs

from dicegames._core.errors import InvalidRulesError
from dicegames._core.fields import Range
from dicegames._core.limits import MAX_CARDS, MAX_LIFE
from dicegames._core.values import Word, check_rule_fields, rules_repr

_Cards = Annotated[int, Range(0, MAX_CARDS - 2)]


class Card(Word):
    """The kinds of card, in the order in which they lie before the shuffle."""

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
    """

    skulls: _Cards = 4
    potions: _Cards = 2
    meat: _Cards = 2
    hearts: _Cards = 1
    books: _Cards = 1
    life: Annotated[int, Range(1, MAX_LIFE)] = 2
    survivor_wins: bool = False
    late_showdown: bool = False

    __repr__ = rules_repr

    def __attrs_post_init__(self) -> None:
        if len(deck(self)) > MAX_CARDS:
            raise InvalidRulesError(
                f"{self!r} makes a deck of {len(deck(self))} cards, and the limit is {MAX_CARDS}."
            )


def deck(rules: Rules) -> tuple[Card, ...]:
    counts = 1, 1, rules.books, rules.hearts, rules.meat, rules.skulls, rules.potions
    return tuple(card for card, count in zip(Card, counts, strict=True) for _ in range(count))


DEFAULT = Rules()
