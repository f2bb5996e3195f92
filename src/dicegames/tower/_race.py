"""What a front end shows around the board: tokens, places, turns and the cells ahead."""

from collections import Counter
from fractions import Fraction
from itertools import groupby, product
from typing import NamedTuple, SupportsIndex

import attrs

from dicegames._core.copying import opened
from dicegames._core.errors import InvalidArgumentError
from dicegames._core.fields import check_int
from dicegames._core.guards import check_rules, check_sound, check_state
from dicegames.tower._movement import stop_for
from dicegames.tower._referee import Referee
from dicegames.tower._rules import DEFAULT, Rules
from dicegames.tower._state import State
from dicegames.tower._track import track_of


@attrs.frozen
class Token:
    """How a seat looks: an English name, an emoji and a colour as ``#rrggbb``."""

    name: str
    emoji: str
    colour: str


TOKENS = (
    Token("octopus", "🐙", "#8e44ad"),
    Token("fox", "🦊", "#e8710a"),
    Token("turtle", "🐢", "#12917a"),
    Token("eagle", "🦅", "#2769d4"),
    Token("crab", "🦀", "#c8102e"),
    Token("whale", "🐳", "#22b8e6"),
    Token("rabbit", "🐰", "#f06bb5"),
    Token("panda", "🐼", "#7a8a1e"),
)


class Landing(NamedTuple):
    """One total of the dice: its chance, where the token stops, and where it ends after jumps."""

    total: int
    chance: Fraction
    stop: int
    end: int


def ahead(rules: Rules, cell: SupportsIndex) -> tuple[Landing, ...]:
    """List what each total of the dice would do to a token on a cell.

    Args:
        rules: Tower's ``Rules``, such as ``state.rules``.
        cell: The cell of the token.

    Returns:
        A named tuple ``(total, chance, stop, end)`` for each total, lowest first. ``chance`` is the
        total's probability as a `~fractions.Fraction`, ``stop`` is the cell to which the token
        walks, and ``end`` is its cell after any ladder or pit. For the top, the result is empty.

    Raises:
        InvalidArgumentError: The board has no such cell.
        InvalidRulesError: ``rules`` are not tower's.

    Example:
        >>> from dicegames import tower
        >>> tower.ahead(tower.Rules(), 1)[2]
        Landing(total=3, chance=Fraction(1, 6), stop=4, end=23)
    """
    rules = check_rules(rules, DEFAULT)
    cell = check_int("cell", cell, 0, rules.board.size)
    if cell == rules.board.size:
        return ()
    track = track_of(rules)
    ways = Counter(map(sum, product(range(1, rules.sides + 1), repeat=rules.dice)))
    return tuple(
        Landing(
            total,
            Fraction(count, ways.total()),
            stop_for(rules, cell + total) or cell,
            track.landings[cell + total] or cell,
        )
        for total, count in sorted(ways.items())
    )


def standings(state: State) -> tuple[tuple[int, ...], ...]:
    """Rank the seats, in a game that is running or over.

    Args:
        state: A state or a view of tower, or of any variant of it.

    Returns:
        Groups of seats, from the first place to the last. Seats that have finished come first, in
        order. Then come those still in the race, by cell, and seats on one cell share a group.
        Seats that have resigned come last, and the first to resign is the very last.

    Raises:
        InvalidArgumentError: ``state`` is not a state of tower.

    Example:
        >>> from dicegames import tower
        >>> tower.standings(tower.new(tower.Rules(players=3), cells=[5, 30, 5]))
        ((1,), (0, 2))
    """
    check_sound(state, State)
    racing = [seat for seat in range(state.seats) if state._is_playing(seat)]
    racing.sort(key=lambda seat: -state.cells[seat])
    groups = (tuple(group) for _, group in groupby(racing, lambda seat: state.cells[seat]))
    return (*((seat,) for seat in state.finished), *groups, *zip(reversed(state.resigned)))


def next_seat(state: State) -> int:
    """Find the seat whose turn follows the present one.

    Args:
        state: A state or a view of the game.

    Returns:
        The next seat that has neither finished nor resigned. If there is no other, ``to_move``.

    Raises:
        InvalidArgumentError: ``state`` is not a state of tower.

    Example:
        >>> from dicegames import tower
        >>> tower.next_seat(tower.new(tower.Rules(players=3), first=2))
        0
    """
    check_state(state, State)
    referee = opened(Referee, state)
    referee.pass_turn()
    return referee.to_move


def play_on(state: State) -> State:
    """Continue a game that was won, so that the others race for the remaining places.

    Args:
        state: A state of a game that is over.

    Returns:
        A running state whose rules have ``play_on=True``. The winner stays the winner.

    Raises:
        InvalidArgumentError: The game is not over, or every seat has finished or resigned.

    Example:
        >>> from dicegames import Dice, tower
        >>> won, _ = tower.step(tower.new(cells=[98, 50]), tower.Roll(), Dice(2))
        >>> state = tower.play_on(won)
        >>> state.over, state.winner, state.to_move
        (False, 0, 1)
    """
    check_state(state, State)
    if not state.over or not any(map(state._is_playing, range(state.seats))):
        fault = "everyone has finished or resigned" if state.over else "this one is still running"
        raise InvalidArgumentError(
            f"play_on needs a game that is over with tokens still on the track, but {fault}."
        )
    rules = attrs.evolve(state.rules, play_on=True)
    state = attrs.evolve(state, rules=rules, over=False, to_move=next_seat(state))
    check_state(state, State)
    return state
