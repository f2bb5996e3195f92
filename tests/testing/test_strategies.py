import subprocess
import sys
from random import Random

import attrs
import pytest
from crawl_rules import SWORD, Fled, Fleeing, Sword, Tough
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from pig import pig as own_pig

from dicegames import (
    InvalidArgumentError,
    InvalidRulesError,
    Option,
    crawl,
    duel,
    testing,
    tower,
    variant,
)
from dicegames._saving.games import BUILT_IN
from dicegames.testing._rules import FAMILIES
from dicegames.testing._trace import Trace
from tests.examples import plain_pig as pig
from tests.examples.wrappers.bump import Bumped, bump


def examples(strategy, count=100):
    found = []

    @settings(max_examples=count, phases=[Phase.generate])
    @given(strategy)
    def collect(value):
        found.append(value)

    collect()
    return found


def test_the_table_has_every_built_in_game():
    assert set(FAMILIES) == {known.Rules for known in BUILT_IN.values()}


@pytest.mark.parametrize("name", BUILT_IN)
def test_rules_vary_every_option(name):
    kind = BUILT_IN[name].Rules
    made = [FAMILIES[kind].make(Random(seed).randint) for seed in range(40)]
    fixed = [name for name in attrs.fields_dict(kind) if len({getattr(r, name) for r in made}) < 2]
    assert fixed == ["extra"]  # Only house rules put anything there.


class Fussy(duel.Referee):
    wide = Option(500, low=-(10**6), high=10**6)
    flag = Option(True)
    mood = Option("calm", choices=["wild", "calm", "grim"])

    def set_up(self):
        pass


@pytest.mark.parametrize("wrapped", [False, True])
def test_rules_vary_every_option_of_house_rules_up_to_its_bounds(wrapped):
    game = variant(duel, Fussy, name="fussy")
    drawn = examples(testing.rules(variant(game, name="outer") if wrapped else game))
    assert {Fussy.flag.of(rules) for rules in drawn} == {False, True}
    assert {Fussy.mood.of(rules) for rules in drawn} == {"wild", "calm", "grim"}
    assert {Fussy.wide.of(rules) for rules in drawn} > {-(10**6), 500, 10**6}
    assert len({rules.skulls for rules in drawn}) > 3


@pytest.mark.parametrize("game", [duel, crawl], ids=lambda game: game.name)
def test_states_reach_every_phase(game):
    assert {state.phase for state in examples(testing.states(game), 500)} == set(game.Phase)


def test_a_variant_gets_its_bases_rules_and_its_own_steps():
    steps = examples(testing.steps(bump), 300)
    assert len({step.before.rules for step in steps}) > 20
    assert any(Bumped in map(type, step.events) for step in steps)


def test_any_game_works_with_rules_a_strategy_or_its_defaults():
    def goals(rules):
        return {state.rules.goal for state in examples(testing.states(pig, rules), 30)}

    assert goals(pig.Rules(goal=9)) == {9}
    assert goals(st.builds(pig.Rules, goal=st.integers(5, 6))) == {5, 6}
    assert goals(None) == {100}


def test_a_failure_shrinks_to_a_short_game_that_can_be_pasted():
    @settings(max_examples=500)
    @given(testing.steps(tower))
    def nobody_falls(step):
        assert tower.Fell not in map(type, step.events)

    with pytest.raises(AssertionError) as caught:
        nobody_falls()
    names = {}
    exec(next(note for note in caught.value.__notes__ if "Script(" in note), names)
    record = names["record"]
    assert tower.Fell in map(type, record.moves[-1].events)
    assert len(record.moves) <= 2
    assert record.state.rules.board.size <= 12


def failure(strategy, is_wrong):
    """Return the first example that is wrong, and what Hypothesis prints of it."""
    wrong = []

    @settings(max_examples=500, phases=[Phase.generate])
    @given(strategy)
    def check(value):
        if is_wrong(value):
            wrong.append(value)
            raise AssertionError

    with pytest.raises(AssertionError) as caught:
        check()
    return wrong[-1], caught.value.__notes__


def pasted(notes, game):
    names = {"game": game}
    exec(next(note for note in notes if "Script(" in note), names)
    return names["record"]


