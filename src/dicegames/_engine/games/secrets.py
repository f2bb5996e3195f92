"""Removing the secrets that house rules declare from a state."""

from typing import TypeVar

import attrs

from dicegames._core.hidden import HIDDEN, is_hidden
from dicegames._core.questions import Waiting
from dicegames._core.states import BaseState
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.games.stack import Stack
from dicegames._engine.games.waiting import all_waiting, paused

S = TypeVar("S", bound=BaseState)


def without_secrets(state: S, seat: int | None, stack: Stack) -> S:
    """Return a state with `HIDDEN` for each declared secret that a seat may not see."""
    changes: dict[str, object] = {}
    if stack.secrets:
        pairs = dict(state.extra or ())
        for name, memory in stack.secrets.items():
            default = memory._default_for(state.seats)
            # The pair is always made anew. A pickle shows which strs are one object.
            if (seen := memory._seen(pairs.pop(name, default), seat)) != default:
                pairs[name] = seen
        changes["extra"] = tuple(sorted(pairs.items())) or None
    if question := state.question:
        first, *later = (_seen(each, seat, stack) for each in all_waiting(question, state.to_move))
        # A later call may hold a secret memory, or an argument of a secret question. The second
        # is not hidden if a rule overrides hide, because bots make moves from such views.
        lacks_a_memory = is_hidden(changes.get("extra"))
        may_lack_args = stack.asks_in_secret and not stack.hides
        later = [
            _blank(it, stack) if lacks_a_memory or (may_lack_args and it.seen_by is None) else it
            for it in later
        ]
        changes |= paused((first, *later), question.mover, stack)
    return evolve_unchecked(state, **changes)


def _seen(item: Waiting, seat: int | None, stack: Stack) -> Waiting:
    declaration = stack.questions.get(item.name)
    if declaration and declaration.secret and seat != item.seat:
        return _blank(item, stack)
    hidden = (HIDDEN,) * len(item.args)
    return item if item.seen_by in (None, seat) else attrs.evolve(item, args=hidden)


def _blank(item: Waiting, stack: Stack) -> Waiting:
    """Hide the arguments of a call or a question, and which answers it offers."""
    declaration = stack.questions.get(item.name)
    answers = tuple(declaration.answers.values()) if declaration else ()
    return attrs.evolve(item, args=(HIDDEN,) * len(item.args), answers=answers)


def holds_hidden(state: BaseState) -> bool:
    """Return whether a state is a view that has `HIDDEN` in it."""
    waiting = all_waiting(state.question, state.to_move) if state.question else ()
    return is_hidden((state.extra, *(each.args for each in waiting)))


def hides_something(view: BaseState, seat: int | None, stack: Stack) -> bool:
    """Return whether a seat's view lacks a secret, or the answers that another seat is offered."""
    waiting = all_waiting(view.question, view.to_move) if view.question else ()
    asked = [stack.questions.get(each.name) for each in waiting if each.seat != seat]
    return holds_hidden(view) or any(each and each.secret for each in asked)
