"""The bots that look ahead."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any

import attrs

from dicegames._core.best import best
from dicegames._core.seeded import Seeded
from dicegames._engine.builtin import built_in
from dicegames._engine.games import AnyGame, portable
from dicegames._engine.playing.asking import BotRandom, SearchBot
from dicegames._engine.solving.analysis import advice, solved
from dicegames._engine.solving.graph import MAX_STATES, position
from dicegames._engine.solving.outcomes import movers_view

MAX_PLAYOUT_PLIES = 10_000


@attrs.frozen(repr=False)
class Optimal(SearchBot):
    """The bot that plays best. It remembers what `solve` found, for games that need it."""

    game: AnyGame
    token: bytes = attrs.field(eq=False)
    policy: dict[Any, Any] = attrs.field(eq=False, factory=dict)

    def __repr__(self) -> str:
        return f"bots.optimal({self.game.name})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _revive, (portable(self.game), self.token)

    def __call__(self, state: Any, actions: Sequence[Any], rng: Random) -> Any:
        game, known = self.game, built_in(self.game)
        if len(actions) == 1:
            return actions[0]
        if known and known.best_action:
            choice = known.best_action(state)
        elif hasattr(game, "odds"):
            choice = next(iter(advice(game, state)))
        else:
            choice = self._solved_choice(state)
        if any(choice is action for action in actions) or choice in actions:
            return choice
        return next((each for each in advice(game, state) if each in actions), choice)

    def _solved_choice(self, state: Any) -> Any:
        choice = self.policy.get(position(movers_view(self.game, state)))
        if choice is None:
            values = solved(self.game, state)
            if len(self.policy) > MAX_STATES:
                self.policy.clear()
            self.policy.update(
                {
                    position(node.state): node.choices[chosen].action
                    for node, chosen in zip(values.nodes, values.chosen, strict=True)
                    if len(node.choices) > 1
                }
            )
            choice = values.nodes[0].choices[values.chosen[0]].action
        return choice


def _revive(game: AnyGame, token: bytes) -> Optimal:
    return Optimal(game, token, _policy(token))


@lru_cache(maxsize=4)
def _policy(token: bytes) -> dict[Any, Any]:
    """Let the copies of one bot that reach a worker, chunk after chunk, solve only once."""
    return {}


@attrs.frozen(repr=False)
class MonteCarlo(SearchBot):
    """The bot that tries each action in random games."""

    game: AnyGame
    playouts: int

    def __repr__(self) -> str:
        return f"bots.monte_carlo({self.game.name}, playouts={self.playouts})"

    def __call__(self, state: Any, actions: Sequence[Any], rng: Random) -> Any:
        view = self.game.view(state, state.to_move)
        # Every action meets the same dice, so that luck does not decide between them.
        seeds = [rng.getrandbits(64) for _ in range(self.playouts)]
        rates = []
        for action in actions:
            winners = [self._playout(view, action, seed) for seed in seeds]
            rates.append([winners.count(seat) / self.playouts for seat in range(state.seats)])
        return actions[best(state.to_move, rates)]

    def _playout(self, state: Any, action: Any, seed: int) -> Any:
        game, dice, chooser = self.game, Seeded(seed), BotRandom(~seed)
        for _ in range(MAX_PLAYOUT_PLIES):
            state = game.step(state, action, dice)[0]
            if state.over:
                break
            actions = game.legal_actions(state)
            action = actions[0] if len(actions) == 1 else chooser.choice(actions)
        return state.winner
