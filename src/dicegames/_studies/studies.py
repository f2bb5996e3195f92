"""`study`, and its result."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping
from concurrent.futures import Executor
from functools import partial
from itertools import accumulate
from math import ceil, floor, inf, sqrt
from numbers import Real
from typing import TYPE_CHECKING, SupportsIndex, final

import attrs

from dicegames import bots
from dicegames._core.best import payoff_of
from dicegames._core.errors import InvalidArgumentError
from dicegames._core.limits import MAX_PLIES
from dicegames._core.messages import printable, show
from dicegames._core.protocols import A, Bot, E, Playable, S
from dicegames._engine.arguments import require
from dicegames._engine.playing.asking import bot_name, check_bot
from dicegames._engine.simulating.estimates import (
    Amount,
    Estimate,
    Sample,
    Samples,
    Z,
    cells,
    wilson,
)
from dicegames._engine.simulating.experiments import Tally
from dicegames._engine.simulating.series import Series, make_series
from dicegames._engine.solving.effort import Progress
from dicegames._engine.tables import Rows, Tabular
from dicegames._studies.planning import games_with_odds, with_default_bot
from dicegames._studies.watching import watch

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@final
@attrs.frozen(kw_only=True)
class Study(Tabular):
    """The result of `study`. It prints as a table, and each figure is an `Estimate`.

    Attributes:
        name: The name of the game.
        payoff: What its players want: ``"win"`` or ``"score"``.
        bot: The name of the bot that played every seat.
        games: The number of games.
        unfinished: How many of them were stopped at ``max_plies``. Nobody has won those.
        unfinished_replays: The same for the games with a random bot, which ``skill`` comes from.
        rates: Each seat's win rate. A shared win counts for each winner.
        no_winner: The share of games that ended without a winner.
        scores: Each seat's mean score, in which a game without scores counts as 0. It is empty if
            the game has no scores.
        length: The mean number of moves. An unfinished game counts with ``max_plies``.
        lengths: For each length in moves, the number of such games. The shortest is first.
        choices: How many moves of a game had more than one legal action.
        skill: How much more often the bot wins than `bots.random` does in its seat, on the same
            dice, as a mean over the seats. If the payoff is the score, how much more it scores.
        events: For each kind of event that came up, by its class's name, the share of games
            that have it.
        games_with_odds: How many games, from the first on, the next two figures come from.
        lead_changes: How often in a game the favourite changes, by the odds under best play. It is
            ``None`` where those would take too long.
        comebacks: The share of games whose winner's chance was once under 25% of an even share. It
            is ``None`` where ``lead_changes`` is, and if the payoff is the score.
    """

    name: str
    payoff: str
    bot: str
    games: int
    unfinished: int
    unfinished_replays: int
    rates: tuple[Estimate, ...]
    no_winner: Estimate
    scores: tuple[Estimate, ...]
    length: Estimate
    lengths: Mapping[int, int] = attrs.field(hash=False, repr=False)
    choices: Estimate
    skill: Estimate
    events: Mapping[str, Estimate] = attrs.field(hash=False)
    games_with_odds: int
    lead_changes: Estimate | None
    comebacks: Estimate | None

    def quantile(self, q: float) -> Estimate:
        """Estimate the number of moves within which a share of the games ends.

        Args:
            q: The share, from 0 to 1. The median is 0.5.

        Returns:
            The length. If too few games lie on one side of it, the interval ends at 0 or infinity.
            An unfinished game counts as endless.

        Raises:
            InvalidArgumentError: ``q`` is not a number from 0 to 1.

        Example:
            >>> from dicegames import crawl, study
            >>> print(study(crawl, crawl.Rules(levels=1), games=100).quantile(0.5))
            9 (7 to 16)
        """
        if not isinstance(q, Real) or not 0 <= q <= 1:
            raise InvalidArgumentError(f"q must be a number from 0 to 1, not {show(q)}.")
        # How many games are shorter than the true quantile is binomial, which bounds its rank.
        rank, half = self.games * q, Z * sqrt(self.games * q * (1 - q))
        ranks = max(ceil(round(rank, 6)), 1), floor(rank - half), ceil(rank + half) + 1
        lengths, totals = [0, *self.lengths, inf], [0, *accumulate(self.lengths.values())]
        totals = [min(each, self.games - self.unfinished) for each in totals]
        value, low, high = (lengths[bisect_left(totals, each)] for each in ranks)
        return Amount(value, min(low, max(self.lengths)), high)

    def plot(self) -> "Figure":
        """Draw who wins, how long the games are, and which events come up.

        Returns:
            A matplotlib ``Figure``.

        Raises:
            ModuleNotFoundError: matplotlib, which is the extra ``plot``, is not installed.

        Example:
            >>> from dicegames import crawl, study
            >>> study(crawl, crawl.Rules(levels=1), games=20).plot().axes[0].get_ylabel()
            'Win rate'
        """
        require("matplotlib", "Study.plot", extra="plot")
        from dicegames._studies.plots import plot_study

        return plot_study(self)

    def _gains(self) -> dict[str, Estimate]:
        """Return each seat's win rate or mean score, and the shares of games that none wins."""
        wins = self.payoff == "win"
        gains = {f"seat {n}": each for n, each in enumerate(self.rates if wins else self.scores)}
        others = {"nobody": self.no_winner, "unfinished": wilson(self.unfinished, self.games)}
        return gains | others if wins else gains

    def _figures(self) -> dict[str, tuple[str, Estimate | None]]:
        """Return each figure with what it means, by the name of its column in a sweep."""
        gains = "scores" if self.payoff == "score" else "wins"
        return {
            **{f"rate_{n}": (f"seat {n} wins", each) for n, each in enumerate(self.rates)},
            "no_winner": ("nobody wins", self.no_winner),
            **{f"score_{n}": (f"seat {n} scores", each) for n, each in enumerate(self.scores)},
            "length": ("moves in a game", self.length),
            "choices": ("moves with a choice", self.choices),
            "skill": (f"skill: {gains} more than random play", self.skill),
            "lead_changes": ("changes of the favourite in a game", self.lead_changes),
            "comebacks": ("games won from far behind", self.comebacks),
            **{f"event_{it}": (f"games with {it}", each) for it, each in self.events.items()},
        }

    def _table(self) -> tuple[Rows, str]:
        rows = [[self.name, "estimate", "95% interval"]]
        for name, (meaning, each) in self._figures().items():
            rows += [[meaning, *cells(each)]] if each else []
            if name == "length":
                rows.append(["moves within which 90% end", *cells(self.quantile(0.9))])
        footer = f"{self.games:,} played by {printable(self.bot)}, {self.unfinished:,} unfinished"
        if self.unfinished_replays:
            footer += f"\n{replays_note(self.unfinished_replays)}"
        if not self.games_with_odds:
            footer += "\nChanges of the favourite need exact odds, which are out of reach here"
        elif self.games_with_odds < self.games:
            footer += f"\nThe favourite was followed in the first {self.games_with_odds:,}"
        return rows, footer


