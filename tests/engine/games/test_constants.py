"""A class attribute of a house rule cannot carry anything from one game to the next."""

import copy
import pickle
from collections import Counter, defaultdict

import numpy as np
import pytest

from dicegames import Dice, InvalidRulesError, Memory, Roll, tower, variant


def rule_with(table, change):
    rule = type("Rule", (tower.Referee,), {"table": table, "land": lambda self: change(self)})
    return rule, variant(tower, rule, name="shared")


@pytest.mark.parametrize(
    ("table", "change"),
    [
        ([1], lambda self: self.table.append(2)),
        ([1], lambda self: type(self).table.clear()),
        ({1}, lambda self: self.table.__ior__({2})),
        ({1: 2}, lambda self: self.table.pop(1)),
        ({1: [2]}, lambda self: self.table[1].append(3)),
        (([], []), lambda self: self.table[0].append(3)),
        (Counter("aab"), lambda self: self.table.update("c")),
        (defaultdict(int), lambda self: self.table.__setitem__(1, 1)),
    ],
)
def test_changing_a_list_set_or_dict_raises_and_changes_nothing(table, change):
    before = copy.deepcopy(table)
    rule, game = rule_with(table, change)
    with pytest.raises(InvalidRulesError, match=r"table is a class attribute.* Memory"):
        game.step(game.new(), Roll(), Dice(1))
    assert (rule.table, isinstance(rule.table, type(before))) == (before, True)


def test_setting_one_through_the_class_raises():
    _, game = rule_with(0, lambda self: setattr(type(self), "table", self.table + 1))
    with pytest.raises(InvalidRulesError, match=r"table is a class attribute.* Memory"):
        game.step(game.new(), Roll(), Dice(1))


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, lambda table: table.copy()])
@pytest.mark.parametrize("table", [[1], {1}, {1: 2}, Counter("a"), defaultdict(int, a=1)])
def test_a_copy_may_be_changed(table, copied):
    rule, game = rule_with(table, lambda self: copied(self.table).clear())
    game.step(game.new(), Roll(), Dice(1))
    assert rule.table == table


def test_reading_a_missing_key_of_a_defaultdict_gives_the_default():
    rule, _ = rule_with(defaultdict(int), lambda self: None)
    assert (rule.table[7], rule.table) == (0, {})


@pytest.mark.parametrize("owner", [type, lambda self: type(self).__base__])
def test_one_that_was_set_gets_its_value_back(owner):
    _, game = rule_with(False, lambda self: self.table or setattr(owner(self), "table", True))
    for _ in range(2):
        with pytest.raises(InvalidRulesError, match="table is a class attribute"):
            game.step(game.new(), Roll(), Dice(1))


class Deck(list):
    def __init__(self, size):
        super().__init__(range(size))
        self.size = size


@pytest.mark.parametrize("table", [[[1]], {1}, Counter("aab"), defaultdict(int, a=1), Deck(3)])
def test_it_prints_and_pickles_as_before(table):
    rule, _ = rule_with(table, lambda self: None)
    twin = pickle.loads(pickle.dumps(rule.table))
    assert (twin, type(twin), repr(rule.table)) == (table, type(table), repr(table))
    assert getattr(rule.table, "size", None) == getattr(table, "size", None)


@pytest.mark.parametrize("name", ["table", "undeclared"])
def test_a_move_can_neither_replace_a_memory_nor_add_an_attribute(name):
    rule, game = rule_with(Memory(0), lambda self: setattr(rule, name, 1))
    with pytest.raises(InvalidRulesError, match=f"{name} is a class attribute"):
        game.step(game.new(), Roll(), Dice(1))
    assert (type(rule.table), hasattr(rule, "undeclared")) == (Memory, False)


@pytest.mark.parametrize("table", [[], [7]])
def test_an_app_may_set_one_between_moves_and_it_is_constant_too(table):
    rule, game = rule_with([], lambda self: self.table.append(1))
    rule.table = table
    with pytest.raises(InvalidRulesError, match="table is a class attribute"):
        game.step(game.new(), Roll(), Dice(1))


def test_an_app_may_replace_an_array():
    rule, game = rule_with(np.zeros(2), lambda self: self.walk(int(self.table[0])))
    rule.table = np.ones(2)
    assert game.step(game.new(), Roll(), Dice(1))[0].cells == (3, 1)
