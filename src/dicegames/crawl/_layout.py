"""Where the slots of a level lie on the table."""

from functools import lru_cache

from dicegames._core.limits import MAX_COINS

_OFF_THE_TABLE = -1


@lru_cache(maxsize=16)
def neighbours(columns: int) -> list[frozenset[int]]:
    """Return, for each slot, the places on its four sides. A negative one is off the table."""
    return [
        frozenset(
            [
                slot - columns,
                slot + columns,
                slot - 1 if slot % columns > 0 else _OFF_THE_TABLE,
                slot + 1 if slot % columns < columns - 1 else _OFF_THE_TABLE,
            ]
        )
        for slot in range(MAX_COINS)
    ]
