"""The graph of a game, whose nodes are numbered positions, and the cycles in it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import filterfalse
from typing import NamedTuple, TypeVar

import attrs

from dicegames._core.best import Ending, Payoff
from dicegames._engine.games.table import Position
from dicegames._engine.solving.positions import spelling

START = 0  # The node of the state that was asked about.

N = TypeVar("N", bound=Hashable)
Amounts = Mapping[Hashable, float]


class Choice(NamedTuple):
    """What a seat can do: the nodes that it can lead to, and the chance of each."""

    targets: tuple[int, ...]
    chances: tuple[float, ...]
    amounts: Amounts | None  # The mean of a measure over this one step.


@attrs.define
class Graph:
    """A game's graph. Each list has an entry for each node.

    All final states with the same winners and scores are one node, which has no choices.
    """

    payoff: Payoff
    positions: list[Position] = attrs.Factory(list)
    movers: list[int] = attrs.Factory(list)
    choices: list[tuple[Choice, ...]] = attrs.Factory(list)
    ends: dict[int, Ending] = attrs.Factory(dict)

    def targets(self, node: int) -> Sequence[int]:
        """Return the nodes that any choice can lead to."""
        if len(choices := self.choices[node]) == 1:
            return choices[0].targets
        return [target for choice in choices for target in choice.targets]

    def in_fixed_order(self, component: list[int]) -> list[int]:
        """Order a component in a way that does not depend on where the walk began.

        Rounding depends on the order of the sweeps. With this one, a position gets the very same
        odds from every solve that meets it.
        """
        members = set(component)
        first = min(component, key=lambda node: spelling(self.positions[node]))
        return next(
            components(first, lambda node: filter(members.__contains__, self.targets(node)))
        )

    def exits_first(self, cycle: list[int]) -> list[int]:
        """Order a cycle so that it needs few sweeps.

        The next node is always the one with the least share of its targets still to come. Among
        equals, it is the one that has waited longest.
        """
        targets, sources = [self.targets(node) for node in cycle], defaultdict(list)
        for index, each in enumerate(targets):
            for target in each:
                sources[target].append(index)
        to_come, queue = dict(enumerate(map(len, targets))), list[tuple[float, int, int]]()
        order = [*filterfalse(set(cycle).__contains__, sources)]  # The exits.
        for done, node in enumerate(order, 1):
            for index in filter(to_come.__contains__, sources[node]):
                to_come[index] -= 1
                heappush(queue, (to_come[index] / len(targets[index]), done, index))
            while queue and done == len(order):
                if to_come.pop(index := heappop(queue)[-1], None) is not None:
                    order.append(cycle[index])
        return order[-len(cycle) :] or cycle


def components(start: N, targets: Callable[[N], Iterable[N]]) -> Iterator[list[N]]:
    """Yield the groups of nodes that can all reach each other, each after all that it leads to.

    This is Tarjan's algorithm for strongly connected components, without recursion. A component
    lists its nodes as the search left them, so most come after those that they lead to.
    """
    yielded = float("inf")
    # For each node met, the earliest time at which the search entered a node that it can reach.
    earliest: dict[N, float] = {start: 0}
    waiting: list[N] = []
    path = [(start, iter(targets(start)), 0, 0)]
    while path:
        node, untried, entered, first_waiting = path[-1]
        for target in untried:
            if target not in earliest:
                earliest[target] = time = len(earliest)
                path.append((target, iter(targets(target)), time, len(waiting)))
                break
            if earliest[target] < earliest[node]:
                earliest[node] = earliest[target]
        else:
            path.pop()
            waiting.append(node)
            if earliest[node] < entered:
                parent = path[-1][0]
                earliest[parent] = min(earliest[parent], earliest[node])
            else:
                component, waiting[first_waiting:] = waiting[first_waiting:], []
                earliest.update(dict.fromkeys(component, yielded))
                yield component


def staying(
    allowed: dict[N, list[int]], targets: Callable[[N, int], Iterable[N]]
) -> dict[N, list[int]]:
    """Return the choices with which play can stay among the given nodes forever.

    ``allowed`` and the result map each node to the numbers of some of its choices.
    """
    kept, sources = {node: list(numbers) for node, numbers in allowed.items()}, defaultdict(list)
    for node, numbers in allowed.items():
        for choice in [(node, number) for number in numbers]:
            for target in targets(*choice):
                sources[target].append(choice)
    # Remove each choice that can lead outside. A node that has none left is outside too.
    outside = [target for target in sources if not kept.get(target)]
    for target in outside:
        for node, number in sources[target]:
            if number in (left := kept[node]):
                left.remove(number)
                if not left:
                    outside.append(node)
    return {node: numbers for node, numbers in kept.items() if numbers}
