"""The names that the referee uses, as stand-ins that do the same in less time."""

from functools import cache
from typing import TYPE_CHECKING

from dicegames._core.caches import members_of, shared
from dicegames._core.limits import MAX_COINS
from dicegames.crawl import _events, _rules, _state

if TYPE_CHECKING:
    from dicegames.crawl._rules import Coin as Coin
    from dicegames.crawl._state import Phase as Phase
else:
    Coin = members_of(_rules.Coin)
    Phase = members_of(_state.Phase)

EAT = _events.Eat()
Ate = shared(_events.Ate)
Died = shared(_events.Died)
Flipped = shared(_events.Flipped)
Healed = shared(_events.Healed)
Hurt = shared(_events.Hurt)
LevelBegan = shared(_events.LevelBegan)
Slew = shared(_events.Slew)
Tied = shared(_events.Tied)
TrapFired = shared(_events.TrapFired)
TrapMissed = shared(_events.TrapMissed)
Wasted = shared(_events.Wasted)


@cache
def every_flip() -> list[_events.Flip]:
    return list(map(_events.Flip, range(MAX_COINS)))
