"""Reading an action from text, and finding why an action is illegal."""

import re

import attrs

from dicegames._core.errors import IllegalActionError, InvalidActionError
from dicegames._core.messages import printable, show
from dicegames._core.protocols import A, Playable, S
from dicegames._engine.arguments import check_is_game, check_is_state
from dicegames._engine.games.base import Variant
from dicegames._engine.games.kit import is_among
from dicegames._engine.games.lookup import is_wrapper, refereed_of, refusal

_SEPARATOR = re.compile(r"\s*:\s*|\s+")
# A slot's number is cut to this length. It is illegal either way, and int() raises for thousands of
# digits.
_MAX_DIGITS = 20
_MAX_LISTED = 32  # The most actions that one error message lists.


def why_not(game: Playable[S, A, object], state: S, action: A) -> str | None:
    """Find out whether an action is legal, and if not why, without making a move.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.
        state: A state or a view of the game.
        action: The action to test, for the seat that is to move.

    Returns:
        ``None`` if the action is legal. Otherwise the ``reason`` of the `IllegalActionError` that
        ``step`` would raise. `~dicegames.render.explain` turns it into a sentence for a player.

    Raises:
        InvalidActionError: ``action`` is not an action of this game in any state.
        InvalidArgumentError: ``game`` is not a game, or ``state`` is not one of its states.

    Example:
        >>> from dicegames import Seeded, crawl, why_not
        >>> state = crawl.new(None, Seeded(7))
        >>> why_not(crawl, state, crawl.Flip(0)), why_not(crawl, state, crawl.Eat())
        (None, 'no_meat')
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


def parse_action(game: Playable[S, A, object], state: S, text: str) -> A:
    """Turn a text, such as ``"roll"`` or ``"flip:17"``, into a legal action.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.
        state: A state or a view of the game.
        text: The ``str`` of the action. Letter case and spaces at either end are ignored, and a
            space may stand for the colon.

    Returns:
        The action, which is one of the state's legal actions.

    Raises:
        InvalidActionError: ``text`` is not a str, or names no action of this game.
        IllegalActionError: The action is not legal in this state. The ``reason`` is the one that
            ``step`` gives. A game without a referee, and a wrapper, raise this for an unknown text
            too.
        InvalidArgumentError: ``game`` is not a game, or ``state`` is not one of its states.

    Example:
        >>> from dicegames import Seeded, crawl, parse_action
        >>> parse_action(crawl, crawl.new(None, Seeded(7)), "Flip 3")
        Flip(slot=3)
    """
    check_is_game(game)
    actions = game.legal_actions(state)
    if not isinstance(text, str):
        raise InvalidActionError(f"text must be a str such as 'roll', not {show(text)}.")
    legal, typed = {str(action): action for action in actions}, text.strip().casefold()
    folded = {name.casefold(): action for name, action in legal.items()} | legal
    spaced = _SEPARATOR.sub(":", typed)  # People type "flip 3" for "flip:3".
    first_spaced = _SEPARATOR.sub(":", typed, count=1)  # An answer may have spaces of its own.
    for name in text, typed, spaced, first_spaced:
        if name in folded:
            return folded[name]

    names = list(legal) if len(legal) <= _MAX_LISTED else [*list(legal)[: _MAX_LISTED - 1], "..."]
    listed = printable(", ".join(names))
    choices = f"Legal actions: {listed}." if legal else "The game is over."
    meant = _meant(game, state, typed, spaced)
    if meant is not None and not is_among(meant, actions):
        error = refusal(game, state, meant, actions)
        error.args = (f"{error} Legal, as text: {listed}.",) if legal else error.args
        raise error
    if meant is None and refereed_of(game) and not is_wrapper(game):
        raise InvalidActionError(
            f"{show(text)} is not an action of {printable(game.name)}. {choices}"
        )
    raise IllegalActionError(
        f"{show(text)} is not a legal action now. {choices}",
        reason="over" if state.over else "not_allowed",
    )


def _meant(game: Playable[S, A, object], state: S, *texts: str) -> object | None:
    """Return the action that one of some texts names, legal or not, if the referee knows it."""
    refereed = refereed_of(game)
    if not (refereed and type(state) is refereed.State):
        return None
    for verb, colon, number in (text.partition(":") for text in texts):
        slots = [int(number[:_MAX_DIGITS])] if re.fullmatch(r"-?\d+", number) else []
        for kind in refereed._kit.actions:
            fits = len(attrs.fields(kind)) == len(slots) == len(colon)
            if fits and kind.__name__.lower() == verb:
                action: object = kind(*slots)
                return action
    listed = (game if isinstance(game, Variant) else refereed).every_action(state)
    return next((each for each in listed if str(each).casefold() in texts), None)
