"""What the traveller can do, and what can happen."""

from typing import TypeAlias, final

import attrs

from dicegames._core.integrations import Saved
from dicegames._core.limits import MAX_COINS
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
from dicegames.crawl._rules import Coin


@final
@attrs.frozen(field_transformer=check_action_fields)
class Flip(Saved):
    """The action of taking a face-down coin. Its text has the form ``flip:17``.

    Attributes:
        slot: The slot of the coin, counted from 0.
    """

    slot: int

    def __str__(self) -> str:
        return f"flip:{self.slot}"


@final
@attrs.frozen
class Eat(Saved):
    """The action of eating one meat. A roll decides whether it is poisoned. Its text is ``eat``."""

    def __str__(self) -> str:
        return "eat"


EAT, FLIPS = Eat(), tuple(map(Flip, range(MAX_COINS)))


@attrs.frozen(field_transformer=check_event_fields)
class Flipped(Saved):
    """The traveller took a coin. No further event follows for meat, which the traveller keeps.

    Attributes:
        slot: The slot where it lay.
        coin: Its face.
    """

    slot: int
    coin: Coin


@attrs.frozen(field_transformer=check_event_fields)
class Ate(Saved):
    """The traveller ate one meat.

    Attributes:
        poisoned: Whether it was poisoned, which costs a life. Good meat gives a life.
    """

    poisoned: bool


@attrs.frozen
class TrapFired(Saved):
    """The trap fired, which costs the traveller a life."""


@attrs.frozen
class TrapMissed(Saved):
    """The trap did no harm."""


@attrs.frozen
class Tied(Saved):
    """Both threw the same face in a fight. The option ``ties`` says what follows."""


@attrs.frozen
class Slew(Saved):
    """The monster died, and the fight is over."""


@attrs.frozen(field_transformer=check_event_fields)
class Hurt(Saved):
    """The traveller lost a life.

    Attributes:
        life: The number of lives afterwards.
    """

    life: int


@attrs.frozen(field_transformer=check_event_fields)
class Healed(Saved):
    """The traveller gained a life.

    Attributes:
        life: The number of lives afterwards.
    """

    life: int


@attrs.frozen(field_transformer=check_event_fields)
class Wasted(Saved):
    """A heart or good meat gave nothing, because the traveller already had ``max_life`` lives.

    Attributes:
        coin: The heart or the meat.
    """

    coin: Coin


@attrs.frozen
class Died(Saved):
    """The traveller died."""


@attrs.frozen(field_transformer=check_event_fields)
class LevelBegan(Saved):
    """The next level was dealt. The traveller must find its key and its door.

    Attributes:
        level: The number of the level. It is 2 or more, because the first level has no event.
        size: The number of its coins. They lie in the slots from 0 to ``size - 1``.
    """

    level: int
    size: int


Action: TypeAlias = Roll | Flip | Eat
Event: TypeAlias = (
    Rolled
    | Flipped
    | Ate
    | TrapFired
    | TrapMissed
    | Tied
    | Slew
    | Hurt
    | Healed
    | Wasted
    | Died
    | LevelBegan
    | Won
    | Ended
    | Resigned
    | Answered
)
