"""What can happen in a race."""

from typing import TypeAlias

import attrs

from dicegames._core.shared import Ended, Roll, Rolled, Won, check_event_fields


@attrs.frozen(field_transformer=check_event_fields)
class Moved:
    """A token walked. ``path`` is each cell that it stepped on, with ``end`` last."""

    seat: int
    start: int
    end: int
    path: tuple[int, ...]


@attrs.frozen(field_transformer=check_event_fields)
class Stayed:
    """A token did not move, because the roll would have passed the top."""

    seat: int
    cell: int


@attrs.frozen(field_transformer=check_event_fields)
class Climbed:
    """A token went up a ladder."""

    seat: int
    start: int
    end: int


@attrs.frozen(field_transformer=check_event_fields)
class Fell:
    """A token dropped down a pit."""

    seat: int
    start: int
    end: int


@attrs.frozen(field_transformer=check_event_fields)
class Finished:
    """A token reached the top. Places count from 1."""

    seat: int
    place: int


Action: TypeAlias = Roll
Event: TypeAlias = Rolled | Moved | Stayed | Climbed | Fell | Finished | Won | Ended
