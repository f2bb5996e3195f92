"""Solving a Markov chain directly, by taking its nodes out one at a time.

This is Gaussian elimination in the form of Grassmann, Taksar and Heyman (1985). It never subtracts,
so rounding stays small even where play goes round a cycle millions of times.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, MutableMapping
from math import inf
from typing import Generic, NamedTuple, TypeVar

N = TypeVar("N", bound=Hashable)


class TooMuchWorkError(Exception):
    """Solving the chain directly would take more than ``max_work`` multiplications."""


class _Removed(NamedTuple, Generic[N]):
    """A node at the time of its removal, with its edges to and from the nodes that were left."""

    node: N
    leaving: float  # The chance that one step leads to another node.
    targets: dict[N, float]  # The chance of each other node, given that a step leaves this one.
    sources: dict[N, float]  # The chance of a step to here, from each node.


class Elimination(Generic[N]):
    """A chain from which every node that has a row has been taken out.

    Args:
        rows: For each node, the chance of each target. A target that has no row is an exit.
        never: The exit to use for nodes from which play can reach no exit.
        max_work: How many multiplications are allowed.
    """

    def __init__(
        self, rows: Mapping[N, Mapping[N, float]], never: N, max_work: float = inf
    ) -> None:
        left = {node: dict(row) for node, row in rows.items()}
        leading_to: defaultdict[N, dict[N, None]] = defaultdict(dict)
        for node, row in left.items():
            for target in row:
                leading_to[target][node] = None
        self._removed: list[_Removed[N]] = []
        for node in rows:
            row = left.pop(node)
            row.pop(node, None)
            leaving = sum(row.values())
            targets = {each: row[each] / leaving for each in row} if leaving else {never: 1.0}
            sources = {
                each: left[each].pop(node) for each in leading_to.pop(node, ()) if each in left
            }
            if (max_work := max_work - len(sources) * len(targets)) < 0:
                raise TooMuchWorkError
            for source, chance in sources.items():
                add_to(left[source], targets, chance)
                for target in targets:
                    leading_to[target][source] = None
            self._removed.append(_Removed(node, leaving, targets, sources))

    def exits(self) -> dict[N, dict[N, float]]:
        """Return, for each node, the chance to leave the chain by each exit."""
        found: dict[N, dict[N, float]] = {}
        for node, _, targets, _ in reversed(self._removed):
            found[node] = substituted(targets, found)
        return found

    def fill_in(self, column: list[float]) -> None:
        """Set ``column[node]`` to the mean of ``column[exit]``, weighted by the exits' chances."""
        for node, _, targets, _ in reversed(self._removed):
            column[node] = sum([column[each] * targets[each] for each in targets])  # type: ignore[call-overload]

    def visits(self, arriving: MutableMapping[N, float]) -> dict[N, float]:
        """Return the mean number of visits to each node, given the chance to enter at each.

        ``arriving`` holds those chances. Afterwards it holds the chance to arrive at each exit.
        """
        visits = {}
        for node, _, targets, _ in self._removed:
            visits[node] = arriving.pop(node, 0.0)
            add_to(arriving, targets, visits[node])
        for node, leaving, _, sources in reversed(self._removed):
            returning = sum([visits[source] * chance for source, chance in sources.items()])
            visits[node] = (visits[node] + returning) / leaving if leaving else inf
        return visits


def add_to(chances: MutableMapping[N, float], more: Mapping[N, float], weight: float) -> None:
    for target, chance in more.items():
        chances[target] = chances.get(target, 0.0) + weight * chance


def substituted(chances: Mapping[N, float], by: Mapping[N, Mapping[N, float]]) -> dict[N, float]:
    """Replace each target that is in ``by`` with the targets that it leads to."""
    result: dict[N, float] = {}
    for target, chance in chances.items():
        add_to(result, by.get(target) or {target: 1.0}, chance)
    return result
