"""The mean of a measure, for the factored solver.

The chance of each position is passed forward, from the start to the ends of the game. The measure
counts on each move with the chance that passes through that move.
"""

from collections import defaultdict
from collections.abc import Hashable
from heapq import heappop, heappush
from math import inf

from dicegames._core.states import BaseState
from dicegames._engine.games.table import PICKED, NotFactoredError
from dicegames._engine.solving.elimination import Elimination, add_to, substituted
from dicegames._engine.solving.factored.model import Model
from dicegames._engine.solving.factored.piles import Pile, Piles
from dicegames._engine.solving.factored.situations import Chances, Deal, End, Move, Situation
from dicegames._engine.solving.graph import Amounts, components

NEGLIGIBLE = 1e-18  # Play in a cycle is followed until the chance to be there is below this.
MOST_ROUNDS = 2_000
_ENDLESS = "play can stay in a cycle for very long"

_Masses = dict[Pile, float]
_Stage = tuple[int, int]  # The number of deals still to come, and of pieces left.


class Flow:
    """The flow of chance under the choices of a model that has been solved."""

    def __init__(self, model: Model, limit: int) -> None:
        self.model, self.situations, self.limit = model, model.situations, limit
        # A measure may count the flips of empty coins, which the model may have left out.
        self.piles = Piles(model.table, None) if model.piles.left_out else model.piles
        self._waiting: dict[tuple[_Stage, Situation], _Masses] = {}
        self._queue: list[tuple[int, int, int, int, int, Situation]] = []
        self._rounds: dict[tuple[_Stage, Situation], int] = defaultdict(int)
        self._forced: Chances = {}  # The chance to enter each forced situation.
        self._total: dict[Hashable, float] = {}

    def means(self, start: BaseState) -> Amounts:
        """Return the mean sum of the measure over the rest of the game."""
        deals_left, pieces = self.situations.probe.pieces(start)
        self._send(self.situations.of(start), deals_left, {self.piles.of(pieces): 1.0}, 1.0)
        while self._queue:
            deals, size, *_, situation = heappop(self._queue)
            key = (-deals, -size), situation
            masses, self._rounds[key] = self._waiting.pop(key), self._rounds[key] + 1
            if self._rounds[key] > MOST_ROUNDS:
                raise NotFactoredError(_ENDLESS)
            self.limit -= len(masses) * (self._rounds[key] == 1)
            if self.limit < 0:
                raise OverflowError("has too many positions for a measure")
            if self._rounds[key] == 1 or sum(masses.values()) > NEGLIGIBLE:
                self._leave(situation, -deals, masses)
        self._count_forced_moves()
        return self._total

    def _send(self, situation: Situation, deals: int, masses: _Masses, chance: float) -> None:
        key = (deals, size := len(next(iter(masses)).pieces)), situation
        if key not in self._waiting:
            self._waiting[key] = {}
            order = -situation.rank, self._rounds[key], situation.cycle.index(situation)
            heappush(self._queue, (-deals, -size, *order, situation))
        add_to(self._waiting[key], masses, chance)

    def _leave(self, situation: Situation, deals: int, masses: _Masses) -> None:
        size = len(next(iter(masses)).pieces)
        choices = [
            (option, pick)
            for option in situation.options
            for pick in (range(size) if PICKED in option.ways else [0])
        ]
        parts: dict[int, _Masses] = {0: masses}
        if len(choices) > 1:
            parts = defaultdict(dict)
            for pile, number in zip(masses, self.model.chosen(situation, masses), strict=True):
                parts[number][pile] = masses[pile]
        for number, part in parts.items():
            option, pick = choices[number]
            # An action that leads back to its situation is repeated until it leads elsewhere.
            if (back := option.stays.get(situation, 0.0)) > 1 - 1 / MOST_ROUNDS:
                raise NotFactoredError(_ENDLESS)
            self._make(option.move, deals, part, 1 / (1 - back), situation)
            for way in option.ways:
                rests: dict[Hashable, _Masses] = defaultdict(dict)
                for pile, mass in part.items():
                    draws = self.piles.draws_from(pile, way)
                    for piece, rest, chance in [draws[pick]] if way == PICKED else draws:
                        of_piece = rests[piece]
                        of_piece[rest] = of_piece.get(rest, 0.0) + mass * chance
                for piece, left in rests.items():
                    move = self.situations.taking(situation, option, way, piece)
                    self._make(move, deals, left, 1 / (1 - back))

    def _make(
        self, move: Move, deals: int, masses: _Masses, scale: float, skip: object = None
    ) -> None:
        mass = scale * sum(masses.values())
        add_to(self._total, move.amounts, mass)
        add_to(self._forced, move.chances, mass)
        for target, chance in substituted(move.chances, self.situations.exits).items():
            if isinstance(target, Deal):
                self.situations.work_out(target.situation)
                dealt = {self.piles.of(target.pieces): mass}
                self._send(target.situation, target.deals_left, dealt, chance)
            elif isinstance(target, Situation) and target is not skip:
                self._send(target, deals, masses, scale * chance)

    def _count_forced_moves(self) -> None:
        forced = self.situations.exits

        def targets(node: object) -> list[object]:
            chances = node.options[0].move.chances if isinstance(node, Situation) else self._forced
            return [each for each in chances if each in forced]

        reached = [each for group in components(None, targets) for each in group]
        moves = {each: each.options[0].move for each in reached if isinstance(each, Situation)}
        chain = Elimination[object]({each: it.chances for each, it in moves.items()}, End(None))
        visits = chain.visits(self._forced)
        if inf in visits.values():
            raise NotFactoredError(_ENDLESS)
        for situation, move in moves.items():
            add_to(self._total, move.amounts, visits[situation])
