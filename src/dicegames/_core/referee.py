"""What the referees of all games can do, and the bookkeeping that they keep from the rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from inspect import unwrap
from typing import Any, Generic, NoReturn, TypeVar, TypeVarTuple

from dicegames._core.caches import shared
from dicegames._core.errors import InvalidRulesError, show
from dicegames._core.fields import CallError, MismatchError, check_int
from dicegames._core.protocols import Rng
from dicegames._core.questions import Value, Waiting, declaration_of, plain_value, typed
from dicegames._core.rolling import roll, shuffled
from dicegames._core.seeded import Seeded, seeded_face
from dicegames._core.shared import Ended, Rolled, Won
from dicegames._core.values import is_hashable

R = TypeVar("R")
T = TypeVar("T")
Ts = TypeVarTuple("Ts")

ONLY_LOOKS = "cannot be called from actions or hide"

_rolled, _won, _ended = shared(Rolled, longest=12), shared(Won), shared(Ended)


class _Onlooker(list[object]):
    """The dice and the list of events of a referee that only looks at the table."""

    def roll(self, sides: int, ply: int, index: int, /) -> NoReturn:
        raise MismatchError(ONLY_LOOKS, "roll")

    def append(self, event: object) -> NoReturn:
        raise MismatchError(ONLY_LOOKS, "tell")


ONLOOKER = _Onlooker()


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
    # An older house rule may use any other name, so what was added later has one like __this__.
    __slots__ = (
        *("rules", "seat", "to_move", "winner", "over"),
        *("_ply", "_rng", "_rolls", "_told", "__waiting__"),
    )

    rules: R
    seat: int
    to_move: int
    winner: int | None
    over: bool

    _ply: int
    _rng: Rng
    _rolls: int
    _told: list[object]
    __waiting__: tuple[Waiting, ...]  # The questions opened in this step, and the calls after them.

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

    def ask(
        self,
        question: Callable[[Any, *Ts], None],
        *args: *Ts,
        among: Iterable[Value] | None = None,
        seat: int | None = None,
    ) -> None:
        """Open a question, and return at once. The rest of the move waits for the answer.

        Args:
            question: A method that `~dicegames.question` has marked, such as ``self.ladder``.
            *args: What the method gets after the answer. They must be fit for a ``Memory``.
            among: The answers to offer, if not all that the question declares.
            seat: Whom to ask, if not ``self.seat``. A seat that has resigned is not asked.
        """
        if self._told is ONLOOKER:
            raise MismatchError(ONLY_LOOKS, "ask")
        declared = declaration_of(question)
        if declared is None:
            raise CallError(f"needs a method marked with @question, not {show(question)}", "ask")
        name, answers = _name_of(self, question, "ask"), declared.answers
        if among is not None:
            if isinstance(among, str) or not isinstance(among, Iterable):
                raise CallError(f"must be a list of answers, not {show(among)}", "among")
            offered = {typed(plain_value(each, InvalidRulesError)): each for each in among}
            if not offered:
                raise CallError(f"is empty. Ask {name} only when it has an answer", "among")
            for key in offered.keys() - answers.keys():
                problem = (
                    f"has {show(offered[key])}, which the @question of {name} does not declare"
                )
                raise CallError(problem, "among")
            answers = {key: answer for key, answer in answers.items() if key in offered}
        seat = self.seat if seat is None else check_int("seat", seat, 0, error=InvalidRulesError)
        if seat not in getattr(self, "__resigned__", ()):
            self.__waiting__ += (Waiting(name, seat, _kept(args), tuple(answers.values())),)

    def then(self, method: Callable[[*Ts], object], *args: *Ts) -> None:
        """Call a method now or, if questions are open, once they are answered.

        Args:
            method: A public method of this referee, such as ``self.pass_turn``.
            *args: Its arguments. They must be fit for a ``Memory``.
        """
        kind: type = type(self)
        _check_may_wait(kind, getattr(method, "__func__", method))
        then(self, method, *args)

    def resign(self, seat: int) -> None:
        """Let a seat give up, so that the other wins. It cannot roll."""
        if self.winner is None:
            self.win(1 - seat)
        self.end()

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


def then(referee: AnyReferee, method: Callable[[*Ts], object], *args: *Ts) -> None:
    """Do what `BaseReferee.then` does, for a base referee.

    That cannot call the method, since an older house rule may use the name for something else.
    """
    if referee.__waiting__:
        name = _name_of(referee, method, "then")
        referee.__waiting__ += (Waiting(name, referee.seat, _kept(args)),)
    else:
        method(*args)


def may_wait(name: str) -> bool:
    """Tell whether a house rule may postpone a method. A postponed roll would be of no use."""
    return not name.startswith("_") and name not in ("ask", "then", "roll", "throw")


@lru_cache(maxsize=256)
def _check_may_wait(referee: type, function: object) -> None:
    if not may_wait(name := _name_in(referee, function, "then")) or declaration_of(function):
        raise CallError(f"takes a public method that is no question, and not {name}", "then")


def _name_of(referee: AnyReferee, method: object, caller: str) -> str:
    kind: type = type(referee)
    return _name_in(kind, getattr(method, "__func__", method), caller)


@lru_cache(maxsize=256)
def _name_in(referee: type, function: Any, caller: str) -> str:
    """Return the name by which a state can find a method again."""
    own_name = getattr(function, "__name__", "")
    for name in own_name, *dir(referee):
        if hasattr(referee, name) and unwrap(getattr(referee, name)) is unwrap(function):
            return name
    raise CallError(
        f"takes a method of self, and {show(own_name or function)} is a function or a method of "
        "super(). Write a method that makes this call, and pass that",
        caller,
    )


def _kept(args: tuple[object, ...]) -> tuple[object, ...]:
    if not is_hashable(args):
        raise CallError(f"must be hashable, as a Memory must, not {show(args)}", "args")
    return args
