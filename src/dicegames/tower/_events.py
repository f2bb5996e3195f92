"""What can happen in a race."""

from typing import TypeAlias

import attrs

from dicegames._core.integrations import Saved
from dicegames._core.questions import Answered
from dicegames._core.shared import Ended, Resigned, Roll, Rolled, Won, check_event_fields


@attrs.frozen(field_transformer=check_event_fields)
class Moved(Saved):
    """A token walked along the track.

    Attributes:
        seat: The seat whose token it is.
        start: The cell that it left.
        end: The cell where it stopped, before any ladder or pit.
        path: Each cell that it stepped on, in order. The last is ``end``.
    """

    seat: int
    start: int
    end: int
    path: tuple[int, ...]


@attrs.frozen(field_transformer=check_event_fields)
class Stayed(Saved):
    """A token did not move, because the roll would have passed the top.

    Attributes:
        seat: The seat whose token it is.
        cell: The cell where it stays.
    """

    seat: int
    cell: int


@attrs.frozen(field_transformer=check_event_fields)
class Climbed(Saved):
    """A token went up a ladder.

    Attributes:
        seat: The seat whose token it is.
        start: The cell at the bottom of the ladder.
        end: The cell at the top of the ladder.
    """

    seat: int
    start: int
    end: int


@attrs.frozen(field_transformer=check_event_fields)
class Fell(Saved):
    """A token fell down a pit.

    Attributes:
        seat: The seat whose token it is.
        start: The cell of the pit.
        end: The lower cell to which it fell.
    """

    seat: int
    start: int
    end: int


@attrs.frozen(field_transformer=check_event_fields)
class Finished(Saved):
    """A token reached the top.

    Attributes:
        seat: The seat whose token it is.
        place: Its place in the race, counted from 1.
    """

    seat: int
    place: int


Action: TypeAlias = Roll
Event: TypeAlias = (
    Rolled | Moved | Stayed | Climbed | Fell | Finished | Won | Ended | Resigned | Answered
)
