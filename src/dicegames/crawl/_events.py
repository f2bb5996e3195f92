"""What the traveller can do, and what can happen."""

from typing import TypeAlias, final

import attrs

from dicegames._core.shared import Ended, Roll, Rolled, Won, check_action_fields, check_event_fields
from dicegames.crawl._rules import Coin


@final
@attrs.frozen(field_transformer=check_action_fields)
class Flip:
    """The action of taking a face-down coin."""

    slot: int

    def __str__(self) -> str:
        return f"flip:{self.slot}"


@final
@attrs.frozen
class Eat:
    """The action of eating one meat, with a roll to see whether it was good."""

    def __str__(self) -> str:
        return "eat"


@attrs.frozen(field_transformer=check_event_fields)
class Flipped:
    """The traveller took a coin. Meat, a key or a door is held from here on."""

    slot: int
    coin: Coin


@attrs.frozen(field_transformer=check_event_fields)
class Ate:
    """The traveller ate one meat."""

    poisoned: bool


@attrs.frozen
class TrapFired:
    """The trap went off."""


@attrs.frozen
class TrapMissed:
    """The trap did no harm."""


@attrs.frozen
class Tied:
    """Both threw the same face in a fight. The option ``ties`` says what follows."""


@attrs.frozen
class Slew:
    """The monster died, and the fight is over."""


@attrs.frozen(field_transformer=check_event_fields)
class Hurt:
    """The traveller lost a life, and has ``life`` left."""

    life: int


@attrs.frozen(field_transformer=check_event_fields)
class Healed:
    """The traveller gained a life, and now has ``life``."""

    life: int


@attrs.frozen(field_transformer=check_event_fields)
class Wasted:
    """A heart or good meat gave nothing, because life was at its highest."""

    coin: Coin


@attrs.frozen
class Died:
    """The traveller died."""


@attrs.frozen(field_transformer=check_event_fields)
class LevelBegan:
    """A later level was dealt into slots 0 to ``size - 1``. Key and door must be found anew."""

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
)
