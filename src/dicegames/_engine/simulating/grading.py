"""`grade`, which estimates a bot's win rate from the costs of its choices.

A roll moves a seat's chance to win up or down, but on average it does not change it. So a bot's win
rate against best play is its chance at the start, minus the mean of what its choices gave away.
That amount varies far less from game to game than a win or a loss does.
"""

from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import Executor
from functools import partial
from math import inf
from typing import Generic, SupportsIndex, cast, final

import attrs

from dicegames._core.best import payoff_of, winners_of
from dicegames._core.errors import InvalidArgumentError
from dicegames._core.extras import is_hashable
from dicegames._core.fields import check_int
from dicegames._core.limits import MAX_PLIES
from dicegames._core.messages import show
from dicegames._core.protocols import A, Bot, E, Playable, S
from dicegames._engine.arguments import takes
from dicegames._engine.playing.asking import check_bot, choose
from dicegames._engine.playing.moves import Move, Recorder
from dicegames._engine.simulating.estimates import Amount, Estimate, Sample, Samples, cells
from dicegames._engine.simulating.series import Series, count_seats, make_series
from dicegames._engine.solving.analysis import merging_in, odds_of, ranked
from dicegames._engine.solving.effort import Progress
from dicegames._engine.solving.elimination import add_to
from dicegames._engine.solving.outcomes import Step, movers_view
from dicegames._engine.solving.positions import distinct
from dicegames._engine.solving.review import Verdict, judge
from dicegames._engine.solving.search import Optimal
from dicegames._engine.tables import Rows, Tabular

WORST_KEPT = 10
GREATEST_COST = 2  # The cost of a choice that turns a certain win into a certain loss.


@final
@attrs.frozen(kw_only=True)
class Grade(Tabular, Generic[S, A, E]):
    """The result of `grade`. It prints as a table.

    Attributes:
        games: The number of games played.
        unfinished: The number of games that were stopped at ``max_plies``. They count as not won.
            The upper end of ``rate`` allows for the chance that best play would still have won
            them.
        rate: The seat's win rate against best play, or its mean score if that is the game's
            ``payoff``. An unfinished game then counts as 0.
        cost: The sum of the costs of the seat's choices in one game. `Verdict` defines a cost.
        worst: Up to ten mistakes, costliest first, as pairs of a game's number and a `Verdict`.
        costs: For each name that ``by`` returned, its part of ``cost``, costliest first. Without
            ``by``, it is empty.
    """

    games: int
    unfinished: int
    rate: Estimate
    cost: Estimate
    worst: tuple[tuple[int, Verdict[S, A, E]], ...] = attrs.field(repr=False)
    costs: Mapping[Hashable, Estimate] = attrs.field(factory=dict, hash=False, repr=False)

    def _table(self) -> tuple[Rows, str]:
        rows = [["", "estimate", "95% interval"]]
        rate = "mean score" if isinstance(self.rate, Amount) else "win rate"
        rows += [[rate, *cells(self.rate)], ["cost a game", *cells(self.cost)]]
        rows += [[f"  {name}", *cells(cost)] for name, cost in self.costs.items()]
        cut = f", {self.unfinished:,} of them unfinished" if self.unfinished else ""
        return rows, f"{self.games:,} played against best play{cut}"


