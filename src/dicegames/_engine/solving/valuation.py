"""Best play, and each seat's odds under it, at every node of a game's graph.

Components are valued from the end of the game back. A node that is on no cycle takes its best
choice, and is done. A cycle goes through four stages, which make up strategy iteration:

1. guess good choices,
2. work out the odds under those choices,
3. let one seat improve its choices and go back to 2, until no seat can,
4. break the ties.

Play that never leaves a cycle is worth 0 to everyone.
"""

from collections.abc import Iterable
from operator import mul, sub

from dicegames._core.best import TIE, Odds, best, tie
from dicegames._core.errors import LimitError
from dicegames._engine.solving.effort import Effort
from dicegames._engine.solving.graph import START, Choice, Graph, components, staying
from dicegames._engine.solving.sweeps import SMALL_CYCLE, settle

MAX_GUESSES = 30

_Options = dict[int, list[Odds]]  # By node, the odds after each of its choices.


class Valuation:
    """The odds of every node, and the number of the choice that is made there."""

    def __init__(self, graph: Graph, effort: Effort) -> None:
        self.graph, self.effort = graph, effort
        size, self.lead = len(graph.choices), graph.payoff.lead
        ends = {node: graph.payoff.at(ending) for node, ending in graph.ends.items()}
        width = max(map(len, ends.values()), default=graph.payoff.seats)
        self.columns = [[0.0] * size for _ in range(width)]  # One for each number of `Odds`.
        self.chosen, self.may_never_end = [0] * size, False
        self._spare = [0.0] * size
        self._traps: dict[int, list[int]] = {}  # Where play could stay in this cycle forever.
        for node, odds in ends.items():
            for column, each in zip(self.columns, odds, strict=False):
                column[node] = each
        for component in components(START, graph.targets):
            node = component[0]
            if len(component) > 1 or node in graph.targets(node):
                self._solve_cycle(graph.in_fixed_order(component))
            elif node not in graph.ends:
                self._take_best(node)
            effort.advance(len(component))

    def odds(self, node: int) -> Odds:
        """Return the odds at a node."""
        return self.graph.payoff.tidied([column[node] for column in self.columns])

    def _options(self, node: int) -> list[Odds]:
        columns = self.columns
        return [
            tuple([sum(map(mul, chances, map(each.__getitem__, targets))) for each in columns])
            for targets, chances, _ in self.graph.choices[node]
        ]

    def _made(self, node: int) -> Choice:
        return self.graph.choices[node][self.chosen[node]]

    def _take_best(self, node: int) -> None:
        options = self._options(node)
        if len(options) > 1:
            self.chosen[node] = best(self.graph.movers[node], options, self.lead)
        for column, each in zip(self.columns, options[self.chosen[node]], strict=True):
            column[node] = each

    def _solve_cycle(self, cycle: list[int]) -> None:
        numbers = {node: [*range(len(self.graph.choices[node]))] for node in cycle}
        self._traps = self._staying(numbers)
        # At any other node, there is nothing to choose and no endless play to look for.
        open_nodes = [node for node in cycle if len(numbers[node]) > 1 or node in self._traps]
        order = cycle if len(cycle) <= SMALL_CYCLE else self.graph.exits_first(cycle)
        if open_nodes:
            self._guess(cycle, order, open_nodes)
        tried, seats = set(), range(self.graph.payoff.seats)
        while (strategy := self._strategy(open_nodes)) not in tried:
            tried.add(strategy)
            self._evaluate(order)
            options = {node: self._options(node) for node in open_nodes}
            if not any(self._improve(seat, options) for seat in seats):
                self._break_ties(options)
                self.may_never_end |= bool(self._endless(self._traps))
                return
        raise LimitError(
            f"A cycle of {len(cycle):,} states does not settle: each seat's best play keeps "
            "changing another's. Use simulate for an estimate."
        )

    def _strategy(self, nodes: list[int]) -> tuple[int, ...]:
        return tuple([self.chosen[node] for node in nodes])

    def _guess(self, cycle: list[int], order: list[int], open_nodes: list[int]) -> None:
        """Let all seats improve at once, on approximate odds. It is quick, but may not converge."""
        strategy, nodes = None, cycle
        for _ in range(MAX_GUESSES):
            for node in nodes:
                self._take_best(node)
            # With more than two seats there may be several equilibria, and the approximate
            # evaluation below could change which one is found.
            if self.graph.payoff.seats > 2:
                continue
            # A small cycle is evaluated exactly in as little time.
            if len(cycle) <= SMALL_CYCLE or strategy == self._strategy(open_nodes):
                return
            strategy, nodes = self._strategy(open_nodes), open_nodes
            self._evaluate(order, rough=True)

    def _evaluate(self, cycle: list[int], *, rough: bool = False) -> None:
        """Work out the odds under the choices made."""
        endless = self._endless(self._traps)
        for node in endless:
            for column in self.columns:
                column[node] = 0.0
        made = {node: self._made(node) for node in cycle if node not in endless}
        settle(made, self.columns, self._spare, self.effort, rough=rough)

    def _endless(self, nodes: Iterable[int]) -> set[int]:
        """Return those of the nodes from which the choices made never leave them."""
        return set(self._staying({node: [self.chosen[node]] for node in nodes}))

    def _improve(self, seat: int, options: _Options) -> bool:
        """Change a seat's choices where that is a strict gain. Return whether any changed."""
        changes = self._gains(seat, options) or self._stalling(seat, options)
        for node, choice in changes.items():
            self.chosen[node] = choice
        return bool(changes)

    def _gains(self, seat: int, options: _Options) -> dict[int, int]:
        """Return, by node, the seat's choices that are better than the ones it makes."""
        gains = {}
        for node, odds in options.items():
            if len(odds) > 1 and self.graph.movers[node] == seat:
                # Among equals the first is best, so the present choice goes first.
                number = best(seat, [odds[self.chosen[node]], *odds], self.lead)
                if number:
                    gains[node] = number - 1
        return gains

    def _stalling(self, seat: int, options: _Options) -> dict[int, int]:
        """Return choices with which a seat that is behind can keep the game going forever, if any.

        Endless play has the lead 0, which is better than a negative lead. `_gains` cannot find
        this, because no single one of these choices improves the odds.
        """
        free: dict[int, list[int]] = {}  # Where the seat is behind: the choices that cost nothing.
        for node in self._traps:
            odds, now = options[node], self.chosen[node]
            if self.lead(seat, odds[now]) < -TIE:
                is_mine = self.graph.movers[node] == seat
                free[node] = self._free_choices(seat, odds, now) if is_mine else [now]
        return {node: numbers[0] for node, numbers in self._staying(free).items()}

    def _staying(self, allowed: dict[int, list[int]]) -> dict[int, list[int]]:
        return staying(allowed, lambda node, number: self.graph.choices[node][number].targets)

    def _free_choices(self, seat: int, odds: list[Odds], now: int) -> list[int]:
        """Return the choices that leave a seat's lead as the present choice does."""
        lead = self.lead(seat, odds[now])
        return [n for n, each in enumerate(odds) if abs(self.lead(seat, each) - lead) <= tie(lead)]

    def _break_ties(self, options: _Options) -> None:
        """Take the first of equally good choices, unless that would postpone a win forever.

        So a player who follows the advice at every move really gets the odds that it gives,
        whatever the rivals do.
        """
        ties = {}
        for node, odds in options.items():
            now = odds[self.chosen[node]]
            near = tie(max(map(abs, now)))
            equals = [n for n, to in enumerate(odds) if max(map(abs, map(sub, to, now))) <= near]
            if len(equals) > 1:
                ties[node], self.chosen[node] = equals, equals[0]
        if not ties:
            return
        for seat in range(self.graph.payoff.seats):
            own = {node: ties[node] for node in ties if self.graph.movers[node] == seat}
            while own and self._leave(self._held_up(seat, options), own):
                pass
        for_score = self.graph.payoff.kind == "score"  # There, an ending may be worth 0 too.
        while self._leave(
            self._endless(node for node in self._traps if for_score or any(self.odds(node))), ties
        ):
            pass

    def _held_up(self, seat: int, options: _Options) -> set[int]:
        """Return the nodes where a seat is ahead, but its rivals could keep play going forever."""
        allowed = {}
        for node in self._traps:
            odds, now, is_mine = options[node], self.chosen[node], self.graph.movers[node] == seat
            if self.lead(seat, odds[now]) > TIE:
                allowed[node] = [now] if is_mine else self._free_choices(seat, odds, now)
        return set(self._staying(allowed))

    def _leave(self, stuck: set[int], ties: dict[int, list[int]]) -> bool:
        """Switch to each equally good choice that can leave ``stuck``. Return whether any did."""
        exits = {
            node: number
            for node in stuck & ties.keys()
            for number in reversed(ties[node])
            if not stuck.issuperset(self.graph.choices[node][number].targets)
        }
        for node, number in exits.items():
            self.chosen[node] = number
        return bool(exits)
