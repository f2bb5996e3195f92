"""Measure how far the exact answers reach: `python -m tests.benchmarks.reach [WORD ...]`.

Each row runs once, in a process of its own, and gives its processor time and peak memory. A word
picks the rows that have it in their name.
"""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import process_time

from dicegames import (
    LimitError,
    Seeded,
    advice,
    crawl,
    duel,
    expected,
    solve,
    testing,
    tower,
    variant,
)

sys.path.append(str(Path(__file__).parents[2] / "docs" / "examples"))

from crawl_rules import Fleeing, Sword, Tough
from duel_rules import FaceDown, Thief
from pig import pig
from tower_rules import Bump, OptionalLadder

THIEF = variant(duel, Thief, name="thief")
SIXTEEN_COINS = crawl.Rules(levels=1, monsters=3, traps=3, meat=3, hearts=3, empty=2)
PIG_TO_100 = 0.5306  # The first player's chance, from Neller and Presser (2004).


def solved(game, rules=None, published=None, **options):
    totals = []
    state = game.new(rules, Seeded(1))
    try:
        odds = solve(game, state, progress=lambda _, total: totals.append(total), **options)
    except LimitError:
        return "refused"
    assert published in (None, round(odds[0], 4))
    return f"{odds[0]:.12f} from {totals[-1] // 2:,} positions"


def even(*house_rules):
    return variant(crawl, *house_rules, name="even", rules=crawl.EVEN)


class LastMeal(duel.Referee):
    """Meat heals only when no other meat is on the table."""

    def heal(self, seat):
        if "meat" not in self.cards:
            super().heal(seat)


def length(game):
    return f"{expected(game, game.new(None, Seeded(1)), lambda step: 1):.9f} moves"


def deals():
    return len([advice(THIEF, THIEF.new(None, Seeded(seed))) for seed in range(20)])


def proved():
    testing.prove(tower, tower.new(), lambda step: max(step.after.cells) <= 100)
    return "proved"


ROWS = {
    "all of crawl": lambda: solved(crawl),
    "all of crawl with Fleeing": lambda: solved(even(Fleeing)),
    "all of crawl with Tough": lambda: solved(even(Tough)),
    "all of crawl with Sword": lambda: solved(even(Sword)),
    "all of crawl with all three": lambda: solved(even(Sword, Tough, Fleeing)),
    "duel with Thief, first deal": lambda: solved(THIEF),
    "duel with Thief, twenty deals": deals,
    "a level of 16 coins, as a wrapper": lambda: solved(
        variant(crawl, name="same", step=crawl.step, merge=True), SIXTEEN_COINS
    ),
    "duel's twelve cards, as a wrapper": lambda: solved(
        variant(duel, name="same", step=duel.step, merge=True)
    ),
    "duel with a rule that reads cards": lambda: solved(variant(duel, LastMeal, name="last")),
    "duel with FaceDown": lambda: solved(variant(duel, FaceDown, name="face down")),
    "the length of crawl with Fleeing": lambda: length(even(Fleeing)),
    "the length of a duel with Thief": lambda: length(THIEF),
    "Pig to 100, with the default limit": lambda: solved(pig),
    "tower for two, solved": lambda: solved(tower),
    "tower with Bump": lambda: solved(variant(tower, Bump, name="bump")),
    "tower with OptionalLadder": lambda: solved(variant(tower, OptionalLadder, name="optional")),
    "tower for two, proved": proved,
    "Pig to 30": lambda: solved(pig, pig.Rules(goal=30)),
    "Pig to 100": lambda: solved(pig, published=PIG_TO_100, max_states=1_000_000),
}


def measure(name):
    began = process_time()
    result, seconds = ROWS[name](), process_time() - began
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # In bytes on macOS, else in KiB.
    mib = peak / 2 ** (20 if sys.platform == "darwin" else 10)
    return f"{name}: {result}, {seconds:.1f} s, {mib:.0f} MiB"


if __name__ == "__main__":
    for name in ROWS:
        if not sys.argv[1:] or any(word in name for word in sys.argv[1:]):
            with ProcessPoolExecutor(1) as pool:
                print(pool.submit(measure, name).result(), flush=True)
