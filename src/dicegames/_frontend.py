"""The only private names that the front ends may import.

With these, ``render``, ``envs`` and the command line check arguments and write messages as the core
does. None of them holds a rule of a game.
"""

from inspect import cleandoc

from dicegames._core.best import payoff_of, scores_of, winners_of
from dicegames._core.errors import InvalidArgumentError
from dicegames._core.fields import check_int
from dicegames._core.limits import MAX_SEATS
from dicegames._core.messages import percent, printable, show, spans
from dicegames._core.protocols import Playable, PlayState
from dicegames._engine.arguments import check_is_game, require
from dicegames._engine.games.lookup import (
    ask_referee,
    default_rules,
    own_referee,
    refereed_of,
    root_of,
    state_class,
)
from dicegames._engine.games.own import State as OwnState
from dicegames._engine.solving.analysis import full_odds
from dicegames._saving.saves import dumps_for_terminal, loads_for_terminal

__all__ = [
    "MAX_SEATS",
    "OwnState",
    "PlayState",
    "Playable",
    "ask_referee",
    "check_int",
    "check_is_game",
    "default_rules",
    "dumps_for_terminal",
    "full_odds",
    "loads_for_terminal",
    "must_be",
    "own_referee",
    "payoff_of",
    "percent",
    "printable",
    "refereed_of",
    "require",
    "root_of",
    "scores_of",
    "show",
    "spans",
    "state_class",
    "summary",
    "winners_of",
]


def summary(documented: object) -> str:
    """Return the first paragraph of a docstring, as one line. A class does not inherit one."""
    return " ".join(cleandoc(documented.__doc__ or "").split("\n\n")[0].split())


def must_be(name: str, wanted: str, value: object, advice: str = "") -> InvalidArgumentError:
    """Return the error for a bad argument."""
    return InvalidArgumentError(f"{name} must be {wanted}, not {show(value)}.{advice}")
