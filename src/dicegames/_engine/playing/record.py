"""Records of games, and play between bots."""

import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from importlib import import_module
from typing import Any, Generic, ParamSpec, SupportsIndex, TypeVar, final

import attrs

from dicegames._core.errors import (
    DiceGamesError,
    IllegalActionError,
    InvalidArgumentError,
    InvalidRollError,
    LimitError,
    printable,
    show,
)
from dicegames._core.fields import check_int
from dicegames._core.given_dice import Dice
from dicegames._core.limits import MAX_PLIES
from dicegames._core.protocols import A, Bot, E, Game, GameState, Rng, S
from dicegames._core.rolling import check_rng, roll
from dicegames._core.shared import Resign
from dicegames._core.values import BaseState, evolve_unchecked, pairs_in
from dicegames._engine.games import (
    HoldsGame,
    check_is_game,
    check_is_state,
    portable,
    resign,
    takes,
)
from dicegames._engine.playing.actions import parse_action
from dicegames._engine.playing.asking import choose, needs_events, seated
from dicegames._engine.playing.history import History
from dicegames._engine.tables import like_a_dataclass

P = ParamSpec("P")
T = TypeVar("T")


@like_a_dataclass
@final
@attrs.frozen
class Move(Generic[S, A, E]):
    """One step of a `Record`.

    Attributes:
        seat: Who moved.
        action: What they did.
        rolls: Every face that the step asked for, in order. A shuffle's faces give hidden coins
            away, so they stay out of the repr.
        events: What happened.
        state: The state after the move.
    """

    seat: int
    action: A
    rolls: tuple[int, ...] = attrs.field(repr=False)
    events: tuple[E, ...]
    state: S


class Recorder:
    """Dice that pass one step's rolls on, check them and keep them by index."""

    def __init__(self, rng: Rng) -> None:
        self.rng = rng
        self.faces: dict[int, int] = {}

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        if index in self.faces:
            raise reused(ply, index)
        face = self.faces[index] = roll(self.rng, sides, ply, index)
        return face


def reused(ply: int, index: int) -> InvalidRollError:
    return InvalidRollError(
        f"The step at ply {ply} used roll index {index} twice, so two dice would be one. "
        "Give each roll its own index: a variant's come after those of its base game."
    )


def _warns_of_no_seat(method: Callable[P, T]) -> Callable[P, T]:
    """Tell an explicit ``seat=None`` from none at all, which a default value cannot."""

    @wraps(method)
    def checked(*args: P.args, **keywords: P.kwargs) -> T:
        if keywords and keywords.get("seat", 0) is None:
            warnings.warn(
                "seat=None turns the check of the seat off, so a spectator could move. Refuse "
                "spectators yourself, and pass an int. If you want no check, leave seat out.",
                stacklevel=2,
            )
        return method(*args, **keywords)

    return checked


