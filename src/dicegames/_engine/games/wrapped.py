"""Variants that are made by replacing some of a game's four functions."""

import os
from collections.abc import Callable
from functools import partial

import attrs

from dicegames._core.errors import (
    DiceGamesError,
    InvalidActionError,
)
from dicegames._core.protocols import A, E, Game, Rng, S
from dicegames._core.rulebook import is_among
from dicegames._core.seeded import Seeded
from dicegames._engine.games.base import Variant
from dicegames._engine.games.refusals import refusal


@attrs.frozen(repr=False)
class Wrapped(Variant[S, A, E]):
    """A game that calls the given functions, and its base's where none is given."""

    base: Game[S, A, E]
    name: str
    merge: bool
    _defaults: object
    _new: Callable[..., S] | None
    _legal_actions: Callable[[S], tuple[A, ...]] | None
    _step: Callable[[S, A, Rng], tuple[S, tuple[E, ...]]] | None
    _view: Callable[[S, int | None], S] | None
    _token: bytes = attrs.field(eq=False, factory=partial(os.urandom, 16))

    def new(self, rules: object = None, rng: Rng | None = None, **by_hand: object) -> S:
        rules = self._defaults if rules is None else rules
        return self._marked((self._new or self.base.new)(rules, rng, **by_hand))

    def legal_actions(self, state: S) -> tuple[A, ...]:
        return (self._legal_actions or self.base.legal_actions)(state)

    def view(self, state: S, seat: int | None = None) -> S:
        return (self._view or self.base.view)(state, seat)

    def step(self, state: S, action: A, rng: Rng) -> tuple[S, tuple[E, ...]]:
        if self._narrowed() and not is_among(action, legal := self.legal_actions(state)):
            raise refusal(self, state, action, legal)
        result = (self._step or self.base.step)(state, action, rng)
        if self._view is not None and type(result) is tuple:
            self._marked(result[0])
        return result

    def _narrowed(self) -> bool:
        """Return whether the action must be checked before ``step`` is called.

        A ``step`` function does not know what a replaced ``legal_actions`` or a house rule forbids.
        """
        if isinstance(self.base, Wrapped):
            return self._legal_actions is not None or self.base._narrowed()
        return self._legal_actions is not None or isinstance(self.base, Variant)

    def _knows(self, state: S, action: A) -> bool:
        """Try ``step`` with any dice. The action is unknown if that raises `InvalidActionError`."""
        if not attrs.has(type(action)):
            return False
        try:
            (self._step or self.base.step)(state, action, Seeded(0))
        except Exception as error:
            return not isinstance(error, InvalidActionError)
        return True

    def _sample(self) -> S | None:
        if self._new is None:
            return None
        try:
            return self.new(None, Seeded(0))
        # This new does not accept None as rules, so the base's default rules are used.
        except DiceGamesError:
            return None


def replaces_a_function(game: object) -> bool:
    """Return whether a game, or a variant beneath it, replaces one of the four functions."""
    if not isinstance(game, Wrapped):
        return False
    own = game._new, game._legal_actions, game._step, game._view
    return any(own) or replaces_a_function(game.base)
