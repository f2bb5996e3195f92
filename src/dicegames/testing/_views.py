"""The clauses on views: a view is a state, and stepping it gives what stepping the state gives."""

from collections import Counter
from collections.abc import Iterator, Mapping
from random import Random
from typing import Generic, NamedTuple

import attrs

from dicegames import LimitError, Rolled, crawl
from dicegames._core.errors import show
from dicegames._core.protocols import A, E, GameState, S
from dicegames._core.values import is_hashable
from dicegames._engine.solving.outcomes import Odometer, Step, every_way
from dicegames.testing._contract import BrokenError, Contract, WatchedDice, call, require

# A view may shuffle, so the search for the dice that give a result is bounded. It proves nothing
# once it has used these many rolls: for one step, and for all steps together.
ROLLS_FOR_ONE, ROLLS_FOR_ALL = 3_000, 50_000
# In standard deviations. Fair dice stray this far about once in ten billion counts.
CLEARLY = 6.5


class _Result(NamedTuple):
    """What the mover learns of a step. The throws are left out, as a view may need more."""

    view: GameState
    events: tuple[object, ...]

    def facts(self) -> Iterator[tuple[str, object]]:
        """Break the result into facts, which are small enough to come up in many steps."""
        yield from (("the event ", event) for event in self.events)
        for value in *self.events, self.view:
            kind: type = type(value)
            for field in attrs.fields(kind):
                if field.eq and is_hashable(part := getattr(value, field.name)):
                    yield f"{kind.__name__}.{field.name}=", part


class _PinnedDice(NamedTuple):
    """Dice that keep some faces, and go through all the others."""

    faces: Mapping[int, int]
    others: Odometer

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        if index in self.faces and self.faces[index] <= sides:
            return self.faces[index]
        return self.others.roll(sides, ply, index)


class Views(Generic[S, A, E]):
    """The checks of one game's views."""

    def __init__(self, contract: Contract[S, A, E]) -> None:
        self.contract, self.game, self.rolls_left = contract, contract.game, ROLLS_FOR_ALL
        # How often a fact came of a step of the full state but not of its view, and the reverse.
        self.full_only: Counter[tuple[str, object]] = Counter()
        self.view_only: Counter[tuple[str, object]] = Counter()

    def state(self, state: S, chooser: Random) -> None:
        """Check the view of one seat, or of a spectator."""
        game = self.game
        seat = chooser.choice([state.to_move, None, chooser.randrange(state.seats)])
        seats = [] if seat is None else [seat]  # A spectator's view needs no argument.
        view = call("views", f"view for seat {seat}", game.view, state, *seats)
        require(type(view) is type(state), "views", "a view must be a state, not {}", view)
        self.contract.value(view)
        for name in "seats", "ply", "to_move", "winner", "over":
            require(getattr(view, name) == getattr(state, name), "views", "it changes {}", name)
        shows_coins = isinstance(view, crawl.State) and view.coins is not None
        require(not shows_coins, "views", "coins must be None in a view of crawl")
        again = call("views", "a view of a view", game.view, view, seat)
        require(again == view, "views", "a view of a view differs from it")
        actions = call("views", "legal_actions on a view", game.legal_actions, view)
        same = seat != state.to_move or actions == game.legal_actions(state)
        require(same, "views", "the mover's view has other legal actions: {}", actions)
        if actions and view is not state:
            action = chooser.choice(actions)
            try:
                self.contract.step(view, action, WatchedDice(chooser.getrandbits(32), view.ply))
            except BrokenError as broken:
                seen = f"next, stepping a view with {show(action)}: {broken.seen}"
                raise BrokenError("views", seen) from broken.__cause__

    def compare(self, step: Step[S, A, E], dice: WatchedDice) -> None:
        """Make the same step from the mover's view, with the same dice, and compare.

        Call it once a ply: two steps from one state share its secret, and would count it twice.
        """
        seat = step.before.to_move
        view = self.game.view(step.before, seat)
        if view == step.before:
            return
        real = self._result(seat, step.after, step.events)
        imagined = self._result(seat, *self.game.step(view, step.action, dice.dice))
        if imagined == real:
            return
        # The faces that were really thrown mostly lead there soonest.
        require(
            any(self._may_give(view, step.action, real, faces) for faces in (dice.faces, {})),
            "chances",
            "the last move gave {}, but no dice give the same events and the same next view when "
            "it is made from the mover's view",
            real.events,
        )
        self._count(real, imagined)

    def _result(self, seat: int, after: S, events: tuple[E, ...]) -> _Result:
        return _Result(self.game.view(after, seat), _without_throws(events))

    def _may_give(self, view: S, action: A, real: _Result, faces: Mapping[int, int]) -> bool:
        """Tell whether some dice that keep these faces give a result, or are too many to try."""
        allowed = min(ROLLS_FOR_ONE, self.rolls_left)
        try:
            for odometer in every_way(action):
                if odometer.rolls >= allowed:
                    return True
                after, events = self.game.step(view, action, _PinnedDice(faces, odometer))
                self.rolls_left -= len(odometer.faces)
                told = _without_throws(events) == real.events
                if told and self.game.view(after, view.to_move) == real.view:
                    return True
        except LimitError:  # It rolls until some face comes, which the odometer's ones never do.
            self.rolls_left = 0
            return True
        return False

    def _count(self, real: _Result, imagined: _Result) -> None:
        """Make a sign test: if the chances are equal, a fair coin says which side has a fact."""
        of_full, of_view = dict.fromkeys(real.facts()), dict.fromkeys(imagined.facts())
        for fact in of_full | of_view:  # Dicts, since a set's order would differ from run to run.
            if fact in of_full and fact in of_view:
                continue
            (self.full_only if fact in of_full else self.view_only)[fact] += 1
            full, view = self.full_only[fact], self.view_only[fact]
            if (full - view) ** 2 > CLEARLY**2 * (full + view):
                raise BrokenError(
                    "chances",
                    "the mover's view has other chances than the game. Where the same move was "
                    f"made from both, as the last one below, {fact[0]}{show(fact[1])} came "
                    f"{full} times from the full state alone, and {view} from the view alone",
                )


def _without_throws(events: tuple[object, ...]) -> tuple[object, ...]:
    return tuple(event for event in events if type(event) is not Rolled)
