"""Records of games, and play between bots."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, SupportsIndex, cast, final

import attrs

from dicegames._core.best import winners_of
from dicegames._core.errors import (
    IllegalActionError,
    InvalidArgumentError,
    InvalidRollError,
    LimitError,
)
from dicegames._core.fields import check_int
from dicegames._core.given_dice import Dice
from dicegames._core.integrations import Saved, Services
from dicegames._core.limits import MAX_PLIES
from dicegames._core.messages import printable, show
from dicegames._core.protocols import A, Bot, E, Game, Playable, PlayState, Rng, S
from dicegames._core.reprs import PrintsItsRepr
from dicegames._core.rolling import check_rng
from dicegames._core.shared import Resign
from dicegames._core.states import BaseState
from dicegames._engine.arguments import check_is_game, check_is_state, resign, takes
from dicegames._engine.games.base import Variant
from dicegames._engine.playing.actions import parse_action
from dicegames._engine.playing.asking import choose, past_for, seated
from dicegames._engine.playing.history import History
from dicegames._engine.playing.moves import Move, Recorder
from dicegames._engine.playing.seen import Past, RecordView
from dicegames._engine.playing.verifying import check_rolls, check_start

# The default of ``seat``. It is not None, since an app may pass None for a spectator.
_ANY_SEAT: SupportsIndex = type("AnySeat", (), {"__repr__": lambda self: "<any seat>"})()


@final
@attrs.frozen(init=False, repr=False)
class Record(PrintsItsRepr, Saved, Generic[S, A, E]):
    """A game so far: its first state and every move. It is immutable, and replays without a seed.

    Each method that makes or undoes a move returns a new record. A record holds full states, with
    their secrets, so keep it on the server. Send each client its `view`.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.
        start: Any state of that game, usually from its ``new``.

    Raises:
        InvalidArgumentError: ``game`` is not a game, or ``start`` is not one of its states.
        InvalidRulesError: ``start`` belongs to another variant.

    Example:
        >>> from dicegames import Record, Roll, Seeded, tower
        >>> record = Record(tower, tower.new())
        >>> record.step(Roll(), Seeded(7))
        <Record of tower: 1 moves, seat 1 to move>
    """

    game: Game[S, A, E]
    start: S
    _moves: History[Move[S, A, E]]

    def __init__(self, game: Playable[S, A, E], start: S) -> None:
        check_is_game(game)
        check_is_state(game, start)
        game.legal_actions(start)  # This raises for a state of another game.
        if isinstance(game, Variant):
            start = game._admitted(start)
        self.__attrs_init__(cast("Game[S, A, E]", game), start, History())

    def __repr__(self) -> str:
        state, winners = self.state, winners_of(self.state)
        result = f"winners={winners}" if winners[1:] else f"winner={state.winner}"
        status = f"over, {result}" if state.over else f"seat {state.to_move} to move"
        return f"<Record of {printable(self.game.name)}: {len(self._moves)} moves, {status}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _record, (self.game, self.start, self._moves)

    def _repr_svg_(self) -> str | None:
        """Draw the last move in a notebook, as a spectator sees it."""
        if not isinstance(self.state, BaseState):
            return None
        events = self._moves[-1].events if self._moves else ()
        return Services.svg(self.state, events=events, game=self.game)

    @property
    def moves(self) -> Sequence[Move[S, A, E]]:
        """The moves in order, as a read-only sequence. Indexing it takes constant time."""
        return self._moves

    @property
    def state(self) -> S:
        """The state after the last move, or ``start`` if there is no move yet."""
        return self._moves.rest[-1].state if self._moves.rest else self.start

    @property
    def events(self) -> tuple[E, ...]:
        """The events of all moves, in order."""
        return tuple(event for move in self._moves for event in move.events)

    def step(
        self,
        action: A,
        rng: Rng,
        *,
        seat: SupportsIndex = _ANY_SEAT,
        ply: SupportsIndex | None = None,
    ) -> "Record[S, A, E]":
        """Make one move.

        Args:
            action: One of the legal actions.
            rng: The source of dice, such as ``Seeded(7)``.
            seat: The seat that sent the action. If it is given, it must be the seat to move.
            ply: The ``ply`` of the state in which the action was chosen. If it is given, the game
                must still be at that ply. So a double click does not make two moves.

        Returns:
            A new record with one more move.

        Raises:
            IllegalActionError: The action is not legal. The ``reason`` is ``"not_your_turn"`` if
                ``seat`` is wrong, and ``"stale"`` if ``ply`` is.
            InvalidActionError: ``action`` is not an action of this game.
            InvalidRollError: ``rng`` gives a face that the die does not have, or is a `Dice` with
                too few or too many faces.
            InvalidArgumentError: ``rng`` is not a source of dice, or ``seat`` or ``ply`` is not an
                int.

        Example:
            >>> from dicegames import Dice, Record, Roll, tower
            >>> record = Record(tower, tower.new()).step(Roll(), Dice(5), seat=0, ply=0)
            >>> record.state.cells, record.moves[-1].rolls
            ((6, 1), (5,))
        """
        state = self.state
        _guard(state, action, seat, ply)
        check_rng(rng)
        dice = Recorder(rng)
        try:
            after, events = self.game.step(state, action, dice)
        except IllegalActionError as error:
            if state.over:  # A user's own game may not set a reason.
                error.reason = "over"
            raise
        if isinstance(rng, Dice) and len(rng.faces) > (used := max(dice.faces, default=-1) + 1):
            raise InvalidRollError(
                f"{show(rng)} has a spare face: this step throws {used}. Give one for each die."
            )
        move = Move(state.to_move, action, tuple(dice.faces.values()), events, after, state)
        return _record(self.game, self.start, self._moves.plus(move))

    def submit(
        self,
        text: str,
        rng: Rng,
        *,
        seat: SupportsIndex,
        ply: SupportsIndex,
    ) -> "Record[S, A, E]":
        """Make one move from the text of an action, as a client sent it.

        ``seat`` and ``ply`` are checked before the text is read, so a double click always gets the
        reason ``"stale"``.

        Args:
            text: The action as `parse_action` reads it, such as ``"roll"`` or ``"flip:17"``.
            rng: The source of dice, such as ``Seeded(7)``.
            seat: The seat that sent the text, which must be the seat to move.
            ply: The ``ply`` of the state in which the action was chosen. The game must still be at
                that ply.

        Returns:
            A new record with one more move.

        Raises:
            InvalidActionError: The text names no action of this game.
            IllegalActionError: The action is not legal, or ``seat`` or ``ply`` is wrong.
            InvalidRollError: ``rng`` does not give the faces that the move needs.
            InvalidArgumentError: ``seat`` or ``ply`` is not an int. So a spectator cannot move.

        Example:
            >>> from dicegames import IllegalActionError, Record, Seeded, tower
            >>> record = Record(tower, tower.new()).submit("roll", Seeded(7), seat=0, ply=0)
            >>> try:
            ...     record.submit("roll", Seeded(7), seat=0, ply=0)
            ... except IllegalActionError as error:
            ...     print(error.reason)
            stale
        """
        _guard(self.state, text, seat, check_int("ply", ply))
        return self.step(parse_action(self.game, self.state, text), rng)

    def play(
        self,
        players: Bot[S, A] | Sequence[Bot[S, A] | None],
        rng: Rng,
        *,
        max_plies: SupportsIndex = MAX_PLIES,
        until: Callable[[Move[S, A, E]], object] | None = None,
        ply: SupportsIndex | None = None,
    ) -> "Record[S, A, E]":
        """Let bots move, until a person is to move or the game ends.

        Args:
            players: One bot for all seats, or a list with an entry for each seat: a bot, or
                ``None`` for a person.
            rng: The source of dice, such as ``Seeded(7)``. It cannot be a `Dice`, which lasts for
                only one move.
            max_plies: The most moves that this call may make.
            until: Called with each new `Move`. If it returns a true value, play stops after that
                move.
            ply: If it is given, the game must be at this ply. So a request that is repeated makes
                no second move.

        Returns:
            A record with the bots' moves added. If a person is to move already, this record.

        Raises:
            IllegalActionError: The game is not at ``ply``, and then the ``reason`` is ``"stale"``.
                Or a bot returned an action that is not legal.
            LimitError: The bots would need more than ``max_plies`` moves.
            InvalidArgumentError: ``players`` does not fit the seats, or ``rng`` is a `Dice`.

        Example:
            >>> from dicegames import Record, Seeded, bots, tower
            >>> record = Record(tower, tower.new()).play([bots.random, None], Seeded(7))
            >>> len(record.moves), record.state.to_move
            (1, 1)
        """
        record, state = self, self.state
        _guard(state, "play", _ANY_SEAT, ply)
        bots = seated(self.game, players, state.seats, people=True)
        past = past_for(bots, self.game, self.start, self._moves)
        _check_lasting(rng)
        if until is not None and not takes(until, 1):
            raise InvalidArgumentError(
                f"until must be a function of a move, or None, not {show(until)}."
            )
        last = len(self._moves) + check_int("max_plies", max_plies, 0)
        while not state.over and (bot := bots[state.to_move]) is not None:
            if len(record._moves) == last:
                raise LimitError(
                    f"This game of {printable(self.game.name)} has not ended after "
                    f"max_plies={max_plies} moves. Raise max_plies, or check that it can end."
                )
            record = record.step(choose(self.game, state, bot, rng, past), rng)
            move = record._moves.rest[-1]
            if past:
                past.add(move)
            if until is not None and until(move):
                break
            state = move.state
        return record

    def resign(self, seat: SupportsIndex, *, ply: SupportsIndex | None = None) -> "Record[S, A, E]":
        """Let a seat resign. This is a move of that seat, whose action is `Resign`.

        Args:
            seat: Any seat that is still playing. It need not be the seat to move.
            ply: If it is given, the game must be at this ply.

        Returns:
            A new record with one more move.

        Raises:
            IllegalActionError: The game is over or is not at ``ply``, or the seat has finished or
                resigned already.
            InvalidArgumentError: The game has no such seat, or has no function ``resign``.

        Example:
            >>> from dicegames import Record, tower
            >>> record = Record(tower, tower.new()).resign(1)
            >>> record.moves[-1].action, record.state.winner
            (Resign(), 0)
        """
        action: Any = Resign()
        _guard(self.state, action, _ANY_SEAT, ply)
        after, events = resign(self.game, self.state, seat := check_int("seat", seat, 0))
        move = Move(seat, action, (), events, after, self.state)
        return _record(self.game, self.start, self._moves.plus(move))

    def view(self, seat: SupportsIndex | None) -> RecordView[S, A, E]:
        """Collect all that one seat has seen of the game. This is what a server sends to it.

        Args:
            seat: The seat, or ``None`` for a spectator.

        Returns:
            Its views of the states, the events and the actions, with no rolls and no secrets.

        Raises:
            InvalidArgumentError: The game has no such seat.

        Example:
            >>> from dicegames import Record, Roll, Seeded, tower
            >>> seen = Record(tower, tower.new()).step(Roll(), Seeded(7)).view(1)
            >>> seen.state.cells, seen.actions, seen.moves[0].events[0]
            ((5, 1), (Roll(),), Rolled(seat=0, faces=(4,)))
        """
        viewer = None if seat is None else check_int("seat", seat, 0, self.start.seats - 1)
        return Past(self.game, self.start, self._moves).history(viewer)

    def verify(self, rng: Rng, **by_hand: object) -> None:
        """Check that a source of dice gives this record's first state and every roll in it.

        A client can call it with the `Keyed` dice that a server reveals at the end of a game. It
        returns nothing if they match.

        Args:
            rng: The source of dice that the game is said to have used.
            **by_hand: The other arguments that the game's ``new`` was given, such as ``first``.

        Raises:
            InvalidRollError: ``new`` gives another first state, apart from an app's notes in
                ``extra``. Or the dice give another roll, and the message names the move.
            InvalidArgumentError: ``rng`` is not a source of dice, or is a `Dice`.

        Example:
            >>> from dicegames import Seeded, bots, duel, play
            >>> record = play(duel, bots.random, Seeded(7))
            >>> record.verify(Seeded(7))
            >>> record.verify(Seeded(8))
            Traceback (most recent call last):
            dicegames.InvalidRollError: These dice do not give the record's deal ...
        """
        _check_lasting(rng)
        check_start(self.game, self.start, rng, by_hand)
        check_rolls(self.game, self._moves, rng)

    def undo(self, moves: SupportsIndex = 1) -> "Record[S, A, E]":
        """Take back the last moves.

        Args:
            moves: The number of moves to take back.

        Returns:
            A new record without those moves.

        Raises:
            InvalidArgumentError: ``moves`` is negative, or the record has fewer moves.

        Example:
            >>> from dicegames import Record, Roll, Seeded, tower
            >>> record = Record(tower, tower.new())
            >>> record.step(Roll(), Seeded(7)).undo() == record
            True
        """
        length = len(self._moves)
        keep = length - check_int(
            f"In a record of {length} moves, the number to undo", moves, 0, length
        )
        return _record(self.game, self.start, self._moves.first(keep))


AnyRecord = Record[Any, Any, Any]


def _record(game: Game[S, A, E], start: S, moves: History[Move[S, A, E]]) -> Record[S, A, E]:
    record: Record[S, A, E] = object.__new__(Record)
    record.__attrs_init__(game, start, moves)
    return record


def _guard(state: PlayState, action: object, seat: object, ply: object) -> None:
    if ply is not None and check_int("ply", ply) != state.ply:
        raise IllegalActionError(
            f"{show(action)} was meant for ply {show(ply)}, but the game is at ply "
            f"{show(state.ply)}. Fetch the current state and choose again.",
            reason="stale",
        )
    if seat is None:
        raise InvalidArgumentError(
            "seat must be the seat that sent the action, not None: a spectator cannot move. For "
            "a move that needs no check of the seat, call step without it."
        )
    if seat is not _ANY_SEAT and check_int("seat", seat) != state.to_move and not state.over:
        raise IllegalActionError(
            f"{show(action)} came from seat {show(seat)}, but seat {state.to_move} is to move.",
            reason="not_your_turn",
        )


def _check_lasting(rng: Rng) -> None:
    check_rng(rng)
    if isinstance(rng, Dice):
        raise InvalidArgumentError(
            f"{show(rng)} holds the faces for one step. For a whole game, use Script or Seeded."
        )


def play(
    game: Playable[S, A, E],
    players: Bot[S, A] | Sequence[Bot[S, A]],
    rng: Rng,
    rules: object = None,
    *,
    max_plies: SupportsIndex = MAX_PLIES,
) -> Record[S, A, E]:
    """Play a whole game between bots. To seat a person, use `Record.play`.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.
        players: One bot for all seats, or a list with a bot for each seat.
        rng: The source of dice, such as ``Seeded(7)``. It cannot be a `Dice`, which lasts for only
            one move.
        rules: The game's ``Rules``, or ``None`` for the default rules.
        max_plies: The most moves that the game may take.

    Returns:
        The record of the game. Its ``state.winner`` is the seat that won, or ``None``.

    Raises:
        LimitError: The game has not ended after ``max_plies`` moves.
        IllegalActionError: A bot returned an action that is not legal.
        InvalidRulesError: ``rules`` do not fit the game.
        InvalidArgumentError: ``players`` does not fit the seats, or ``rng`` is a `Dice` or no
            source of dice.

    Example:
        >>> from dicegames import Seeded, bots, play, tower
        >>> record = play(tower, bots.random, Seeded(7), tower.Rules(players=3))
        >>> record.state.winner, len(record.moves)
        (0, 46)
    """
    check_is_game(game)
    _check_lasting(rng)
    start = game.new(rules, rng)
    bots = seated(game, players, start.seats, people=False)
    return Record(game, start).play(bots, rng, max_plies=max_plies)