def test_the_lines_of_a_failure_replay_own_options_actions_and_pieces():
    def has_all_three(record):
        found = [event.coin for event in record.events if isinstance(event, crawl.Flipped)]
        return Tough.blows.of(record.state) == 4 and Fled() in record.events and SWORD in found

    game = variant(crawl, Fleeing, Tough, Sword, name="hard")
    record, notes = failure(testing.records(game), has_all_three)
    assert pasted(notes, game) == record
    assert "blows=4)" in "".join(notes)
    assert "Record(game=" not in "".join(notes)


def test_the_lines_of_a_failure_replay_a_game_with_rules_of_its_own():
    strategy = testing.records(pig, pig.Rules(goal=30))
    record, notes = failure(strategy, lambda record: any(record.state.banked))
    assert pasted(notes, pig) == record


def test_a_house_rules_mistake_in_new_is_not_taken_for_a_refusal():
    class Slips(tower.Referee):
        lead = Option(0, low=0, high=1)

        def set_up(self):
            self.cells[0] += 1000 * self.lead

    with pytest.raises(InvalidRulesError, match="Slips made a mistake") as caught:
        examples(testing.states(variant(tower, Slips, name="slips")))
    assert "lead=1)" in "".join(caught.value.__notes__)


def test_bad_arguments_fail_at_once():
    with pytest.raises(InvalidArgumentError, match=r"st\.builds"):
        testing.rules(pig)
    with pytest.raises(InvalidArgumentError, match=r"^a\\x1bb has rules of its own"):
        testing.rules(variant(pig, name="a\x1bb"))
    with pytest.raises(InvalidRulesError):
        testing.states(duel, tower.CLASSIC)


def test_without_hypothesis_the_import_says_what_to_install():
    code = "import sys; sys.modules['hypothesis'] = None; import dicegames.testing"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "pip install 'dicegames[testing]'" in run.stderr


@pytest.mark.parametrize(
    ("game", "rules", "is_late"),
    [
        (tower, tower.Rules(), lambda step: step.after.over),
        (duel, duel.Rules(), lambda step: step.after.ending == "showdown"),
        (
            crawl,
            crawl.EVEN,
            lambda step: crawl.LevelBegan in map(type, step.events) and step.after.level == 3,
        ),
    ],
    ids=["tower", "duel", "crawl"],
)
def test_a_hundred_steps_reach_the_end_of_games_of_real_size(game, rules, is_late):
    assert any(map(is_late, examples(testing.steps(game, rules))))


def test_the_dice_are_fair_and_half_the_records_are_whole_games():
    records = examples(testing.records(tower, tower.Rules()))
    faces = [face for record in records for move in record.moves for face in move.rolls]
    assert all(0.14 < faces.count(face) / len(faces) < 0.19 for face in range(1, 7))
    assert 40 < sum(record.state.over for record in records) < 90


def test_a_late_failure_under_real_rules_shrinks_to_a_short_game():
    @given(testing.steps(crawl, crawl.EVEN))
    def nobody_leaves_the_first_level(step):
        assert step.after.level == 1

    with pytest.raises(AssertionError) as caught:
        nobody_leaves_the_first_level()
    record = pasted(caught.value.__notes__, crawl)
    assert (record.state.level, len(record.moves) <= 6) == (2, True)


@pytest.mark.parametrize(("module", "is_traced"), [("hypothesis.internal", False), ("pdb", True)])
def test_games_are_played_without_the_tracer_of_the_explain_phase(module, is_traced):
    seen = set()

    def tracer(frame, event, argument):
        seen.add(frame.f_code.co_name)

    @settings(max_examples=1, phases=[Phase.generate])
    @given(st.data())
    def check(data):
        tracer.__module__, before = module, sys.gettrace()
        sys.settrace(tracer)
        data.draw(testing.steps(pig, pig.Rules(goal=5)))
        after = sys.gettrace()
        sys.settrace(before)
        assert after is tracer

    check()
    assert ("legal_actions" in seen) == is_traced


def test_a_game_from_make_game_gets_its_options_and_seats_varied():
    drawn = examples(testing.rules(own_pig), 40)
    assert len({rules.players for rules in drawn}) > 3
    assert len({rules.extra for rules in drawn}) > 3


def test_a_game_from_make_game_is_printed_with_its_own_rules():
    trace = Trace(own_pig, own_pig.Rules(players=3, goal=9), 0)
    assert "\nrules = game.Rules(players=3, goal=9)\n" in str(trace)
