"""Making the next state from a referee with house rules, and checking all that they can set."""

import inspect
from functools import cache
from typing import TypeVar, cast

from dicegames._core.copying import frozen
from dicegames._core.extras import is_hashable
from dicegames._core.fields import Check, MismatchError, annotations, checker
from dicegames._core.messages import show
from dicegames._core.referee import Referee
from dicegames._core.states import BaseState, check_playable
from dicegames._engine.games.mistakes import READ_ONLY
from dicegames._engine.games.stack import Stack
from dicegames._engine.games.waiting import paused

S = TypeVar("S", bound=BaseState)


class Freezer:
    """Freezes the referees of one stack of house rules."""

    def __init__(self, stack: Stack) -> None:
        self.stack, state = stack, cast("type", stack.kit.state)
        self.defaults = {(name, each.default) for name, each in stack.memories.items()}
        self.defaults -= {(name, each.default) for name, each in stack.per_seat.items()}
        self.checks = [
            (name, check)
            for name, check in _checks(state)
            if name == "other_winners"
            or inspect.ismemberdescriptor(getattr(stack.beneath, name, None))
        ]

    def __call__(self, referee: Referee, before: S) -> S:
        after = frozen(referee, before)
        old, new = before.__dict__, after.__dict__
        if referee.rules is not before.rules or referee.seat != before.to_move:
            raise MismatchError(READ_ONLY, "seat" if referee.rules is before.rules else "rules")
        if referee.__dict__ or self.stack.memories:
            new["extra"] = self._remembered({**referee.__dict__}, before)
        for name, parts in referee._parts().items():
            for number, part in enumerate(parts):
                if part.__dict__:
                    raise _stray(f"{name}[{number}].{next(iter(part.__dict__))}")
                if (was := old[name][number]) is not (now := new[name][number]):
                    path = f"{name}[{number}]."
                    _check_changes(_checks(was.__class__), was.__dict__, now.__dict__, path)
        _check_changes(self.checks, old, new)
        if referee._postponed and not referee.over:
            new |= paused(referee._postponed, referee.to_move, self.stack)
        check_playable(after)
        return after

    def _remembered(self, attributes: dict[str, object], before: BaseState) -> object:
        """Turn the attributes that the rules added to a referee into an ``extra``."""
        memories = self.stack.memories
        if not attributes.keys() <= memories.keys():
            notes = dict(before.extra or ()) if memories else {}
            for name in attributes.keys() - memories.keys() - notes.keys():
                raise _stray(name)
        for name, memory in self.stack.per_seat.items():
            entries = attributes.pop(name)
            if not isinstance(entries, list | tuple) or len(entries) != before.seats:
                raise MismatchError(f"needs an entry for each of the {before.seats} seats", name)
            if entries.count(memory.default) < len(entries):
                attributes[name] = tuple(entries)
        try:
            return tuple(sorted(attributes.items() - self.defaults)) or None
        except TypeError:
            name, value = next(pair for pair in attributes.items() if not is_hashable(pair))
            what = "a value that can change" if memories[name]._is_secret else show(value)
            raise MismatchError(f"is a Memory, so it needs a tuple, not {what}", name) from None


def _stray(path: str) -> MismatchError:
    return MismatchError(
        "was set, but is no attribute of the game. To keep a value from step to step, declare a "
        "Memory in the class",
        path,
    )


def _check_changes(
    checks: list[tuple[str, Check]], old: dict[str, object], new: dict[str, object], path: str = ""
) -> None:
    try:
        for name, check in checks:
            if new[name] is not old[name]:
                new[name] = check(new[name])
    except MismatchError as mismatch:
        raise mismatch.under(path + name) from None


@cache
def _checks(kind: type) -> list[tuple[str, Check]]:
    return [(name, checker(annotation)) for name, annotation in annotations(kind).items()]
