"""Keeping the class attributes of a house rule constant, since all its games share them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from operator import is_
from typing import Any

from dicegames._core.errors import InvalidRulesError
from dicegames._core.fields import MismatchError

SHARED = "is a class attribute, so every game would see the change. Declare it as a Memory"

_CHANGING = (
    *("append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse", "add", "discard"),
    *("update", "difference_update", "intersection_update", "symmetric_difference_update"),
    *("setdefault", "popitem", "subtract", "move_to_end", "__setitem__", "__delitem__"),
    *("__iadd__", "__imul__", "__ior__", "__iand__", "__isub__", "__ixor__"),
)


def _constant(value: object, name: str) -> object:
    """Return a value in which every list, set and dict raises when it is changed."""
    if type(value) is tuple:
        items = tuple(_constant(item, name) for item in value)
        return value if all(map(is_, items, value)) else items
    if not isinstance(value, list | set | dict) or hasattr(value, "_is_constant"):
        return value
    kind, result = type(value), None

    def guarded(method: Callable[..., object]) -> Callable[..., object]:
        def change(self: object, *args: object, **keywords: object) -> object:
            if self is result:  # A copy may have the same class, and may be changed.
                raise InvalidRulesError(f"{name} {SHARED}.")
            return method(self, *args, **keywords)

        return change

    methods = {each: guarded(getattr(kind, each)) for each in _CHANGING if hasattr(kind, each)}
    methods["__reduce_ex__"] = lambda self, protocol: (_built, (kind, *_parts(self)))
    methods["__repr__"] = lambda self: repr(_built(kind, *_parts(self)))
    if isinstance(value, defaultdict) and (make := value.default_factory):
        methods["__missing__"] = lambda self, key: (
            _constant(make(), name) if self is result else defaultdict.__missing__(self, key)
        )
    twin = type(kind.__name__, (kind,), {**methods, "_is_constant": True})
    result = _built(twin, *_parts(value, lambda item: _constant(item, name)))
    return result


def _parts(
    value: Any, convert: Callable[[object], object] = lambda item: item
) -> tuple[Iterable[object], dict[str, object]]:
    """Return the items and the attributes of a list, a set or a dict."""
    attributes = {**getattr(value, "__dict__", {})}
    if isinstance(value, defaultdict):
        attributes["default_factory"] = value.default_factory
    if isinstance(value, dict):
        return {key: convert(item) for key, item in value.items()}, attributes
    return [*map(convert, value)], attributes


def _built(kind: Any, items: Iterable[object], attributes: dict[str, object]) -> object:
    """Make a list, a set or a dict without its ``__init__``, which may take other arguments."""
    value = kind.__new__(kind)
    for name, each in attributes.items():
        setattr(value, name, each)
    (value.extend if isinstance(value, list) else value.update)(items)
    return value


class Constants:
    """Guards the attributes of the classes that a user has added to the referee ``plain``."""

    def __init__(self, referee: type, plain: type) -> None:
        self._kinds = [kind for kind in referee.__mro__ if kind not in plain.__mro__]
        self._now: list[Mapping[str, object]] = [vars(kind) for kind in self._kinds]
        self._before: list[Mapping[str, object]] = []
        self.note()

    def _have_changed(self) -> bool:
        try:
            return self._now != self._before
        except ValueError:  # One NumPy array has replaced another.
            return True

    def note(self) -> None:
        """Accept the attributes as they are, since an app may set them between moves."""
        if not self._have_changed():
            return
        for kind in self._kinds:
            for name, value in [*vars(kind).items()]:
                if not name.startswith("__") and (guarded := _constant(value, name)) is not value:
                    setattr(kind, name, guarded)
        self._before = [*map(dict, self._now)]

    def check(self) -> None:
        """Raise if one has been set since, and give each its value back."""
        if not self._have_changed():
            return
        changed = []
        for kind, before in zip(self._kinds, self._before, strict=True):
            for name, value in [*vars(kind).items()]:
                if name.startswith("__") or (name in before and before[name] is value):
                    continue
                changed.append(name)
                if name in before:
                    setattr(kind, name, before[name])
                else:
                    delattr(kind, name)
        if changed:
            raise MismatchError(SHARED, changed[0])
