"""Measure what the strategies catch: `python -m tests.benchmarks.detection`."""

from contextlib import suppress
from random import Random

import attrs
from hypothesis import Phase, find, settings
from hypothesis.errors import NoSuchExample

from dicegames import (
    crawl,
    duel,
    testing,
    tower,
    variant,
)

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


if __name__ == "__main__":
    strategies()
