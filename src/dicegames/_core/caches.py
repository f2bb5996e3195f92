"""Caches. They hold no rule of a game: each only remembers what other code calculated."""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

K = TypeVar("K")
V = TypeVar("V")
P = ParamSpec("P")

MIB = 2**20
# The most values of one class that `shared` keeps. Four seats on the longest chain of pits need
# 40,000.
_MAX_SHARED = 2**16


class Cache(dict[K, V]):
    """A dict that empties itself when its values take more memory than a limit.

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


def shared(kind: Callable[P, V], longest: int = 40) -> Callable[P, V]:
    """Return a constructor for a small frozen value that makes each distinct value only once.

    Looking an event up takes a tenth of the time that its constructor's checks take.

    Args:
        kind: The class of the values.
        longest: The length beyond which a name or a tuple counts as large. A value that has one
            empties the cache, so the cache never holds two such values.
    """

    @lru_cache(_MAX_SHARED, typed=True)
    def make(*fields: object) -> V:
        if any(isinstance(each, str | tuple) and len(each) > longest for each in fields):
            make.cache_clear()
        return cast("Callable[..., V]", kind)(*fields)

    return cast("Callable[P, V]", make)
