"""Exact odds for tower.

Tokens do not affect each other, so each is a separate Markov chain, and the token that needs the
fewest turns wins. `track_of` says where a throw leads, from the same functions that the referee
uses. No probabilities are subtracted, so rounding errors stay small even in a very long race.
"""

from array import array
from collections import defaultdict
from fractions import Fraction
from itertools import accumulate
from math import gcd, prod
from typing import Any, Literal, NoReturn, SupportsIndex, overload

from dicegames._core.best import certain
from dicegames._core.caches import MIB, Cache
from dicegames._core.errors import InvalidArgumentError, LimitError
from dicegames._core.fields import check_int, converter
from dicegames._core.guards import check_for_odds, check_rules
from dicegames.tower._rules import DEFAULT, Rules
from dicegames.tower._state import State
from dicegames.tower._track import dead_end_fault, track_of

MAX_WORK = 30_000_000  # The most multiplications for one token. They take a few seconds.
MAX_TURNS = 100_000
TAIL = 1e-13  # A distribution of turns ends when the chance of any longer race is below this.

# Extra throws in one turn are followed until the chance of one more is below this.
_NEGLIGIBLE = 1e-20
_TINY = 1e-250  # A float that is smaller than another by this factor is about to underflow.
_BITS_PER_WORK = 400  # Multiplying ints of this many bits takes as long as multiplying floats.
_ENTRY_BYTES = 300

_distributions: "Cache[tuple[str, int], array[float]]" = Cache(16 * MIB)


def odds(state: State) -> tuple[float, ...]:
    """Calculate each seat's exact chance to finish first.

    Args:
        state: A state or a view of the game.

    Returns:
        A chance for each seat.

    Raises:
        LimitError: A token needs too many turns, the board is too large, or only a house rule can
            lead to this state.
        InvalidArgumentError: ``state`` is not a state of tower.

    Example:
        >>> from dicegames import tower
        >>> [round(chance, 3) for chance in tower.odds(tower.new(cells=[50, 80]))]
        [0.358, 0.642]
    """
    check_for_odds(state, State)
    if state.over or state.winner is not None:
        return certain(state.seats, state.winner)
    order = [(state.to_move + offset) % state.seats for offset in range(state.seats)]
    order = [seat for seat in order if state._is_playing(seat)]
    finish = [_distribution(state.rules, state.cells[seat]) for seat in order]
    # racing[i][t] is the chance that token i has not finished before its turn t.
    racing = [list(accumulate(reversed(each)))[::-1] for each in finish]
    chances = [0.0] * state.seats
    for i, seat in enumerate(order):
        rivals = [each[1:] for each in racing[:i]] + racing[i + 1 :]
        chances[seat] = sum(map(prod, zip(finish[i], *rivals, strict=False)))
    return tuple(min(chance, 1.0) for chance in chances)


def turn_distribution(rules: Rules, cell: SupportsIndex | None = None) -> tuple[float, ...]:
    """Calculate the probability of each number of turns that one token needs to finish.

    Args:
        rules: Tower's ``Rules``, such as ``state.rules``.
        cell: The cell of the token, or ``None`` for the start.

    Returns:
        A tuple whose item ``t`` is the chance that the token needs exactly ``t`` turns. It ends
        when the chance of any longer race is below 1e-13.

    Raises:
        LimitError: The token needs too many turns, or the board is too large.
        InvalidArgumentError: The board has no such cell, or a token on it might never finish.
        InvalidRulesError: ``rules`` are not tower's.

    Example:
        >>> from dicegames import tower
        >>> rules = tower.Rules(board=tower.Board({}, size=3), sides=2)
        >>> tower.turn_distribution(rules)
        (0.0, 0.5, 0.5)
    """
    return tuple(_distribution(*_checked(rules, cell)))


@overload
def expected_turns(
    rules: Rules, cell: SupportsIndex | None = None, *, exact: Literal[False] = False
) -> float: ...
@overload
def expected_turns(
    rules: Rules, cell: SupportsIndex | None = None, *, exact: Literal[True]
) -> Fraction: ...
@overload
def expected_turns(
    rules: Rules, cell: SupportsIndex | None = None, *, exact: bool
) -> float | Fraction: ...
def expected_turns(
    rules: Rules, cell: SupportsIndex | None = None, *, exact: bool = False
) -> float | Fraction:
    """Calculate the mean number of turns that one token needs to finish.

    Args:
        rules: Tower's ``Rules``, such as ``state.rules``.
        cell: The cell of the token, or ``None`` for the start.
        exact: Whether to return a `~fractions.Fraction`, which has no rounding error.

    Returns:
        The mean, as a float or as a `~fractions.Fraction`.

    Raises:
        LimitError: The board is too large or has too many jumps, or the mean is too large for a
            float.
        InvalidArgumentError: The board has no such cell, or a token on it might never finish.
        InvalidRulesError: ``rules`` are not tower's.

    Example:
        >>> from dicegames import tower
        >>> rules = tower.Rules(board=tower.Board({}, size=3), sides=2)
        >>> tower.expected_turns(rules), tower.expected_turns(rules, exact=True)
        (1.5, Fraction(3, 2))
    """
    exact = converter("exact", bool, InvalidArgumentError)(exact)
    rules, cell = _checked(rules, cell)
    return _mean(rules, cell, exact)


