"""Exact odds for crawl, from the bag alone.

This is a second implementation of the rules. It is about 15 times as fast as the solver that runs
the referee, and the tests compare it with ``step``.

The traveller cannot tell face-down coins apart, and an empty coin changes nothing. So the chance to
win depends only on the level, the number of each other kind of coin, the meat held and the life.
The tables are indexed in that order. They are filled from the last level to the first, and within a
level from the emptiest bag to the fullest.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise, product
from typing import NamedTuple

from dicegames._core.best import best, certain
from dicegames._core.caches import Cache
from dicegames._core.errors import LimitError
from dicegames._core.guards import check_for_odds
from dicegames.crawl._events import Action
from dicegames.crawl._referee import POISON_UP_TO, TRAVELLER, round_winner, supplies
from dicegames.crawl._rules import Rules
from dicegames.crawl._state import Phase, State

MAX_POSITIONS = 5_000_000

_FACES = range(1, 7)
_POISONED = POISON_UP_TO / len(_FACES)
_GOOD = 1 - _POISONED
_KEY_AND_DOOR = 2
_ROW_OVERHEAD = 3  # A row itself takes about as much time and memory as this many positions in it.
_POSITION_BYTES = 32

_Row = list[float]  # The chance to win, by life.
_Rows = list[_Row]  # One row for each amount of meat held.
# The coins left: how many of the key and the door, then monsters, traps, meat and hearts.
_Bag = tuple[int, int, int, int, int]


class _Most(NamedTuple):
    """The highest counts that the tables cover. A variant's state may exceed those of its rules."""

    monsters: int
    traps: int
    meat: int
    hearts: int
    life: int
    spare_meat: int


_solvers: "Cache[tuple[Rules, _Most], _Solver]" = Cache(MAX_POSITIONS * _POSITION_BYTES)


def odds(state: State) -> tuple[float, ...]:
    """Calculate each seat's exact chance to win under best play. It never reads the hidden faces.

    Args:
        state: A state or a view of the game.

    Returns:
        The traveller's chance and the Dungeon's chance.

    Raises:
        LimitError: The rules lead to more than 5,000,000 positions, or only a house rule can lead
            to this state. A coin of your own and a second key or door are such cases.
        InvalidArgumentError: ``state`` is not a state of crawl.

    Example:
        >>> from dicegames import Seeded, crawl
        >>> state = crawl.new(crawl.Rules(levels=1), Seeded(7))
        >>> [round(chance, 3) for chance in crawl.odds(state)]
        [0.222, 0.778]
    """
    check_for_odds(state, State)
    if state.over:
        return certain(2, state.winner)
    chance = min(max(_chances(state)), 1.0)
    return chance, 1 - chance


def best_action(state: State, actions: tuple[Action, ...]) -> Action:
    """Return the action that ``advice`` puts first. All flips are equal, so only one is valued."""
    if not state.meat or state.phase is Phase.FIGHT:
        return actions[0]
    eats = best(TRAVELLER, [(chance, 1 - chance) for chance in _chances(state)])
    return actions[-1] if eats else actions[0]


def _chances(state: State) -> tuple[float, ...]:
    """Return the traveller's chance after a flip or a roll, and then after eating, if allowed."""
    bag, life, held = state.bag, state.life, state.meat
    wanted = (not state.has_key) + (not state.has_door)
    if state.own_coins:
        raise LimitError(
            f"crawl.odds cannot know what the coin {state.own_coins[0]!r} does. "
            "Use solve with the variant, or simulate for an estimate."
        )
    if bag.key > 1 or bag.door > 1 or not wanted:
        raise LimitError(
            "crawl.odds counts on one key and one door a level, and this state has spare ones. "
            "Use solve, or simulate for an estimate."
        )
    solver = _solver_for(state)
    table, left = solver.tables[state.level], (wanted, bag.monster, bag.trap, bag.meat, bag.heart)

    if state.phase is Phase.FIGHT:
        after = table[left][held]
        fight = solver.fight(after)
        results = {"traveller": after[life], "dungeon": fight[life - 1], "reroll": fight[life]}
        throws = product(_FACES if state.pending is None else [state.pending], _FACES)
        rounds = [results[round_winner(state.rules, *faces)] for faces in throws]
        return (sum(rounds) / len(rounds),)
    if state.phase is Phase.TRAP:
        going_on = [solver.trap(row) for row in table[left][: held + 1]]
    else:
        going_on = solver.flip(table, left, held + 1)
    if not held:
        return (going_on[0][life],)
    hungrier = solver.or_eat(going_on[:held])[-1]
    eating = _POISONED * hungrier[life - 1] + _GOOD * hungrier[solver.healed[life]]
    return going_on[held][life], eating


def _solver_for(state: State) -> "_Solver":
    rules, bag = state.rules, state.bag
    most = _Most(
        max(rules.monsters, bag.monster),
        max(rules.traps, bag.trap),
        max(rules.meat, bag.meat),
        max(rules.hearts, bag.heart),
        max(rules.max_life, state.life),
        max(state.meat + bag.meat - _meat_by(rules, state.level), 0),
    )
    solver = _solvers.get((rules, most))
    if solver is None:
        solver = _Solver(rules, most)
        _solvers.keep((rules, most), solver, solver.positions * _POSITION_BYTES)
    return solver


