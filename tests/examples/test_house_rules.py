"""Each worked house rule with fed dice: alone, and with each other rule before it and after it."""

from collections import Counter
from itertools import permutations

import pytest
from crawl_rules import (
    SWORD,
    Boss,
    BossAppeared,
    Fled,
    Flee,
    Fleeing,
    SecretTrap,
    Shop,
    Snared,
    Sword,
    Tough,
    Wounded,
)
from duel_rules import BACK, THIEF, FaceDown, SecretBid, StoleKey, Thief
from tower_rules import (
    Bump,
    Bumped,
    LostTurn,
    MissedTurn,
    OptionalLadder,
    SecondChance,
    SixToEnter,
    Swamps,
    ThreeSixes,
    Waited,
)

from dicegames import (
    HIDDEN,
    Answer,
    Answered,
    Dice,
    Roll,
    Seeded,
    bots,
    crawl,
    duel,
    play,
    solve,
    tower,
    variant,
)
from tests.examples import own_actions
from tests.examples.worked import RULES, Rest, Resting, played


def with_each_other_rule(rule):
    (base,) = (game for game in RULES if rule in RULES[game])
    others = [other for other in RULES[base] if other is not rule]
    stacks = [[rule], *([rule, other] for other in others), *([other, rule] for other in others)]
    games = [variant(base, *each, name="+".join(r.__name__ for r in each)) for each in stacks]
    return pytest.mark.parametrize("game", games, ids=lambda game: game.name)


def race(game, start, *faces):
    """Throw each face. Keep it, and take any ladder, where a rule asks."""
    record = played(game, start)
    for face in faces:
        record = record.step(Roll(), Dice(face))
        while record.state.question:
            record = record.step(game.legal_actions(record.state)[0], Dice())
    return record


def open_door(game):
    """Return rules under which SixToEnter, if it is there, holds nobody back."""
    return game.Rules(entry=1) if SixToEnter in game.house_rules else None


@with_each_other_rule(SixToEnter)
def test_a_token_waits_for_a_six_and_then_moves_by_any_face(game):
    record = race(game, game.new(), 5, 4)
    assert record.state.cells == (1, 1)
    assert [event for event in record.events if type(event) is Waited] == [Waited(0), Waited(1)]
    record = race(game, record.state, 6)
    record = race(game, record.state, *[1] * record.state.to_move, 2)
    assert record.state.cells == (9, 1)


@with_each_other_rule(SixToEnter)
def test_the_face_that_lets_a_token_in_is_an_option(game):
    assert race(game, game.new(game.Rules(entry=4)), 3, 4).state.cells == (1, 5)


@with_each_other_rule(Bump)
def test_a_rival_is_bumped_also_at_the_end_of_a_ladder(game):
    record = race(game, game.new(open_door(game), cells=[2, 23]), 2)
    assert (record.state.cells, record.events[-1]) == ((23, 1), Bumped(1))


def test_nobody_is_bumped_from_the_top():
    game = variant(tower, Bump, name="bump")
    record = race(game, game.new(tower.Rules(play_on=True), cells=[98, 97]), 2, 3)
    assert (record.state.cells, record.state.finished) == ((100, 100), (0, 1))


@with_each_other_rule(ThreeSixes)
def test_the_third_six_loses_the_whole_turn(game):
    start = game.new(open_door(game), cells=[2, 50])
    assert race(game, start, 6, 6).state.cells == (14, 50)
    record = race(game, start, 6, 6, 6)
    assert (record.state.cells, record.state.to_move) == ((2, 50), 1)
    assert record.events[-1] == LostTurn(0, 2)
    assert ThreeSixes.sixes.of(record.state) == 0


@with_each_other_rule(ThreeSixes)
def test_another_face_keeps_the_gains_of_the_turn(game):
    state = race(game, game.new(open_door(game), cells=[2, 50]), 6, 6, 1).state
    assert (state.cells, state.to_move) == ((15, 50), 1)


@with_each_other_rule(SecondChance)
def test_each_player_may_roll_again_once(game):
    record = played(game, game.new(open_door(game)), "roll 1")
    assert (record.state.cells, record.state.question.answers) == ((1, 1), ("keep", "reroll"))
    moves = "second_chance:reroll 4", "roll 2", "second_chance:keep", "roll 5"
    state = played(game, record.state, *moves).state
    assert (state.cells, game.legal_actions(state)) == ((10, 3), (Roll(),))
    assert SecondChance.spent.of(state) == (0,)


def test_a_question_gives_the_odds_that_the_same_rule_had_with_actions_of_its_own():
    rules = tower.Rules(board=tower.Board({3: 7, 8: 2}, size=10), sides=3)
    new, old = (
        variant(tower, rule, name="again") for rule in (SecondChance, own_actions.SecondChance)
    )
    assert solve(new, new.new(rules)) == pytest.approx(solve(old, old.new(rules)), abs=1e-12)


