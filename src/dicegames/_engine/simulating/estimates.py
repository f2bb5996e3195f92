"""The results of experiments, and their confidence intervals."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping
from math import inf, sqrt
from typing import Any, NamedTuple, SupportsIndex, final

import attrs

from dicegames._core.fields import check_int
from dicegames._core.messages import percent
from dicegames._engine.tables import Rows, Tabular

Z = 1.959963984540054  # Standard deviations on each side of a 95% interval.
# If an event did not occur in n games, its chance is below 3 / n, with 95% confidence.
RULE_OF_THREE = 3
DECIMALS = 15  # A mean is rounded to this many decimals. Further ones are only rounding errors.


class Estimate(NamedTuple):
    """A mean over a sample of games, with its 95% confidence interval. It is a named tuple.

    A format applies to all three numbers.

    Attributes:
        value: The mean.
        low: The lower end of the interval.
        high: The upper end of the interval.

    Example:
        >>> from dicegames import Estimate
        >>> f"{Estimate(0.5, 0.45, 0.55):.1%}"
        '50.0% (45.0% to 55.0%)'
    """

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return format(self, ".2%")

    def __format__(self, spec: str) -> str:
        """Write all three numbers in one format: ``f"{estimate:.1%}"``."""
        if not spec:
            return str(self)
        digits = re.fullmatch(r"(\+?)\.(\d+)%", spec)
        parts = [
            percent(each, int(digits[2]), sign=digits[1]) if digits else format(each, spec)
            for each in self
        ]
        return "{} ({} to {})".format(*parts)


class Amount(Estimate):
    """An `Estimate` that is not a probability, and so does not print as a percentage."""

    __slots__ = ()

    def __str__(self) -> str:
        return format(self, ".4g")


def wilson(hits: int, trials: int) -> Estimate:
    rate, centre = hits / trials, (hits + Z**2 / 2) / (trials + Z**2)
    half = Z * sqrt(hits * (1 - rate) + Z**2 / 4) / (trials + Z**2)
    return Estimate(rate, centre - half if hits else 0.0, centre + half if rate < 1 else 1.0)


@attrs.define
class Sample:
    """Running sums of some values."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value**2

    def mean(self, *, rare: float, low: float, high: float = inf) -> Estimate:
        """Return the mean with its normal interval, limited to the range from ``low`` to ``high``.

        A rare event may not occur at all in a sample, and the interval would then be too narrow. So
        it is widened to allow for an unseen event that changes one value by ``rare``.
        """
        mean = round(self.total / self.count, DECIMALS)
        deviations = max(self.squares - self.total**2 / self.count, 0.0)
        half = sqrt(Z**2 * deviations + (RULE_OF_THREE * rare) ** 2) / self.count
        return Estimate(*(min(max(each, low), high) for each in (mean, mean - half, mean + half)))


class Samples:
    """A `Sample` for each name. A game in which a name does not come up counts as 0 for it."""

    def __init__(self) -> None:
        self._samples: defaultdict[Hashable, Sample] = defaultdict(Sample)
        self.games, self._negative = 0, set[Hashable]()

    def add(self, amounts: Mapping[Hashable, float]) -> None:
        self.games += 1
        for name, amount in amounts.items():
            self._samples[name].add(amount)
            if amount < 0:
                self._negative.add(name)

    def means(self, rare: float) -> dict[Hashable, Estimate]:
        """Return each name's mean. If no amount of a name was negative, its interval stops at 0.

        The unseen event of `Sample.mean` is as large as ``rare`` or the mean, whichever is more.
        """
        return {
            name: attrs.evolve(sample, count=self.games).mean(
                rare=max(rare, abs(sample.total) / self.games),
                low=-inf if name in self._negative else 0.0,
            )
            for name, sample in self._samples.items()
        }

    def amounts(self, rare: float = 1) -> dict[Hashable, Estimate]:
        """Return the `means`, for values that are not probabilities."""
        return {name: Amount(*each) for name, each in self.means(rare).items()}


def cells(estimate: Estimate, sign: str = "") -> list[str]:
    """Return an estimate and its interval, as two cells of a table."""
    is_amount = isinstance(estimate, Amount)
    value, low, high = (f"{n:.4g}" if is_amount else percent(n, sign=sign) for n in estimate)
    return [value, f"{low} to {high}"]


def _rates(counts: dict[str, int], games: int, nobody: int, unfinished: int) -> list[list[str]]:
    counts |= {name: n for name, n in [("nobody", nobody), ("unfinished", unfinished)] if n}
    rows = [["winner", "games", "rate", "95% interval"]]
    for name, count in counts.items():
        rows.append([name, f"{count:,}", *cells(wilson(count, games))])
    return rows