def replays_note(unfinished: int) -> str:
    return f"Skill includes {unfinished:,} unfinished games of random play, which count as 0"


def gains_to_show(studies: Collection[Study]) -> list[str]:
    """Return the names in `Study._gains`, without "nobody" or "unfinished" if it is always 0."""
    gains = [pair for each in studies for pair in each._gains().items()]
    names = {name for name, each in gains if each.value or name.startswith("seat")}
    return sorted(names, key=lambda name: (not name.startswith("seat"), name))


def study(
    game: Playable[S, A, E],
    rules: object = None,
    *,
    games: SupportsIndex = 1000,
    seed: SupportsIndex | str = 0,
    bot: Bot[S, A] | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    max_plies: SupportsIndex = MAX_PLIES,
) -> Study:
    """Measure whether a game is fair, how long it is, whether choices matter and what happens.

    It plays the games of `simulate`. The result is the same on any machine, with any executor.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.
        rules: The game's ``Rules``, or ``None`` for the default rules.
        games: The number of games, 1 or more. For ``skill``, each is played again for each seat.
        seed: An int or a str, which fixes the dice of all the games.
        bot: The bot for every seat. With ``None``, it is a built-in game's ``heuristic``. In other
            games it is `bots.optimal` or `bots.monte_carlo` if that is quick, and else a bot that
            is first trained in games against itself.
        executor: Where to run the games, as in `simulate`.
        progress: Called in this thread as ``progress(done, total)``, while games complete.
        max_plies: A game is stopped after this many moves, and counts as unfinished.

    Returns:
        A `Study`, which prints as a table.

    Raises:
        InvalidArgumentError: An argument is not valid.
        InvalidRulesError: ``rules`` do not fit the game.
        DiceGamesError: A game failed, as in `simulate`.

    Example:
        >>> from dicegames import crawl, study
        >>> print(study(crawl, crawl.Rules(levels=1), games=100).rates[0])
        21.00% (14.17% to 29.98%)
    """
    series = make_series(game, bots.random, games, seed, rules, max_plies)
    with_odds = games_with_odds(series)
    play = partial(run, series, with_odds=with_odds, executor=executor, progress=progress)
    return with_default_bot(play, [series], with_odds > 0) if bot is None else play(bot)


def run(
    series: Series[S, A, E],
    bot: Bot[S, A],
    with_odds: float,
    executor: Executor | None,
    progress: Progress | None,
) -> Study:
    """Let one bot play all seats of a series, and sum up the games."""
    check_bot(series.game, "bot", bot)
    seats, games, payoff = range(len(series.bots)), series.games, payoff_of(series.game)
    series = attrs.evolve(series, bots=[bot] * len(seats))
    tally, events, sums, skills = Tally(), Counter[str](), Samples(), Sample()
    leads, comebacks, unfinished_replays = Samples(), 0, 0
    for notes in series.run(partial(watch, series, with_odds), executor, progress):
        tally.add(notes.ending, notes.plies)
        events.update(notes.events)
        sums.add({"length": notes.plies, "choices": notes.choices})
        skills.add(notes.skill)
        unfinished_replays += notes.unfinished_replays
        if notes.lead_changes is not None:
            leads.add({"changes": notes.lead_changes})
            comebacks += notes.is_a_comeback()
    summary, means, by_score = tally.summary(len(seats)), sums.amounts(), payoff == "score"
    # If the odds of one game were too large to find, the other games are a biased sample.
    followed = leads.games if leads.games == min(games, with_odds) else 0
    limit = inf if by_score else 1.0
    skill = skills.mean(rare=1, low=-limit, high=limit)
    return Study(
        name=series.game.name,
        payoff=payoff,
        bot=bot_name(bot),
        games=games,
        unfinished=summary.unfinished,
        unfinished_replays=unfinished_replays,
        rates=tuple(map(summary.rate, seats)),
        no_winner=wilson(summary.no_winner, games),
        scores=tuple(map(summary.score, seats)) if by_score or summary.scores else (),
        length=means["length"],
        lengths=summary.lengths,
        choices=means["choices"],
        skill=Amount(*skill) if by_score else skill,
        events={name: wilson(events[name], games) for name in sorted(events)},
        games_with_odds=followed,
        lead_changes=leads.amounts()["changes"] if followed else None,
        comebacks=wilson(comebacks, followed) if followed and not by_score else None,
    )
