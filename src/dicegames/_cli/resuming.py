"""What a resumed game needs: its flags, which are kept in its first state, and its dice."""

from typing import Any, NamedTuple

import attrs

from dicegames import Record, Resign, Rng, Seeded, Variant
from dicegames._cli.games import AnyRecord, is_built_in
from dicegames._cli.phrases import PHRASES
from dicegames._frontend import is_wrapper

# The key of the settings in ``extra``. It is not an identifier, so it cannot be the name of a
# Memory, and a referee keeps it unchanged.
_TAG = "dicegames play"


class Settings(NamedTuple):
    """The values of ``--seed``, ``--humans`` and ``--lang``."""

    seed: int | str
    humans: int
    lang: str


def with_settings(record: AnyRecord, settings: Settings) -> AnyRecord:
    """Return the record with these settings in ``extra``, or unchanged if the game uses that."""
    extra = record.start.extra
    if is_built_in(record.game):
        extra = (_TAG, *settings)
    elif (pairs := _pairs(record)) is not None:
        extra = tuple(sorted((pairs | {_TAG: tuple(settings)}).items()))
    return record if extra == record.start.extra else replayed(record, extra=extra)


def kept_settings(record: AnyRecord) -> Settings | None:
    extra, note = record.start.extra, (_pairs(record) or {}).get(_TAG)
    if is_built_in(record.game) and isinstance(extra, tuple) and extra[:1] == (_TAG,):
        note = extra[1:]
    match note:
        case (int() | str() as seed, int(humans), str(lang)) if humans > 0 and lang in PHRASES:
            return Settings(seed, humans, lang)
    return None


def _pairs(record: AnyRecord) -> dict[str, object] | None:
    """Return the ``extra`` of a game of house rules. Other games may use theirs for anything."""
    game = record.game
    if not isinstance(game, Variant) or is_wrapper(game):
        return None
    match record.start.extra:
        case None:
            return {}
        case ((tag, note),) if tag == _TAG:
            return {tag: note}
    return dict(record.start.extra) if game.memories else None


class KeptDice:
    """The faces of a record, and then new dice, so that undo repeats what was thrown."""

    def __init__(self, record: AnyRecord, then: Rng) -> None:
        self._then = then
        self._faces: dict[tuple[int, int], int] = {}
        # A move stores its faces in order, but not their indexes. Making it again shows those.
        self._unplaced = [face for move in record.moves for face in move.rolls][::-1]
        state = record.start
        for move in record.moves:
            if move.rolls:
                record.game.step(state, move.action, self)
            state = move.state

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        """Return the recorded face of this roll, if there is one and it fits the die."""
        if self._unplaced:
            self._faces[ply, index] = self._unplaced.pop()
        face = self._faces.get((ply, index))
        return face if face and face <= sides else self._then.roll(sides, ply, index)


def replayed(old: AnyRecord, **changes: object) -> AnyRecord:
    """Make the same moves, with the same faces, from a changed start."""
    start: Any = old.start
    record, dice = Record(old.game, attrs.evolve(start, **changes)), KeptDice(old, Seeded(0))
    for move in old.moves:
        has_resigned = isinstance(move.action, Resign)
        record = record.resign(move.seat) if has_resigned else record.step(move.action, dice)
    return record
