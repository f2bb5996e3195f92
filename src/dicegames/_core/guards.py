"""The checks of arguments that the built-in games' functions share."""

from typing import NoReturn, TypeVar

import attrs

from dicegames._core.errors import (
    IllegalActionError,
    InvalidActionError,
    InvalidArgumentError,
    InvalidRulesError,
    show,
)
from dicegames._core.fields import MismatchError, check_int, converter, title
from dicegames._core.protocols import GameState
from dicegames._core.values import BaseState, find_mismatch

T = TypeVar("T")


def _named(value: object) -> str:
    return f"a {title(type(value))}" if attrs.has(type(value)) else show(value)


def check_state(state: BaseState, kind: type[BaseState]) -> None:
    if type(state) is not kind:
        raise InvalidArgumentError(f"state must be a {title(kind)}, not {_named(state)}.")
    if not state._sound:
        try:
            find_mismatch(state)
        except MismatchError as mismatch:
            raise InvalidRulesError(f"This {title(kind)} makes no game: {mismatch}") from None


def check_rules(rules: T | None, default: T) -> T:
    """Return the rules, or the default ones for ``None``."""
    if rules is None:
        return default
    if type(rules) is not type(default):
        raise InvalidRulesError(
            f"rules must be a {title(type(default))} or None, not {_named(rules)}."
        )
    return rules


def check_seat(state: GameState, seat: int | None) -> int | None:
    if seat is None or (type(seat) is int and 0 <= seat < state.seats):
        return seat
    return check_int("seat", seat, 0, state.seats - 1)


def refuse(state: GameState, action: object, kinds: tuple[type, ...], reason: str) -> NoReturn:
    """Raise the right error for an action that a step cannot take."""
    if type(action) not in kinds:
        usage = ", ".join(f"{title(kind)}({', '.join(attrs.fields_dict(kind))})" for kind in kinds)
        hint = " For text, call parse_action(game, state, text)." if isinstance(action, str) else ""
        raise InvalidActionError(
            f"{show(action)} is not an action of this game, which has: {usage}.{hint}"
        )
    reason = "the game is over." if state.over else reason
    raise IllegalActionError(f"{show(action)} is not allowed: {reason}")


def by_hand(name: str, given: object, stock: tuple[T, ...]) -> tuple[T, ...]:
    """Return hand-set cards or coins, which must be the stock in any order."""
    kind = type(stock[0])
    things: tuple[T, ...] = converter(name, tuple[kind, ...], InvalidRulesError)(given)  # type: ignore[valid-type]
    faults = [
        f"{things.count(thing)} of {thing!r} where the rules have {stock.count(thing)}"
        for thing in dict.fromkeys(stock + things)
        if things.count(thing) != stock.count(thing)
    ]
    if faults:
        raise InvalidRulesError(f"{name} must match the rules' counts: it has {', '.join(faults)}.")
    return things
