"""Cached constructors for the events and actions that the referee makes. They hold no rule."""

from functools import cache

from dicegames._core.caches import shared
from dicegames._core.limits import MAX_COINS
from dicegames.crawl import _events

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
