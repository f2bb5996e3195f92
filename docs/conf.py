"""Sphinx settings for the manual."""

import importlib.metadata
import inspect
import pkgutil
import re
from enum import Enum
from functools import cached_property
from itertools import starmap
from types import NoneType, UnionType
from typing import Annotated, ClassVar, Literal, Union, Unpack, get_args, get_origin

from dicegames import crawl, duel, tower

project = "dicegames"
release = importlib.metadata.version(project)
copyright = "2026, the dicegames developers"

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
myst_heading_anchors = 2
html_theme = "furo"
default_role = "py:obj"
autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
autodoc_typehints = "none"  # add_types writes them, without the names of private modules.
napoleon_use_ivar = True
toc_object_entries_show_parents = "hide"

# What the reference writes for a type whose own name would tell a reader nothing.
NAMES = {"S": "StateT", "A": "ActionT", "E": "EventT", "E_co": "EventT", "R": "RulesT"}
NAMES |= {"SupportsIndex": "int", "object": "Any", "T": "Any", "Ts": "Any", "_Method": "Callable"}
NAMES |= {"GymEnv": "gymnasium.Env", "AecEnv": "pettingzoo.AECEnv", "SpielGame": "pyspiel.Game"}
NAMES |= {"Playable": "Game", "PlayState": "GameState"}
NAMES |= {"WorkingPlayer": "Player", "Landing": "NamedTuple"}
NAMES |= {"Callable[[StateT, tuple[ActionT, ...], Random], ActionT]": "Bot"}


def written(annotation):
    """Write an annotation for a reader: without modules, bounds or a game's type parameters."""
    origin, args = get_origin(annotation), get_args(annotation)
    if isinstance(annotation, str):
        return NAMES.get(annotation, annotation.partition("[")[0])
    if isinstance(annotation, list):
        return f"[{', '.join(map(written, annotation))}]"
    if annotation in (None, NoneType, ...):
        return "..." if annotation is ... else "None"
    if origin in (Annotated, ClassVar, Unpack):
        return written(args[0])
    if origin in (Union, UnionType):
        for events in (get_args(game.Event) for game in (tower, duel, crawl)):
            args = ("Event", *args[len(events) :]) if args[: len(events)] == events else args
        return " | ".join(map(written, args))
    if origin is Literal:
        return " | ".join(map(repr, args))
    name = (origin or annotation).__name__
    if args and not origin.__module__.startswith(("dicegames", "numpy")):
        name += written([*args])
    return NAMES.get(name, name)


def add_types(app, what, name, member, options, lines):
    """Give a type to each argument, attribute and result that a docstring describes."""
    types = {}
    if what == "class":
        for kind in reversed(member.__mro__):
            types |= inspect.get_annotations(kind)
        if member.__name__ == "Referee" and name != "dicegames.Referee":
            types["rules"] = "Rules"
    if what in ("function", "method") or any(line.startswith(":param") for line in lines):
        types |= inspect.get_annotations(member.__init__ if what == "class" else member)
    lines[:] = [line for line in lines if not line.startswith((":type ", ":vartype "))]
    for at, line in reversed([*enumerate(lines)]):
        field = re.match(r":(param|ivar) ([\\*]*(\w+)):", line)
        if field and field[3] in types:
            label = "type" if field[1] == "param" else "vartype"
            lines.insert(at, f":{label} {field[2]}: {written(types[field[3]])}")
        elif line.startswith(":returns:"):
            lines.insert(at, f":rtype: {written(types['return'])}")
    if what == "property":
        getter = member.func if isinstance(member, cached_property) else member.fget
        lines += ["", f":rtype: {written(inspect.get_annotations(getter)['return'])}"]


def tidy_signature(app, what, name, member, options, signature, result):
    """Hide unused constructors, add types where no section has them, and shorten defaults."""
    if what == "method" and "Example:" not in inspect.getdoc(member):  # A referee's rule.
        types = {key: written(each) for key, each in inspect.get_annotations(member).items()}
        result = types.pop("return")
        return f"({', '.join(map(': '.join, types.items()))})", result
    if what == "class" and (issubclass(member, Enum) or getattr(member, "_is_protocol", False)):
        return "", None
    for default, short in (
        (r"<function random.*?>", "bots.random"),
        (r"Board\(.*?\)", "TOWER_BOARD"),
    ):
        signature = signature and re.sub(default, short, signature)
    return signature and signature.replace("=NOTHING", "={}"), result


def skip_fields(app, what, name, member, skipped, options):
    """Skip the fields of named tuples, which their class's docstring describes."""
    return skipped or (member.__doc__ or "").startswith("Alias for field") or None


def directive(name, line):
    """Return the directive that describes a public name in full."""
    value, name = pkgutil.resolve_name(f"dicegames.{name}"), f"dicegames.{name}"
    if inspect.ismodule(value):
        return f".. automodule:: {name}\n   :no-members:\n"
    if inspect.isfunction(value):
        return f".. autofunction:: {name}\n"
    if not inspect.isclass(value) or value.__name__ != name.rpartition(".")[2]:
        module, _, short = name.rpartition(".")
        return (
            f".. py:data:: {short}\n   :module: {module}\n\n   {line.capitalize()[0]}{line[1:]}\n\n"
        )
    inherited = "   :inherited-members:\n" * name.endswith(("Referee", "State", ".Game"))
    return (
        f".. auto{'exception' if issubclass(value, Exception) else 'class'}:: {name}\n{inherited}"
    )


def expand_reference(app, page, source):
    """After each list of names in api.md, add their docstrings."""

    def expanded(found):
        lines = re.findall(r"^- `(.+?)`: (.*)", found[0], re.MULTILINE)
        return f"{found[0]}\n```{{eval-rst}}\n{''.join(starmap(directive, lines))}```\n"

    if page == "api":
        source[0] = re.sub(r"(?:^- `.*\n)+", expanded, source[0], flags=re.MULTILINE)


def setup(app):
    app.connect("source-read", expand_reference)
    app.connect("autodoc-process-docstring", add_types, priority=600)  # After napoleon.
    app.connect("autodoc-process-signature", tidy_signature)
    app.connect("autodoc-skip-member", skip_fields)
