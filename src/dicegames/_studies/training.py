"""A quick bot for a game that is too long for a search at each move.

The bot has a weight for each pair of an action and a fact, such as "at_risk is 12". An action's
chance grows with the sum of its weights for the facts of the view. The weights are learned in games
against itself, by the method REINFORCE (Williams, 1992). In a variant, the bot starts with a
preference for the action of the base game's ``heuristic``.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import repeat
from math import exp, sqrt
from random import Random
from typing import NamedTuple

import attrs

from dicegames._core.best import Payoff, payoff_of
from dicegames._core.extras import pairs_in
from dicegames._core.protocols import A, Bot, E, PlayState, S
from dicegames._core.questions import Answer
from dicegames._core.reprs import PrintsItsRepr
from dicegames._engine.games.lookup import built_in, root_of
from dicegames._engine.simulating.estimates import Sample
from dicegames._engine.simulating.series import Series

WORK = 10_000_000  # Training ends after this much. The unit is the use of one weight.
WORK_OF_A_MOVE, WORK_OF_A_FACT = 100, 4
MAX_PLIES = 2_000  # In one game of the training.
LEARNING_RATE = 0.03
PREFERENCE = 2.0  # Added to the sum for the heuristic's action, and to those of its whole class.
# The bot is not told its seat. If it played one seat better, a fair game would seem unfair.
IGNORED_FIELDS = "to_move", "seat", "mover", "ply", "rules"


class Choice(NamedTuple):
    """A choice in a game of the training."""

    seat: int
    facts: list[str]
    chances: dict[Hashable, float]
    number: int  # The place of the chosen action in ``chances``.


@attrs.define(eq=False, repr=False)
class Trained(PrintsItsRepr):
    """The bot. ``weights[action][fact]`` is a weight, and ``games`` counts its training."""

    heuristic: Bot[PlayState, Hashable] | None
    weights: dict[Hashable, dict[str, float]] = attrs.Factory(dict)
    games: int = 0

    def __repr__(self) -> str:
        return f"<bot trained in {self.games:,} games>"

    def __call__(self, state: PlayState, actions: tuple[A, ...], rng: Random) -> A:
        return actions[self.choose(state, actions, rng).number]

    def choose(self, state: PlayState, actions: tuple[Hashable, ...], rng: Random) -> Choice:
        facts = [*_facts("", state)]
        sums = [sum(map(self.weights.get(each, {}).get, facts, repeat(0.0))) for each in actions]
        if self.heuristic and type(actions[0]) is not Answer:  # It knows no house rule's question.
            advised = self.heuristic(state, actions, rng)
            for number, action in enumerate(actions):
                sums[number] += PREFERENCE * ((action == advised) + (type(action) is type(advised)))
        highest = max(sums)
        shares = [exp(each - highest) for each in sums]
        total = sum(shares)
        chances = {action: share / total for action, share in zip(actions, shares, strict=True)}
        return Choice(state.to_move, facts, chances, rng.choices(range(len(shares)), shares)[0])

    def learn(self, choice: Choice, success: float) -> None:
        """Make a choice more likely if ``success`` is above 0, and less likely if it is below."""
        for number, (action, chance) in enumerate(choice.chances.items()):
            change = success * ((number == choice.number) - chance) / sqrt(len(choice.facts))
            weights = self.weights.setdefault(action, {})
            for fact in choice.facts:
                weights[fact] = weights.get(fact, 0.0) + LEARNING_RATE * change


def train(all_series: Sequence[Series[S, A, E]]) -> Trained:
    """Train one bot on the rules of all the series, which it plays in turn."""
    base = root_of(all_series[0].game)
    bot = Trained(getattr(base, "heuristic", None) if built_in(base) else None)
    choices, work = list[Choice](), 0
    gains = defaultdict[tuple[int, int], Sample](Sample)  # By the series and the seat.

    def bot_in_training(state: S, actions: tuple[A, ...], rng: Random) -> A:
        choices.append(bot.choose(state, actions, rng))
        return actions[choices[-1].number]

    while work < WORK:
        number = bot.games % len(all_series)
        series, seats = all_series[number], len(all_series[number].bots)
        players = [bot_in_training] * seats
        training = attrs.evolve(series, bots=players, seed="training", max_plies=MAX_PLIES)
        ending, plies, *_ = training.result(bot.games)
        payoffs = Payoff(seats, payoff_of(series.game)).at(ending or ((), None))
        success = [_success(gains[number, seat], payoffs[seat]) for seat in range(seats)]
        for choice in choices:
            bot.learn(choice, success[choice.seat])
            work += len(choice.facts) * (len(choice.chances) + WORK_OF_A_FACT)
        work += (plies + 1) * WORK_OF_A_MOVE
        choices.clear()
        bot.games += 1
    return bot


def _success(gains: Sample, gain: float) -> float:
    """Add a gain to a seat's gains. Return how many standard deviations it is above their mean."""
    gains.add(gain)
    mean = gains.total / gains.count
    variance = gains.squares / gains.count - mean**2
    return (gain - mean) / sqrt(variance) if variance > 1e-9 else 0.0


def _facts(path: str, value: object) -> Iterator[str]:
    """Split a view into facts: one for each number or word in it, with its place."""
    if isinstance(value, int | str):
        yield f"{path}={value}"
    elif isinstance(value, tuple):
        memories = pairs_in(value)
        for key, item in memories.items() if memories else enumerate(value):
            yield from _facts(f"{path}[{key}]", item)
    elif attrs.has(kind := type(value)):
        for field in attrs.fields(kind):
            if field.eq and field.name not in IGNORED_FIELDS:
                yield from _facts(f"{path}.{field.name}", getattr(value, field.name))
