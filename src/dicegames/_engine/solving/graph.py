"""The graph of all states that a game can reach from one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, NoReturn

import attrs

from dicegames._core.errors import InvalidArgumentError, LimitError
from dicegames._core.limits import MAX_PLIES
from dicegames._core.seeded import Seeded
from dicegames._core.values import BaseState, evolve_unchecked
from dicegames._engine.games import AnyGame
from dicegames._engine.playing.asking import BotRandom, ask
from dicegames._engine.solving.outcomes import branches, movers_view

MAX_STATES = 200_000
STEPS_PER_STATE = 10


class Choice(NamedTuple):
    """An action, the nodes that it can lead to, and the chance of each."""

    action: Any
    targets: tuple[int, ...]
    chances: tuple[float, ...]


class Node(NamedTuple):
    """A state and its choices. All ended games with the same winner are one node, with none."""

    state: Any
    choices: list[Choice]


class _NoDraws(BotRandom):
    def _next(self) -> NoReturn:
        raise InvalidArgumentError(
            "solve needs bots that draw no random numbers. Use simulate for those that do."
        )


def position(view: Any) -> Hashable:
    """Return what tells one state from another: all but its ply."""
    return _fields_but_ply(view.__class__)(view)


@lru_cache(maxsize=32)
def _fields_but_ply(kind: type) -> Callable[[Any], Hashable]:
    if not attrs.has(kind):
        raise InvalidArgumentError(f"solve needs frozen attrs states, not a {kind.__name__}.")
    names = [field.name for field in attrs.fields(kind) if field.eq and field.name != "ply"]
    return attrgetter("__class__", *names)


def _at(state: Any, ply: int) -> Any:
    return (evolve_unchecked if isinstance(state, BaseState) else attrs.evolve)(state, ply=ply)


def explore(game: AnyGame, state: Any, bots: Sequence[Any], max_states: int) -> list[Node]:
    """Return the nodes that can be reached, the given state's first. Each is its mover's view."""
    view = movers_view(game, state)
    numbers, nodes = {position(view): 0}, [Node(_at(view, 0), [])]
    steps, max_steps = 0, STEPS_PER_STATE * max(max_states, MAX_STATES)
    for done, (here, choices) in enumerate(nodes, 1):
        if here.over:
            continue
        actions, bot = game.legal_actions(here), bots[here.to_move]
        if not actions or (bot is not None and len(actions) > 1):
            actions = (ask(game, here, actions, bot, _NoDraws()),)
        for action in actions:
            chances: defaultdict[int, float] = defaultdict(float)
            for ways, after, _ in branches(game, here, action):
                view = _next_view(game, here, after)
                number = numbers.setdefault(
                    view.winner if view.over else position(view), len(nodes)
                )
                if number == len(nodes):
                    nodes.append(Node(_at(view, 0), []))
                chances[number] += 1 / ways
                steps += 1
            choices.append(Choice(action, tuple(chances), tuple(chances.values())))
            # The states that wait will take about as many steps each as those that are done.
            foreseen = steps * len(nodes) / done if steps > max_steps / 20 else steps
            if len(nodes) > max_states or foreseen > max_steps:
                raise LimitError(
                    f"{game.name} is too large to solve from this state: it has more than "
                    f"max_states={max_states:,} states, or would take more than {max_steps:,} "
                    "steps to list. Use smaller rules, or simulate for an estimate. "
                    "solve also takes a larger max_states."
                )
        if done <= 100 or done % 100 == 0:
            _check_ignores_ply(game, here, done)
    return nodes


def _next_view(game: AnyGame, before: Any, after: Any) -> Any:
    view = game.view(after, after.to_move)
    passed = view is not after and after.to_move != before.to_move and not after.over
    if passed and game.view(after, before.to_move) != view:
        raise InvalidArgumentError(
            f"solve cannot work out {game.name}, in which one seat knows what another does not. "
            "Use simulate for an estimate."
        )
    return view


def _check_ignores_ply(game: AnyGame, state: Any, salt: int) -> None:
    """Try a state at other plies. A rule that reads the ply would make the odds wrong."""

    def results(ply: int) -> list[object]:
        here = _at(state, ply)
        steps = (game.step(here, each, _AnyPly(Seeded(salt))) for each in game.legal_actions(here))
        return [position(after) for after, _ in steps]

    if not results(0) == results(salt % 101) == results(MAX_PLIES + 1):
        raise InvalidArgumentError(
            f"solve ignores ply, but the rules of {game.name} read it. Count the moves in extra, "
            "or use simulate for an estimate."
        )


class _AnyPly(NamedTuple):
    dice: Seeded

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        return self.dice.roll(sides, 0, index)


def components(nodes: list[Node]) -> Iterator[list[int]]:
    """Yield the strongly connected components, each after all that it leads to.

    This is Tarjan's algorithm without recursion. A component lists its nodes in the order in which
    the search left them, so most come after those that they lead to.
    """
    done = len(nodes) + 1
    entered, low = [0] * len(nodes), [0] * len(nodes)
    waiting: list[int] = []
    path: list[tuple[int, Iterator[int], int]] = []
    clock = 0

    def enter(node: int) -> None:
        nonlocal clock
        entered[node] = low[node] = clock = clock + 1
        targets = (target for choice in nodes[node].choices for target in choice.targets)
        path.append((node, targets, len(waiting)))

    enter(0)
    while path:
        node, targets, mark = path[-1]
        for target in targets:
            if not entered[target]:
                enter(target)
                break
            low[node] = min(low[node], low[target])
        else:
            path.pop()
            waiting.append(node)
            if low[node] < entered[node]:
                low[path[-1][0]] = min(low[path[-1][0]], low[node])
                continue
            yield waiting[mark:]
            for member in waiting[mark:]:
                low[member] = done
            del waiting[mark:]
