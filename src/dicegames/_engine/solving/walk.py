"""The one walk of a game, which solve, expected and prove share.

It goes breadth first, through each mover's view, and steps one state for each position. That rests
on two things which it tests as it goes: nothing reads the ply, and ``merge`` was promised truly.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import isclose
from typing import Generic, TypeVar

import attrs

from dicegames._core.best import TIE
from dicegames._core.errors import InvalidArgumentError, LimitError, printable
from dicegames._core.limits import MAX_PLIES
from dicegames._core.protocols import A, Bot, E, Game, S
from dicegames._core.values import BaseState, evolve_unchecked
from dicegames._engine.playing.asking import bot_name
from dicegames._engine.solving.drawing import answers
from dicegames._engine.solving.effort import Effort
from dicegames._engine.solving.graph import Amounts, Choice, Graph
from dicegames._engine.solving.outcomes import Step, branches
from dicegames._engine.solving.positions import MERGING, Position, alike, distinct, position

K = TypeVar("K")

# The first nodes are all tested, and then one in so many.
FIRST_PLY_TESTS, NODES_PER_PLY_TEST = 100, 100
FIRST_MERGE_TESTS, NODES_PER_MERGE_TEST = 2_000, 17
EARLY_PLIES = 101  # A test tries one of these, and one that no game reaches.

_REMEDY = "Try smaller rules or a larger max_states, or use simulate for an estimate."
_MERGE_REMEDY = " merge=True, in solve, expected or variant, leaves far fewer states."


@attrs.define
class Walk(Generic[S, A, E]):
    """A walk from a mover's view of a game.

    Attributes:
        effort: Counts the work, and holds the limits.
        bots: For each seat, the bot that chooses for it, or ``None`` to follow every action.
        measure: Called on every step. Its mean is kept with each choice.
        remedy: What a caller can do about a game that is too large.
        state: The state that is being stepped.
    """

    game: Game[S, A, E]
    start: S
    effort: Effort
    bots: Sequence[Bot[S, A] | None] | None = None
    merge: bool = False
    measure: Callable[[Step[S, A, E]], Amounts] | None = None
    remedy: str = _REMEDY
    state: S = attrs.field(init=False)

    _nodes: dict[Position, int] = attrs.field(init=False, factory=dict)
    _waiting: deque[S] = attrs.field(init=False, factory=deque)
    # For each waiting node that is to be tested: its state, and the last other one merged with it.
    _twins: dict[int, tuple[S, S]] = attrs.field(init=False, factory=dict)
    _chances: dict[tuple[float, ...], tuple[float, ...]] = attrs.field(init=False, factory=dict)
    _steps: int = attrs.field(init=False, default=0)

    @property
    def _name(self) -> str:
        return printable(self.game.name)

    def run(self) -> Graph:
        """Return the graph of all that can be reached."""
        self.merge = self.merge and type(self.start) in MERGING
        graph, effort = Graph(self.start.seats), self.effort
        self._node_of(self.start)
        while self._waiting:
            node = len(graph.choices)
            state = self.state = self._waiting.popleft()
            choices = []
            if state.over:
                graph.winners[node] = state.winner
            else:
                for choice in self._choices(state, node):
                    choices.append(choice)
                    self._check_size()
                self._test(node, state, choices)
            graph.movers.append(state.to_move)
            graph.choices.append(tuple(choices))
            effort.advance()
            if self.merge and not effort.foreseen and self._steps > effort.steps_to_foresee:
                effort.foreseen = MERGING[type(self.start)].foresee(self.start, self._waiting)
        graph.positions = list(self._nodes)
        return graph

    def _node_of(self, view: S) -> int:
        """Return a view's node, which joins the queue if it is new."""
        found = len(self._nodes)
        node = self._nodes.setdefault(position(view, self.merge), found)
        if node == found:
            self._waiting.append(view)
            self.effort.found += 1
            if self.merge and not view.over and _due(node, FIRST_MERGE_TESTS, NODES_PER_MERGE_TEST):
                self._twins[node] = view, view
        return node

    def _choices(self, state: S, turn: int) -> Iterator[Choice]:
        """Yield a choice for each action or, where a bot decides, one for all that it may do.

        Of the actions that merging takes as one, number ``turn`` stands in for all. As they take
        turns, a position is reached by different slots, and so there are twins to compare.
        """
        actions = self.game.legal_actions(state)
        bot = self.bots[state.to_move] if self.bots else None
        if not actions:
            raise InvalidArgumentError(
                f"{self._name} offers no action at ply {state.ply}, though the game is not over."
            )
        if bot is None or len(actions) == 1:
            plans = [[(action, 1.0)] for action in distinct(state, actions, self.merge)]
        else:
            plans = [self._answers(state, actions, bot)]
        same = alike(state, actions) if self.merge else []
        for plan in plans:
            if same and type(plan[0][0]) is type(same[0]):
                plan = [(same[turn % len(same)], 1.0)]
            yield self._follow(state, plan)

    def _answers(self, state: S, actions: tuple[A, ...], bot: Bot[S, A]) -> list[tuple[A, float]]:
        plan = answers(self.game, state, actions, bot)
        if len(plan) > 1 and self.merge and MERGING[type(self.start)].alike:
            raise InvalidArgumentError(
                f"{bot_name(bot)} draws at random, which merge cannot follow in {self._name}: "
                "how many coins are free depends on the slots. Do without merge, or use simulate."
            )
        return plan

    def _follow(self, state: S, plan: list[tuple[A, float]]) -> Choice:
        """Step a state with every roll, for each action of a plan, which has the chance given."""
        game, measure, twins = self.game, self.measure, self._twins
        reached: defaultdict[int, float] = defaultdict(float)
        amounts: defaultdict[object, float] | None = defaultdict(float) if measure else None
        for action, chance in plan:
            for ways, after, events in branches(game, state, action):
                self._steps += 1
                if measure and amounts is not None:
                    for name, amount in measure(Step(state, action, after, events)).items():
                        amounts[name] += amount * chance / ways
                # A state that has a node is a view already, and most steps lead to such a one.
                node = self._nodes.get(position(after, self.merge))
                if node is None:
                    node = self._node_of(after := self._next_view(state, after))
                if node in twins and position(after) != position(twins[node][0]):
                    twins[node] = twins[node][0], after
                reached[node] += chance / ways
        # Most choices have the same few chances, and sharing them saves much memory.
        chances = tuple(reached.values())
        return Choice(tuple(reached), self._chances.setdefault(chances, chances), amounts)

    def _next_view(self, before: S, after: S) -> S:
        view = self.game.view(after, after.to_move)
        passed = view is not after and after.to_move != before.to_move and not after.over
        if passed and self.game.view(after, before.to_move) != view:
            raise InvalidArgumentError(
                f"There is no exact answer for {self._name}, in which one seat knows what "
                "another does not. Use simulate for an estimate."
            )
        return view

    def _check_size(self) -> None:
        excess = self.effort.excess(self._steps, self.merge)
        if excess:
            mergeable = self.remedy == _REMEDY and not self.merge and type(self.start) in MERGING
            raise LimitError(
                f"{self._name} is too large to work out from this state: it {excess}. "
                f"{self.remedy}{_MERGE_REMEDY if mergeable else ''}"
            )

    def _test(self, node: int, state: S, choices: list[Choice]) -> None:
        """Now and then, see that other states of a node have the choices that it was given."""
        steps = self._steps
        if _due(node, FIRST_PLY_TESTS, NODES_PER_PLY_TEST):
            for ply in node % EARLY_PLIES, MAX_PLIES + 1:
                if not self._agree(choices, _at(state, ply), node):
                    raise InvalidArgumentError(
                        "Exact answers ignore ply, but a rule, a bot or the measure reads it in "
                        f"{self._name}. Count the moves in extra, or use simulate."
                    )
        if node in self._twins:
            twin = self._twins.pop(node)[1]
            if not self._agree(choices, twin, node + 1):
                raise self._broken_promise(node, choices, state, twin)
        self._steps = steps  # The limit is on the listing alone.

    def _agree(self, choices: list[Choice], state: S, turn: int) -> bool:
        others = list(self._choices(state, turn))
        return len(others) == len(choices) and all(map(_equal, choices, others))

    def _broken_promise(
        self, node: int, choices: list[Choice], state: S, twin: S
    ) -> InvalidArgumentError:
        seen = f"these two states go on differently:\n{state!r}\n{twin!r}"
        same = alike(state, self.game.legal_actions(state))
        if same and not self._agree(choices, state, node + 1):
            one, other = same[node % len(same)], same[(node + 1) % len(same)]
            seen = f"{one!r} and {other!r} go differently in this state:\n{state!r}"
        return InvalidArgumentError(
            "merge=True promises that no rule, bot or measure looks at "
            f"{MERGING[type(self.start)].promise}, but in {self._name} {seen}"
        )


def _due(node: int, first: int, then_every: int) -> bool:
    return node < first or node % then_every == 0


def _at(state: S, ply: int) -> S:
    if isinstance(state, BaseState):
        return evolve_unchecked(state, ply=ply)
    return attrs.evolve(state, ply=ply)  # type: ignore[misc]  # position() saw that it is attrs.


def _equal(one: Choice, other: Choice) -> bool:
    """Tell whether two choices differ in nothing but order and rounding."""
    if one == other:
        return True
    reached = [dict(zip(each.targets, each.chances, strict=True)) for each in (one, other)]
    return _close(*reached) and _close(one.amounts or {}, other.amounts or {})


def _close(one: Mapping[K, float], other: Mapping[K, float]) -> bool:
    return all(isclose(one.get(key, 0), other.get(key, 0), abs_tol=TIE) for key in {*one, *other})
