"""Bots that play any game.

A bot is a function ``bot(state, actions, rng)`` that returns one of ``actions``. It gets its seat's
view, so it cannot see a secret. These bots can be pickled, if their game or function can.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, SupportsIndex

from dicegames._core.errors import InvalidArgumentError
from dicegames._core.fields import check_int
from dicegames._core.messages import show
from dicegames._core.protocols import A, Bot, Playable, PlayState, S
from dicegames._engine.arguments import check_is_game, takes
from dicegames._engine.playing.asking import LooksBack
from dicegames._engine.playing.seen import RecordView
from dicegames._engine.solving.search import MonteCarlo, Optimal

__all__ = ["monte_carlo", "optimal", "random", "with_events", "with_history"]


def random(state: object, actions: Sequence[A], rng: Random) -> A:
    """A bot that chooses any legal action, each with the same chance.

    Args:
        state: The mover's view, which this bot does not use.
        actions: The legal actions.
        rng: The `random.Random` that makes the choice.

    Returns:
        One of ``actions``.

    Example:
        >>> from dicegames import Seeded, bots, duel, play
        >>> play(duel, bots.random, Seeded(7)).state.winner
        0
    """
    return rng.choice(actions)


def optimal(game: Playable[S, A, object]) -> Bot[S, A]:
    """Make a bot that plays best: it takes the action that `~dicegames.advice` puts first.

    If the game has no ``odds``, as a variant has none, the bot uses `~dicegames.solve`. When it is
    asked to move in a game that is too large to solve, it raises `~dicegames.LimitError`.

    Args:
        game: The game that the bot will play. For a variant, pass the variant and not its base.

    Returns:
        The bot.

    Raises:
        InvalidArgumentError: ``game`` is not a game.

    Example:
        >>> from dicegames import Seeded, bots, duel, play
        >>> play(duel, [bots.optimal(duel), bots.random], Seeded(7))
        <Record of duel: 8 moves, over, winner=0>
    """
    check_is_game(game)
    return Optimal(game)


def monte_carlo(game: Playable[S, A, object], playouts: SupportsIndex = 200) -> Bot[S, A]:
    """Make a bot that tries each legal action in random games, and takes the one that does best.

    It needs no exact odds, so it also plays games that are too large to solve. In a game with
    declared secrets, each random game starts from one of its `~dicegames.RecordView.beliefs`, and
    the bot raises the errors of that method. In crawl, flips with the same results count as one.

    Args:
        game: The game that the bot will play. For a variant, pass the variant and not its base.
        playouts: The number of random games for each action. More games make the bot stronger and
            slower.

    Returns:
        The bot.

    Raises:
        InvalidArgumentError: ``game`` is not a game, or ``playouts`` is not an int of 1 or more.

    Example:
        >>> from dicegames import Seeded, bots, duel, play
        >>> play(duel, bots.monte_carlo(duel, playouts=20), Seeded(7)).state.over
        True
    """
    check_is_game(game)
    return MonteCarlo(game, check_int("playouts", playouts, 1))


def with_events(function: Callable[[S, tuple[A, ...], Random, Any], A]) -> Bot[S, A]:
    """Make a bot that is also given all the events of its game so far.

    Use it in place of a bot that remembers. One bot object plays every game of a series, so what it
    remembers would pass from one game into the next. `~dicegames.solve` and `~dicegames.expected`
    raise `~dicegames.InvalidArgumentError` for a bot with events.

    Args:
        function: Called as ``function(state, actions, rng, events)``, where ``events`` is a
            read-only sequence. It returns one of ``actions``.

    Returns:
        The bot.

    Raises:
        InvalidArgumentError: ``function`` does not take four arguments.

    Example:
        >>> from dicegames import Seeded, bots, crawl, play
        >>> def eats_until_poisoned(state, actions, rng, events):
        ...     if crawl.Eat() in actions and crawl.Ate(poisoned=True) not in events:
        ...         return crawl.Eat()
        ...     return actions[0]
        >>> record = play(crawl, bots.with_events(eats_until_poisoned), Seeded(7), crawl.EVEN)
        >>> record.events.count(crawl.Ate(poisoned=True))
        1
    """
    return _looking_back(function, "events")


def with_history(
    function: Callable[[S, tuple[A, ...], Random, RecordView[S, A, Any]], A],
) -> Bot[S, A]:
    """Make a bot that is also given all that its seat has seen of the game so far.

    Like a bot from `with_events`, it remembers nothing, and has no exact answer.

    Args:
        function: Called as ``function(state, actions, rng, history)``, where ``history`` is the
            seat's `~dicegames.RecordView`. It returns one of ``actions``.

    Returns:
        The bot.

    Raises:
        InvalidArgumentError: ``function`` does not take four arguments.

    Example:
        >>> from dicegames import Seeded, bots, duel, play
        >>> def by_turns(state, actions, rng, history):
        ...     return actions[len(history.moves) % len(actions)]
        >>> play(duel, bots.with_history(by_turns), Seeded(7)).state.over
        True
    """
    return _looking_back(function, "history")


def _looking_back(function: Callable[..., A], needs: str) -> Bot[PlayState, A]:
    if not takes(function, 4):
        raise InvalidArgumentError(
            f"function must take (state, actions, rng, {needs}), not {show(function)}."
        )
    return LooksBack(function, needs)
