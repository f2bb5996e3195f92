"""The players roll a die in turn, and the first 6 wins."""

import attrs

from dicegames import Ended, IllegalActionError, InvalidActionError, Rng, Roll, Rolled, Won

name = "first six"


@attrs.frozen(kw_only=True)
class State:
    rules: None = None
    seats: int = 2
    ply: int = 0
    to_move: int = 0
    winner: int | None = None
    over: bool = False
    extra: object = None


def new(rules: None = None, rng: Rng | None = None) -> State:
    return State()


def legal_actions(state: State) -> tuple[Roll, ...]:
    return () if state.over else (Roll(),)


def view(state: State, seat: int | None = None) -> State:
    return state


def step(state: State, action: Roll, rng: Rng) -> tuple[State, tuple[object, ...]]:
    if action != Roll():
        raise InvalidActionError(f"{action!r} is not Roll().")
    if state.over:
        raise IllegalActionError("The game is over.")
    seat, ply, face = state.to_move, state.ply + 1, rng.roll(6, state.ply, 0)
    if face < 6:
        return State(ply=ply, to_move=1 - seat), (Rolled(seat, (face,)),)
    won = State(ply=ply, to_move=seat, winner=seat, over=True)
    return won, (Rolled(seat, (face,)), Won(seat), Ended(seat))
