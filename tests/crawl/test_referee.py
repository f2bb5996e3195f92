from collections import Counter

import attrs
import pytest

from dicegames import (
    Dice,
    IllegalActionError,
    InvalidActionError,
    InvalidArgumentError,
    InvalidRollError,
    Seeded,
    crawl,
    duel,
)
from dicegames.crawl import (
    Ate,
    Bag,
    Died,
    Eat,
    Ended,
    Flip,
    Flipped,
    Healed,
    Hurt,
    LevelBegan,
    Roll,
    Rolled,
    Rules,
    Slew,
    Tied,
    TrapFired,
    TrapMissed,
    Wasted,
    Won,
)

TRAVELLER, DUNGEON = 0, 1
DEATH = (Hurt(0), Died(), Won(DUNGEON), Ended(DUNGEON))
KINDS = {"monsters": "monster", "traps": "trap", "meat": "meat", "hearts": "heart"}


def level(coins, **options):
    """Lay out these coins, then the key and the door, under rules with just those."""
    coins = [*coins.split(), "key", "door"]
    counts = {name: coins.count(coin) for name, coin in (KINDS | {"empty": "empty"}).items()}
    return crawl.new(Rules(**counts, **options), coins=coins)


def flip(state, *coins):
    """Take these coins in turn. Return the state, and what the last coin did."""
    for coin in coins:
        slot = next(slot for slot in state.face_down if state.coins[slot] == coin)
        state, (flipped, *events) = crawl.step(state, Flip(slot), Seeded(1))
        assert flipped == Flipped(slot, coin)
    return state, events


def roll(state, *faces):
    """Roll each face in a step of its own."""
    for face in faces:
        state, events = crawl.step(state, Roll(), Dice(face))
    return state, events


def eat(state, face):
    return crawl.step(state, Eat(), Dice(face))


def free(state):
    return [action.slot for action in crawl.legal_actions(state)]


def test_a_crawl_begins_with_30_coins_face_down_and_one_life():
    state = crawl.new(None, Seeded(1))
    assert state.bag == Bag(key=1, door=1, monster=6, trap=5, meat=6, heart=5, empty=6)
    assert Counter(state.coins) == attrs.asdict(state.bag)
    assert state.face_down == tuple(range(30))
    assert (state.level, state.life, state.meat) == (1, 1, 0)
    assert (state.has_key, state.has_door, state.phase) == (False, False, "explore")
    assert (state.seats, state.to_move, state.ply, state.pending) == (2, TRAVELLER, 0, None)
    assert (state.winner, state.over) == (None, False)


def test_a_shuffle_needs_dice_and_hand_set_coins_use_none():
    with pytest.raises(InvalidArgumentError, match="Seeded"):
        crawl.new()
    state = level("trap")
    assert crawl.new(state.rules, Dice(), coins=["trap", "key", "door"]) == state


def test_in_the_chaotic_layout_any_coin_may_be_taken():
    state = level("empty " * 28, layout="chaotic")
    assert free(state) == list(range(30))
    assert free(crawl.step(state, Flip(14), Dice())[0]) == [*range(14), *range(15, 30)]


def test_in_the_ordered_layout_only_the_rim_is_free_at_first():
    assert free(level("empty " * 28)) == [*range(7), 11, 12, 17, 18, *range(23, 30)]


def test_an_enclosed_coin_is_refused_with_the_free_slots():
    with pytest.raises(IllegalActionError, match=r"enclosed.*0-6, 11, 12, 17, 18, 23-29"):
        crawl.step(level("empty " * 28), Flip(14), Dice())


@pytest.mark.parametrize(
    ("taken", "freed"),
    [(1, True), (3, True), (5, True), (7, True), (0, False), (2, False), (6, False), (8, False)],
)
def test_a_coin_is_freed_by_a_gap_at_its_side_but_not_at_its_corner(taken, freed):
    state, _ = crawl.step(level("empty " * 7, columns=3), Flip(taken), Dice())
    assert (4 in free(state)) == freed


def test_a_hole_in_the_middle_frees_the_coins_round_it():
    state = attrs.evolve(
        level("empty " * 23, columns=5),
        face_down=[*range(12), *range(13, 25)],
        bag=Bag(key=1, door=1, empty=22),
    )
    assert set(state.face_down) - set(free(state)) == {6, 8, 16, 18}


