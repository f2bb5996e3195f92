"""The actions and events that are the same classes in all games."""

from typing import final

import attrs

from dicegames._core.errors import InvalidActionError, InvalidArgumentError
from dicegames._core.fields import checked

check_event_fields = checked(InvalidArgumentError)
check_action_fields = checked(InvalidActionError)


@final
@attrs.frozen
class Roll:
    """The action of throwing the dice that are due."""

    def __str__(self) -> str:
        return "roll"


ROLL = Roll()


@final
@attrs.frozen
class Resign:
    """The action in a `Move` that `Record.resign` made. It is never among the legal actions."""

    def __str__(self) -> str:
        return "resign"


@attrs.frozen(field_transformer=check_event_fields)
class Resigned:
    """A seat gave up. This is the first event of that move."""

    seat: int


@attrs.frozen(field_transformer=check_event_fields)
class Rolled:
    """A seat threw dice, which show these faces."""

    seat: int
    faces: tuple[int, ...]


@attrs.frozen(field_transformer=check_event_fields)
class Won:
    """A seat won."""

    seat: int


@attrs.frozen(field_transformer=check_event_fields)
class Ended:
    """The game is over. This is its last event, and ``winner`` is ``None`` if nobody won."""

    winner: int | None
