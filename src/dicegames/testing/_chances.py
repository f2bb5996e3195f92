"""The test that a move from a view has the same chances as a move from the full state.

Each move of a real game is made again from the mover's view. The test fails if no dice give the
real result from the view, or if some result is clearly more frequent on one side.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Generic, NamedTuple

import attrs

from dicegames._core.errors import LimitError
from dicegames._core.extras import is_hashable
from dicegames._core.messages import show
from dicegames._core.protocols import A, E, Playable, PlayState, Rng, S
from dicegames._core.shared import Rolled
from dicegames._core.states import BaseState
from dicegames._engine.odometer import Odometer, every_way
from dicegames._engine.solving.outcomes import Step
from dicegames._engine.solving.positions import position
from dicegames.testing._contract import BrokenError, WatchedDice

# The limits on the search for dice that give a result, for one move and for all moves together. A
# move may shuffle, and then has too many sequences of rolls to try. A search that reaches a limit
# reports no fault.
ROLLS_FOR_ONE, ROLLS_FOR_ALL = 3_000, 50_000
# A difference of this many standard deviations is a fault. By chance alone, that happens about once
# in ten billion comparisons.
CLEARLY = 6.5

Fact = tuple[str, object]


class Result(NamedTuple):
    """What a seat learns from a step."""

    view: object
    events: tuple[object, ...]


class _PinnedDice(NamedTuple):
    """Dice that give fixed ``faces`` at some indexes, and take the other rolls from ``others``."""

    faces: Mapping[int, int]
    others: Odometer

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        if index in self.faces and self.faces[index] <= sides:
            return self.faces[index]
        return self.others.roll(sides, ply, index)


class Chances(Generic[S, A, E]):
    """Compares the steps of one game's full states with those of its views."""

    def __init__(self, game: Playable[S, A, E]) -> None:
        self.game, self._rolls_left = game, ROLLS_FOR_ALL
        # How often each fact (see _facts) resulted only from the full state, and only from the
        # view.
        self._full_only: Counter[object] = Counter()
        self._view_only: Counter[object] = Counter()

    def compare(self, real: Step[S, A, E], view: S, dice: WatchedDice) -> None:
        """Repeat a step from the mover's view. Raise if the moves so far show wrong chances.

        Call it once a ply: two steps from one state share its secret, and would count it twice.
        """
        wanted = self._learned(view, real.after, real.events)
        got = self._result(view, real.action, dice.dice)
        if wanted == got:
            return
        # First try the faces of the real move, which are the most likely to give its result.
        if not any(self._may_give(view, real.action, wanted, faces) for faces in (dice.faces, {})):
            raise BrokenError(
                "chances",
                f"the move {real.action} gave {show(real.events)}, but no dice give the same "
                "result when it is made from the mover's view",
            )
        self._count(view, real.action, wanted, got)

    def _result(self, view: S, action: A, dice: Rng) -> Result:
        return self._learned(view, *self.game.step(view, action, dice))

    def _learned(self, view: S, after: S, events: tuple[E, ...]) -> Result:
        """Leave out the throws, since a view may need more dice than the full state does."""
        told = tuple([event for event in events if type(event) is not Rolled])
        return Result(self.game.view(after, view.to_move), told)

    def _may_give(self, view: S, action: A, wanted: Result, faces: Mapping[int, int]) -> bool:
        """Return whether any dice with these ``faces`` give the result, or too many are left."""
        allowed = min(ROLLS_FOR_ONE, self._rolls_left)
        try:
            for odometer in every_way(action):
                if odometer.rolls >= allowed:
                    return True
                got = self._result(view, action, _PinnedDice(faces, odometer))
                self._rolls_left -= len(odometer.faces)
                if got == wanted:
                    return True
        # The move rolls until it gets some face, but the odometer starts with only ones.
        except LimitError:
            self._rolls_left = 0
            return True
        return False

    def _count(self, view: S, action: A, real: Result, imagined: Result) -> None:
        """Do a sign test on each fact that resulted on only one side.

        If the chances are equal, that side is equally often the full state and the view. A view may
        be wrong in opposite ways in two situations, so each situation has its own counts too.
        """
        of_full, of_view = (dict.fromkeys(_facts(view, each)) for each in (real, imagined))
        situations = None, *_situation(view, action)
        for fact in of_full | of_view:  # Dicts, since a set's order would differ from run to run.
            if fact in of_full and fact in of_view:
                continue
            for key in product(situations, [fact]):
                (self._full_only if fact in of_full else self._view_only)[key] += 1
                full, viewed = self._full_only[key], self._view_only[key]
                if (full - viewed) ** 2 > CLEARLY**2 * (full + viewed):
                    raise BrokenError(
                        "chances",
                        "the mover's view has other chances than the game. Where the same move "
                        f"was made from both, {fact[0]}{show(fact[1])} came {full} times from the "
                        f"full state alone, and {viewed} from the view alone",
                    )


def _situation(view: PlayState, action: object) -> Iterator[object]:
    """Yield the action with the view's memories. Without a referee, use the whole view."""
    if attrs.has(type(view)):
        told = view.extra if isinstance(view, BaseState) else position(view)
        if told is not None and is_hashable(situation := (told, action)):
            yield situation


def _facts(before: object, result: Result) -> Iterator[Fact]:
    """Split a result into facts, such as one event or one changed field.

    A whole result seldom repeats, but such a fact occurs often enough to be counted.
    """
    for event in result.events:
        yield "the event ", event
        yield from _changes(type(event).__name__, None, event)
    yield from _changes("State", before, result.view)


def _changes(path: str, old: object, new: object) -> Iterator[Fact]:
    kind = type(new)
    if attrs.has(kind):
        for field in attrs.fields(kind):
            was, now = getattr(old, field.name, None), getattr(new, field.name)
            if field.eq and was is not now and was != now:
                yield from _changes(f"{path}.{field.name}", was, now)
        return
    if is_hashable(new):
        yield f"{path}=", new
    if isinstance(old, int) and isinstance(new, int):
        yield f"a change of {path} by ", new - old
    elif isinstance(old, tuple) and isinstance(new, tuple) and len(old) == len(new):
        for index, (was, now) in enumerate(zip(old, new, strict=True)):
            if was != now:
                yield from _changes(f"{path}[{index}]", was, now)
