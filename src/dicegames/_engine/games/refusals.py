"""The error for an action that is not legal."""

from collections.abc import Callable
from typing import TypeVar

import attrs

from dicegames._core.copying import opened
from dicegames._core.errors import DiceGamesError, IllegalActionError, InvalidActionError
from dicegames._core.fields import title
from dicegames._core.messages import printable, show
from dicegames._core.protocols import PlayState
from dicegames._core.questions import Answer
from dicegames._core.shared import Resign
from dicegames._core.states import BaseState
from dicegames._engine.games.kit import Kit, Legal, is_among

S = TypeVar("S", bound=BaseState)


def refereed_refusal(
    kit: Kit, state: S, action: object, legal: Legal, every_action: Callable[[S], Legal]
) -> DiceGamesError:
    """Return the error of a game with a referee."""
    known = (*every_action(state), *legal)
    kinds = dict.fromkeys([*kit.actions, *(type(it) for it in known if attrs.has(type(it)))])
    if type(action) not in kinds and not is_among(action, known):
        plain = dict.fromkeys(each for each in known if type(each) not in kinds)
        usage = ", ".join([*map(_usage, kinds), *([show([*plain])[1:-1]] if plain else [])])
        hint = " For text, call parse_action(game, state, text)." * isinstance(action, str)
        hint += " To resign, call resign(state, seat)." * (type(action) is Resign)
        return InvalidActionError(
            f"{show(action)} is not an action of this game, which has: {usage}.{hint}"
        )
    reason, sentence = _why_not(kit, state, action, legal)
    return IllegalActionError(f"{show(action)} is not allowed: {sentence}", reason=reason)


def _why_not(kit: Kit, state: BaseState, action: object, legal: Legal) -> tuple[str, str]:
    """Return why an action is illegal, as a reason and a sentence."""
    if state.over:
        return "over", "the game is over."
    if question := state.question:
        answers = "" if question.secret else f" Answers: {show(question.answers)}."
        return "answer_due", f"the question {show(question.name)} is open.{answers}"
    if type(action) is Answer:
        return "no_question", "no question is open."
    # The game's own explanation is used only if the game without house rules forbids it too.
    as_usual = type(action) in kit.actions and any(type(each) in kit.actions for each in legal)
    if kit.explain and as_usual and action not in opened(kit.referee, state).actions():
        return kit.explain(state, action, legal)
    who = "rules" if kit.seats else "house rules"
    return "not_allowed", f"the {who} forbid it now. Legal actions: {show(legal)}."


def plain_refusal(
    name: str, state: PlayState, action: object, legal: Legal, reason: str | None
) -> DiceGamesError:
    """Return the error of a game without a referee. With no ``reason``, the action is unknown."""
    choices = f"Legal actions: {show(legal)}." if legal else "The game is over."
    if reason:
        message = f"{show(action)} is not allowed now in {printable(name)}. {choices}"
        return IllegalActionError(message, reason="over" if state.over else reason)
    remedy = (
        " If it is an action of this variant, have its step raise IllegalActionError for it when "
        "it is not legal, or write a house rule that lists it in every_action."
    ) * attrs.has(type(action))
    return InvalidActionError(
        f"{show(action)} is not known as an action of {printable(name)}. {choices}{remedy}"
    )


def _usage(kind: type) -> str:
    return f"{title(kind)}({', '.join(attrs.fields_dict(kind))})"
