"""Variants that are made of house rules."""

import os
from functools import lru_cache, partial
from typing import Any, SupportsIndex

import attrs

from dicegames._core.protocols import Rng, S
from dicegames._engine.arguments import AnyGame
from dicegames._engine.builtin import BUILT_IN
from dicegames._engine.games.base import Variant, root_of
from dicegames._engine.games.house import House

_House = House[Any, Any]


@attrs.frozen(repr=False)
class Refereed(Variant[S, object, object]):
    """A game whose functions come from its house rules and those of its base."""

    base: AnyGame
    name: str
    merge: bool
    _defaults: object
    _rules: tuple[type, ...]
    _token: bytes = attrs.field(eq=False, factory=partial(os.urandom, 16))
    _rulebook: _House = attrs.field(init=False, eq=False)

    @_rulebook.default
    def _stacked(self) -> _House:
        beneath = self.base.house_rules if isinstance(self.base, Variant) else ()
        return _house(root_of(self.base).name, (*self._rules, *beneath), self._token)

    def __reduce__(self) -> tuple[object, ...]:
        return Refereed, (
            self.base,
            self.name,
            self.merge,
            self._defaults,
            self._rules,
            self._token,
        )

    def new(self, rules: object = None, rng: Rng | None = None, **by_hand: object) -> S:
        rules = self._defaults if rules is None else rules
        state: S = self._rulebook.base.start(self._rulebook, rules, rng, **by_hand)
        return self._marked(state)

    def legal_actions(self, state: S) -> tuple[object, ...]:
        return self._rulebook.legal_actions(state)

    def step(self, state: S, action: object, rng: Rng) -> tuple[S, tuple[object, ...]]:
        result = self._rulebook.step(state, action, rng)
        if result[0]._variant is not self:
            self._marked(result[0])
        return result

    def resign(self, state: S, seat: SupportsIndex) -> tuple[S, tuple[object, ...]]:
        after, events = self._rulebook.resign(state, seat)
        return self._marked(after), events

    def view(self, state: S, seat: int | None = None) -> S:
        view: S = self._rulebook.view(state, seat)
        return view


@lru_cache(maxsize=32)
def _house(game: str, rules: tuple[type, ...], token: bytes) -> _House:
    """Build the rulebook, with a cache: a worker unpickles its variant for every chunk of games."""
    return House(BUILT_IN[game], rules)
