"""What a referee does for a house rule, and what a variant of house rules is."""

import copy
import multiprocessing
import pickle
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import attrs
import pytest
from crawl_rules import Flee, Fleeing, Sword, Tough
from duel_rules import Thief
from tower_rules import Bump, ThreeSixes

from dicegames import (
    Dice,
    Ended,
    Game,
    GameWithOdds,
    IllegalActionError,
    InvalidActionError,
    InvalidArgumentError,
    InvalidRulesError,
    Memory,
    Record,
    Roll,
    Rolled,
    Seeded,
    Variant,
    Won,
    bots,
    crawl,
    duel,
    dumps,
    loads,
    play,
    simulate,
    tower,
    variant,
)
from tests.examples.worked import STACKS, crawl_stack, played

each_stack = pytest.mark.parametrize("game", STACKS, ids=lambda game: game.name)
each_game = pytest.mark.parametrize("game", [tower, duel, crawl, *STACKS], ids=lambda g: g.name)


def rule(base, **methods):
    return variant(base, type("Rule", (base.Referee,), methods), name="rule")


class Asked:
    """Dice that show 1, and note each place that they are asked about."""

    def __init__(self):
        self.places = []

    def roll(self, sides, ply, index):
        self.places.append((sides, ply, index))
        return 1


# The variant


@pytest.mark.parametrize("base", [tower, duel, crawl], ids=lambda game: game.name)
def test_a_rule_that_only_calls_super_changes_nothing(base):
    game = rule(base, act=lambda self, action: base.Referee.act(self, action))
    for seed in range(10):
        assert (
            play(game, bots.random, Seeded(seed)).moves
            == play(base, bots.random, Seeded(seed)).moves
        )
    assert isinstance(game, Game)
    assert isinstance(game, Variant)
    assert not isinstance(game, GameWithOdds)
    assert (game.State, game.Rules(), game.base) == (base.State, base.Rules(), base)


def test_the_first_rule_has_the_first_say_and_the_bases_rules_the_last():
    def telling(word):
        class Telling(tower.Referee):
            def move(self, faces):
                self.tell(word)
                super().move(faces)

        return Telling

    inner = variant(tower, telling("third"), name="inner")
    game = variant(inner, telling("first"), telling("second"), name="outer")
    assert game.step(game.new(), Roll(), Dice(1))[1][1:4] == ("first", "second", "third")
    assert game.house_rules[2:] == inner.house_rules


def test_functions_may_wrap_house_rules():
    def step(state, action, rng):
        return crawl_stack.step(state, action, Dice(6) if action == Roll() else rng)

    game = variant(crawl_stack, name="sixes", step=step)
    assert game.new(game.Rules(blows=3), Seeded(1)).own_coins == ("x-sword",)
    assert (game.house_rules, set(game.memories)) == ((Sword, Tough, Fleeing), {"armed", "wounds"})
    assert game.every_action(game.new(None, Seeded(1)))[-3:] == (Roll(), crawl.Eat(), Flee())


@each_stack
@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]
)
def test_a_variant_and_its_records_pickle(game, clone):
    record = play(game, bots.random, Seeded(3))
    assert (clone(game), hash(clone(game)), clone(record)) == (game, hash(game), record)


def test_a_spawned_worker_plays_the_same_games():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for game in STACKS:
            there = simulate(game, bots.random, 10, 1, executor=pool)
            assert there == simulate(game, bots.random, 10, 1)


@each_stack
def test_a_game_saved_at_any_move_goes_on_as_it_would_have(game):
    rng = Seeded(5)
    whole = play(
        game, bots.random, rng, game.Rules(crawl.EVEN, blows=3) if game is crawl_stack else None
    )
    assert any(move.state.extra or game.view(move.state).extra for move in whole.moves)
    for back in range(1, len(whole.moves), 7):
        part = whole.undo(back)
        assert loads(dumps(part), variants=[game]).play(bots.random, rng) == whole
        state = loads(dumps(part.state), game.State)
        assert Record(game, state).play(bots.random, rng).state == whole.state
        assert loads(dumps(game.view(state))) == game.view(part.state)


