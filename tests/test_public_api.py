"""The public names, signatures and flags, against the snapshot in public_api.txt.

After changing one, run `python -m tests.test_public_api`. The diff then shows the change. A line
that is gone needs an upgrade step in the changelog, if the manual showed it.
"""

import argparse
import enum
import importlib
import inspect
import re
import subprocess
import sys
from collections import ChainMap
from pathlib import Path

import attrs
import pytest

from dicegames import Memory, Option, envs, render, testing, tower
from dicegames._cli.arguments import parser

SNAPSHOT = Path(__file__).with_name("public_api.txt")
MODULES = ["dicegames"] + [
    f"dicegames.{name}" for name in ("tower", "duel", "crawl", "bots", "render", "testing", "envs")
]


def signature(function):
    """Leave annotations out, since each Python prints them in its own way."""
    parameters = [
        each.replace(
            annotation=each.empty,
            default=each.default.__name__ if inspect.isfunction(each.default) else each.default,
        )
        for each in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(parameters))


def members(name, kind):
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{each.name} = {each.value!r}" for each in kind)
        return
    if issubclass(kind, Exception):
        yield f"{name}({kind.__base__.__name__}), code {kind.code}"
        return
    fields = [field.name for field in attrs.fields(kind)] if attrs.has(kind) else []
    defined = vars(kind)
    if kind.__name__ in ("Referee", "Game", "GameState"):
        fields = [field for each in kind.__mro__ for field in inspect.get_annotations(each)]
        defined = ChainMap(*map(vars, kind.__mro__))
    for member in sorted({*fields, *defined}):
        if not member.startswith("_"):
            value = defined.get(member)
            yield f"{name}.{member}{signature(value) if inspect.isfunction(value) else ''}"


def names():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value, name = getattr(module, name), f"{module.__name__}.{name}"
            made = inspect.isclass(value) and (
                attrs.has(value) or issubclass(value, tuple | Memory | Option)
            )
            yield name + (signature(value) if made or inspect.isfunction(value) else "")
            if inspect.isclass(value):
                yield from members(name, value)


def returned():
    """What users get from a public function, though its class has no public name."""
    yield from members("tower.TOKENS[0]", type(tower.TOKENS[0]))
    yield f"tower.ahead() {tower.ahead(tower.CLASSIC, 0)[0]._fields}"
    yield f"testing.steps() {testing._strategies.Step._fields}"
    yield f"render.svg() displays: {hasattr(render.svg(tower.new()), '_repr_svg_')}"
    for make in envs.aec, envs.gym:
        env = make(tower)
        env.reset(seed=0)
        for name in "actions", "fields", "record", "action_masks":
            if hasattr(env.unwrapped, name):
                yield f"envs.{make.__name__}().{name}"


def flags():
    top = parser()
    (commands,) = (a for a in top._actions if isinstance(a, argparse._SubParsersAction))
    for command, options in [("", top), *commands.choices.items()]:
        for action in options._actions:
            if action is not commands and action.dest != "help":
                for flag in action.option_strings or [action.dest]:
                    call = f"$ dicegames {command} {flag}".replace("  ", " ")
                    yield f"{call}, nargs {action.nargs}, default {action.default!r}"
                    yield from (f"{call} {choice}" for choice in action.choices or ())


def current():
    return {*names(), *returned(), *flags()}


def test_the_public_api_is_as_in_the_snapshot():
    assert sorted(current()) == SNAPSHOT.read_text("utf-8").splitlines()


@pytest.mark.parametrize("statement", ["import dicegames", "from dicegames import *"])
def test_the_package_loads_no_edge_and_nothing_but_attrs(statement):
    code = f"import sys; before = set(sys.modules); {statement}; print(*set(sys.modules) - before)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    standard = {*sys.stdlib_module_names, "_missing_stdlib_info"}  # Python 3.15 omits its own.
    packages = {name.partition(".")[0] for name in loaded} - standard
    assert packages == {"attr", "attrs", "dicegames"}
    assert not {"dicegames.render", "dicegames.testing", "dicegames.envs", "dicegames._cli"} & {
        *loaded
    }


@pytest.mark.parametrize("module", MODULES)
def test_the_reference_lists_every_public_name(module):
    page = (SNAPSHOT.parent.parent / "docs" / "api.md").read_text("utf-8")
    listed = [f"dicegames.{name}" for name in re.findall(r"^- `(\S+)`: ", page, re.MULTILINE)]
    listed += [f"dicegames.{name}" for name in re.findall(r"^## (\w+)$", page, re.MULTILINE)]
    # The games export these again, and the reference describes each only once.
    shared = (
        set()
        if module == "dicegames"
        else {"Answered", "Ended", "Resigned", "Roll", "Rolled", "Won"}
    )
    names = {name for name in importlib.import_module(module).__all__ if name not in shared}
    assert {f"{module}.{name}" for name in names} - {*listed} == set()


def test_an_unknown_name_is_an_attribute_error_and_dir_lists_the_lazy_ones():
    module = importlib.import_module("dicegames")
    assert not hasattr(module, "chess")
    assert set(module.__all__) <= set(dir(module))


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(current())), "utf-8")
