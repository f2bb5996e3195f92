"""Pickling a game that is a module, which Python itself refuses to do."""

from importlib import import_module
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")


class _GameModule(ModuleType):
    def __reduce__(self) -> tuple[object, ...]:
        return game_module, (self.__name__,)


def game_module(name: str) -> ModuleType:
    """Import a game, and make it picklable."""
    return picklable(import_module(name))


def picklable(game: T) -> T:
    """Return a game. If it is a module, it is pickled and copied by its name from now on."""
    if type(game) is ModuleType:
        game.__class__ = _GameModule  # type: ignore[assignment]
    return game