@with_each_other_rule(OptionalLadder)
@pytest.mark.parametrize(("answer", "cell"), [("climb", 23), ("stay", 4)])
def test_a_player_may_stay_at_the_foot_of_a_ladder(game, answer, cell):
    keep = ["second_chance:keep"] * (SecondChance in game.house_rules)
    state = played(game, game.new(open_door(game)), "roll 3", *keep).state
    assert (state.cells, state.to_move, state.question.name) == ((4, 1), 0, "ladder")
    state = played(game, state, f"ladder:{answer}").state
    assert (state.cells, state.to_move, state.question) == ((cell, 1), 1, None)


@with_each_other_rule(Swamps)
def test_a_swamp_costs_the_next_turn(game):
    record = race(game, game.new(game.Rules(open_door(game), swamps=[2, 9])), 1, 2)
    assert (record.events[-1], record.state.to_move) == (MissedTurn(0), 1)
    assert race(game, record.state, 2).state.to_move == 0


def table(game, *cards):
    """Lay these cards first, and the rest of the deck after them. Red moves first."""
    start = game.new(None, Seeded(0))
    rest = Counter(FaceDown.unseen.of(start) or start.cards) - Counter(cards)
    return game.new(cards=[*cards, *rest.elements()], first=0)


@with_each_other_rule(Thief)
def test_the_thief_steals_the_key(game):
    start = table(game, "meat", "key", "x-thief")  # Blue's 11 counts back to slot 2, of 13.
    record = played(game, start, "roll 1 1", "roll 5 6")
    assert record.events[-2:] == (duel.Took(1, 2, THIEF), StoleKey(1))
    assert [player.has_key for player in record.state.players] == [False, True]


@with_each_other_rule(Thief)
def test_the_thief_does_nothing_while_the_key_lies_on_the_table(game):
    record = played(game, table(game, "meat", "x-thief"), "roll 1 1")
    assert record.events[1:] == (duel.Took(0, 1, THIEF),)


@with_each_other_rule(FaceDown)
def test_the_table_has_only_backs_and_is_the_same_for_every_seed(game):
    (start,) = {game.new(None, Seeded(seed)) for seed in range(5)}
    assert set(start.cards) == {BACK}


@with_each_other_rule(FaceDown)
def test_a_card_is_drawn_with_its_share_of_the_deck(game):
    state = game.new(first=0)
    chances = Counter()
    for face in range(1, len(state.cards) + 1):
        chances[game.step(state, Roll(), Dice(1, 1, face))[1][1].card] += 1
    assert chances == Counter(table(game).cards)


def test_a_card_that_was_drawn_is_not_drawn_again():
    game = variant(duel, FaceDown, name="blind")
    record = played(game, game.new(first=0), "roll 1 1 2", "roll 1 1 2")
    assert [player.taken for player in record.state.players] == [("door",), ("heart",)]


@with_each_other_rule(Resting)
def test_a_wounded_player_may_rest_once(game):
    start = table(game, "meat", "skull", "meat")
    state = played(
        game, start, "roll 1 1", "roll 6 6" if THIEF in start.cards else "roll 5 6"
    ).state
    assert game.legal_actions(state) == (Roll(), Rest())
    state = played(game, state, "rest").state
    assert (state.players[0].life, state.to_move) == (2, 1)


@with_each_other_rule(SecretBid)
def test_a_bid_of_life_adds_to_the_die_in_the_showdown(game):
    start = table(game, "meat", "key", "door")
    state = played(
        game, start, "roll 1 1", "roll 5 6" if THIEF in start.cards else "roll 4 6"
    ).state
    assert (state.phase, state.to_move, state.question.answers) == ("showdown", 0, (0, 1))
    record = played(game, state, "bid:1", "bid:0", "roll 6")
    assert record.events[:2] == (Answered(0, "bid", None), Answered(1, "bid", None))
    assert SecretBid.bids.of(game.view(record.moves[0].state, 1)) == (HIDDEN, 0)
    assert record.events[-1] == duel.Hurt(0, 1)
    assert (record.state.pending, record.state.players[0].life) == (7, 1)
    assert played(game, record.state, "roll 6").state.winner == 0


def level(game, *coins, **options):
    """Lay these coins first, and the rest of the level after them."""
    one_blow = {"blows": 1} if Tough in game.house_rules else {}
    rules = game.Rules(life=3, layout="chaotic", **one_blow | options)
    rest = Counter(game.new(rules, Seeded(0)).coins) - Counter(coins)
    state = game.new(rules, coins=[*coins, *rest.elements()])
    return played(game, state, f"plant:{state.face_down[-1]}").state if state.question else state


