"""A short text for a view or an event, which is the same for equal values in every process.

A ``repr`` would not do: that of a state leaves out its secrets, and that of a set has no order.
"""

import dataclasses
from hashlib import blake2b

import attrs

from dicegames._frontend import must_be


def digest(value: object) -> str:
    return blake2b(_text(value).encode(), digest_size=12).hexdigest()


def _text(value: object) -> str:
    kind = type(value)
    if isinstance(value, int):
        return hex(value)  # True equals 1.
    if isinstance(value, tuple):
        return f"({','.join(map(_text, value))})"
    if isinstance(value, frozenset):
        return f"{{{','.join(sorted(map(_text, value)))}}}"
    if attrs.has(kind):
        names = [field.name for field in attrs.fields(kind) if field.eq]
    elif dataclasses.is_dataclass(kind):
        names = [field.name for field in dataclasses.fields(kind) if field.compare]
    elif kind.__repr__ is object.__repr__:
        raise must_be("A part of a view or an event", "a value that has a repr of its own", value)
    else:
        return repr(value)
    return kind.__name__ + _text(tuple([getattr(value, name) for name in names]))