@final
@attrs.frozen(init=False, repr=False)
class Record(HoldsGame, Generic[S, A, E]):
    """A game so far: its start and every move. It is immutable, and replays without a seed.

    A record holds full states, so keep it on the server. Send clients views and events.

    Args:
        game: The game.
        start: Any state of that game.
    """

    game: Game[S, A, E]
    start: S
    _moves: History[Move[S, A, E]]

    def __init__(self, game: Game[S, A, E], start: S) -> None:
        check_is_game(game)
        check_is_state(game, start)
        game.legal_actions(start)  # It refuses a state that is not its own.
        self.__attrs_init__(game, start, History())

    def __repr__(self) -> str:
        winner = self.state.winner
        status = (
            f"over, winner={winner}" if self.state.over else f"seat {self.state.to_move} to move"
        )
        return f"<Record of {printable(self.game.name)}: {len(self._moves)} moves, {status}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _record, (portable(self.game), self.start, self._moves)

    def _repr_svg_(self) -> str | None:
        """Draw the last move in a notebook, as a spectator sees it."""
        if not isinstance(self.state, BaseState):
            return None
        events = self._moves[-1].events if self._moves else ()
        return str(import_module("dicegames.render").svg(self.state, events=events, game=self.game))

    @property
    def moves(self) -> Sequence[Move[S, A, E]]:
        """The moves in order. The last ones are reached without a walk through the rest."""
        return self._moves

    @property
    def state(self) -> S:
        """The state now."""
        return self._moves.rest[-1].state if self._moves.rest else self.start

    @property
    def events(self) -> tuple[E, ...]:
        """The events of all moves, in order."""
        return tuple(event for move in self._moves for event in move.events)

    @_warns_of_no_seat
    def step(
        self,
        action: A,
        rng: Rng,
        *,
        seat: SupportsIndex = None,  # type: ignore[assignment]  # noqa: RUF013
        ply: SupportsIndex | None = None,
    ) -> "Record[S, A, E]":
        """Return the record with one more move.

        Args:
            action: A legal action.
            rng: The dice.
            seat: If given, the move is refused unless this seat is due.
            ply: If given, the move is refused unless the game is at this ply. That stops a
                double click.
        """
        state = self.state
        _guard(state, action, seat, ply)
        check_rng(rng)
        dice = Recorder(rng)
        try:
            after, events = self.game.step(state, action, dice)
        except IllegalActionError as error:
            if state.over:  # A user's own game need not know of reasons.
                error.reason = "over"
            raise
        if isinstance(rng, Dice) and len(rng.faces) > (used := max(dice.faces, default=-1) + 1):
            raise InvalidRollError(
                f"{show(rng)} has a spare face: this step throws {used}. Give one for each die."
            )
        move = Move(state.to_move, action, tuple(dice.faces.values()), events, after)
        return _record(self.game, self.start, self._moves.plus(move))

    @_warns_of_no_seat
    def submit(
        self,
        text: str,
        rng: Rng,
        *,
        seat: SupportsIndex = None,  # type: ignore[assignment]  # noqa: RUF013
        ply: SupportsIndex | None = None,
    ) -> "Record[S, A, E]":
        """Do what `step` does, with an action's text as a client sent it.

        ``seat`` and ``ply`` are checked before the text, so a double click is refused as stale.
        """
        _guard(self.state, text, seat, ply)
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
        """Let bots move until a seat whose entry is ``None`` is due, or the game ends.

        Args:
            players: An entry for each seat, or one bot for all of them.
            rng: The dice.
            max_plies: How many moves this call may make.
            until: Called with each new `Move`. Play also stops after one for which it is true.
            ply: If given, nothing is played unless the game is at this ply. Pass it for a move
                after a timeout, since the person may have moved in the meantime.

        Raises:
            IllegalActionError: The game is not at ``ply``. The reason is ``"stale"``.
            LimitError: The bots would need more moves than that.
        """
        record, state = self, self.state
        _guard(state, "play", None, ply)
        bots = seated(self.game, players, state.seats, people=True)
        told = [*self.events] if needs_events(bots) else None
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
            record = record.step(choose(self.game, state, bot, rng, told), rng)
            move = record._moves.rest[-1]
            if told is not None:
                told += move.events
            if until is not None and until(move):
                break
            state = move.state
        return record

    def resign(self, seat: SupportsIndex, *, ply: SupportsIndex | None = None) -> "Record[S, A, E]":
        """Return the record with one more move, in which a seat gives up. Its action is `Resign`.

        Args:
            seat: Any seat that is still playing, whether or not it is to move.
            ply: If given, the move is refused unless the game is at this ply.

        Raises:
            IllegalActionError: The game is over or not at ``ply``, or the seat has left it.
        """
        action: Any = Resign()
        _guard(self.state, action, None, ply)
        after, events = resign(self.game, self.state, seat := check_int("seat", seat, 0))
        return _record(
            self.game, self.start, self._moves.plus(Move(seat, action, (), events, after))
        )

    def verify(self, rng: Rng) -> None:
        """Check that some dice give this record's deal and every roll in it.

        A client can call it with the `Keyed` dice that a server reveals at the end of a game.

        Args:
            rng: The dice that are said to have been used.

        Raises:
            InvalidRollError: They give another deal or roll. The message names the first move that
                differs.
        """
        _check_lasting(rng)
        _check_deal(self.game, self.start, rng)
        state = self.start
        for number, move in enumerate(self._moves):
            dice = Recorder(rng)
            if move.rolls:
                self.game.step(state, move.action, dice)
            if (rolls := tuple(dice.faces.values())) != move.rolls:
                raise InvalidRollError(
                    f"These dice do not give moves[{number}], at ply {state.ply}: it rolled "
                    f"{show(move.rolls)}, and they give {show(rolls)}."
                )
            state = move.state

    def undo(self, moves: SupportsIndex = 1) -> "Record[S, A, E]":
        """Return the record without its last moves."""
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


def _check_deal(game: Game[S, A, E], start: S, rng: Rng) -> None:
    """See that some dice give a first state. A game whose start takes no dice has no deal."""
    dice = Recorder(rng)
    deals = [game.new(start.rules, dice)]
    if not dice.faces:
        return
    if isinstance(start, BaseState):
        with suppress(
            TypeError, DiceGamesError
        ):  # A duel may have skipped the roll for first move.
            deals.append(game.new(start.rules, rng, first=start.to_move))  # type: ignore[call-arg]
        # An app's own data in extra is no part of the deal, but a house rule's memories are.
        pairs = (pairs_in(start.extra) or {}).items()
        memories = tuple(pair for pair in pairs if pair[0] in getattr(game, "memories", ()))
        if evolve_unchecked(start, extra=memories or None) in deals:
            return
    if start not in deals:
        raise InvalidRollError("These dice do not give the record's deal, before its first move.")


def _guard(state: GameState, action: object, seat: object, ply: object) -> None:
    if ply is not None and check_int("ply", ply) != state.ply:
        raise IllegalActionError(
            f"{show(action)} was meant for ply {show(ply)}, but the game is at ply "
            f"{show(state.ply)}. Fetch the current state and choose again.",
            reason="stale",
        )
    if seat is not None and check_int("seat", seat) != state.to_move and not state.over:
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
    game: Game[S, A, E],
    players: Bot[S, A] | Sequence[Bot[S, A]],
    rng: Rng,
    rules: object = None,
    *,
    max_plies: SupportsIndex = MAX_PLIES,
) -> Record[S, A, E]:
    """Play a whole game between bots.

    Args:
        game: The game.
        players: A bot for each seat, or one for all of them.
        rng: The dice.
        rules: The game's options, or ``None`` for the default ones.
        max_plies: How many moves the game may take.

    Raises:
        LimitError: The game has not ended by then.
    """
    check_is_game(game)
    _check_lasting(rng)
    start = game.new(rules, rng)
    bots = seated(game, players, start.seats, people=False)
    return Record(game, start).play(bots, rng, max_plies=max_plies)
