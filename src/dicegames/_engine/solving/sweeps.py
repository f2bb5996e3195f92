"""The odds in a cycle once the choices are fixed, which makes it a Markov chain.

A small cycle is solved directly. In a large one, a *sweep* sets each node's odds to the mean of its
targets' odds, as in the Gauss-Seidel method, and extrapolation shortens the way.

The error is bounded whatever the extrapolation does. A sweep is a linear map with no negative
weight. So the error after it is at most its largest change, times the *horizon*: the sum of the
weights that this change keeps in all later sweeps. A cycle in which this bound does not get small
is solved directly or raises an error, and never gets a wrong number.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from math import inf, log
from operator import add, itemgetter, mul, sub

from dicegames._engine.solving.effort import SWEEPS_TO_FORESEE, TOLERANCE, Effort
from dicegames._engine.solving.elimination import Elimination, TooMuchWorkError
from dicegames._engine.solving.graph import START, Choice

# The fixed work of a sweep and of a node, counted in visits to an edge.
SWEEP_COST, NODE_COST = 10, 3
# For a direct solution: the work of one multiplication, and the most multiplications allowed.
DIRECT_COST, MAX_DIRECT_WORK = 4, 10_000_000
ROUNDING = 2**-52  # The rounding error of one sweep.
# In a very long game that is too large to solve directly, rounding keeps the bound on the error
# above TOLERANCE. It must then be below this.
WORST_ERROR = 1e-10
SMALL_CYCLE = 64  # The most nodes of a cycle that is solved directly at once.
ROUGH_SWEEPS = 5
# Extrapolation uses this many of the last sweeps, and is done once in so many sweeps.
SWEEPS_KEPT, SWEEPS_PER_JUMP = 8, 4

Column = list[float]  # A number for each node of the graph.


def sweep_cost(made: Mapping[int, Choice]) -> int:
    """Return the work of one sweep over these nodes."""
    return SWEEP_COST + sum(NODE_COST + len(choice.targets) for choice in made.values())


def solved_directly(
    made: Mapping[int, Choice], sweep: int, was: float, left: float
) -> Elimination[int] | None:
    """Solve a cycle directly, if that takes less work than the sweeps to come.

    Sweep number ``sweep`` has shrunk the error from ``was`` to ``left``.
    """
    if sweep != SWEEPS_TO_FORESEE:
        return None
    sweeps_to_come = log(TOLERANCE / left) / log(left / was) if left < was else inf
    return _eliminated(made, min(sweeps_to_come * sweep_cost(made) / DIRECT_COST, MAX_DIRECT_WORK))


def _eliminated(made: Mapping[int, Choice], max_work: float) -> Elimination[int] | None:
    rows = {node: dict(zip(each.targets, each.chances, strict=True)) for node, each in made.items()}
    try:
        return Elimination(rows, never=START, max_work=max_work)
    except TooMuchWorkError:
        return None


def settle(
    made: Mapping[int, Choice],
    columns: Sequence[Column],
    spare: Column,
    effort: Effort,
    *,
    rough: bool,
) -> None:
    """Fill in the columns at the nodes of a cycle. From each node, play must be able to leave.

    ``spare`` is a column of zeros to work in, which is zero again afterwards. With ``rough``, the
    result is only a guess.
    """
    if len(made) <= SMALL_CYCLE and (direct := _eliminated(made, MAX_DIRECT_WORK)):
        for column in columns:
            direct.fill_in(column)
        return
    chain, done = _Chain(made, spare, effort), list[tuple[Column, Column]]()
    exits = {target for choice in made.values() for target in choice.targets}.difference(made)
    for column in columns:
        outside = [column[node] for node in exits]
        if (values := _derived(outside, done, len(made))) is not None:
            chain.put(column, values)
        else:
            chain.solve(column, max(1.0, *map(abs, outside)), rough)
            done.append((outside, chain.get(column)))
    chain.put(spare, [0.0] * len(made))


def _derived(outside: Column, done: list[tuple[Column, Column]], size: int) -> Column | None:
    """Return a column's values without sweeps, if its values at the exits allow that.

    ``done`` has other columns, at the exits and inside. A teammate's column is the same as another.
    With two seats and a sure winner, the second is 1 minus the first.
    """
    if len(set(outside)) == 1:
        return outside[:1] * size
    for known, inside in done:
        if known == outside:
            return inside
        if all(abs(total - 1) <= TOLERANCE / 10 for total in map(add, known, outside)):
            return [1 - each if abs(1 - each) > TOLERANCE else 0.0 for each in inside]
    return None


class _Chain:
    """The nodes of a cycle, each with one fixed choice."""

    def __init__(self, made: Mapping[int, Choice], spare: Column, effort: Effort) -> None:
        self.made, self.spare, self.effort, self.cost = made, spare, effort, sweep_cost(made)
        self.direct: Elimination[int] | None = None
        self.rows = [
            (node, chances, len(set(chances)) == 1, _reader(targets))
            for node, (targets, chances, _) in made.items()
        ]
        # ``spare`` holds the weight that a change of 1 at every node still has after some sweeps.
        self.put(spare, [1.0] * len(made))
        self.weight, self.weights = 1.0, 0.0  # The largest now, and the sum of those so far.

    def get(self, column: Column) -> list[float]:
        return [*map(column.__getitem__, self.made)]

    def put(self, column: Column, values: Sequence[float]) -> None:
        for node, value in zip(self.made, values, strict=True):
            column[node] = value

    def solve(self, column: Column, size: float, rough: bool) -> None:
        """Sweep until a column is right. Errors count in proportion to ``size``."""
        before, least, history = self.get(column), 1.0, _History()
        for sweep in count(1):
            if self.direct:
                return self.direct.fill_in(column)
            after = self._sweep(column)
            changes = [*map(sub, after, before)]
            change = max(max(changes), -min(changes)) / size + ROUNDING
            horizon = 1.0 if rough else self._horizon()
            is_noise = change < 8 * ROUNDING
            goal = WORST_ERROR if is_noise and sweep > SWEEPS_TO_FORESEE else TOLERANCE
            if change * horizon <= goal or (rough and sweep >= ROUGH_SWEEPS):
                break
            # The progress of one sweep varies, so the work to come is predicted from its mean.
            least = min(least, change)
            steps, stuck = (least ** (1 - 1 / sweep), least), (1.0, 1.0)
            floor = 8 * ROUNDING * horizon
            self.direct = solved_directly(self.made, sweep, *stuck if floor > TOLERANCE else steps)
            self.effort.pay_for_sweep(
                len(after), self.cost, sweep, *stuck if floor > WORST_ERROR else steps
            )
            before = after
            if not is_noise and change < 1000 * least:  # Plain sweeps cannot diverge.
                history.add(after, changes)
                if sweep % SWEEPS_PER_JUMP == 0:
                    self.put(column, before := history.extrapolated())
        return None

    def _horizon(self) -> float:
        """Return an upper bound on the horizon. One more sweep improves it, while it is loose."""
        if self.weight > 1 / 2:
            self.weight = max(self._sweep(self.spare))
            self.weights += self.weight
        return self.weights / (1 - self.weight) if self.weight < 1 else inf

    def _sweep(self, column: Column) -> list[float]:
        for node, chances, are_equal, of_targets in self.rows:
            if are_equal:  # This is most often so, and takes half the time.
                column[node] = chances[0] * sum(of_targets(column))
            else:
                column[node] = sum(map(mul, chances, of_targets(column)))
        return self.get(column)


def _reader(nodes: tuple[int, ...]) -> Callable[[Column], Sequence[float]]:
    # For a single index, itemgetter would return a bare number.
    return itemgetter(*nodes) if len(nodes) > 1 else itemgetter(slice(nodes[0], nodes[0] + 1))


class _History:
    """The last sweeps, for Anderson's acceleration (1965)."""

    def __init__(self) -> None:
        self.results: list[list[float]] = []
        self.changes: list[list[float]] = []
        self.products: list[list[float]] = []  # The dot product of each two lists of changes.

    def add(self, result: list[float], changes: list[float]) -> None:
        kept = slice(1 - SWEEPS_KEPT, None)
        self.results, self.changes = [*self.results[kept], result], [*self.changes[kept], changes]
        new = [sum(map(mul, each, changes)) for each in self.changes]
        old = zip(self.products[kept], new, strict=False)
        self.products = [*([*row[kept], product] for row, product in old), new]

    def extrapolated(self) -> list[float]:
        """Return the weighted mean of the results whose mean of changes has the least squares."""
        rows = [[*row, 1.0] for row in self.products]
        for n in range(len(rows)):  # Gauss-Jordan elimination.
            # The floor keeps the division safe where the changes are not independent.
            pivot = max(rows[n][n], 1e-14 * self.products[n][n])
            unit = [each / pivot for each in rows[n]]
            rows = [[a - row[n] * b for a, b in zip(row, unit, strict=True)] for row in rows]
            rows[n] = unit
        total = sum(row[-1] for row in rows)
        if not 0 < total < inf:
            return self.results[-1]
        weights = [row[-1] / total for row in rows]
        return [sum(map(mul, weights, values)) for values in zip(*self.results, strict=True)]