def grade(
    game: Playable[S, A, E],
    bot: Bot[S, A],
    games: SupportsIndex,
    seed: SupportsIndex | str,
    rules: object = None,
    *,
    seat: SupportsIndex = 0,
    executor: Executor | None = None,
    progress: Progress | None = None,
    max_plies: SupportsIndex = MAX_PLIES,
    by: Callable[[Verdict[S, A, E]], Hashable] | None = None,
) -> Grade[S, A, E]:
    """Estimate a bot's win rate against best play, from the costs of its choices.

    A game does not count as a win or a loss. It counts as the seat's chance to win at the start,
    minus the chance that its choices gave away. That removes most of the luck, so the interval is
    much narrower than that of `simulate` for as many games.

    Game number ``i`` is ``play(game, players, Seeded(seed).fork(i), rules)``, with
    ``bots.optimal(game)`` in the other seats.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.
        bot: The bot to measure.
        games: The number of games to play, 1 or more.
        seed: An int or a str, which fixes the dice of all the games.
        rules: The game's ``Rules``, or ``None`` for the default rules.
        seat: The bot's seat.
        executor: Where to run the games, such as a ``ProcessPoolExecutor``. It is left open. With
            ``None``, they run in this thread.
        progress: Called in this thread as ``progress(done, total)``, while games complete.
        max_plies: A game is stopped after this many moves, and counts as unfinished.
        by: A function that gives a name to the `Verdict` of a mistake, such as
            ``lambda verdict: verdict.before.phase``. ``costs`` in the result then has the cost of
            each name.

    Returns:
        A `Grade`, which prints as a table.

    Raises:
        LimitError: The game is too large for `advice`.
        InvalidArgumentError: An argument is not valid, or the game has no exact odds. See `solve`.
        InvalidRulesError: ``rules`` do not fit the game.
        DiceGamesError: A game failed, as in `simulate`.

    Example:
        >>> from dicegames import bots, crawl, grade
        >>> result = grade(crawl, bots.random, games=100, seed=7, rules=crawl.Rules(levels=1))
        >>> print(f"{result.rate:.1%}")
        20.5% (17.5% to 23.6%)
    """
    seats = count_seats(game, rules, seed)
    check_bot(game, "bot", bot)
    if by is not None and not takes(by, 1):
        raise InvalidArgumentError(f"by must be a function of a verdict, or None, not {show(by)}.")
    seat, optimal = check_int("seat", seat, 0, seats - 1), Optimal(game)
    players = [bot if each == seat else optimal for each in range(seats)]
    series = make_series(game, players, games, seed, rules, max_plies)
    job = partial(_mark_game, series, seat, optimal)
    rates, hopes, costs, unfinished = Sample(), Sample(), Sample(), 0
    situations, largest = Samples(), 1.0
    worst: list[tuple[int, Verdict[S, A, E]]] = []
    for number, (rate, undecided, mistakes, over) in enumerate(series.run(job, executor, progress)):
        rates.add(rate - undecided)
        hopes.add(rate)
        costs.add(sum(verdict.cost for verdict in mistakes))
        unfinished += not over
        largest = max(largest, abs(rate), *(verdict.cost for verdict in mistakes))
        by_situation: dict[Hashable, float] = {}
        for verdict in mistakes:
            if by:
                add_to(by_situation, {_checked(by(verdict)): verdict.cost}, 1.0)
        situations.add(by_situation)
        worst += [(number, verdict) for verdict in mistakes]
        # The sort is stable, so equal mistakes stay in the order in which they were played.
        worst = sorted(worst, key=lambda pair: -pair[1].cost)[:WORST_KEPT]
    # A score has no known limit, so the largest number that was seen is used as its limit.
    is_score = payoff_of(game) == "score"
    kind, rare, low, high = (Amount, largest, -inf, inf) if is_score else (Estimate, 1.0, 0.0, 1.0)
    won, hoped = (each.mean(rare=rare, low=low, high=high) for each in (rates, hopes))
    parts = [(name, kind(*each)) for name, each in situations.means(GREATEST_COST * rare).items()]
    return Grade(
        games=series.games,
        unfinished=unfinished,
        rate=kind(won.value, won.low, max(won.high, hoped.high)),
        cost=kind(*costs.mean(rare=GREATEST_COST * rare, low=0.0)),
        worst=tuple(worst),
        costs=dict(sorted(parts, key=lambda pair: -pair[1].value)),
    )


def _mark_game(
    series: Series[S, A, E], seat: int, optimal: Optimal[S, A], number: int
) -> tuple[float, float, list[Verdict[S, A, E]], bool]:
    """Play a game, and judge the choices of one seat.

    Returns:
        The seat's chance at the start minus what its choices gave away; its chance at the end if
        that is still open, or else 0; the verdicts on its mistakes; and whether the game ended.
    """
    # Use the bot's copy of the game. In a worker it is the same object in every chunk, so what was
    # solved for it stays cached.
    game, rng = cast("Playable[S, A, E]", optimal.game), series.dice(number)
    with series.naming_failures(number, lambda: None):
        state = game.new(series.rules, rng)
    # This raises for a game that is too large. It is outside naming_failures, because replaying the
    # game would not help with that error.
    rate, verdicts = odds_of(game, movers_view(game, state))[seat], []

    def mark(step: Step[S, A, E]) -> int:
        nonlocal rate, state
        before, action, state, events = step
        best = choose(game, before, optimal, rng) if before.to_move == seat else action
        # Most choices are the best action, or equivalent to it as all flips are. They cost
        # nothing, and judging them would be slow.
        if action != best and len(distinct([action, best], merging_in(game, before))) > 1:
            game.step(before, action, dice := Recorder(rng))  # Again, to record the faces.
            move = Move(seat, action, tuple(dice.faces.values()), events, state, before)
            options = ranked(game, before)
            verdicts.append(judge(game, before, move, options))
            rate -= options[best][seat] - options[action][seat]
        return 0

    attrs.evolve(series, game=game, measure=mark).result(number)
    is_decided = state.over or (seat in winners_of(state) and payoff_of(game) == "win")
    undecided = 0.0 if is_decided else odds_of(game, movers_view(game, state))[seat]
    return rate, undecided, [verdict for verdict in verdicts if verdict.cost], state.over


def _checked(name: Hashable) -> Hashable:
    if not is_hashable(name):
        raise InvalidArgumentError(
            f"by must give a hashable value, such as a str, not {show(name)}."
        )
    return name
