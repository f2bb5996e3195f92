"""Tables of where the rules take a token from every cell, for checks, hints and odds."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from dicegames._core.caches import MIB, Cache
from dicegames._core.errors import InvalidRulesError
from dicegames._core.messages import show
from dicegames.tower._movement import Options, earns_another, jumps_from, stop_for

_BYTES_PER_CELL = 100


class Track(NamedTuple):
    """The tables for one set of rules.

    Attributes:
        landings: At the index of a token's cell plus its throw, the cell where it ends after any
            jumps. It is ``None`` if the token does not move.
        dead_ends: For each cell from which a token can get stuck, a cell where it is stuck.
        throws: The number of ways to throw each pair of a total and "gives another throw".
    """

    landings: tuple[int | None, ...]
    dead_ends: dict[int, int]
    throws: Counter[tuple[int, bool]]


_tracks: Cache[str, Track] = Cache(16 * MIB)


def track_of(rules: Options) -> Track:
    track = _tracks.get(rules._fingerprint)
    if track is None:
        landings = _landings(rules)
        throws = product(range(1, rules.sides + 1), repeat=rules.dice)
        ways = Counter((sum(faces), earns_another(rules, faces)) for faces in throws)
        track = Track(landings, _dead_ends(rules, landings), ways)
        _tracks.keep(rules._fingerprint, track, _BYTES_PER_CELL * (len(landings) + len(ways)))
    return track


def dead_end_fault(rules: Options, cell: int) -> str | None:
    """Return part of an error message if a token on this cell can get stuck, or else ``None``."""
    stuck = track_of(rules).dead_ends.get(cell)
    if stuck is None:
        return None
    way = "" if stuck == cell else f"can reach cell {stuck}, and from there "
    return f"a token on cell {cell} {way}can never finish"


def _landings(rules: Options) -> tuple[int | None, ...]:
    final: dict[int | None, int] = {}
    for cell, end in rules.board.jumps:
        trail: set[int] = set()
        for start, end in jumps_from(rules, rules.board._ends, cell):
            if start in final:
                end = final[start]
                break
            if start in trail:
                raise InvalidRulesError(
                    f"With chain=True the jumps from cell {start} never end: they loop through "
                    f"{show(sorted(trail))}. Remove one of them, or pass chain=False."
                )
            trail.add(start)
        final.update(dict.fromkeys(trail, end))
    reaches = range(rules.board.size + rules.dice * rules.sides)
    return tuple(final.get(stop, stop) for stop in (stop_for(rules, each) for each in reaches))


def _dead_ends(rules: Options, landings: tuple[int | None, ...]) -> dict[int, int]:
    """Return `Track.dead_ends`.

    A search backwards from the top finds the cells from which a token can finish. On any other cell
    it is stuck. A second search backwards, from those cells, finds all that can lead to one.
    """
    reaches = defaultdict(list)
    for reach, end in enumerate(landings):
        reaches[end].append(reach)
    top, least, most = rules.board.size, rules.dice, rules.dice * rules.sides

    def leading_to(goals: Iterable[int]) -> dict[int, int]:
        found = {goal: goal for goal in goals}
        queue = list(found)
        for cell in queue:
            for reach in reaches[cell]:
                for source in range(max(reach - most, 0), min(reach - least + 1, top)):
                    if source not in found:
                        found[source] = found[cell]
                        queue.append(source)
        return found

    can_finish = leading_to([top])
    return leading_to(cell for cell in range(top) if cell not in can_finish)
