"""Measure how far the exact answers reach: `python -m tests.benchmarks.reach [WORD ...]`.

Each row runs once, in a process of its own, and gives its processor time and peak memory. A word
picks the rows that have it in their name.
"""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import process_time

from dicegames import LimitError, Seeded, crawl, duel, solve, testing, tower, variant

sys.path.append(str(Path(__file__).parents[2] / "docs" / "examples"))

import pig
from crawl_rules import Sword
from duel_rules import Thief

THIEF = variant(duel, Thief, name="thief", merge=True)
SWORD = variant(crawl, Sword, name="sword", merge=True)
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
    return f"{odds[0]:.4f} from {totals[-1] // 2:,} states"


def proved():
    testing.prove(tower, tower.new(), lambda step: max(step.after.cells) <= 100)
    return "proved"


ROWS = {
    "duel's twelve cards, merged": lambda: solved(variant(duel, name="same", merge=True)),
    "twelve cards with Thief, merged": lambda: solved(THIEF, duel.Rules(potions=1)),
    "a level of 16 coins, merged": lambda: solved(
        variant(crawl, name="same", merge=True), SIXTEEN_COINS
    ),
    "16 coins with Sword, merged": lambda: solved(SWORD, SWORD.Rules(SIXTEEN_COINS, empty=1)),
    "duel's twelve cards, apart": lambda: solved(duel),
    "all of crawl with Sword, merged": lambda: solved(SWORD),
    "tower for two, solved": lambda: solved(tower),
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
