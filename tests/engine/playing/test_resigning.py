import json

import attrs
import pytest
from tower_rules import Bump, OptionalLadder, ThreeSixes

from dicegames import (
    Dice,
    IllegalActionError,
    InvalidActionError,
    InvalidArgumentError,
    InvalidRulesError,
    Memory,
    Record,
    Resign,
    Resigned,
    Roll,
    Seeded,
    Won,
    bots,
    crawl,
    duel,
    dumps,
    loads,
    question,
    render,
    review,
    solve,
    tower,
    variant,
)
from tests.examples import plain_pig as pig
from tests.examples.worked import SINGLES, played, submitted

FOUR = tower.Rules(players=4)


@pytest.mark.parametrize(
    "game",
    [tower, duel, crawl, *SINGLES, variant(duel, name="wrapped")],
    ids=lambda game: game.name,
)
@pytest.mark.parametrize("seat", [0, 1])
def test_with_two_seats_the_other_wins_at_any_time(game, seat):
    whole = Record(game, game.new(None, Seeded(2))).play(bots.random, Seeded(2))
    for back in range(1, len(whole.moves) + 1, 3):
        record = whole.undo(back).resign(seat)
        move = record.moves[-1]
        assert (move.seat, move.action, move.rolls) == (seat, Resign(), ())
        assert move.events == (Resigned(seat), Won(1 - seat), tower.Ended(1 - seat))
        assert (move.state.ply, move.state.to_move) == (len(record.moves), seat)
        assert getattr(move.state, "ending", "resigned") == "resigned"
    assert loads(dumps(record), variants=[game]) == record


def test_a_token_that_resigns_leaves_the_race():
    state, events = tower.resign(tower.new(FOUR, cells=[5, 90, 7, 7]), 1)
    assert (events, state.resigned, state.to_move, tower.next_seat(state)) == (
        (Resigned(1),),
        (1,),
        0,
        2,
    )
    assert tower.step(state, Roll(), Dice(1))[0].to_move == 2
    first, second, third = tower.odds(tower.new(tower.Rules(players=3), cells=[5, 7, 7]))
    assert tower.odds(state) == (first, 0, second, third)
    state, _ = tower.resign(state, 0)
    assert (state.to_move, tower.standings(state)) == (2, ((2, 3), (0,), (1,)))
    state, _ = tower.resign(state, 3)
    assert (state.over, state.winner) == (True, 2)


def test_the_odds_after_a_resignation_are_those_of_step():
    state, _ = tower.resign(tower.new(tower.Rules(players=3, board=tower.Board({5: 2}, 9))), 0)
    assert tower.odds(state) == pytest.approx(solve(tower, state))


def test_a_race_for_places_ends_when_nobody_is_left():
    start = tower.new(tower.Rules(players=3, play_on=True), cells=[99, 99, 1])
    record = played(tower, start, "roll 1")
    assert not record.resign(2).state.over
    assert record.resign(2).step(Roll(), Dice(1)).state.over
    assert (record.resign(1).resign(2).state.winner, record.resign(1).resign(2).state.over) == (
        0,
        True,
    )


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda record: record.resign(1).resign(1), "not_playing"),
        (lambda record: record.resign(0).resign(1).resign(2).resign(3), "over"),
        (lambda record: record.resign(1, ply=3), "stale"),
    ],
)
def test_a_resignation_that_comes_too_late_has_a_reason(call, reason):
    with pytest.raises(IllegalActionError) as caught:
        call(Record(tower, tower.new(FOUR)))
    assert caught.value.reason == reason


def test_resigning_is_no_action_that_a_client_can_submit():
    record = Record(tower, tower.new())
    for call in lambda: submitted(record, "resign", Dice()), lambda: record.step(Resign(), Dice()):
        with pytest.raises(InvalidActionError):
            call()
    with pytest.raises(InvalidArgumentError, match="from 0 to 1, not 2"):
        record.resign(2)
    with pytest.raises(InvalidArgumentError, match="Nobody can resign from pig"):
        Record(pig, pig.new()).resign(0)


def test_the_turn_of_a_seat_that_resigns_ends_through_the_house_rules():
    game = variant(tower, ThreeSixes, name="sixes")
    state = played(game, game.new(FOUR), "roll 6").resign(0).state
    assert (state.to_move, ThreeSixes.sixes.of(state)) == (1, 0)


def test_a_house_rule_that_passes_the_turn_its_own_way_skips_the_seat():
    class Backwards(tower.Referee):
        def pass_turn(self):
            self.to_move = (self.seat - 1) % self.rules.players

    game = variant(tower, Backwards, name="backwards")
    assert Record(game, game.new(FOUR)).resign(3).step(Roll(), Dice(1)).state.to_move == 2


@pytest.mark.parametrize(("seat", "to_move", "is_open"), [(0, 1, False), (2, 0, True)])
def test_a_question_is_dropped_only_with_the_seat_that_was_asked(seat, to_move, is_open):
    game = variant(tower, OptionalLadder, name="ladder")
    record = played(game, game.new(FOUR), "roll 3").resign(seat)
    assert (record.state.to_move, bool(record.state.question)) == (to_move, is_open)
    assert loads(dumps(record), variants=[game]).play(bots.random, Seeded(1)).state.over


