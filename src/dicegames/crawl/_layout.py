"""Where the slots of a level lie on the table."""

from functools import lru_cache


@lru_cache(maxsize=64)
def inner_slots(columns: int, last: int) -> list[tuple[int, frozenset[int]]]:
    """Return each slot that has others on all four sides, up to slot ``last``, with those four."""
    return [
        (slot, frozenset([slot - columns, slot - 1, slot + 1, slot + columns]))
        for slot in range(columns, last - columns + 1)
        if 0 < slot % columns < columns - 1
    ]
