"""The actions and events that are the same classes in all games."""

from typing import final

import attrs

from dicegames._core.errors import InvalidActionError, InvalidArgumentError
from dicegames._core.fields import checked
from dicegames._core.integrations import Saved

check_event_fields = checked(InvalidArgumentError)
check_action_fields = checked(InvalidActionError)


@final
@attrs.frozen
class Roll(Saved):
    """The action of throwing the dice. Its text is ``roll``."""

    def __str__(self) -> str:
        return "roll"


ROLL = Roll()


@final
@attrs.frozen
class Resign(Saved):
    """The action of a `Move` in which a seat resigned. It is never among the legal actions.

    To resign, call `Record.resign`, or the game's own ``resign``.
    """

    def __str__(self) -> str:
        return "resign"


@attrs.frozen(field_transformer=check_event_fields)
class Resigned(Saved):
    """A seat resigned. This is the first event of that move.

    Attributes:
        seat: The seat that resigned.
    """

    seat: int


@attrs.frozen(field_transformer=check_event_fields)
class Rolled(Saved):
    """A seat threw dice.

    Attributes:
        seat: The seat that threw them.
        faces: The number that each die shows.
    """

    seat: int
    faces: tuple[int, ...]


@attrs.frozen(field_transformer=check_event_fields)
class Won(Saved):
    """A seat won. The game may go on after this event, as tower does under ``play_on``.

    Attributes:
        seat: The winner.
    """

    seat: int


@attrs.frozen(field_transformer=check_event_fields)
class Ended(Saved):
    """The game is over. This is its last event.

    Attributes:
        winner: The seat that won, or ``None`` if nobody did.
    """

    winner: int | None
