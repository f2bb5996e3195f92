"""The functions that make tower a game. The rules that they follow are in the referee."""

from collections.abc import Iterable
from typing import SupportsIndex

import attrs

from dicegames._core.errors import InvalidRulesError
from dicegames._core.fields import check_int
from dicegames._core.guards import check_state
from dicegames._core.messages import show
from dicegames._core.protocols import Rng
from dicegames._core.shared import Roll
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.games.kit import Kit
from dicegames._engine.games.refereed import Refereed
from dicegames.tower._events import Action, Event
from dicegames.tower._referee import Referee
from dicegames.tower._rules import DEFAULT, Rules
from dicegames.tower._state import State
from dicegames.tower._throws import throw

_BLANK = State(rules=DEFAULT, cells=(DEFAULT.start,) * DEFAULT.players)


def _opening(rules: Rules, *, cells: object = None, first: object = None) -> tuple[State, None]:
    last = rules.players - 1
    seat = 0 if first is None else check_int("first", first, 0, last, InvalidRulesError)
    state = evolve_unchecked(
        _BLANK, rules=rules, cells=(rules.start,) * rules.players, to_move=seat
    )
    if cells is not None:
        state = attrs.evolve(state, cells=cells)  # type: ignore[arg-type]
        check_state(state, State)
        if not state._is_usual():
            top = rules.board.size
            raise InvalidRulesError(f"cells must be below the top, {top}, not {show(state.cells)}.")
    return state, None


GAME: Refereed[State, Action, Event] = Refereed(
    Kit(Referee, State, DEFAULT, _opening, (Roll,)), "tower"
)
# The legal actions are the same in every state of a running game, so they are listed only once.
_WHILE_RUNNING = GAME.legal_actions(_BLANK)


def new(
    rules: Rules | None = None,
    rng: Rng | None = None,
    *,
    cells: Iterable[SupportsIndex] | None = None,
    first: SupportsIndex | None = None,
) -> State:
    """Start a game of tower.

    Args:
        rules: The game's ``Rules``, or ``None`` for the default rules.
        rng: A source of dice. It is not used, because tower shuffles nothing.
        cells: The cell of each seat's token, or ``None`` to put all of them on the start.
        first: The seat that moves first, or ``None`` for seat 0.

    Returns:
        The first state.

    Raises:
        InvalidRulesError: ``rules`` are not tower's, ``first`` is not a seat, or ``cells`` does not
            give each seat a cell below the top from which its token can finish.

    Example:
        >>> from dicegames import tower
        >>> tower.new(tower.Rules(players=3)).cells
        (1, 1, 1)
        >>> tower.new(cells=[90, 95], first=1).to_move
        1
    """
    return GAME.new(rules, rng, cells=cells, first=first)


def legal_actions(state: State) -> tuple[Action, ...]:
    """List the actions that the seat to move may take.

    Args:
        state: A state or a view of the game.

    Returns:
        ``(Roll(),)``, or an empty tuple if the game is over.

    Raises:
        InvalidArgumentError: ``state`` is not a state of tower.

    Example:
        >>> from dicegames import tower
        >>> tower.legal_actions(tower.new())
        (Roll(),)
    """
    if type(state) is State and state._game is GAME and not (state.variant or state.over):
        return _WHILE_RUNNING
    return GAME.legal_actions(state)


def step(state: State, action: Action, rng: Rng) -> tuple[State, tuple[Event, ...]]:
    """Throw the dice for the seat that is to move, and move its token.

    Args:
        state: A state or a view of the game.
        action: ``Roll()``, which is tower's only action.
        rng: The source of dice, such as ``Seeded(7)``.

    Returns:
        The next state, and the events of the move in order.

    Raises:
        InvalidActionError: The action is not ``Roll()``.
        IllegalActionError: The game is over.
        InvalidRollError: ``rng`` has too few faces, or gives one that the die does not have.
        InvalidArgumentError: ``state`` is not a state of tower, or ``rng`` is not a source of dice.

    Example:
        >>> from dicegames import Dice, tower
        >>> state, events = tower.step(tower.new(), tower.Roll(), Dice(2))
        >>> state.cells, state.to_move
        ((3, 1), 1)
        >>> events
        (Rolled(seat=0, faces=(2,)), Moved(seat=0, start=1, end=3, path=(2, 3)))
    """
    is_plain = type(state) is State and state._game is GAME and not (state.variant or state.over)
    if is_plain and type(action) is Roll:
        return throw(state, rng)
    return GAME.step(state, action, rng)


def resign(state: State, seat: SupportsIndex) -> tuple[State, tuple[Event, ...]]:
    """Take a token out of the race. If one seat is left and nobody has won, that seat wins.

    Resigning counts as one move, and uses no dice.

    Args:
        state: A state or a view of the game.
        seat: Any seat that is still in the race. It need not be the seat to move.

    Returns:
        The next state, and the events. The first event is `~dicegames.Resigned`.

    Raises:
        IllegalActionError: The game is over, or the seat has finished or resigned already.
        InvalidArgumentError: The game has no such seat, or ``state`` is not a state of tower.

    Example:
        >>> from dicegames import tower
        >>> state, events = tower.resign(tower.new(tower.Rules(players=3)), 1)
        >>> state.resigned, state.over
        ((1,), False)
    """
    return GAME.resign(state, seat)


def view(state: State, seat: int | None = None) -> State:
    """Return what a seat may know of a state. In tower, that is everything.

    Args:
        state: A state or a view of the game.
        seat: A seat, or ``None`` for a spectator.

    Returns:
        The state itself.

    Raises:
        InvalidArgumentError: The game has no such seat, or ``state`` is not a state of tower.

    Example:
        >>> from dicegames import tower
        >>> state = tower.new()
        >>> tower.view(state, 0) is state
        True
    """
    return GAME.view(state, seat)
