"""What a base game hands to the engine."""

from collections.abc import Callable
from typing import Any, NamedTuple

import attrs

from dicegames._core.errors import InvalidRulesError
from dicegames._core.extras import is_hashable
from dicegames._core.messages import show
from dicegames._core.referee import Referee
from dicegames._core.states import BaseState
from dicegames._engine.games.table import AnyTable

Legal = tuple[Any, ...]


class Kit(NamedTuple):
    """The parts of a base game. Its variants have the same ones.

    Attributes:
        referee: The class that holds its rules.
        state: The class of its states.
        rules: Its default rules.
        opening: Takes the rules and the other arguments of ``new``. It returns a state with an
            empty table, and a function that deals on a referee, or ``None``.
        actions: The classes of its own actions.
        explain: Takes a state, one of those actions and the legal ones. It returns why the game's
            own rules forbid the action, as a reason and a sentence.
        best_action: Takes a state and the legal actions. It returns what ``advice`` puts first, but
            more quickly.
        table: What the solvers need to know of its cards or coins, if it has any.
        seats: In a game of one's own, the numbers of seats that it allows.
    """

    referee: type[Referee]
    state: type[BaseState]
    rules: object
    opening: Callable[..., tuple[Any, Callable[..., None] | None]]
    actions: tuple[type, ...] = ()
    explain: Callable[..., tuple[str, str]] | None = None
    best_action: Callable[..., object] | None = None
    table: AnyTable | None = None
    seats: range | None = None


def is_among(action: object, legal: Legal) -> bool:
    """Return whether an action is legal. ``True`` does not count as ``1``."""
    for each in legal:  # Identity first, since comparing attrs values is slow.
        if each is action:
            return True
    return any(type(each) is type(action) and each == action for each in legal)


def check_actions(actions: Legal) -> None:
    """Check the actions of a game of one's own. A save names each one by its text."""
    texts: dict[str, object] = {}
    for action in actions:
        is_a_value = isinstance(action, str | int) or attrs.has(type(action))
        if not (is_a_value and is_hashable(action)):
            raise InvalidRulesError(
                f"An action must be a str, an int or a frozen attrs value, not {show(action)}."
            )
        if (text := str(action).casefold()) in texts:
            raise InvalidRulesError(
                f"The actions {show(texts[text])} and {show(action)} have the same text. Give each "
                "a str of its own, and list it once."
            )
        texts[text] = action
