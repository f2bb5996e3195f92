"""The odds in a cycle once the choices are fixed, which makes it a Markov chain.

A *sweep* sets each node's odds to the mean of its targets' odds, as in the Gauss-Seidel method.
Each node also has an *open share*: the weight that the first guess still has in its odds. It starts
at 1, falls with each sweep, and is a bound on the error. So a cycle that converges slowly is solved
directly or raises an error, and never gets a wrong number.
"""

from collections.abc import Mapping, Sequence
from itertools import count
from math import inf, log
from operator import itemgetter, lt, mul, sub

from dicegames._engine.solving.effort import SWEEPS_TO_FORESEE, TOLERANCE, Effort
from dicegames._engine.solving.elimination import Elimination, TooMuchWorkError
from dicegames._engine.solving.graph import START, Choice

# The fixed work of a sweep and of a node, counted in visits to an edge.
SWEEP_COST, NODE_COST = 10, 3
# For a direct solution: the work of one multiplication, and the most multiplications allowed.
DIRECT_COST, MAX_DIRECT_WORK = 4, 10_000_000
ROUNDING = 2**-52  # The rounding error of one sweep.
# If a sweep lowers an open share by a smaller fraction, its changes are mostly rounding errors, and
# are not extrapolated.
LEAST_PROGRESS = 1e-5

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
    """The nodes of a cycle, each with one fixed choice. From each, play must be able to leave.

    ``wins`` has a column for each seat. ``spare`` is a column of zeros, which holds the open shares
    during `settle` and is zero again afterwards.
    """

    def __init__(self, made: Mapping[int, Choice], wins: Sequence[Column], spare: Column) -> None:
        self.made, self.wins, self.open = made, wins, spare
        # itemgetter returns a tuple only for two or more items, so START is added as an unused one.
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
        """Sweep every column, and return the largest open share.

        It also tries to extrapolate. For each node, take the change of its odds in this sweep,
        divided by the fall of its open share. Every later change is a weighted mean of this sweep's
        changes, so every later ratio lies between the lowest and the highest of these. If those two
        are close enough, all the remaining change is added at once, and the result is 0.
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
