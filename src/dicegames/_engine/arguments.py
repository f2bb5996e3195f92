"""Checks that a value is a game or a state, and that an optional package is there."""

import inspect
from importlib.util import find_spec
from typing import Any

from dicegames._core.errors import InvalidArgumentError
from dicegames._core.fields import title
from dicegames._core.messages import printable, show
from dicegames._core.protocols import Playable
from dicegames._engine.pickling import picklable

AnyGame = Playable[Any, Any, object]


def check_is_game(game: object, name: str = "game") -> None:
    """Check a game that a caller passes. Records and bots will hold it, so make it picklable."""
    picklable(game)
    functions = "new", "legal_actions", "step", "view"
    missing = [each for each in functions if not callable(getattr(game, each, None))]
    if not isinstance(getattr(game, "name", None), str):
        missing.append("name")
    if missing:
        raise InvalidArgumentError(
            f"{name} must be a Game, such as the module dicegames.tower, but {show(game)} "
            f"has no {', '.join(missing)}."
        )


def check_is_state(game: AnyGame, state: object) -> None:
    if not hasattr(state, "to_move"):
        raise InvalidArgumentError(
            f"state must be a state of {printable(game.name)}, not {show(state)}."
        )


def require(package: str, user: str, extra: str = "") -> None:
    """Raise unless an optional package is installed. By default its extra has the same name."""
    if find_spec(package) is None:
        raise ModuleNotFoundError(
            f"{user} needs {package}. Install it with: pip install 'dicegames[{extra or package}]'",
            name=package,
        )


def resign(game: AnyGame, state: object, seat: object) -> tuple[Any, tuple[Any, ...]]:
    """Call a game's ``resign``, which a user's own game need not have."""
    function: Any = getattr(game, "resign", None)
    if not takes(function, 2):
        raise InvalidArgumentError(
            f"Nobody can resign from {printable(game.name)}. Give it a function "
            "resign(state, seat) that returns the next state and the events."
        )
    after, events = function(state, seat)
    return after, events


def source(value: object) -> str:
    """Write a value with the module that exports its class: ``duel.Pick(slot=3)``."""
    module, dot, _ = title(type(value)).rpartition(".")
    text = repr(value)
    return f"{module}.{text}".replace("=Board(", f"={module}.Board(") if dot else text


def takes(function: object, count: int) -> bool:
    """Return whether a value can be called with this many arguments. If unknown, assume it can."""
    if not callable(function):
        return False
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # Some built-in functions have no signature.
        pass
    return True
