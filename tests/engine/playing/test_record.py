import copy
import gc
import pickle
import random
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicegames import (
    Dice,
    FromRandom,
    IllegalActionError,
    InvalidActionError,
    InvalidArgumentError,
    InvalidRollError,
    Keyed,
    LimitError,
    Record,
    Roll,
    Script,
    Seeded,
    bots,
    crawl,
    duel,
    parse_action,
    play,
    testing,
    tower,
    variant,
)

GAMES = pytest.mark.parametrize("game", [tower, duel, crawl], ids=lambda game: game.name)
LOOP = tower.Rules(board=tower.Board({3: 1}))


class Ones:
    def roll(self, sides, ply, index):
        return 1


def first(state, actions, rng):
    return actions[0]


def test_a_step_keeps_the_seat_action_rolls_events_and_state():
    start = tower.new()
    record = Record(tower, start).step(Roll(), Dice(3))
    (move,) = record.moves
    assert (move.seat, move.action, move.rolls) == (0, Roll(), (3,))
    assert (move.state, move.events) == tower.step(start, Roll(), Dice(3))
    assert (record.start, record.state, record.events) == (start, move.state, move.events)


def test_a_record_is_immutable_and_its_branches_stay_apart():
    trunk = Record(tower, tower.new()).step(Roll(), Dice(1))
    left, right = trunk.step(Roll(), Dice(2)), trunk.step(Roll(), Dice(4))
    assert [each.state.cells for each in (trunk, left, right)] == [(2, 1), (2, 3), (2, 5)]
    assert left.undo() == right.undo() == trunk != left
    with pytest.raises(AttributeError):
        trunk.start = None


@pytest.mark.parametrize("guard", [{"seat": 0}, {"ply": 0}, {"seat": 1, "ply": 0}])
def test_a_double_click_does_not_play_the_other_seats_roll(guard):
    record = Record(tower, tower.new()).step(Roll(), Seeded(1), seat=0, ply=np.int64(0))
    with pytest.raises(IllegalActionError, match=r"(seat|ply) 1"):
        record.step(Roll(), Seeded(1), **guard)


def test_a_spare_face_is_refused():
    with pytest.raises(InvalidRollError, match="spare"):
        Record(tower, tower.new()).step(Roll(), Dice(3, 2))


def test_an_index_used_twice_is_refused():
    def step(state, action, rng):
        rng.roll(6, state.ply, 0)
        return tower.step(state, action, rng)

    with pytest.raises(InvalidRollError, match="index 0 twice"):
        Record(variant(tower, name="twice", step=step), tower.new()).step(Roll(), Seeded(1))


def test_play_refuses_dice_and_names_script():
    with pytest.raises(InvalidArgumentError, match="Script"):
        play(duel, bots.random, Dice(3))
    with pytest.raises(InvalidArgumentError, match="Script"):
        Record(tower, tower.new()).play(bots.random, Dice(3))


def test_a_script_plays_a_whole_game():
    record = play(tower, bots.random, Script(2, 1, 3), tower.Rules(board=tower.Board({}, size=6)))
    assert (record.state.cells, record.state.winner) == ((6, 2), 0)


@GAMES
@given(data=st.data())
def test_a_record_replays_from_its_rolls_alone(game, data):
    record = data.draw(testing.records(game))
    replay = Record(game, record.start)
    for move in record.moves:
        replay = replay.step(move.action, Dice(*move.rolls))
    assert replay == record
    assert hash(replay) == hash(record)


@GAMES
@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_record_copies_and_pickles_though_it_holds_a_module(game, clone):
    record = play(game, bots.random, Seeded(2))
    assert clone(record) == record
    assert clone(record).game is game


def test_undo_can_stop_anywhere_in_a_long_record():
    record = play(tower, bots.random, Seeded(5), tower.Rules(board=tower.Board({}, size=1100)))
    moves = tuple(record.moves)
    assert len(moves) > 513
    for keep in 0, 1, 255, 256, 257, 512, 513:
        shorter = record.undo(len(moves) - keep)
        assert (shorter.moves, shorter.state.ply) == (moves[:keep], keep)
        assert shorter.step(Roll(), Seeded(5)).moves == moves[: keep + 1]


def test_moves_index_and_slice_like_a_tuple():
    moves = play(tower, bots.random, Seeded(5), tower.Rules(players=4, sides=2)).moves
    plain = tuple(moves)
    assert [move.state.ply for move in plain] == list(range(1, len(moves) + 1))
    assert all(moves[i] is plain[i] for i in range(-len(plain), len(plain)))
    for part in slice(-3, None), slice(None, None, -7), slice(5, 2), slice(10**6):
        assert moves[part] == plain[part]
    assert moves == plain
    assert tuple(reversed(moves)) == plain[::-1]
    with pytest.raises(IndexError):
        moves[len(plain)]


def test_a_long_record_grows_without_copying_and_never_recurses():
    record, dice = Record(tower, tower.new(LOOP)), Ones()
    for _ in range(100_000):
        record = record.step(Roll(), dice)
    tracemalloc.start()
    longer = record.undo(50_000).step(Roll(), dice), record.step(Roll(), dice), record.moves[-2:]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000  # A copy of the moves would take 400,000 bytes or more.
    assert pickle.loads(pickle.dumps(record)) == record != longer[1]
    del record, longer
    gc.collect()


def test_bots_stop_where_a_person_is_due():
    record = Record(tower, tower.new(tower.Rules(players=3), first=1))
    record = record.play([None, bots.random, bots.random], Seeded(1))
    assert [move.seat for move in record.moves] == [1, 2]
    assert record.play([None, bots.random, bots.random], Seeded(1)) == record


