"""The base of all referees: the methods of every game, and the counting of moves and rolls."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from inspect import unwrap
from typing import Any, Generic, NoReturn, TypeVar, TypeVarTuple

from dicegames._core.caches import shared
from dicegames._core.errors import InvalidRulesError
from dicegames._core.extras import is_hashable
from dicegames._core.fields import CallError, MismatchError, check_int
from dicegames._core.messages import show
from dicegames._core.protocols import Rng
from dicegames._core.questions import Value, Waiting, declaration_of, plain_value, typed
from dicegames._core.rolling import roll, shuffled
from dicegames._core.seeded import Seeded, seeded_face
from dicegames._core.shared import Ended, Rolled, Won

R = TypeVar("R")
T = TypeVar("T")
Ts = TypeVarTuple("Ts")

ONLY_LOOKS = "cannot be called from actions or hide"

_rolled, _won, _ended = shared(Rolled, longest=12), shared(Won), shared(Ended)


class _Onlooker(list[object]):
    """The dice and the event list of a referee in ``actions`` or ``hide``. Using either raises."""

    def roll(self, sides: int, ply: int, index: int, /) -> NoReturn:
        raise MismatchError(ONLY_LOOKS, "roll")

    def append(self, event: object) -> NoReturn:
        raise MismatchError(ONLY_LOOKS, "tell")


ONLOOKER = _Onlooker()


class BaseReferee(Generic[R]):
    """A mutable copy of a state, with the rules as its methods. Each move gets a new one.

    Attributes:
        rules: The rules in force. They can only be read.
        seat: The seat that makes this move, which is called the mover. It can only be read.
        to_move: The seat that makes the next move.
        winner: The seat that has won, or ``None``.
        over: Whether the game has ended.
    """

    # The game's attributes are slots, so a house rule's ``__dict__`` holds only its memories. A
    # house rule that was written for an earlier release may use any name that was free then. So
    # attributes that were added later have names like __waiting__, which no such rule has.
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
    # The questions that this move has opened, and the calls that wait for their answers.
    __waiting__: tuple[Waiting, ...]

    def roll(self, sides: int) -> int:
        """Roll one die in secret: no event is emitted. To show the face, use `throw`.

        Args:
            sides: The number of sides of the die, 1 or more.

        Returns:
            A face from 1 to ``sides``.

        Raises:
            InvalidArgumentError: ``sides`` is not an int of 1 or more.

        Example:
            >>> from dicegames import Seeded, tower, variant
            >>> class RandomFirst(tower.Referee):
            ...     def set_up(self):
            ...         self.to_move = self.roll(self.rules.players) - 1
            >>> game = variant(tower, RandomFirst, name="random first")
            >>> [game.new(None, Seeded(seed)).to_move for seed in range(4)]
            [0, 1, 0, 0]
        """
        if type(sides) is not int or sides < 1:
            sides = check_int("sides", sides, 1)
        rng, index = self._rng, self._rolls
        self._rolls = index + 1
        if type(rng) is Seeded:
            return seeded_face(rng, sides, self._ply, index)
        return roll(rng, sides, self._ply, index)

    def throw(self, dice: int = 1, sides: int = 6) -> tuple[int, ...]:
        """Roll dice that everyone sees, and emit `~dicegames.Rolled` for the mover.

        Args:
            dice: The number of dice, 1 or more.
            sides: The number of sides of each die, 1 or more.

        Returns:
            The face of each die.

        Raises:
            InvalidArgumentError: An argument is not an int of 1 or more.

        Example:
            >>> from dicegames import Dice, Roll, tower, variant
            >>> class ThreeDice(tower.Referee):
            ...     def act(self, action):
            ...         self.move(self.throw(3))
            >>> game = variant(tower, ThreeDice, name="three dice")
            >>> game.step(game.new(), Roll(), Dice(1, 2, 4))[1][0]
            Rolled(seat=0, faces=(1, 2, 4))
        """
        if type(dice) is not int or dice < 1:
            dice = check_int("dice", dice, 1)
        faces: tuple[int, ...] = (self.roll(sides),)
        while len(faces) < dice:
            faces += (self.roll(sides),)
        self.tell(_rolled(self.seat, faces))
        return faces

    def tell(self, event: object) -> None:
        """Emit an event: add it to the events that this move returns.

        Args:
            event: One of the game's events, or an instance of a frozen attrs class of your own.

        Example:
            >>> import attrs
            >>> from dicegames import Dice, Roll, tower, variant
            >>> @attrs.frozen
            ... class Rested:
            ...     seat: int
            >>> class Rest(tower.Referee):
            ...     def pass_turn(self):
            ...         self.tell(Rested(self.seat))
            ...         super().pass_turn()
            >>> game = variant(tower, Rest, name="rest")
            >>> game.step(game.new(), Roll(), Dice(1))[1][-1]
            Rested(seat=0)
        """
        self._told.append(event)

    def win(self, seat: int) -> None:
        """Make a seat the winner, and emit `~dicegames.Won`. To end the game, call `end` too.

        If the game has already ended with a winner, this does nothing.

        Args:
            seat: The winner.

        Raises:
            InvalidRulesError: The seat has resigned.

        Example:
            >>> from dicegames import Dice, Roll, tower, variant
            >>> class SixWins(tower.Referee):
            ...     def move(self, faces):
            ...         if faces == (6,):
            ...             self.win(self.seat)
            ...         super().move(faces)
            >>> game = variant(tower, SixWins, name="six wins")
            >>> state, _ = game.step(game.new(), Roll(), Dice(6))
            >>> state.winner, state.over
            (0, False)
        """
        if seat in getattr(self, "__resigned__", ()):
            raise CallError(f"was given seat {seat}, which is among self.resigned", "win")
        if not self.over or self.winner is None:
            self.winner = seat
            self.tell(_won(seat))

    def end(self) -> None:
        """End the game. `~dicegames.Ended` is emitted after all other events of the move.

        Example:
            >>> from dicegames import Dice, Roll, tower, variant
            >>> class OneMove(tower.Referee):
            ...     def pass_turn(self):
            ...         self.end()
            >>> game = variant(tower, OneMove, name="one move")
            >>> game.step(game.new(), Roll(), Dice(1))[1][-1]
            Ended(winner=None)
        """
        self.over = True

    def ask(
        self,
        question: Callable[[Any, *Ts], None],
        *args: *Ts,
        among: Iterable[Value] | None = None,
        seat: int | None = None,
    ) -> None:
        """Open a question, and return at once. The rest of the move waits for the answer.

        The lines after ``ask`` in your own method still run before the answer. To make them wait,
        put them in a method and pass that to `then`.

        Args:
            question: A method that `~dicegames.question` has marked, such as ``self.ladder``.
            *args: The arguments that the method gets after the answer. They are kept in the state,
                so they must be hashable, and every view shows them.
            among: The answers to offer, or ``None`` for all that the question declares. Every view
                shows them, even for a secret question.
            seat: The seat to ask, or ``None`` for ``self.seat``. A seat that has resigned is not
                asked.

        Raises:
            InvalidRulesError: The method is not a question, ``args`` are not hashable, ``among`` is
                empty or has an answer that is not declared, or the caller is ``actions`` or
                ``hide``. The error comes from the game's function that ran the house rule.

        Example:
            >>> from dicegames import Dice, Roll, question, tower, variant
            >>> class ShortWalk(tower.Referee):
            ...     def move(self, faces):
            ...         self.ask(self.cells_to_walk, among=range(1, faces[0] + 1))
            ...
            ...     @question(1, 2, 3, 4, 5, 6)
            ...     def cells_to_walk(self, answer):
            ...         super().move((answer,))
            >>> game = variant(tower, ShortWalk, name="short walk")
            >>> state, _ = game.step(game.new(), Roll(), Dice(2))
            >>> [str(action) for action in game.legal_actions(state)]
            ['cells_to_walk:1', 'cells_to_walk:2']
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
        """Call a method now or, if questions are open, after they are answered.

        Args:
            method: A public method of this referee, such as ``self.pass_turn``. When it runs,
                ``self.seat`` is the same as it is now.
            *args: Its arguments. They may be kept in the state, so they must be hashable.

        Raises:
            InvalidRulesError: ``method`` is private, is a question, is not a method of ``self``, or
                is ``ask``, ``then``, ``roll`` or ``throw``. The error comes from the game's
                function that ran the house rule.

        Example:
            >>> from dicegames import Answer, Dice, question, tower, variant
            >>> class HeadStart(tower.Referee):
            ...     def set_up(self):
            ...         self.ask(self.head_start)
            ...         self.then(self.pass_turn)
            ...
            ...     @question(1, 2)
            ...     def head_start(self, answer):
            ...         self.walk(answer)
            >>> game = variant(tower, HeadStart, name="head start")
            >>> state, _ = game.step(game.new(), Answer("head_start", 2), Dice())
            >>> state.cells, state.to_move
            ((3, 1), 1)
        """
        kind: type = type(self)
        _check_may_wait(kind, getattr(method, "__func__", method))
        then(self, method, *args)

    def resign(self, seat: int) -> None:
        """Let a seat resign, so that the other wins. An override cannot roll.

        Args:
            seat: The seat that resigns. It need not be the seat to move.

        Example:
            >>> from dicegames import Seeded, crawl, variant
            >>> class NoWinner(crawl.Referee):
            ...     def resign(self, seat):
            ...         self.end()
            >>> game = variant(crawl, NoWinner, name="no winner")
            >>> game.resign(game.new(None, Seeded(7)), 0)[1]
            (Resigned(seat=0), Ended(winner=None))
        """
        if self.winner is None:
            self.win(1 - seat)
        self.end()

    def set_up(self) -> None:
        """Change the first state, after the deal. It may roll, but its events are discarded."""

    def actions(self) -> Sequence[object]:
        """Return the legal actions of ``to_move`` in a running game. It cannot roll or emit."""
        raise NotImplementedError

    def every_action(self) -> Sequence[object]:
        """Return every action that can ever be legal, in the order that numbers them."""
        raise NotImplementedError

    def act(self, action: object) -> None:
        """Carry out one of the legal actions."""
        raise MismatchError(
            f"lists {action!r} as legal, but no act carries it out. Override act too", "actions"
        )

    def hide(self, seat: int | None) -> None:
        """Make a view: remove what ``seat`` may not know. It cannot roll or emit events.

        ``seat`` is ``None`` for a spectator.
        """

    def _shuffled(self, things: Iterable[T]) -> tuple[T, ...]:
        pile = shuffled(things, self._rng, self._ply, self._rolls)
        self._rolls += max(len(pile) - 1, 0)
        return pile

    def _copy_from(self, state: Any) -> None:
        """Copy the game's own attributes from a state, with lists in place of tuples."""

    def _copy_into(self, fields: dict[str, object]) -> None:
        """Write the game's own attributes into the fields of the next state."""

    def _parts(self) -> Mapping[str, Sequence[object]]:
        """Return the attributes that are lists of mutable objects, such as duel's ``players``."""
        return {}

    def _close(self) -> None:
        """Set the attributes to their final values and emit ``Ended``, after the last move."""
        self.to_move = self.seat
        self._told.append(_ended(self.winner))


AnyReferee = BaseReferee[Any]


def then(referee: AnyReferee, method: Callable[[*Ts], object], *args: *Ts) -> None:
    """Do what `BaseReferee.then` does. The built-in referees call this function.

    They cannot call the method, because a house rule that was written for an earlier release may
    use the name ``then`` for something else.
    """
    if referee.__waiting__:
        name = _name_of(referee, method, "then")
        referee.__waiting__ += (Waiting(name, referee.seat, _kept(args)),)
    else:
        method(*args)


def may_wait(name: str) -> bool:
    """Return whether ``then`` accepts a method. The result of a postponed roll would be lost."""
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
    """Return the attribute name of a method, which a state stores in place of the method."""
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
