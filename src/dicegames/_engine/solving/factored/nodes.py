"""Nodes, which give the value of each situation as a formula over the values of others.

A value is one complex number. Its real part is the chance that seat 0 wins, and its imaginary part
is the chance that nobody wins. Where no draw can happen it stays a float, which is quicker.
"""

from collections.abc import Hashable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from dicegames._core.best import TIE
from dicegames._engine.games.table import PICKED, NotFactoredError
from dicegames._engine.solving.factored.cycles import Cycle
from dicegames._engine.solving.factored.piles import Lazy, Pile, Piles
from dicegames._engine.solving.factored.situations import (
    Chances,
    Deal,
    End,
    Option,
    Situation,
    Situations,
)
from dicegames._engine.solving.graph import components

ROUNDING = TIE / 100
_ENDS: dict[int | None, complex] = {0: 1.0, 1: 0.0, None: 1j}


class IdleMattersError(Exception):
    """The empty coins were left out of the piles, but under these rules they change the odds."""


class Fixed(dict[object, complex]):
    """A value that is the same with every pile, since the game ends or a new table is dealt.

    Like a `Node`, it is indexed by a pile, but it ignores the index.

    Attributes:
        ends: The part of the value that is already known, such as that of the ends of the game.
        deals: The part that is added on first use. For each new deal it has the node, the pile, the
            number of deals that follow it, and its chance.
    """

    def __init__(self, ends: complex, deals: list[tuple["Node", Pile, int, float]]) -> None:
        self.ends, self.deals = ends, deals

    def __missing__(self, _: object) -> complex:
        if self.deals:
            dealt = [chance * node[pile] for node, pile, _, chance in self.deals]
            self.ends, self.deals = sum(dealt, self.ends), []
        return self.ends


class Formula(NamedTuple):
    """The value of one action: ``scale`` times the sum of its parts.

    Attributes:
        stays: The nodes that it leads to with the same pile, outside its cycle, and their chances.
        takes: For each way to take a piece, the `Node` or `Fixed` that each piece leads to. If the
            mover picks the piece, this is one action for each.
    """

    fixed: Fixed
    stays: list[tuple["Node", float]]
    takes: dict[Hashable, Lazy]
    scale: float = 1.0


class Node(dict[Pile, complex]):
    """A dict from each pile to the value of a situation, or of a random mix of several situations.

    Attributes:
        group: The nodes that must be calculated together: those of its cycle, or itself alone.
        rank: A number higher than that of every other group that it depends on with the same pile.
        after_idle: The node after an empty coin is flipped, if that is another node. Empty coins
            may be left out only if its values are the same.
    """

    __slots__ = ("after_idle", "cycle", "formulas", "group", "rank", "seat", "situation")
    __eq__, __hash__ = object.__eq__, object.__hash__  # type: ignore[assignment]

    def __init__(self, situation: Situation | None) -> None:
        self.situation, self.seat = situation, situation.state.to_move if situation else 0
        self.formulas: list[Formula] = []
        self.group: tuple[Node, ...] = ()
        self.cycle: Cycle | None = None
        self.after_idle: Node | None = None
        self.rank = 0

    def needs(self) -> Iterator["Node"]:
        """Yield the nodes outside its cycle that it needs with the same pile."""
        yield from (node for formula in self.formulas for node, _ in formula.stays)
        if self.after_idle is not None:
            yield self.after_idle


class Nodes:
    """The nodes of one variant under one set of rules. Each gets its formulas when it is needed."""

    def __init__(self, situations: Situations, piles: Piles) -> None:
        self.situations, self.piles = situations, piles
        self._of_situations, self._of_chances = Lazy(Node), Lazy(self._of_a_chance)

    def of(self, situation: Situation) -> Node:
        return self.ready(self._of_situations[situation])

    def ready(self, start: Node) -> Node:
        """Give formulas to a node and to all that it needs with the same pile, and return it."""
        for found in () if start.group else components(start, self._unready_needs):
            situation = found[0].situation
            cycle = situation.cycle if situation else ()
            group = tuple([self._of_situations[each] for each in cycle]) or (found[0],)
            needs = [each for node in found for each in node.needs()]
            if not set(found).isdisjoint(needs):  # Flipping an empty coin is part of a cycle.
                raise IdleMattersError
            rank = 1 + max([each.rank for each in needs], default=0)
            if len(group) > 1 and any(PICKED in it.takes for each in group for it in each.formulas):
                raise NotFactoredError("a pick is part of a cycle of choices")
            group[0].cycle = Cycle(cycle) if len(cycle) > 1 else None
            for node in group:
                node.group, node.rank = group, rank
        return start

    def _unready_needs(self, node: Node) -> list[Node]:
        situation = node.situation
        if situation is not None:
            self.situations.work_out(situation)
            if self.piles.left_out and (after := self._after_idle(situation)) is not situation:
                if self._after_idle(after) is not after:
                    raise IdleMattersError
                node.after_idle = self._of_situations[after]
            node.formulas = [self._formula(situation, option) for option in situation.options]
        cycle = [self._of_situations[each] for each in situation.cycle] if situation else []
        return [each for each in (*cycle, *node.needs()) if not each.group]

    def _after_idle(self, situation: Situation) -> Situation:
        """Return the one situation that flipping an empty coin leads to, or else this one."""
        for option in situation.options:
            for way in option.ways:
                chances = self.situations.after_taking(situation, option, way, self.piles.left_out)
                (after, chance), *others = chances.items()
                if others or not isinstance(after, Situation) or chance < 1 - ROUNDING:
                    raise IdleMattersError
                return after
        return situation

    def _formula(self, situation: Situation, option: Option) -> Formula:
        stays = {each: p for each, p in option.stays.items() if each not in situation.cycle}
        # An action may lead straight back to this situation. If it was the best, it is the best
        # again, so it is repeated until it leads elsewhere. `scale` is the sum of that geometric
        # series.
        back = option.stays.get(situation, 0.0) if len(situation.cycle) == 1 else 0.0
        if back and not stays and not option.ways:
            return self._mixed({End(None): 1.0})
        scale = 1 / (1 - back if option.ways or not back else sum(stays.values()))
        takes = {way: Lazy(partial(self._sequel, situation, option, way)) for way in option.ways}
        return self._mixed(stays)._replace(takes=takes, scale=scale)

    def _sequel(
        self, situation: Situation, option: Option, way: Hashable, piece: Hashable
    ) -> Mapping[Any, complex]:
        if piece is None:
            return {None: 0.0}
        chances = self.situations.after_taking(situation, option, way, piece)
        (first, chance), *others = chances.items()
        if isinstance(first, Situation) and not others and chance > 1 - ROUNDING:
            return self.of(first)
        if not any(isinstance(each, Situation) for each in chances):
            return self._mixed(chances).fixed
        return self.ready(self._of_chances[tuple(chances.items())])

    def _of_a_chance(self, chances: tuple[tuple[object, float], ...]) -> Node:
        node = Node(None)
        node.formulas = [self._mixed(dict(chances))]
        return node

    def _mixed(self, chances: Chances) -> Formula:
        formula = Formula(Fixed(0.0, []), [], {})
        for target, chance in chances.items():
            if isinstance(target, End):
                formula.fixed.ends += chance * _ENDS[target.winner]
            elif isinstance(target, Deal):
                node, pile = self._of_situations[target.situation], self.piles.of(target.pieces)
                formula.fixed.deals.append((node, pile, target.deals_left, chance))
            else:
                formula.stays.append((self._of_situations[target], chance))
        return formula