@with_each_other_rule(Sword)
def test_the_sword_turns_a_tie_into_a_win(game):
    start = level(game, "monster", "x-sword")
    assert start.own_coins == (SWORD,)
    assert played(game, start, "flip:0", "roll 3", "roll 3").events[-1] == crawl.Tied()
    record = played(game, start, "flip:1", "flip:0", "roll 3", "roll 3")
    assert (record.events[-1], record.state.own_coins) == (crawl.Slew(), ())


@with_each_other_rule(Sword)
@pytest.mark.parametrize(("found", "dealt"), [([], (SWORD,)), (["flip:2"], ())])
def test_the_sword_is_dealt_until_it_is_found(game, found, dealt):
    record = played(game, level(game, "key", "door", "x-sword"), *found, "flip:0")
    state = record.step(crawl.Flip(1), Seeded(1)).state
    assert (state.level, state.own_coins, Sword.armed.of(state)) == (2, dealt, bool(found))


@with_each_other_rule(Tough)
def test_each_monster_takes_all_its_blows(game):
    blow = "roll 6", "roll 1"
    record = played(game, level(game, "monster", "monster", blows=2), "flip:0", *blow)
    assert (record.events[-1], record.state.phase) == (Wounded(1), "fight")
    record = played(game, record.state, *blow, "flip:1", *blow)
    assert [type(event) for event in record.events if type(event) in (crawl.Slew, Wounded)] == [
        crawl.Slew,
        Wounded,
    ]


@with_each_other_rule(Fleeing)
def test_fleeing_costs_a_life_and_only_comes_before_a_round(game):
    record = played(game, level(game, "monster"), "flip:0")
    assert game.legal_actions(record.state) == (Roll(), Flee())
    assert game.legal_actions(played(game, record.state, "roll 1").state) == (Roll(),)
    record = played(game, record.state, "flee")
    assert (record.events, record.state.phase) == ((Fled(), crawl.Hurt(2)), "explore")


def test_fleeing_on_the_last_life_is_a_death_like_any_other():
    game = variant(crawl, Fleeing, name="fleeing")
    start = game.new(crawl.Rules(monsters=1, traps=0, meat=0, hearts=0, empty=0), Dice(1, 2))
    record = played(game, start, f"flip:{start.coins.index('monster')}", "flee")
    assert record.events[-3:] == (crawl.Died(), crawl.Won(1), crawl.Ended(1))
    assert (record.state.phase, record.state.over) == ("over", True)


BLOW = "roll 6", "roll 1"


@with_each_other_rule(Shop)
def test_gold_from_monsters_buys_hearts_and_meat_between_levels(game):
    start = level(game, "monster", "monster", "key", "door")
    record = played(game, start, "flip:0", *BLOW, "flip:1", *BLOW, "flip:2")
    state = record.step(crawl.Flip(3), Seeded(1)).state
    assert (state.level, Shop.gold.of(state), state.question.name) == (2, 2, "shop")
    left = played(game, state, "shop:leave").state
    assert (Shop.gold.of(left), left.question) == (2, None)
    spent = played(game, state, "shop:heart", "shop:meat").state
    assert (Shop.gold.of(spent), spent.life, spent.meat, spent.question) == (0, 4, 1, None)


@with_each_other_rule(Boss)
def test_a_boss_guards_the_last_door(game):
    record = played(game, level(game, "key", "door", levels=1), "flip:0", "flip:1")
    assert (record.events[-1], record.state.phase) == (BossAppeared(), "fight")
    assert played(game, record.state, "roll 1", "roll 6").state.life == 2
    assert played(game, record.state, *BLOW).state.winner == 0


@pytest.mark.parametrize("rules", [(Boss, Fleeing), (Fleeing, Boss)])
def test_fleeing_from_the_boss_only_meets_it_again(rules):
    game = variant(crawl, *rules, name="no way round")
    record = played(game, level(game, "key", "door", levels=1), "flip:0", "flip:1", "flee")
    assert (record.events[-1], record.state.life) == (BossAppeared(), 2)


@with_each_other_rule(SecretTrap)
def test_the_dungeon_plants_a_trap_that_the_traveller_cannot_see(game):
    start = game.new(game.Rules(life=3), Seeded(1))
    assert (start.to_move, game.legal_actions(start)[0]) == (1, Answer("plant", 0))
    here, there = (played(game, start, f"plant:{slot}") for slot in (0, 1))
    assert (game.view(here.state, 0), here.events) == (game.view(there.state, 0), there.events)
    assert played(game, here.state, "flip:0").events[:2] == (Snared(), crawl.Hurt(2))
    assert Snared() not in played(game, there.state, "flip:0").events


@pytest.mark.parametrize("base", RULES, ids=lambda base: base.name)
def test_every_pair_of_rules_plays_to_the_end_in_both_orders(base):
    for pair in permutations(RULES[base], 2):
        game = variant(base, *pair, name="pair", rules=crawl.EVEN if base is crawl else None)
        assert all(play(game, bots.random, Seeded(seed)).state.over for seed in range(6))
