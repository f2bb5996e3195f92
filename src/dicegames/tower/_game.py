"""The functions that make tower a game. Each asks the referee."""

from collections.abc import Iterable
from typing import SupportsIndex

import attrs

from dicegames._core.errors import InvalidRulesError, show
from dicegames._core.fields import check_int
from dicegames._core.guards import check_rules, check_state
from dicegames._core.protocols import Rng
from dicegames._core.rulebook import Rulebook
from dicegames._core.shared import Resigned, Roll
from dicegames._core.values import evolve_unchecked
from dicegames.tower._events import Action, Event
from dicegames.tower._referee import Referee, skip_resigned
from dicegames.tower._rules import DEFAULT, Rules
from dicegames.tower._state import State
from dicegames.tower._throws import throw

RULEBOOK = Rulebook(Referee, State, (Roll,), conclude=skip_resigned)
_BLANK = State(rules=DEFAULT, cells=(DEFAULT.start,) * DEFAULT.players)
_WHILE_RUNNING = RULEBOOK.legal_actions(_BLANK)  # They are always the same, so we ask only once.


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
    return start(RULEBOOK, rules, rng, cells=cells, first=first)


def start(
    rulebook: Rulebook[State, Referee],
    rules: Rules | None,
    rng: Rng | None,
    *,
    cells: object = None,
    first: object = None,
) -> State:
    """Do what `new` does, under any referee."""
    rules = check_rules(rules, DEFAULT)
    seat = (
        0 if first is None else check_int("first", first, 0, rules.players - 1, InvalidRulesError)
    )
    state = evolve_unchecked(
        _BLANK, rules=rules, cells=(rules.start,) * rules.players, to_move=seat
    )
    if cells is not None:
        state = attrs.evolve(state, cells=cells)  # type: ignore[arg-type]
        check_state(state, State)
        if not state._is_usual():
            top = rules.board.size
            raise InvalidRulesError(f"cells must be below the top, {top}, not {show(state.cells)}.")
    return rulebook.new(state, rng, lay_table=lambda referee: None)


def legal_actions(state: State) -> tuple[Action, ...]:
    """Return ``(Roll(),)``, or nothing once the game is over."""
    if type(state) is State and state._sound and not (state.over or state.question):
        return _WHILE_RUNNING
    return RULEBOOK.legal_actions(state)


def step(state: State, action: Action, rng: Rng) -> tuple[State, tuple[Event, ...]]:
    """Roll for the seat that is due, and return the next state and the events.

    Raises:
        InvalidActionError: The action is not ``Roll()``.
        IllegalActionError: The game is over.
    """
    is_plain = type(state) is State and state._sound and not (state.over or state.question)
    if is_plain and type(action) is Roll:
        return throw(state, rng)
    return RULEBOOK.step(state, action, rng)


def resign(state: State, seat: SupportsIndex) -> tuple[State, tuple[Event | Resigned, ...]]:
    """Take a token out of the race. If one seat is left and nobody has won, that seat wins.

    A seat may resign at any time, also when another is to move. It takes one ply, and no dice.

    Raises:
        IllegalActionError: The game is over, or the seat is no longer playing.
    """
    return RULEBOOK.resign(state, seat)


def view(state: State, seat: int | None = None) -> State:
    """Return the state itself: tower has no secrets."""
    return RULEBOOK.view(state, seat)
