"""The walk, which lists every state of a game as a graph, for solve, expected and prove.

It is a breadth-first search over each mover's view. Of all the states that have one position (see
``positions.py``), it makes moves from only the first. It tests the promise of ``merge`` itself, and
an `Audit` tests the other assumptions.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import isclose
from random import Random
from typing import Generic, TypeVar

import attrs

from dicegames._core.best import TIE, Payoff, ending_of, payoff_of
from dicegames._core.errors import InvalidArgumentError, LimitError
from dicegames._core.limits import MAX_PLIES
from dicegames._core.messages import printable
from dicegames._core.protocols import A, Bot, E, Game, S
from dicegames._engine.odometer import every_way, impure
from dicegames._engine.playing.asking import bot_name
from dicegames._engine.solving.audit import REPEATS, Audit, at_ply, clock, reads_ply, secret_in
from dicegames._engine.solving.effort import Effort
from dicegames._engine.solving.graph import Amounts, Choice, Graph
from dicegames._engine.solving.outcomes import Step, answers, movers_view
from dicegames._engine.solving.positions import MERGING, Position, alike, distinct, position

K = TypeVar("K")

# The test that no rule reads ply runs on each of the first nodes, and then on one in every 100.
FIRST_PLY_TESTS, NODES_PER_PLY_TEST = 100, 100
# That test repeats a node's moves at one ply below this, and at one that no game reaches.
EARLY_PLIES = 101
# The test of merge tries every flip of the first 30 nodes. It then tries 4,000 unmerged states, and
# one more for every 20 nodes.
NODES_WITH_EVERY_FLIP, MERGE_TESTS, NODES_PER_MERGE_TEST = 30, 4_000, 20

_ANYONE = "a rule, a bot or the measure"
_REMEDY = "Try smaller rules or a larger max_states, or use simulate for an estimate."
_MERGE_REMEDY = " merge=True, in solve, expected or variant, leaves far fewer states."


@attrs.define
class Walk(Generic[S, A, E]):
    """A walk from the mover's view of a state.

    Attributes:
        given: The state that was asked about.
        effort: Counts the work, and holds the limits.
        bots: For each seat, the bot that chooses for it, or ``None`` to follow every action.
        merge: Whether to merge states, which must then be of a class in ``MERGING``.
        measure: Called on every step. Its mean is kept with each choice.
        remedy: What a caller can do about a game that is too large.
        doubts_merge: Whether a rule was seen to read what ``merge`` leaves out. The test of merge
            then tries every flip of every node, and one more unmerged state for each node.
        cut: Whether to cut off a sequence of rolls that has no bound. If not, it is refused.
        start: The mover's view of ``given``.
        state: The state that is being stepped.
        listed: Whether every state has been stepped.
    """

    game: Game[S, A, E]
    given: S
    effort: Effort
    bots: Sequence[Bot[S, A] | None] | None = None
    merge: bool = False
    measure: Callable[[Step[S, A, E]], Amounts] | None = None
    remedy: str = _REMEDY
    doubts_merge: bool = False
    cut: bool = True
    start: S = attrs.field(init=False)
    state: S = attrs.field(init=False)
    listed: bool = attrs.field(init=False, default=False)

    _nodes: dict[Position, int] = attrs.field(init=False, factory=dict)
    _waiting: deque[S] = attrs.field(init=False, factory=deque)
    _reached: list[S] | None = attrs.field(init=False, default=None)  # For the test of merge.
    _chances: dict[tuple[float, ...], tuple[float, ...]] = attrs.field(init=False, factory=dict)
    # For each node, the ply of the state that its moves were made from.
    _plies: list[int] = attrs.field(init=False, factory=list)
    _steps: int = attrs.field(init=False, default=0)

    def __attrs_post_init__(self) -> None:
        self.start = movers_view(self.game, self.given)

    def run(self) -> Graph:
        """Return the graph of all that can be reached."""
        graph = Graph(Payoff(self.start.seats, payoff_of(self.game)))
        effort, stepped = self.effort, []
        began = clock()
        self._node_of(self.start)
        while self._waiting:
            node = len(graph.choices)
            state = self.state = self._waiting.popleft()
            choices = []
            if state.over:
                graph.ends[node] = ending_of(state)
            else:
                for choice in self._choices(state):
                    choices.append(choice)
                    self._check_size()
                if node < FIRST_PLY_TESTS or node % NODES_PER_PLY_TEST == 0:
                    self._test_ply(node, state, choices)
            graph.movers.append(state.to_move)
            graph.choices.append(tuple(choices))
            effort.advance()
            if self.merge:
                stepped.append(state)
                if not effort.foreseen and self._steps > effort.steps_to_foresee:
                    effort.foreseen = MERGING[type(state)].foresee(self.start, self._waiting)
        self.listed = True
        audit = Audit(self.game, self.given, self._ply_of, self.bots, self.measure)
        audit.run(self._steps, clock() - began)
        if self.merge:
            self._test_merge(graph, stepped)
        graph.positions = list(self._nodes)
        return graph

    def _ply_of(self, view: S) -> int | None:
        node = self._nodes.get(position(view, self.merge))
        return None if node is None else self._plies[node]

    def _node_of(self, view: S) -> int:
        """Return a view's node, which joins the queue if it is new."""
        found = len(self._nodes)
        node = self._nodes.setdefault(position(view, self.merge), found)
        if node == found:
            self._waiting.append(view)
            self._plies.append(view.ply)
            self.effort.found += 1
        return node

    def _choices(self, state: S, stand_in: int = 0) -> Iterator[Choice]:
        """Yield a `Choice` for each action or, where a bot decides, one for all that it may do.

        Under ``merge`` all flips count as one action, and flip number ``stand_in`` is made for
        them.
        """
        actions = self.game.legal_actions(state)
        bot = self.bots[state.to_move] if self.bots else None
        if not actions:
            raise InvalidArgumentError(
                f"{printable(self.game.name)} offers no action at ply {state.ply}, though the game "
                "is not over."
            )
        if bot is None or len(actions) == 1:
            plans = [[(action, 1.0)] for action in distinct(state, actions, self.merge)]
        else:
            plans = [answers(self.game, state, actions, bot)]
            if len(plans[0]) > 1 and self.merge and MERGING[type(state)].alike:
                raise InvalidArgumentError(
                    f"{bot_name(bot)} draws at random, which merge cannot follow: how many coins "
                    "are free depends on the slots. Do without merge, or use simulate."
                )
        same = alike(state, actions) if self.merge else []
        for plan in plans:
            is_alike = same and type(plan[0][0]) is type(same[0])
            yield self._follow(state, [(same[stand_in], 1.0)] if is_alike else plan)

    def _follow(self, state: S, plan: list[tuple[A, float]]) -> Choice:
        """Try every roll for each action of a plan, which lists actions and their chances."""
        step, measure, merge, nodes = self.game.step, self.measure, self.merge, self._nodes
        targets: dict[int, float] = {}
        amounts: dict[object, float] = {}
        for action, weight in plan:
            for dice in every_way(action, cut=self.cut):
                after, events = step(state, action, dice)
                chance = weight * dice.chance()
                self._steps += 1
                if measure:
                    for name, amount in measure(Step(state, action, after, events)).items():
                        amounts[name] = amounts.get(name, 0.0) + amount * chance
                if self._reached is not None:
                    self._reached.append(self._next_view(state, after))
                # Only views have nodes, so a state that is found here needs no call of view. Most
                # are found.
                node = nodes.get(position(after, merge))
                if node is None:
                    node = self._node_of(self._next_view(state, after))
                targets[node] = targets.get(node, 0.0) + chance
        # Most choices have the same few chances, and sharing them saves much memory.
        chances = tuple(targets.values())
        return Choice(tuple(targets), self._chances.setdefault(chances, chances), amounts or None)

    def _next_view(self, before: S, after: S) -> S:
        view = self.game.view(after, after.to_move)
        if view is not after and (secret := secret_in(self.game, before, after, view)):
            raise secret
        return view

    def _check_size(self) -> None:
        excess = self.effort.excess(self._steps, self.merge)
        if excess:
            mergeable = self.remedy == _REMEDY and not self.merge and type(self.start) in MERGING
            raise LimitError(
                f"{printable(self.game.name)} is too large to work out from this state: "
                f"it {excess}. {self.remedy}{_MERGE_REMEDY if mergeable else ''}"
            )

    def _test_ply(self, node: int, state: S, choices: Sequence[Choice]) -> None:
        steps = self._steps
        for ply in node % EARLY_PLIES, MAX_PLIES + 1:
            if not self._agree(choices, twin := at_ply(state, ply)):
                self._check_pure(choices, state, twin)
                raise reads_ply(self.game, _ANYONE)
        self._steps = steps  # The moves of this test do not count against the limit.

    def _check_pure(self, choices: Sequence[Choice], state: S, twin: S, stand_in: int = 0) -> None:
        """Raise the error for an impure game, unless two states always differ in the same way."""
        for _ in range(REPEATS):
            if not self._agree(choices, state) or self._agree(choices, twin, stand_in):
                raise impure(_ANYONE)

    def _test_merge(self, graph: Graph, stepped: list[S]) -> None:
        """Walk without merging, and check that each state and flip has its node's results.

        A small game is tested completely. In a large game the number of tests is limited. So each
        test takes a random state that the previous test reached, which covers late states as well
        as early ones.
        """
        for state in stepped if self.doubts_merge else stepped[:NODES_WITH_EVERY_FLIP]:
            for stand_in in range(1, len(alike(state, self.game.legal_actions(state)))):
                self._test_twin(graph, stepped, state, stand_in)
        chooser, seen, self._reached = Random(0), set(), [self.start]
        untried: list[tuple[S, int]] = []
        nodes_per_test = 1 if self.doubts_merge else NODES_PER_MERGE_TEST
        for _ in range(MERGE_TESTS + len(stepped) // nodes_per_test):
            older = len(untried)
            for state in self._reached:
                if not state.over and position(state) not in seen:
                    seen.add(position(state))
                    stand_ins = len(alike(state, self.game.legal_actions(state))) or 1
                    untried += [(state, number) for number in range(stand_ins)]
            if not untried:
                return
            self._reached.clear()
            first = older if len(untried) > older else 0
            self._test_twin(graph, stepped, *untried.pop(chooser.randrange(first, len(untried))))

    def _test_twin(self, graph: Graph, stepped: list[S], twin: S, stand_in: int) -> None:
        node = self._nodes[position(twin, merge=True)]
        if not self._agree(graph.choices[node], twin, stand_in):
            self._check_pure(graph.choices[node], stepped[node], twin, stand_in)
            raise self._broken_promise(graph.choices[node], stepped[node], twin)

    def _agree(self, choices: Sequence[Choice], state: S, stand_in: int = 0) -> bool:
        others = list(self._choices(state, stand_in))
        return len(others) == len(choices) and all(map(_equal, choices, others))

    def _broken_promise(self, choices: Sequence[Choice], state: S, twin: S) -> InvalidArgumentError:
        seen = f"these two states go on differently:\n{state!r}\n{twin!r}"
        flips = alike(twin, self.game.legal_actions(twin))
        odd = [flip for number, flip in enumerate(flips) if not self._agree(choices, twin, number)]
        if odd and odd[0] != flips[0]:
            seen = f"{flips[0]!r} and {odd[0]!r} go differently in this state:\n{twin!r}"
        return InvalidArgumentError(
            "merge=True promises that no rule, bot or measure looks at "
            f"{MERGING[type(state)].promise}, but in {printable(self.game.name)} {seen}"
        )


def _equal(one: Choice, other: Choice) -> bool:
    """Return whether two choices differ in nothing but order and rounding."""
    if one == other:
        return True
    reached = [dict(zip(each.targets, each.chances, strict=True)) for each in (one, other)]
    return _close(*reached) and _close(one.amounts or {}, other.amounts or {})


def _close(one: Mapping[K, float], other: Mapping[K, float]) -> bool:
    return all(isclose(one.get(key, 0), other.get(key, 0), abs_tol=TIE) for key in {*one, *other})
