import attrs
import pytest

from dicegames import Dice, InvalidRulesError, LimitError, tower
from dicegames.tower import Board, Rules


@pytest.mark.parametrize(
    "cells", [[1], [1, 1, 1], [], [1, 100], [1, 101], [-1, 1], [1, 2.0], "11", 5, {1, 2}]
)
def test_hand_set_cells_must_put_each_token_below_the_top(cells):
    with pytest.raises(InvalidRulesError, match="cells"):
        tower.new(cells=cells)


def test_a_token_cannot_be_put_where_it_could_never_finish():
    rules = Rules(board=Board(dict.fromkeys(range(50, 56), 2)), start=60)
    with pytest.raises(InvalidRulesError, match=r"cells\[1\].*cell 30 can never finish"):
        tower.new(rules, cells=[60, 30])


@pytest.mark.parametrize(
    ("changes", "culprit"),
    [
        ({"cells": (101, 1), "over": True}, r"cells\[0\]"),
        ({"rules": Rules(players=3)}, "cells"),
        ({"finished": (2,)}, "finished"),
        ({"finished": (1, 1)}, "finished"),
        ({"finished": (0, 1), "cells": (100, 100)}, "finished"),
    ],
)
def test_a_state_that_makes_no_game_is_refused_by_attribute(changes, culprit):
    with pytest.raises(InvalidRulesError, match=culprit):
        tower.step(attrs.evolve(tower.new(), **changes), tower.Roll(), Dice())


def test_a_variant_can_move_a_token_and_hand_over_the_turn():
    state = attrs.evolve(tower.new(), cells=(1, 50), to_move=1)
    assert tower.step(state, tower.Roll(), Dice(3))[0].cells == (1, 53)


def test_a_variant_can_change_the_rules_in_mid_game():
    state = attrs.evolve(tower.new(), rules=Rules(board=Board({2: 90})))
    assert tower.step(state, tower.Roll(), Dice(1))[0].cells == (90, 1)


def test_a_house_rule_may_leave_a_token_on_the_top_before_it_finishes():
    state = attrs.evolve(tower.new(), cells=(100, 1))
    assert tower.step(state, tower.Roll(), Dice(3))[0].winner == 0
    with pytest.raises(LimitError, match="Use solve"):
        tower.odds(state)
