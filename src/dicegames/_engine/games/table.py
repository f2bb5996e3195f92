"""What a game with cards or coins hands to the solvers, so that they can leave things out.

The *merged* walk leaves out what only tells states apart: duel's ``taken``, and which slot of crawl
is which. The *factored* solver leaves out the whole table. Both run the house rules with stand-ins
for what they leave out, and give up as soon as one is read.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from operator import attrgetter
from typing import Any, ClassVar, Generic, NamedTuple, NoReturn, TypeVar

import attrs

from dicegames._core.referee import Referee
from dicegames._core.states import BaseState
from dicegames._core.unknown import Unknown, UnknownTuple, Watch

S = TypeVar("S", bound=BaseState)
T = TypeVar("T")
Pieces = tuple[Hashable, ...]
Position = tuple[Hashable, ...]

# The ways to take a piece: DRAWN at random, as in crawl; PICKED by best play, as after duel's book;
# `Chosen` by a bot; and by duel's count. The last is written as a pair of the seat and the total. A
# total of None stands for any throw of two dice, when nothing can see them.
DRAWN, PICKED = "drawn", "picked"


class Chosen(NamedTuple):
    """How a bot picks: for a table of 1, 2, 3... pieces, each index and its chance."""

    chances: tuple[tuple[tuple[int, float], ...], ...]


class NotFactoredError(Exception):
    """The game cannot be solved without its table. The message says why."""


class NotMergedError(NotFactoredError):
    """Its states cannot be merged either."""


class TakenError(BaseException):
    """Stops a move where it takes a piece, if the factored solver has not chosen one yet."""


class Slot(Unknown):
    """A slot whose number is not known. ``_way`` says how its piece is taken."""

    __slots__ = ("_way",)
    _way: Hashable


class Trial(Watch):
    """The inputs and the outputs of one run of a guarded referee.

    Attributes:
        is_factored: Whether the whole table is left out.
        slot_error: What a use of a slot raises. Merging keeps the slots of duel.
        is_open: Whether the library's own code is running, which may read the table.
        sees_dice: Whether a house rule or a measure can see the faces of a throw.
        takes: The actions that take a piece, for ``actions`` to list. It is ``None`` in a move.
        has_listed: Whether the base game's ``actions`` has listed them.
        piece: The piece that the referee finds when it takes one, or ``None`` to stop there.
        way: How a piece was taken, if one was.
        dealt: Whether a new table was dealt.
        skips_throw: Whether the next throw is one that nothing can see, and is left out.
    """

    def __init__(self, way: str, *, is_factored: bool, sees_dice: bool) -> None:
        super().__init__()
        self.slot_error = NotMergedError if way == DRAWN else NotFactoredError
        self.is_factored, self.sees_dice, self.is_open = is_factored, sees_dice, False
        self.takes: Sequence[object] | None = None
        self.piece: Hashable = None
        self.way: Hashable = None
        self.dealt = self.has_listed = self.skips_throw = False

    def stop(self, error: type[Exception], what: str) -> NoReturn:
        raise self.record(error(f"{self.who} {what}"))

    def openly(self, function: Callable[..., T], *args: object) -> T:
        """Call one of the library's methods, which reads the table and calls no house rule."""
        self.is_open = True
        try:
            return function(*args)
        finally:
            self.is_open = False

    def unknown(self, name: str, error: type[Exception] = NotFactoredError) -> UnknownTuple:
        return UnknownTuple(self, error, f"{{}} reads {name}")

    def slot(self, way: Hashable) -> Slot:
        slot = Slot(self, int, self.slot_error, "{} reads the number of a slot")
        slot._way = way
        return slot

    def take(self, slot: object) -> None:
        """Note that the referee takes the piece in a slot."""
        if type(slot) is not Slot or self.way or self.dealt:
            self.stop(self.slot_error, "takes a second piece in one move, or names a slot itself")
        self.way = slot._way
        if self.is_factored and self.piece is None:
            raise TakenError


@attrs.frozen
class Table(Generic[S]):
    """One game's table.

    Attributes:
        promise: What merging leaves out, in words for a message.
        taking: The class of the action that takes a piece.
        way: How that action takes one. If it is `DRAWN`, merging counts all such actions as one.
        decider: The referee's method that decides which piece is taken.
        idle: The piece that changes nothing under the base rules, if there is one.
        guard: A subclass of the game's referee that goes beneath the house rules. It reports to its
            ``_trial`` when a piece is taken or a table is dealt.
    """

    promise: ClassVar[str]
    taking: ClassVar[type]
    way: ClassVar[str]
    decider: ClassVar[str]
    idle: ClassVar[str | None] = None
    guard: ClassVar[type[Referee]]

    def position(self, state: S) -> Position:
        """Return the key of a running game, without what merging leaves out."""
        raise NotImplementedError

    def watched(self, state: S, trial: Trial) -> S:
        """Return a state as a guarded referee gets it."""
        return state

    def stand_ins(self, trial: Trial, holder: object) -> dict[str, Unknown]:
        """Return what users' code finds in place of the table of a state or a referee, by name."""
        raise NotImplementedError

    def offers(self, state: S) -> range:
        """Return how many actions that take a piece a state may have, if it is merged."""
        raise NotImplementedError

    def pieces(self, state: S) -> tuple[int, Pieces]:
        """Return how many more times a table will be dealt, and the pieces on this one."""
        raise NotImplementedError

    def cleared(self, state: S, piece: Hashable = None) -> S:
        """Return a state with the smallest table that the base rules can play on.

        With a ``piece``, that is the one to be taken.
        """
        raise NotImplementedError

    def draws(self, pieces: Pieces, way: Hashable) -> Iterator[tuple[Hashable, int, float]]:
        """Yield each piece that can be taken in some way, its index and its chance."""
        raise NotImplementedError

    def piles(self, pieces: Pieces) -> int:
        """Return how many different piles can be left of this one."""
        raise NotImplementedError


AnyTable = Table[Any]


def reader(kind: type, *left_out: str) -> Callable[[object], Position]:
    """Return a function that gives a value's class, and then the fields that it is compared by."""
    names = [each.name for each in attrs.fields(kind) if each.eq and each.name not in left_out]
    return attrgetter("__class__", *sorted(names, key=lambda name: name != "rules"))
