"""The walk, which lists every state of a game as a graph, for solve, expected and prove.

It is a breadth-first search. Of all the states that have one position (see ``positions.py``), it
makes moves from only the first.
"""

from collections import deque
from functools import partial
from typing import Generic

from dicegames._core.best import Payoff, ending_of, payoff_of
from dicegames._core.protocols import A, E, S
from dicegames._engine.games.table import Position
from dicegames._engine.odometer import every_way
from dicegames._engine.solving.graph import Choice, Graph
from dicegames._engine.solving.moves import Moves, Plan
from dicegames._engine.solving.positions import position
from dicegames._engine.solving.size import (
    REMEDY,
    STATES_TO_FORESEE,
    STEPS_TO_FORESEE,
    foresee,
    too_large,
)


class Walk(Generic[S, A, E]):
    """A walk from the start of a task.

    Args:
        moves: Makes its moves.
        remedy: What to tell the caller if the game is too large.
        cut: Whether to cut off rolls that have no bound. Otherwise they are refused.

    Attributes:
        state: The state that it is making moves from.
    """

    def __init__(self, moves: Moves[S, A, E], remedy: str = REMEDY, *, cut: bool = True) -> None:
        self.moves, self.remedy, self.cut = moves, remedy, cut
        self.task, self.state = moves.task, moves.task.start
        self.nodes: dict[Position, int] = {}
        self._waiting: deque[S] = deque()
        self._chances: dict[tuple[float, ...], tuple[float, ...]] = {}

    def run(self) -> Graph:
        """Return the graph of all that can be reached."""
        moves, effort, start = self.moves, self.task.effort, self.task.start
        graph = Graph(Payoff(start.seats, payoff_of(moves.game)))
        effort.restart()
        with moves.watch as watch:
            self._add(start, position(start, moves.merging))
            while self._waiting:
                state = self.state = self._waiting.popleft()
                choices: tuple[Choice, ...] = ()
                if state.over:
                    graph.ends[len(graph.choices)] = ending_of(state)
                else:
                    choices = moves.purity.run(partial(self.choices, moves.blinded(state)))
                    watch.check()
                graph.movers.append(state.to_move)
                graph.choices.append(choices)
                effort.advance()
                is_large = effort.found > STATES_TO_FORESEE or moves.steps > STEPS_TO_FORESEE
                if is_large and not effort.foreseen:
                    key = partial(position, merging=moves.merging)
                    effort.foreseen = foresee(moves, effort.allowance, key) or 1
            moves.purity.repeat()
        graph.positions = list(self.nodes)
        return graph

    def choices(self, state: S) -> tuple[Choice, ...]:
        """Return a `Choice` for each plan of a blinded state."""
        return tuple([self._follow(state, plan) for plan in self.moves.plans(state)])

    def _follow(self, state: S, plan: Plan[A]) -> Choice:
        """Try every roll for each action of a plan."""
        moves, nodes, merging, measure = (
            self.moves,
            self.nodes,
            self.moves.merging,
            self.task.measure,
        )
        targets: dict[int, float] = {}
        amounts: dict[object, float] = {}
        for action, weight in plan:
            for dice in every_way(action, cut=self.cut):
                after, events = moves.step(state, action, dice)
                chance = weight * self.task.effort.chance_of(dice)
                if measure:
                    for name, amount in moves.measured(state, action, after, events).items():
                        amounts[name] = amounts.get(name, 0.0) + amount * chance
                if (node := nodes.get(key := position(after, merging))) is None:
                    node = self._add(after, key)
                targets[node] = targets.get(node, 0.0) + chance
        if excess := self.task.effort.excess(moves.steps, merging is not None):
            raise too_large(moves.game, excess, self._waiting or [state], self.remedy)
        # Most choices have the same few chances, and sharing them saves much memory.
        chances = tuple(targets.values())
        return Choice(tuple(targets), self._chances.setdefault(chances, chances), amounts or None)

    def _add(self, state: S, key: Position) -> int:
        self._waiting.append(state)
        self.task.effort.found += 1
        return self.nodes.setdefault(key, len(self.nodes))
