"""A simple bot, short enough to copy as the start of another."""

from collections.abc import Sequence
from random import Random

from dicegames._core.shared import Roll
from dicegames.duel._events import Action, Pick
from dicegames.duel._state import State


def heuristic(state: State, actions: Sequence[Action], rng: Random) -> Action:
    """A simple bot. After a book it picks the key, else the door, else the safest card.

    Args:
        state: The mover's view.
        actions: The legal actions.
        rng: The `random.Random` that chooses if a house rule offers only actions of its own.

    Returns:
        One of ``actions``.

    Example:
        >>> from dicegames import Seeded, bots, duel, play
        >>> play(duel, [duel.heuristic, bots.random], Seeded(7))
        <Record of duel: 8 moves, over, winner=0>
    """
    wishes = ["key", "door", "heart", "meat", "book", "skull", "potion"]
    picks = [action for action in actions if isinstance(action, Pick)]
    if not picks:
        return Roll() if Roll() in actions else rng.choice(actions)
    ranks: dict[object, float] = {card: rank for rank, card in enumerate(wishes)}
    # Prefer a house rule's card, whose effect is unknown, to a skull.
    unknown = ranks["skull"] - 0.5
    return min(picks, key=lambda pick: ranks.get(state.cards[pick.slot], unknown))
