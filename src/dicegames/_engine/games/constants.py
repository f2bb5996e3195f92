"""Keeping the class attributes of a house rule constant. All games that it is in share them."""

from collections import defaultdict
from collections.abc import Callable
from operator import is_
from typing import Any

from dicegames._core.errors import InvalidRulesError

SHARED = "is a class attribute, so every game would see the change. Declare it as a Memory"

_CHANGING = (
    *("append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse", "add", "discard"),
    *("update", "difference_update", "intersection_update", "symmetric_difference_update"),
    *("setdefault", "popitem", "subtract", "move_to_end", "__setitem__", "__delitem__"),
    *("__iadd__", "__imul__", "__ior__", "__iand__", "__isub__", "__ixor__"),
)


def constant(value: object, name: str) -> object:
    """Return a value in which every list, set and dict raises when it is changed."""
    if type(value) is tuple:
        items = tuple(constant(item, name) for item in value)
        return value if all(map(is_, items, value)) else items
    if not isinstance(value, list | set | dict) or hasattr(value, "_is_constant"):
        return value
    kind: Any = type(value)
    result = None

    def guarded(method: Callable[..., object]) -> Callable[..., object]:
        def change(self: object, *args: object, **keywords: object) -> object:
            if self is result:  # A copy has the same class, and may be changed.
                raise InvalidRulesError(f"{name} {SHARED}.")
            return method(self, *args, **keywords)

        return change

    members = {each: guarded(getattr(kind, each)) for each in _CHANGING if hasattr(kind, each)}
    if isinstance(value, defaultdict) and (make := value.default_factory):
        members["__missing__"] = lambda self, key: (
            constant(make(), name) if self is result else kind.__missing__(self, key)
        )
    twin = type(kind.__name__, (kind,), {**members, "_is_constant": True})
    if isinstance(value, dict):
        factory = [value.default_factory] if isinstance(value, defaultdict) else []
        result = twin(*factory, {key: constant(item, name) for key, item in value.items()})
    else:
        result = twin(constant(item, name) for item in value)
    return result
