"""A plain bot, short enough to copy."""

from collections.abc import Sequence
from random import Random

from dicegames.duel._events import Action, Pick
from dicegames.duel._state import State


def heuristic(state: State, actions: Sequence[Action], rng: Random) -> Action:
    """A bot that takes the key, else the door, else what keeps it alive."""
    wishes = ["key", "door", "heart", "meat", "book", "skull", "potion"]
    picks = [action for action in actions if isinstance(action, Pick)]
    if not picks:
        return actions[0]
    ranks: dict[object, float] = {card: rank for rank, card in enumerate(wishes)}
    unknown = ranks["skull"] - 0.5  # A house rule's card can hardly be worse than a skull.
    return min(picks, key=lambda pick: ranks.get(state.cards[pick.slot], unknown))
