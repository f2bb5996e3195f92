"""Variants that are made by replacing some of a game's four functions."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import SupportsIndex, TypeVar, cast

import attrs

from dicegames._core.errors import (
    DiceGamesError,
    IllegalActionError,
    InvalidActionError,
    InvalidArgumentError,
    InvalidRulesError,
)
from dicegames._core.marks import Mark
from dicegames._core.messages import show
from dicegames._core.protocols import A, E, Playable, Rng, S
from dicegames._core.seeded import Seeded
from dicegames._core.states import BaseState
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.arguments import resign
from dicegames._engine.games.admission import marked
from dicegames._engine.games.base import Variant, new_token, versions_of
from dicegames._engine.games.kit import Legal, is_among
from dicegames._engine.games.lookup import AnyRefereed, classes_of, refereed_of
from dicegames._engine.games.refusals import plain_refusal
from dicegames._engine.games.stack import Stack
from dicegames._engine.games.wrapping import call, completed, is_in_wrapper, noted, passed_in

T = TypeVar("T")


@attrs.frozen(repr=False)
class Wrapped(Variant[S, A, E]):
    """A game that calls the given functions, and its base's where none is given.

    Outside those functions, its states have its own mark. Inside them, they have the *inner* mark,
    which is that of the nearest game with a referee. Wrappers that the functions call leave the
    inner mark on, so the functions can pass their states to any game between the two.
    """

    base: Playable[S, A, E]
    name: str
    version: int
    payoff: str
    merge: bool
    _defaults: object
    _new: Callable[..., S] | None
    _legal_actions: Callable[[S], tuple[A, ...]] | None
    _step: Callable[[S, A, Rng], tuple[S, tuple[E, ...]]] | None
    _view: Callable[[S, int | None], S] | None
    _token: bytes = attrs.field(eq=False, factory=new_token)

    _refereed: AnyRefereed | None = attrs.field(init=False, eq=False)
    _stack: Stack | None = attrs.field(init=False, eq=False)
    _mark: Mark = attrs.field(init=False, eq=False)
    _inner: Mark | None = attrs.field(init=False, eq=False)
    house_rules: tuple[type, ...] = attrs.field(init=False, eq=False)
    # Whether a house rule or a replaced legal_actions may forbid an action that step would allow.
    _is_narrowed: bool = attrs.field(init=False, eq=False)
    # The last state that it returned, with each of the two marks. The next call usually gets it.
    _last: list[tuple[object, object]] = attrs.field(init=False, eq=False, factory=lambda: [(0, 0)])

    def __attrs_post_init__(self) -> None:
        base, refereed = self.base, refereed_of(self.base)
        beneath = base._mark if isinstance(base, Variant) else None
        mark = attrs.evolve(
            beneath or Mark(name=self.name, version=1),
            name=self.name,
            version=self.version,
            bases=versions_of(base),
            hides=bool(self._view or not refereed or (beneath and beneath.hides)),
        )
        is_narrowed = base._is_narrowed if isinstance(base, Wrapped) else bool(beneath)
        for name, part in {
            "_refereed": refereed,
            "_stack": refereed and refereed._stack,
            "_mark": mark,
            "_inner": refereed and refereed._mark,
            "house_rules": refereed.house_rules if refereed else (),
            "_is_narrowed": is_narrowed or self._legal_actions is not None,
        }.items():
            object.__setattr__(self, name, part)

    def new(self, rules: object = None, rng: Rng | None = None, **by_hand: object) -> S:
        """Start a game."""
        made: list[object] = []
        new: Callable[..., S] = self._new or self.base.new
        state = call(made, partial(new, **by_hand), self._defaults if rules is None else rules, rng)
        return self._outward(noted(completed(state, made)))

    def legal_actions(self, state: S) -> tuple[A, ...]:
        """List the actions that the seat to move may take."""
        state = self._inward(state)
        return call([state], self._legal_actions or self.base.legal_actions, state)

    def every_action(self, state: S) -> tuple[A, ...]:
        """List every action that can ever be legal."""
        if self._refereed is None:
            raise InvalidArgumentError(f"{show(self)} has no referee to list its actions.")
        return self._refereed.every_action(self._inward(state))

    def step(self, state: S, action: A, rng: Rng) -> tuple[S, tuple[E, ...]]:
        """Make one move for the seat that is to move."""
        if self._is_narrowed and not is_among(action, legal := self.legal_actions(state)):
            raise self._refusal(state, action, legal)
        made: list[object] = [state := self._inward(state)]
        result = call(made, self._step or self.base.step, state, action, rng)
        if type(result) is not tuple or len(result) != 2:
            return result  # check_game explains this mistake.
        return self._outward(noted(completed(result[0], made))), result[1]

    def resign(self, state: S, seat: SupportsIndex) -> tuple[S, tuple[E, ...]]:
        """Let a seat resign."""
        after, events = call([], resign, self.base, self._inward(state), seat)
        return self._outward(noted(after)), events

    def view(self, state: S, seat: int | None = None) -> S:
        """Remove from a state what one seat may not know."""
        state = self._inward(state)
        view = call([], self._view or self.base.view, state, seat)
        if self._view and isinstance(state, BaseState) and type(view) is type(state):
            # The base's hiding runs, whether or not the function has called it.
            view = evolve_unchecked(completed(view, [state]), variant=state.variant)
            view = call([], self.base.view, view, seat)
        return self._outward(view)

    def _inward(self, state: T) -> T:
        """Return a state with the inner mark. Raise if it is of another game."""
        outer, inner = self._last[0]
        if state is outer:
            return cast("T", inner)
        state = passed_in(state)
        if not isinstance(state, BaseState):
            return state
        if state.variant == self._inner and (self._inner is None or is_in_wrapper()):
            return state
        return evolve_unchecked(marked(state, self._mark, self.name), variant=self._inner)

    def _outward(self, state: T) -> T:
        """Return a state with this game's own mark, unless it goes to a wrapper's function."""
        if not isinstance(state, BaseState):
            return state
        if (mark := state.variant) is not self._inner and mark and not self._mark.hides:
            self._check_base(mark)
        if is_in_wrapper():
            return state
        outer = evolve_unchecked(state, variant=self._mark)
        if state.variant is self._inner:
            self._last[0] = outer, state
        return outer

    def _check_base(self, mark: Mark) -> None:
        """Raise for a state with secrets that this game's views would not hide."""
        if mark.hides or (mark.secrets and mark.name not in (self.name, *dict(self._mark.bases))):
            raise InvalidRulesError(
                f"A function of {show(self.name)} returned a state of {show(mark.name)}, which has "
                f"secrets. Pass that game to variant as the base, and not {show(self.base.name)}."
            )

    def _admitted(self, state: S) -> S:
        state = self._inward(state)
        if self._refereed and type(state) is self._refereed.State:
            state = self._refereed._admitted(state)
        return self._outward(state)

    def _refusal(self, state: S, action: object, legal: Legal) -> DiceGamesError:
        state, reason = self._inward(state), "not_allowed"
        is_known = type(action) in map(type, legal)
        if self._refereed and type(state) is self._refereed.State:
            error = self._refereed._refusal(state, action, legal)
            if isinstance(error, IllegalActionError):
                is_known, reason = True, error.reason
        if not is_known and attrs.has(type(action)):
            is_known = True
            try:  # With any dice, step raises InvalidActionError only for an unknown action.
                call([], self._step or self.base.step, state, action, Seeded(0))
            except Exception as error:
                is_known = not isinstance(error, InvalidActionError)
        return plain_refusal(self.name, state, action, legal, reason if is_known else None)

    def _classes(self) -> tuple[type, object]:
        if self._new is not None:  # It may have other states and default rules than the base.
            with suppress(DiceGamesError):  # It does not accept None as rules.
                state = self.new(None, Seeded(0))
                return type(state), self._defaults or state.rules
        kind, rules = classes_of(self.base)
        return kind, self._defaults or rules


def replaces_a_function(game: object) -> bool:
    """Return whether a game, or a variant beneath it, replaces one of the four functions."""
    if not isinstance(game, Wrapped):
        return False
    own = game._new, game._legal_actions, game._step, game._view
    return any(own) or replaces_a_function(game.base)
