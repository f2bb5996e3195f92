"""What a service needs of a record: guards, a proof of the dice, and data for clients."""

from dataclasses import make_dataclass

import attrs
import pytest
from tower_rules import Bumped

from dicegames import (
    IllegalActionError,
    InvalidArgumentError,
    InvalidDataError,
    InvalidRollError,
    Keyed,
    Record,
    Roll,
    Seeded,
    bots,
    crawl,
    duel,
    dumps,
    from_data,
    parse_action,
    play,
    render,
    to_data,
    tower,
    variant,
)
from tests.engine.solving.faults import lost_secret

DICE, OTHER = Keyed(bytes(16)), Keyed(bytes(17), "other")


def test_a_move_after_a_timeout_is_stale_if_the_person_has_just_moved():
    record = Record(tower, tower.new()).step(Roll(), DICE)
    with pytest.raises(IllegalActionError) as caught:
        record.play(bots.random, DICE, until=lambda move: True, ply=0)
    assert caught.value.reason == "stale"
    assert len(record.play(bots.random, DICE, until=lambda move: True, ply=1).moves) == 2


@pytest.mark.parametrize(("method", "action"), [("submit", "roll"), ("step", Roll())])
def test_a_spectator_cannot_move(method, action):
    with pytest.raises(InvalidArgumentError, match="a spectator cannot move"):
        getattr(Record(tower, tower.new()), method)(action, DICE, seat=None, ply=0)


@pytest.mark.parametrize("guards", [{}, {"seat": 0}, {"ply": 0}, {"seat": 0, "ply": None}])
def test_submit_needs_both_guards(guards):
    with pytest.raises((TypeError, InvalidArgumentError), match=r"seat|ply"):
        Record(tower, tower.new()).submit("roll", DICE, **guards)


def test_a_move_has_the_state_before_it():
    record = Record(tower, tower.new()).step(Roll(), DICE).resign(0)
    assert [move.before for move in record.moves] == [record.start, record.moves[0].state]


@pytest.mark.parametrize(
    ("game", "by_hand"), [(tower, {"cells": [99, 1]}), (tower, {"first": 1}), (duel, {"first": 1})]
)
def test_verify_refuses_a_start_by_hand_unless_it_is_named(game, by_hand):
    record = Record(game, game.new(None, DICE, **by_hand)).play(bots.random, DICE)
    record.verify(DICE, **by_hand)
    with pytest.raises(InvalidRollError, match="pass the same arguments as to new"):
        record.verify(DICE)


def test_verify_refuses_a_head_start_in_the_extra_of_a_wrapper():
    game = variant(tower, name="wrapper", step=tower.step)
    Record(game, attrs.evolve(game.new(), extra=(("my app", 7),))).verify(DICE)
    with pytest.raises(InvalidRollError, match="first state"):
        Record(game, attrs.evolve(game.new(), extra=7)).verify(DICE)


@pytest.mark.parametrize(
    ("game", "fault"),
    [
        (tower, r"moves\[\d\]"),
        (duel, "deal"),
        (crawl, "deal"),
        (lost_secret(tower, 10**6), r"moves\[\d\]"),
    ],
)
def test_only_the_true_dice_verify_a_record(game, fault):
    record = play(game, bots.random, DICE).undo().resign(0)
    record.verify(DICE)
    with pytest.raises(InvalidRollError, match=fault):
        record.verify(OTHER)


def test_verify_names_the_first_move_whose_roll_was_changed():
    data = to_data(play(tower, bots.random, DICE).undo(5))
    data["moves"][4:] = [["roll", data["moves"][4][1] % 6 + 1]]
    with pytest.raises(InvalidRollError, match=r"moves\[4\], at ply 4"):
        from_data(data).verify(DICE)


def test_verify_allows_an_apps_note_but_not_another_secret():
    Record(duel, attrs.evolve(duel.new(None, DICE, first=1), extra="table 7")).verify(DICE, first=1)
    game = lost_secret(tower, 10**6)
    with pytest.raises(InvalidRollError, match="deal"):
        Record(game, attrs.evolve(game.new(None, DICE), extra=(("cursed", True),))).verify(DICE)


@attrs.frozen
class Found:
    card: duel.Card
    by: tuple[Bumped, ...]


def test_an_event_of_ones_own_is_written_for_clients_but_is_no_save():
    event = Found(duel.Card.KEY, (Bumped(1),))
    assert to_data(event) == {"type": "x-Found", "format": 1, "card": "key", "by": [{"seat": 1}]}
    with pytest.raises(InvalidArgumentError, match="use to_data"):
        dumps(event)
    with pytest.raises(InvalidDataError, match="not 'x-Found'"):
        from_data(to_data(event))
    with pytest.raises(InvalidArgumentError, match=r"by\[0\] must be made of"):
        to_data(Found(duel.Card.KEY, (print,)))
    with pytest.raises(InvalidArgumentError, match="type is a key"):
        to_data(attrs.make_class("Odd", ["type"])(1))
    with pytest.raises(InvalidArgumentError, match="if it is of an attrs class"):
        to_data(make_dataclass("Plain", ["seat"])(1))


@pytest.mark.parametrize("text", ["flip 3", " FLIP  3 ", "flip: 3"])
def test_a_space_may_stand_for_the_colon(text):
    assert parse_action(crawl, crawl.new(None, DICE), text) == crawl.Flip(3)


def test_a_mistyped_move_has_a_sentence():
    assert render.explain("invalid_action") == "That is not a move in this game."


@pytest.mark.filterwarnings("error")
def test_an_async_bot_is_pointed_to_the_manual():
    async def slow(state, actions, rng):
        return actions[0]

    with pytest.raises(InvalidArgumentError, match=r"is async.*Async bots"):
        play(crawl, slow, Seeded(1))
