"""Running the guarded referee on one situation, to find its actions and their results."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from typing import Any, NamedTuple

from dicegames._core.questions import Answer
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.games.answering import answered
from dicegames._engine.games.lookup import AnyRefereed
from dicegames._engine.odometer import every_way
from dicegames._engine.solving.factored.guards import (
    NotFactoredError,
    TakenError,
    Trial,
    guarded_referee,
    with_slot,
)
from dicegames._engine.solving.factored.tables import Pieces, Table


class Result(NamedTuple):
    """One way in which a step can go.

    Attributes:
        way: How it takes a piece, or ``None`` if it takes none.
        after: The next mover's view, or ``None`` if the step stopped at the piece.
        dealt: Whether that view has a new table.
    """

    chance: float
    way: Hashable
    after: Any
    dealt: bool


class Probe:
    """A game of house rules that is played on cleared states.

    Args:
        house: Its rulebook.
        table: Its kind of table.
        most_slots: The size of the largest table that the answers must hold for.
    """

    def __init__(self, house: AnyRefereed, table: Table, most_slots: int) -> None:
        self.table, self.most_slots, self._trial = table, most_slots, Trial()
        self._plain_actions, self._game = not house._stack.overrides("actions"), house
        self._house = copy(house._runner)
        self._house.referee, slot_class = guarded_referee(house._stack, table, self._trial)
        action = table.taking(0)
        self._takes = [with_slot(action, slot_class(table.way)) for _ in range(most_slots)]

    def cleared(self, view: Any) -> Any:
        return evolve_unchecked(self.table.cleared(view), ply=0)

    def pieces(self, view: Any) -> tuple[int, Pieces]:
        """Return how many more tables will be dealt, and the pieces on this one."""
        deals_left, pieces = self.table.pieces(view)
        if len(pieces) > self.most_slots and not self._plain_actions:
            raise NotFactoredError("one table is much larger than the first")
        return deals_left, pieces

    def actions(self, state: Any) -> Sequence[object]:
        """Return the legal actions, with one for all those that take a piece."""
        with self._noticing():
            if state.question is not None:
                return [Answer(state.question.name, each) for each in state.question.answers]
            first = self._listed(state, 1)
            takes = [n for n, each in enumerate(first) if type(each) is self.table.taking]
            at = takes[0] if takes else len(first)
            before, after = first[:at], first[at + 1 :]
            # A rule could count the free slots, or allow only some. So try every number of them.
            for count in range(2, 0 if self._plain_actions else self.most_slots + 1):
                offered, listed = self._takes[: count * bool(takes)], self._listed(state, count)
                if len(takes) > 1 or listed != [*before, *offered, *after]:
                    self._trial.stop("a house rule's actions depend on the free slots")
            if not first:
                self._trial.stop("a state has no legal action")
            return first

    def _listed(self, state: Any, count: int) -> list[object]:
        self._trial.state, self._trial.takes = state, self._takes[:count]
        return list(self._house.open(state).actions())

    def results(self, state: Any, action: Any, piece: Hashable = None) -> list[Result]:
        """Return each way in which an action can go. With no piece, stop where one is taken."""
        house, trial, found = self._house, self._trial, []
        state = state if piece is None else self.table.offering(state, piece)
        with self._noticing():
            for dice in every_way("a step"):
                trial.piece, trial.takes, trial.way, trial.dealt = piece, None, None, False
                after = None
                with suppress(TakenError):
                    if state.question is not None:
                        after = answered(house, state, state.question, action, dice, [])
                    else:
                        referee = house.open(state, dice, [])
                        referee.act(action)
                        after = house.finish(referee, state)
                if after is not None and (house.stack.hides or house.stack.has_secrets):
                    after = self._seen_by_all(after)
                found.append(Result(dice.chance(), trial.way, after, trial.dealt))
        return found

    def _seen_by_all(self, state: Any) -> Any:
        first, second = (self._house.view(state, seat) for seat in (0, 1))
        if first != second and not state.over:
            self._trial.stop("the seats have different views")
        return first

    @contextmanager
    def _noticing(self) -> Iterator[None]:
        """Turn any error into `NotFactoredError`.

        The caller then lists every state with the normal referee, which raises a real error again.
        """
        trial = self._trial
        trial.fault = None
        try:
            yield
        except Exception as error:
            fault = trial.fault or f"a trial step raised {type(error).__name__}: {error}"
            raise NotFactoredError(fault.rstrip(".")) from error
        if trial.fault:
            raise NotFactoredError(trial.fault)
