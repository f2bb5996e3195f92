"""Playing the moves of a record again, with the faces that were thrown."""

from typing import Any

import attrs

from dicegames import Record, Rng, Seeded
from dicegames._cli.games import AnyRecord


class KeptDice:
    """The faces of a record, and then new dice, so that undo repeats what was thrown."""

    def __init__(self, record: AnyRecord, then: Rng) -> None:
        self._then = then
        self._faces: dict[tuple[int, int], int] = {}
        # A move lists its faces in the order asked. Only its step knows the index of each.
        state = record.start
        for move in record.moves:
            self._unplaced = list(reversed(move.rolls))
            state = record.game.step(state, move.action, self)[0]
        self._unplaced = []

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        """Return the face that was thrown at this place, if this die has it."""
        if self._unplaced:
            self._faces[ply, index] = self._unplaced.pop()
        face = self._faces.get((ply, index))
        return face if face and face <= sides else self._then.roll(sides, ply, index)


def replayed(old: AnyRecord, **changes: object) -> AnyRecord:
    """Make the same moves, with the same faces, from a changed start."""
    start: Any = old.start
    record, dice = Record(old.game, attrs.evolve(start, **changes)), KeptDice(old, Seeded(0))
    for move in old.moves:
        record = record.step(move.action, dice)
    return record