def test_a_short_last_row_leaves_the_coins_above_the_gap_free():
    state = level("empty " * 12)
    assert set(range(14)) - set(free(state)) == {7}


@pytest.mark.parametrize("columns", [1, 2, 15, 100])
def test_no_coin_is_enclosed_in_under_three_rows_or_columns(columns):
    assert free(level("empty " * 28, columns=columns)) == list(range(30))


@pytest.mark.parametrize("layout", ["ordered", "chaotic"])
@pytest.mark.parametrize("slot", [0, 3, -1, 99])
def test_only_a_slot_with_a_coin_can_be_flipped(layout, slot):
    state, _ = flip(level("empty", layout=layout), "empty")
    with pytest.raises(IllegalActionError, match=rf"slot={slot}.*no coin.*1, 2"):
        crawl.step(state, Flip(slot), Dice())


def test_an_empty_coin_only_leaves_the_table():
    before = level("trap empty empty")
    state, events = crawl.step(before, Flip(1), Dice())
    assert events == (Flipped(1, "empty"),)
    assert state == attrs.evolve(
        before, ply=1, face_down=(0, 2, 3, 4), bag=Bag(key=1, door=1, trap=1, empty=1)
    )


def test_a_heart_gives_a_life_and_is_wasted_at_the_highest():
    state, events = flip(level("heart heart", life=5), "heart")
    assert (state.life, events) == (6, [Healed(6)])
    state, events = flip(state, "heart")
    assert (state.life, events) == (6, [Wasted("heart")])


def test_the_highest_life_is_an_option():
    assert flip(level("heart heart", max_life=2), "heart", "heart")[0].life == 2


def test_meat_is_kept_and_eating_is_the_last_action():
    state, events = flip(level("meat meat"), "meat", "meat")
    assert (state.meat, state.life, events) == (2, 1, [])
    assert crawl.legal_actions(state) == (Flip(2), Flip(3), Eat())


@pytest.mark.parametrize("face", [1, 2, 3])
def test_meat_costs_a_life_on_1_to_3(face):
    before, _ = flip(level("meat meat", life=2), "meat", "meat")
    state, events = eat(before, face)
    assert state == attrs.evolve(before, ply=3, life=1, meat=1)
    assert events == (Rolled(TRAVELLER, (face,)), Ate(True), Hurt(1))


@pytest.mark.parametrize("face", [4, 5, 6])
def test_meat_gives_a_life_on_4_to_6(face):
    before, _ = flip(level("meat"), "meat")
    state, events = eat(before, face)
    assert state == attrs.evolve(before, ply=2, life=2, meat=0)
    assert events == (Rolled(TRAVELLER, (face,)), Ate(False), Healed(2))


def test_good_meat_is_wasted_at_the_highest_life():
    state, events = eat(flip(level("meat", life=6), "meat")[0], 4)
    assert (state.life, state.meat, events[1:]) == (6, 0, (Ate(False), Wasted("meat")))


def test_meat_can_kill():
    state, events = eat(flip(level("meat"), "meat")[0], 3)
    assert events[1:] == (Ate(True), *DEATH)
    assert (state.life, state.meat, state.to_move) == (0, 0, TRAVELLER)
    assert (state.over, state.phase, state.winner) == (True, "over", DUNGEON)


@pytest.mark.parametrize("coin", ["empty", "trap"])
def test_there_is_no_eating_without_meat(coin):
    with pytest.raises(IllegalActionError, match="no meat"):
        eat(flip(level("empty trap meat"), coin)[0], 4)


def test_there_is_nothing_to_roll_for_while_exploring():
    with pytest.raises(IllegalActionError, match=r"Flip.*0, 1"):
        roll(level(""), 1)


def test_a_trap_calls_for_the_travellers_roll():
    state, events = flip(level("trap"), "trap")
    assert (state.phase, state.to_move, events) == ("trap", TRAVELLER, [])
    assert crawl.legal_actions(state) == (Roll(),)
    with pytest.raises(IllegalActionError, match=r"trap.*Roll\(\)"):
        crawl.step(state, Flip(1), Dice())


