"""One move of a record, and the dice that note its rolls."""

from typing import Generic, final

import attrs

from dicegames._core.hidden import HIDDEN, Hidden
from dicegames._core.protocols import A, E, Rng, S
from dicegames._core.questions import Answer, Question
from dicegames._core.reprs import PrintsItsRepr
from dicegames._core.rolling import is_replay, roll
from dicegames._engine.odometer import reused
from dicegames._engine.tables import like_a_dataclass


@like_a_dataclass
@final
@attrs.frozen(repr=False)
class Move(PrintsItsRepr, Generic[S, A, E]):
    """One move of a `Record`.

    Attributes:
        seat: The seat that moved.
        action: Its action.
        rolls: The face of every roll that the move made, in order. The rolls of a shuffle would
            reveal hidden coins, so this is left out of the repr.
        events: The events of the move, in order.
        state: The state after the move.
        before: The state before the move.
    """

    seat: int
    action: A
    rolls: tuple[int, ...]
    events: tuple[E, ...]
    state: S
    before: S = attrs.field(default=None, eq=False)

    def __repr__(self) -> str:
        return _described(self, is_secret(self))


@final
@attrs.frozen(repr=False)
class SeenMove(PrintsItsRepr, Generic[S, A, E]):
    """A move as one seat has seen it. Its repr hides the seat's own secret answer too."""

    seat: int
    action: A | Hidden
    events: tuple[E, ...]
    state: S
    _is_secret: bool = attrs.field(default=False, eq=False)

    def __repr__(self) -> str:
        return _described(self, self._is_secret)


def is_secret(move: Move[S, A, E]) -> bool:
    """Return whether a move is the answer to a secret question."""
    asked = getattr(move.before, "question", None)
    return isinstance(move.action, Answer) and isinstance(asked, Question) and asked.secret


def _described(move: Move[S, A, E] | SeenMove[S, A, E], is_secret: bool) -> str:
    action = HIDDEN if is_secret else move.action
    return (
        f"Move(seat={move.seat}, action={action!r}, events={move.events!r}, state={move.state!r})"
    )


class Recorder:
    """Dice that take one move's rolls from another source, check them, and keep them by index."""

    def __init__(self, source: Rng) -> None:
        self.source, self.is_replay = source, is_replay(source)
        self.faces: dict[int, int] = {}

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        if index in self.faces:
            raise reused(ply, index)
        face = self.faces[index] = roll(self.source, sides, ply, index)
        return face
