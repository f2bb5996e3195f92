"""A bot's strength with the luck of the dice taken out.

Under best play, dice move a seat's odds up and down but leave their mean alone. So a bot wins, on
average, its opening odds less what its choices gave away, and that sum varies far less from game
to game than a win or a loss does.
"""

from concurrent.futures import Executor
from functools import partial
from typing import Generic, SupportsIndex, cast, final

import attrs

from dicegames._core.fields import check_int
from dicegames._core.limits import MAX_PLIES
from dicegames._core.protocols import A, Bot, E, Game, S
from dicegames._engine.playing.asking import check_bot, choose
from dicegames._engine.playing.record import Record
from dicegames._engine.simulating.estimates import Estimate, Sample, cells, table
from dicegames._engine.simulating.series import Series, count_seats, make_series
from dicegames._engine.solving.analysis import advice, merges, odds_of
from dicegames._engine.solving.effort import Progress
from dicegames._engine.solving.outcomes import movers_view
from dicegames._engine.solving.positions import distinct
from dicegames._engine.solving.review import Verdict, judge
from dicegames._engine.solving.search import Optimal

WORST_KEPT = 10
GREATEST_COST = 2  # of one choice, which turns a sure win into a sure loss


@final
@attrs.frozen(kw_only=True)
class Grade(Generic[S, A, E]):
    """What `grade` found. It prints as a table.

    Attributes:
        games: How many games were played.
        unfinished: How many were stopped at ``max_plies``. They count as not won, and the
            interval of ``rate`` reaches up to what best play would have made of them.
        rate: The seat's win rate against best play.
        cost: The summed `Verdict.cost` of the seat's choices in one game.
        worst: Up to ten mistakes, costliest first, as pairs of a game's number and a `Verdict`.
    """

    games: int
    unfinished: int
    rate: Estimate
    cost: Estimate
    worst: tuple[tuple[int, Verdict[S, A, E]], ...] = attrs.field(repr=False)

    def __str__(self) -> str:
        rows = [["", "estimate", "95% interval"]]
        rows += [["win rate", *cells(self.rate)], ["cost a game", *cells(self.cost)]]
        cut = f", {self.unfinished:,} of them unfinished" if self.unfinished else ""
        return "\n".join([*table(rows), f"{self.games:,} played against best play{cut}"])


def grade(
    game: Game[S, A, E],
    bot: Bot[S, A],
    games: SupportsIndex,
    seed: SupportsIndex | str,
    rules: object = None,
    *,
    seat: SupportsIndex = 0,
    executor: Executor | None = None,
    progress: Progress | None = None,
    max_plies: SupportsIndex = MAX_PLIES,
) -> Grade[S, A, E]:
    """Measure a bot in one seat, against best play in the others, with the dice's luck taken out.

    Each game counts as the seat's opening odds, less what its choices took off its own chance.
    Game ``i`` is ``play(game, players, Seeded(seed).fork(i), rules)``, with
    ``bots.optimal(game)`` in the other seats. The other arguments are those of `simulate`.

    Raises:
        LimitError: The game is too large for `advice`.
    """
    seats = count_seats(game, rules, seed)
    check_bot(game, "bot", bot)
    seat, optimal = check_int("seat", seat, 0, seats - 1), Optimal(game)
    players = [bot if each == seat else optimal for each in range(seats)]
    series = make_series(game, players, games, seed, rules, max_plies)
    job = partial(_mark_game, series, seat, optimal)
    rates, hopes, costs, unfinished = Sample(), Sample(), Sample(), 0
    worst: list[tuple[int, Verdict[S, A, E]]] = []
    for number, (rate, undecided, mistakes, over) in enumerate(series.run(job, executor, progress)):
        rates.add(rate - undecided)
        hopes.add(rate)
        costs.add(sum(verdict.cost for verdict in mistakes))
        unfinished += not over
        worst += [(number, verdict) for verdict in mistakes]
        # The sort is stable, so equal mistakes stay in the order in which they were played.
        worst = sorted(worst, key=lambda pair: -pair[1].cost)[:WORST_KEPT]
    highest = hopes.mean(rare=1, low=0.0, high=1.0).high
    won = rates.mean(rare=1, low=0.0, high=1.0)
    return Grade(
        games=series.games,
        unfinished=unfinished,
        rate=won._replace(high=max(won.high, highest)),
        cost=costs.mean(rare=GREATEST_COST, low=0.0),
        worst=tuple(worst),
    )


def _mark_game(
    series: Series[S, A, E], seat: int, optimal: Optimal[S, A], number: int
) -> tuple[float, float, list[Verdict[S, A, E]], bool]:
    """Play a game.

    Return the seat's opening odds minus what its choices gave away, its odds at the end if nobody
    has won by then, its mistakes, and whether the game ended.
    """
    # In a worker, the bot's copy of the game lasts from chunk to chunk, and so do its solves.
    game, rng = cast("Game[S, A, E]", optimal.game), series.dice(number)
    with series.naming_failures(number):
        state = game.new(series.rules, rng)
    # A game that is too large fails here, and playing it again would show nothing.
    rate, verdicts = odds_of(game, movers_view(game, state))[seat], []
    with series.naming_failures(number):
        for _ in range(series.max_plies):
            if state.over:
                break
            action = choose(game, state, series.bots[state.to_move], rng)
            best = choose(game, state, optimal, rng) if state.to_move == seat else action
            # Most choices are the best, or count as one with it. Judging those would be slow.
            if action == best or len(distinct(state, [action, best], merges(game, state))) == 1:
                state = game.step(state, action, rng)[0]
                continue
            options, move = advice(game, state), Record(game, state).step(action, rng).moves[0]
            verdicts.append(judge(game, move, options))
            rate -= options[best][seat] - options[action][seat]
            state = move.state
    undecided = odds_of(game, movers_view(game, state))[seat] if state.winner is None else 0.0
    return rate, undecided, [verdict for verdict in verdicts if verdict.cost], state.over