def _meat_by(rules: Rules, level: int) -> int:
    """Return how much meat there can be on a level, held and face down together."""
    return rules.meat * (level if rules.refill else 1)


class _Solver:
    """The tables for one set of rules. They never change once built, so threads can share them."""

    def __init__(self, rules: Rules, most: _Most) -> None:
        rounds = Counter(round_winner(rules, *faces) for faces in product(_FACES, _FACES))
        self.slays = rounds["traveller"] / (rounds["traveller"] + rounds["dungeon"])
        self.fires = rules.trap_up_to / len(_FACES)
        self.lives = range(1, most.life + 1)
        self.healed = [0] + [life + (life < rules.max_life) for life in self.lives]
        self.healings = list(zip(self.lives, self.healed[1:], strict=True))
        self.lost = [0.0] * (most.life + 1)

        levels = range(rules.levels, 0, -1)
        all_meat = {level: _meat_by(rules, level) + most.spare_meat for level in levels}
        rows = sum(
            max(total + 1 - meat, 0) for total in all_meat.values() for meat in range(most.meat + 1)
        )
        bags = _KEY_AND_DOOR * (most.monsters + 1) * (most.traps + 1) * (most.hearts + 1)
        self.positions = bags * rows * (most.life + _ROW_OVERHEAD)
        if self.positions > MAX_POSITIONS:
            raise LimitError(
                f"{rules!r} leads to more than {MAX_POSITIONS:,} positions from here, which is the "
                "limit for exact odds. Use simulate for an estimate."
            )

        self.tables: dict[int, dict[_Bag, _Rows]] = {}
        counts = _KEY_AND_DOOR, most.monsters, most.traps, most.meat, most.hearts
        for level, total in all_meat.items():
            ended = [self.enter(rules, level + 1, held) for held in range(total + 1)]
            table = self.tables[level] = {}
            for wanted, monsters, traps, meat, hearts in product(*(range(n + 1) for n in counts)):
                bag = wanted, monsters, traps, meat, hearts
                table[bag] = (
                    self.or_eat(self.flip(table, bag, total + 1 - meat)) if wanted else ended
                )

    def enter(self, rules: Rules, level: int, held: int) -> _Row:
        """Return the chances at the start of a level. Past the last one, the game is won."""
        if level > rules.levels:
            return [0.0] + [1.0 for _ in self.lives]
        row = [0.0]
        for life in self.lives:
            bag = _KEY_AND_DOOR, rules.monsters, rules.traps, *supplies(rules, life, held)
            row.append(self.tables[level][bag][held][life])
        return row

    def flip(self, table: dict[_Bag, _Rows], bag: _Bag, count: int) -> _Rows:
        """Return the chances if the traveller flips a coin, with 0 to ``count - 1`` meat held."""
        wanted, monsters, traps, meat, hearts = bag

        # The rows after each kind of coin. A kind that has run out has the chance 0, so any rows
        # will do for it.
        after_key = table[wanted - 1, monsters, traps, meat, hearts]
        lost = [self.lost] * count
        after_monster: Iterable[_Row] = lost
        after_trap = after_meat = after_heart = lost
        if monsters:
            after_monster = map(self.fight, table[wanted, monsters - 1, traps, meat, hearts])
        if traps:
            passed = table[wanted, monsters, traps - 1, meat, hearts][:count]
            after_trap = self.or_eat(list(map(self.trap, passed)))
        if meat:
            after_meat = table[wanted, monsters, traps, meat - 1, hearts][1:]
        if hearts:
            after_heart = table[wanted, monsters, traps, meat, hearts - 1]

        coins = sum(bag)
        is_key, is_monster, is_trap = wanted / coins, monsters / coins, traps / coins
        is_meat, is_heart = meat / coins, hearts / coins
        rows = []
        for _, key, monster, trap, food, heart in zip(
            lost, after_key, after_monster, after_trap, after_meat, after_heart, strict=False
        ):
            row = [0.0]
            for life, healed in self.healings:
                row.append(
                    is_key * key[life]
                    + is_monster * monster[life]
                    + is_trap * trap[life]
                    + is_meat * food[life]
                    + is_heart * heart[healed]
                )
            rows.append(row)
        return rows

    def fight(self, after: _Row) -> _Row:
        """Return the chances at the start of a fight, given those after the monster dies.

        A lost round leads to the same fight with one life fewer.
        """
        slays, loses, chance, row = self.slays, 1 - self.slays, 0.0, []
        for victorious in after:
            row.append(chance := slays * victorious + loses * chance)
        return row

    def trap(self, after: _Row) -> _Row:
        """Return the chances if the traveller rolls for a trap now, given those after the trap."""
        fires, misses, hurt, row = self.fires, 1 - self.fires, 0.0, []
        for unharmed in after:
            row.append(fires * hurt + misses * unharmed)
            hurt = unharmed
        return row

    def or_eat(self, rows: _Rows) -> _Rows:
        """Replace each chance, in place, with the chance after eating first, if that is higher."""
        healings, poisoned, good = self.healings, _POISONED, _GOOD
        for hungrier, row in pairwise(rows):
            for life, healed in healings:
                eating = poisoned * hungrier[life - 1] + good * hungrier[healed]
                if eating > row[life]:
                    row[life] = eating
        return rows
