"""What a player can do in a duel, and what can happen."""

from typing import TypeAlias, final

import attrs

from dicegames._core.shared import Ended, Roll, Rolled, Won, check_action_fields, check_event_fields
from dicegames.duel._rules import Card


@final
@attrs.frozen(field_transformer=check_action_fields)
class Pick:
    """The action of taking any card on the table, after a book."""

    slot: int

    def __str__(self) -> str:
        return f"pick:{self.slot}"


@attrs.frozen
class Tied:
    """Both threw the same face: the lot is rolled again, or the showdown is a draw."""


@attrs.frozen(field_transformer=check_event_fields)
class WonLot:
    """A seat won the opening lot, and moves first."""

    seat: int


@attrs.frozen(field_transformer=check_event_fields)
class Took:
    """A seat took a card. A heart is a shield from here on, and a key or door is held."""

    seat: int
    slot: int
    card: Card


@attrs.frozen(field_transformer=check_event_fields)
class Hurt:
    """A seat lost half a heart, and has ``life`` left."""

    seat: int
    life: int


@attrs.frozen(field_transformer=check_event_fields)
class Healed:
    """A seat regained half a heart, and now has ``life``."""

    seat: int
    life: int


@attrs.frozen(field_transformer=check_event_fields)
class Shielded:
    """A shield absorbed a skull or potion, and is spent."""

    seat: int


@attrs.frozen(field_transformer=check_event_fields)
class Wasted:
    """A card did nothing: meat at full life, or a book on an empty table."""

    seat: int
    card: Card


@attrs.frozen(field_transformer=check_event_fields)
class Died:
    """A seat died, and holds neither key nor door any more."""

    seat: int


@attrs.frozen(field_transformer=check_event_fields)
class Inherited:
    """A seat received the key or the door from the one that died."""

    seat: int
    card: Card


@attrs.frozen
class ShowdownBegan:
    """One holds the key and the other the door, so a die each decides."""


Action: TypeAlias = Roll | Pick
Event: TypeAlias = (
    Rolled
    | Tied
    | WonLot
    | Took
    | Hurt
    | Healed
    | Shielded
    | Wasted
    | Died
    | Inherited
    | ShowdownBegan
    | Won
    | Ended
)
