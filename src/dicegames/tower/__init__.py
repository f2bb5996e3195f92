"""Tower of Luck: Snakes and Ladders for 2 to 8 players, with pits in place of snakes.

Example:
    >>> from dicegames import Dice, tower
    >>> state, events = tower.step(tower.new(), tower.Roll(), Dice(3))
    >>> events[-1]
    Climbed(seat=0, start=4, end=23)
"""

from dicegames._core.questions import Answered
from dicegames._core.shared import Ended, Resigned, Roll, Rolled, Won
from dicegames._engine.pickling import game_module as _game_module
from dicegames.tower._board import Board
from dicegames.tower._events import Action, Climbed, Event, Fell, Finished, Moved, Stayed
from dicegames.tower._game import GAME as _GAME
from dicegames.tower._game import legal_actions, new, resign, step, view
from dicegames.tower._odds import expected_turns, odds, turn_distribution
from dicegames.tower._race import TOKENS, ahead, next_seat, play_on, standings
from dicegames.tower._random_board import random_board
from dicegames.tower._reader.parse import parse_board
from dicegames.tower._referee import Referee
from dicegames.tower._rules import CLASSIC, TOWER_BOARD, Rules
from dicegames.tower._state import State

name = _GAME.name
_refereed = _GAME  # The tools look here for the game's referee.
_game_module(__name__)  # A bot may hold this module, and be pickled.

__all__ = [
    "CLASSIC",
    "TOKENS",
    "TOWER_BOARD",
    "Action",
    "Answered",
    "Board",
    "Climbed",
    "Ended",
    "Event",
    "Fell",
    "Finished",
    "Moved",
    "Referee",
    "Resigned",
    "Roll",
    "Rolled",
    "Rules",
    "State",
    "Stayed",
    "Won",
    "ahead",
    "expected_turns",
    "legal_actions",
    "name",
    "new",
    "next_seat",
    "odds",
    "parse_board",
    "play_on",
    "random_board",
    "resign",
    "standings",
    "step",
    "turn_distribution",
    "view",
]
