"""What a wrapper's functions may do with the states that they get and return."""

import pickle
from pathlib import Path
from types import SimpleNamespace

import attrs
import pytest

from dicegames import (
    Answer,
    Dice,
    InvalidRulesError,
    Memory,
    Record,
    Roll,
    Seeded,
    bots,
    loads,
    play,
    question,
    tower,
    variant,
)
from tests.examples.worked import optional_ladder, played


def middle_step(state, action, rng):
    return middle.step(state, action, rng)


middle = variant(optional_ladder, name="middle", step=optional_ladder.step)
outer = variant(middle, name="outer", step=middle_step)


def test_a_stack_of_wrappers_plays_on_after_pickling():
    record = play(outer, bots.random, Seeded(1))
    resumed = pickle.loads(pickle.dumps(record.undo(9))).play(bots.random, Seeded(1))
    assert resumed.moves == record.moves


@pytest.mark.parametrize("root", [tower, optional_ladder])
def test_a_function_may_pass_its_states_to_any_game_down_to_the_referees(root):
    def step(state, action, rng):
        after, events = base.step(state, action, rng)
        assert len({each.legal_actions(after) for each in (root, base, game)}) == 1
        return after, events

    base = variant(root, name="base", step=root.step)
    game = variant(base, name="top", step=step)
    assert game.step(game.new(), Roll(), Dice(3))[0].variant.name == "top"


@pytest.mark.parametrize("base", [optional_ladder, middle])
def test_any_other_caller_cannot_pass_a_state_of_the_base(base):
    with pytest.raises(InvalidRulesError, match=f"belongs to '{base.name}'"):
        outer.step(base.new(), Roll(), Dice(1))


def test_a_wrapper_cannot_skip_the_house_rules_beneath_it():
    game = variant(optional_ladder, name="careless", step=tower.step)
    with pytest.raises(InvalidRulesError, match="belongs to 'optional_ladder'"):
        game.step(game.new(), Roll(), Dice(3))


def test_a_state_shows_nothing_if_the_base_makes_its_own_views():
    def view(state, seat=None):
        return attrs.evolve(state, cells=(1, 1))

    base = SimpleNamespace(
        **{name: getattr(tower, name) for name in tower.__all__} | {"view": view}
    )
    state = variant(base, name="fog").new(cells=[57, 1])
    assert ("57" in repr(state), state._repr_svg_()) == (False, None)


def rebuilt(state):
    names = "rules", "ply", "to_move", "winner", "over", "cells", "finished", "extra"
    return tower.State(**{name: getattr(state, name) for name in names})


def rebuilding(base, step=None):
    def rebuild(state, action, rng):
        after, events = (step or base.step)(state, action, rng)
        return rebuilt(after), events

    return variant(base, name="rebuilding", step=rebuild)


def test_a_new_state_keeps_who_has_resigned():
    game = rebuilding(tower)
    record = Record(game, game.new(tower.Rules(players=3))).resign(1).play(bots.random, Seeded(1))
    assert {move.state.resigned for move in record.moves} == {(1,)}


@pytest.mark.parametrize("base", [optional_ladder, middle])
def test_a_new_state_keeps_an_open_question(base):
    game = rebuilding(base)
    record = played(game, game.new(), "roll 3")
    assert record.state.question.name == "ladder"
    after = record.step(Answer("ladder", "climb"), Dice()).state
    assert (after.cells, after.question, after.variant.name) == ((23, 1), None, "rebuilding")


@pytest.mark.parametrize(("faces", "asks"), [([3], True), ([3, 1], True), ([5, 3], False)])
def test_the_question_is_that_of_the_move_that_the_function_chose(faces, asks):
    def best(state, action, rng):
        results = [optional_ladder.step(state, action, Dice(face)) for face in faces]
        return max(results, key=lambda result: result[0].cells)

    game = rebuilding(optional_ladder, best)
    assert (game.step(game.new(), Roll(), Seeded(0))[0].question is not None) == asks


class Tie(tower.Referee):
    def set_up(self):
        self.ask(self.ready, seat=1)

    @question(True)
    def ready(self, answer):
        self.win(0, 1)
        self.end([4, 4])


def test_a_new_first_state_keeps_the_question_of_set_up():
    base = variant(tower, Tie, name="tie")
    game = variant(base, name="rebuilding", new=lambda rules, rng: rebuilt(base.new(rules, rng)))
    assert game.legal_actions(game.new()) == (Answer("ready", True),)


def test_a_new_state_keeps_the_winners_and_the_scores():
    state = play(rebuilding(variant(tower, Tie, name="tie")), bots.random, Seeded(1)).state
    assert (state.winners, state.scores) == ((0, 1), (4, 4))


@pytest.mark.parametrize("base", [tower, optional_ladder, middle])
def test_a_new_state_that_is_passed_to_the_base_keeps_who_has_resigned(base):
    game = variant(base, name="early", step=lambda state, *args: base.step(rebuilt(state), *args))
    state = Record(game, game.new(tower.Rules(players=3))).resign(1).step(Roll(), Dice(1)).state
    assert (state.resigned, state.to_move) == ((1,), 2)


def test_a_new_state_that_is_passed_to_the_base_keeps_an_open_question():
    base = optional_ladder
    game = variant(base, name="early", step=lambda state, *args: base.step(rebuilt(state), *args))
    assert played(game, game.new(), "roll 3", "ladder:climb").state.cells == (23, 1)


def test_a_function_may_bring_a_seat_back_on_purpose():
    def step(state, action, rng):
        after, events = tower.step(state, action, rng)
        return attrs.evolve(after, resigned=()), events

    game = variant(tower, name="again", step=step)
    record = Record(game, game.new(tower.Rules(players=3))).resign(2)
    assert record.step(Roll(), Dice(1)).state.resigned == ()


def test_a_new_state_takes_no_question_from_a_move_that_was_only_tried():
    def peek(state, action, rng):
        after, events = optional_ladder.step(state, action, rng)
        assert optional_ladder.step(after, Roll(), Dice(3))[0].question
        return attrs.evolve(after, extra=1), events

    game = rebuilding(optional_ladder, peek)
    assert game.step(game.new(), Roll(), Dice(1))[0].question is None


@pytest.mark.parametrize("members", [{"mine": Memory(0, seen_by=[1])}, {"hide": lambda *_: None}])
def test_a_function_cannot_return_the_secrets_of_a_game_that_is_not_beneath_it(members):
    mines = variant(tower, type("Mines", (Tie,), members), name="mines")
    with pytest.raises(InvalidRulesError, match="returned a state of 'mines', which has secrets"):
        variant(tower, name="careless", new=mines.new).new()


def test_a_record_of_0_3_0_opens_though_its_wrapper_lost_a_resignation():
    text = (Path(__file__).parents[2] / "saves/release-0.3.0/rebuilding-wrapper.json").read_bytes()
    record = loads(text, variants=[variant(rebuilding(tower), name="rebuilt")])
    assert (len(record.moves), record.state.winner) == (8, 0)
