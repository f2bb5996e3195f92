"""Measure the bots for the manual: `python -m tests.benchmarks.strength [PART ...]`.

The parts are precision, crawl, duel and look_ahead. Without one, all are measured.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import process_time

from dicegames import Seeded, bots, crawl, duel, grade, simulate, solve

sys.path.append(str(Path(__file__).parents[2] / "docs" / "examples"))

import look_ahead

SEED = 1


def figure(estimate):
    return "{:.2f} ({:.2f} to {:.2f})".format(*(100 * each for each in estimate))


def row(*cells):
    return f"| {' | '.join(cells)} |"


def crawl_table():
    rows = [row("Bot", "Default rules", "`EVEN`", "Games"), "|---|---|---|---|"]
    both = crawl.Rules(), crawl.EVEN
    for name, bot, games in [("random", bots.random, 5000), ("heuristic", crawl.heuristic, 5000)]:
        rates = [figure(grade(crawl, bot, games, SEED, rules).rate) for rules in both]
        rows.append(row(f"`{name}`", *rates, f"{games:,}"))
    exact = [f"{100 * crawl.odds(crawl.new(rules, Seeded(SEED)))[0]:.2f}" for rules in both]
    return [*rows, row("`optimal`", *exact, "exact")]


def duel_table(games=1000):
    """Grade all bots in one process and on the same deals, so that each is worked out once."""
    rows = [row("Bot", "Win rate", "Cost a game"), "|---|---|---|"]
    for name, bot in [
        ("random", bots.random),
        ("heuristic", duel.heuristic),
        ("monte_carlo", bots.monte_carlo(duel)),
        ("optimal", bots.optimal(duel)),
    ]:
        result = grade(duel, bot, games, SEED)
        rows.append(row(f"`{name}`", figure(result.rate), figure(result.cost)))
    return rows


def look_ahead_table(games=1000):
    """Grade all bots in one process, so that the variant is solved once."""
    game = look_ahead.game
    best = solve(game, game.new(None, Seeded(SEED)))[0]
    rows = [row("Bot", "Win rate"), "|---|---|"]
    for name, bot in [
        ("crawl.heuristic", crawl.heuristic),
        ("bots.random", bots.random),
        ("look_ahead", look_ahead.look_ahead),
    ]:
        rows.append(row(f"`{name}`", figure(grade(game, bot, games, SEED).rate)))
    return [*rows, row("Best play", f"{100 * best:.2f}, exact")]


def precision(games=1000):
    """Compare grade with simulate. The time of grade includes building the tables of the odds."""
    began = process_time()
    simulate(crawl, crawl.heuristic, games, SEED, crawl.EVEN)
    simulating = process_time() - began
    rate, low, high = grade(crawl, crawl.heuristic, games, SEED, crawl.EVEN).rate
    grading = process_time() - began - simulating
    worth = rate * (1 - rate) * (2 * 1.96 / (high - low)) ** 2
    return [
        f"{games:,} graded games of crawl.heuristic under EVEN give an interval as narrow as "
        f"{worth:,.0f} simulated games do. They take {grading:.1f} s, "
        f"{grading / simulating:.1f} times as long as {games:,} simulated games."
    ]


PARTS = {
    "precision": precision,
    "crawl": crawl_table,
    "duel": duel_table,
    "look_ahead": look_ahead_table,
}

if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for part in [pool.submit(PARTS[name]) for name in sys.argv[1:] or PARTS]:
            print(*part.result(), "", sep="\n", flush=True)
