"""The values of the nodes, calculated for whole batches of piles at a time.

A first pass goes forward from the start, and lists the piles that can occur at each node. A second
pass goes backward, and calculates the values. It uses ``map`` over columns, which is much quicker
than plain loops.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from heapq import heappop, heappush
from itertools import count, filterfalse, groupby, repeat
from operator import add, getitem, mul, sub
from typing import Any

from dicegames._core.best import TIE, best
from dicegames._core.states import BaseState
from dicegames._engine.games.table import PICKED, NotFactoredError
from dicegames._engine.solving.factored.cycles import odds_in
from dicegames._engine.solving.factored.nodes import ROUNDING, Fixed, IdleMattersError, Node, Nodes
from dicegames._engine.solving.factored.piles import Lazy, Pile, Piles
from dicegames._engine.solving.factored.situations import Situation, Situations

# A position is the value of one node with one pile. A pile and a situation each take as much memory
# as this many positions.
POSITIONS_PER_PILE, POSITIONS_PER_SITUATION = 20, 50

_Vector = list[complex]  # A value for each pile of a batch.
Report = Callable[[int, int], None]  # Called with the numbers of positions valued and found.


class _Batch:
    """Some piles of one size, in a fixed order. ``draws[way]`` lists what can be taken."""

    def __init__(self, piles: Piles, members: frozenset[Pile]) -> None:
        self.members, self.piles = members, tuple(members)
        self.draws = Lazy(partial(piles.draws, self.piles))


_Task = tuple[tuple[Node, ...], _Batch]  # A group of nodes, and the piles to value it with.


class Model:
    """The values of one variant under one set of rules.

    Args:
        situations: Its situations.
        without_idle: Whether to leave empty coins out of the piles. `choose` then checks that
            flipping one changes no value, and raises `IdleMattersError` if it does.

    Attributes:
        positions: How many values it holds.
    """

    def __init__(self, situations: Situations, without_idle: bool) -> None:
        self.situations, self.table = situations, situations.probe.table
        self.piles = Piles(self.table, self.table.idle if without_idle else None)
        self.nodes, self.positions = Nodes(situations, self.piles), 0
        self._own_piles = Lazy(lambda pile: self.piles.of(pile.pieces))
        self._filled: set[Node] = set()

    @property
    def size(self) -> int:
        """The memory that it takes, counted in positions."""
        situations = POSITIONS_PER_SITUATION * len(self.situations.known)
        return self.positions and self.positions + POSITIONS_PER_PILE * len(self.piles) + situations

    def choose(self, view: BaseState, report: Report) -> tuple[complex, int]:
        """Return the value of a view, and the number of its best action."""
        node = self.nodes.of(situation := self.situations.of(view))
        deals_left, pieces = self.situations.probe.pieces(view)
        if (pile := self.piles.of(pieces)) not in node:
            self._solve(self._tasks(node, pile, deals_left, report), report)
        return node[pile], self.chosen(situation, [pile])[0]

    def chosen(self, situation: Situation, piles: Iterable[Pile]) -> list[int]:
        """Return the number of the best action with each pile. The values must be known."""
        node, own = self.nodes.of(situation), [*map(self._own_piles.__getitem__, piles)]
        numbers: dict[Pile, int] = {}
        for _, alike in groupby(sorted({*own}, key=_size), _size):
            batch = _Batch(self.piles, frozenset(alike))
            if cycle := node.group[0].cycle:
                at = node.group.index(node)
                found = [cycle.solve(each)[at][1] for each in _leaving(node.group, batch)]
            else:
                options = zip(*_options(node, batch), strict=True)
                found = [best(node.seat, [*map(odds_in, each)]) for each in options]
            numbers.update(zip(batch.piles, found, strict=True))
        return [numbers[pile] for pile in own]

    def forget(self) -> None:
        """Free the values at once. The nodes refer to each other, so Python would do it later."""
        while self._filled:
            self._filled.pop().clear()
        self.positions = 0

    def _solve(self, tasks: list[_Task], report: Report) -> None:
        done, found = 0, sum(len(group) * len(batch.piles) for group, batch in tasks)
        while tasks:
            group, batch = tasks.pop()
            results = [*zip(group, _values(group, batch), strict=True)]
            for member, values in results:
                if (twin := member.after_idle) is not None:
                    differences = map(sub, values, map(twin.__getitem__, batch.piles))
                    if max(map(abs, differences)) > ROUNDING:
                        raise IdleMattersError
            self._filled.update(group)
            for member, values in results:
                member.update(zip(batch.piles, values, strict=True))
            self.positions += len(group) * len(batch.piles)
            report(done := done + len(group) * len(batch.piles), found)

    def _tasks(self, start: Node, pile: Pile, deals_to_come: int, report: Report) -> list[_Task]:
        """List the values that are missing. Each comes before all the values that it depends on.

        They are ordered by *stage*: the number of deals still to come, and then the number of
        pieces left. No move raises the stage.
        """
        batches = Lazy(partial(_Batch, self.piles))  # Many nodes meet the same piles.
        wanted: dict[tuple[tuple[int, int], Node], set[frozenset[Pile]]] = {}
        queue: list[tuple[int, int, int, int, Node]] = []
        tasks, found, numbers = [], 0, count()

        def want(node: Node | Fixed, piles: frozenset[Pile], stage: tuple[int, int]) -> None:
            if isinstance(node, Fixed):
                for target, dealt, deals_left, _ in node.deals:
                    if deals_left >= stage[0]:
                        raise NotFactoredError("play can go back to an earlier level")
                    want(
                        self.nodes.ready(target),
                        frozenset([dealt]),
                        (deals_left, len(dealt.pieces)),
                    )
                return
            first = node.group[0]
            if (stage, first) not in wanted:
                wanted[stage, first] = set()
                heappush(queue, (-stage[0], -stage[1], -first.rank, next(numbers), first))
            wanted[stage, first].add(piles)

        want(start, frozenset([pile]), (deals_to_come, len(pile.pieces)))
        while queue:
            deals, size, _, _, first = heappop(queue)
            stage, smaller = (-deals, -size), (-deals, -size - 1)
            piles, *more = wanted.pop((stage, first))
            piles = piles.union(*more) if more else piles
            # A group's last node gets its values last, so it shows what is complete.
            known = first.group[-1]
            if known and not (piles := frozenset(filterfalse(known.__contains__, piles))):
                continue
            batch = batches[piles]
            tasks.append((first.group, batch))
            report(0, found := found + len(first.group) * len(piles))
            for member in first.group:
                for node in member.needs():
                    want(node, batch.members, stage)
                for formula in member.formulas:
                    want(formula.fixed, batch.members, stage)
                    for way, sequels in formula.takes.items():
                        for piece, rests in batch.draws[way].rests.items():
                            want(sequels[piece], rests, smaller)
        batches.clear()
        return tasks


def _values(group: tuple[Node, ...], batch: _Batch) -> Iterable[Iterable[complex]]:
    """Return the values of each node of a group."""
    if cycle := group[0].cycle:
        solved = [
            [value for value, _ in cycle.solve(leaving)] for leaving in _leaving(group, batch)
        ]
        return zip(*solved, strict=True)
    values, *others = _options(group[0], batch)
    for other in others:
        values = _better(group[0].seat, values, other)
    return [values]


def _size(pile: Pile) -> int:
    return len(pile.pieces)


def _leaving(group: tuple[Node, ...], batch: _Batch) -> Iterable[Sequence[Sequence[complex]]]:
    """Return, for each pile, the values of the ways out of a cycle."""
    return zip(*[zip(*_options(node, batch), strict=True) for node in group], strict=True)


def _options(node: Node, batch: _Batch) -> list[_Vector]:
    """Return the values of each legal action.

    For a node in a cycle, they include only the results that leave the cycle.
    """
    options, piles = [], batch.piles
    for fixed, stays, takes, scale in node.formulas:
        parts: list[Iterable[complex]] = [repeat(fixed[None], len(piles))] if fixed[None] else []
        parts += [map(mul, repeat(p), map(target.__getitem__, piles)) for target, p in stays]
        picks = []
        for way, sequels in takes.items():
            for pieces, rests, chances in batch.draws[way].columns:
                taken = map(getitem, map(sequels.__getitem__, pieces), rests)
                if way == PICKED:
                    picks.append(taken)
                else:
                    parts.append(map(mul, chances, taken))
        total = [*reduce(partial(map, add), parts or [repeat(0.0, len(piles))])]
        for values in [[*map(add, total, pick)] for pick in picks] or [total]:
            options.append(values if scale == 1 else [scale * value for value in values])
    return options


def _better(seat: int, first: _Vector, second: _Vector) -> _Vector:
    """Return, for each pile, the value that a seat prefers. This is `best`, for two seats."""
    try:
        pairs: Iterable[tuple[Any, Any]] = zip(first, second, strict=True)
        return (
            [b if b < a else a for a, b in pairs] if seat else [b if b > a else a for a, b in pairs]
        )
    # Complex values cannot be compared with "<". They occur if a draw is possible.
    except TypeError:
        pass
    sign, values = 1 - 2 * seat, []
    for one, other in zip(first, second, strict=True):
        gain = other - one
        lead, more_draws = sign * (2 * gain.real + gain.imag), gain.imag
        is_a_tie = abs(lead) <= TIE and abs(more_draws) > 2 * TIE
        values.append(other if (more_draws < 0 if is_a_tie else lead > 0) else one)
    return values
