import attrs
import pytest

from dicegames import Dice, IllegalActionError, InvalidRulesError, LimitError, duel, solve
from dicegames.duel import Player, Roll

RULES = duel.Rules(skulls=1, potions=0, meat=1, hearts=0, books=0)
START = duel.new(RULES, cards=["key", "meat", "skull", "door"], first=0)
ALIVE, DEAD = Player(life=2), Player(life=0)


@pytest.mark.parametrize(
    ("changes", "culprit"),
    [
        ({"phase": "over"}, "phase"),
        ({"phase": "nap"}, "phase"),
        ({"ending": "nap"}, "ending"),
        ({"players": [ALIVE]}, "players"),
        ({"players": [ALIVE, None]}, r"players\[1\]"),
        ({"cards": [None] * 4}, "cards"),
        ({"cards": ["key", "door"] * 51}, "cards .* 100"),
    ],
)
def test_a_state_that_makes_no_game_is_refused_by_attribute(changes, culprit):
    with pytest.raises(InvalidRulesError, match=culprit):
        duel.step(attrs.evolve(START, **changes), Roll(), Dice())


@pytest.mark.parametrize(
    ("name", "value"),
    [("life", -1), ("life", 101), ("shields", -1), ("has_key", 1), ("taken", ["sword"])],
)
def test_a_player_is_checked_by_attribute(name, value):
    with pytest.raises(InvalidRulesError, match=name):
        attrs.evolve(ALIVE, **{name: value})


def test_life_above_the_highest_is_kept_and_lost_half_a_heart_at_a_time():
    state = attrs.evolve(START, players=[Player(life=5), ALIVE])
    assert duel.step(state, Roll(), Dice(1, 1))[1][-1] == duel.Wasted(0, "meat")
    assert duel.step(state, Roll(), Dice(1, 1))[0].players[0].life == 5
    assert duel.step(state, Roll(), Dice(1, 2))[0].players[0].life == 4


def test_a_variant_can_lay_out_cards_that_the_rules_do_not_count():
    state = attrs.evolve(START, cards=["key", "heart", "door", None, "heart"])
    assert duel.step(state, Roll(), Dice(2, 2))[1][1] == duel.Took(0, 4, "heart")


@pytest.mark.parametrize(
    "held", [{"has_key": True}, {"has_door": True}, {"has_key": True, "has_door": True}]
)
def test_what_a_dead_player_was_left_holding_counts_for_nothing(held):
    state = attrs.evolve(START, players=[ALIVE, Player(life=0, **held)])
    for faces in (2, 2), (2, 3):  # The door, or the key.
        after, _ = duel.step(state, Roll(), Dice(*faces))
        assert (after.phase, after.to_move) == ("turn", 0)


def test_a_game_that_a_variant_ended_during_a_book_takes_no_pick():
    with pytest.raises(IllegalActionError, match="over"):
        duel.step(attrs.evolve(START, phase="book", over=True), duel.Pick(0), Dice())


def test_a_variant_can_let_blue_throw_first_in_the_lot():
    state, _ = duel.step(attrs.evolve(START, phase="lot", to_move=1), Roll(), Dice(2))
    assert (state.to_move, state.pending) == (0, 2)
    assert duel.step(state, Roll(), Dice(5))[1][-1] == duel.WonLot(0)


@pytest.mark.parametrize(
    "changes",
    [
        {"phase": "lot", "pending": 7, "to_move": 1},
        {"phase": "showdown", "pending": 0, "to_move": 1},
        {"players": [DEAD, ALIVE]},
        {"players": [DEAD, DEAD]},
        {"phase": "lot", "players": [ALIVE, DEAD]},
        {"phase": "showdown", "players": [ALIVE, DEAD]},
        {"cards": ["key", "meat"]},
        {"cards": ["door"], "players": [ALIVE, Player(life=0, has_key=True)]},
    ],
)
def test_a_state_that_only_a_house_rule_makes_has_the_odds_that_step_gives(changes):
    state = attrs.evolve(START, **changes)
    assert duel.odds(state) == pytest.approx(solve(duel, state))


def test_a_die_that_is_pending_outside_a_contest_has_no_odds():
    with pytest.raises(LimitError, match="Use solve"):
        duel.odds(attrs.evolve(START, pending=3))
