"""Moves by house rules that cannot read what merging or factoring leaves out.

In the method resolution order, the house rules are between two more classes. The one before them
gives stand-ins in place of the table. The one after them gives actions whose slots are stand-ins.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from copy import copy
from typing import Any

from dicegames._core.protocols import A, E, S
from dicegames._core.questions import Answer
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.games.answering import answered
from dicegames._engine.games.lookup import AnyRefereed
from dicegames._engine.games.stack import Stack
from dicegames._engine.games.table import (
    DRAWN,
    AnyTable,
    Chosen,
    NotFactoredError,
    NotMergedError,
    Trial,
)
from dicegames._engine.odometer import Odometer
from dicegames._engine.solving.moves import Moves, Plan, Task

DECIMALS = 12  # A bot's chances are compared to this many decimals, to ignore rounding.


def _guarded_referee(stack: Stack, table: AnyTable, trial: Trial, names: list[str]) -> type:
    class Below(table.guard):  # type: ignore[name-defined, misc]
        __slots__ = ()
        _trial = trial

        def actions(self) -> Sequence[object]:
            usual = trial.openly(super().actions)
            others = [action for action in usual if type(action) is not table.taking]
            if len(others) < len(usual) and trial.takes is None:
                trial.stop(trial.slot_error, "reads the legal actions during a move")
            trial.has_listed = len(others) < len(usual)
            return [*trial.takes, *others] if trial.takes and trial.has_listed else others

    def guarded(name: str) -> property:
        attribute = getattr(stack.referee, name)

        def get(referee: object) -> object:
            if trial.is_open:
                return attribute.__get__(referee)
            return table.stand_ins(trial, referee)[name]

        def put(referee: object, value: object) -> None:
            if not trial.is_open:
                trial.stop(NotFactoredError, f"sets {name}")
            attribute.__set__(referee, value)

        return property(get, put)

    bases = (stack.referee, Below) if stack.rules else (Below,)
    return type("Referee", bases, {name: guarded(name) for name in names})


class Guarded(Moves[S, A, E]):
    """The moves of a game of house rules, from merged states."""

    is_factored = False
    give_up: type[NotFactoredError] = NotMergedError

    def __init__(self, task: Task[S, A, E], house: AnyRefereed, table: AnyTable) -> None:
        super().__init__(task)
        sees_dice = bool(task.measure) or any(
            map(house._stack.overrides, ("roll", "throw", "tell"))
        )
        self.watch = self.trial = Trial(
            table.way, is_factored=self.is_factored, sees_dice=sees_dice
        )
        self.merging = self.table = table
        self._house, self._runner = house, copy(house._runner)
        self._lists_itself = house._stack.overrides("actions")
        self._takes: list[A] = []
        if names := [*table.stand_ins(self.trial, task.start)]:
            self._runner.referee = _guarded_referee(house._stack, table, self.trial, names)
        self._is_guarded = bool(names)

    def blinded(self, state: S) -> S:
        watched: S = self.table.watched(super().blinded(state), self.trial)
        return watched

    def shown(self, state: S) -> S:
        return evolve_unchecked(state, **self.table.stand_ins(self.trial, state))

    def offers(self, state: S) -> range:
        """Return how many actions that take a piece a state may have."""
        return self.table.offers(state)

    def plans(self, state: Any) -> list[Plan[A]]:
        """Return the plans, with one action for all those that take a piece."""
        first, has_bot = self._listed(state, 1), self.bot(state) is not None
        listings = [first]
        # A rule or a bot could count the free slots, or allow only some. So try every number.
        if self.trial.has_listed and (self._lists_itself or has_bot):
            listings = [self._listed(state, count) for count in self.offers(state)]
            for count, listed in zip(self.offers(state), listings, strict=True):
                if [*map(self._named, listed)] != self._with_takes(first, count):
                    self.trial.stop(self.give_up, "reads the legal actions")
        if not first:
            raise NotMergedError("a state has no legal action")
        if has_bot:
            return [self._bots_plan(state, first, listings)]
        return [[(action, 1.0)] for action in first]

    def _listed(self, state: Any, count: int) -> list[A]:
        while len(self._takes) < count:
            self._takes.append(self._taking(self.table.way))
        self.trial.takes, self.trial.has_listed = self._takes[:count], False
        if state.question is not None:
            return [Answer(state.question.name, each) for each in state.question.answers]  # type: ignore[misc]
        listed: list[Any] = [*self._house._run(state, self._runner.open(state).actions)]
        takes = {id(each) for each in listed if type(each) is self.table.taking}
        if self._is_guarded and not takes.issubset(map(id, self._takes)):
            self.trial.stop(self.trial.slot_error, "names a slot itself")
        return listed

    def _taking(self, way: Hashable) -> A:
        action: A = self.table.taking(self.trial.slot(way))
        return action

    def _named(self, action: A) -> object:
        return id(action) if type(action) is self.table.taking else [action]

    def _with_takes(self, actions: list[A], count: int) -> list[object]:
        takes = self._takes[:count]
        named = [takes if each is takes[0] else [each] for each in actions]
        return [self._named(each) for some in named for each in some]

    def _bots_plan(self, state: S, first: list[A], listings: list[list[A]]) -> Plan[A]:
        """Return what a bot does, if that is the same for every number of free slots."""
        takes = {id(each): number for number, each in enumerate(self._takes)}
        shares, picks = [], []
        for listed in listings:
            share, pick = defaultdict[object, float](float), defaultdict[int, float](float)
            for action, chance in self.answers(state, tuple(listed)):
                if id(action) in takes:
                    pick[takes[id(action)]] += chance
                share[None if id(action) in takes else first.index(action)] += chance
            shares.append({key: round(chance, DECIMALS) for key, chance in share.items()})
            picks.append(tuple((number, chance / share[None]) for number, chance in pick.items()))
            if shares[-1] != shares[0]:
                raise self.give_up("a bot's choice depends on how many slots are free")
        take = self._taking(DRAWN if self.table.way == DRAWN else Chosen(tuple(picks)))
        return [(first[key] if isinstance(key, int) else take, it) for key, it in share.items()]

    def step(self, state: S, action: A, dice: Odometer) -> tuple[S, tuple[E, ...]]:
        trial, events = self.trial, list[Any]()
        trial.takes, trial.way, trial.dealt, dice.coins = None, None, False, trial.coins
        trial.coins._drawn.clear()
        self.steps += 1
        return self._house._run(state, self._move, state, action, dice, events), tuple(events)

    def _move(self, state: Any, action: Any, dice: Odometer, events: list[object]) -> Any:
        if state.question is not None:
            return answered(self._runner, state, state.question, action, dice, events)
        referee = self._runner.open(state, dice, events)
        referee.act(action)
        return self._runner.finish(referee, state)
