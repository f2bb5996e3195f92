"""`expected`, the exact mean of anything that can be counted over a game.

The walk gives the mean of the measure over the single move from each node. The result is the sum of
those means, each times the mean number of visits to its node. The visits are calculated only once,
however many things are measured.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import count
from math import fsum
from typing import SupportsFloat, SupportsIndex, TypeVar, overload

from dicegames._core.errors import LimitError
from dicegames._core.protocols import A, Bot, E, Playable, S
from dicegames._engine.solving.analysis import make_task, valued
from dicegames._engine.solving.effort import MAX_STATES, TOLERANCE, Effort
from dicegames._engine.solving.elimination import add_to
from dicegames._engine.solving.factored import solver as factored
from dicegames._engine.solving.graph import START, Amounts, Choice, components
from dicegames._engine.solving.measures import Measure
from dicegames._engine.solving.methods import work_out
from dicegames._engine.solving.outcomes import Step, check_of_a_step
from dicegames._engine.solving.sweeps import solved_directly, sweep_cost
from dicegames._engine.solving.walk import Walk

K = TypeVar("K", bound=Hashable)


@overload
def expected(
    game: Playable[S, A, E],
    state: S,
    measure: Callable[[Step[S, A, E]], SupportsFloat],
    *,
    players: Bot[S, A] | Sequence[Bot[S, A] | None] | None = None,
    merge: bool = False,
    max_states: SupportsIndex = MAX_STATES,
    progress: Callable[[int, int], object] | None = None,
) -> float: ...
@overload
def expected(
    game: Playable[S, A, E],
    state: S,
    measure: Callable[[Step[S, A, E]], Mapping[K, SupportsFloat]],
    *,
    players: Bot[S, A] | Sequence[Bot[S, A] | None] | None = None,
    merge: bool = False,
    max_states: SupportsIndex = MAX_STATES,
    progress: Callable[[int, int], object] | None = None,
) -> dict[K, float]: ...
def expected(
    game: Playable[S, A, E],
    state: S,
    measure: Callable[[Step[S, A, E]], object],
    *,
    players: Bot[S, A] | Sequence[Bot[S, A] | None] | None = None,
    merge: bool = False,
    max_states: SupportsIndex = MAX_STATES,
    progress: Callable[[int, int], object] | None = None,
) -> object:
    """Calculate the exact mean of a measure's sum over the rest of a game.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.
        state: The state or view to start from.
        measure: Called for each move with a named tuple ``(before, action, after, events)``, in
            which ``ply`` and crawl's ``coins`` cannot be read. It always returns a number or a
            bool, or always a mapping from names to those.
        players: Bots in place of best play, as in `solve`.
        merge: The promise that `solve` describes. It applies to the measure too.
        max_states: The most states that may be listed. A higher number also allows more work.
        progress: Called as ``progress(done, total)``. The total grows as states are found.

    Returns:
        The mean as a float or, if the measure returns mappings, a dict with the mean for each name.
        A game that is over has no moves left, and gives 0.0.

    Raises:
        LimitError: The game is too large, lasts too long, or may never end.
        InvalidArgumentError: An argument is not valid, the measure returns something else than it
            must, or there is no exact answer. See `solve`.

    Example:
        >>> from dicegames import expected, tower
        >>> state = tower.new(tower.Rules(board=tower.Board({8: 2}, size=10)))
        >>> def falls(step):
        ...     return sum(isinstance(event, tower.Fell) for event in step.events)
        >>> round(expected(tower, state, falls), 3)
        0.449
    """
    effort = Effort(max_states, progress, passes=3)
    task = make_task(game, state, players, merge, effort)
    check_of_a_step("measure", measure)
    if state.over:
        return 0.0
    checked, largest = Measure(measure), 0.0

    def amounts_of(step: Step[S, A, E]) -> Amounts:
        nonlocal largest
        amounts = checked(step)
        largest = max([largest, *map(abs, amounts.values())])
        return amounts

    means = work_out(task._replace(measure=amounts_of), factored.means, _means)
    effort.check_cut(largest)
    return means if checked.gives_mappings else means[None]


def _means(walk: Walk[S, A, E]) -> Amounts:
    made, effort = _choices_made(walk), walk.task.effort
    terms = defaultdict(list)
    for node, visits in _visits(made, effort).items():
        for name, amount in (made[node].amounts or {}).items():
            terms[name].append(visits * amount)
    effort.advance(effort.found)
    return {name: fsum(each) for name, each in terms.items()}


def _choices_made(walk: Walk[S, A, E]) -> dict[int, Choice]:
    """Return, for each node that is not an end, the choice that best play makes there."""
    graph, effort = walk.run(), walk.task.effort
    if any(len(choices) > 1 for choices in graph.choices):
        chosen = valued(walk, graph).chosen
    else:
        chosen = [0] * effort.found
        effort.advance(effort.found)
    return {node: choices[chosen[node]] for node, choices in enumerate(graph.choices) if choices}


def _visits(made: Mapping[int, Choice], effort: Effort) -> dict[int, float]:
    """Return the mean number of visits to each node that play can reach.

    The chance of arriving at a node is passed on to its targets, from the start of the game
    forward. In a cycle this is repeated, until almost all of the chance that entered it has left.
    """
    arriving, visits = defaultdict(float, {START: 1.0}), defaultdict[int, float](float)
    found = components(START, lambda node: made[node].targets if node in made else ())
    for component in reversed([each for each in found if each[0] in made]):
        cycle = {node: made[node] for node in reversed(component)}
        if all(target in cycle for choice in cycle.values() for target in choice.targets):
            raise LimitError(
                "Play may never end from this state, so a sum over it has no mean. Seat other "
                "players, or use simulate, which stops a game at max_plies."
            )
        cost, came, was = sweep_cost(cycle), sum(arriving[node] for node in cycle), 1.0
        for sweep in count(1):
            for node, (targets, chances, _) in cycle.items():
                here = arriving.pop(node, 0.0)
                visits[node] += here
                for target, chance in zip(targets, chances, strict=True):
                    arriving[target] += here * chance
            left = sum(arriving.get(node, 0.0) for node in cycle)
            if left <= came * TOLERANCE:
                break
            if direct := solved_directly(cycle, sweep, was, left / came):
                add_to(visits, direct.visits(arriving), 1.0)
                break
            effort.pay_for_sweep(len(cycle), cost, sweep, was, was := left / came)
    return visits
