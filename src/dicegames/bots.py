"""Bots for any game. All of them pickle, and none can see a hidden face."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, SupportsIndex

from dicegames._core.errors import InvalidArgumentError, show
from dicegames._core.fields import check_int
from dicegames._core.protocols import A, Bot, Game, S
from dicegames._engine.games import check_is_game, takes
from dicegames._engine.playing.asking import WithEvents
from dicegames._engine.solving.search import MonteCarlo, Optimal

__all__ = ["monte_carlo", "optimal", "random", "with_events"]


def random(state: object, actions: Sequence[A], rng: Random) -> A:
    """A bot that picks any legal action, each as likely as the next."""
    return rng.choice(actions)


def optimal(game: Game[S, A, object]) -> Bot[S, A]:
    """Return a bot that plays the action that `~dicegames.advice` puts first.

    In a game without ``odds``, such as a variant, it goes through `~dicegames.solve`, and raises
    `~dicegames.LimitError` when that does. It assumes the rules of ``game``, so make it from the
    very game that it will play.
    """
    check_is_game(game)
    return Optimal(game)


def monte_carlo(game: Game[S, A, object], playouts: SupportsIndex = 200) -> Bot[S, A]:
    """Return a bot that tries each legal action in ``playouts`` random games."""
    check_is_game(game)
    return MonteCarlo(game, check_int("playouts", playouts, 1))


def with_events(function: Callable[[S, tuple[A, ...], Random, tuple[Any, ...]], A]) -> Bot[S, A]:
    """Return a bot that is also given all the events of its game so far.

    Use it in place of a bot that remembers. One bot object plays every game of a series, so what
    it keeps would leak from one game into the next. The exact solvers refuse such a bot.

    Args:
        function: Called as ``function(state, actions, rng, events)``.
    """
    if not takes(function, 4):
        raise InvalidArgumentError(
            f"function must take (state, actions, rng, events), not {show(function)}."
        )
    return WithEvents(function)
