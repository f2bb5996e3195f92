"""Cached constructors for the events and actions that the referee makes. They hold no rule."""

from dicegames._core.caches import shared
from dicegames.duel import _events

Died = shared(_events.Died)
Healed = shared(_events.Healed)
Hurt = shared(_events.Hurt)
Inherited = shared(_events.Inherited)
pick = shared(_events.Pick)
Shielded = shared(_events.Shielded)
ShowdownBegan = shared(_events.ShowdownBegan)
Tied = shared(_events.Tied)
Took = shared(_events.Took)
Wasted = shared(_events.Wasted)
WonLot = shared(_events.WonLot)
