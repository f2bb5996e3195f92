"""The odds in a cycle once the choices are made, which is a Markov chain.

A sweep sets each node's odds to the mean of its targets' odds. Beside the odds, each node carries
the share of them that is still open, because it rests on the first guess. That share bounds the
error, so a game that settles slowly is solved directly or gets an error, and never a wrong number.
"""

from collections.abc import Mapping, Sequence
from itertools import count
from math import inf, log
from operator import itemgetter, lt, mul, sub

from dicegames._engine.solving.effort import SWEEPS_TO_FORESEE, TOLERANCE, Effort
from dicegames._engine.solving.elimination import Elimination, TooMuchWorkError
from dicegames._engine.solving.graph import START, Choice

SWEEP_COST, NODE_COST = 10, 3  # Overheads, in visits to an edge.
DIRECT_COST, MAX_DIRECT_WORK = 4, 10_000_000  # Of one multiplication there, and how many.
ROUNDING = 2**-52  # What one sweep may be off by.
LEAST_PROGRESS = 1e-5  # A sweep that closes less of what is open shows only its own rounding.

Column = list[float]  # A number for each node of the graph.


def sweep_cost(made: Mapping[int, Choice]) -> int:
    """Return the work of one sweep over these nodes."""
    return SWEEP_COST + sum(NODE_COST + len(choice.targets) for choice in made.values())


def solved_directly(
    made: Mapping[int, Choice], sweep: int, was: float, left: float
) -> Elimination[int] | None:
    """Solve a cycle directly, if that takes less work than the sweeps to come.

    Sweep number ``sweep`` has shrunk the open share from ``was`` to ``left``.
    """
    if sweep != SWEEPS_TO_FORESEE:
        return None
    sweeps_to_come = log(TOLERANCE / left) / log(left / was) if left < was else inf
    allowed = min(sweeps_to_come * sweep_cost(made) / DIRECT_COST, MAX_DIRECT_WORK)
    rows = {node: dict(zip(each.targets, each.chances, strict=True)) for node, each in made.items()}
    try:
        return Elimination(rows, never=START, max_work=allowed)
    except TooMuchWorkError:
        return None


class Chain:
    """The nodes of a cycle with the choice made at each. Play must be able to leave from all.

    ``wins`` has a column for each seat, and ``spare`` is one of zeros, which is left as it was.
    """

    def __init__(self, made: Mapping[int, Choice], wins: Sequence[Column], spare: Column) -> None:
        self.made, self.wins, self.open = made, wins, spare
        # With a spare last target, itemgetter returns a tuple even where there is only one.
        self.rows = [
            (node, choice.chances, itemgetter(*choice.targets, START))
            for node, choice in made.items()
        ]

    def settle(self, effort: Effort, max_sweeps: int | None = None) -> None:
        """Sweep until the odds in ``wins`` are right, or for a rough guess ``max_sweeps`` times."""
        cost, was = sweep_cost(self.made), 1.0
        for node in self.made:
            self.open[node] = 1.0
        for sweep in count(1):
            left = self._sweep_all()
            if left <= TOLERANCE or sweep == max_sweeps:
                break
            if direct := solved_directly(self.made, sweep, was, left):
                for wins in self.wins:
                    direct.fill_in(wins)
                break
            effort.pay_for_sweep(len(self.made), cost, sweep, was, left)
            was = left
        for node in self.made:
            self.open[node] = 0.0

    def _sweep_all(self) -> float:
        """Sweep every column, and return the largest share that is still open.

        A sweep closes some of each node's open share, and changes its odds by some multiple of
        that. All later changes are means of this sweep's, so their multiples lie between the least
        and the greatest of these. When those two agree, the rest can be added in one go.
        """
        before, after = self._sweep(self.open)
        closed, left = list(map(sub, before, after)), max(after, default=0.0)
        swept = [self._sweep(wins) for wins in self.wins]
        if left <= TOLERANCE or any(map(lt, closed, [LEAST_PROGRESS * each for each in before])):
            return left
        multiples = []
        for old, new in swept:
            changes = [(b - a, part) for a, b, part in zip(old, new, closed, strict=True) if part]
            least = min([(change + ROUNDING) / part for change, part in changes])
            greatest = max([(change - ROUNDING) / part for change, part in changes])
            if (greatest - least) * left > TOLERANCE:
                return left
            multiples.append((least + greatest) / 2)
        for wins, multiple in zip(self.wins, multiples, strict=True):
            for node, share in zip(self.made, after, strict=True):
                wins[node] += multiple * share
        return 0.0

    def _sweep(self, column: Column) -> tuple[list[float], list[float]]:
        """Sweep one column, and return the nodes' numbers in it before and after."""
        before = [column[node] for node in self.made]
        for node, chances, of_targets in self.rows:
            column[node] = sum(map(mul, chances, of_targets(column)))
        return before, [column[node] for node in self.made]