@final
@attrs.frozen(kw_only=True)
class Summary(Tabular):
    """The result of `simulate`. It prints as a table.

    Attributes:
        games: The number of games played.
        wins: The number of games that each seat won. A shared win counts for each winner.
        no_winner: The number of games that ended without a winner.
        unfinished: The number of games that were stopped at ``max_plies``.
        lengths: For each length of a game in moves, the number of such games. The shortest is
            first.
        mean: The `Estimate` of the measure's sum over one game. If the measure gives mappings, this
            is a dict of estimates. Without a measure, it is ``None``.
        scores: For each seat, what `score` returns. It is empty if no game ended with scores.
    """

    games: int
    wins: tuple[int, ...]
    no_winner: int
    unfinished: int
    lengths: Mapping[int, int] = attrs.field(hash=False, repr=False)
    mean: Any = attrs.field(default=None, hash=False, repr=False)
    scores: Mapping[Hashable, Estimate] = attrs.field(factory=dict, hash=False, repr=False)

    def rate(self, seat: SupportsIndex) -> Estimate:
        """Estimate a seat's chance to win.

        Args:
            seat: The seat.

        Returns:
            Its wins as a share of all the games, with the Wilson score interval.

        Raises:
            InvalidArgumentError: The game has no such seat.

        Example:
            >>> from dicegames import bots, duel, simulate
            >>> print(simulate(duel, bots.random, games=100, seed=7).rate(0))
            33.00% (24.56% to 42.69%)
        """
        return wilson(self.wins[check_int("seat", seat, 0, len(self.wins) - 1)], self.games)

    def score(self, seat: SupportsIndex) -> Estimate:
        """Estimate a seat's mean score.

        Args:
            seat: The seat.

        Returns:
            Its mean over all the games. A game that has no scores, or is unfinished, counts as 0.

        Raises:
            InvalidArgumentError: The game has no such seat.

        Example:
            >>> from dicegames import bots, duel, simulate
            >>> simulate(duel, bots.random, games=10, seed=7).score(0).value  # Duel has no scores.
            0.0
        """
        seat = check_int("seat", seat, 0, len(self.wins) - 1)
        return self.scores.get(seat, Amount(0.0, 0.0, 0.0))

    def _table(self) -> tuple[Rows, str]:
        wins = {f"seat {seat}": count for seat, count in enumerate(self.wins)}
        mean = sum(length * count for length, count in self.lengths.items()) / self.games
        footer = (
            f"{self.games:,} played, of {mean:.1f} plies on average "
            f"({min(self.lengths)} to {max(self.lengths)})"
        )
        rows = _rates(wins, self.games, self.no_winner, self.unfinished)
        means = self.mean if isinstance(self.mean, Mapping) else {"measure": self.mean}
        scores = {f"score of seat {seat}": each for seat, each in self.scores.items()}
        if amounts := [*scores.items(), *(means.items() if self.mean else ())]:
            rows.append(["in one game", "", "mean", ""])
            rows += [[str(name), "", *cells(Amount(*each))] for name, each in amounts]
        return rows, footer


@final
@attrs.frozen(kw_only=True)
class Comparison(Tabular):
    """The result of `compare`. It prints as a table.

    Attributes:
        games: The number of seeds. Each was played twice.
        wins: How many of those ``2 * games`` games bot ``a`` won, and how many bot ``b`` won.
            A shared win counts for both.
        no_winner: The number of games that ended without a winner.
        unfinished: The number of games that were stopped at ``max_plies``.
        difference: The win rate of ``a`` minus that of ``b``. Its interval counts the two games of
            a seed as one observation. If ``low`` is above 0, ``a`` is the stronger bot.
    """

    games: int
    wins: tuple[int, int]
    no_winner: int
    unfinished: int
    difference: Estimate

    def _table(self) -> tuple[Rows, str]:
        wins = dict(zip("ab", self.wins, strict=True))
        rows = _rates(wins, 2 * self.games, self.no_winner, self.unfinished)
        # The two plays of a seed are not independent, so only the paired interval is shown.
        rows = [rows[0], *([*row[:3], ""] for row in rows[1:])]
        rows.append(["a - b", "", *cells(self.difference, sign="+")])
        seeds = "1 seed," if self.games == 1 else f"{self.games:,} seeds, each"
        return rows, f"{seeds} played both ways round"
