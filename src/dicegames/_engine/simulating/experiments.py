"""Many games between bots."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import SupportsIndex

import attrs

from dicegames._core.best import Ending
from dicegames._core.errors import InvalidArgumentError
from dicegames._core.limits import MAX_PLIES
from dicegames._core.protocols import A, Bot, E, Playable, S
from dicegames._engine.playing.asking import check_bot
from dicegames._engine.simulating.estimates import Amount, Comparison, Sample, Samples, Summary
from dicegames._engine.simulating.series import Series, count_seats, make_series
from dicegames._engine.solving.effort import Progress
from dicegames._engine.solving.outcomes import Step, check_of_a_step

NOBODY, UNFINISHED = -1, -2  # These are counted in place of a winner.


def simulate(
    game: Playable[S, A, E],
    players: Bot[S, A] | Sequence[Bot[S, A]],
    games: SupportsIndex,
    seed: SupportsIndex | str,
    rules: object = None,
    *,
    executor: Executor | None = None,
    progress: Progress | None = None,
    max_plies: SupportsIndex = MAX_PLIES,
    measure: Callable[[Step[S, A, E]], object] | None = None,
) -> Summary:
    """Play many games between bots, and count who wins.

    Game number ``i`` is exactly ``play(game, players, Seeded(seed).fork(i), rules)``, so the result
    is the same with any executor.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.
        players: One bot for all seats, or a list with a bot for each seat.
        games: The number of games to play, 1 or more.
        seed: An int or a str, which fixes the dice of all the games.
        rules: The game's ``Rules``, or ``None`` for the default rules.
        executor: Where to run the games, such as a ``ProcessPoolExecutor``. It is left open. With
            ``None``, they run in this thread.
        progress: Called in this thread as ``progress(done, total)``, while games complete.
        max_plies: A game is stopped after this many moves, and counts as unfinished.
        measure: A function of one move, as for `expected`, but here it sees full states and not
            views. ``mean`` in the result then estimates its sum over one game.

    Returns:
        A `Summary`, which prints as a table.

    Raises:
        InvalidArgumentError: An argument is not valid, or a bot, the game or the measure cannot be
            pickled for a pool of processes.
        InvalidRulesError: ``rules`` do not fit the game.
        DiceGamesError: A game failed, which stops the run. The error's ``game`` is its number, and
            the message has a call that replays it.

    Example:
        >>> from dicegames import bots, duel, simulate
        >>> print(simulate(duel, [duel.heuristic, bots.random], games=100, seed=7))
        winner  games    rate      95% interval
        seat 0     45  45.00%  35.61% to 54.76%
        seat 1     25  25.00%  17.55% to 34.30%
        nobody     30  30.00%  21.89% to 39.58%
        100 played, of 10.0 plies on average (5 to 17)
    """
    series = make_series(game, players, games, seed, rules, max_plies)
    if measure is not None:
        check_of_a_step("measure", measure)
        series = attrs.evolve(series, measure=measure)
    tally, sums, forms = Tally(), Samples(), set()
    for ending, plies, amounts, gave_mappings in series.run(series.result, executor, progress):
        tally.add(ending, plies)
        sums.add(amounts)
        forms.add(gave_mappings)
    if forms >= {True, False}:
        raise InvalidArgumentError("measure must give a number for every step, or else a mapping.")
    means = sums.amounts()
    mean = means if True in forms else means.get(None, Amount(0.0, 0.0, 0.0))
    return tally.summary(len(series.bots), None if measure is None else mean)


def _counted(ending: Ending | None) -> tuple[int, ...]:
    """Return the winners of a game, or else ``NOBODY`` or ``UNFINISHED``."""
    return (UNFINISHED,) if ending is None else ending[0] or (NOBODY,)


class Tally:
    """Running counts of how games end, from which a `Summary` is made."""

    def __init__(self) -> None:
        self._winners, self._lengths, self._scores = Counter[int](), Counter[int](), Samples()

    def add(self, ending: Ending | None, plies: int) -> None:
        self._winners.update(_counted(ending))
        self._lengths[plies] += 1
        self._scores.add(dict(enumerate(ending[1])) if ending and ending[1] else {})

    def summary(self, seats: int, mean: object = None) -> Summary:
        return Summary(
            games=self._lengths.total(),
            wins=tuple(self._winners[seat] for seat in range(seats)),
            no_winner=self._winners[NOBODY],
            unfinished=self._winners[UNFINISHED],
            lengths=dict(sorted(self._lengths.items())),
            mean=mean,
            scores=self._scores.amounts(),
        )


def compare(
    game: Playable[S, A, object],
    a: Bot[S, A],
    b: Bot[S, A],
    games: SupportsIndex,
    seed: SupportsIndex | str,
    rules: object = None,
    *,
    executor: Executor | None = None,
    progress: Progress | None = None,
    max_plies: SupportsIndex = MAX_PLIES,
) -> Comparison:
    """Measure whether bot ``a`` is stronger than bot ``b``, in a game with two seats.

    Each seed is played twice, and the bots change seats for the second game. So both get the same
    dice, and much of the luck cancels out.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.
        a: One bot.
        b: The other bot.
        games: The number of seeds, 1 or more. Twice as many games are played.
        seed: An int or a str, which fixes the dice of all the games.
        rules: The game's ``Rules``, or ``None`` for the default rules.
        executor: Where to run the games, such as a ``ProcessPoolExecutor``. It is left open. With
            ``None``, they run in this thread.
        progress: Called in this thread as ``progress(done, total)``, while seeds complete.
        max_plies: A game is stopped after this many moves, and counts as unfinished.

    Returns:
        A `Comparison`, which prints as a table.

    Raises:
        InvalidArgumentError: The rules do not have two seats, or another argument is not valid.
        InvalidRulesError: ``rules`` do not fit the game.
        DiceGamesError: A game failed, as in `simulate`.

    Example:
        >>> from dicegames import bots, compare, duel
        >>> print(compare(duel, duel.heuristic, bots.random, games=100, seed=7).difference)
        11.00% (2.54% to 19.46%)
    """
    seats = count_seats(game, rules, seed)
    check_bot(game, "a", a)
    check_bot(game, "b", b)
    if seats != 2:
        raise InvalidArgumentError(
            f"compare needs two seats, and these rules have {seats}. Use simulate for more."
        )
    series = make_series(game, [a, b], games, seed, rules, max_plies)
    job = partial(_winning_bots, series, attrs.evolve(series, bots=(b, a)))
    winners, leads = Counter[int](), Sample()
    for pair in series.run(job, executor, progress):
        leads.add((pair.count(0) - pair.count(1)) / 2)
        winners.update(pair)
    return Comparison(
        games=series.games,
        wins=(winners[0], winners[1]),
        no_winner=winners[NOBODY],
        unfinished=winners[UNFINISHED],
        difference=leads.mean(rare=1, low=-1.0, high=1.0),
    )


def _winning_bots(series: Series[S, A, E], swapped: Series[S, A, E], number: int) -> list[int]:
    """Play a seed with each seating. Return all winners: 0 for bot ``a``, and 1 for ``b``."""
    first, second = (_counted(each.result(number)[0]) for each in (series, swapped))
    return [*first, *(1 - seat if seat >= 0 else seat for seat in second)]
