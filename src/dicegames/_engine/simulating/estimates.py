"""The results of experiments, and their error bars."""

from collections.abc import Mapping, Sequence
from math import inf, sqrt
from typing import NamedTuple, SupportsIndex, final

import attrs

from dicegames._core.errors import percent
from dicegames._core.fields import check_int

Z = 1.959963984540054  # Standard deviations on each side of a 95% interval.
RULE_OF_THREE = 3  # With 95% confidence, what n games never showed has a chance below 3 / n.
DECIMALS = 15  # Of a mean. Further ones are only rounding in the odds.


class Estimate(NamedTuple):
    """A measured value, and the bounds of its 95% confidence interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return "{} ({} to {})".format(*map(percent, self))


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
        """Return the mean with its normal interval, cut to the values that are possible.

        What seldom happens may not happen at all in a sample, which then has no spread. So the
        interval is widened to allow for such an event, of size ``rare``.
        """
        mean = round(self.total / self.count, DECIMALS)
        deviations = self.squares - self.total**2 / self.count
        half = sqrt(Z**2 * deviations + (RULE_OF_THREE * rare) ** 2) / self.count
        return Estimate(*(min(max(each, low), high) for each in (mean, mean - half, mean + half)))


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    ]


def cells(estimate: Estimate, sign: str = "") -> list[str]:
    """Return an estimate and its interval, as two cells of a table."""
    value, low, high = (percent(each, sign=sign) for each in estimate)
    return [value, f"{low} to {high}"]


def _rates(counts: dict[str, int], nobody: int, unfinished: int) -> list[list[str]]:
    counts |= {name: n for name, n in [("nobody", nobody), ("unfinished", unfinished)] if n}
    rows = [["winner", "games", "rate", "95% interval"]]
    for name, count in counts.items():
        rows.append([name, f"{count:,}", *cells(wilson(count, sum(counts.values())))])
    return rows


@final
@attrs.frozen(kw_only=True)
class Summary:
    """What `simulate` found. It prints as a table.

    Attributes:
        games: How many games were played.
        wins: How many each seat won.
        no_winner: How many ended without a winner.
        unfinished: How many were stopped at ``max_plies``.
        lengths: How many games took each number of plies, shortest first.
    """

    games: int
    wins: tuple[int, ...]
    no_winner: int
    unfinished: int
    lengths: Mapping[int, int] = attrs.field(hash=False, repr=False)

    def rate(self, seat: SupportsIndex) -> Estimate:
        """Return a seat's share of all the games, with its Wilson interval."""
        return wilson(self.wins[check_int("seat", seat, 0, len(self.wins) - 1)], self.games)

    def __str__(self) -> str:
        wins = {f"seat {seat}": count for seat, count in enumerate(self.wins)}
        mean = sum(length * count for length, count in self.lengths.items()) / self.games
        footer = (
            f"{self.games:,} played, of {mean:.1f} plies on average "
            f"({min(self.lengths)} to {max(self.lengths)})"
        )
        return "\n".join([*table(_rates(wins, self.no_winner, self.unfinished)), footer])


@final
@attrs.frozen(kw_only=True)
class Comparison:
    """What `compare` found. It prints as a table.

    Attributes:
        games: How many seeds were played, each twice.
        wins: How many of the ``2 * games`` plays ``a`` won, and how many ``b`` won.
        no_winner: How many plays ended without a winner.
        unfinished: How many were stopped at ``max_plies``.
        difference: The win rate of ``a`` less that of ``b``, with a paired interval.
    """

    games: int
    wins: tuple[int, int]
    no_winner: int
    unfinished: int
    difference: Estimate

    def __str__(self) -> str:
        rows = _rates(dict(zip("ab", self.wins, strict=True)), self.no_winner, self.unfinished)
        # The two plays of a seed are not independent, so only the paired interval is shown.
        rows = [rows[0], *([*row[:3], ""] for row in rows[1:])]
        rows.append(["a - b", "", *cells(self.difference, sign="+")])
        seeds = "1 seed," if self.games == 1 else f"{self.games:,} seeds, each"
        return "\n".join([*table(rows), f"{seeds} played both ways round"])
