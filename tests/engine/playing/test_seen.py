"""What a seat has seen of a record, and the bots that are given it."""

import json
import pickle
import tracemalloc
from dataclasses import make_dataclass

import jsonschema
import pytest

from dicegames import (
    HIDDEN,
    Answer,
    InvalidArgumentError,
    Record,
    Resign,
    Roll,
    Seeded,
    bots,
    crawl,
    duel,
    dumps,
    from_data,
    play,
    simulate,
    solve,
    to_data,
    tower,
    variant,
)
from dicegames._engine.playing.seen import Past
from tests.examples.worked import played, secret_trap
from tests.saves.schema import PATH


def trapped():
    return played(secret_trap, secret_trap.new(crawl.EVEN, Seeded(1)), "plant:3", "flip:3")


@pytest.mark.parametrize(
    ("seat", "planted"), [(0, HIDDEN), (1, Answer("plant", 3)), (None, HIDDEN)]
)
def test_a_seat_has_seen_every_move_but_the_secret_answers_of_others(seat, planted):
    record = trapped().resign(1)
    seen = record.view(seat)
    assert [(move.seat, move.action) for move in seen.moves] == [
        (1, planted),
        (0, crawl.Flip(3)),
        (1, Resign()),
    ]
    states = record.start, *(move.state for move in record.moves)
    views = [secret_trap.view(state, seat) for state in states]
    assert [seen.start, *(move.state for move in seen.moves)] == views
    assert (seen.seat, seen.state, seen.events) == (seat, views[-1], record.events)
    assert not hasattr(seen.moves[0], "rolls")
    assert pickle.loads(pickle.dumps(seen)) == seen


def test_only_the_seat_to_move_has_actions():
    record = Record(tower, tower.new())
    assert [record.view(seat).actions for seat in (0, 1, None)] == [(Roll(),), (), ()]
    assert record.resign(0).view(0).actions == ()


@pytest.mark.parametrize("seat", [2, -1, True, "0"])
def test_a_seat_that_the_game_lacks_is_refused(seat):
    with pytest.raises(InvalidArgumentError, match="seat"):
        Record(tower, tower.new()).view(seat)


def test_a_client_gets_texts_for_actions_and_saves_for_views_and_events():
    seen = trapped().view(0)
    data = json.loads(json.dumps(to_data(seen)))
    assert [move["action"] for move in data["moves"]] == [{"hidden": True}, "flip:3"]
    assert data["actions"] == [*map(str, seen.actions)] != []
    assert (from_data(data["start"]), from_data(data["state"])) == (seen.start, seen.state)
    assert data["events"] == [*map(to_data, seen.events)]
    assert data["events"][1]["type"] == "x-Snared"
    with pytest.raises(InvalidArgumentError, match="Use to_data"):
        dumps(seen)


def test_an_event_that_cannot_be_written_gets_our_own_error():
    event = make_dataclass("Cheered", [], frozen=True)()
    game = variant(tower, name="loud", step=lambda *args: (tower.step(*args)[0], (event,)))
    with pytest.raises(InvalidArgumentError, match="attrs class"):
        to_data(Record(game, game.new()).step(Roll(), Seeded(1)).view(0))


def test_the_schema_describes_what_a_client_gets():
    validator = jsonschema.Draft202012Validator(json.loads(PATH.read_text()))
    records = trapped(), *(Record(it, it.new(None, Seeded(1))).resign(0) for it in (tower, duel))
    for data in (to_data(record.view(0)) for record in records):
        validator.validate(data)
        assert not validator.is_valid(data | {"moves": [data["moves"][0] | {"rolls": []}]})


def test_a_bot_with_history_gets_the_view_of_its_seat_in_every_tool():
    histories = []

    def remembers(state, actions, rng, history):
        assert (history.state, history.actions) == (state, actions)
        histories.append(history)
        return actions[0]

    bot = bots.with_history(remembers)
    record = play(secret_trap, bot, Seeded(1).fork(0))
    in_play = [histories.pop(0) for _ in [*histories]]
    assert {each.seat for each in in_play} == {0, 1}
    for each in in_play:
        assert each == record.undo(len(record.moves) - len(each.moves)).view(each.seat)
    simulate(secret_trap, bot, 1, 1)
    assert histories == in_play
    histories.clear()
    record.undo(len(record.moves) - 1).play(bot, Seeded(1).fork(0))
    assert histories == in_play[1:]


def test_a_bot_with_history_has_no_exact_answer():
    bot = bots.with_history(lambda state, actions, rng, history: actions[0])
    with pytest.raises(InvalidArgumentError, match="with_history has no exact answer"):
        solve(crawl, crawl.new(None, Seeded(1)), players=bot)
    with pytest.raises(InvalidArgumentError, match="rng, history"):
        bots.with_history(bots.random)


@pytest.mark.parametrize("needs", ["events", "history"])
def test_looking_back_does_not_copy_the_past(needs):
    """A copy takes at least 8 bytes for each move."""
    record = Record(tower, tower.new()).step(Roll(), Seeded(1))
    past = Past(tower, record.start, [*record.moves] * 10_000)
    past.add(record.moves[0])
    getattr(past, needs)(0)
    tracemalloc.start()
    try:
        past.add(record.moves[0])
        getattr(past, needs)(0)
        assert tracemalloc.get_traced_memory()[1] < 10_000
    finally:
        tracemalloc.stop()
