"""The test that a move from a view has the same chances as a move from the full state.

Each move of a real game is made again from the mover's view. The test fails if no dice give the
real result from the view, or if some result is clearly more frequent on one side.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import Generic, NamedTuple

import attrs

from dicegames._core.errors import LimitError
from dicegames._core.extras import is_hashable
from dicegames._core.messages import show
from dicegames._core.protocols import A, E, Game, Rng, S
from dicegames._core.shared import Rolled
from dicegames._core.states import BaseState
from dicegames._engine.odometer import Odometer, every_way
from dicegames._engine.solving.outcomes import Step
from dicegames._engine.solving.positions import position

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
    events: tuple[object, ...] = ()


class _PinnedDice(NamedTuple):
    """Dice that give fixed ``faces`` at some indexes, and take the other rolls from ``others``."""

    faces: Mapping[int, int]
    others: Odometer

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        if index in self.faces and self.faces[index] <= sides:
            return self.faces[index]
        return self.others.roll(sides, ply, index)


class Chances(Generic[S, A, E]):
    """Compares the steps of full states with those of views.

    Args:
        game: The game.
        learned: Gives the part of a step that must have the same chances in both.

    Attributes:
        steps: How many steps the comparisons have taken.
    """

    def __init__(self, game: Game[S, A, E], learned: Callable[[Step[S, A, E]], Result]) -> None:
        self.game, self.learned, self.steps, self._rolls_left = game, learned, 0, ROLLS_FOR_ALL
        # How often each fact (see _facts) resulted only from the full state, and only from the
        # view.
        self._full_only: Counter[object] = Counter()
        self._view_only: Counter[object] = Counter()

    def fault(
        self, real: Step[S, A, E], imagined: Step[S, A, E], faces: Mapping[int, int], count: bool
    ) -> str | None:
        """Return what is wrong, if the moves so far show that a view has the wrong chances.

        Call it once a ply: two steps from one state share its secret, and would count it twice.

        Args:
            real: A step from a full state.
            imagined: The same action with the same dice, from the mover's view.
            faces: The faces of the real step, by index.
            count: Whether the state's secrets come from a new random deal. Only then does the move
                count in the statistics. Otherwise only an impossible result is a fault.
        """
        wanted, got = self.learned(real), self.learned(imagined)
        if wanted == got:
            return None
        # First try the faces of the real move, which are the most likely to give its result.
        if not any(self._may_give(imagined, wanted, pinned) for pinned in (faces, {})):
            return (
                f"the move {real.action} gave {show(real.events)}, but no dice give the same "
                "result when it is made from the mover's view"
            )
        return self._count(imagined, wanted, got) if count else None

    def _may_give(self, step: Step[S, A, E], wanted: Result, faces: Mapping[int, int]) -> bool:
        """Return whether any dice with these ``faces`` give the result, or too many are left."""
        allowed = min(ROLLS_FOR_ONE, self._rolls_left)
        try:
            for odometer in every_way(step.action):
                if odometer.rolls >= allowed:
                    return True
                other = step_of(self.game, step.before, step.action, _PinnedDice(faces, odometer))
                self.steps += 1
                self._rolls_left -= len(odometer.faces)
                if self.learned(other) == wanted:
                    return True
        # The move rolls until it gets some face, but the odometer starts with only ones.
        except LimitError:
            self._rolls_left = 0
            return True
        return False

    def _count(self, step: Step[S, A, E], real: Result, imagined: Result) -> str | None:
        """Do a sign test on each fact that resulted on only one side.

        If the chances are equal, that side is equally often the full state and the view. A view may
        be wrong in opposite ways in two situations, so each situation has its own counts too.
        """
        of_full, of_view = (dict.fromkeys(_facts(step.before, each)) for each in (real, imagined))
        situations = None, *_situation(step)
        for fact in of_full | of_view:  # Dicts, since a set's order would differ from run to run.
            if fact in of_full and fact in of_view:
                continue
            for key in product(situations, [fact]):
                (self._full_only if fact in of_full else self._view_only)[key] += 1
                full, view = self._full_only[key], self._view_only[key]
                if (full - view) ** 2 > CLEARLY**2 * (full + view):
                    return (
                        "the mover's view has other chances than the game. Where the same move "
                        f"was made from both, {fact[0]}{show(fact[1])} came {full} times from the "
                        f"full state alone, and {view} from the view alone"
                    )
        return None


def step_of(game: Game[S, A, E], state: S, action: A, dice: Rng) -> Step[S, A, E]:
    return Step(state, action, *game.step(state, action, dice))


def without_throws(events: tuple[object, ...]) -> tuple[object, ...]:
    """Leave out the throws, since a view may need more dice than the full state does."""
    return tuple([event for event in events if type(event) is not Rolled])


def _situation(step: Step[S, A, E]) -> Iterator[object]:
    """Yield the action with the view's memories. Without a referee, use the whole view."""
    view = step.before
    if attrs.has(type(view)):
        told = view.extra if isinstance(view, BaseState) else position(view)
        if told is not None and is_hashable(situation := (told, step.action)):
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
