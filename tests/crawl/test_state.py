import attrs
import pytest

from dicegames import Dice, InvalidRulesError, LimitError, Record, Seeded, bots, crawl
from dicegames.crawl import Bag, Flip

RULES = crawl.Rules(monsters=0, traps=0, meat=1, hearts=1, empty=0)
START = crawl.new(RULES, coins=["heart", "meat", "key", "door"])


@pytest.mark.parametrize(
    ("changes", "culprit"),
    [
        ({"phase": "over"}, "phase"),
        ({"phase": "nap"}, "phase"),
        ({"life": 0}, "life"),
        ({"life": 101}, "life"),
        ({"meat": -1}, "meat"),
        ({"level": 0}, "level"),
        ({"level": 4}, "level"),
        ({"to_move": 2}, "to_move"),
        ({"face_down": (1, 0, 2, 3)}, "face_down"),
        ({"face_down": (0, 0, 2, 3)}, "face_down"),
        ({"face_down": (0, 2, 3)}, "bag"),
        ({"face_down": (0, 1, 2, 4)}, "coins"),
        ({"coins": ["trap", "meat", "key", "door"]}, "coins"),
        ({"face_down": (0, 1, 2), "bag": Bag(heart=1, meat=1, key=1)}, "bag"),
        ({"face_down": (), "bag": Bag(), "has_key": True, "has_door": True}, "bag"),
    ],
)
def test_a_state_that_makes_no_game_is_refused_by_attribute(changes, culprit):
    with pytest.raises(InvalidRulesError, match=culprit):
        crawl.step(attrs.evolve(START, **changes), Flip(0), Dice())


@pytest.mark.parametrize(
    "changes",
    [
        {"to_move": 1},
        {"pending": 3},
        {"phase": "fight", "pending": 3},
        {
            "phase": "fight",
            "face_down": (0,),
            "bag": Bag(heart=1),
            "has_key": True,
            "has_door": True,
        },
    ],
)
def test_a_state_that_only_a_house_rule_makes_can_be_played_but_has_no_odds(changes):
    state = attrs.evolve(START, **changes)
    assert Record(crawl, state).play(bots.random, Seeded(1)).state.over
    with pytest.raises(LimitError, match="Use solve"):
        crawl.odds(state)


def test_a_pending_die_may_have_a_bonus():
    state = attrs.evolve(START, phase="fight", pending=7, to_move=1)
    assert crawl.step(state, crawl.Roll(), Dice(6))[1][-1] == crawl.Slew()
    assert crawl.odds(state) == crawl.odds(START)


def test_a_bag_holds_no_negative_count():
    with pytest.raises(InvalidRulesError, match="trap"):
        Bag(trap=-1)


def test_life_above_the_highest_is_kept():
    state, events = crawl.step(attrs.evolve(START, life=9), Flip(0), Dice())
    assert (state.life, events[-1]) == (9, crawl.Wasted("heart"))


def test_spare_meat_and_life_carry_over_and_empty_the_next_bag():
    state = attrs.evolve(START, life=9, meat=5, has_key=True)
    state, _ = crawl.step(state, Flip(3), Seeded(1))
    assert (state.level, state.life, state.meat, state.bag) == (2, 9, 5, Bag(key=1, door=1))


def test_only_a_key_or_door_coin_ends_a_level():
    state = attrs.evolve(START, has_key=True, has_door=True)
    assert [crawl.step(state, Flip(slot), Seeded(1))[0].level for slot in range(4)] == [1, 1, 2, 2]
