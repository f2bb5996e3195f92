"""Running one referee: it gets a copy of a state, changes it, and becomes the next state."""

from typing import TypeVar

from dicegames._core.copying import frozen, opened
from dicegames._core.protocols import Rng
from dicegames._core.referee import ONLOOKER, Referee
from dicegames._core.states import BaseState
from dicegames._engine.games.freezing import Freezer
from dicegames._engine.games.secrets import without_secrets
from dicegames._engine.games.stack import Stack

S = TypeVar("S", bound=BaseState)


class Runner:
    """Runs the referees of one stack, on states that have been admitted."""

    def __init__(self, stack: Stack) -> None:
        self.stack, self.referee = stack, stack.referee
        # The library's own rules always leave a sound state, so only a user's are checked.
        self.freeze = Freezer(stack) if stack.rules else frozen

    def open(self, state: BaseState, rng: Rng = ONLOOKER, told: list[object] = ONLOOKER) -> Referee:
        """Return a referee that holds a state. Without dice and events, it may only look."""
        referee = opened(self.referee, state, rng, told)
        if self.stack.memories:
            memories = referee.__dict__
            memories.update(state.extra or ())
            for name, each in self.stack.per_seat.items():
                memories[name] = list(memories.get(name) or [each.default] * state.seats)
        return referee

    def finish(self, referee: Referee, before: S) -> S:
        """End a move, and return the next state."""
        if not referee._postponed:
            referee._conclude()
        referee._ply += 1
        if referee.over:
            referee._close()
        return self.freeze(referee, before)

    def view(self, state: S, seat: int | None) -> S:
        """Return what a seat may know. The base game's ``hide`` runs whatever a house rule does."""
        stack = self.stack
        if stack.hides:
            referee = self.open(state)
            referee.hide(seat)
            stack.kit.referee.hide(referee, seat)
            state = self.freeze(referee, state)
        else:
            state = self.conceal(state)
        return without_secrets(state, seat, stack) if stack.has_secrets else state

    def conceal(self, state: S) -> S:
        """Remove what the base game hides from every seat."""
        if not state._holds_a_secret():
            return state
        referee = opened(self.stack.beneath, state)
        referee.hide(None)
        return frozen(referee, state)
