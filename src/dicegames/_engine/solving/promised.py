"""Merging on a caller's promise, for the wrappers, bots and measures that get whole states.

The promise is only tested on a sample. The house rules are not trusted: each state is also given to
a guarded referee.
"""

from collections.abc import Mapping
from math import isclose
from random import Random
from typing import Any, TypeVar

from dicegames._core.best import TIE
from dicegames._core.errors import InvalidArgumentError
from dicegames._core.messages import printable
from dicegames._core.protocols import A, E, S
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.games.lookup import AnyRefereed
from dicegames._engine.games.table import AnyTable, NotMergedError, Position
from dicegames._engine.games.wrapping import moved_from
from dicegames._engine.odometer import Odometer, every_way
from dicegames._engine.solving.graph import Choice, Graph
from dicegames._engine.solving.guarded import Guarded
from dicegames._engine.solving.moves import Moves, Plan, Task
from dicegames._engine.solving.positions import alike, distinct, position
from dicegames._engine.solving.walk import Walk

K = TypeVar("K")

TESTS, NODES_PER_TEST = 4_000, 20  # So many states are tested, and one more for every 20 nodes.


class _Promised(Moves[S, A, E]):
    """Makes number ``choice`` of the actions that are alike, and lists the states ``reached``."""

    def __init__(self, task: Task[S, A, E], house: AnyRefereed, table: AnyTable) -> None:
        super().__init__(task)
        self.merging, self.choice, self._house = table, 0, house
        self.reached: list[S] | None = None
        plain = task._replace(bots=None, measure=None)
        self._guarded = Guarded(plain, house, table) if house.house_rules else None
        self._checked: set[Position] = set()

    def _check(self, state: S) -> None:
        """Raise if a house rule reads what is merged, in any move from a state."""
        if not (guarded := self._guarded) or self.reached is not None:
            return
        if (key := position(state, self.merging)) not in self._checked:
            self._checked.add(key)
            with guarded.watch:
                twin = guarded.blinded(state)
                for ((action, _),) in guarded.plans(twin):
                    for dice in every_way(action):
                        position(guarded.step(twin, action, dice)[0], self.merging)

    def plans(self, state: S) -> list[Plan[A]]:
        self._check(state)
        plans, actions = super().plans(state), self.game.legal_actions(state)
        if not (same := alike(actions, self.merging)):
            return plans
        if len(plans[0]) > 1:
            raise NotMergedError("a bot draws at random among the free slots")
        kept = distinct([plan[0][0] for plan in plans], self.merging)
        return [[(same[self.choice] if each in same else each, 1.0)] for each in kept]

    def step(self, state: S, action: A, dice: Odometer) -> tuple[S, tuple[E, ...]]:
        token = moved_from.set(starts := list[Any]())
        try:
            after, events = super().step(state, action, dice)
        finally:
            moved_from.reset(token)
        for start in starts:  # A wrapper may change the state first, or make several moves.
            if start._game is self._house:
                self._check(start)
        if self.reached is not None:
            self.reached.append(after)
        return after, events


class PromisedWalk(Walk[S, A, E]):
    """A merged walk, which then tests whether the unmerged states go on as their nodes do."""

    def __init__(self, task: Task[S, A, E], house: AnyRefereed, table: AnyTable) -> None:
        self.promised, self.table = _Promised(task, house, table), table
        super().__init__(self.promised)

    def run(self) -> Graph:
        graph, moves, chooser = super().run(), self.promised, Random(0)
        moves.reached, seen, untried = [self.task.start], set[Position](), list[tuple[S, int]]()
        with moves.watch:
            for _ in range(TESTS + len(graph.choices) // NODES_PER_TEST):
                older = len(untried)
                for state in moves.reached:
                    if not state.over and position(state) not in seen:
                        seen.add(position(state))
                        same = alike(moves.game.legal_actions(state), self.table)
                        untried += [(state, number) for number in range(len(same) or 1)]
                if not untried:
                    break
                moves.reached.clear()
                # Going on from a state that the last test reached covers late states too.
                first = older if len(untried) > older else 0
                state, moves.choice = untried.pop(chooser.randrange(first, len(untried)))
                wanted = graph.choices[self.nodes[position(state, self.table)]]
                found, moves.steps = self.choices(moves.blinded(state)), 0
                if len(found) != len(wanted) or not all(map(_equal, found, wanted)):
                    raise InvalidArgumentError(
                        "merge=True promises that no wrapper, bot or measure looks at "
                        f"{self.table.promise}, but in {printable(moves.game.name)} this state "
                        "goes on differently from one that it is merged with:\n"
                        f"{evolve_unchecked(state, ply=0)!r}"
                    )
        return graph


def _equal(one: Choice, other: Choice) -> bool:
    """Return whether two choices differ in nothing but order and rounding."""
    reached = [dict(zip(each.targets, each.chances, strict=True)) for each in (one, other)]
    return _close(*reached) and _close(one.amounts or {}, other.amounts or {})


def _close(one: Mapping[K, float], other: Mapping[K, float]) -> bool:
    return all(isclose(one.get(key, 0), other.get(key, 0), abs_tol=TIE) for key in {*one, *other})
