"""Measure the bots for docs/bots.md: `python -m tests.benchmarks.strength`."""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import process_time

from dicegames import Seeded, bots, crawl, duel, grade, simulate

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
    rows = [row("Bot", "Win rate"), "|---|---|"]
    for name, bot in [
        ("crawl.heuristic", crawl.heuristic),
        ("bots.random", bots.random),
        ("look_ahead", look_ahead.look_ahead),
    ]:
        rate = simulate(look_ahead.game, bot, games, SEED, crawl.EVEN).rate(0)
        rows.append(row(f"`{name}`", figure(rate)))
    return rows


def sharpness(games=1000):
    """Set grade beside simulate. The time of grade includes building the tables of the odds."""
    began = process_time()
    simulate(crawl, crawl.heuristic, games, SEED, crawl.EVEN)
    simulating = process_time() - began
    rate, low, high = grade(crawl, crawl.heuristic, games, SEED, crawl.EVEN).rate
    grading = process_time() - began - simulating
    worth = rate * (1 - rate) * (2 * 1.96 / (high - low)) ** 2
    return [
        f"{games:,} graded games of crawl.heuristic under EVEN are as sharp as {worth:,.0f} "
        f"simulated ones. They take {grading:.1f} s, {grading / simulating:.1f} times as long "
        f"as {games:,} simulated ones."
    ]


if __name__ == "__main__":
    print(*sharpness(), flush=True)
    with ProcessPoolExecutor() as pool:
        for table in [pool.submit(each) for each in (crawl_table, duel_table, look_ahead_table)]:
            print("", *table.result(), sep="\n", flush=True)
