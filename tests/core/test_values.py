import copy
import enum
import os
import pickle
import subprocess
import sys
import typing

import attrs
import numpy as np
import pytest

import dicegames
from dicegames import (
    Dice,
    GameWithOdds,
    IllegalActionError,
    InvalidRulesError,
    Keyed,
    Script,
    Seeded,
    crawl,
    duel,
    tower,
)

GAMES = [tower, duel, crawl]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
RULES = {
    tower: tower.Rules(overshoot="stay"),
    duel: duel.Rules(),
    crawl: crawl.Rules(life=5),
}


def samples(game):
    """Return one value of each class that some games bring forth."""
    found = [RULES[game], game.Resigned(0), game.Answered(0, "ladder", "climb")]
    for rng in map(Seeded, range(25)):
        state = game.new(RULES[game], rng)
        while not state.over:
            action = game.legal_actions(state)[-1]
            state, events = game.step(state, action, rng)
            found += [state, action, *events]
    return {type(value): value for value in found}


@each_game
def test_every_value_is_frozen_and_hashes_compares_pickles_and_evolves(game):
    values = samples(game)
    actions = typing.get_args(game.Action) or [game.Action]
    assert set(values) == {game.Rules, game.State, *actions, *typing.get_args(game.Event)}
    for kind, value in values.items():
        assert getattr(game, kind.__name__) is kind
        for twin in attrs.evolve(value), pickle.loads(pickle.dumps(value)), copy.deepcopy(value):
            assert (twin, hash(twin), repr(twin)) == (value, hash(value), repr(value))
        assert sum(value == other for other in values.values()) == 1
        for field in attrs.fields(kind):
            with pytest.raises(attrs.exceptions.FrozenInstanceError):
                setattr(value, field.name, None)


@pytest.mark.parametrize(
    "rng", [Seeded("x"), Keyed(bytes(16), "x"), Dice(3, 2), Script(4, then=Seeded(1))], ids=repr
)
def test_pure_dice_hash_and_pickle(rng):
    twin = pickle.loads(pickle.dumps(rng))
    assert (twin, hash(twin), twin.roll(6, 0, 0)) == (rng, hash(rng), rng.roll(6, 0, 0))


def test_a_pickled_state_finds_its_equal_in_a_process_with_other_hashes():
    states = {game.new(None, Seeded(1)) for game in GAMES}
    script = (
        "import pickle, sys; from dicegames import *;"
        "states = pickle.load(sys.stdin.buffer);"
        "assert all(game.new(None, Seeded(1)) in states for game in (tower, duel, crawl))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    done = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(states), env=environment
    )
    assert done.returncode == 0


def test_values_work_in_match():
    def read(value):
        match value:
            case tower.Climbed(seat, start, end):
                return seat, start, end
            case duel.Took(seat, slot, duel.Card.KEY):
                return seat, slot
            case crawl.Flip(slot) | crawl.Flipped(slot, "trap"):
                return slot
            case crawl.State(phase="explore", rules=crawl.Rules(levels=levels)):
                return levels
            case dicegames.Roll():
                return "roll"
        return None

    assert read(tower.Climbed(1, 4, 23)) == (1, 4, 23)
    assert read(tower.Fell(1, 26, 8)) is None
    assert read(duel.Took(0, 5, "key")) == (0, 5)
    assert (read(crawl.Flip(7)), read(crawl.Flipped(8, crawl.Coin.TRAP))) == (7, 8)
    assert read(duel.Pick(7)) is None
    assert (read(crawl.new(None, Seeded(1))), read(duel.Roll())) == (3, "roll")


@each_game
def test_a_game_has_the_shared_classes_and_meets_the_protocol(game):
    for name in "Roll", "Rolled", "Won", "Ended":
        assert getattr(game, name) is getattr(dicegames, name)
    assert isinstance(game, GameWithOdds)
    assert game.__name__ == f"dicegames.{game.name}"


