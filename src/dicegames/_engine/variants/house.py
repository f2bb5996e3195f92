"""The rulebook of a game of house rules, which keeps their memories and trusts nothing."""

import inspect
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from dicegames._core.errors import InvalidRulesError, show
from dicegames._core.fields import Check, MismatchError, annotations, checker
from dicegames._core.protocols import Rng
from dicegames._core.rulebook import ONLOOKER, F, Legal, Rulebook, S
from dicegames._core.values import check_playable, is_hashable, pairs_in
from dicegames._engine.builtin import BuiltIn
from dicegames._engine.variants.members import members, names_of
from dicegames._engine.variants.memory import Memory
from dicegames._engine.variants.mistakes import READ_ONLY, blame, near_misses
from dicegames._engine.variants.option import Option
from dicegames._engine.variants.stack import stack

T = TypeVar("T")


class House(Rulebook[S, F]):
    """A built-in game under house rules. Its functions turn a rule's mistake into a clear error."""

    def __init__(self, base: BuiltIn, rules: tuple[type, ...]) -> None:
        plain = base.rulebook
        referee = stack(base, rules)
        declared = [pair for rule in rules for pair in members(rule, plain.referee).items()]
        self.memories = {name: each for name, each in declared if isinstance(each, Memory)}
        self.options = {name: each for name, each in declared if isinstance(each, Option)}
        super().__init__(referee, plain.state, plain.actions, plain.explain)
        self.base, self.plain, self.rules = base, plain, rules
        state: type = plain.state
        self._checks = [each for each in _checks(state) if _is_slot(referee, each[0])]
        self.ask_for_actions = self._actions
        self.near_misses = list(near_misses(rules, plain.referee))
        # What no rule has changed needs no copy, and no checks.
        self._plain_actions = self.referee.actions is plain.referee.actions
        self.plain_view = self.referee.hide is plain.referee.hide

    def new(self, blank: S, rng: Rng | None, lay_table: Callable[[F], None]) -> S:
        return self._blaming(super().new, blank, rng, lay_table)

    def every_action(self, state: S) -> Legal:
        return self._blaming(super().every_action, state)

    def step(self, state: S, action: object, rng: Rng) -> tuple[S, tuple[Any, ...]]:
        return self._blaming(super().step, state, action, rng)

    def view(self, state: S, seat: int | None) -> S:
        return self._blaming(self.base.game.view if self.plain_view else super().view, state, seat)

    def _blaming(self, function: Callable[..., T], *args: object) -> T:
        try:
            return function(*args)
        except MismatchError as mismatch:
            raise blame(mismatch, self.rules, self.plain.referee) from None

    def kinds(self, state: S, legal: Legal) -> tuple[type, ...]:
        return tuple(dict.fromkeys(map(type, (*self.every_action(state), *legal))))

    def _actions(self, state: S) -> Sequence[object]:
        if not self._plain_actions:
            return self._blaming(self.open(state).actions)
        self._recalled(state)  # It refuses a state of another game.
        return self.plain.ask_for_actions(state)

    def open(self, state: S, rng: Rng = ONLOOKER, events: list[object] = ONLOOKER) -> F:
        referee = Rulebook.open(self, state, rng, events)
        if recalled := self._recalled(state):
            referee.__dict__.update(recalled)
        return referee

    def freeze(self, referee: F, before: S) -> S:
        """Do what the state's constructor and checks would, for all that the rules can set."""
        after = Rulebook.freeze(self, referee, before)
        old, new = before.__dict__, after.__dict__
        if referee.rules is not before.rules or referee.seat != before.to_move:
            raise MismatchError(READ_ONLY, "seat" if referee.rules is before.rules else "rules")
        if referee.__dict__:
            new["extra"] = self._remembered(referee.__dict__, before.extra)
        for name, parts in referee._parts().items():
            for number, part in enumerate(parts):
                if part.__dict__:
                    raise _stray(f"{name}[{number}].{next(iter(part.__dict__))}")
                if new[name][number] is not old[name][number]:
                    _check_part(f"{name}[{number}].", old[name][number], new[name][number])
        _check_changes(self._checks, old, new)
        check_playable(after)
        return after

    def _recalled(self, state: Any) -> dict[str, object] | None:
        """Return a state's memories. Refuse options and memories that are not of these rules."""
        for name, value in state.rules.extra if self.options else ():
            if name not in self.options:
                raise InvalidRulesError(
                    f"The rules have the option {show(name)}, which the house rules "
                    f"{names_of(self.rules)} lack. Theirs are: {', '.join(self.options)}."
                )
            self.options[name]._checked(value)
        if (extra := state.extra) is None or not self.memories:
            return None
        pairs = pairs_in(extra)
        if pairs is not None:
            if pairs.keys() <= self.memories.keys():
                return pairs
            # A name that no Memory could have marks a front end's note.
            if not any(name.isidentifier() for name in pairs.keys() - self.memories.keys()):
                return {name: pairs[name] for name in pairs if name in self.memories}
        raise InvalidRulesError(
            f"extra={show(extra)} is foreign to the house rules {names_of(self.rules)}, "
            f"which keep their memories there: {', '.join(self.memories)}. Start from this "
            "variant's own new, and keep other data in a Memory too."
        )

    def _remembered(self, attributes: dict[str, object], before: object) -> object:
        """Turn the attributes that the rules added to a referee into an ``extra``."""
        pairs, old = [], pairs_in(before) or {}
        for name, value in attributes.items():
            if name not in self.memories:
                raise _stray(name)
            if value is not old.get(name) and not is_hashable(value):
                raise MismatchError(f"is a Memory, so it needs a tuple, not {show(value)}", name)
            if value != self.memories[name].default:
                pairs.append((name, value))
        if isinstance(before, tuple):  # Any other pair is a front end's note, which stays.
            pairs += [pair for pair in before if pair[0] not in self.memories]
        return tuple(sorted(pairs)) or None


def _stray(path: str) -> MismatchError:
    return MismatchError(
        "was set, but is no attribute of the game. To keep a value from step to step, declare a "
        "Memory in the class",
        path,
    )


def _is_slot(referee: type, name: str) -> bool:
    return inspect.ismemberdescriptor(getattr(referee, name, None))


def _check_part(path: str, old: object, new: object) -> None:
    kind: type = type(old)
    try:
        _check_changes(_checks(kind), old.__dict__, new.__dict__)
    except MismatchError as mismatch:
        raise mismatch.under(path) from None


def _check_changes(
    checks: list[tuple[str, Check]], old: dict[str, object], new: dict[str, object]
) -> None:
    try:
        for name, check in checks:
            if new[name] is not old[name]:
                new[name] = check(new[name])
    except MismatchError as mismatch:
        raise mismatch.under(name) from None


@cache
def _checks(kind: type) -> list[tuple[str, Check]]:
    return [(name, checker(annotation)) for name, annotation in annotations(kind).items()]
