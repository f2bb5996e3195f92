"""Where the slots of a level lie on the table."""

from bisect import bisect
from functools import lru_cache

from dicegames._core.limits import MAX_COINS

_Inner = list[tuple[int, frozenset[int]]]


@lru_cache(maxsize=64)
def inner_slots(columns: int, last: int) -> _Inner:
    """Return each slot that has others on all four sides, up to slot ``last``, with those four."""
    inner = _on_the_largest_table(columns)
    return inner[: bisect(inner, last - columns, key=lambda pair: pair[0])]


@lru_cache(maxsize=8)
def _on_the_largest_table(columns: int) -> _Inner:
    return [
        (slot, frozenset([slot - columns, slot - 1, slot + 1, slot + columns]))
        for slot in range(columns, MAX_COINS)
        if 0 < slot % columns < columns - 1
    ]