@each_game
def test_rules_and_states_are_made_by_keyword(game):
    assert all(field.kw_only for field in attrs.fields(game.Rules) + attrs.fields(game.State))


def test_words_are_str_enums_and_their_strings_are_accepted():
    for kind in duel.Card, duel.Phase, duel.Ending, crawl.Coin, crawl.Phase:
        assert issubclass(kind, enum.StrEnum)
    state = attrs.evolve(duel.new(None, Seeded(1)), phase="book", ending="draw", cards=["key"])
    assert state.phase is duel.Phase.BOOK
    assert state.ending is duel.Ending.DRAW
    assert state.cards[0] is duel.Card.KEY
    assert crawl.Flipped(0, "meat").coin is crawl.Coin.MEAT


@each_game
def test_a_number_may_be_a_numpy_integer_but_no_bool_float_or_str(game):
    for value in game.Rules(), game.new(None, Seeded(1)):
        numbers = {k: v for k, v in attrs.asdict(value, recurse=False).items() if type(v) is int}
        assert numbers
        for name, number in numbers.items():
            stored = getattr(attrs.evolve(value, **{name: np.int16(number)}), name)
            assert (type(stored), stored) == (int, number)
            for wrong in True, np.True_, float(number), str(number), None:
                with pytest.raises(InvalidRulesError, match=name):
                    attrs.evolve(value, **{name: wrong})


def test_a_numpy_integer_is_an_int_in_actions_and_hand_set_positions():
    state = tower.new(cells=np.array([3, 5]), first=np.int8(1))
    numbers = [*state.cells, state.to_move, duel.Pick(np.int64(3)).slot]
    numbers += [crawl.Flip(np.uint8(3)).slot, duel.new(None, Seeded(1), first=np.int8(1)).to_move]
    assert numbers == [3, 5, 1, 3, 3, 1]
    assert set(map(type, numbers)) == {int}
    assert tower.view(state, np.int64(1)) == state


@each_game
@pytest.mark.parametrize("wrong", [1, 0, "no", None])
def test_a_switch_is_true_or_false(game, wrong):
    switches = [name for name, value in attrs.asdict(game.Rules()).items() if value is False]
    assert switches
    for name in switches:
        with pytest.raises(InvalidRulesError, match=f"{name} must be True or False"):
            game.Rules(**{name: wrong})


@each_game
@pytest.mark.parametrize(
    ("name", "value"), [("to_move", 2), ("winner", 2), ("ply", -1), ("extra", []), ("rules", None)]
)
def test_a_bad_shared_attribute_is_refused_by_name(game, name, value):
    state = game.new(None, Seeded(1))
    for call in game.legal_actions, game.view, game.odds:
        with pytest.raises(InvalidRulesError, match=name):
            call(attrs.evolve(state, **{name: value}))


@each_game
def test_a_variant_can_end_a_game_in_any_phase(game):
    rng = Seeded(3)
    state = game.new(RULES[game], rng)
    while not state.over:
        ended, action = attrs.evolve(state, over=True, winner=1), game.legal_actions(state)[0]
        assert (game.legal_actions(ended), game.odds(ended)) == ((), (0.0, 1.0))
        with pytest.raises(IllegalActionError, match="over"):
            game.step(ended, action, Dice())
        state, _ = game.step(state, action, rng)


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        (tower, tower.Rules(board=tower.Board({n: n + 2 for n in range(2, 9000, 3)}, 10_000))),
        (duel, duel.Rules(meat=90, life=100, late_showdown=True)),
        (crawl, crawl.Rules(empty=976, life=100, max_life=100)),
    ],
    ids=["tower", "duel", "crawl"],
)
def test_a_states_repr_fits_a_few_lines_under_the_largest_rules(game, rules):
    rng = Seeded(1)
    state = game.new(rules, rng)
    while not state.over and state.ply < 200:
        actions = game.legal_actions(state)
        state, _ = game.step(state, actions[len(actions) // 2], rng)
        assert len(repr(state)) < 800
