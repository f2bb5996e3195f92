"""What a front end shows around the board: tokens, places, turns and the cells ahead."""

from collections import Counter
from fractions import Fraction
from itertools import groupby, product
from typing import NamedTuple, SupportsIndex

import attrs

from dicegames._core.errors import InvalidArgumentError
from dicegames._core.fields import check_int
from dicegames._core.guards import check_rules, check_state
from dicegames.tower._game import RULEBOOK
from dicegames.tower._movement import stop_for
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
)


class Landing(NamedTuple):
    """One total of the dice: its chance, where the token stops, and where it ends after jumps."""

    total: int
    chance: Fraction
    stop: int
    end: int


def ahead(rules: Rules, cell: SupportsIndex) -> tuple[Landing, ...]:
    """Return what each total of the dice does to a token on a cell, lowest total first.

    Nothing lies ahead of the top.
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
    """Return the seats by place, as groups: seats that share a cell share a place.

    Seats that have resigned come last, and the first to resign is the very last.
    """
    check_state(state, State)
    racing = [seat for seat in range(state.seats) if state._is_playing(seat)]
    racing.sort(key=lambda seat: -state.cells[seat])
    groups = (tuple(group) for _, group in groupby(racing, lambda seat: state.cells[seat]))
    return (*((seat,) for seat in state.finished), *groups, *zip(reversed(state.resigned)))


def next_seat(state: State) -> int:
    """Return the seat whose turn follows this one, past any that have finished or resigned.

    If no other seat is racing, that is ``to_move`` itself.
    """
    check_state(state, State)
    referee = RULEBOOK.open(state)
    referee.pass_turn()
    return referee.to_move


def play_on(state: State) -> State:
    """Reopen a won game, so that the others race for places. The winner stays the winner.

    Raises:
        InvalidArgumentError: The game is not over, or everyone has finished.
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
