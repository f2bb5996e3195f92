"""The only private names that the front ends may import.

With these, ``render``, ``envs`` and the command line check arguments and write messages as the core
does. None of them holds a rule of a game.
"""

from dicegames._core.best import payoff_of, scores_of, winners_of
from dicegames._core.errors import InvalidArgumentError
from dicegames._core.fields import check_int
from dicegames._core.messages import percent, printable, show, spans
from dicegames._engine.arguments import check_is_game, require
from dicegames._engine.games.lookup import (
    default_rules,
    is_wrapper,
    refereed_of,
    root_of,
    state_class,
)
from dicegames._saving.saves import dumps_for_terminal, loads_for_terminal

__all__ = [
    "check_int",
    "check_is_game",
    "default_rules",
    "dumps_for_terminal",
    "is_wrapper",
    "loads_for_terminal",
    "must_be",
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
    "winners_of",
]


def must_be(name: str, wanted: str, value: object, advice: str = "") -> InvalidArgumentError:
    """Return the error for a bad argument."""
    return InvalidArgumentError(f"{name} must be {wanted}, not {show(value)}.{advice}")
