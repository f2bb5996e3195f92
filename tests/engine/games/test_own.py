"""`make_game`, the referee's helpers for it, and house rules on such a game."""

from collections import Counter
from fractions import Fraction

import pytest
from pig import Pig, pig

from dicegames import (
    Dice,
    Ended,
    InvalidArgumentError,
    InvalidRulesError,
    Memory,
    Option,
    PerSeat,
    Referee,
    Rolled,
    Won,
    duel,
    dumps,
    loads,
    make_game,
    options,
    outcomes,
    question,
    variant,
)


def game_of(act, seats=2, **members):
    members = {"every_action": lambda self: ["go"], "act": lambda self, _: act(self)} | members
    return make_game(type("Mine", (Referee,), members), name="mine", seats=seats)


def moved(game, *faces):
    return game.step(game.new(), "go", Dice(*faces))


@pytest.mark.parametrize("seats", [0, 9, range(2, 10), range(2, 7, 2), range(3, 3), [2, 4], "2"])
def test_seats_are_a_number_or_a_range_from_1_to_8(seats):
    with pytest.raises(InvalidArgumentError, match=r"seats must be .* 1 to 8"):
        game_of(Referee.end, seats)


def test_a_range_of_seats_gives_the_option_players():
    assert repr(options(pig)["players"]) == "Option(2, low=2, high=8)"
    assert pig.new(pig.Rules(players=8), first=7).to_move == 7
    assert options(game_of(Referee.end, 3)) == {}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pig.Rules(goals=3), "Did you mean goal"),
        (lambda: pig.Rules(players=1), "from 2 to 8, not 1"),
        (lambda: pig.new(goal=3), r"new has no 'goal'. For an option, pass game.Rules"),
        (lambda: game_of(Referee.end).new(pig.Rules(goal=3)), "have the option 'goal'"),
        (lambda: game_of(Referee.end, every_action=lambda _: [1, "1"]).new(), "the same text"),
        (lambda: game_of(Referee.end, every_action=lambda _: [(1,)]).new(), "must be a str, an"),
        (lambda: moved(game_of(lambda self: self.end([1]))), "The referee Mine .* 2 items"),
        (lambda: moved(game_of(lambda self: self.end([1, 0.5]))), r"scores\[1\] must be"),
        (lambda: moved(game_of(lambda self: self.win(2))), "a seat from 0 to 1, not 2"),
        (lambda: moved(game_of(lambda self: self.win(0, 0))), "different seats"),
        (lambda: moved(game_of(lambda self: self.win([0, 1]))), r"as in win\(0\)"),
        (lambda: moved(game_of(lambda self: self.draw([]))), "draw needs a list"),
        (lambda: moved(game_of(lambda self: self.acting(2).__enter__())), "from 0 to 1, not 2"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises(InvalidRulesError, match=message):
        call()


def test_a_helper_named_roll_is_refused_since_throw_calls_that_method():
    with pytest.raises(InvalidArgumentError, match="The referee Mine overrides roll"):
        game_of(Referee.end, roll=lambda self: self.throw())


@pytest.mark.parametrize(
    ("scores", "winners"), [([1, 3, 2], (1,)), ([3, -1, 3], (0, 2)), ([2, 2, 2], ())]
)
def test_the_highest_scores_win_unless_all_are_equal(scores, winners):
    state, events = moved(game_of(lambda self: self.end(scores), 3))
    assert (state.scores, state.winners) == (tuple(scores), winners)
    assert events == (*map(Won, winners), Ended(state.winner))
    assert loads(dumps(state)) == state


def test_win_decides_in_place_of_the_scores():
    state, _ = moved(game_of(lambda self: (self.win(0), self.end([1, 9]))))
    assert (state.winners, state.scores) == ((0,), (1, 9))


def test_a_seat_that_has_resigned_is_skipped_and_never_wins():
    game = game_of(lambda self: self.end([1, 9, 2]) if self.seat else self.pass_turn(), 3)
    state, _ = game.step(game.resign(game.new(), 1)[0], "go", Dice())
    assert state.to_move == 2
    assert game.step(state, "go", Dice())[0].winners == (2,)


def test_a_seat_that_resigns_loses_an_earlier_win():
    game = game_of(lambda self: self.win(0, 2), 3)
    state = game.resign(moved(game)[0], 0)[0]
    assert state.winners == (2,)
    state = game.resign(state, 2)[0]
    assert (state.winners, state.over) == ((1,), True)


def test_an_override_of_resign_finds_its_seat_among_those_that_have_resigned():
    def resign(self, seat):
        self.win(min({0, 1} - {*self.resigned}))
        self.end()

    game = game_of(Referee.end, resign=resign)
    state = game.resign(game.new(), 0)[0]
    assert (state.winners, state.resigned) == ((1,), (0,))


@pytest.mark.parametrize(("seats", "winners"), [(2, (1,)), (3, ())])
def test_equal_scores_after_a_resignation_give_a_win_only_to_the_last_seat(seats, winners):
    game = game_of(Referee.end, seats, resign=lambda self, seat: self.end([5] * seats))
    assert game.resign(game.new(), 0)[0].winners == winners


def test_a_sorted_throw_has_one_outcome_for_each_set_of_faces():
    game = game_of(lambda self: self.throw(3, sort=True))
    assert moved(game, 5, 1, 3)[1] == (Rolled(0, (1, 3, 5)),)
    chances = Counter(each.chance * 216 for each in outcomes(game, game.new(), "go"))
    assert chances == {1: 6, 3: 30, 6: 20}


def test_draw_has_one_outcome_for_each_different_item():
    game = game_of(lambda self: self.end([self.draw([7, 8, 7]), 0]))
    assert moved(game, 2)[0].scores == (8, 0)
    found = {each.state.scores[0]: each.chance for each in outcomes(game, game.new(), "go")}
    assert found == {7: Fraction(2, 3), 8: Fraction(1, 3)}


def test_acting_changes_the_seat_only_in_its_block():
    def act(self):
        with self.acting(1):
            self.throw()
        self.throw()

    assert moved(game_of(act), 3, 4)[1] == (Rolled(1, (3,)), Rolled(0, (4,)))


def test_a_prompt_names_the_arguments_and_keeps_other_braces():
    @question(True, False)
    def keep(self, answer, face):
        """Keep the {face}, from {1, 2}?"""

    state, _ = moved(game_of(lambda self: self.ask(self.keep, 4), keep=keep))
    assert state.question.prompt == "Keep the 4, from {1, 2}?"


def test_a_house_rule_lays_out_the_cards_of_duel():
    class Unshuffled(duel.Referee):
        def lay_out(self):
            return self.deck()

    assert variant(duel, Unshuffled, name="unshuffled").new().cards[:2] == ("key", "door")


def test_a_house_rule_changes_the_default_of_an_option_or_a_memory():
    class Quick(Pig):
        goal = Option(10, low=1, high=50)
        banked = PerSeat(8)

    game = variant(pig, Quick, name="quick")
    assert game.step(game.new(), "roll", Dice(2))[0].winner == 0
    assert (Pig.goal.of(game.new()), Pig.banked.of(game.new())) == (10, (8, 8))


def test_a_plain_value_in_place_of_an_option_is_refused():
    with pytest.raises(InvalidArgumentError, match=r"goal is declared in Pig with Option\(...\)"):
        variant(pig, type("Quick", (Pig,), {"goal": 10}), name="quick")


class Sum(Referee):
    BONUS = 1
    total = Memory(0)

    def every_action(self):
        return ["go"]

    def act(self, action):
        self.prepare()
        self.total = self.BONUS + self.helper() + self._private()

    def prepare(self):
        pass

    def helper(self):
        return 10

    def _private(self):
        return 100


@pytest.mark.parametrize(
    ("members", "total"),
    [
        ({"BONUS": 2}, 112),
        ({"BONUS": Option(3, low=0, high=9)}, 113),
        ({"helper": lambda self: 20}, 121),
        ({"_private": lambda self: 200}, 211),
        ({"prepare": lambda self: None}, 111),
    ],
)
def test_a_house_rule_replaces_a_constant_or_a_helper(members, total):
    game = variant(make_game(Sum, name="sum"), type("Rule", (Sum,), members), name="other")
    assert Sum.total.of(moved(game)[0]) == total


def test_a_notebook_draws_a_state_only_once_it_has_met_its_game():
    assert "Score" in pig.new()._repr_svg_()
    assert loads(dumps(pig.new()))._repr_svg_() is None
