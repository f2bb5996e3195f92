"""Best play, and each seat's odds under it, at every node of a game's graph.

Components are valued from the end of the game back. A node that is on no cycle takes its best
choice, and is done. A cycle goes through four stages, which make up strategy iteration:

1. guess good choices,
2. work out the odds under those choices,
3. let one seat improve its choices and go back to 2, until no seat can,
4. break the ties.

Play that never leaves a cycle is worth 0 to everyone.
"""

from collections import defaultdict
from collections.abc import Iterable
from operator import mul, sub

from dicegames._core.best import TIE, best, margin, tidied
from dicegames._core.errors import LimitError
from dicegames._engine.solving.effort import Effort
from dicegames._engine.solving.graph import START, Choice, Graph, components, staying
from dicegames._engine.solving.sweeps import Chain

MAX_GUESSES = 30
SWEEPS_PER_GUESS = 2

Odds = tuple[float, ...]
_Options = dict[int, list[Odds]]  # By node, the odds after each of its choices.


class Valuation:
    """The odds of every node, and the number of the choice that is made there."""

    def __init__(self, graph: Graph, effort: Effort) -> None:
        self.graph, self.effort = graph, effort
        size = len(graph.choices)
        self.wins = [[0.0] * size for _ in range(graph.seats)]
        self.chosen = [0] * size
        self._spare = [0.0] * size
        for node, winner in graph.winners.items():
            if winner is not None:
                self.wins[winner][node] = 1.0
        for component in components(START, graph.targets):
            node = component[0]
            if len(component) > 1 or node in graph.targets(node):
                self._solve_cycle(graph.in_fixed_order(component))
            elif node not in graph.winners:
                self._take_best(node)
            effort.advance(len(component))

    def odds(self, node: int) -> Odds:
        """Return each seat's chance at a node."""
        return tidied([wins[node] for wins in self.wins])

    def _options(self, node: int) -> list[Odds]:
        return [
            tuple([sum(map(mul, chances, map(wins.__getitem__, targets))) for wins in self.wins])
            for targets, chances, _ in self.graph.choices[node]
        ]

    def _made(self, node: int) -> Choice:
        return self.graph.choices[node][self.chosen[node]]

    def _take_best(self, node: int) -> None:
        options = self._options(node)
        if len(options) > 1:
            self.chosen[node] = best(self.graph.movers[node], options)
        for wins, chance in zip(self.wins, options[self.chosen[node]], strict=True):
            wins[node] = chance

    def _solve_cycle(self, cycle: list[int]) -> None:
        if all(len(self.graph.choices[node]) == 1 for node in cycle):
            self._evaluate(cycle)
            return
        self._guess(cycle)
        tried = set()
        while (strategy := self._strategy(cycle)) not in tried:
            tried.add(strategy)
            self._evaluate(cycle)
            options = {node: self._options(node) for node in cycle}
            if not any(self._improve(seat, options) for seat in range(self.graph.seats)):
                self._break_ties(options)
                return
        raise LimitError(
            f"A cycle of {len(cycle):,} states does not settle: each seat's best play keeps "
            "changing another's. Use simulate for an estimate."
        )

    def _strategy(self, cycle: list[int]) -> tuple[int, ...]:
        return tuple([self.chosen[node] for node in cycle])

    def _guess(self, cycle: list[int]) -> None:
        """Let all seats improve at once, on approximate odds. It is quick, but may not converge."""
        strategy = None
        for _ in range(MAX_GUESSES):
            for node in cycle:
                self._take_best(node)
            # With more than two seats there may be several equilibria, and the approximate
            # evaluation below could change which one is found.
            if self.graph.seats > 2:
                continue
            if strategy == (strategy := self._strategy(cycle)):
                return
            self._evaluate(cycle, SWEEPS_PER_GUESS)

    def _evaluate(self, cycle: list[int], max_sweeps: int | None = None) -> None:
        """Work out the odds under the choices made."""
        endless = self._endless(cycle)
        for node in endless:
            for wins in self.wins:
                wins[node] = 0.0
        made = {node: self._made(node) for node in cycle if node not in endless}
        Chain(made, self.wins, self._spare).settle(self.effort, max_sweeps)

    def _endless(self, nodes: Iterable[int]) -> set[int]:
        """Return those of the nodes from which the choices made never leave them."""
        endless, sources = set(nodes), defaultdict(list)
        for node in endless:
            for target in self._made(node).targets:
                sources[target].append(node)
        ways_out = [target for target in sources if target not in endless]
        for target in ways_out:
            leaving = endless.intersection(sources[target])
            endless -= leaving
            ways_out += leaving
        return endless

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
                number = best(seat, [odds[self.chosen[node]], *odds])
                if number:
                    gains[node] = number - 1
        return gains

    def _stalling(self, seat: int, options: _Options) -> dict[int, int]:
        """Return choices with which a seat that is behind can keep the game going forever, if any.

        Endless play has the lead 0, which is better than a negative lead. `_gains` cannot find
        this, because no single one of these choices improves the odds.
        """
        free: dict[int, list[int]] = {}  # Where the seat is behind: the choices that cost nothing.
        for node, odds in options.items():
            now = self.chosen[node]
            if margin(seat, odds[now]) < -TIE:
                is_mine = self.graph.movers[node] == seat
                free[node] = self._free_choices(seat, odds, now) if is_mine else [now]
        return {node: numbers[0] for node, numbers in self._staying(free).items()}

    def _staying(self, allowed: dict[int, list[int]]) -> dict[int, list[int]]:
        return staying(allowed, lambda node, number: self.graph.choices[node][number].targets)

    def _free_choices(self, seat: int, odds: list[Odds], now: int) -> list[int]:
        """Return the choices that leave a seat's lead as the present choice does."""
        lead = margin(seat, odds[now])
        return [n for n, each in enumerate(odds) if abs(margin(seat, each) - lead) <= TIE]

    def _break_ties(self, options: _Options) -> None:
        """Take the first of equally good choices, unless that would postpone a win forever.

        So a player who follows the advice at every move really gets the odds that it gives,
        whatever the rivals do.
        """
        ties = {}
        for node, odds in options.items():
            now = odds[self.chosen[node]]
            equals = [n for n, each in enumerate(odds) if max(map(abs, map(sub, each, now))) <= TIE]
            if len(equals) > 1:
                ties[node], self.chosen[node] = equals, equals[0]
        if not ties:
            return
        for seat in range(self.graph.seats):
            own = {node: ties[node] for node in ties if self.graph.movers[node] == seat}
            while own and self._leave(self._held_up(seat, options), own):
                pass
        while self._leave(self._endless(node for node in options if any(self.odds(node))), ties):
            pass

    def _held_up(self, seat: int, options: _Options) -> set[int]:
        """Return the nodes where a seat is ahead, but its rivals could keep play going forever."""
        allowed = {}
        for node, odds in options.items():
            now, is_mine = self.chosen[node], self.graph.movers[node] == seat
            if margin(seat, odds[now]) > TIE:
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
