"""The graph of situations, which does not depend on the pile.

A situation is *forced* if it has only one action, and that takes no piece. An edge into a forced
situation is replaced by edges to the situations where play goes from there.
"""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import attrs

from dicegames._core.best import scores_of, winners_of
from dicegames._engine.solving.elimination import Elimination, add_to, substituted
from dicegames._engine.solving.factored.guards import NotFactoredError
from dicegames._engine.solving.factored.probe import Probe, Result
from dicegames._engine.solving.factored.tables import PICKED, Pieces
from dicegames._engine.solving.graph import components
from dicegames._engine.solving.positions import position, spelling


class End(NamedTuple):
    """The end of the game. Play that never ends counts as an end with no winner."""

    winner: int | None


class Deal(NamedTuple):
    """A situation on a table that was just dealt."""

    situation: "Situation"
    deals_left: int
    pieces: Pieces


Chances = dict[Any, float]  # By target: a Situation with the pile that is left, a Deal or an End.


class Option(NamedTuple):
    """What one action does.

    Attributes:
        stays: Where it leads without taking a piece.
        ways: The ways in which it can take one.
    """

    action: object
    stays: Chances
    ways: tuple[Hashable, ...]


@attrs.define(eq=False)
class Situation:
    """A state without its pile.

    Attributes:
        state: That state, with its table cleared by `Table.cleared`.
        options: One for each action. They never lead to a forced situation.
        cycle: The situations that it can reach and return from with the same pile, and itself.
    """

    state: Any
    options: list[Option] = attrs.Factory(list)
    cycle: tuple["Situation", ...] = ()


class Situations:
    """The situations that have been met. Each is worked out when it is first needed.

    Attributes:
        exits: For each forced situation, the chance of each place where play next has a choice,
            takes a piece or ends.
    """

    def __init__(self, probe: Probe) -> None:
        self.probe, self.limit = probe, 0
        self.exits: dict[Any, Chances] = {}
        self._known: dict[Hashable, Situation] = {}

    def __len__(self) -> int:
        return len(self._known)

    def of(self, view: Any) -> Situation:
        cleared = self.probe.cleared(view)
        key = position(cleared, merge=True)
        if key not in self._known:
            if len(self._known) >= self.limit:
                raise OverflowError(f"has more than {self.limit:,} states apart from its table")
            self._known[key] = Situation(cleared)
        return self._known[key]

    def after_taking(self, state: Any, action: object, way: Hashable, piece: Hashable) -> Chances:
        """Return where an action leads when it takes a piece in one way."""
        results = self.probe.results(state, action, piece)
        chances = self._chances(result for result in results if result.way == way)
        for target in chances:
            self.work_out(target)
        return substituted(chances, self.exits)

    def work_out(self, start: object) -> None:
        """Fill in a situation, and all that it leads to without taking a piece."""
        if not isinstance(start, Situation) or start.cycle:
            return
        asked: dict[Situation, list[Option]] = {}

        def new_targets(situation: Situation) -> list[Situation]:
            asked[situation] = options = self._ask(situation)
            return [each for each in _targets(options) if not each.cycle]

        for group in components(start, new_targets):
            # Rounding depends on the order, so use one that is the same wherever a solve begins.
            group.sort(key=lambda each: spelling(position(each.state, merge=True)))
            self._sum_forced_moves({situation: asked[situation] for situation in group})

    def _sum_forced_moves(self, group: dict[Situation, list[Option]]) -> None:
        forced: dict[Any, Chances] = {
            situation: substituted(first.stays, self.exits)
            for situation, (first, *others) in group.items()
            if not others and not first.ways
        }
        self.exits |= Elimination(forced, never=End(None)).exits()
        for situation, options in group.items():
            situation.options = [
                option._replace(stays=substituted(option.stays, self.exits)) for option in options
            ]
        cycle = tuple(situation for situation in group if situation not in forced)
        for situation in group:
            situation.cycle = (situation,) if situation in forced else cycle

    def _ask(self, situation: Situation) -> list[Option]:
        options = []
        for action in self.probe.actions(situation.state):
            results = self.probe.results(situation.state, action)
            stays = self._chances(result for result in results if result.way is None)
            ways = dict.fromkeys(result.way for result in results if result.way is not None)
            is_a_pick = type(action) is self.probe.table.taking and self.probe.table.way == PICKED
            if is_a_pick and PICKED not in ways:
                raise NotFactoredError("a house rule lets a pick take no card")
            options.append(Option(action, stays, tuple(ways)))
        return options

    def _chances(self, results: Iterable[Result]) -> Chances:
        chances: Chances = {}
        for chance, _, after, dealt in results:
            if after.over and (len(winners_of(after)) > 1 or scores_of(after) is not None):
                raise NotFactoredError("it can end with scores, or with several winners")
            target: object = End(after.winner) if after.over else self.of(after)
            if dealt and isinstance(target, Situation):
                target = Deal(target, *self.probe.pieces(after))
            add_to(chances, {target: chance}, 1.0)
        return chances


def _targets(options: list[Option]) -> list[Situation]:
    return [each for option in options for each in option.stays if isinstance(each, Situation)]
