"""What the rules and states of the built-in games have in common.

A state is checked in two stages. Its constructor holds each attribute to its type, so that
``attrs.evolve`` can change one attribute at a time. Whether the attributes fit each other is
checked when a game's function first receives the state. A step keeps a sound state sound, so it
builds the next one with `build_unchecked`, which skips both stages.
"""

from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Any, ClassVar, TypeVar

import attrs

from dicegames._core.errors import (
    InvalidRulesError,
)
from dicegames._core.fields import Range, checked, must_be

T = TypeVar("T")

check_rule_fields = checked(InvalidRulesError)
Count = Annotated[int, Range(0)]
Face = Annotated[int, Range(1, 6)]


class Word(StrEnum):
    """A `StrEnum` that prints as its string, which is accepted wherever it is."""

    def __repr__(self) -> str:
        return repr(str(self))


class DictBacked:
    """The base of the attrs classes that `build_unchecked` builds. They must not have slots."""


_new, _set_fields = object.__new__, vars(DictBacked)["__dict__"].__set__


def build_unchecked(kind: type[T], fields: dict[str, Any]) -> T:
    """Make a `DictBacked` from fields that are known to be valid, and that nothing else holds.

    Copy them from another value with ``{**value.__dict__}``. The dict's own ``copy`` would keep
    it a key-sharing one, whose attributes CPython reads more slowly.
    """
    value = _new(kind)
    _set_fields(value, fields)
    return value


def evolve_unchecked(value: T, /, **changes: object) -> T:
    """Do what ``attrs.evolve`` does, many times faster, with changes that are known to be valid."""
    return build_unchecked(type(value), {**value.__dict__, **changes})


class Memo(dict[tuple[Any, ...], Any]):
    """A bounded cache for one set of rules: ``memo[rule, a, b]`` is ``rule(rules, a, b)``.

    A hit takes half the time of ``lru_cache``, which would hash the rules on every call.
    """

    def __init__(self, rules: object) -> None:
        self.rules = rules

    def __missing__(self, key: tuple[Any, ...]) -> Any:
        if len(self) >= 16_384:
            self.clear()
        result = self[key] = key[0](self.rules, *key[1:])
        return result


memo_for = lru_cache(maxsize=16)(Memo)


class BaseState(DictBacked):
    """The base of the built-in states.

    A sound state has private attributes too, which follow from the public ones. They are there
    for speed: `_derive` works them out, and a step keeps them up to date.
    """

    _sound: ClassVar[bool] = False
    _memo: ClassVar[Memo]

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name[0] != "_"}

    def _check(self) -> None:
        """Raise `MismatchError` unless the game can be played from here to its end."""
        raise NotImplementedError

    def _derive(self) -> dict[str, object]:
        """Return the private attributes that this game adds."""
        return {}


def find_mismatch(state: Any) -> None:
    """Raise `MismatchError` if the attributes of a built-in state do not fit each other."""
    for name in "to_move", "winner":
        if (getattr(state, name) or 0) >= state.seats:
            raise must_be(f"a seat from 0 to {state.seats - 1}", getattr(state, name)).under(name)
    try:
        hash(state.extra)
    except TypeError:
        raise must_be("hashable, like a tuple", state.extra).under("extra") from None
    state._check()
    private = {**state._derive(), "_memo": memo_for(state.rules), "_sound": True}
    _set_fields(state, {**state.__dict__, **private})


def rules_repr(rules: Any) -> str:
    """Write rules as the shortest call that makes them."""
    options = [
        f"{field.name}={value!r}"
        for field in attrs.fields(type(rules))
        if (value := getattr(rules, field.name)) != field.default
    ]
    return f"Rules({', '.join(options)})"


def short_repr(value: object) -> str:
    """Cut a repr short, so that a state fits a few lines under any rules."""
    text = repr(value)
    return text if len(text) <= 130 else f"{text[:120]}...)"
