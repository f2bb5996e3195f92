"""A simple bot, short enough to copy as the start of another."""

from collections.abc import Sequence
from random import Random

from dicegames._core.shared import Roll
from dicegames.crawl._events import Action, Eat, Flip
from dicegames.crawl._state import State


def heuristic(state: State, actions: Sequence[Action], rng: Random) -> Action:
    """A simple bot. It flips the first coin that it may, and eats only at a trap on its last life.

    Args:
        state: The mover's view.
        actions: The legal actions.
        rng: The `random.Random` that chooses if a house rule offers no flip and no roll.

    Returns:
        One of ``actions``.

    Example:
        >>> from random import Random
        >>> from dicegames import Seeded, crawl
        >>> view = crawl.view(crawl.new(None, Seeded(7)))
        >>> crawl.heuristic(view, crawl.legal_actions(view), Random())
        Flip(slot=0)
    """
    # Meat takes a life as often as it gives one. The risk is worth taking when a trap may take the
    # last life anyway, because a traveller with two lives always survives the trap.
    desperate = state.phase == "trap" and state.life == 1 and state.rules.trap_up_to > 1
    if desperate and Eat() in actions:
        return Eat()
    # Every face-down coin has the same chances, so the first legal flip is as good as any.
    known = (action for action in actions if isinstance(action, Flip | Roll))
    return next(known, None) or rng.choice(actions)
