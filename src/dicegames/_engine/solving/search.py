"""The bots that look ahead."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Generic, cast

import attrs

from dicegames._core.best import best, ending_of, summed
from dicegames._core.messages import printable
from dicegames._core.protocols import A, Game, S
from dicegames._core.seeded import Seeded
from dicegames._engine.arguments import AnyGame
from dicegames._engine.games.base import new_token
from dicegames._engine.games.lookup import built_in
from dicegames._engine.playing.asking import BotRandom, SearchBot
from dicegames._engine.solving.analysis import advice, payoff_in, solved_action

MAX_PLAYOUT_PLIES = 10_000


@attrs.frozen(repr=False)
class Optimal(SearchBot, Generic[S, A]):
    """The bot that plays best. Its unpickled copies have the same ``token``: see `_revive`."""

    game: Game[S, A, object]
    token: bytes = attrs.field(eq=False, factory=new_token)

    def __repr__(self) -> str:
        return f"bots.optimal({printable(self.game.name)})"

    def __reduce__(self) -> tuple[object, ...]:
        return _revive, (self.game, self.token)

    def __call__(self, state: S, actions: Sequence[A], rng: Random) -> A:
        game, known = self.game, built_in(self.game)
        if len(actions) == 1:
            return actions[0]
        choice: A
        if known and known._kit.best_action:
            choice = cast("A", known._kit.best_action(state, game.legal_actions(state)))
        elif hasattr(game, "odds"):
            choice = next(iter(advice(game, state)))
        else:
            choice = solved_action(game, state)
        if any(choice is action for action in actions) or choice in actions:
            return choice
        return next((each for each in advice(game, state) if each in actions), choice)


def _revive(game: AnyGame, token: bytes) -> object:
    """Give all copies of a bot in a worker the same game, so that they share its solves."""
    return Optimal(_first_game(token).setdefault(token, game), token)


@lru_cache(maxsize=4)
def _first_game(token: bytes) -> dict[bytes, AnyGame]:
    return {}


@attrs.frozen(repr=False)
class MonteCarlo(SearchBot, Generic[S, A]):
    """The bot that tries each action in random games."""

    game: Game[S, A, object]
    playouts: int

    def __repr__(self) -> str:
        return f"bots.monte_carlo({printable(self.game.name)}, playouts={self.playouts})"

    def __call__(self, state: S, actions: Sequence[A], rng: Random) -> A:
        view = self.game.view(state, state.to_move)
        # Every action is tried with the same seeds, so that luck does not decide between them.
        seeds = [rng.getrandbits(64) for _ in range(self.playouts)]
        payoff, means = payoff_in(self.game, state), []
        for action in actions:
            ends = [payoff.at(ending_of(self._playout(view, action, seed))) for seed in seeds]
            means.append(tuple(total / self.playouts for total in summed(ends)))
        return actions[best(state.to_move, means, payoff.lead)]

    def _playout(self, state: S, action: A, seed: int) -> S:
        game, dice, chooser = self.game, Seeded(seed), BotRandom(~seed)
        for _ in range(MAX_PLAYOUT_PLIES):
            state = game.step(state, action, dice)[0]
            if state.over:
                break
            actions = game.legal_actions(state)
            action = actions[0] if len(actions) == 1 else chooser.choice(actions)
        return state
