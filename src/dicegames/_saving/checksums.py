"""Checksums of a record's states, which show when a variant's rules have changed since a save.

They are part of the save format, so the method never changes. A move's checksum covers only the
fields that it changed. A field that a later release adds therefore leaves old checksums valid.
"""

from collections.abc import Iterator
from enum import Enum
from hashlib import blake2b

import attrs

from dicegames._core.limits import MAX_DEPTH

DIGITS = 4  # The hexadecimal digits of one move's checksum.
_LONG = 64  # A value's text with more characters is replaced by its hash, which is cached.


class Checksums:
    """Works out the checksum of each move of one record."""

    def __init__(self) -> None:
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
            parts = _fields(value, without_defaults=True)
            text = f"<{','.join(f'{name}={self._text(part, depth + 1)}' for name, part in parts)}>"
        if len(text) > _LONG:
            self._known[id(value)] = value, (text := _hashed(text))
        return text


def _fields(value: object, *, without_defaults: bool = False) -> Iterator[tuple[str, object]]:
    """Yield the fields that take part in comparing, by name. Only attrs classes have any."""
    kind = type(value)
    for field in sorted(attrs.fields(kind) if attrs.has(kind) else (), key=lambda each: each.name):
        part = getattr(value, field.name)
        if field.eq and not (without_defaults and part == field.default):
            yield field.name, part


def _hashed(text: str) -> str:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=8).hexdigest()
