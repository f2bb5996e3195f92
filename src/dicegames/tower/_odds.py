"""Exact odds for tower.

Tokens never meet, so each is a Markov chain of its own, and a race is won by the one that needs
the fewest turns. Nothing here subtracts probabilities, so rounding stays small on slow boards too.
"""

from array import array
from collections import Counter, defaultdict
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product
from math import gcd, prod
from typing import Any, Literal, NoReturn, SupportsIndex, overload

from dicegames._core.best import certain
from dicegames._core.errors import InvalidArgumentError, LimitError
from dicegames._core.fields import check_int, converter
from dicegames._core.guards import check_rules, check_state
from dicegames.tower._rules import DEFAULT, Rules, track_of
from dicegames.tower._state import State
from dicegames.tower._step import rolls_again
from dicegames.tower._track import dead_end_fault, landings

MAX_WORK = 30_000_000  # multiplications for one token, which take a few seconds
MAX_TURNS = 100_000
TAIL = 1e-13


def odds(state: State) -> tuple[float, ...]:
    """Return each seat's chance to finish first.

    Raises:
        LimitError: A token needs too many turns, or the board is too large.
    """
    check_state(state, State)
    if state.over or state.winner is not None:
        return certain(state.seats, state.winner)
    order = [(state.to_move + offset) % state.seats for offset in range(state.seats)]
    order = [seat for seat in order if seat not in state.finished]
    finish = [_distribution(state.rules, state.cells[seat]) for seat in order]
    # racing[i][t] is the chance that token i has not finished before its turn t.
    racing = [list(accumulate(reversed(each)))[::-1] for each in finish]
    chances = [0.0] * state.seats
    for i, seat in enumerate(order):
        rivals = [each[1:] for each in racing[:i]] + racing[i + 1 :]
        chances[seat] = sum(map(prod, zip(finish[i], *rivals, strict=False)))
    return tuple(min(chance, 1.0) for chance in chances)


def turn_distribution(rules: Rules, cell: SupportsIndex | None = None) -> tuple[float, ...]:
    """Return, at index ``t``, the chance that one token finishes on its turn ``t``.

    The tuple ends when less than 1e-13 is left.

    Args:
        rules: The options.
        cell: Where the token stands, or ``None`` for the start.

    Raises:
        LimitError: The token needs too many turns, or the board is too large.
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
    """Return how many turns one token needs to finish, on average.

    Args:
        rules: The options.
        cell: Where the token stands, or ``None`` for the start.
        exact: Whether to return a `~fractions.Fraction`, in place of a float.

    Raises:
        LimitError: The board is too large or too tangled.
    """
    exact = converter("exact", bool, InvalidArgumentError)(exact)
    return _expected(*_checked(rules, cell), exact)


def _checked(rules: Rules, cell: SupportsIndex | None) -> tuple[Rules, int]:
    rules = check_rules(rules, DEFAULT)
    cell = rules.start if cell is None else check_int("cell", cell, 0, rules.board.size)
    if fault := dead_end_fault(track_of(rules), cell):
        raise InvalidArgumentError(f"Under these rules {fault}. Ask about another cell.")
    return rules, cell


def _give_up(cell: int) -> NoReturn:
    raise LimitError(
        f"The race from cell {cell} is too long, or the board too large, to work out exactly "
        f"(the limits are {MAX_TURNS:,} turns and {MAX_WORK:,} multiplications). "
        "Use simulate for an estimate."
    )


@lru_cache(maxsize=32)
def _throws(rules: Rules) -> Counter[tuple[int, bool]]:
    """Count the throws by their total, and by whether they earn another."""
    throws = product(range(1, rules.sides + 1), repeat=rules.dice)
    return Counter((sum(faces), rolls_again(rules, faces)) for faces in throws)


def _moves(rules: Rules, cell: int) -> list[tuple[int, bool, int]]:
    """List where one throw leads, whether the turn goes on, and in how many ways."""
    ends = landings(track_of(rules))
    return [
        (end := ends[cell + total] or cell, again and end != rules.board.size, ways)
        for (total, again), ways in _throws(rules).items()
    ]


def _turn(rules: Rules, cell: int) -> tuple[list[tuple[int, float]], int]:
    """Return where a whole turn leads with what chance, and the work that this took."""
    ends: defaultdict[int, float] = defaultdict(float)
    rolling, work = {cell: 1.0}, 0
    while sum(rolling.values()) > 1e-20:
        before, rolling = rolling, defaultdict(float)
        for start, chance in before.items():
            for end, again, ways in _moves(rules, start):
                (rolling if again else ends)[end] += chance * ways / rules.sides**rules.dice
                work += 4
    return list(ends.items()), work


@lru_cache(maxsize=256)
def _distribution(rules: Rules, cell: int) -> "array[float]":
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
    return finish


@lru_cache(maxsize=256)
def _expected(rules: Rules, start: int, exact: bool) -> float | Fraction:
    """Solve for the expected turns by removing the other cells one by one, from the top down.

    A cell's row maps the cells that it leads to, itself excepted, to weights. With ``cost`` it
    says: turns(cell) = (cost + sum of weight * turns(end)) / sum of weights. The weights are
    ints when exact, so no fraction is formed until the end.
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
        elif 1e-250 < total > cost * 1e-250:
            row = {end: weight / total for end, weight in row.items()}
            cost, total = cost / total, 1
        else:
            _give_up(start)  # Floats cannot hold so many turns.
        for source in sources.pop(cell) & rows.keys():
            share = rows[source].pop(cell)
            merged = {end: weight * total for end, weight in rows[source].items()}
            for end, weight in row.items():
                if end != source:
                    merged[end] = merged.get(end, 0) + share * weight
                    sources[end].add(source)
            rows[source], costs[source] = merged, costs[source] * total + share * cost
            work += 2 * len(merged) * (1 + (costs[source].bit_length() // 400 if exact else 0) ** 2)
            if work > MAX_WORK:
                _give_up(start)

    cost, weight = costs[start], rows[start][top]
    if exact:
        return Fraction(cost, weight)
    return float(cost / weight) if weight > cost * 1e-250 else _give_up(start)
