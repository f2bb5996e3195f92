"""Checksums of a record's states, which show when a variant's rules have changed since a save.

They are part of the save format, so the method never changes. A move's checksum covers only the
fields that it changed. A field that a later release adds therefore leaves old checksums valid.
"""

import dataclasses
import re
from collections.abc import Callable, Iterator
from enum import Enum
from hashlib import blake2b

import attrs

from dicegames._core.enums import Word
from dicegames._core.limits import MAX_DEPTH

DIGITS = 4  # The hexadecimal digits of one move's checksum.
_LONG = 64  # A value's text with more characters is replaced by its hash, which is cached.


class Checksums:
    """Works out the checksum of each move of one record.

    Args:
        as_saved: Returns what stands for an attrs value in a checksum.
    """

    def __init__(self, as_saved: Callable[[object], object]) -> None:
        self._as_saved = as_saved
        # The hashes by the id of their value. The value is kept too, so that its id is not reused.
        self._known: dict[int, tuple[object, str]] = {}

    def of(self, before: object, after: object) -> str:
        return _hashed(",".join(self._changes(before, after)))[:DIGITS]

    def _changes(self, before: object, after: object) -> Iterator[str]:
        for name, new in _fields(after):
            if (old := getattr(before, name, None)) is not new and old != new:
                yield f"{name}={self._text(new)}"

    def _text(self, value: object, depth: int = 0) -> str:
        """Write a value in a way that is the same in every process, and on every Python."""
        if value is None or isinstance(value, int):
            return "None" if value is None else hex(value)
        if known := self._known.get(id(value)):
            return known[1]
        if isinstance(value, str):
            text = f"{len(value)}:{str.__str__(value)}"
        elif isinstance(value, Enum):
            text = value.name
        elif depth > MAX_DEPTH:
            text = "?"
        elif isinstance(value, tuple | frozenset):
            items = [self._text(item, depth + 1) for item in value]
            text = f"({','.join(items if isinstance(value, tuple) else sorted(items))})"
        else:
            parts = _fields(self._as_saved(value), without_defaults=True)
            text = f"<{','.join(f'{name}={self._text(part, depth + 1)}' for name, part in parts)}>"
        if len(text) > _LONG:
            self._known[id(value)] = value, (text := _hashed(text))
        return text


def checksum(value: object) -> str:
    """Return a checksum of a value that cannot be saved."""
    if attrs.has(type(value)):
        value = tuple(part for _, part in _fields(value))
    elif dataclasses.is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in dataclasses.fields(value))
    if isinstance(value, tuple | frozenset):
        items = [*map(checksum, value)]
        return _hashed(",".join(items if isinstance(value, tuple) else sorted(items)))
    # The repr of a function or of a bare object has its address, which differs in each process.
    return _hashed(re.sub(" at 0x[0-9a-fA-F]+", "", repr(value)))


def is_plain_data(value: object, depth: int = 0) -> bool:
    """Return whether a value is made of the types that an ``extra`` can be saved with."""
    if type(value) is tuple:
        return depth < MAX_DEPTH // 2 and all(is_plain_data(each, depth + 1) for each in value)
    return value is None or type(value) in (bool, int, str) or isinstance(value, Word)


def _fields(value: object, *, without_defaults: bool = False) -> Iterator[tuple[str, object]]:
    """Yield the fields that take part in comparing, by name. Only attrs classes have any."""
    kind = type(value)
    for field in sorted(attrs.fields(kind) if attrs.has(kind) else (), key=lambda each: each.name):
        part = getattr(value, field.name)
        if field.eq and not (without_defaults and part == field.default):
            yield field.name, part


def _hashed(text: str) -> str:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=8).hexdigest()
