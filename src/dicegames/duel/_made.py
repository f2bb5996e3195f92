"""The actions and events as the referee makes them: each only once, to save time."""

from dicegames._core.caches import shared
from dicegames.duel import _events

Died = shared(_events.Died)
Healed = shared(_events.Healed)
Hurt = shared(_events.Hurt)
Inherited = shared(_events.Inherited)
Pick = shared(_events.Pick)
Shielded = shared(_events.Shielded)
ShowdownBegan = shared(_events.ShowdownBegan)
Tied = shared(_events.Tied)
Took = shared(_events.Took)
Wasted = shared(_events.Wasted)
WonLot = shared(_events.WonLot)
