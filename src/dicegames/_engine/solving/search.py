"""The bots that look ahead."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import count
from random import Random
from types import SimpleNamespace
from typing import Generic, cast

import attrs

from dicegames._core.best import best, ending_of, summed
from dicegames._core.errors import InvalidArgumentError
from dicegames._core.extras import pairs_in
from dicegames._core.messages import printable
from dicegames._core.protocols import A, Playable, S
from dicegames._core.questions import Answer
from dicegames._core.seeded import Seeded
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.arguments import AnyGame
from dicegames._engine.games.base import new_token
from dicegames._engine.games.lookup import built_in, refereed_of
from dicegames._engine.odometer import every_way
from dicegames._engine.playing.asking import BotRandom, SearchBot
from dicegames._engine.playing.seen import RecordView
from dicegames._engine.solving.analysis import advice, payoff_in, solved_action
from dicegames._engine.solving.positions import alike, position, table_of

MAX_PLAYOUT_PLIES = 10_000
STEPS_IN_A_PLAYOUT = 10  # A low guess. Comparing actions must take less time than trying them.


@attrs.frozen(repr=False)
class Optimal(SearchBot, Generic[S, A]):
    """The bot that plays best. Its unpickled copies have the same ``token``: see `_revive`."""

    game: Playable[S, A, object]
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

    game: Playable[S, A, object]
    playouts: int

    def __repr__(self) -> str:
        return f"bots.monte_carlo({printable(self.game.name)}, playouts={self.playouts})"

    @property
    def needs(self) -> str | None:
        """A rule that overrides ``hide`` makes views that can be stepped, so it needs no past."""
        house, mark = refereed_of(self.game), getattr(self.game, "_mark", None)
        if house and mark and house._stack.has_secrets and (mark.secrets or not mark.hides):
            return "history"
        return None

    def __call__(
        self,
        state: S,
        actions: Sequence[A],
        rng: Random,
        history: RecordView[S, A, object] | None = None,
    ) -> A:
        chances: Mapping[S, Fraction]
        if not self.needs:
            chances = {self.game.view(state, state.to_move): Fraction(1)}
        elif history is None:
            raise InvalidArgumentError(
                f"{self!r} needs the history of this game, to guess its secrets. Seat it in play, "
                "simulate or compare, or pass record.view(seat) as a fourth argument."
            )
        else:
            chances = history.beliefs()
        # Of the actions that are alike and have the same results, only the first is tried.
        same, kinds = alike(actions, table_of(self.game, state)), dict[object, A]()
        for action in actions:
            kinds.setdefault(self._results(chances, action) if action in same else action, action)
        actions = [*kinds.values()]
        if len(actions) == 1:
            return actions[0]
        # Every action is tried with the same seeds and secrets, so that luck does not decide.
        seeds = [rng.getrandbits(64) for _ in range(self.playouts)]
        trials = [
            *zip(rng.choices([*chances], [*chances.values()], k=len(seeds)), seeds, strict=True)
        ]
        payoff, means = payoff_in(self.game, state), []
        for action in actions:
            ends = [payoff.at(ending_of(self._playout(it, action, seed))) for it, seed in trials]
            means.append(tuple(total / self.playouts for total in summed(ends)))
        return actions[best(state.to_move, means, payoff.lead)]

    def _results(self, chances: Mapping[S, Fraction], action: A) -> object:
        """Return the chance of each position after an action, or the action if that is slow."""
        results, steps = defaultdict[object, Fraction](Fraction), count()
        for state, chance in chances.items():
            for dice in every_way(action):
                if next(steps) > self.playouts * STEPS_IN_A_PLAYOUT:
                    return action
                after = self.game.step(state, action, dice)[0]
                if self.needs:  # A secret that has not changed says nothing about the action.
                    old, new = (pairs_in(each.extra) or {} for each in (state, after))
                    changes = (new.items() - old.items()) | (old.keys() - new.keys())
                    after = evolve_unchecked(after, extra=frozenset(changes))
                results[position(after, table_of(self.game, after))] += chance / dice.ways()
        return frozenset(results.items())

    def _playout(self, state: S, action: A, seed: int) -> S:
        game, dice, chooser = self.game, Seeded(seed), BotRandom(~seed)
        # The check that an answer stays secret tries every answer. The real move will make it.
        unchecked = SimpleNamespace(roll=dice.roll, is_replay=True)
        for _ in range(MAX_PLAYOUT_PLIES):
            state = game.step(state, action, unchecked if type(action) is Answer else dice)[0]
            if state.over:
                break
            actions = game.legal_actions(state)
            action = actions[0] if len(actions) == 1 else chooser.choice(actions)
        return state
