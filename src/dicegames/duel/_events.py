"""What a player can do in a duel, and what can happen."""

from typing import TypeAlias, final

import attrs

from dicegames._core.integrations import Saved
from dicegames._core.limits import MAX_CARDS
from dicegames._core.questions import Answered
from dicegames._core.shared import (
    Ended,
    Resigned,
    Roll,
    Rolled,
    Won,
    check_action_fields,
    check_event_fields,
)
from dicegames.duel._rules import Card


@final
@attrs.frozen(field_transformer=check_action_fields)
class Pick(Saved):
    """The action of taking any card on the table, after a book. Its text has the form ``pick:3``.

    Attributes:
        slot: The index of the card in the state's ``cards``.
    """

    slot: int

    def __str__(self) -> str:
        return f"pick:{self.slot}"


@attrs.frozen
class Tied(Saved):
    """Both players threw the same face. They roll for first move again, or a showdown is a draw."""


@attrs.frozen(field_transformer=check_event_fields)
class WonLot(Saved):
    """A seat won the roll for first move.

    Attributes:
        seat: The seat that moves first.
    """

    seat: int


@attrs.frozen(field_transformer=check_event_fields)
class Took(Saved):
    """A seat took a card. No further event follows for a heart, the key or the door.

    Attributes:
        seat: The seat that took it.
        slot: The slot where it lay.
        card: The card.
    """

    seat: int
    slot: int
    card: Card


@attrs.frozen(field_transformer=check_event_fields)
class Hurt(Saved):
    """A seat lost half a heart of life.

    Attributes:
        seat: The seat that was hurt.
        life: Its life afterwards, in half hearts.
    """

    seat: int
    life: int


@attrs.frozen(field_transformer=check_event_fields)
class Healed(Saved):
    """A seat regained half a heart of life.

    Attributes:
        seat: The seat that was healed.
        life: Its life afterwards, in half hearts.
    """

    seat: int
    life: int


@attrs.frozen(field_transformer=check_event_fields)
class Shielded(Saved):
    """A seat lost a shield in place of life, after a skull or a potion.

    Attributes:
        seat: The seat that lost the shield.
    """

    seat: int


@attrs.frozen(field_transformer=check_event_fields)
class Wasted(Saved):
    """A card did nothing: meat at full life, or a book on an empty table.

    Attributes:
        seat: The seat that took the card.
        card: The card.
    """

    seat: int
    card: Card


@attrs.frozen(field_transformer=check_event_fields)
class Died(Saved):
    """A seat died, and holds neither key nor door any more.

    Attributes:
        seat: The seat that died.
    """

    seat: int


@attrs.frozen(field_transformer=check_event_fields)
class Inherited(Saved):
    """A seat received the key or the door from the one that died.

    Attributes:
        seat: The seat that received it.
        card: The key or the door.
    """

    seat: int
    card: Card


@attrs.frozen
class ShowdownBegan(Saved):
    """One player holds the key and the other the door. Each throws one die, and the higher wins."""


PICKS = tuple(map(Pick, range(MAX_CARDS)))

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
    | Resigned
    | Answered
)
