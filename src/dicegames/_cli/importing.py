"""A user's own games and bots. Only what is typed on the command line is ever imported."""

import importlib
import os
import sys
import traceback

from dicegames import Game
from dicegames._cli.console import CommandError


def imported(text: str) -> object:
    """Return what ``module:name`` names, or with no name the module itself."""
    module, _, path = text.partition(":")
    if not all(module.split(".")) or module.endswith(".py") or {"/", "\\"} & set(text):
        raise CommandError(
            f"{text!r} must name a module, not a file. For `hard` in rules/house.py, "
            "write rules.house:hard."
        )
    # Worker processes inherit this path, however they are started.
    if (here := os.getcwd()) not in sys.path:
        sys.path.insert(0, here)
    try:
        found: object = importlib.import_module(module)
    except (Exception, SystemExit) as error:
        raise CommandError(f"Cannot import {module!r}: {_cause(module, error)}") from None
    for name in filter(None, path.split(".")):
        if not hasattr(found, name):
            whole = f" To name the whole module, write {module}:" if isinstance(found, Game) else ""
            raise CommandError(f"Cannot find {text!r}: {found!r} has no {name!r}.{whole}")
        found = getattr(found, name)
    return found


def _cause(module: str, error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
        return "no such module is in the current directory, or installed."
    frames = traceback.extract_tb(error.__traceback__)
    # The last line at the top level of a module is the user's, where a deeper one may be ours.
    places = [
        f" ({each.filename}, line {each.lineno})" for each in frames if each.name == "<module>"
    ]
    return f"{type(error).__name__}: {error}{''.join(places[-1:])}"
