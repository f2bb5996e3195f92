"""The graph of situations, which does not depend on the pile.

A situation is *forced* if it has only one action, and that takes no piece. An edge into a forced
situation is replaced by edges to the situations where play goes from there.
"""

from collections.abc import Hashable, Iterable
from itertools import count
from typing import Any, NamedTuple

import attrs

from dicegames._core.best import scores_of, winners_of
from dicegames._core.states import BaseState
from dicegames._engine.games.table import PICKED, NotFactoredError, Pieces
from dicegames._engine.odometer import impure
from dicegames._engine.solving.elimination import Elimination, add_to, substituted
from dicegames._engine.solving.factored.probe import Probe, Result
from dicegames._engine.solving.graph import Amounts, components
from dicegames._engine.solving.moves import Moves, Plan
from dicegames._engine.solving.positions import position, spelling
from dicegames._engine.solving.size import SITUATIONS_TO_FORESEE, foresee


class End(NamedTuple):
    """The end of the game. Play that never ends counts as an end with no winner."""

    winner: int | None


class Deal(NamedTuple):
    """A situation on a table that was just dealt."""

    situation: "Situation"
    deals_left: int
    pieces: Pieces


Chances = dict[Any, float]  # By target: a Situation with the pile that is left, a Deal or an End.


class Move(NamedTuple):
    """Where one move leads, and the mean of the measure over it."""

    chances: Chances
    amounts: Amounts


@attrs.define(eq=False)
class Option:
    """What one plan does.

    Attributes:
        move: The part of its move that takes no piece.
        stays: Where that part leads, after any forced moves.
        ways: The ways in which it can take a piece.
        takings: The other parts of its move, by way and piece, as far as they are known.
    """

    plan: Plan[object]
    move: Move
    stays: Chances
    ways: tuple[Hashable, ...]
    takings: dict[tuple[Hashable, Hashable], Move] = attrs.Factory(dict)


@attrs.define(eq=False)
class Situation:
    """A state without its pile.

    Attributes:
        state: That state, with its table cleared by `Table.cleared`.
        options: One for each action. They never lead to a forced situation.
        cycle: The situations that it can reach and return from with the same pile, and itself.
        rank: A number that is higher than those of the other situations that it can reach so.
    """

    state: BaseState
    options: list[Option] = attrs.Factory(list)
    cycle: tuple["Situation", ...] = ()
    rank: int = 0


class Situations:
    """The situations that have been met. Each is worked out when it is first needed.

    Attributes:
        exits: For each forced situation, the chance of each place where play next has a choice,
            takes a piece or ends.
    """

    def __init__(self, probe: Probe) -> None:
        self.probe, self.limit, self._ranks = probe, 0, count(1)
        self.exits: dict[Any, Chances] = {}
        self.known: dict[Hashable, Situation] = {}

    def of(self, state: BaseState) -> Situation:
        if (key := self._key(state)) not in self.known:
            excess = f"more than {self.limit:,} states apart from its table"
            if len(self.known) >= self.limit:
                raise OverflowError(f"has {excess}")
            if len(self.known) == SITUATIONS_TO_FORESEE and self._foreseen() > self.limit:
                raise OverflowError(f"would have {excess}")
            self.known[key] = Situation(self.probe.cleared(state))
        return self.known[key]

    def _key(self, state: BaseState) -> Hashable:
        return position(self.probe.table.cleared(state), self.probe.table)

    def _foreseen(self) -> int:
        """Estimate the number of situations from whole games, which need a real table."""
        moves = Moves(self.probe.task)
        with moves.watch:
            return foresee(moves, self.limit, self._key)

    def taking(self, situation: Situation, option: Option, way: Hashable, piece: Hashable) -> Move:
        """Return the part of an option's move that takes a piece in one way."""
        if (way, piece) not in option.takings:
            results = self.probe.results(situation.state, option.plan, piece)
            for each in option.ways:
                option.takings[each, piece] = self._move(it for it in results if it.way == each)
        move = option.takings[way, piece]
        if not self.probe.task.measure:  # Only a measure needs it again.
            del option.takings[way, piece]
        for target in move.chances:
            self.work_out(target)
        return move

    def after_taking(
        self, situation: Situation, option: Option, way: Hashable, piece: Hashable
    ) -> Chances:
        """Return where that part leads, after any forced moves."""
        return substituted(self.taking(situation, option, way, piece).chances, self.exits)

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
            group.sort(key=lambda each: spelling(position(each.state, self.probe.table)))
            self._sum_forced_moves({situation: asked[situation] for situation in group})

    def _sum_forced_moves(self, group: dict[Situation, list[Option]]) -> None:
        forced: dict[Any, Chances] = {
            situation: substituted(first.stays, self.exits)
            for situation, (first, *others) in group.items()
            if not others and not first.ways
        }
        self.exits |= Elimination(forced, never=End(None)).exits()
        cycle = tuple(situation for situation in group if situation not in forced)
        rank = next(self._ranks)
        for situation, options in group.items():
            for option in options:
                option.stays = substituted(option.stays, self.exits)
            situation.options, situation.rank = options, rank
            situation.cycle = (situation,) if situation in forced else cycle

    def _ask(self, situation: Situation) -> list[Option]:
        options, table = [], self.probe.table
        for plan in self.probe.choices(situation.state):
            results = self.probe.results(situation.state, plan)
            move = self._move(result for result in results if result.way is None)
            ways = dict.fromkeys(result.way for result in results if result.way is not None)
            is_a_pick = type(plan[0][0]) is table.taking and table.way == PICKED
            if is_a_pick and PICKED not in ways and not self.probe.bot(situation.state):
                raise NotFactoredError("a rule lets a pick take no card")
            options.append(Option(plan, move, move.chances, tuple(ways)))
        return options

    def _move(self, results: Iterable[Result]) -> Move:
        chances: Chances = {}
        amounts: dict[Hashable, float] = {}
        for chance, _, after, dealt, measured in results:
            if after is None:
                raise impure("a rule")
            if after.over and (len(winners_of(after)) > 1 or scores_of(after) is not None):
                raise NotFactoredError("it can end with scores, or with several winners")
            target: object = End(after.winner) if after.over else self.of(after)
            if dealt and isinstance(target, Situation):
                target = Deal(target, *self.probe.pieces(after))
            add_to(chances, {target: chance}, 1.0)
            add_to(amounts, measured, chance)
        return Move(chances, amounts)


def _targets(options: list[Option]) -> list[Situation]:
    return [each for option in options for each in option.stays if isinstance(each, Situation)]
