"""Running the guarded referee on one situation, to find its actions and their results."""

from collections.abc import Hashable
from functools import partial
from random import Random
from typing import Any, NamedTuple, cast

from dicegames._core.states import BaseState
from dicegames._engine.games.lookup import AnyRefereed
from dicegames._engine.games.table import AnyTable, NotFactoredError, Pieces, TakenError
from dicegames._engine.odometer import every_way
from dicegames._engine.solving.assumptions import RandomDice
from dicegames._engine.solving.graph import Amounts
from dicegames._engine.solving.guarded import Guarded
from dicegames._engine.solving.moves import AnyTask, Plan
from dicegames._engine.solving.positions import position

SPARE_SLOTS = 4  # A later level may have this many more coins than the first.


class Result(NamedTuple):
    """One way in which a step can go.

    Attributes:
        way: How it takes a piece, or ``None`` if it takes none.
        after: The next state, or ``None`` if the step stopped at the piece.
        dealt: Whether that state has a new table.
        amounts: What the measure gives for the step.
    """

    chance: float
    way: Hashable
    after: BaseState | None
    dealt: bool
    amounts: Amounts


class Probe(Guarded[Any, object, object]):
    """A game of house rules that is played on cleared states."""

    is_factored, give_up = True, NotFactoredError

    def __init__(self, task: AnyTask, house: AnyRefereed, table: AnyTable) -> None:
        if house._stack.overrides(table.decider):
            raise NotFactoredError(f"a rule overrides {table.decider}")
        super().__init__(task, house, table)
        listed = house._runner.open(task.start, RandomDice(Random(0)), []).every_action()
        self._most_slots = SPARE_SLOTS + sum(type(each) is table.taking for each in listed)

    def cleared(self, state: BaseState) -> BaseState:
        cleared: BaseState = self.blinded(self.table.cleared(state))
        return cleared

    def offers(self, state: object) -> range:
        return range(1, self._most_slots + 1)

    def pieces(self, state: BaseState) -> tuple[int, Pieces]:
        """Return how many more tables will be dealt, and the pieces on this one."""
        deals_left, pieces = self.table.pieces(state)
        if len(pieces) > self._most_slots and (self._lists_itself or self.task.bots):
            raise NotFactoredError("one table is much larger than the first")
        return deals_left, pieces

    def choices(self, state: BaseState) -> list[Plan[object]]:
        """Return the plans of a situation."""
        plans = self.purity.run(partial(self.plans, state), self._spelt)
        self.trial.check()
        return plans

    def _spelt(self, plans: list[Plan[object]]) -> object:
        taking = self.table.taking
        return [[(taking if type(it) is taking else it, p) for it, p in plan] for plan in plans]

    def results(self, state: BaseState, plan: Plan[object], piece: Hashable = None) -> list[Result]:
        """Return each way in which a plan can go. With no piece, stop where one is taken."""
        state = state if piece is None else self.table.cleared(state, piece)
        found = self.purity.run(partial(self._results, state, plan, piece), self._digest)
        self.trial.check()
        return found

    def _digest(self, results: list[Result]) -> object:
        return [(*it[:2], it.after and position(it.after, self.table), *it[3:]) for it in results]

    def _results(self, state: BaseState, plan: Plan[object], piece: Hashable) -> list[Result]:
        trial, found = self.trial, []
        trial.piece = piece
        for action, weight in plan:
            for dice in every_way("a step"):
                after, amounts = None, cast("Amounts", {})
                try:
                    after, events = self.step(state, action, dice)
                except TakenError:
                    pass
                else:
                    # A rule may have caught the error, and gone on without its piece.
                    if self.task.measure and not (trial.way and piece is None):
                        amounts = self.measured(state, action, after, events)
                chance = weight * self.task.effort.chance_of(dice)
                found.append(Result(chance, trial.way, after, trial.dealt, amounts))
        return found
