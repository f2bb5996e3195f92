"""A cache of solved positions, for later calls of `advice`, with a limit on its memory.

Every solve gives a position exactly the same answer, so the cache changes only the time that a call
takes.
"""

import gc
import sys
from collections.abc import Iterable
from itertools import islice
from threading import Lock
from types import FunctionType, ModuleType
from typing import NamedTuple

import attrs

from dicegames._core.caches import MIB
from dicegames._core.protocols import A, Game, S
from dicegames._engine.games.base import Variant
from dicegames._engine.solving.positions import Position

MAX_BYTES_KEPT = 400 * MIB  # Enough for a million small positions.
# An estimate of the memory of a game itself. Counting it also limits the number of games kept.
BYTES_PER_GAME = MIB
BYTES_PER_OBJECT = 64  # An estimate for PyPy, where sys.getsizeof gives no size.
SAMPLED_ANSWERS = 50


class Answer(NamedTuple):
    """The odds of a position, and which of its distinct actions is best."""

    odds: tuple[float, ...]
    chosen: int


Answers = dict[Position, Answer]


@attrs.define(eq=False)
class _Shelf:
    """The answers for one game. No answer is ever removed from it, so readers need no lock."""

    game: object
    step: object  # Shows a reloaded module, which is the same object with new functions.
    merge: bool
    answers: Answers
    size: int

    def serves(self, game: Game[S, A, object], merge: bool) -> bool:
        if isinstance(game, Variant) and isinstance(self.game, Variant):
            return self.merge == merge and self.game._token == game._token
        return self.merge == merge and self.game is game and self.step == game.step


_shelves: list[_Shelf] = []  # The last used comes first.
_lock = Lock()


def recall(game: Game[S, A, object], merge: bool, position: Position) -> Answers | None:
    """Return answers that cover a position and all that can follow it, if any are kept."""
    with _lock:
        shelf = _take_out(game, merge)
        if shelf is None:
            return None
        _shelves.insert(0, shelf)
        return shelf.answers if position in shelf.answers else None


def remember(game: Game[S, A, object], merge: bool, answers: Answers) -> None:
    """Cache a solve's answers if they fit. The least recently used games are removed for them."""
    size = _size(answers)
    if BYTES_PER_GAME + size > MAX_BYTES_KEPT:
        return
    with _lock:
        shelf = _take_out(game, merge)
        if shelf is None or shelf.size + size > MAX_BYTES_KEPT:
            shelf = _Shelf(game, game.step, merge, answers, BYTES_PER_GAME + size)
        else:
            known = len(shelf.answers)
            shelf.answers.update(answers)
            shelf.size += size * (len(shelf.answers) - known) // len(answers)
        _shelves.insert(0, shelf)
        while sum(each.size for each in _shelves) > MAX_BYTES_KEPT:
            _shelves.pop()


def _take_out(game: Game[S, A, object], merge: bool) -> _Shelf | None:
    for index, shelf in enumerate(_shelves):
        if shelf.serves(game, merge):
            return _shelves.pop(index)
    return None


def _size(answers: Answers) -> int:
    """Estimate the bytes that answers hold, from a sample of them."""
    first, *sample = islice(answers.items(), 0, None, len(answers) // SAMPLED_ANSWERS + 1)
    seen: set[int] = set()
    # What all answers share, mainly the rules, is counted only once.
    shared = _new_bytes(first, seen)
    each = sum(_new_bytes(item, seen) for item in sample) / max(len(sample), 1)
    return (
        sys.getsizeof(answers, BYTES_PER_OBJECT * len(answers))
        + shared
        + round(each * len(answers))
    )


def _new_bytes(values: Iterable[object], seen: set[int]) -> int:
    """Return the size of the values and of all that they refer to, except code and ``seen`` ids."""
    waiting, size = list(values), 0
    while waiting:
        value = waiting.pop()
        if id(value) not in seen and not isinstance(value, type | ModuleType | FunctionType):
            seen.add(id(value))
            size += sys.getsizeof(value, BYTES_PER_OBJECT)
            waiting += gc.get_referents(value)
    return size
