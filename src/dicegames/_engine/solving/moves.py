"""How the solvers list actions and make moves, with stand-ins for the ply and for crawl's coins."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple

import attrs

from dicegames._core.errors import InvalidArgumentError
from dicegames._core.messages import printable
from dicegames._core.protocols import A, Bot, E, Playable, S
from dicegames._core.states import BaseState
from dicegames._core.unchecked import evolve_unchecked
from dicegames._core.unknown import Watch
from dicegames._engine.games.lookup import built_in, refereed_of
from dicegames._engine.games.table import AnyTable
from dicegames._engine.odometer import Odometer
from dicegames._engine.solving.assumptions import Purity, check_views, step_over_coins
from dicegames._engine.solving.effort import Effort
from dicegames._engine.solving.graph import Amounts
from dicegames._engine.solving.outcomes import Step, answers

Plan = Sequence[tuple[A, float]]  # One choice of a seat: its actions, each with a chance.


class Task(NamedTuple, Generic[S, A, E]):
    """What an exact answer is asked for.

    Attributes:
        start: The mover's view of the state that was asked about.
        bots: For each seat, the bot that decides for it, or ``None`` for best play.
        measure: A function that is called on each step.
        promise: Whether the caller has promised that states may be merged.
    """

    game: Playable[S, A, E]
    start: S
    effort: Effort
    bots: Sequence[Bot[S, A] | None] | None = None
    measure: Callable[[Step[S, A, E]], Amounts] | None = None
    promise: bool = False


AnyTask = Task[Any, Any, Any]


class Moves(Generic[S, A, E]):
    """The moves of a task, made with the game's own functions.

    Attributes:
        merging: The table by which states are merged, if they are.
        steps: How many moves have been made.
    """

    def __init__(self, task: Task[S, A, E]) -> None:
        self.task, self.game, self.steps = task, task.game, 0
        is_ours = bool(built_in(task.game)) and not (task.bots or task.measure)
        self.watch, self.purity = Watch(), Purity(lambda: self.steps, is_known=is_ours)
        self.merging: AnyTable | None = None
        self._secret = task.start._secret if isinstance(task.start, BaseState) else None
        self._has_own_views = refereed_of(task.game) is None

    def blinded(self, state: S) -> S:
        """Return a state with stand-ins, from which moves can be made."""
        watch = self.watch
        if self._has_own_views:
            check_views(self.game, state)
        if not isinstance(state, BaseState):
            return attrs.evolve(state, ply=watch.ply)  # type: ignore[misc]
        coins = {self._secret: watch.coins} if self._secret else {}
        return evolve_unchecked(state, ply=watch.ply, **coins)

    def plans(self, state: S) -> list[Plan[A]]:
        """Return a plan for each action or, where a bot decides, one for all that it may do."""
        actions = self.game.legal_actions(state)
        if not actions:
            name = printable(self.game.name)
            raise InvalidArgumentError(f"{name} offers no action, though the game is not over.")
        if self.bot(state) is None:
            return [[(action, 1.0)] for action in actions]
        return [self.answers(state, actions)]

    def bot(self, state: S) -> Bot[S, A] | None:
        return self.task.bots[state.to_move] if self.task.bots else None

    def answers(self, state: S, actions: tuple[A, ...]) -> Plan[A]:
        """Return what the mover's bot does. It is not asked if there is no choice."""
        if len(actions) == 1 or (bot := self.bot(state)) is None:
            return [(actions[0], 1.0)]
        self.watch.who = "a bot"
        plan = answers(self.game, self.shown(state), actions, bot)
        self.watch.who = "a rule"
        return plan

    def step(self, state: S, action: A, dice: Odometer) -> tuple[S, tuple[E, ...]]:
        self.steps += 1
        if not self._secret:
            return self.game.step(state, action, dice)
        return step_over_coins(self.game, state, action, dice, self.watch.coins)

    def measured(self, before: S, action: A, after: S, events: tuple[E, ...]) -> Amounts:
        self.watch.who, measure = "the measure", self.task.measure
        step = Step(self.shown(before), action, self.shown(after), events)
        amounts = measure(step) if measure else {}
        self.watch.who = "a rule"
        return amounts

    def shown(self, state: S) -> S:
        """Return a state as a bot or a measure gets it."""
        return state
