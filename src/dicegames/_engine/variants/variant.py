"""House rules: games made from other games."""

from collections.abc import Callable
from typing import Any, TypeVar, overload

import attrs

from dicegames._core.errors import (
    IllegalActionError,
    InvalidActionError,
    InvalidArgumentError,
    show,
)
from dicegames._core.protocols import A, E, Game, Rng, S
from dicegames._core.seeded import Seeded
from dicegames._engine.builtin import BUILT_IN
from dicegames._engine.games import AnyGame, HoldsGame, check_is_game

A2 = TypeVar("A2")
E2 = TypeVar("E2")


@attrs.frozen(repr=False)
class Variant(HoldsGame):
    """A `Game` with some functions replaced. It has no ``odds``, as the base's would be wrong."""

    _base: AnyGame
    name: str
    _new: Callable[..., Any] | None
    _legal_actions: Callable[..., Any] | None
    _step: Callable[..., Any] | None
    _view: Callable[..., Any] | None

    def __repr__(self) -> str:
        return f"<variant {self.name!r} of {self._base.name}>"

    def new(self, rules: Any = None, rng: Rng | None = None, **by_hand: Any) -> Any:
        return (self._new or self._base.new)(rules, rng, **by_hand)

    def legal_actions(self, state: Any) -> Any:
        return (self._legal_actions or self._base.legal_actions)(state)

    def view(self, state: Any, seat: int | None = None) -> Any:
        return (self._view or self._base.view)(state, seat)

    def step(self, state: Any, action: Any, rng: Rng) -> Any:
        step = self._step or self._base.step
        if self._narrowed():
            legal = self.legal_actions(state)
            if not any(type(each) is type(action) and each == action for each in legal):
                error = IllegalActionError if self._knows(state, action) else InvalidActionError
                reason = f"Legal actions: {show(legal)}." if legal else "The game is over."
                raise error(f"{show(action)} is not allowed now in {self.name}. {reason}")
        return step(state, action, rng)

    def _knows(self, state: Any, action: object) -> bool:
        """Tell an action that a house rule forbids from junk, by a trial with throwaway dice."""
        if not attrs.has(type(action)):
            return False
        try:
            (self._step or self._base.step)(state, action, Seeded(0))
        except Exception as error:
            return not isinstance(error, InvalidActionError)
        return True

    def _narrowed(self) -> bool:
        """Tell whether ``step`` may not know which actions are legal."""
        inherited = isinstance(self._base, Variant) and self._base._narrowed()
        return inherited or self._legal_actions is not None


@overload
def variant(
    base: Game[S, A, E],
    *,
    name: str,
    new: Callable[[Any, Any], S] | None = None,
    legal_actions: Callable[[S], tuple[A, ...]] | None = None,
    step: None = None,
    view: Callable[[S, int | None], S] | None = None,
) -> Game[S, A, E]: ...
@overload
def variant(
    base: Game[S, Any, Any],
    *,
    name: str,
    new: Callable[[Any, Any], S] | None = None,
    legal_actions: Callable[[S], tuple[A2, ...]] | None = None,
    step: Callable[[S, A2, Rng], tuple[S, tuple[E2, ...]]],
    view: Callable[[S, int | None], S] | None = None,
) -> Game[S, A2, E2]: ...
def variant(
    base: AnyGame,
    *,
    name: str,
    new: Callable[..., Any] | None = None,
    legal_actions: Callable[..., Any] | None = None,
    step: Callable[..., Any] | None = None,
    view: Callable[..., Any] | None = None,
) -> AnyGame:
    """Return a game that is ``base`` with some of its functions replaced.

    It never keeps the base's ``odds``. It pickles if the functions do.

    Args:
        base: The game to start from, which may be a variant.
        name: A name of its own. Saved records carry it.
        new: Called as ``new(rules, rng)``.
        legal_actions: Called as ``legal_actions(state)``. The variant then refuses any action
            that is not listed, so forbidding one needs no ``step``.
        step: Called as ``step(state, action, rng)``.
        view: Called as ``view(state, seat)``.
    """
    check_is_game(base, "base")
    if not isinstance(name, str) or not name or name in BUILT_IN or name == base.name:
        raise InvalidArgumentError(
            f"name must be a str that no built-in game or the base has, not {show(name)}: "
            "saved records tell games apart by it."
        )
    functions = {"new": new, "legal_actions": legal_actions, "step": step, "view": view}
    for part, function in functions.items():
        if function is not None and not callable(function):
            raise InvalidArgumentError(f"{part} must be a function or None, not {show(function)}.")
    return Variant(base, name, *functions.values())
