"""The base of all referees: the methods of every game, and the counting of moves and rolls."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NoReturn, TypeVar, TypeVarTuple

from dicegames._core.errors import InvalidRulesError
from dicegames._core.extras import is_hashable
from dicegames._core.fields import CallError, MismatchError, check_int, checker, tuple_of
from dicegames._core.messages import show
from dicegames._core.protocols import Rng
from dicegames._core.questions import Value, Waiting, declaration_of, plain_value, typed
from dicegames._core.rolling import Branching, roll, shuffled
from dicegames._core.seeded import Seeded, seeded_face
from dicegames._core.shared import Ended, Resigned, Rolled, Won

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

ONLY_LOOKS = "cannot be called from actions or hide"


class _Onlooker(list[object]):
    """The dice and the event list of a referee in ``actions`` or ``hide``. Using either raises."""

    def roll(self, sides: int, ply: int, index: int, /) -> NoReturn:
        raise MismatchError(ONLY_LOOKS, "roll")

    def append(self, event: object) -> NoReturn:
        raise MismatchError(ONLY_LOOKS, "tell")


ONLOOKER = _Onlooker()


class Referee:
    """The rules of a game, as the methods of a mutable copy of its state. Each move gets a new one.

    For a game of your own, write a subclass with ``every_action`` and ``act``, and pass it to
    `make_game`. The referees of tower, duel and crawl are subclasses too.

    Attributes:
        rules: The rules in force. They can only be read.
        seat: The seat that makes this move, which is called the mover. It can only be read.
        to_move: The seat that makes the next move.
        winner: The seat that has won, or ``None``.
        over: Whether the game has ended.
    """

    # The game's attributes are slots, so a house rule's ``__dict__`` holds only its memories.
    __slots__ = (
        *("rules", "seat", "to_move", "winner", "over", "_other_winners", "_end_scores"),
        *("_seats_gone", "_ply", "_rng", "_rolls", "_told", "_postponed", "_keeper"),
    )

    rules: Any
    seat: int
    to_move: int
    winner: int | None
    over: bool

    _other_winners: tuple[int, ...]
    _end_scores: tuple[int, ...] | None
    _seats_gone: tuple[int, ...]
    _ply: int
    _rng: Rng
    _rolls: int
    _told: list[object]
    # The questions that this move has opened, and the calls that wait for their answers.
    _postponed: tuple[Waiting, ...]
    # While the method of a secret answer runs, the seat that gave the answer.
    _keeper: int | None

    @property
    def seats(self) -> int:
        """How many seats there are."""
        return self._seat_total

    @property
    def resigned(self) -> tuple[int, ...]:
        """The seats that have resigned and left a game that goes on, in order."""
        return self._seats_gone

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

    def throw(self, dice: int = 1, sides: int = 6, *, sort: bool = False) -> tuple[int, ...]:
        """Roll dice that everyone sees, and emit `~dicegames.Rolled` for the mover.

        Args:
            dice: The number of dice, 1 or more.
            sides: The number of sides of each die, 1 or more.
            sort: Whether to give the faces in rising order. The solvers then try far fewer throws.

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
        if isinstance(rng := self._rng, Branching) and type(self).roll is Referee.roll:
            if type(sides) is not int or sides < 1:
                sides = check_int("sides", sides, 1)
            self._rolls = (index := self._rolls) + dice
            faces = rng.throw(dice, sides, sort, self._ply, index, len(self._told))
        else:
            faces = (self.roll(sides),)
            while len(faces) < dice:
                faces += (self.roll(sides),)
        if sort:
            faces = tuple(sorted(faces))
        self.tell(Rolled(self.seat, faces))
        return faces

    def draw(self, pile: Sequence[T]) -> T:
        """Choose one item at random, in secret: no event is emitted. The pile does not change.

        Args:
            pile: The items, such as the cards that are left. Each is equally likely.

        Returns:
            One of the items.

        Raises:
            InvalidRulesError: ``pile`` is empty, or is not a sequence.

        Example:
            >>> from dicegames import Seeded, tower, variant
            >>> class RandomStart(tower.Referee):
            ...     def set_up(self):
            ...         self.cells[0] = self.draw([1, 1, 10])
            >>> variant(tower, RandomStart, name="random start").new(None, Seeded(1)).cells
            (1, 1)
        """
        if not isinstance(pile, Sequence) or not pile:
            raise CallError(f"needs a list or tuple with an item in it, not {show(pile)}", "draw")
        return self._draw_item(pile)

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

    def win(self, *seats: int) -> None:
        """Make seats the winners, and emit `~dicegames.Won` for each. To end the game, call `end`.

        They replace any earlier winners. If the game has ended with a winner, this does nothing.

        Args:
            *seats: One seat, or several that win together. A seat that has resigned is left out.

        Raises:
            InvalidRulesError: No seat is given, or all of them have resigned.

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
        winners = [seat for seat in seats if seat not in self._seats_gone]
        if not seats or not all(hasattr(seat, "__index__") for seat in seats):
            raise CallError(f"needs seats, as in win(0) or win(0, 2), not {show(seats)}", "win")
        if not winners:
            raise CallError(f"was given seat {seats[0]}, which is among self.resigned", "win")
        if not self.over or self.winner is None:
            self.winner, self._other_winners = winners[0], tuple(winners[1:])
            for seat in winners:
                self.tell(Won(seat))

    def end(self, scores: Sequence[int] | None = None) -> None:
        """End the game. `~dicegames.Ended` is emitted after all other events of the move.

        Args:
            scores: An int for each seat, or ``None``. Unless `win` was called, the highest scores
                win. If all are equal, nobody wins. A seat that has resigned never wins.

        Raises:
            InvalidRulesError: ``scores`` is not an int for each seat.

        Example:
            >>> from dicegames import Dice, Roll, tower, variant
            >>> class OneMove(tower.Referee):
            ...     def pass_turn(self):
            ...         self.end()
            >>> game = variant(tower, OneMove, name="one move")
            >>> game.step(game.new(), Roll(), Dice(1))[1][-1]
            Ended(winner=None)
        """
        if scores is not None:
            try:
                self._end_scores = final = tuple_of(checker(int), self._seat_total)(scores)
            except MismatchError as mismatch:
                raise CallError(mismatch.problem, f"scores{mismatch.path}") from None
            gone = *self._seats_gone, *(each.seat for each in self._told if type(each) is Resigned)
            left = [seat for seat in range(self._seat_total) if seat not in gone]
            best = [seat for seat in left if final[seat] == max(final[each] for each in left)]
            is_a_draw = len({*final}) == 1 and (len(left) > 1 or not gone)
            if self.winner is None and best and not is_a_draw:
                self.win(*best)
        self.over = True

    def pass_turn(self) -> None:
        """Set ``to_move`` to the next seat that is still playing."""
        for _ in range(seats := self._seat_total):
            self.to_move = (self.to_move + 1) % seats
            if self._is_playing(self.to_move):
                return

    @contextmanager
    def acting(self, seat: int) -> Iterator[None]:
        """Make another seat ``self.seat`` for a ``with`` block, so that the methods act on it.

        Args:
            seat: Any seat of the game.

        Returns:
            A context manager.

        Raises:
            InvalidRulesError: The game has no such seat.

        Example:
            >>> from dicegames import Dice, Roll, tower, variant
            >>> class Push(tower.Referee):
            ...     def land(self):
            ...         with self.acting(1 - self.seat):
            ...             self.walk(1)
            >>> game = variant(tower, Push, name="push")
            >>> game.step(game.new(), Roll(), Dice(5))[0].cells
            (6, 2)
        """
        mover = self.seat
        self.seat = check_int(
            "The seat of acting", seat, 0, self._seat_total - 1, InvalidRulesError
        )
        try:
            yield
        finally:
            self.seat = mover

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
                so they must be hashable.
            among: The answers to offer, or ``None`` for all that the question declares.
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
        name, answers = (
            _name_of(type(self), getattr(question, "__func__", question), "ask"),
            declared.answers,
        )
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
        if seat not in self._seats_gone:
            offer = tuple(answers.values())
            self._postponed += (Waiting(name, seat, _kept(args), offer, self._keeper),)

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
        if not callable(method):
            raise CallError(f"takes a method, such as self.land, and not {show(method)}", "then")
        kind: type = type(self)
        name = _name_for_then(kind, getattr(method, "__func__", method))
        if self._postponed:
            self._postponed += (Waiting(name, self.seat, _kept(args), (), self._keeper),)
        else:
            keeper, self._keeper = self._keeper, None  # The call acts in the open.
            method(*args)
            self._keeper = keeper

    def resign(self, seat: int) -> None:
        """Take a seat out of the game. If one is left and nobody has won, that seat wins.

        An override cannot roll.

        Args:
            seat: The seat that resigns. It need not be the seat to move.

        Example:
            >>> from dicegames import tower, variant
            >>> class BackToStart(tower.Referee):
            ...     def resign(self, seat):
            ...         self.cells[seat] = self.rules.start
            ...         super().resign(seat)
            >>> game = variant(tower, BackToStart, name="back to start")
            >>> game.resign(game.new(cells=[50, 60]), 0)[0].cells
            (1, 60)
        """
        if seat not in self._seats_gone:
            self._seats_gone += (seat,)
        left = [each for each in range(self._seat_total) if self._is_playing(each)]
        if len(left) == 1 and self.winner is None:
            self.win(left[0])
            self.end()
        elif not left:
            self.end()
        elif self.to_move == seat:
            self.pass_turn()

    def set_up(self) -> None:
        """Change the first state, after the deal. It may roll, but its events are discarded."""

    def actions(self) -> Sequence[object]:
        """Return the legal actions of ``to_move`` in a running game. It cannot roll or emit."""
        return self.every_action()

    def every_action(self) -> Sequence[object]:
        """Return every action that can ever be legal, in the order that numbers them."""
        return ()

    def act(self, action: Any) -> None:
        """Carry out one of the legal actions."""
        raise MismatchError(
            f"lists {action!r} as legal, but no act carries it out. Override act too", "actions"
        )

    def hide(self, seat: int | None) -> None:
        """Make a view: remove what ``seat`` may not know. It cannot roll or emit events.

        ``seat`` is ``None`` for a spectator.
        """

    def _draw_item(self, pile: Sequence[T]) -> T:
        if type(self).roll is Referee.roll:
            return self._any_of(pile)
        return pile[self.roll(len(pile)) - 1]

    def _any_of(self, pile: Sequence[T]) -> T:
        """Choose as fairly as a shuffle does, which an override of ``roll`` cannot change."""
        if isinstance(rng := self._rng, Branching):
            self._rolls += 1
            return pile[rng.draw(pile, self._ply, self._rolls - 1) - 1]
        return pile[Referee.roll(self, len(pile)) - 1]

    def _shuffled(self, things: Iterable[T]) -> tuple[T, ...]:
        if isinstance(rng := self._rng, Branching):
            pile = rng.deal(things, self._ply, self._rolls)
        else:
            pile = shuffled(things, rng, self._ply, self._rolls)
        self._rolls += max(len(pile) - 1, 0)
        return pile

    @property
    def _seat_total(self) -> int:
        seats: int = self.rules.players
        return seats

    def _take_out(self, seat: int) -> None:
        """Count a seat among those that have resigned, and no longer among the winners."""
        self._seats_gone += (seat,)
        earlier = () if self.winner is None else (self.winner, *self._other_winners)
        winners = [each for each in earlier if each != seat]
        self.winner, self._other_winners = next(iter(winners), None), tuple(winners[1:])

    def _is_playing(self, seat: int) -> bool:
        return seat not in self._seats_gone

    def _conclude(self) -> None:
        """End a move, even if a house rule has replaced ``act``.

        If a rule has given the turn to a seat that has resigned, this passes it on.
        """
        for tries in range(self._seat_total + 1) if self._seats_gone else ():
            if self.to_move in self._seats_gone and not self.over:
                kind = type(self) if tries < self._seat_total else Referee
                with Referee.acting(self, self.to_move):
                    kind.pass_turn(self)

    def _close(self) -> None:
        """Set the attributes to their final values and emit ``Ended``, after the last move."""
        self.to_move = self.seat
        self._told.append(Ended(self.winner))

    def _copy_from(self, state: Any) -> None:
        """Copy the game's own attributes from a state, with lists in place of tuples."""
        self._seats_gone = state.resigned

    def _copy_into(self, fields: dict[str, object]) -> None:
        """Write the game's own attributes into the fields of the next state."""
        fields["resigned"] = self._seats_gone

    def _parts(self) -> Mapping[str, Sequence[object]]:
        """Return the attributes that are lists of mutable objects, such as duel's ``players``."""
        return {}


def may_wait(name: str) -> bool:
    """Return whether ``then`` accepts a method. The result of a postponed roll would be lost."""
    return name[0] != "_" and name not in ("ask", "then", "roll", "throw")


@lru_cache(maxsize=256)  # A move of tower calls then four times.
def _name_for_then(kind: type, function: object) -> str:
    name = _name_of(kind, function, "then")
    if not may_wait(name) or declaration_of(function):
        raise CallError(f"takes a public method that is no question, and not {name}", "then")
    return name


def _name_of(kind: type, function: object, caller: str) -> str:
    """Return the attribute name of a method, which a state stores in place of the method."""
    own_name = getattr(function, "__name__", "")
    for name in [own_name] if getattr(kind, own_name, None) is function else dir(kind):
        member = getattr(kind, name, None)
        if getattr(member, "__func__", member) is function:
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
