"""Many games between bots."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import SupportsIndex

import attrs

from dicegames._core.errors import InvalidArgumentError
from dicegames._core.limits import MAX_PLIES
from dicegames._core.protocols import A, Bot, E, Game, S
from dicegames._engine.playing.asking import check_bot
from dicegames._engine.simulating.estimates import Amount, Comparison, Sample, Samples, Summary
from dicegames._engine.simulating.series import UNFINISHED, Series, count_seats, make_series
from dicegames._engine.solving.effort import Progress
from dicegames._engine.solving.outcomes import Step, check_of_a_step


def simulate(
    game: Game[S, A, E],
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
        measure: What `expected` takes, though here it gets full states. `Summary.mean` then
            estimates its sum over one game.
    """
    series = make_series(game, players, games, seed, rules, max_plies)
    if measure is not None:
        check_of_a_step("measure", measure)
        series = attrs.evolve(series, measure=measure)
    winners, lengths, sums, forms = Counter[int | None](), Counter[int](), Samples(), set()
    for winner, plies, amounts, gave_mappings in series.run(series.result, executor, progress):
        winners[winner] += 1
        lengths[plies] += 1
        sums.add(amounts)
        forms.add(gave_mappings)
    if forms >= {True, False}:
        raise InvalidArgumentError("measure must give a number for every step, or else a mapping.")
    means = {name: Amount(*each) for name, each in sums.means(rare=1).items()}
    mean = means if True in forms else means.get(None, Amount(0.0, 0.0, 0.0))
    return Summary(
        games=series.games,
        wins=tuple(winners[seat] for seat in range(len(series.bots))),
        no_winner=winners[None],
        unfinished=winners[UNFINISHED],
        lengths=dict(sorted(lengths.items())),
        mean=None if measure is None else mean,
    )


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
    series = make_series(game, [a, b], games, seed, rules, max_plies)
    job = partial(_winning_bots, series, attrs.evolve(series, bots=(b, a)))
    winners, leads = Counter[int | None](), Sample()
    for pair in series.run(job, executor, progress):
        leads.add((pair.count(0) - pair.count(1)) / 2)
        for bot in pair:
            winners[bot] += 1
    return Comparison(
        games=series.games,
        wins=(winners[0], winners[1]),
        no_winner=winners[None],
        unfinished=winners[UNFINISHED],
        difference=leads.mean(rare=1, low=-1.0, high=1.0),
    )


def _winning_bots(
    series: Series[S, A, E], swapped: Series[S, A, E], number: int
) -> tuple[int | None, int | None]:
    """Play a seed both ways round. In the winners, 0 stands for bot ``a`` and 1 for ``b``."""
    first, second = series.result(number)[0], swapped.result(number)[0]
    return first, 1 - second if second in (0, 1) else second
