"""What the referees of all games can do, and the bookkeeping that they keep from the rules."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from dicegames._core.caches import shared, shared_if_short
from dicegames._core.fields import MismatchError, check_int
from dicegames._core.protocols import Rng
from dicegames._core.rolling import roll, shuffled
from dicegames._core.seeded import Seeded, seeded_face
from dicegames._core.shared import Ended, Rolled, Won

R = TypeVar("R")
T = TypeVar("T")

_rolled, _won, _ended = shared_if_short(Rolled), shared(Won), shared(Ended)


class BaseReferee(Generic[R]):
    """A working copy of a state, which lives for one step.

    Attributes:
        rules: The options in force.
        seat: Who makes this step.
        to_move: Who makes the next one.
        winner: Who has won, if anyone has.
        over: Whether the game has ended.
    """

    # The game's attributes are slots, which leaves a house rule's ``__dict__`` to its memories.
    __slots__ = ("_ply", "_rng", "_rolls", "_told", "over", "rules", "seat", "to_move", "winner")

    rules: R
    seat: int
    to_move: int
    winner: int | None
    over: bool

    _ply: int
    _rng: Rng
    _rolls: int
    _told: list[object]

    def roll(self, sides: int) -> int:
        """Return a face from 1 to ``sides``, and tell nobody."""
        if type(sides) is not int or sides < 1:
            sides = check_int("sides", sides, 1)
        rng, index = self._rng, self._rolls
        self._rolls = index + 1
        if type(rng) is Seeded:
            return seeded_face(rng, sides, self._ply, index)
        return roll(rng, sides, self._ply, index)

    def throw(self, dice: int = 1, sides: int = 6) -> tuple[int, ...]:
        """Roll dice in the open: return their faces, and tell them as ``Rolled``."""
        if type(dice) is not int or dice < 1:
            dice = check_int("dice", dice, 1)
        faces: tuple[int, ...] = (self.roll(sides),)
        while len(faces) < dice:
            faces += (self.roll(sides),)
        self.tell(_rolled(self.seat, faces))
        return faces

    def tell(self, event: object) -> None:
        """Add an event to those of this step. Yours should be of a frozen attrs class."""
        self._told.append(event)

    def win(self, seat: int) -> None:
        """Make a seat the winner, and tell ``Won``. The game goes on until `end` is called.

        A game that has ended with a winner stays as it is.
        """
        if not self.over or self.winner is None:
            self.winner = seat
            self.tell(_won(seat))

    def end(self) -> None:
        """End the game. ``Ended`` is told after all the step's other events."""
        self.over = True

    def set_up(self) -> None:
        """Change the first state, once the table is laid. It may roll, but nobody hears events."""

    def actions(self) -> Sequence[object]:
        """Return what ``to_move`` may do, while the game runs. It cannot roll or tell."""
        raise NotImplementedError

    def every_action(self) -> Sequence[object]:
        """Return, in a fixed order, the actions that an environment must number."""
        raise NotImplementedError

    def act(self, action: object) -> None:
        """Carry out one of the legal actions."""
        raise MismatchError(
            f"lists {action!r} as legal, but no act carries it out. Override act too", "actions"
        )

    def hide(self, seat: int | None) -> None:
        """Make a view: remove what ``seat`` may not know. It cannot roll or tell."""

    def _shuffled(self, things: Iterable[T]) -> tuple[T, ...]:
        pile = shuffled(things, self._rng, self._ply, self._rolls)
        self._rolls += max(len(pile) - 1, 0)
        return pile

    def _copy_from(self, state: Any) -> None:
        """Take on the game's own attributes of a state, with lists in place of tuples."""

    def _copy_into(self, fields: dict[str, object]) -> None:
        """Write them into the fields of the next state."""

    def _parts(self) -> Mapping[str, Sequence[object]]:
        """Return those of the attributes that hold working copies of their own."""
        return {}

    def _close(self) -> None:
        """Put the attributes to rest, after the step that ends the game."""
        self.to_move = self.seat
        self._told.append(_ended(self.winner))


AnyReferee = BaseReferee[Any]
