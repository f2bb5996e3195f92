"""Checks that a value is a game or a state, and the pickling of games that are modules."""

import importlib
import inspect
import os
from types import ModuleType
from typing import Any, TypeVar

import attrs

from dicegames._core.errors import InvalidArgumentError, printable, show
from dicegames._core.fields import title
from dicegames._core.protocols import Game

T = TypeVar("T")
AnyGame = Game[Any, Any, object]


def check_is_game(game: object, name: str = "game") -> None:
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


def new_token() -> bytes:
    """Return a random id. An object and its unpickled copies share it, and so can share a cache."""
    return os.urandom(16)


class _ImportAgain:
    def __init__(self, module: ModuleType) -> None:
        self.name = module.__name__

    def __reduce__(self) -> tuple[object, ...]:
        return importlib.import_module, (self.name,)


def portable(game: object) -> object:
    """Return what to pickle in place of a game. A module unpickles by being imported."""
    return _ImportAgain(game) if isinstance(game, ModuleType) else game


class HoldsGame:
    """The base of frozen attrs classes whose first field is a game, which may be a module."""

    __slots__ = ()

    def __reduce__(self: attrs.AttrsInstance) -> tuple[object, ...]:
        game, *rest = attrs.astuple(self, recurse=False, filter=lambda field, _: field.init)
        return type(self), (portable(game), *rest)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Make Hypothesis and IPython print the repr. They would otherwise list every field."""
        printer.text(repr(self))

    def __copy__(self: T) -> T:
        # The object is immutable. A copy through __reduce__ would hold an _ImportAgain in place of
        # the module.
        return self
