"""The Traveller and the Dungeon: flip coins to find the key and the door on every level.

Seat 0 is the traveller, who makes every choice. Seat 1 is the Dungeon, which only rolls in fights.

Example:
    >>> from dicegames import Seeded, crawl, play
    >>> play(crawl, crawl.heuristic, Seeded(7), crawl.EVEN)
    <Record of crawl: 70 moves, over, winner=1>
"""

from dicegames._core.questions import Answered
from dicegames._core.shared import Ended, Resigned, Roll, Rolled, Won
from dicegames._engine.pickling import game_module as _game_module
from dicegames.crawl._events import (
    Action,
    Ate,
    Died,
    Eat,
    Event,
    Flip,
    Flipped,
    Healed,
    Hurt,
    LevelBegan,
    Slew,
    Tied,
    TrapFired,
    TrapMissed,
    Wasted,
)
from dicegames.crawl._game import GAME as _GAME
from dicegames.crawl._game import legal_actions, new, resign, step, view
from dicegames.crawl._heuristic import heuristic
from dicegames.crawl._odds import odds
from dicegames.crawl._referee import Referee
from dicegames.crawl._rules import EVEN, Coin, Rules
from dicegames.crawl._state import Bag, Phase, State

name = _GAME.name
_refereed = _GAME  # The tools look here for the game's referee.
_game_module(__name__)  # A bot may hold this module, and be pickled.

__all__ = [
    "EVEN",
    "Action",
    "Answered",
    "Ate",
    "Bag",
    "Coin",
    "Died",
    "Eat",
    "Ended",
    "Event",
    "Flip",
    "Flipped",
    "Healed",
    "Hurt",
    "LevelBegan",
    "Phase",
    "Referee",
    "Resigned",
    "Roll",
    "Rolled",
    "Rules",
    "Slew",
    "State",
    "Tied",
    "TrapFired",
    "TrapMissed",
    "Wasted",
    "Won",
    "heuristic",
    "legal_actions",
    "name",
    "new",
    "odds",
    "resign",
    "step",
    "view",
]
