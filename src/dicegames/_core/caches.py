"""Caches. They hold no rule: each only remembers what was worked out elsewhere."""

from collections.abc import Callable
from enum import Enum
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

K = TypeVar("K")
V = TypeVar("V")
P = ParamSpec("P")

MIB = 2**20
_MAX_SHARED = 2**16  # Of one class. Four seats on the longest chain of pits need 40,000.


class Cache(dict[K, V]):
    """A dict that starts afresh when its values take more memory than a limit.

    Read it with ``get``, since another thread may empty it at any time.
    """

    def __init__(self, max_bytes: int) -> None:
        self.max_bytes, self.bytes = max_bytes, 0

    def keep(self, key: K, value: V, size: int) -> V:
        """Remember a value that takes about ``size`` bytes, and return it."""
        if self.bytes + size > self.max_bytes:
            self.clear()
        self.bytes += size
        self[key] = value
        return value

    def clear(self) -> None:
        super().clear()
        self.bytes = 0


def shared(kind: Callable[P, V]) -> Callable[P, V]:
    """Stand in for the class of a small frozen value, and make each such value only once.

    Finding an event again takes a tenth of the time that its constructor's checks take.
    """
    return cast("Callable[P, V]", lru_cache(_MAX_SHARED, typed=True)(kind))


def members_of(kind: type[Enum]) -> type:
    """Stand in for an enum where only its members are read. Python 3.11 is slow to find them."""
    if not hasattr(type(kind), "__getattr__"):
        return kind
    return type(kind.__name__, (), {"__module__": kind.__module__, **kind.__members__})
