"""Dungeon Tournament: two players take cards by dice, and race to hold the key and the door.

Seat 0 is red, and seat 1 is blue.

Example:
    >>> from dicegames import Seeded, duel, play
    >>> play(duel, duel.heuristic, Seeded(7)).state.ending
    'escape'
"""

from dicegames._core.shared import Ended, Roll, Rolled, Won
from dicegames._engine.pickling import game_module as _game_module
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
from dicegames.duel._game import legal_actions, new, resign, step, target, view
from dicegames.duel._heuristic import heuristic
from dicegames.duel._odds import odds
from dicegames.duel._referee import Referee
from dicegames.duel._rules import Card, Rules
from dicegames.duel._state import Ending, Phase, Player, State

name = "duel"
_game_module(__name__)  # A bot may hold this module, and be pickled.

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
    "resign",
    "step",
    "target",
    "view",
]
