"""Deliberately broken games, each of which must be caught by the right clause."""

import itertools
import random
import subprocess
import sys
from types import SimpleNamespace

import attrs
import pytest
from crawl_rules import Flee
from hypothesis import given, settings
from hypothesis import strategies as st

from dicegames import (
    Ended,
    IllegalActionError,
    InvalidRulesError,
    Roll,
    Seeded,
    Won,
    crawl,
    duel,
    testing,
    tower,
    variant,
)

SPRINT = tower.Rules(board=tower.Board({}, size=8))
BROKEN = {}


def broken(clause, base=tower, part="step"):
    def register(function):
        # Not a variant, which would mend some of these faults.
        members = {name: getattr(base, name) for name in ("new", "legal_actions", "step", "view")}
        game = SimpleNamespace(name=function.__name__, **members | {part: function})
        BROKEN[game.name] = game, clause
        return function

    return register


def broken_result(clause, base=tower):
    """Register a game whose step passes (before, after, events) through a function."""

    def register(function):
        def step(state, action, rng):
            return function(state, *base.step(state, action, rng))

        step.__name__ = function.__name__
        return broken(clause, base)(step)

    return register


@broken("purity")
def global_dice(state, action, rng):
    return tower.step(state, action, Seeded(random.getrandbits(32)))


@broken_result("purity")
def mutates_its_input(before, after, events):
    object.__setattr__(before, "extra", "seen")
    return after, events


@broken_result("purity")
def counts_its_calls(before, after, events, calls=itertools.count()):  # noqa: B008
    return attrs.evolve(after, extra=next(calls)), events


@broken("purity", duel, "new")
def deals_at_random(rules, rng):
    return duel.new(rules, Seeded(random.getrandbits(32)))


@broken_result("ply")
def forgets_ply_on_one_cell(before, after, events):
    return attrs.evolve(after, ply=before.ply) if 97 in before.cells else after, events


@broken_result("values")
def keeps_a_list(before, after, events):
    return attrs.evolve(after, extra=[1]), events


@attrs.define(unsafe_hash=True)
class Thawed:
    seat: int


@broken_result("values")
def emits_a_mutable_event(before, after, events):
    return after, (Thawed(0), *events)


UNREACHABLE = attrs.make_class("Unreachable", [], frozen=True)


@broken_result("values")
def emits_what_does_not_pickle(before, after, events):
    return after, (UNREACHABLE(), *events)


@broken_result("events")
def returns_a_list(before, after, events):
    return after, list(events)


@broken_result("events", duel)
def ends_a_draw_in_silence(before, after, events):
    return after, events[:-1] if after.ending == "draw" else events


@broken_result("events")
def announces_the_wrong_winner(before, after, events):
    return after, tuple(Won(1) if isinstance(event, Won) else event for event in events)


@broken_result("events")
def wins_in_silence(before, after, events):
    return after, tuple(event for event in events if not isinstance(event, Won))


@broken_result("events", duel)
def announces_the_winner_twice(before, after, events):
    return after, (Won(after.winner), *events) if after.winner is not None else events


@broken_result("events")
def announces_the_winner_again_at_the_end(before, after, events):
    return after, (Won(after.winner), *events) if after.over and before.finished else events


@broken_result("events")
def lets_the_second_to_finish_win_too(before, after, events):
    if after.over or len(after.finished) != 2 or len(before.finished) != 1:
        return after, events
    return attrs.evolve(after, winner=before.to_move), (*events, Won(before.to_move))


@broken_result("seats")
def passes_to_a_fifth_seat(before, after, events):
    return attrs.evolve(after, to_move=before.to_move + 1), events


@broken_result("seats")
def passes_the_turn_after_the_end(before, after, events):
    return attrs.evolve(after, to_move=tower.next_seat(after)) if after.over else after, events


@broken("legal actions", part="legal_actions")
def offers_a_roll_after_the_end(state):
    return (Roll(),)


@broken("legal actions", crawl, "legal_actions")
def offers_enclosed_coins(state):
    exploring = state.phase == "explore"
    return tuple(map(crawl.Flip, state.face_down)) if exploring else crawl.legal_actions(state)


@broken("refusals", crawl, "legal_actions")
def hides_an_action_that_step_takes(state):
    return tuple(a for a in crawl.legal_actions(state) if state.phase != "trap" or a == Roll())


@broken("refusals")
def takes_anything_for_a_roll(state, action, rng):
    return tower.step(state, Roll(), rng)


@broken("refusals", duel)
def counts_a_negative_slot_from_the_end(state, action, rng):
    last = action == duel.Pick(-1) and state.phase == "book"
    return duel.step(state, duel.legal_actions(state)[-1] if last else action, rng)


@broken_result("events")
def rolls_for_a_stranger(before, after, events):
    return after, (tower.Rolled(7, (1,)), *events)


@broken("refusals")
def rolls_before_it_checks(state, action, rng):
    if state.over:
        rng.roll(6, state.ply, 0)
        raise IllegalActionError("The game is over.")
    return tower.step(state, action, rng)


@broken("rolls")
def reuses_an_index_on_one_cell(state, action, rng):
    after, events = tower.step(state, action, rng)
    if after.cells[state.to_move] == 57:
        rng.roll(6, state.ply, 0)
    return after, events


@broken("rolls")
def rolls_at_the_next_ply(state, action, rng):
    after, events = tower.step(state, action, rng)
    rng.roll(6, after.ply, 2)
    return after, events