@pytest.mark.parametrize("face", [1, 2])
def test_a_trap_fires_on_1_and_2_and_costs_one_life(face):
    before, _ = flip(level("trap", life=3), "trap")
    state, events = roll(before, face)
    assert state == attrs.evolve(before, ply=2, phase="explore", life=2)
    assert events == (Rolled(TRAVELLER, (face,)), TrapFired(), Hurt(2))


@pytest.mark.parametrize("face", [3, 4, 5, 6])
def test_a_trap_misses_on_3_to_6(face):
    before, _ = flip(level("trap"), "trap")
    state, events = roll(before, face)
    assert state == attrs.evolve(before, ply=2, phase="explore")
    assert events == (Rolled(TRAVELLER, (face,)), TrapMissed())


@pytest.mark.parametrize("up_to", range(7))
def test_trap_up_to_is_the_highest_face_that_fires(up_to):
    state, _ = flip(level("trap", trap_up_to=up_to), "trap")
    fired = [face for face in range(1, 7) if TrapFired() in roll(state, face)[1]]
    assert fired == list(range(1, up_to + 1))


def test_a_trap_can_kill():
    state, events = roll(flip(level("trap"), "trap")[0], 2)
    assert events[1:] == (TrapFired(), *DEATH)
    assert (state.over, state.phase, state.life, state.to_move) == (True, "over", 0, TRAVELLER)


def test_the_traveller_may_eat_before_a_traps_roll():
    state, _ = flip(level("meat trap"), "meat", "trap")
    assert crawl.legal_actions(state) == (Roll(), Eat())
    state, _ = eat(state, 6)
    assert (state.phase, state.life, crawl.legal_actions(state)) == ("trap", 2, (Roll(),))
    assert roll(state, 1)[0].life == 1


def test_in_a_fight_the_traveller_rolls_and_then_the_dungeon():
    state, events = flip(level("monster"), "monster")
    assert (state.phase, state.to_move, state.pending, events) == ("fight", TRAVELLER, None, [])
    state, events = roll(state, 4)
    assert (state.phase, state.to_move, state.pending) == ("fight", DUNGEON, 4)
    assert events == (Rolled(TRAVELLER, (4,)),)


@pytest.mark.parametrize("ties", ["reroll", "traveller", "dungeon"])
def test_the_monster_dies_when_the_traveller_is_higher(ties):
    before, _ = flip(level("monster", ties=ties), "monster")
    state, events = roll(before, 4, 3)
    assert state == attrs.evolve(before, ply=3, phase="explore")
    assert events == (Rolled(DUNGEON, (3,)), Slew())


@pytest.mark.parametrize("ties", ["reroll", "traveller", "dungeon"])
def test_a_traveller_who_is_lower_loses_a_life_and_fights_on(ties):
    before, _ = flip(level("monster", life=2, ties=ties), "monster")
    state, events = roll(before, 4, 5)
    assert state == attrs.evolve(before, ply=3, life=1)
    assert events == (Rolled(DUNGEON, (5,)), Hurt(1))


@pytest.mark.parametrize(
    ("options", "phase", "life", "sequel"),
    [
        ({}, "fight", 3, ()),
        ({"ties": "traveller"}, "explore", 3, (Slew(),)),
        ({"ties": "dungeon"}, "fight", 2, (Hurt(2),)),
    ],
)
def test_a_tied_round_is_rolled_again_unless_ties_says_who_wins(options, phase, life, sequel):
    before, _ = flip(level("monster", life=3, **options), "monster")
    state, events = roll(before, 4, 4)
    assert state == attrs.evolve(before, ply=3, phase=phase, life=life)
    assert events == (Rolled(DUNGEON, (4,)), Tied(), *sequel)


def test_the_dungeon_wins_when_a_monster_takes_the_last_life():
    state, events = roll(flip(level("monster"), "monster")[0], 1, 6)
    assert events == (Rolled(DUNGEON, (6,)), *DEATH)
    assert (state.over, state.phase, state.winner) == (True, "over", DUNGEON)
    assert (state.life, state.pending, state.to_move) == (0, None, DUNGEON)


@pytest.mark.parametrize("action", [Eat(), Flip(2)])
def test_there_is_no_eating_or_flipping_in_a_fight(action):
    state, _ = flip(level("meat monster", life=2), "meat", "monster")
    for each in state, roll(state, 1)[0], roll(state, 1, 2)[0]:
        assert crawl.legal_actions(each) == (Roll(),)
        with pytest.raises(IllegalActionError, match=r"fight.*Roll\(\)"):
            crawl.step(each, action, Dice())


