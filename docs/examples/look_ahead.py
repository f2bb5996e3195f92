"""A bot for a variant of crawl, which looks one move ahead and then uses the odds of crawl."""

from collections.abc import Sequence
from random import Random

import attrs
from crawl_rules import Fleeing, Tough

from dicegames import Roll, crawl, outcomes, variant

TRAVELLER = 0

game = variant(crawl, Tough, Fleeing, name="hard", rules=crawl.EVEN)


def score(state: crawl.State) -> float:
    """Guess the traveller's chance from the odds of plain crawl, after any roll by the Dungeon."""
    if state.over or state.to_move == TRAVELLER:
        return crawl.odds(attrs.evolve(state, variant=None))[TRAVELLER]
    return score_after(state, Roll())


def score_after(state: crawl.State, action: object) -> float:
    return sum(each.chance * score(each.state) for each in outcomes(game, state, action))


def look_ahead(state: crawl.State, actions: Sequence[object], rng: Random) -> object:
    # Every face-down coin has the same chances, so it is enough to try the first flip.
    choices = [actions[0], *(each for each in actions[1:] if not isinstance(each, crawl.Flip))]
    if len(choices) == 1:
        return choices[0]
    return max(choices, key=lambda action: score_after(state, action))