@broken("rolls")
def rolls_for_ever(state, action, rng):
    result = tower.step(state, action, rng)
    for index in itertools.count(2):
        rng.roll(6, state.ply, index)
    return result


@broken("views", crawl, "view")
def shows_the_coins(state, seat=None):
    return state


@broken_result("views", crawl)
def peeks_at_the_coins(before, after, events):
    return attrs.evolve(after, extra=len(before.coins)), events


@broken_result("crash", crawl)
def crashes_on_the_last_level(before, after, events):
    return after, events[: 99 // (3 - after.level)]


@broken_result("crash")
def crashes_late(before, after, events):
    if after.ply == 120:
        raise RuntimeError
    return after, events


@broken_result("crash")
def crashes_on_one_cell_and_face(before, after, events):
    if before.cells[before.to_move] == 89 and events[0].faces == (5,):
        sys.exit()
    return after, events


@broken("crash", part="new")
def crashes_at_once(rules, rng):
    raise KeyError("board")


@broken_result("ending")
def never_ends(before, after, events):
    restart = attrs.evolve(tower.new(after.rules), ply=after.ply)
    return (restart, ()) if Ended(after.winner) in events else (after, events)


def verdict(game, rules=None):
    with pytest.raises(AssertionError) as caught:
        testing.check_game(game, rules)
    return str(caught.value)


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_game_is_caught_by_the_right_clause(name):
    game, clause = BROKEN[name]
    assert verdict(game).startswith(f"{name} breaks the clause {clause!r}")


def test_odds_that_do_not_follow_from_step_are_caught():
    game = SimpleNamespace(**vars(tower) | {"odds": lambda state: (0.5, 0.5)})
    assert "clause 'odds'" in verdict(game, SPRINT)


def test_what_is_no_game_is_an_assertion_error_too():
    assert "clause 'protocol'" in verdict(object())


def test_the_verdict_is_the_same_each_time_and_replays_the_fault():
    game, _ = BROKEN["crashes_on_the_last_level"]
    message = verdict(game)
    assert verdict(game) == message
    names = {"game": game}
    with pytest.raises(ZeroDivisionError):
        exec(message.partition("\n")[2], names)
    assert len(names["record"].moves) < 15


def test_rules_may_be_a_strategy():
    game, _ = BROKEN["passes_to_a_fifth_seat"]
    assert "players=3" in verdict(game, st.just(tower.Rules(players=3)))


def test_a_strategy_works_inside_a_test_of_hypothesis():
    game, _ = BROKEN["passes_to_a_fifth_seat"]

    @settings(max_examples=2)
    @given(st.integers(3, 4))
    def check(players):
        assert f"players={players}" in verdict(
            game, st.builds(tower.Rules, players=st.just(players))
        )

    check()


def test_a_name_reaches_the_verdict_without_its_control_characters():
    def new(rules, rng):
        raise RuntimeError(game.name)

    game = variant(tower, name="red\x1b[31m\nalert", new=new)
    first, *lines = verdict(game).split("\n")
    assert first.startswith(r"red\x1b[31m\nalert breaks the clause 'crash'")
    assert all(line.isprintable() for line in [first, *lines])
    assert lines[0].startswith("from dicegames import")


def flee_or_not(state):
    return (*crawl.legal_actions(state), *[Flee()] * (state.phase == "trap"))


def fleeing_step(state, action, rng):
    if action == Flee() and state.phase == "trap":
        return attrs.evolve(state, ply=state.ply + 1, phase="explore"), ()
    return crawl.step(state, action, rng)


@pytest.mark.usefixtures("short_search")
def test_a_wrapper_is_told_how_to_refuse_its_own_action_and_passes_once_it_does():
    game = variant(crawl, name="fleeing", legal_actions=flee_or_not, step=fleeing_step)
    message = verdict(game)
    assert "Flee() raised InvalidActionError" in message
    assert "if isinstance(action, Flee) and action not in legal_actions(state): raise" in message

    def step(state, action, rng):
        if isinstance(action, Flee) and action not in flee_or_not(state):
            raise IllegalActionError("There is no trap to flee.")
        return fleeing_step(state, action, rng)

    testing.check_game(variant(crawl, name="fleeing", legal_actions=flee_or_not, step=step))


@pytest.mark.usefixtures("short_search")
def test_a_wrapper_whose_step_trusts_its_legal_actions_is_not_blamed():
    def step(state, action, rng):
        if action == Flee():
            return attrs.evolve(state, ply=state.ply + 1, phase="explore"), ()
        return crawl.step(state, action, rng)

    testing.check_game(variant(crawl, name="fleeing", legal_actions=flee_or_not, step=step))


@pytest.mark.usefixtures("short_search")
def test_a_variant_may_refuse_some_of_its_bases_rules():
    def new(rules, rng):
        if rules and rules.books > 1:
            raise InvalidRulesError("One book at most.")
        return duel.new(rules, rng)

    game = variant(duel, name="one_book", new=new)
    testing.check_game(game)
    assert "One book at most" in verdict(game, duel.Rules(books=2))


def test_it_needs_no_pytest_and_survives_python_dash_o(tmp_path):
    code = (
        "import sys; sys.modules['pytest'] = None\n"
        "from dicegames import testing, tower, variant\n"
        "testing.check_game(variant(tower, name='x', view=lambda state, seat: None))"
    )
    run = subprocess.run(
        [sys.executable, "-Oc", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert "AssertionError: x breaks the clause 'views'" in run.stderr
