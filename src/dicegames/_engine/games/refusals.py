"""The error for an action that is not legal, in any game."""

import attrs

from dicegames._core.errors import DiceGamesError, IllegalActionError, InvalidActionError
from dicegames._core.messages import printable, show
from dicegames._core.protocols import GameState
from dicegames._core.rulebook import Legal
from dicegames._engine.arguments import AnyGame
from dicegames._engine.games.base import Variant, is_wrapper, rulebook_of

_HOW_TO_DECLARE = (
    " If it is an action of this variant, have its step raise IllegalActionError for it when it "
    "is not legal, or write a house rule that lists it in every_action."
)


def refusal(game: AnyGame, state: GameState, action: object, legal: Legal) -> DiceGamesError:
    """Return the error that ``step``, `why_not` and `parse_action` use for an illegal action."""
    rulebook = rulebook_of(game)
    if rulebook and not is_wrapper(game):
        return rulebook.refusal(state, action, legal)
    kinds, reason = [*map(type, legal)], "over" if state.over else "not_allowed"
    if rulebook and type(state) is rulebook.state:
        kinds += rulebook.kinds(state, legal)
        reason = rulebook.why_not(state, action, legal)[0]
    name = printable(game.name)
    choices = f"Legal actions: {show(legal)}." if legal else "The game is over."
    if type(action) in kinds or not isinstance(game, Variant) or game._knows(state, action):
        message = f"{show(action)} is not allowed now in {name}. {choices}"
        return IllegalActionError(message, reason=reason)
    remedy = _HOW_TO_DECLARE if attrs.has(type(action)) else ""
    return InvalidActionError(
        f"{show(action)} is not known as an action of {name}. {choices}{remedy}"
    )
