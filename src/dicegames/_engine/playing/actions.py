"""Actions as text, and why one is refused."""

import re

from dicegames._core.errors import (
    IllegalActionError,
    InvalidActionError,
    printable,
    show,
)
from dicegames._core.protocols import A, Game, S
from dicegames._core.rulebook import is_among
from dicegames._engine.builtin import built_in
from dicegames._engine.games import check_is_game, check_is_state
from dicegames._engine.variants.base import is_wrapper, root_of, rulebook_of
from dicegames._engine.variants.refusals import refusal

_MAX_LISTED = 32  # Actions in one message.


def why_not(game: Game[S, A, object], state: S, action: A) -> str | None:
    """Return ``None`` if an action is legal, and else the reason that ``step`` would give.

    `~dicegames.render.explain` words a reason for a player.

    Raises:
        InvalidActionError: It is no action of the game at all, as far as the game has said.
    """
    check_is_game(game)
    check_is_state(game, state)
    legal = game.legal_actions(state)
    if is_among(action, legal):
        return None
    error = refusal(game, state, action, legal)
    if isinstance(error, IllegalActionError):
        return error.reason
    raise error


def parse_action(game: Game[S, A, object], state: S, text: str) -> A:
    """Return the legal action whose ``str`` is ``text``, such as ``"roll"`` or ``"flip:17"``.

    Letter case, and spaces at either end, do not matter, and a space may stand for the colon.

    Raises:
        InvalidActionError: The text cannot name an action.
        IllegalActionError: It names none that is legal now. Its reason is that of ``step``.
    """
    check_is_game(game)
    actions = game.legal_actions(state)
    if not isinstance(text, str):
        raise InvalidActionError(f"text must be a str such as 'roll', not {show(text)}.")
    legal, typed = {str(action): action for action in actions}, text.strip().casefold()
    folded = {name.casefold(): action for name, action in legal.items()} | legal
    spaced = re.sub(r"\s*:\s*|\s+", ":", typed)  # People type "flip 3" for "flip:3".
    for name in text, typed, spaced:
        if name in folded:
            return folded[name]

    names = list(legal) if len(legal) <= _MAX_LISTED else [*list(legal)[: _MAX_LISTED - 1], "..."]
    listed = printable(", ".join(names))
    choices = f"Legal actions: {listed}." if legal else "The game is over."
    meant = _meant(game, state, typed) or _meant(game, state, spaced)
    if meant is not None and not is_among(meant, actions):
        error = refusal(game, state, meant, actions)
        error.args = (f"{error} Legal, as text: {listed}.",) if legal else error.args
        raise error
    if meant is None and rulebook_of(game) and not is_wrapper(game):
        raise InvalidActionError(
            f"{show(text)} is not an action of {printable(game.name)}. {choices}"
        )
    raise IllegalActionError(
        f"{show(text)} is not a legal action now. {choices}",
        reason="over" if state.over else "not_allowed",
    )


def _meant(game: Game[S, A, object], state: S, typed: str) -> object | None:
    """Return the action that a text names, legal or not, if the game's referee knows it."""
    rulebook, known = rulebook_of(game), built_in(root_of(game))
    if not (rulebook and known and type(state) is rulebook.state):
        return None
    listed = (each for each in rulebook.every_action(state) if str(each).casefold() == typed)
    return known.action(typed) or next(listed, None)
