"""Variants that are made of house rules."""

from functools import lru_cache
from typing import Any

import attrs

from dicegames._core.fields import MismatchError
from dicegames._core.protocols import Rng, S
from dicegames._engine.builtin import BUILT_IN
from dicegames._engine.games import AnyGame
from dicegames._engine.variants.base import Variant, root_of
from dicegames._engine.variants.house import House

_House = House[Any, Any]


@attrs.frozen(repr=False)
class Refereed(Variant[S, object, object]):
    """A game whose functions come from its house rules and those of its base."""

    base: AnyGame
    name: str
    merge: bool
    _rules: tuple[type, ...]
    _rulebook: _House = attrs.field(init=False, eq=False)

    @_rulebook.default
    def _stacked(self) -> _House:
        beneath = self.base.house_rules if isinstance(self.base, Variant) else ()
        return _house(root_of(self.base).name, (*self._rules, *beneath))

    def new(self, rules: object = None, rng: Rng | None = None, **by_hand: object) -> S:
        house = self._rulebook
        try:
            state: S = house.base.start(house, rules, rng, **by_hand)
        except MismatchError as mismatch:
            raise house.blame(mismatch) from None
        return state

    def legal_actions(self, state: S) -> tuple[object, ...]:
        try:
            return self._rulebook.legal_actions(state)
        except MismatchError as mismatch:
            raise self._rulebook.blame(mismatch) from None

    def every_action(self, state: S) -> tuple[object, ...]:
        try:
            return self._rulebook.every_action(state)
        except MismatchError as mismatch:
            raise self._rulebook.blame(mismatch) from None

    def step(self, state: S, action: object, rng: Rng) -> tuple[S, tuple[object, ...]]:
        try:
            return self._rulebook.step(state, action, rng)
        except MismatchError as mismatch:
            raise self._rulebook.blame(mismatch) from None

    def view(self, state: S, seat: int | None = None) -> S:
        try:
            view: S = self._rulebook.view(state, seat)
        except MismatchError as mismatch:
            raise self._rulebook.blame(mismatch) from None
        return view

    @property
    def State(self) -> type[S]:  # noqa: N802
        return self._rulebook.state

    def _default_rules(self) -> object:
        return self._rulebook.base.game.Rules()


@lru_cache(maxsize=32)
def _house(game: str, rules: tuple[type, ...]) -> _House:
    """Stack rules only once, though a worker unpickles their variant for every chunk of games."""
    return House(BUILT_IN[game], rules)
