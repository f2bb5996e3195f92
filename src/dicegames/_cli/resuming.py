"""What a resumed game needs: its flags, which are saved beside its record, and its dice."""

from typing import NamedTuple

from dicegames import Record, Resign, Rng, Seeded
from dicegames._cli.games import AnyRecord
from dicegames._cli.phrases import PHRASES
from dicegames._frontend import PlayState


class Settings(NamedTuple):
    """The values of ``--seed``, ``--humans`` and ``--lang``."""

    seed: int | str
    humans: int
    lang: str


def kept_settings(saved: object) -> Settings | None:
    """Return the settings that a save had, if they are valid."""
    match saved:
        case {"seed": int() | str() as seed, "humans": int(humans), "lang": str(lang)}:
            return Settings(seed, humans, lang) if humans > 0 and lang in PHRASES else None
    return None


class KeptDice:
    """The faces of a record, and then new dice, so that undo repeats what was thrown."""

    def __init__(self, record: AnyRecord, then: Rng) -> None:
        self._then, self.is_replay = then, True
        self._faces: dict[tuple[int, int], int] = {}
        # A move stores its faces in order, but not their indexes. Making it again shows those.
        self._unplaced = [face for move in record.moves for face in move.rolls][::-1]
        for move in record.moves:
            if move.rolls:
                record.game.step(move.before, move.action, self)
        self.is_replay = False

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        """Return the recorded face of this roll, if there is one and it fits the die."""
        if self._unplaced:
            self._faces[ply, index] = self._unplaced.pop()
        face = self._faces.get((ply, index))
        return face if face and face <= sides else self._then.roll(sides, ply, index)


def replayed(old: AnyRecord, start: PlayState) -> AnyRecord:
    """Make the same moves, with the same faces, from another start."""
    record, dice = Record(old.game, start), KeptDice(old, Seeded(0))
    for move in old.moves:
        has_resigned = isinstance(move.action, Resign)
        record = record.resign(move.seat) if has_resigned else record.step(move.action, dice)
    return record
