"""Actions as text."""

import re
from typing import Any

from dicegames._core.errors import IllegalActionError, InvalidActionError, show
from dicegames._core.protocols import A, Game, S
from dicegames._engine.builtin import built_in
from dicegames._engine.games import check_is_game


def parse_action(game: Game[S, A, Any], state: S, text: str) -> A:
    """Return the legal action whose ``str`` is ``text``, such as ``"roll"`` or ``"flip:17"``.

    Letter case, and spaces at either end, do not matter.

    Raises:
        InvalidActionError: The text cannot name an action.
        IllegalActionError: It names none that is legal now.
    """
    check_is_game(game)
    legal = {str(action): action for action in game.legal_actions(state)}
    if not isinstance(text, str):
        raise InvalidActionError(f"text must be a str such as 'roll', not {show(text)}.")
    folded = {name.casefold(): action for name, action in legal.items()} | legal
    for name in text, text.strip().casefold():
        if name in folded:
            return folded[name]
    choices = list(legal) if len(legal) <= 32 else [*list(legal)[:31], "..."]
    reason = f"Legal actions: {', '.join(choices)}." if legal else "The game is over."
    known = built_in(game)
    if known and not re.fullmatch(known.actions, text.strip().casefold()):
        raise InvalidActionError(f"{show(text)} is not an action of {game.name}. {reason}")
    raise IllegalActionError(f"{show(text)} is not a legal action now. {reason}")