@each_game
def test_a_step_leaves_its_input_and_all_earlier_states_untouched(game):
    rng = Seeded(2)
    states, texts = [game.new(None, rng)], []
    while not states[-1].over:
        state = states[-1]
        texts.append(dumps(state))
        game.view(state)
        results = [game.step(state, action, rng) for action in game.legal_actions(state)[:2] * 2]
        assert results[: len(results) // 2] == results[len(results) // 2 :]
        states.append(results[-1][0])
    assert list(map(dumps, states[:-1])) == texts


def test_a_referee_that_a_rule_keeps_cannot_change_the_game():
    kept = []
    game = rule(duel, settle=lambda self: (kept.append(self), duel.Referee.settle(self)))
    state, _ = game.step(game.new(None, Seeded(1), first=0), Roll(), Dice(1, 1))
    text, following = dumps(state), game.step(copy.copy(state), Roll(), Dice(1, 2))
    kept[0].me.life, kept[0].cards[:] = 50, []
    assert (dumps(state), game.step(state, Roll(), Dice(1, 2))) == (text, following)


@each_game
def test_threads_that_step_the_same_states_get_the_same_results(game):
    def run(seed):
        return play(game, bots.random, Seeded(seed % 2)).moves

    start = game.new(None, Seeded(0))
    wanted = [run(0), run(1)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(run, range(12))) == wanted * 6
            action = game.legal_actions(start)[0]
            assert (
                len(set(pool.map(game.step, [start] * 200, [action] * 200, [Seeded(1)] * 200))) == 1
            )
    finally:
        sys.setswitchinterval(interval)


# The bookkeeping


def test_rolls_are_numbered_in_the_order_asked_a_shuffles_too():
    def leave_level(self):
        self.roll(20)
        crawl.Referee.leave_level(self)
        self.throw(2, sides=4)

    game = rule(crawl, leave_level=leave_level, set_up=lambda self: self.roll(8))
    rules, dice = crawl.Rules(monsters=0, traps=0, meat=0, hearts=0, empty=1), Asked()
    game.new(rules, dice)
    assert dice.places == [(3, -1, 0), (2, -1, 1), (8, -1, 2)]
    state, dice = played(game, game.new(rules, Dice(3, 2, 1)), "flip:0").state, Asked()
    assert game.step(state, crawl.Flip(1), dice)[1][-1] == Rolled(0, (1, 1))
    assert dice.places == [(20, 1, 0), (3, 1, 1), (2, 1, 2), (4, 1, 3), (4, 1, 4)]

    class Plain:
        roll = staticmethod(Seeded(4).roll)

    assert game.step(state, crawl.Flip(1), Seeded(4)) == game.step(state, crawl.Flip(1), Plain())


def test_ended_comes_last_and_the_last_mover_stays_to_move():
    def move(self, faces):
        self.win(1)
        self.end()
        self.pass_turn()
        self.tell("after the end")

    game = rule(tower, move=move)
    state, events = game.step(game.new(), Roll(), Dice(1))
    assert events[1:] == (Won(1), "after the end", Ended(1))
    assert (state.ply, state.to_move, state.winner, state.over) == (1, 0, 1, True)


def test_hurt_and_heal_do_nothing_to_the_dead():
    def duel_apply(self, card):
        for _ in range(3):
            self.hurt(1)
        self.heal(1)

    def crawl_apply(self, coin):
        self.hurt()
        self.hurt()
        self.heal(coin)

    game = rule(duel, apply=duel_apply)
    events = game.step(game.new(None, Seeded(1), first=0), Roll(), Seeded(1))[1]
    assert events[2:] == (duel.Hurt(1, 1), duel.Hurt(1, 0), duel.Died(1))
    game = rule(crawl, apply=crawl_apply)
    events = game.step(game.new(None, Seeded(1)), crawl.Flip(0), Dice())[1]
    assert events[1:] == (crawl.Hurt(0), crawl.Died(), Won(1), Ended(1))


def test_settle_sees_the_death_of_the_rival_too():
    game = rule(duel, apply=lambda self, card: self.die(1))
    start = game.new(
        duel.Rules(survivor_wins=True), cards=duel.Referee.deck(duel.new(None, Seeded(0))), first=0
    )
    state, _ = game.step(start, Roll(), Dice(3, 3))
    assert (state.winner, state.ending) == (0, "survivor")


@pytest.mark.parametrize(
    ("cell", "steps", "path"), [(9, -2, (8, 7)), (3, -5, (2, 1)), (1, -1, ()), (9, 0, ())]
)
def test_a_token_walks_backwards_no_further_than_the_start(cell, steps, path):
    game = rule(tower, move=lambda self, faces: self.tell(self.walk(steps)))
    state, events = game.step(game.new(cells=[cell, 1]), Roll(), Dice(1))
    assert events[1:] == ((tower.Moved(0, cell, path[-1], path), True) if path else (False,))
    assert state.cells[0] == (cell, *path)[-1]


def test_passing_the_turn_twice_skips_a_seat():
    game = rule(tower, land=lambda self: self.pass_turn())
    assert game.step(game.new(tower.Rules(players=3)), Roll(), Dice(1))[0].to_move == 2


def test_a_coin_of_ones_own_that_gives_the_key_can_end_a_level():
    def apply(self, coin):
        self.has_key |= coin == "x-pick"
        crawl.Referee.apply(self, coin)

    game = rule(crawl, apply=apply, stock=lambda self: ["door", "x-pick", "key"])
    start = game.new(crawl.Rules(levels=1), coins=["door", "x-pick", "key"])
    assert played(game, start, "flip:0", "flip:1").state.winner == 0


def test_strings_are_accepted_for_enums():
    def apply(self, card):
        self.phase, self.cards[0] = "book", "x-joker"
        self.me.taken += ("key",)

    game = rule(duel, apply=apply, deck=lambda self: ["meat", "meat", "key", "door"])
    state, _ = game.step(game.new(None, Dice(4, 3, 2), first=0), Roll(), Dice(1, 1))
    assert state.phase is duel.Phase.BOOK
    assert state.cards[0] is duel.Card("x-joker")
    assert state.players[0].taken[-1] is duel.Card.KEY


def test_a_table_set_by_hand_must_match_the_rules_deck():
    game = variant(duel, Thief, name="thief")
    with pytest.raises(InvalidRulesError, match="0 of 'x-thief' where the rules have 1"):
        game.new(cards=duel.new(None, Seeded(1)).cards)


# Legality


def test_a_listed_class_is_illegal_when_refused_and_any_other_invalid():
    state = crawl_stack.new(None, Seeded(1))
    with pytest.raises(IllegalActionError, match=r"Flee\(\) is not allowed"):
        crawl_stack.step(state, Flee(), Dice())
    for junk in duel.Pick(0), "flee", Flee:
        with pytest.raises(InvalidActionError, match=r"crawl.Eat\(\), Flee\(\)"):
            crawl_stack.step(state, junk, Dice())


def test_actions_alone_decides_what_is_legal():
    game = rule(crawl, actions=lambda self: [crawl.Flip(14)])
    state = game.new(None, Seeded(1))
    assert game.step(state, crawl.Flip(14), Dice())[1][0].slot == 14
    with pytest.raises(IllegalActionError, match="house rules forbid"):
        game.step(state, crawl.Flip(0), Dice())


def test_a_stock_that_rolls_does_not_get_in_the_way_of_a_refusal():
    game = rule(crawl, stock=lambda self: ["key", "door"] + ["trap"] * self.roll(6))
    with pytest.raises(IllegalActionError, match="no meat"):
        game.step(game.new(None, Seeded(1)), crawl.Eat(), Dice())


# Memories


def test_memories_are_sorted_pairs_with_defaults_left_out():
    game = variant(tower, ThreeSixes, name="sixes")
    states = [move.state for move in played(game, game.new(), "roll 6", "roll 1").moves]
    assert [state.extra for state in (game.new(), *states)] == [
        None,
        (("home", 1), ("sixes", 1)),
        None,
    ]
    assert [ThreeSixes.sixes.of(state) for state in states] == [1, 0]


@pytest.mark.parametrize("extra", [7, ("sixes", 1), (("other", 1),), (("home", 1), ("home", 2))])
def test_a_foreign_extra_is_refused_only_where_there_are_memories(extra):
    state = attrs.evolve(tower.new(), extra=extra)
    assert variant(tower, Bump, name="bump").step(state, Roll(), Dice(1))[0].extra == extra
    with pytest.raises(InvalidRulesError, match=r"extra=.* is foreign to .* ThreeSixes"):
        Record(variant(tower, ThreeSixes, name="sixes"), state)


def test_a_front_ends_note_is_carried_beside_the_memories():
    game, note = variant(tower, ThreeSixes, name="sixes"), ("my app", (1, "two"))
    record = played(game, attrs.evolve(game.new(), extra=(note,)), "roll 6", "roll 1")
    extras = [move.state.extra for move in record.moves]
    assert extras == [(("home", 1), note, ("sixes", 1)), (note,)]


def test_a_memory_refuses_a_default_that_could_change_and_a_state_that_is_not_its_own():
    with pytest.raises(InvalidArgumentError, match=r"hashable, like a tuple, not \[\]"):
        Memory([])
    with pytest.raises(InvalidRulesError, match="armed cannot be read from extra=7"):
        Sword.armed.of(attrs.evolve(tower.new(), extra=7))
    with pytest.raises(InvalidArgumentError, match="must be a state"):
        Sword.armed.of(crawl.EVEN)


# Endings


def test_a_game_that_is_decided_stays_decided():
    def flip(self, slot):
        crawl.Referee.flip(self, slot)
        if slot == 1:
            self.hurt()
            self.die()
            self.win(1)

    def apply(self, coin):
        self.hurt()
        self.leave_level()

    rules = crawl.Rules(levels=1, monsters=0, traps=0, meat=0, hearts=0, empty=0)
    start = crawl.new(rules, coins=["key", "door"])
    won = played(rule(crawl, flip=flip), start, "flip:0", "flip:1")
    assert (won.events[2:], won.state.life) == ((Won(0), Ended(0)), 1)
    lost = played(rule(crawl, apply=apply), start, "flip:0")
    assert lost.events[1:] == (crawl.Hurt(0), crawl.Died(), Won(1), Ended(1))


def test_a_key_that_a_monster_drops_ends_the_level():
    def slay(self):
        crawl.Referee.slay(self)
        self.has_key = True

    game = rule(crawl, slay=slay, stock=lambda self: ["door", "monster", "key"])
    start = game.new(crawl.Rules(levels=1), coins=["door", "monster", "key"])
    assert played(game, start, "flip:0", "flip:1", "roll 6", "roll 1").state.winner == 0


@pytest.mark.parametrize("leaves", [True, False])
def test_leave_level_is_called_once(leaves):
    def leave_level(self):
        self.meat += 1
        if leaves:
            crawl.Referee.leave_level(self)

    game = rule(crawl, leave_level=leave_level, stock=lambda self: ["door", "key", "key"])
    start = game.new(crawl.Rules(levels=1), coins=["door", "key", "key"])
    state = played(game, start, "flip:0", "flip:1").state
    assert (state.meat, state.over) == (1, leaves)
