"""`RecordView`: all that one seat has seen of a game."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Generic, final

import attrs

from dicegames._core.hidden import HIDDEN, Hidden
from dicegames._core.integrations import Saved
from dicegames._core.messages import printable
from dicegames._core.protocols import A, E, Playable, S
from dicegames._core.reprs import PrintsItsRepr
from dicegames._engine.playing.beliefs import beliefs
from dicegames._engine.playing.history import History
from dicegames._engine.playing.moves import Move, SeenMove, is_secret


@final
@attrs.frozen(repr=False)
class RecordView(PrintsItsRepr, Saved, Generic[S, A, E]):
    """All that one seat has seen of a game. `Record.view` makes it, and `to_data` takes it.

    Attributes:
        game: The game.
        seat: The seat, or ``None`` for a spectator.
        start: Its view of the first state.
        moves: The moves in order. Each has the ``seat`` that moved, its ``action``, the ``events``
            and the view of the ``state`` after it. Another seat's secret answer is `HIDDEN`.
    """

    game: Playable[S, A, E]
    seat: int | None
    start: S
    moves: Sequence[SeenMove[S, A, E]]

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<RecordView of {printable(self.game.name)} for {who}: {len(self.moves)} moves>"

    @property
    def state(self) -> S:
        """The seat's view of the present state."""
        return self.moves[-1].state if self.moves else self.start

    @property
    def actions(self) -> tuple[A, ...]:
        """The legal actions if the seat is to move, and otherwise none."""
        return self.game.legal_actions(self.state) if self.state.to_move == self.seat else ()

    @property
    def events(self) -> tuple[E, ...]:
        """The events of all moves, in order."""
        return tuple(event for move in self.moves for event in move.events)

    def beliefs(self) -> Mapping[S, Fraction]:
        """Calculate the chance of each state that agrees with all that the seat has seen.

        A rival's secret answers count as equally likely, and its open choices as no evidence.

        Returns:
            A dict from each such state to its exact chance. The states have a value for every
            declared secret, so they can be stepped. In crawl they have no ``coins``.

        Raises:
            LimitError: More than 10,000 states agree with the game at some move, or one move has
                more than 500,000 rolls to try.
            InvalidArgumentError: The game makes views of its own, in place of declaring its
                secrets. Or the record does not start with ``new``, and something is hidden then.
                Or a rule looks at one of crawl's coins before it is taken.
            RulesChangedError: Something is hidden at the start, and the default of a memory has
                changed since the record was saved.

        Example:
            >>> from dicegames import Memory, Record, Seeded, tower, variant
            >>> class Mine(tower.Referee):
            ...     mine = Memory(0, seen_by=[1])
            ...
            ...     def set_up(self):
            ...         self.mine = self.draw([5, 5, 9])
            >>> game = variant(tower, Mine, name="mine")
            >>> seen = Record(game, game.new(None, Seeded(7))).view(0)
            >>> {Mine.mine.of(state): str(chance) for state, chance in seen.beliefs().items()}
            {5: '2/3', 9: '1/3'}
        """
        return beliefs(self.game, self.seat, self.start, self.moves)


class Past(Generic[S, A, E]):
    """The moves of a game so far, for the bots that look back. Each view is made only once."""

    def __init__(
        self, game: Playable[S, A, E], start: S, moves: Sequence[Move[S, A, E]] = ()
    ) -> None:
        self._game, self._start, self._moves = game, start, [*moves]
        self._events = History[E]().plus(*(event for move in moves for event in move.events))
        self._seen: dict[int | None, History[SeenMove[S, A, E]]] = {}

    def add(self, move: Move[S, A, E]) -> None:
        """Note the next move."""
        self._moves.append(move)
        self._events = self._events.plus(*move.events)

    def events(self, seat: int) -> Sequence[E]:
        """Return all the events. Every seat sees the same ones."""
        return self._events

    def history(self, seat: int | None) -> RecordView[S, A, E]:
        """Return what a seat has seen."""
        game, known = self._game, self._seen.get(seat) or History()
        start, new = game.view(self._start, seat), []
        for move in self._moves[len(known) :]:
            secret, view = is_secret(move), game.view(move.state, seat)
            action: A | Hidden = HIDDEN if secret and move.seat != seat else move.action
            new.append(SeenMove(move.seat, action, move.events, view, secret))
        self._seen[seat] = known.plus(*new)
        return RecordView(game, seat, start, self._seen[seat])
