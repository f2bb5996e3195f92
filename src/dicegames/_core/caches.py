"""Caches. They hold no rule: each only remembers what was worked out elsewhere."""

from collections.abc import Callable, Sized
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

K = TypeVar("K")
V = TypeVar("V")
P = ParamSpec("P")

MIB = 2**20
_MAX_SHARED = 2**16  # Of one class. Four seats on the longest chain of pits need 40,000.
_LONGEST_SHARED = 12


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
    """Return a constructor for a small frozen value that makes each distinct value only once.

    Looking an event up takes a tenth of the time that its constructor's checks take.
    """
    return cast("Callable[P, V]", lru_cache(_MAX_SHARED, typed=True)(kind))


def shared_if_short(kind: Callable[P, V]) -> Callable[P, V]:
    """Do what `shared` does, for a value whose last field is a path, some faces or a name.

    A value in which that field is long is made anew each time, so that the cache stays small.
    """
    remembered: Callable[..., V] = shared(kind)
    anew: Callable[..., V] = kind

    def make(*fields: Sized) -> V:
        return (remembered if len(fields[-1]) <= _LONGEST_SHARED else anew)(*fields)

    return cast("Callable[P, V]", make)
