"""Measure what the sampling checks catch: `python -m tests.benchmarks.detection [WORD ...]`.

The first table is for the strategies, and the second for the audit of exact answers.
"""

import sys
from contextlib import suppress
from random import Random
from time import process_time

import attrs
from hypothesis import Phase, find, settings
from hypothesis.errors import NoSuchExample

from dicegames import (
    InvalidArgumentError,
    Seeded,
    crawl,
    duel,
    solve,
    testing,
    tower,
    variant,
)
from dicegames._engine.solving import audit
from tests.engine.solving import faults

TRIALS = 40
REAL_SIZE = {tower: tower.Rules(), duel: duel.Rules(), crawl: crawl.EVEN}


@attrs.frozen
class Rare:
    pass


def late_event(base, one_in):
    """Return a variant in which the last step of one game in so many has an event of its own."""

    class Late(base.Referee):
        def end(self):
            if self.roll(one_in) == 1:
                self.tell(Rare())
            super().end()

    return variant(base, Late, name="late")


def strategies():
    quick = settings(max_examples=100, database=None, phases=[Phase.generate])
    for one_in in 1, 2, 5, 20, 100:
        found = dict.fromkeys(REAL_SIZE, 0)
        for base, rules in REAL_SIZE.items():
            steps = testing.steps(late_event(base, one_in), rules)
            for seed in range(TRIALS):
                with suppress(NoSuchExample):
                    find(steps, lambda s: Rare() in s.events, settings=quick, random=Random(seed))
                    found[base] += 1
        shares = ", ".join(f"{base.name} {count / TRIALS:.0%}" for base, count in found.items())
        print(f"100 steps find an event of one game in {one_in}: {shares}", flush=True)


def caught(make):
    count = 0
    for trial in range(TRIALS):
        base = (tower, duel, crawl)[trial % 3]
        rules = (
            attrs.evolve(faults.SMALL[crawl], monsters=1) if base is crawl else faults.SMALL[base]
        )
        game = make(base)
        start = game.view(game.new(rules, Seeded(trial)), 0)
        audit.SEED = trial
        try:
            solve(game, start)
        except InvalidArgumentError:
            count += 1
    return f"{count / TRIALS:.0%}"


def audits():
    for one_in in 10, 100, 1_000, 10_000:
        lost = caught(lambda base, one_in=one_in: faults.lost_secret(base, one_in))
        held = caught(lambda base, one_in=one_in: faults.seats_secret(base, one_in))
        print(
            f"audit, one game in {one_in}: a lost secret {lost}, a seat's secret {held}", flush=True
        )
    for sides in 2, 3, 4, 6:
        found = caught(lambda base, sides=sides: faults.drawn_again(base, 2, sides))
        print(f"audit, a chance of 1/2 drawn as 1/{sides}: refused {found}", flush=True)
    for base, rules in [*faults.SMALL.items(), *REAL_SIZE.items()]:
        game, began = faults.drawn_again(base, 9, 9), process_time()
        check = audit.Audit(game, game.new(rules, Seeded(1)), lambda view: 0)
        check.run()
        size = "real" if rules is REAL_SIZE[base] else "small"
        print(f"audit of {size} {base.name}: {check.games} games, {process_time() - began:.2f} s")


if __name__ == "__main__":
    for table in strategies, audits:
        if not sys.argv[1:] or table.__name__ in sys.argv[1:]:
            table()
