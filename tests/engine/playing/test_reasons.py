import copy
import pickle

import attrs
import pytest
from crawl_rules import Flee

from dicegames import (
    Dice,
    IllegalActionError,
    InvalidActionError,
    InvalidArgumentError,
    Record,
    Roll,
    Seeded,
    Won,
    bots,
    crawl,
    duel,
    parse_action,
    play,
    tower,
    variant,
    why_not,
)
from tests.examples import plain_pig as pig
from tests.examples.worked import crawl_stack, second_chance, submitted

CRAWL = crawl.new(None, Seeded(1))
TRAP, FIGHT = (attrs.evolve(CRAWL, phase=phase, meat=1) for phase in ("trap", "fight"))
DUEL = duel.new(None, Seeded(1))
BOOK = attrs.evolve(DUEL, phase="book", cards=[None, "key", "door"])
LOOKING = second_chance.step(tower.new(), Roll(), Dice(1))[0]
FASTING = variant(
    crawl,
    name="fasting",
    legal_actions=lambda state: tuple(a for a in crawl.legal_actions(state) if a != crawl.Eat()),
)


@pytest.mark.parametrize(
    ("game", "state", "action", "reason"),
    [
        (tower, play(tower, bots.random, Seeded(1)).state, Roll(), "over"),
        (duel, DUEL, duel.Pick(0), "roll_due"),
        (duel, BOOK, Roll(), "pick_due"),
        (duel, BOOK, duel.Pick(0), "empty_slot"),
        (duel, BOOK, duel.Pick(-1), "empty_slot"),
        (crawl, CRAWL, Roll(), "flip_due"),
        (crawl, CRAWL, crawl.Flip(14), "enclosed"),
        (crawl, CRAWL, crawl.Flip(10**30), "empty_slot"),
        (crawl, CRAWL, crawl.Eat(), "no_meat"),
        (crawl, TRAP, crawl.Flip(0), "roll_due"),
        (crawl, FIGHT, crawl.Flip(0), "in_fight"),
        (crawl, FIGHT, crawl.Eat(), "in_fight"),
        (crawl_stack, CRAWL, crawl.Flip(14), "enclosed"),
        (crawl_stack, CRAWL, Flee(), "not_allowed"),
        (second_chance, LOOKING, Roll(), "answer_due"),
        (FASTING, TRAP, crawl.Eat(), "not_allowed"),
        (FASTING, CRAWL, crawl.Flip(14), "enclosed"),
        (pig, pig.new(), pig.Hold(), "not_allowed"),
        (pig, attrs.evolve(pig.new(), over=True), Roll(), "over"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_way_to_try_an_action_gives_the_same_reason(game, state, action, reason):
    assert why_not(game, state, action) == reason
    for attempt in (
        lambda: parse_action(game, state, str(action).upper()),
        lambda: Record(game, state).step(action, Dice()),
        lambda: submitted(Record(game, state), str(action), Dice()),
    ):
        with pytest.raises(IllegalActionError) as caught:
            attempt()
        assert caught.value.reason == reason
    assert {why_not(game, state, each) for each in game.legal_actions(state)} <= {None}


def test_a_reason_travels_with_its_error():
    error = IllegalActionError("No.", reason="stale")
    for twin in pickle.loads(pickle.dumps(error)), copy.copy(error):
        assert (twin.reason, str(twin)) == ("stale", "No.")
    assert IllegalActionError("No.").reason == "not_allowed"


@pytest.mark.parametrize("game", [crawl, crawl_stack, FASTING], ids=lambda game: game.name)
def test_what_is_no_action_has_no_reason(game):
    with pytest.raises(InvalidActionError):
        why_not(game, CRAWL, "flip:0")


def test_text_that_names_no_action_of_a_referee_is_invalid():
    for game, text in [(crawl, "flee"), (crawl_stack, "fly"), (crawl, "flip"), (crawl, "eat:1")]:
        with pytest.raises(InvalidActionError):
            parse_action(game, CRAWL, text)
    with pytest.raises(IllegalActionError, match="no coin"):
        parse_action(crawl, CRAWL, "flip:" + "9" * 5000)


def test_a_wrapper_whose_step_cannot_tell_is_told_what_to_do():
    with pytest.raises(InvalidActionError, match="have its step raise IllegalActionError"):
        FASTING.step(CRAWL, Flee(), Dice())


def test_a_wrappers_step_is_not_tried_on_an_action_of_a_known_class():
    game = variant(FASTING, name="watched", step=lambda *_: pytest.fail("It was tried."))
    with pytest.raises(IllegalActionError):
        game.step(TRAP, crawl.Eat(), Dice())


def test_submit_checks_the_ply_and_the_seat_before_the_text():
    record = Record(crawl, CRAWL).submit(" Flip:0", Dice(), seat=0, ply=0)
    assert record == Record(crawl, CRAWL).step(crawl.Flip(0), Dice())
    for guards, reason in (
        ({"seat": 1, "ply": 0}, "stale"),
        ({"seat": 1, "ply": 1}, "not_your_turn"),
    ):
        for text in "flip:0", "nonsense":
            with pytest.raises(IllegalActionError) as caught:
                record.submit(text, Dice(), **guards)
            assert caught.value.reason == reason


def test_play_pauses_at_the_win_and_goes_on_as_if_it_had_not():
    start, rng = Record(tower, tower.new(tower.Rules(players=3, play_on=True))), Seeded(1)
    paused = start.play(bots.random, rng, until=lambda move: Won in map(type, move.events))
    assert (len(paused.state.finished), paused.state.over) == (1, False)
    assert paused.moves[-1].events[-1] == Won(paused.state.winner)
    assert paused.play(bots.random, rng) == start.play(bots.random, rng)


def test_play_can_make_one_move():
    record = Record(crawl, CRAWL).play(bots.random, Seeded(1), max_plies=1, until=lambda _: True)
    assert len(record.moves) == 1


@pytest.mark.parametrize("until", [True, lambda: True])
def test_until_must_be_a_function_of_a_move(until):
    with pytest.raises(InvalidArgumentError, match="until must be"):
        Record(crawl, CRAWL).play(bots.random, Seeded(1), until=until)
