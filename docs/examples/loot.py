"""Loot, a house rule for crawl: after slaying a monster, roll again, and a 5 or 6 gives meat."""

import attrs

from dicegames import Rng, Rolled, crawl, variant


@attrs.frozen
class Looted:
    meat: int


Events = tuple[crawl.Event | Looted, ...]


def step(state: crawl.State, action: crawl.Action, rng: Rng) -> tuple[crawl.State, Events]:
    after, events = crawl.step(state, action, rng)
    if crawl.Slew() not in events:
        return after, events
    face = rng.roll(6, state.ply, 1)  # The fight's own die was roll 0.
    events += (Rolled(0, (face,)),)
    if face < 5:
        return after, events
    return attrs.evolve(after, meat=after.meat + 1), (*events, Looted(after.meat + 1))


loot = variant(crawl, name="loot", step=step)
