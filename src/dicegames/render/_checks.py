"""The checks of arguments that pictures and words share."""

import reprlib
from collections.abc import Sequence
from typing import Any, TypeAlias

from dicegames import Game, InvalidArgumentError

AnyGame: TypeAlias = Game[Any, Any, Any]


def check_game(game: object) -> None:
    if not isinstance(game, Game) or isinstance(game, type):
        raise InvalidArgumentError(
            f"game must be a Game, such as the module dicegames.tower, not {reprlib.repr(game)}."
        )


def check_names(names: object, seat: int | None) -> None:
    """Refuse names that are no strs, or that do not reach as far as a seat."""
    if (
        isinstance(names, str)
        or not isinstance(names, Sequence)
        or not all(isinstance(name, str) for name in names)
    ):
        raise InvalidArgumentError(
            f"names must be a sequence with a str for each seat, not {reprlib.repr(names)}."
        )
    if seat is not None and not 0 <= seat < len(names):
        raise InvalidArgumentError(
            f"names has no entry for seat {seat}: {reprlib.repr(names)}. Give one for each seat."
        )


def check_one(what: str, value: object) -> None:
    """Refuse the usual slips. Anything else may belong to a user's own game."""
    several = type(value) in (tuple, list) and all(
        hasattr(each, "__match_args__")
        for each in value  # type: ignore[attr-defined]
    )
    if value is None or isinstance(value, type) or several:
        raise InvalidArgumentError(f"{what} must be a single {what}, not {reprlib.repr(value)}.")
