"""Bots for any game. All of them pickle, and none can see a hidden face."""

from collections.abc import Sequence
from random import Random
from typing import SupportsIndex

from dicegames._core.fields import check_int
from dicegames._core.protocols import A, Bot, Game, S
from dicegames._engine.games import check_is_game
from dicegames._engine.solving.search import MonteCarlo, Optimal

__all__ = ["monte_carlo", "optimal", "random"]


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