@pytest.mark.parametrize("action", [Eat(), Roll(), Flip(2)])
def test_nothing_is_allowed_after_death(action):
    state, _ = roll(flip(level("meat trap"), "meat", "trap")[0], 1)
    assert crawl.legal_actions(state) == ()
    with pytest.raises(IllegalActionError, match="over"):
        crawl.step(state, action, Dice())


def test_the_die_has_six_sides():
    with pytest.raises(InvalidRollError, match="1 to 6"):
        roll(flip(level("trap"), "trap")[0], 7)


@pytest.mark.parametrize(("one", "other"), [("key", "door"), ("door", "key")])
def test_the_second_of_key_and_door_deals_the_next_level_in_the_same_step(one, other):
    first = level("monster trap trap empty empty empty")
    state, events = flip(first, "empty", one)
    assert (state.has_key, state.has_door) == (one == "key", one == "door")
    assert (state.level, events) == (1, [])
    state, events = flip(state, other)
    assert events == [LevelBegan(2, 8)]
    assert state == attrs.evolve(first, ply=3, level=2, coins=state.coins)
    assert sorted(state.coins) == sorted(first.coins)


def test_life_and_meat_carry_over_and_their_coins_stay_out():
    state = level("meat meat meat heart heart heart heart", life=2)
    state, events = flip(state, "meat", "meat", "heart", "key", "door")
    assert (state.life, state.meat, events) == (3, 2, [LevelBegan(2, 6)])
    assert state.bag == Bag(key=1, door=1, meat=1, heart=3)
    assert Counter(state.coins) == Counter(key=1, door=1, meat=1, heart=3)
    assert state.face_down == (0, 1, 2, 3, 4, 5)


def test_eaten_meat_and_lost_hearts_are_shuffled_in_again():
    state, _ = eat(flip(level("meat heart"), "meat", "heart")[0], 1)
    assert flip(state, "key", "door")[0].bag == Bag(key=1, door=1, meat=1, heart=1)


def test_life_from_meat_keeps_hearts_out_too_but_at_most_all_of_them():
    state, _ = eat(flip(level("meat meat heart"), "meat", "meat")[0], 6)
    for each in state, eat(state, 6)[0]:
        assert flip(each, "key", "door")[0].bag.heart == 0


def test_life_below_the_start_adds_no_hearts():
    state, _ = roll(flip(level("trap heart", life=3), "trap")[0], 1)
    assert flip(state, "key", "door")[0].bag.heart == 1


def test_holding_all_the_meat_leaves_none_for_the_next_level():
    assert flip(level("meat"), "meat", "key", "door")[0].bag == Bag(key=1, door=1)


def test_under_refill_every_level_has_all_the_coins():
    first = level("meat meat heart", refill=True)
    state, _ = flip(first, "meat", "heart", "key", "door")
    assert (state.level, state.life, state.meat, state.bag) == (2, 2, 1, first.bag)


@pytest.mark.parametrize("levels", [1, 2, 3])
def test_ending_the_last_level_wins(levels):
    state, events = flip(level("monster", levels=levels), *["key", "door"] * levels)
    assert events == [Won(TRAVELLER), Ended(TRAVELLER)]
    assert (state.over, state.phase, state.winner) == (True, "over", TRAVELLER)
    assert (state.level, state.to_move, state.ply) == (levels, TRAVELLER, 2 * levels)
    assert (state.has_key, state.has_door, crawl.legal_actions(state)) == (True, True, ())


def test_another_games_action_is_no_action_here():
    state, _ = flip(level("meat"), "meat")
    with pytest.raises(InvalidActionError, match=r"Flip\(slot\), Roll\(\), crawl.Eat\(\)"):
        crawl.step(state, duel.Pick(1), Dice())


def test_a_new_level_offers_its_own_coins_and_no_others():
    state = level("empty", levels=2)
    for slot in 1, 2:
        state, _ = crawl.step(state, Flip(slot), Seeded(1))
    assert (state.level, crawl.legal_actions(state)) == (2, (Flip(0), Flip(1), Flip(2)))
