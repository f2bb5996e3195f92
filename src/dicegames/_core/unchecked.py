"""Making a frozen value without the checks of its constructor, which take longer than a move."""

from collections.abc import Mapping
from functools import cached_property
from typing import TypeVar

T = TypeVar("T")


class DictBacked:
    """The base of the classes that `build_unchecked` builds, whose fields are in a ``__dict__``."""

    def __getstate__(self) -> dict[str, object]:
        """Leave cached values and the marks of earlier checks out of a pickle."""
        return {
            name: None if name == "_attrs_cached_hash" else value
            for name, value in self.__dict__.items()
            if name not in ("_sound", "_game", "_doubted", "_is_bare")
            and not isinstance(getattr(type(self), name, None), cached_property)
        }


_new, _set_fields = object.__new__, vars(DictBacked)["__dict__"].__set__


def build_unchecked(kind: type[T], fields: Mapping[str, object]) -> T:
    """Make a `DictBacked` without calling its constructor, from fields that are known to be valid.

    ``fields`` becomes the instance's ``__dict__``, so nothing else may keep it. Copy it from
    another value with ``{**value.__dict__}``. ``dict.copy`` would give a key-sharing dict (PEP
    412), whose attributes CPython reads more slowly.
    """
    value = _new(kind)
    _set_fields(value, fields)
    return value


def evolve_unchecked(value: T, /, **changes: object) -> T:
    """Do what ``attrs.evolve`` does, many times faster, with changes that are known to be valid."""
    return build_unchecked(type(value), {**value.__dict__, **changes})


def remember(value: DictBacked, /, **findings: object) -> None:
    """Keep the result of a check on a value, under private names."""
    _set_fields(value, {**value.__dict__, **findings})
