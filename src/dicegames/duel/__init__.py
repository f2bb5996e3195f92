"""Dungeon Tournament: two players take cards by dice, and race to hold the key and the door.

Seat 0 is red, and seat 1 is blue.

Example:
    >>> from dicegames import Seeded, duel, play
    >>> play(duel, duel.heuristic, Seeded(7)).state.ending
    'escape'
"""

from dicegames._core.questions import Answered
from dicegames._core.shared import Ended, Resigned, Roll, Rolled, Won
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
from dicegames.duel._game import GAME as _GAME
from dicegames.duel._game import legal_actions, new, resign, step, target, view
from dicegames.duel._heuristic import heuristic
from dicegames.duel._odds import odds
from dicegames.duel._referee import Referee
from dicegames.duel._rules import Card, Rules
from dicegames.duel._state import Ending, Phase, Player, State

name = _GAME.name
_refereed = _GAME  # The tools look here for the game's referee.
_game_module(__name__)  # A bot may hold this module, and be pickled.

__all__ = [
    "Action",
    "Answered",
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
    "Resigned",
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
