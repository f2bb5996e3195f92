"""Each seat's odds at every node of a game's graph, cycles included.

Components are valued from the end of the game back. One without a cycle takes a single pass. One
with cycles is solved by strategy iteration: value the choices made, let one seat better its own,
and repeat until none can. Play that never leaves is worth 0 to everyone.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import log
from operator import itemgetter, mul
from typing import NoReturn

from dicegames._core.best import TIE, best, margin
from dicegames._core.errors import LimitError
from dicegames._engine.solving.graph import Choice, Node, components

TOLERANCE = 1e-13
WORK_PER_STATE = 1_000  # visits to an edge, for each state that the caller allows
GUESSING_SWEEPS = 30

_Odds = tuple[float, ...]


class Values:
    """The odds of every node, and the choice that is made there."""

    def __init__(self, nodes: list[Node], max_work: int) -> None:
        self.nodes, self.work_left = nodes, max_work
        self.wins = [[0.0] * len(nodes) for _ in range(nodes[0].state.seats)]
        self.unknown = [0.0] * len(nodes)
        self.chosen = [0] * len(nodes)
        for component in components(nodes):
            number = component[0]
            state, choices = nodes[number]
            if len(component) > 1 or any(number in choice.targets for choice in choices):
                self._settle(component)
            elif choices:
                self._take_best(number)
            elif state.winner is not None:
                self.wins[state.winner][number] = 1.0

    def after(self, choice: Choice) -> _Odds:
        """Return each seat's odds once a choice is made."""
        _, targets, chances = choice
        return tuple([sum(map(mul, chances, map(wins.__getitem__, targets))) for wins in self.wins])

    def _options(self, number: int) -> list[_Odds]:
        return [self.after(choice) for choice in self.nodes[number].choices]

    def _made(self, number: int) -> Choice:
        return self.nodes[number].choices[self.chosen[number]]

    def _take_best(self, number: int) -> None:
        options = self._options(number)
        if len(options) > 1:
            self.chosen[number] = best(self.nodes[number].state.to_move, options)
        for wins, chance in zip(self.wins, options[self.chosen[number]], strict=True):
            wins[number] = chance

    def _settle(self, component: list[int]) -> None:
        forks = [number for number in component if len(self.nodes[number].choices) > 1]
        for _ in range(GUESSING_SWEEPS if forks else 0):  # A good first guess saves iterations.
            for number in component:
                self._take_best(number)
        tried = set()
        while (strategy := tuple(self.chosen[number] for number in forks)) not in tried:
            tried.add(strategy)
            self._evaluate(component)
            if not any(self._improve(seat, component) for seat in range(len(self.wins)) if forks):
                self._break_ties(component, forks)
                return
        _give_up(component, "each seat's best play keeps changing another's")

    def _evaluate(self, component: list[int]) -> None:
        """Value the choices made, by sweeps.

        Beside the seats' odds, each node carries the share of its value that still rests on the
        first guess. The sweeps end only when that is negligible, so a game that converges slowly
        gets an error and never a wrong number.
        """
        columns, endless = [*self.wins, self.unknown], self._endless(component)
        plan = []
        for number in component:
            if number in endless:
                for wins in self.wins:
                    wins[number] = 0.0
            else:
                self.unknown[number] = 1.0
                _, targets, chances = self._made(number)
                # The spare last target makes itemgetter return a tuple even for a single one.
                plan.append((number, chances, itemgetter(*targets, 0)))
        cost = 10 + sum(3 + len(chances) for _, chances, _ in plan)
        unknown, spent = 1.0, 0
        while unknown > TOLERANCE:
            for number, chances, of in plan:
                for column in columns:
                    column[number] = sum(map(mul, chances, of(column)))
            earlier, unknown = unknown, max(map(self.unknown.__getitem__, component))
            spent, self.work_left = spent + cost, self.work_left - cost
            # Past the first sweeps, the rate of progress tells how many more there would be.
            if self.work_left < 0 or (
                spent > max(50 * cost, self.work_left / 50)
                and unknown > TOLERANCE
                and cost * log(TOLERANCE / unknown) < 3 * self.work_left * log(unknown / earlier)
            ):
                _give_up(component, "the game lasts too long")
        for number in component:
            self.unknown[number] = 0.0

    def _endless(self, numbers: Iterable[int]) -> set[int]:
        """Return those of the nodes from which the choices made never leave them."""
        endless, sources = set(numbers), defaultdict(list)
        for number in endless:
            for target in self._made(number).targets:
                sources[target].append(number)
        ways_out = [target for target in sources if target not in endless]
        for target in ways_out:
            leaving = endless.intersection(sources[target])
            endless -= leaving
            ways_out += leaving
        return endless

    def _improve(self, seat: int, component: list[int]) -> bool:
        """Change a seat's choices where that is a strict gain. Tell whether any changed."""
        gains, stalls = {}, {}
        for number in component:
            options, now = self._options(number), self.chosen[number]
            mine = range(len(options)) if self.nodes[number].state.to_move == seat else [now]
            order = [now, *mine]  # Among equals the first wins, so the present choice stays.
            if (choice := order[best(seat, [options[each] for each in order])]) != now:
                gains[number] = choice
            if (behind := margin(seat, options[now])) < -TIE:
                stalls[number] = [i for i in mine if margin(seat, options[i]) >= behind - TIE]
        # A seat that is behind also gains by playing on for ever, which no single move shows.
        while stalls and not gains:
            staying = {
                number: [
                    i for i in ties if stalls.keys() >= {*self.nodes[number].choices[i].targets}
                ]
                for number, ties in stalls.items()
            }
            if all(staying.values()):
                gains = {number: ties[0] for number, ties in staying.items()}
            stalls = {number: ties for number, ties in staying.items() if ties}
        for number, choice in gains.items():
            self.chosen[number] = choice
        return bool(gains)

    def _break_ties(self, component: list[int], forks: list[int]) -> None:
        """Take the first of equal choices, unless that would put off a win for ever.

        The outcome does not depend on where the search began, so advice followed move by move
        reaches the odds that it gives.
        """
        equals = {}
        for number in forks:
            options = self._options(number)
            now = options[self.chosen[number]]
            equals[number] = [
                index
                for index, odds in enumerate(options)
                if all(abs(a - b) <= TIE for a, b in zip(odds, now, strict=True))
            ]
            self.chosen[number] = equals[number][0]
        stuck = self._endless(n for n in component if any(wins[n] for wins in self.wins))
        while exits := {
            number: index
            for number in stuck & equals.keys()
            for index in reversed(equals[number])
            if not stuck.issuperset(self.nodes[number].choices[index].targets)
        }:
            for number, index in exits.items():
                self.chosen[number] = index
            stuck = self._endless(stuck)


def _give_up(component: list[int], cause: str) -> NoReturn:
    raise LimitError(
        f"The odds in a cycle of {len(component):,} states do not settle: {cause}. "
        "Use simulate for an estimate."
    )