class Toll(tower.Referee):
    def land(self):
        self.ask(self.let_pass, seat=1)
        self.then(self.pay)

    def pay(self):
        if self.rules.extra_roll:
            self.walk(self.roll(6))

    @question(True)
    def let_pass(self, answer):
        """Will you let the token pass?"""


def test_a_move_goes_on_when_the_seat_that_it_waited_for_resigns():
    game = variant(tower, Toll, name="toll")
    record = played(game, game.new(FOUR), "roll 1").resign(1)
    assert (record.state.to_move, record.state.question) == (2, None)
    assert record.step(Roll(), Dice(1)).state.question is None  # That seat is not asked again.


def test_if_that_move_needs_dice_its_mover_is_asked_to_roll():
    game = variant(tower, Toll, name="toll")
    state = played(game, game.new(attrs.evolve(FOUR, extra_roll=True)), "roll 1").resign(1).state
    state = played(game, loads(dumps(state)), "continue:roll 5").state
    assert (state.cells[0], state.to_move) == (7, 2)


def test_a_house_rule_can_override_resign_but_not_roll_there():
    class Draw(duel.Referee):
        def resign(self, seat):
            self.roll(2) if seat else self.end()

    game, start = variant(duel, Draw, name="draw"), duel.new(None, Seeded(1))
    assert game.resign(start, 0)[1] == (Resigned(0), duel.Ended(None))
    with pytest.raises(InvalidRulesError, match="roll cannot be called while a seat resigns"):
        game.resign(start, 1)


@attrs.frozen
class GiveUp:
    def __str__(self):
        return "resign"


class Sulking(tower.Referee):
    sulks = Memory(0)

    def actions(self):
        return [Roll(), GiveUp()]

    def act(self, action):
        self.sulks += 1


def test_an_action_whose_text_is_resign_is_no_resignation():
    game = variant(tower, Sulking, name="sulking")
    record = played(game, game.new(FOUR), "resign").resign(2)
    assert (Sulking.sulks.of(record.state), record.state.resigned) == (1, (2,))
    assert [move[0] for move in json.loads(dumps(record))["moves"]] == ["resign", "seat 2 resigns"]
    assert loads(dumps(record), variants=[game]) == record


def test_a_review_gives_the_cost_of_resigning():
    record = Record(tower, tower.new(cells=[90, 1]))
    first, second = tower.odds(record.state)
    (on_turn,), (off_turn,) = review(record.resign(0)), review(record.resign(1))
    assert (on_turn.best, on_turn.cost, on_turn.luck) == (Roll(), pytest.approx(2 * first), (0, 0))
    assert (off_turn.best, off_turn.cost, off_turn.odds) == (
        None,
        pytest.approx(2 * second),
        (1, 0),
    )


@pytest.mark.parametrize(("lang", "words"), [("en", "Fox resigns."), ("ru", "Лиса сдаётся.")])
def test_a_picture_tells_it_and_has_no_token_on_the_track(lang, words):
    state, events = tower.resign(tower.new(FOUR), 1)
    picture = render.text(state, lang, events=events)
    assert (words in picture, picture.count("🦊")) == (True, 1)
    assert 'data-seat="1"' not in render.svg(state, lang, events=events)


def test_resign_is_an_override_whatever_its_argument_is_called():
    class Broken(duel.Referee):
        def resign(self, who):
            raise KeyError(who)

    game = variant(duel, Broken, name="broken")
    with pytest.raises(KeyError):
        game.resign(game.new(None, Seeded(1)), 0)


@pytest.mark.parametrize("saved", [lambda state: state, lambda state: loads(dumps(state))])
def test_a_call_that_waits_in_set_up_outlasts_the_first_seat(saved):
    class Gift(tower.Referee):
        def set_up(self):
            self.ask(self.ready, seat=2)
            self.then(self.ask_again)

        def ask_again(self):
            self.ask(self.ready, seat=2)
            self.then(self.give)

        def give(self):
            self.cells[1] = 5

        @question(True)
        def ready(self, answer):
            pass

    game = variant(tower, Gift, name="gift")
    for before in [], ["ready:True"]:
        state = saved(played(game, game.new(FOUR), *before).state)
        record = Record(game, state).resign(0)
        assert played(game, record.state, *["ready:True"] * (2 - len(before))).state.cells[1] == 5


def test_an_override_of_resign_may_give_its_argument_any_name():
    class NoWinner(tower.Referee):
        def resign(self, who):
            self.end()

    game = variant(tower, NoWinner, name="no winner")
    state, _ = game.resign(game.new(), 1)
    assert (state.winner, state.over) == (None, True)


def test_a_rule_cannot_let_a_seat_win_that_has_resigned():
    class LeaderWins(tower.Referee):
        def pass_turn(self):
            self.win(self.cells.index(max(self.cells)))

    game = variant(tower, LeaderWins, name="leader")
    state, _ = game.resign(game.new(tower.Rules(players=3), cells=[1, 1, 50]), 2)
    with pytest.raises(InvalidRulesError, match=r"seat 2, which is among self\.resigned"):
        game.step(state, Roll(), Dice(1))


def test_bump_leaves_a_token_alone_that_has_resigned():
    game = variant(tower, Bump, name="bump")
    state, _ = game.resign(game.new(tower.Rules(players=3), cells=[1, 1, 3]), 2)
    assert game.step(state, Roll(), Dice(2))[0].cells == (3, 1, 3)
