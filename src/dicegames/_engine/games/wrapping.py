"""Calling one of a wrapper's functions, and completing the state that it returns."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import TypeVar

from dicegames._core.states import BaseState
from dicegames._core.unchecked import evolve_unchecked

T = TypeVar("T")
S = TypeVar("S", bound=BaseState)

# While a wrapper's function runs, the state that it got and those that its bases made.
_made: ContextVar[list[object] | None] = ContextVar("made", default=None)
# If this is false, `completed` adds no attributes. A migration sets it so.
completes: ContextVar[bool] = ContextVar("completes", default=True)
# While a solver watches a wrapper, the states from which house rules make their moves.
moved_from: ContextVar[list[BaseState] | None] = ContextVar("moved_from", default=None)


def call(made: list[object], function: Callable[..., T], *args: object) -> T:
    """Call a wrapper's function. Each state that a variant makes for it is added to ``made``."""
    token = _made.set(made)
    try:
        return function(*args)
    finally:
        _made.reset(token)


def is_in_wrapper() -> bool:
    """Return whether the caller is a wrapper's function."""
    return _made.get() is not None


def noted(state: T) -> T:
    """Return a state that a variant has made. If a wrapper's function asked for it, note it."""
    if (made := _made.get()) is not None:
        made.append(state)
    return state


def completed(state: T, made: Sequence[object]) -> T:
    """Give a state that a function built with ``State(...)`` the attributes that it left out.

    They come from the state in ``made`` that it is a copy of. If there is none, they come from the
    last state with the same ply, or else from the last of all.
    """
    if not isinstance(state, BaseState) or state.variant is not None:
        return state
    if not (state._is_bare or (made and getattr(made[-1], "variant", None))):
        return state
    sources = [each for each in reversed(made) if isinstance(each, type(state))]
    state = evolve_unchecked(state, _is_bare=False)
    if not (sources and completes.get()):
        return state
    sources = [each for each in sources if each.ply == state.ply] or sources
    for source in sources if len(sources) > 1 else ():
        if (copy := _filled(state, source)) == source:
            return copy
    return _filled(state, sources[0])


def passed_in(state: T) -> T:
    """Complete a state that a wrapper's function has built, and now passes to a game."""
    return completed(state, _made.get() or ()) if getattr(state, "_is_bare", False) else state


def _filled(state: S, source: BaseState) -> S:
    changes: dict[str, object] = {}
    if (resigned := getattr(source, "resigned", ())) and not getattr(state, "resigned", ()):
        changes["resigned"] = resigned
    if source.question and not (state.over or state.question):
        changes |= {"question": source.question, "to_move": source.to_move}
    if source.other_winners and not state.other_winners and state.winner == source.winner:
        changes["other_winners"] = source.other_winners
    if source.scores and not state.scores and state.over:
        changes["scores"] = source.scores
    return evolve_unchecked(state, **changes, _sound=False, _game=None) if changes else state