@pytest.mark.parametrize("rng", [Seeded(0), Seeded(9), Keyed(bytes(16))], ids=repr)
def test_a_game_played_in_pieces_equals_one_played_at_once(rng):
    whole = play(crawl, bots.random, rng, crawl.EVEN)
    record = Record(crawl, whole.start)
    while not record.state.over:
        record = record.play([bots.random, None], rng).play([None, bots.random], rng)
    assert record == whole
    assert whole.undo(len(whole.moves) // 2).play(bots.random, rng) == whole


@pytest.mark.parametrize("source", [Seeded, lambda seed: FromRandom(random.Random(seed))])
def test_how_much_a_bot_draws_never_changes_the_dice(source):
    def greedy(state, actions, rng):
        rng.sample(range(1000), 50)
        return actions[0]

    assert play(crawl, greedy, source(4), crawl.EVEN) == play(crawl, first, source(4), crawl.EVEN)


def test_a_bot_gets_a_view_and_only_where_there_is_a_choice():
    seen = []

    def spy(state, actions, rng):
        seen.append((state.coins, len(actions) > 1, isinstance(rng, random.Random)))
        return actions[0]

    record = play(crawl, spy, Seeded(1), crawl.EVEN)
    assert set(seen) == {(None, True, True)}
    assert len(seen) < len(record.moves)


def test_a_bots_generator_is_fair_and_has_the_whole_interface():
    generators = []
    play(crawl, lambda state, actions, rng: generators.append(rng) or actions[0], Seeded(1))
    rng = generators[0]
    assert rng.random() != generators[1].random()
    assert np.mean([rng.random() for _ in range(5000)]) == pytest.approx(0.5, abs=0.02)
    assert np.mean([rng.randrange(2**70) / 2**70 for _ in range(5000)]) == pytest.approx(
        0.5, abs=0.02
    )
    assert {rng.randint(1, 6) for _ in range(200)} == {1, 2, 3, 4, 5, 6}
    assert copy.deepcopy(rng).gauss() == rng.gauss()
    rng.seed(5)
    drawn = rng.choices("abc", k=9)
    rng.seed(5)
    assert rng.choices("abc", k=9) == drawn
    with pytest.raises(IndexError):
        rng.choice([])


@pytest.mark.parametrize("answer", [crawl.Flip(14), None, "flip:0", np.zeros(3)], ids=repr)
def test_an_illegal_answer_names_the_seat_and_the_bot(answer):
    def stubborn(state, actions, rng):
        return answer

    with pytest.raises(IllegalActionError, match="stubborn in seat 0"):
        play(crawl, stubborn, Seeded(1))


def test_a_bots_own_error_comes_through_with_its_seat():
    with pytest.raises(ZeroDivisionError, match="seat 0"):
        play(crawl, lambda state, actions, rng: 1 / 0, Seeded(1))


def test_max_plies_allows_exactly_that_many():
    record = play(tower, bots.random, Seeded(1))
    assert play(tower, bots.random, Seeded(1), max_plies=len(record.moves)) == record
    with pytest.raises(LimitError, match="max_plies"):
        play(tower, bots.random, Seeded(1), max_plies=len(record.moves) - 1)


def test_a_moves_repr_hides_the_shuffle():
    rules = crawl.Rules(monsters=0, traps=0, meat=0)
    move = next(move for move in play(crawl, first, Seeded(1), rules).moves if move.rolls)
    assert str(move.rolls) not in repr(move)
    assert "coins" not in repr(move)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Record("tower", tower.new()), "must be a Game"),
        (lambda: Record(duel, tower.new()), "duel.State, not a tower.State"),
        (lambda: Record(tower, tower.new()).undo(), "0 moves"),
        (lambda: Record(tower, tower.new()).step(Roll(), Dice(1)).undo(-1), "not -1"),
        (lambda: Record(tower, tower.new()).step(Roll(), 42), r"Seeded\(42\)"),
        (lambda: Record(tower, tower.new()).step(Roll(), Dice(1), seat=False), "not False"),
        (lambda: play(tower, [bots.random], Seeded(1)), "2 seats"),
        (lambda: play(crawl, bots.optimal, Seeded(1)), "call it with the game"),
        (lambda: Record(tower, None), "a state of tower"),
        (lambda: play(tower, [None, bots.random], Seeded(1)), "Record.play"),
        (lambda: play(tower, [bots.random, "random"], Seeded(1)), r"players\[1\]"),
        (lambda: play(tower, bots.random, random.Random(1)), "FromRandom"),
    ],
)
def test_bad_arguments_are_named(call, words):
    with pytest.raises(InvalidArgumentError, match=words):
        call()


@GAMES
@given(data=st.data())
def test_every_legal_action_parses_from_its_text(game, data):
    state = data.draw(testing.states(game))
    for action in game.legal_actions(state):
        assert parse_action(game, state, str(action)) == action
        assert parse_action(game, state, f" {str(action).upper()}\n") == action


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("flip:14", IllegalActionError),
        ("eat", IllegalActionError),
        ("pick:1", InvalidActionError),
        ("", InvalidActionError),
        (None, InvalidActionError),
    ],
)
def test_parse_action_tells_nonsense_from_an_illegal_action(text, error):
    with pytest.raises(error):
        parse_action(crawl, crawl.new(None, Seeded(1)), text)


def test_a_variants_name_reaches_no_terminal_raw():
    record = Record(variant(tower, name="red\x1b[31m"), tower.new())
    with pytest.raises(LimitError) as caught:
        record.play(bots.random, Seeded(1), max_plies=1)
    assert "\x1b" not in f"{record!r} {record.game!r} {caught.value}"