def _checked(rules: Rules, cell: SupportsIndex | None) -> tuple[Rules, int]:
    rules = check_rules(rules, DEFAULT)
    cell = rules.start if cell is None else check_int("cell", cell, 0, rules.board.size)
    if fault := dead_end_fault(rules, cell):
        raise InvalidArgumentError(f"Under these rules {fault}. Ask about another cell.")
    return rules, cell


def _give_up(cell: int) -> NoReturn:
    raise LimitError(
        f"The race from cell {cell} is too long, or the board too large, to work out exactly "
        f"(the limits are {MAX_TURNS:,} turns and {MAX_WORK:,} multiplications). "
        "Use simulate for an estimate."
    )


def _moves(rules: Rules, cell: int) -> list[tuple[int, bool, int]]:
    """List the results of a throw: the last cell, whether the turn goes on, the number of ways."""
    track = track_of(rules)
    return [
        (end := track.landings[cell + total] or cell, again and end != rules.board.size, ways)
        for (total, again), ways in track.throws.items()
    ]


def _turn(rules: Rules, cell: int) -> tuple[list[tuple[int, float]], int]:
    """Return each cell where a whole turn can end, with its chance, and the work that this took."""
    ends: defaultdict[int, float] = defaultdict(float)
    rolling, work = {cell: 1.0}, 0
    while sum(rolling.values()) > _NEGLIGIBLE:
        before, rolling = rolling, defaultdict(float)
        for start, chance in before.items():
            for end, again, ways in _moves(rules, start):
                (rolling if again else ends)[end] += chance * ways / rules.sides**rules.dice
                work += 4
    return list(ends.items()), work


def _distribution(rules: Rules, cell: int) -> "array[float]":
    """Return, for each turn, the chance that a token from this cell reaches the top in it."""
    if known := _distributions.get(key := (rules._fingerprint, cell)):
        return known
    turns: dict[int, list[tuple[int, float]]] = {}
    where, work = {cell: 1.0}, 0
    finish = array("d", [where.pop(rules.board.size, 0.0)])
    while sum(where.values()) >= TAIL:
        before, where = where, defaultdict(float)
        for start, chance in before.items():
            if start not in turns:
                turns[start], cost = _turn(rules, start)
                work += cost
            for end, share in turns[start]:
                where[end] += chance * share
            work += 2 + len(turns[start])
            if work > MAX_WORK or len(finish) > MAX_TURNS:
                _give_up(cell)
        finish.append(where.pop(rules.board.size, 0.0))
    return _distributions.keep(key, finish, _ENTRY_BYTES + finish.itemsize * len(finish))


def _mean(rules: Rules, start: int, exact: bool) -> float | Fraction:
    """Return the mean number of turns from a cell, by Gaussian elimination from the top down.

    Each cell has one equation. Its row maps the other cells that it leads to, to their weights, and
    turns(cell) = (cost + sum of weight * turns(end)) / sum of weights. With ``exact`` the weights
    are ints, so no fraction is made until the end.
    """
    top = rules.board.size
    if start == top:
        return Fraction(0) if exact else 0.0
    rows: dict[int, dict[int, Any]] = {}
    costs: dict[int, Any] = {}
    sources: defaultdict[int, set[int]] = defaultdict(set)
    cells = [start]
    for cell in cells:
        row, costs[cell] = rows.setdefault(cell, {}), 0
        for end, again, ways in _moves(rules, cell):
            costs[cell] += 0 if again else ways
            if end != cell:
                if end not in sources and end not in (start, top):
                    cells.append(end)
                row[end] = row.get(end, 0) + ways
                sources[end].add(cell)

    work = 0
    for cell in sorted(cells[1:], reverse=True):
        row, cost = rows.pop(cell), costs.pop(cell)
        total = sum(row.values())
        if exact:
            divisor = gcd(cost, *row.values())
            row = {end: weight // divisor for end, weight in row.items()}
            cost, total = cost // divisor, total // divisor
        elif total > _TINY * max(cost, 1):
            row = {end: weight / total for end, weight in row.items()}
            cost, total = cost / total, 1
        else:
            _give_up(start)  # The number of turns is too large for a float.
        for source in sources.pop(cell) & rows.keys():
            share = rows[source].pop(cell)
            merged = {end: weight * total for end, weight in rows[source].items()}
            for end, weight in row.items():
                if end != source:
                    merged[end] = merged.get(end, 0) + share * weight
                    sources[end].add(source)
            rows[source], costs[source] = merged, costs[source] * total + share * cost
            length = costs[source].bit_length() // _BITS_PER_WORK if exact else 0
            work += 2 * len(merged) * (1 + length**2)
            if work > MAX_WORK:
                _give_up(start)

    cost, weight = costs[start], rows[start][top]
    if exact:
        return Fraction(cost, weight)
    return float(cost / weight) if weight > cost * _TINY else _give_up(start)
