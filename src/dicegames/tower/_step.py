"""The rules of tower.

While the game runs, ``to_move`` has not finished, and every token that has not finished stands
below the top, on a cell from which it is sure to get there.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import SupportsIndex

from dicegames._core.errors import InvalidRulesError
from dicegames._core.fields import check_int
from dicegames._core.guards import check_rules, check_seat, check_state, refuse
from dicegames._core.protocols import Rng
from dicegames._core.rolling import check_rng, roller
from dicegames._core.shared import Ended, Roll, Rolled, Won
from dicegames._core.values import build_unchecked, evolve_unchecked
from dicegames.tower._events import Action, Climbed, Event, Fell, Finished, Moved, Stayed
from dicegames.tower._rules import DEFAULT, Rules, track_of
from dicegames.tower._state import State
from dicegames.tower._track import jumps_from, stop_for

_ROLL = (Roll(),)


def new(
    rules: Rules | None = None,
    rng: Rng | None = None,
    *,
    cells: Iterable[SupportsIndex] | None = None,
    first: SupportsIndex | None = None,
) -> State:
    """Return the first state of a race.

    Args:
        rules: The options, or ``None`` for the default ones.
        rng: Not used, since nothing is shuffled.
        cells: Where each token stands, in place of the start.
        first: The seat that moves first, in place of seat 0.
    """
    rules = check_rules(rules, DEFAULT)
    if rng is not None:
        check_rng(rng)
    state = _at_start(rules)
    if first is not None:
        state = evolve_unchecked(
            state, to_move=check_int("first", first, 0, rules.players - 1, InvalidRulesError)
        )
    if cells is not None:
        state = State(rules=rules, cells=cells, to_move=state.to_move)  # type: ignore[arg-type]
        check_state(state, State)
    return state


@lru_cache(maxsize=32)
def _at_start(rules: Rules) -> State:
    state = State(rules=rules, cells=(rules.start,) * rules.players)
    check_state(state, State)
    return state


def legal_actions(state: State) -> tuple[Action, ...]:
    """Return ``(Roll(),)``, or nothing once the game is over."""
    if type(state) is not State or not state._sound:
        check_state(state, State)
    return () if state.over else _ROLL


def view(state: State, seat: int | None = None) -> State:
    """Return the state itself: tower has no secrets."""
    check_state(state, State)
    check_seat(state, seat)
    return state


def step(state: State, action: Action, rng: Rng) -> tuple[State, tuple[Event, ...]]:
    """Roll for the seat that is due, and return the next state and the events.

    Raises:
        InvalidActionError: The action is not ``Roll()``.
        IllegalActionError: The game is over.
    """
    if type(state) is not State or not state._sound:
        check_state(state, State)
    if type(action) is not Roll or state.over:
        refuse(state, action, (Roll,), "")
    roll, rules, seat, ply = roller(rng), state.rules, state.to_move, state.ply

    faces: tuple[int, ...] = (roll(rng, rules.sides, ply, 0),)
    if rules.dice == 2:
        faces += (roll(rng, rules.sides, ply, 1),)
    cells = [*state.cells]
    cells[seat], to_move, events = state._memo[_move, seat, cells[seat], faces]

    after = {**state.__dict__}
    after["ply"], after["cells"] = ply + 1, tuple(cells)
    if to_move is None:
        return _finish(build_unchecked(State, after), events)
    after["to_move"] = following(state) if to_move in state.finished else to_move
    return build_unchecked(State, after), events


def _move(
    rules: Rules, seat: int, start: int, faces: tuple[int, ...]
) -> tuple[int, int | None, tuple[Event, ...]]:
    """Return where a throw takes a token, who is next or ``None`` at the top, and the events."""
    events: list[Event] = [Rolled(seat, faces)]
    to_move = seat if rolls_again(rules, faces) else (seat + 1) % rules.players
    track, top, reach = track_of(rules), rules.board.size, start + sum(faces)
    stop = stop_for(track, reach)
    if stop is None:
        return start, to_move, (*events, Stayed(seat, start))

    up = range(start + 1, min(reach, top) + 1)
    back = range(up[-1] - 1, stop - 1, -1)
    events.append(Moved(seat, start, stop, (*up, *back)))
    end = stop
    for foot, end in jumps_from(track, stop):
        events.append(Climbed(seat, foot, end) if end > foot else Fell(seat, foot, end))
    return end, None if end == top else to_move, tuple(events)


def rolls_again(rules: Rules, faces: tuple[int, ...]) -> bool:
    """Tell whether a throw earns another in the same turn, for a token that has not finished."""
    return rules.extra_roll and faces[0] == (rules.sides if rules.dice == 1 else faces[1])


def _finish(state: State, events: tuple[Event, ...]) -> tuple[State, tuple[Event, ...]]:
    """Give a place to the seat that has just reached the top."""
    changes, closing = state._memo[_place, state.to_move, state.finished, state.winner]
    state = evolve_unchecked(state, **changes)
    return state if state.over else evolve_unchecked(
        state, to_move=following(state)
    ), events + closing


def _place(
    rules: Rules, seat: int, finished: tuple[int, ...], winner: int | None
) -> tuple[dict[str, object], tuple[Event, ...]]:
    finished += (seat,)
    events: tuple[Event, ...] = (Finished(seat, len(finished)),)
    if winner is None:
        winner, events = seat, (*events, Won(seat))
    over = not rules.play_on or len(finished) == rules.players
    changes = {"finished": finished, "winner": winner, "over": over}
    return changes, (*events, Ended(winner)) if over else events


def following(state: State) -> int:
    """Return the next seat round the table that has not finished. There must be one."""
    players = state.rules.players
    seat = (state.to_move + 1) % players
    while seat in state.finished:
        seat = (seat + 1) % players
    return seat
