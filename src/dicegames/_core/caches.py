"""Caches. They hold no rule of a game: each only remembers what other code calculated."""

from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

MIB = 2**20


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
