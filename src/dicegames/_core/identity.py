"""Keys for values that ``==`` calls equal, although a rule can see a difference between them.

For example, ``==`` may ignore the suit of a card, and it ignores the class of a named tuple.
"""

import dataclasses
import marshal
from functools import lru_cache

import attrs

from dicegames._core.extras import is_hashable
from dicegames._core.protocols import PlayState
from dicegames._core.states import BaseState


def identity(value: object) -> object:
    """Return a key that holds the class and all the fields of a value, and of each value in it."""
    kind: type = type(value)
    if value is None or isinstance(value, int | str | float):
        return kind, value
    if isinstance(value, tuple | list):
        return kind, *map(identity, value)
    if isinstance(value, set | frozenset | dict):
        return kind, frozenset(map(identity, value.items() if isinstance(value, dict) else value))
    if names := _fields(kind):
        return kind, *[identity(getattr(value, name)) for name in names]
    has_own_eq = any("__eq__" in vars(each) for each in kind.__mro__[:-1])
    is_ours = kind.__module__.startswith("dicegames.")
    parts = identity(getattr(value, "__dict__", None)) if has_own_eq and not is_ours else None
    return kind, parts, value if is_hashable(value) else id(value)


def state_identity(state: PlayState) -> object:
    """Return a key of what may differ between two equal states, or ``None`` if nothing may."""
    if not isinstance(state, BaseState):
        names = [name for name in _fields(type(state)) if name not in ("ply", "rules")]
        return identity([getattr(state, name) for name in names])
    own = state.extra
    if question := state.question:
        own = own, question.args, *[each.args for each in question.waiting]
    try:
        marshal.dumps(own)  # The quickest test that it has only built-in types.
    except ValueError:
        return identity(own)
    return None


@lru_cache(maxsize=64)
def _fields(kind: type) -> list[str]:
    """Return the fields of a user's attrs class or dataclass."""
    if kind.__module__.startswith("dicegames."):
        return []
    if dataclasses.is_dataclass(kind):
        return [each.name for each in dataclasses.fields(kind)]
    return [each.name for each in attrs.fields(kind)] if attrs.has(kind) else []
