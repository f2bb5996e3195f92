"""The actions and events as the referee makes them: each only once, to save time."""

from collections.abc import Iterable
from functools import cache

from dicegames._core.caches import shared
from dicegames._core.limits import MAX_COINS
from dicegames.crawl import _events

Ate = shared(_events.Ate)
Died = shared(_events.Died)
Eat = shared(_events.Eat)
Flipped = shared(_events.Flipped)
Healed = shared(_events.Healed)
Hurt = shared(_events.Hurt)
LevelBegan = shared(_events.LevelBegan)
Slew = shared(_events.Slew)
Tied = shared(_events.Tied)
TrapFired = shared(_events.TrapFired)
TrapMissed = shared(_events.TrapMissed)
Wasted = shared(_events.Wasted)


def flips(slots: Iterable[int]) -> list[object]:
    every = _every_flip()
    return [every[slot] for slot in slots]


@cache
def _every_flip() -> list[_events.Flip]:
    return list(map(_events.Flip, range(MAX_COINS)))
