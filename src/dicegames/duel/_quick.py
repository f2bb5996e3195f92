"""The names that the referee uses, as stand-ins that do the same in less time."""

from typing import TYPE_CHECKING

from dicegames._core.caches import members_of, shared
from dicegames.duel import _events, _rules, _state

if TYPE_CHECKING:
    from dicegames.duel._rules import Card as Card
    from dicegames.duel._state import Phase as Phase
else:
    Card = members_of(_rules.Card)
    Phase = members_of(_state.Phase)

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
