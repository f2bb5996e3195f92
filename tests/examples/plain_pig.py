"""Pig: roll to build up points and hold to bank them, but a 1 loses all that is not banked."""

import attrs

from dicegames import Ended, IllegalActionError, InvalidActionError, Rng, Roll, Rolled, Won

name = "pig"


@attrs.frozen(kw_only=True)
class Rules:
    goal: int = 100


@attrs.frozen(kw_only=True)
class State:
    rules: Rules
    seats: int = 2
    ply: int = 0
    to_move: int = 0
    winner: int | None = None
    over: bool = False
    extra: object = None
    banked: tuple[int, int] = (0, 0)
    at_risk: int = 0


@attrs.frozen
class Hold:
    def __str__(self) -> str:
        return "hold"


Action = Roll | Hold
Event = Rolled | Won | Ended


def new(rules: Rules | None = None, rng: Rng | None = None) -> State:
    return State(rules=rules or Rules())


def legal_actions(state: State) -> tuple[Action, ...]:
    return () if state.over else (Roll(), Hold()) if state.at_risk else (Roll(),)


def view(state: State, seat: int | None = None) -> State:
    return state


def step(state: State, action: Action, rng: Rng) -> tuple[State, tuple[Event, ...]]:
    if not isinstance(action, Roll | Hold):
        raise InvalidActionError(f"{action!r} is not Roll() or Hold().")
    if action not in legal_actions(state):
        raise IllegalActionError(f"{action!r} is not among {legal_actions(state)}.")
    seat, ply = state.to_move, state.ply + 1
    if action == Hold():
        first, second = state.banked
        banked = (first, second + state.at_risk) if seat else (first + state.at_risk, second)
        return attrs.evolve(state, ply=ply, to_move=1 - seat, banked=banked, at_risk=0), ()
    face = rng.roll(6, state.ply, 0)
    rolled = Rolled(seat, (face,))
    if face == 1:
        return attrs.evolve(state, ply=ply, to_move=1 - seat, at_risk=0), (rolled,)
    state = attrs.evolve(state, ply=ply, at_risk=state.at_risk + face)
    if state.banked[seat] + state.at_risk < state.rules.goal:
        return state, (rolled,)
    return attrs.evolve(state, winner=seat, over=True), (rolled, Won(seat), Ended(seat))
