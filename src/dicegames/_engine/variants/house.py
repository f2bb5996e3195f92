"""The rulebook of a game of house rules, which keeps their memories and trusts nothing."""

import re
from functools import cache
from typing import Any, TypeVar

from dicegames._core.errors import InvalidRulesError, show
from dicegames._core.fields import Check, MismatchError, annotations, checker
from dicegames._core.protocols import Rng
from dicegames._core.referee import BaseReferee
from dicegames._core.rulebook import ONLOOKER, Legal, Rulebook
from dicegames._core.values import BaseState, DictBacked, OwnOptions, check_playable
from dicegames._engine.builtin import BuiltIn
from dicegames._engine.variants.memory import is_hashable, is_pairs
from dicegames._engine.variants.stack import members, names_of, stack

S = TypeVar("S", bound=BaseState)
F = TypeVar("F", bound=BaseReferee[Any])


class House(Rulebook[S, F]):
    """A built-in game under house rules. Their mistakes surface as `MismatchError`: see `blame`."""

    def __init__(self, base: BuiltIn, rules: tuple[type, ...]) -> None:
        plain = base.rulebook
        referee, self.memories, self.options = stack(base, rules)
        super().__init__(referee, plain.state, plain.actions, plain.explain)
        self.base, self.plain, self.rules = base, plain, rules
        # What no rule has changed needs no copy, and no checks.
        self._plain_actions = referee.actions is self.plain.referee.actions  # type: ignore[attr-defined]
        self._plain_view = referee.hide is self.plain.referee.hide  # type: ignore[attr-defined]

    def view(self, state: S, seat: int | None) -> S:
        return self.plain.view(state, seat) if self._plain_view else super().view(state, seat)

    def kinds(self, state: S, legal: Legal) -> tuple[type, ...]:
        return tuple(dict.fromkeys(map(type, (*self.every_action(state), *legal))))

    def look_at(self, state: S) -> F:
        if not self._plain_actions:
            return self.open(state)
        self._recalled(state)
        return self.plain.look_at(state)

    def open(self, state: S, rng: Rng = ONLOOKER, events: list[object] = ONLOOKER) -> F:
        referee = Rulebook.open(self, state, rng, events)
        referee.__dict__.update(self._recalled(state))
        return referee

    def freeze(self, referee: F, before: S) -> S:
        fields = referee.__dict__
        if self.memories:
            fields["extra"] = self._remembered(fields, before.extra)
        after = Rulebook.freeze(self, referee, before)
        _check_changes(before, after, referee._read_only)
        for path, old, new in referee._parts(before, after):
            try:
                _check_changes(old, new, ())
            except MismatchError as mismatch:
                raise mismatch.under(path) from None
        check_playable(after)
        return after

    def blame(self, mismatch: MismatchError) -> InvalidRulesError:
        """Word a mistake, with the rules whose code mentions what it is about, or else all."""
        name = re.findall(r"\w+", mismatch.path)[-1:]
        suspects = tuple(rule for rule in self.rules if self._mentions(rule, name)) or self.rules
        if mismatch.problem.startswith("must"):  # A bad value can come about in many ways.
            suspects = self.rules
        who = "The house rule" if len(suspects) == 1 else "One of the house rules"
        return InvalidRulesError(f"{who} {names_of(suspects)} made a mistake: {mismatch}")

    def _mentions(self, rule: type, names: list[str]) -> bool:
        codes = [
            getattr(each, "__code__", None) for each in members(rule, self.plain.referee).values()
        ]
        return any(name in code.co_names for code in codes if code for name in names)

    def _check_options(self, chosen: OwnOptions) -> None:
        for name, value in chosen:
            if name not in self.options:
                raise InvalidRulesError(
                    f"The rules have the option {show(name)}, which the house rules "
                    f"{names_of(self.rules)} lack. Theirs are: {', '.join(self.options)}."
                )
            self.options[name]._checked(value)

    def _recalled(self, state: Any) -> dict[str, object]:
        """Return the memories that a state holds, and refuse one that is not of this game."""
        if self.options:
            self._check_options(state.rules.extra)
        if state.extra is None or not self.memories:
            return {}
        if is_pairs(state.extra):
            recalled = {name: value for name, value in state.extra if name.isidentifier()}
            if recalled.keys() <= self.memories.keys():
                return recalled
        raise InvalidRulesError(
            f"extra={show(state.extra)} is foreign to the house rules {names_of(self.rules)}, "
            f"which keep their memories there: {', '.join(self.memories)}. Start from this "
            "variant's own new, and keep other data in a Memory too."
        )

    def _remembered(self, fields: dict[str, object], before: Any) -> object:
        """Move the memories from a referee's fields into an ``extra``."""
        # A name that no Memory could have marks a front end's note, which is carried along.
        pairs = [pair for pair in before if pair[0] not in self.memories] if before else []
        for name, memory in self.memories.items():
            if name in fields:
                value = fields.pop(name)
                if not is_hashable(value):
                    raise MismatchError(
                        f"is a Memory, which cannot hold {show(value)}. Use a tuple", name
                    )
                if value != memory.default:
                    pairs.append((name, value))
        return tuple(sorted(pairs)) or None


def _check_changes(before: DictBacked, after: DictBacked, read_only: tuple[str, ...]) -> None:
    """Do what the constructor would, for those fields that were set."""
    old, new = before.__dict__, after.__dict__
    kind: type = type(before)
    if len(new) > len(old):
        stray = next(name for name in new if name not in old)
        raise MismatchError(
            "was set, but is no attribute of the game. To keep it from step to step, declare "
            f"it in the class: {stray} = Memory(...)",
            stray,
        )
    try:
        for name, check in _checks(kind, read_only):
            if new[name] is not old[name]:
                new[name] = check(new[name])
    except MismatchError as mismatch:
        raise mismatch.under(name) from None


@cache
def _checks(kind: type, read_only: tuple[str, ...]) -> list[tuple[str, Check]]:
    fields = annotations(kind).items()
    return [(name, checker(annotation)) for name, annotation in fields if name not in read_only]
