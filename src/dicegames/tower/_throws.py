"""A cache of the referee's result for each throw, which makes a race three times as fast.

Tokens do not affect each other. So a throw's result depends only on the rules, the mover, its cell
and who has won, finished or resigned. A house rule may change that, so variants do not use this.
"""

from typing import NamedTuple, cast

from dicegames._core.caches import MIB, Cache
from dicegames._core.copying import opened
from dicegames._core.given_dice import Dice
from dicegames._core.protocols import Rng
from dicegames._core.rolling import roller
from dicegames._core.shared import ROLL
from dicegames._core.unchecked import build_unchecked
from dicegames.tower._events import Event
from dicegames.tower._movement import jumps_from
from dicegames.tower._referee import Referee, jump
from dicegames.tower._state import State

_ENTRY_BYTES = 700
_EVENT_BYTES = 8  # The events of jumps are shared, so each takes only a pointer.
_PATH_BYTES = 40
_CHAIN_BYTES = 350


class _Result(NamedTuple):
    cell: int
    to_move: int
    finished: tuple[int, ...]
    winner: int | None
    over: bool
    events: tuple[Event, ...]


class _Chain(NamedTuple):
    """Where the jumps from one cell end, and their events, which are ``jumps[first:]``.

    All the cells of one chain share the list ``jumps``.
    """

    end: int
    jumps: list[object]
    first: int


_results: Cache[object, _Result] = Cache(16 * MIB)
_chains: Cache[object, _Chain] = Cache(32 * MIB)


class _QuickToLand(Referee):
    """A referee that caches the rest of a chain of jumps, which may be thousands of jumps long."""

    __slots__ = ()

    def land(self) -> None:
        seat, rules = self.seat, self.rules
        if not rules.chain:
            return super().land()
        jumps: list[object] = []
        starts = []
        for start, end in jumps_from(rules, rules.board._ends, self.cells[seat]):
            if known := _chains.get((rules._fingerprint, seat, start)):
                self.cells[seat] = known.end
                jumps += known.jumps[known.first :]
                break
            starts.append(start)
            self.cells[seat] = end
            jumps.append(jump(seat, start, end))
        for first, start in enumerate(starts):
            size = _CHAIN_BYTES + _EVENT_BYTES * len(jumps) // len(starts)
            _chains.keep(
                (rules._fingerprint, seat, start), _Chain(self.cells[seat], jumps, first), size
            )
        self._told += jumps
        return None


def throw(state: State, rng: Rng) -> tuple[State, tuple[Event, ...]]:
    """Do what ``step`` does for a ``Roll``. The state must be checked already, and not over."""
    roll, rules, seat, ply = roller(rng), state.rules, state.to_move, state.ply
    faces: tuple[int, ...] = (roll(rng, rules.sides, ply, 0),)
    if rules.dice == 2:
        faces += (roll(rng, rules.sides, ply, 1),)

    cells, after = [*state.cells], {**state.__dict__}
    key = rules._fingerprint, seat, cells[seat], faces, state.finished, state.resigned, state.winner
    result = _results.get(key) or _ask_referee(key, state, faces)
    cells[seat], after["to_move"], after["finished"], after["winner"], after["over"], events = (
        result
    )
    after["ply"], after["cells"] = ply + 1, tuple(cells)
    return build_unchecked(State, after), events


def _ask_referee(key: object, state: State, faces: tuple[int, ...]) -> _Result:
    events: list[object] = []
    after = opened(_QuickToLand, state, Dice(*faces), events)
    after.act(ROLL)
    if after.over:
        after._close()
    cell, told = after.cells[state.to_move], cast("tuple[Event, ...]", tuple(events))
    result = _Result(cell, after.to_move, tuple(after.finished), after.winner, after.over, told)
    size = _ENTRY_BYTES + _EVENT_BYTES * len(events) + _PATH_BYTES * sum(faces)
    return _results.keep(key, result, size)
