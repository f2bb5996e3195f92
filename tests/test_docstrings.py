"""``help()`` is enough to make any public call, and every example in a docstring runs."""

import doctest
import enum
import importlib
import inspect
import re

import attrs
import pytest

from dicegames import Seeded, tower
from dicegames.envs._gym import GymEnv
from tests.extras import skip_without_open_spiel
from tests.test_public_api import MODULES

# A house rule calls these. A referee's other methods are rules, and one line states each.
REFEREE_TOOLS = {"ask", "end", "resign", "roll", "tell", "then", "throw", "win"}
# `GameState` describes these once, for the states of all games.
IN_EVERY_STATE = {
    "question",
    "other_winners",
    "by_hand",
    "scores",
    "variant",
    "rules",
    "ply",
    "to_move",
    "winner",
    "over",
    "extra",
}


def public():
    """Map each public module, class, function, method and property to its first name."""
    found = {GymEnv.action_masks: "envs.gym().action_masks"}
    for module in map(importlib.import_module, MODULES):
        found[module] = module.__name__
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(value) or inspect.isfunction(value):
                found.setdefault(value, path)
            for attribute, member in inspect.getmembers(value) if inspect.isclass(value) else ():
                is_ours = inspect.isfunction(member) and member.__module__.startswith("dicegames")
                if not attribute.startswith("_") and (is_ours or isinstance(member, property)):
                    found.setdefault(member, f"{path}.{attribute}")
    return found


PUBLIC = public()


def each_of(wanted):
    values = [value for value in PUBLIC if wanted(value)]
    return pytest.mark.parametrize("value", values, ids=[PUBLIC[value] for value in values])


def is_called_by_users(value):
    is_a_rule = ".Referee." in PUBLIC[value] and PUBLIC[value].split(".")[-1] not in REFEREE_TOOLS
    return inspect.isfunction(value) and not is_a_rule


def section(docstring, title):
    """Return the indented lines below a heading such as ``Args:``."""
    found = re.search(rf"^{title}:\n((?:    .*\n+)+)", inspect.cleandoc(docstring) + "\n", re.M)
    return found[1] if found else ""


def entries(docstring, title):
    return re.findall(r"^    \**(\w+): \S", section(docstring, title), re.M)


def wrong_sections(function, docstring):
    """Return the sections of a function's docstring that are missing or do not fit it."""
    signature = inspect.signature(function)
    fits = {
        "Args": entries(docstring, "Args") == [p for p in signature.parameters if p != "self"],
        "Returns": bool(section(docstring, "Returns")) == (signature.return_annotation is not None),
        "Example": ">>> " in section(docstring, "Example"),
    }
    return [title for title in fits if not fits[title]]


def failures(docstring, name):
    """Run the examples of a docstring in an empty namespace, and return the report of failures."""
    test = doctest.DocTestParser().get_doctest(docstring, {"__name__": "__main__"}, name, None, 0)
    report = []
    doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test, out=report.append)
    return "".join(report)


@each_of(lambda value: True)
def test_everything_public_has_a_docstring_of_its_own(value):
    assert value.__doc__


@each_of(is_called_by_users)
def test_a_function_gives_its_arguments_its_result_and_an_example(value):
    assert wrong_sections(value, value.__doc__) == []


@each_of(lambda value: inspect.isclass(value) and not issubclass(value, Exception))
def test_a_class_describes_its_members_or_the_arguments_of_its_constructor(value):
    if issubclass(value, enum.Enum):
        wanted = {*value.__members__}
    elif attrs.has(value) or issubclass(value, tuple) or inspect.isfunction(value.__init__):
        is_a_protocol = getattr(value, "_is_protocol", False)
        wanted = set() if is_a_protocol else {*inspect.signature(value).parameters}
    else:
        wanted = {name for name in inspect.get_annotations(value) if not name.startswith("_")}
    described = {*entries(value.__doc__, "Args"), *entries(value.__doc__, "Attributes")}
    assert wanted - described <= (IN_EVERY_STATE if value.__name__ == "State" else set())


@each_of(lambda value: ">>>" in (value.__doc__ or ""))
def test_an_example_prints_what_it_shows(value):
    if "open_spiel" in PUBLIC[value]:
        skip_without_open_spiel()
    assert not (report := failures(value.__doc__, PUBLIC[value])), report


@pytest.mark.parametrize(
    ("old", "new", "wrong"),
    [("label: ", "name: ", "Args"), ("Returns:", "Gives:", "Returns"), (">>> ", "", "Example")],
)
def test_a_missing_part_is_noticed(old, new, wrong):
    assert wrong_sections(Seeded.fork, Seeded.fork.__doc__.replace(old, new)) == [wrong]


@pytest.mark.parametrize(
    ("old", "new"), [("(1, 1, 1)", "(1, 1)"), ("from dicegames import tower", "pass")]
)
def test_an_example_with_a_wrong_result_or_without_its_import_fails(old, new):
    assert failures(tower.new.__doc__.replace(old, new), "tower.new")
