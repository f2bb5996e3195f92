"""Dungeon Tournament: red and blue count out cards, and race to hold the key and the door."""

from dicegames._core.shared import Ended, Roll, Rolled, Won
from dicegames._core.values import same_module as _same_module
from dicegames.duel._events import (
    Action,
    Died,
    Event,
    Healed,
    Hurt,
    Inherited,
    Pick,
    Shielded,
    ShowdownBegan,
    Tied,
    Took,
    Wasted,
    WonLot,
)
from dicegames.duel._game import legal_actions, new, step, target, view
from dicegames.duel._heuristic import heuristic
from dicegames.duel._odds import odds
from dicegames.duel._referee import Referee
from dicegames.duel._rules import Card, Rules
from dicegames.duel._state import Ending, Phase, Player, State

name = "duel"
__deepcopy__ = _same_module(__name__)

__all__ = [
    "Action",
    "Card",
    "Died",
    "Ended",
    "Ending",
    "Event",
    "Healed",
    "Hurt",
    "Inherited",
    "Phase",
    "Pick",
    "Player",
    "Referee",
    "Roll",
    "Rolled",
    "Rules",
    "Shielded",
    "ShowdownBegan",
    "State",
    "Tied",
    "Took",
    "Wasted",
    "Won",
    "WonLot",
    "heuristic",
    "legal_actions",
    "name",
    "new",
    "odds",
    "step",
    "target",
    "view",
]
