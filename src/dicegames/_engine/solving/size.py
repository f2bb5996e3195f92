"""Seeing early that a game is too large, and saying what makes it so."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random
from typing import Any

import attrs

from dicegames._core.errors import LimitError
from dicegames._core.extras import pairs_in
from dicegames._core.messages import printable
from dicegames._core.protocols import A, E, S
from dicegames._engine.arguments import AnyGame
from dicegames._engine.games.lookup import refereed_of
from dicegames._engine.solving.assumptions import RandomDice
from dicegames._engine.solving.moves import Moves

REMEDY = "Try smaller rules or a larger max_states, or use simulate for an estimate."
# A walk that has found so many states, or made so many steps, estimates the number of all states.
STATES_TO_FORESEE, STEPS_TO_FORESEE = 5_000, 30_000
SITUATIONS_TO_FORESEE = 3_000  # The same, for the factored solver.
FIRST_SAMPLE, LAST_SAMPLE = 2_000, 64_000  # The least and the most steps for that estimate.
MOVES_IN_A_GAME, MOVES_IN_A_STYLE, TRIES_TO_GO_ON = 400, 25, 3
STATES_TO_EXPLAIN, MANY_VALUES = 20_000, 20


def foresee(moves: Moves[S, A, E], limit: int, key: Callable[[S], object]) -> int:
    """Estimate from random games how many keys the states have. The estimate is usually too low.

    It is the lower bound of Chao (1987), from the numbers of keys that came up in only one
    game, and in only two. The sample is doubled while the limit may be passed. Rare keys make
    the bound grow with the sample, so at the end its last growth is assumed once more.
    """
    source, games, began = Random(0), Counter[object](), moves.steps
    size, bounds = FIRST_SAMPLE, []
    while True:
        while moves.steps < began + size:
            games.update({*map(key, _play(moves, source))})
        rare = Counter(games.values())
        bounds.append(bound := len(games) + rare[1] * (rare[1] - 1) // (2 * rare[2] + 2))
        is_sure = bound > limit and rare[2] > MOVES_IN_A_GAME
        if is_sure or size >= LAST_SAMPLE or bound * LAST_SAMPLE < limit * size:
            moves.steps = began
            return bound if size < LAST_SAMPLE else bound * bound // max(bounds[-3], 1)
        size *= 2


def _play(moves: Moves[S, A, E], source: Random) -> Iterator[S]:
    """Play a game that goes to unusual places: it avoids endings, and favours faces and actions."""
    state, dice, skew = moves.task.start, RandomDice(source), 1.0
    for number in range(MOVES_IN_A_GAME):
        if number % MOVES_IN_A_STYLE == 0:
            dice.first, dice.share = source.random(), source.choice([0.5, 0.8, 1.0])
            skew = 2 ** source.uniform(-4, 4)
        plans = moves.plans(before := moves.blinded(state))
        for tries in range(TRIES_TO_GO_ON):
            plan = plans[int(source.random() ** skew * len(plans)) % len(plans)]
            state = moves.step(
                before, source.choice(plan)[0], RandomDice(source) if tries else dice
            )[0]
            if not state.over:
                break
        else:
            return
        yield state


def too_large(game: AnyGame, excess: str, states: Iterable[Any], remedy: str) -> LimitError:
    """Return the error for a game that passes a limit, given some of its states."""
    memories, fields = defaultdict[str, set[object]](set), defaultdict[str, set[object]](set)
    for state in islice(states, STATES_TO_EXPLAIN):
        for name, value in (pairs_in(getattr(state, "extra", None)) or {}).items():
            memories[f"The memory {name}"].add(value)
        for field in attrs.fields(type(state)):
            if field.eq and field.name not in ("ply", "players", "coins"):
                fields[f"The state's {field.name}"].add(getattr(state, field.name))
    values = {name: len(each) for name, each in memories.items() if len(each) > 1}
    values = values or {name: len(each) for name, each in fields.items() if len(each) > MANY_VALUES}
    most = sorted(values, key=values.__getitem__)[-1:]
    causes = [f"{name} has the most values: {values[name]:,} or more." for name in most]
    house, rules = refereed_of(game), getattr(state, "rules", None)
    options = attrs.asdict(rules, recurse=False) if attrs.has(type(rules)) else {}  # type: ignore[arg-type]
    options |= {name: it.of(rules) for name, it in house._stack.options.items()} if house else {}
    if sizes := [(size, name) for name, size in options.items() if type(size) is int]:
        causes.append("The largest option is {1}={0}.".format(*max(sizes)))
    return LimitError(
        f"{printable(game.name)} is too large to work out from this state: it {excess}. "
        f"{printable(' '.join(causes))} {remedy}"
    )
