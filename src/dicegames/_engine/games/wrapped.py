"""Variants that are made by replacing some of a game's four functions."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, SupportsIndex, TypeVar, cast

import attrs

from dicegames._core.errors import (
    DiceGamesError,
    IllegalActionError,
    InvalidActionError,
    InvalidArgumentError,
)
from dicegames._core.marks import Mark
from dicegames._core.messages import show
from dicegames._core.protocols import A, E, Game, Rng, S
from dicegames._core.rolling import KeptDice
from dicegames._core.seeded import Seeded
from dicegames._core.states import BaseState
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.arguments import resign
from dicegames._engine.games.admission import marked
from dicegames._engine.games.base import Variant, new_token
from dicegames._engine.games.kit import Legal, is_among
from dicegames._engine.games.lookup import AnyRefereed, classes_of, refereed_of
from dicegames._engine.games.refusals import plain_refusal
from dicegames._engine.games.stack import Stack

T = TypeVar("T")


@attrs.frozen(repr=False)
class Wrapped(Variant[S, A, E]):
    """A game that calls the given functions, and its base's where none is given.

    The functions get states with the mark of the nearest game that has a referee, which every
    wrapper of that game accepts too.
    """

    base: Game[S, A, E]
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
    house_rules: tuple[type, ...] = attrs.field(init=False, eq=False)
    # The last state that it marked, and the same state for its base. The next call usually gets it.
    _last: list[tuple[object, object]] = attrs.field(init=False, eq=False, factory=lambda: [(0, 0)])

    def __attrs_post_init__(self) -> None:
        refereed, own = refereed_of(self.base), Mark(name=self.name, version=self.version)
        beneath = (self.base._mark if isinstance(self.base, Variant) else None) or own
        hides = beneath.hides or self._view is not None
        for name, part in {
            "_refereed": refereed,
            "_stack": refereed and refereed._stack,
            "_mark": attrs.evolve(beneath, name=self.name, version=self.version, hides=hides),
            "house_rules": refereed.house_rules if refereed else (),
        }.items():
            object.__setattr__(self, name, part)

    def new(self, rules: object = None, rng: Rng | None = None, **by_hand: object) -> S:
        """Start a game."""
        rules = self._defaults if rules is None else rules
        return self._own((self._new or self.base.new)(rules, rng, **by_hand))

    def legal_actions(self, state: S) -> tuple[A, ...]:
        """List the actions that the seat to move may take."""
        return (self._legal_actions or self.base.legal_actions)(self._for_base(state))

    def every_action(self, state: S) -> tuple[A, ...]:
        """List every action that can ever be legal."""
        if self._refereed is None:
            raise InvalidArgumentError(f"{show(self)} has no referee to list its actions.")
        return self._refereed.every_action(self._for_base(state))

    def view(self, state: S, seat: int | None = None) -> S:
        """Remove from a state what one seat may not know."""
        state = self._for_base(state)
        if self._view is None:
            return self._own(self.base.view(state, seat))
        view = _completed(self._view(state, seat), lambda: self.base.view(state, seat))
        if isinstance(state, BaseState) and type(view) is type(state):
            # The base's hiding runs, whether or not the function has called it.
            view = self.base.view(evolve_unchecked(view, variant=state.variant), seat)
        return self._own(view)

    def resign(self, state: S, seat: SupportsIndex) -> tuple[S, tuple[E, ...]]:
        """Let a seat resign."""
        after, events = resign(self.base, self._for_base(state), seat)
        return self._own(after), events

    def step(self, state: S, action: A, rng: Rng) -> tuple[S, tuple[E, ...]]:
        """Make one move for the seat that is to move."""
        state = self._for_base(state)
        if self._narrowed() and not is_among(action, legal := self.legal_actions(state)):
            raise self._refusal(state, action, legal)
        dice = KeptDice(rng) if self._step and self._stack and self._stack.questions else rng
        result = (self._step or self.base.step)(state, action, dice)
        if type(result) is not tuple or len(result) != 2:
            return result  # check_game explains this mistake.

        after = result[0]
        if isinstance(dice, KeptDice) or getattr(state, "resigned", None):
            after = _completed(after, lambda: self._usual(state, action, dice), state)
        return self._own(after), result[1]

    def _usual(self, state: S, action: A, dice: Rng) -> S:
        """Return what the base makes of a move with the same dice, if it may ask a question."""
        if isinstance(dice, KeptDice):
            with suppress(DiceGamesError):
                return self.base.step(state, action, dice.again())[0]
        return state

    def _admitted(self, state: S) -> S:
        state = self._for_base(state)
        if self._refereed and type(state) is self._refereed.State:
            state = self._refereed._admitted(state)
        return self._own(state)

    def _for_base(self, state: T) -> T:
        own, twin = self._last[0]
        inner = self._refereed._mark if self._refereed else None
        if state is own:
            return cast("T", twin)
        if not isinstance(state, BaseState) or state.variant is inner:
            return state
        return evolve_unchecked(marked(state, self._mark, self.name), variant=inner)

    def _own(self, state: T) -> T:
        if not isinstance(state, BaseState) or state.variant is self._mark:
            return state
        own = evolve_unchecked(state, variant=self._mark)
        if state.variant is (self._refereed and self._refereed._mark):
            self._last[0] = own, state
        return own

    def _narrowed(self) -> bool:
        """Return whether the action must be checked before ``step`` is called.

        A ``step`` function does not know what a replaced ``legal_actions`` or a house rule forbids.
        """
        if isinstance(self.base, Wrapped):
            return self._legal_actions is not None or self.base._narrowed()
        return self._legal_actions is not None or isinstance(self.base, Variant)

    def _refusal(self, state: S, action: Any, legal: Legal) -> DiceGamesError:
        state, reason = self._for_base(state), "not_allowed"
        is_known = type(action) in map(type, legal)
        if self._refereed and type(state) is self._refereed._kit.state:
            error = self._refereed._refusal(state, action, legal)
            if isinstance(error, IllegalActionError):
                is_known, reason = True, error.reason
        if not is_known and attrs.has(type(action)):
            is_known = True
            try:  # With any dice, step raises InvalidActionError only for an unknown action.
                (self._step or self.base.step)(state, cast("A", action), Seeded(0))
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


def _completed(made: T, usual: Callable[[], object], before: object = None) -> T:
    """Give a state that a function built anew what it has left out.

    That is who has resigned, and the open question. ``usual`` returns the base's own result.
    """
    if not isinstance(made, BaseState) or made.variant is not None:
        return made
    base: Any = usual()
    changes = {}
    if getattr(base, "resigned", ()) and not getattr(made, "resigned", True):
        changes["resigned"] = base.resigned
    if getattr(base, "question", None) and base is not before and not (made.over or made.question):
        changes |= {"question": base.question, "to_move": base.to_move}
    return evolve_unchecked(made, **changes, _sound=False, _game=None) if changes else made


def replaces_a_function(game: object) -> bool:
    """Return whether a game, or a variant beneath it, replaces one of the four functions."""
    if not isinstance(game, Wrapped):
        return False
    own = game._new, game._legal_actions, game._step, game._view
    return any(own) or replaces_a_function(game.base)
