"""The checks of arguments that pictures and words share."""

from collections.abc import Sequence
from typing import TypeVar, cast

from dicegames import InvalidArgumentError
from dicegames._frontend import Playable, PlayState, check_is_game, must_be, show

S = TypeVar("S", bound=PlayState)
A = TypeVar("A")


def checked_game(game: object) -> Playable[PlayState, object, object]:
    check_is_game(game)
    if isinstance(game, type):
        raise must_be("game", "a Game, such as the module dicegames.tower", game)
    return cast("Playable[PlayState, object, object]", game)


def check_names(names: object, seat: int | None) -> None:
    """Raise unless ``names`` is a sequence of strs that has an entry for ``seat``."""
    if isinstance(names, str) or not (
        isinstance(names, Sequence) and all(isinstance(name, str) for name in names)
    ):
        raise must_be("names", "a sequence with a str for each seat", names)
    if seat is not None and not 0 <= seat < len(names):
        raise InvalidArgumentError(
            f"names has no entry for seat {seat}: {show(names)}. Give one for each seat."
        )


def check_one(what: str, value: object) -> None:
    """Raise for the usual mistakes in place of one event or action: None, a class or a list.

    Any other value may belong to a user's own game.
    """
    try:
        repr(value)
    except ValueError as error:  # Python refuses to write an int of thousands of digits.
        raise InvalidArgumentError(f"This {what} cannot be put into words: {error}.") from error
    items = value if isinstance(value, tuple | list) and type(value) in (tuple, list) else None
    several = items is not None and all(hasattr(each, "__match_args__") for each in items)
    if value is None or isinstance(value, type) or several:
        raise must_be(what, f"a single {what}", value)
