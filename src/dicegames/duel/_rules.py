"""The cards and the options."""

from typing import Annotated, final

import attrs

from dicegames._core.enums import Piece
from dicegames._core.errors import InvalidRulesError
from dicegames._core.extras import OwnOptions, own_options
from dicegames._core.fields import Range
from dicegames._core.integrations import Saved
from dicegames._core.limits import MAX_CARDS, MAX_LIFE
from dicegames._core.reprs import rules_repr
from dicegames._core.states import check_rule_fields

_Cards = Annotated[int, Range(0, MAX_CARDS - 2)]


class Card(Piece):
    """The kinds of card. Each member equals its str, such as ``"key"``.

    A name that starts with ``x-``, as in ``Card("x-thief")``, makes a card of your own. It does
    nothing until a house rule's ``apply`` gives it an effect.

    Attributes:
        KEY: A player who holds the key and the door wins.
        DOOR: The other card that a player needs to win.
        BOOK: The player picks any card from the table.
        HEART: The player gains a shield, which stops one skull or potion.
        MEAT: The player regains half a heart, up to the starting life.
        SKULL: The player loses half a heart.
        POTION: The same as a skull.
    """

    KEY = "key"
    DOOR = "door"
    BOOK = "book"
    HEART = "heart"
    MEAT = "meat"
    SKULL = "skull"
    POTION = "potion"


@final
@attrs.frozen(kw_only=True, repr=False, cache_hash=True, field_transformer=check_rule_fields)
class Rules(Saved):
    """The options of duel.

    The deck always has one key and one door. The constructor raises `~dicegames.InvalidRulesError`
    if a value is out of range, or if the deck would have more than 100 cards.

    Example:
        >>> from dicegames import Seeded, duel
        >>> duel.new(duel.Rules(books=3), Seeded(7)).cards.count("book")
        3

    Attributes:
        skulls: The deck has this many skulls.
        potions: The deck has this many potions.
        meat: The deck has this many meat cards.
        hearts: The deck has this many heart cards.
        books: The deck has this many books.
        life: Each player starts with this many half hearts, and can never have more.
        survivor_wins: If this is true, a player wins at once when the other dies.
        late_showdown: If this is true, a showdown begins only when the table is empty.
        extra: This holds the options of house rules. A variant's ``Rules`` sets it.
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
