"""The checks of arguments that the games' functions share."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

import attrs

from dicegames._core.errors import InvalidArgumentError, InvalidRulesError, LimitError
from dicegames._core.fields import MismatchError, check_int, converter, title
from dicegames._core.marks import Mark
from dicegames._core.messages import show
from dicegames._core.states import BaseState, find_mismatch

T = TypeVar("T")

_MAX_FAULTS = 8  # The most wrong counts that one error message lists.


def _named(value: object) -> str:
    return f"a {title(type(value))}" if attrs.has(type(value)) else show(value)


def check_sound(state: BaseState, kind: type[BaseState]) -> None:
    """Check a state of a game, or of any variant of that game."""
    if type(state) is not kind:
        raise InvalidArgumentError(f"state must be a {title(kind)}, not {_named(state)}.")
    if not state._sound:
        try:
            find_mismatch(state)
        except MismatchError as mismatch:
            raise InvalidRulesError(f"This {title(kind)} makes no game: {mismatch}") from None


def check_state(state: BaseState, kind: type[BaseState]) -> None:
    """Check a state of a built-in game itself."""
    check_sound(state, kind)
    if state.variant is not None:
        raise of_another_game(state.variant, title(kind).partition(".")[0])


def of_another_game(mark: Mark, name: str) -> InvalidRulesError:
    return InvalidRulesError(
        f"This state belongs to {show(mark.name)}, and not to {show(name)}. Use its own game, and "
        "solve for its odds. To ignore its rules on purpose, pass "
        "attrs.evolve(state, variant=None)."
    )


def check_for_odds(state: BaseState, kind: type[BaseState]) -> None:
    """Check a state for a game's own ``odds``, which are wrong for what only house rules cause."""
    check_state(state, kind)
    if state.question is not None or not (state.over or state._is_usual()):
        raise LimitError(
            f"Only a house rule leads to this {title(kind)}, so the game's own odds do not cover "
            "it. Use solve with the variant, or simulate for an estimate."
        )


def check_rules(rules: T | None, default: T) -> T:
    """Return the rules, or the default ones for ``None``."""
    if rules is None:
        return default
    if type(rules) is not type(default):
        raise InvalidRulesError(
            f"rules must be a {title(type(default))} or None, not {_named(rules)}."
        )
    return rules


def check_seat(state: BaseState, seat: int | None) -> int | None:
    if seat is None or (type(seat) is int and 0 <= seat < state.seats):
        return seat
    return check_int("seat", seat, 0, state.seats - 1)


def by_hand(name: str, given: object, kind: type[T], stock: Sequence[T]) -> tuple[T, ...]:
    """Check that the caller's cards or coins are those of ``stock``, in any order. Return them."""
    things: tuple[T, ...] = converter(name, tuple[kind, ...], InvalidRulesError)(given)  # type: ignore[valid-type]
    have, wanted = Counter(things), Counter(stock)
    faults = [
        f"{have[thing]} of {show(thing)} where the rules have {wanted[thing]}"
        for thing in wanted | have
        if have[thing] != wanted[thing]
    ]
    if faults:
        raise InvalidRulesError(
            f"{name} must match the rules' counts: it has {', '.join(faults[:_MAX_FAULTS])}."
        )
    return things
