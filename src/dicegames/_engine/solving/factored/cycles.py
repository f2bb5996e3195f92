"""Best play in a cycle through several choices, such as a fight in which both seats decide.

The cycle is the same for every pile. Only the values of the ways out of it differ.
"""

from collections.abc import Sequence

from dicegames._core.best import Payoff, best
from dicegames._engine.solving.effort import Effort
from dicegames._engine.solving.elimination import Elimination
from dicegames._engine.solving.factored.situations import Situation
from dicegames._engine.solving.graph import Choice, Graph, staying
from dicegames._engine.solving.valuation import Valuation

_Strategy = tuple[int, ...]  # For each member, the number of its choice.
# For each member and choice, the sum of chance times value over its results outside the cycle.
_Leaving = Sequence[Sequence[complex]]


def odds_in(value: complex) -> tuple[float, float]:
    """Return both seats' chances to win, from a value of the factored solver."""
    return value.real, 1 - value.real - value.imag


class Cycle:
    """Some situations that lead to each other without taking a piece. They are numbered from 0."""

    def __init__(self, members: Sequence[Situation]) -> None:
        self.movers = [member.state.to_move for member in members]
        self.inside = [
            [
                {n: each.stays[to] for n, to in enumerate(members) if to in each.stays}
                for each in member.options
            ]
            for member in members
        ]
        # The chance that a choice leaves the cycle. Only one that cannot leave gets exactly 0.
        self.out = [
            [
                1 - sum(inside.values())
                if each.ways
                else sum(p for to, p in each.stays.items() if to not in members)
                for each, inside in zip(member.options, insides, strict=True)
            ]
            for member, insides in zip(members, self.inside, strict=True)
        ]
        closed = {
            n: [k for k, out in enumerate(outs) if not out] for n, outs in enumerate(self.out)
        }
        self._can_stall = bool(staying(closed, lambda member, k: self.inside[member][k]))
        self._exits: dict[_Strategy, dict[int, dict[int, float]]] = {}

    def solve(self, leaving: _Leaving) -> list[tuple[complex, int]]:
        """Return each member's value and best choice."""
        strategy, tried = (0,) * len(leaving), set()
        # This is strategy iteration. If no choices can keep play in the cycle forever, then choices
        # that no seat can improve on are the best.
        while strategy not in tried and not self._can_stall:
            tried.add(strategy)
            values = self._values(strategy, leaving)
            better = tuple([self._best(member, leaving, values) for member in range(len(leaving))])
            if better == strategy:
                return list(zip(values, strategy, strict=True))
            strategy = better
        return self._solve_slowly(leaving)

    def _values(self, strategy: _Strategy, leaving: _Leaving) -> list[complex]:
        """Return each member's value under one strategy.

        In the Markov chain, the exit ``~n`` stands for leaving the cycle from member ``n``.
        """
        if (exits := self._exits.get(strategy)) is None:
            rows = {n: self.inside[n][k] | {~n: self.out[n][k]} for n, k in enumerate(strategy)}
            exits = self._exits[strategy] = Elimination(rows, never=0).exits()
        means = [leaving[n][k] / (self.out[n][k] or 1) for n, k in enumerate(strategy)]
        return [sum([p * means[~way] for way, p in exits[n].items()]) for n in range(len(means))]

    def _best(self, member: int, leaving: _Leaving, values: list[complex]) -> int:
        options = [
            odds_in(part + sum([p * values[to] for to, p in inside.items()]))
            for part, inside in zip(leaving[member], self.inside[member], strict=True)
        ]
        return best(self.movers[member], options)

    def _solve_slowly(self, leaving: _Leaving) -> list[tuple[complex, int]]:
        """Use the general solver, on a graph of the members and the three ends of a game."""
        size = len(leaving)
        graph = Graph(Payoff(2), [(0, 0, n) for n in range(size + 3)], [*self.movers, 0, 0, 0])
        graph.ends = {size: ((0,), None), size + 1: ((1,), None), size + 2: ((), None)}
        for parts, insides, outs in zip(leaving, self.inside, self.out, strict=True):
            choices = []
            for part, inside, out in zip(parts, insides, outs, strict=True):
                ends = part.real, out - part.real - part.imag, part.imag
                chances = inside | {size + n: p for n, p in enumerate(ends) if out and p > 0}
                choices.append(Choice(tuple(chances), tuple(chances.values()), None))
            graph.choices.append(tuple(choices))
        graph.choices += [()] * 3
        valuation = Valuation(graph, Effort())
        odds = [valuation.odds(n) for n in range(size)]
        return [(complex(a, 1 - a - b), valuation.chosen[n]) for n, (a, b) in enumerate(odds)]
