"""Many games between bots."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from typing import SupportsIndex

import attrs

from dicegames._core.errors import InvalidArgumentError
from dicegames._core.fields import check_int
from dicegames._core.limits import MAX_PLIES
from dicegames._core.protocols import A, Bot, E, Game, S
from dicegames._engine.playing.asking import check_bot
from dicegames._engine.simulating.chunks import run_in_chunks
from dicegames._engine.simulating.estimates import Comparison, Sample, Summary
from dicegames._engine.simulating.series import UNFINISHED, Series, count_seats, make_series
from dicegames._engine.solving.effort import Progress


def simulate(
    game: Game[S, A, object],
    players: Bot[S, A] | Sequence[Bot[S, A]],
    games: SupportsIndex,
    seed: SupportsIndex | str,
    rules: object = None,
    *,
    executor: Executor | None = None,
    progress: Progress | None = None,
    max_plies: SupportsIndex = MAX_PLIES,
) -> Summary:
    """Play many games, and count who wins.

    Game ``i`` is exactly ``play(game, players, Seeded(seed).fork(i), rules)``, so the result is
    the same with any executor. A game that fails stops the run, with a message that says how to
    replay it.

    Args:
        game: The game.
        players: A bot for each seat, or one for all of them.
        games: How many to play.
        seed: An int or a str.
        rules: The game's options, or ``None`` for the default ones.
        executor: Where to run the games, or ``None`` for this thread. It is left open.
        progress: Called as ``progress(done, total)`` from this thread, as games complete.
        max_plies: A game that would take more moves counts as unfinished.
    """
    series, games = make_series(game, players, seed, rules, max_plies), check_int("games", games, 1)
    results: Counter[tuple[int | None, int]] = Counter()
    job = partial(_count_results, series)
    run_in_chunks(job, results.update, games, series.parts(), executor, progress)
    winners: Counter[int | None] = Counter()
    lengths: Counter[int] = Counter()
    for (winner, plies), count in results.items():
        winners[winner] += count
        lengths[plies] += count
    return Summary(
        games=games,
        wins=tuple(winners[seat] for seat in range(len(series.bots))),
        no_winner=winners[None],
        unfinished=winners[UNFINISHED],
        lengths=dict(sorted(lengths.items())),
    )


def _count_results(series: Series[S, A, E], numbers: range) -> Counter[tuple[int | None, int]]:
    return Counter(map(series.result, numbers))


def compare(
    game: Game[S, A, object],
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
    """Measure whether bot ``a`` beats bot ``b``, in a game with two seats.

    Each of ``games`` seeds is played twice, with the seats swapped. Both bots then get the same
    luck, which mostly cancels out. The other arguments are those of `simulate`.
    """
    seats = count_seats(game, rules, seed)
    check_bot(game, "a", a)
    check_bot(game, "b", b)
    if seats != 2:
        raise InvalidArgumentError(
            f"compare needs two seats, and these rules have {seats}. Use simulate for more."
        )
    series, games = make_series(game, [a, b], seed, rules, max_plies), check_int("games", games, 1)
    pairs: Counter[tuple[int | None, ...]] = Counter()
    job = partial(_count_both_ways, series)
    run_in_chunks(job, pairs.update, games, series.parts(), executor, progress)
    winners: Counter[int | None] = Counter()
    leads = Sample()
    for (first, second), count in pairs.items():
        bots = first, 1 - second if second in (0, 1) else second
        leads.add((bots.count(0) - bots.count(1)) / 2, count)
        for bot in bots:
            winners[bot] += count
    return Comparison(
        games=games,
        wins=(winners[0], winners[1]),
        no_winner=winners[None],
        unfinished=winners[UNFINISHED],
        difference=leads.mean(rare=1, low=-1.0, high=1.0),
    )


def _count_both_ways(series: Series[S, A, E], numbers: range) -> Counter[tuple[int | None, ...]]:
    """Count the pairs of winning seats, with the bots as given and then swapped."""
    swapped = attrs.evolve(series, bots=series.bots[::-1])
    return Counter((series.result(number)[0], swapped.result(number)[0]) for number in numbers)
