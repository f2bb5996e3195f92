"""What a catalogue is made of."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

Fields: TypeAlias = Mapping[str, Any]  # Not object, so that a phrase can count with them.
Phrase: TypeAlias = str | Callable[[Fields], str]
Catalogue: TypeAlias = Mapping[str, Phrase]


def halves(life: int) -> str:
    """Write a number of half hearts as hearts: 3 is 1½."""
    return f"{life // 2 or ''}½" if life % 2 else str(life // 2)
