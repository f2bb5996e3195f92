"""Declared secrets: what each seat sees, and that a secret answer stays secret."""

import attrs
import pytest

from dicegames import (
    HIDDEN,
    Answer,
    Answered,
    Dice,
    InvalidArgumentError,
    InvalidRulesError,
    Memory,
    PerSeat,
    Record,
    Roll,
    Rolled,
    Seeded,
    dumps,
    loads,
    question,
    to_data,
    tower,
    variant,
)
from tests.examples.worked import played

THREE = tower.Rules(players=3)


def game_of(*rules):
    return variant(tower, *rules, name="secrets", rules=THREE)


class Purses(tower.Referee):
    gold = PerSeat(0, secret=True)
    spy = Memory(0, seen_by=[1, 2])
    fate = Memory(0, seen_by=[])

    def walk(self, steps):
        self.gold[self.seat] += steps
        return super().walk(steps)


purses = game_of(Purses)


@pytest.mark.parametrize(
    ("seat", "gold", "spy"),
    [
        (0, (5, HIDDEN, HIDDEN), HIDDEN),
        (1, (HIDDEN, 0, HIDDEN), 0),
        (None, (HIDDEN, HIDDEN, HIDDEN), HIDDEN),
    ],
)
def test_a_view_hides_a_secret_that_has_its_default_and_after_the_game_too(seat, gold, spy):
    record = played(purses, purses.new(), "roll 5").resign(1).resign(2)
    assert record.state.over
    for move in record.moves:
        view = purses.view(move.state, seat)
        assert (Purses.gold.of(view), Purses.spy.of(view)) == (gold, spy)
        assert Purses.fate.of(view) is HIDDEN
        assert purses.view(view, seat) == loads(dumps(view)) == view


def test_a_view_with_hidden_lists_the_movers_actions_but_makes_no_move():
    view = loads(dumps(purses.view(purses.new(), 0)))
    assert purses.legal_actions(view) == (Roll(),)
    with pytest.raises(InvalidArgumentError, match=r"holds HIDDEN.*beliefs"):
        purses.step(view, Roll(), Dice(1))
    with pytest.raises(InvalidArgumentError, match="holds HIDDEN"):
        purses.resign(view, 0)


def test_hidden_is_neither_true_nor_false():
    with pytest.raises(InvalidArgumentError, match="is HIDDEN"):
        bool(HIDDEN)


@pytest.mark.parametrize("seen_by", [1, [-1], [8], ["0"], "0"])
def test_seen_by_is_a_list_of_seats(seen_by):
    with pytest.raises(InvalidArgumentError, match="seen_by"):
        Memory(0, seen_by=seen_by)


def test_a_wrappers_own_view_cannot_show_a_declared_secret():
    careless = variant(purses, name="careless", view=lambda state, seat: state)
    assert Purses.spy.of(careless.view(careless.new(), 0)) is HIDDEN


def choosing(effect):
    """Return a game in which seat 0 first chooses 1 or 2 in secret, with this effect."""

    class Choose(tower.Referee):
        own = PerSeat(0, secret=True)
        shared = Memory(0, seen_by=[0, 2])
        public = Memory(0)

        def set_up(self):
            self.ask(self.choose, 9, among=[1, 2])

        @question(1, 2, 3, secret=True)
        def choose(self, number, most):
            """Choose a number below {most}."""
            effect(self, number)

        @question(1, 2)
        def guess(self, guess, number):
            """Is it {number}?"""
            if guess != number:
                self.ask(self.guess, number)

        def show(self, number):
            self.public = number

    return game_of(Choose)


def test_only_the_seat_that_is_asked_sees_the_args_and_the_answers_on_offer():
    game = choosing(lambda self, number: None)
    seen = [game.view(game.new(), seat).question for seat in (0, 1, None)]
    assert [(each.args, each.answers, each.prompt) for each in seen] == [
        ((9,), (1, 2), "Choose a number below 9."),
        *[((HIDDEN,), (1, 2, 3), "Choose a number below ?.")] * 2,
    ]


LEAKS = {
    "an open memory": lambda self, n: setattr(self, "public", n),
    "a memory that a third seat sees": lambda self, n: setattr(self, "shared", n),
    "the entry of another seat": lambda self, n: self.own.__setitem__(1, n),
    "a token": lambda self, n: self.cells.__setitem__(0, n),
    "an event": lambda self, n: self.tell(Rolled(0, (n,))),
    "the number of dice": lambda self, n: self.throw(n),
    "the next seat": lambda self, n: setattr(self, "to_move", n),
    "the end": lambda self, n: n == 2 and self.end(),
    "whether it asks": lambda self, n: n == 2 and self.ask(self.guess, 0),
    "whom it asks": lambda self, n: self.ask(self.guess, 0, seat=n),
    "what it offers": lambda self, n: self.ask(self.guess, 0, among=[n], seat=1),
}


@pytest.mark.parametrize("effect", LEAKS.values(), ids=LEAKS)
@pytest.mark.parametrize("number", [1, 2])
def test_a_secret_answer_that_would_show_raises(effect, number):
    game = choosing(effect)
    with pytest.raises(InvalidRulesError, match="choose is a secret question, but another seat"):
        game.step(game.new(), Answer("choose", number), Seeded(1))


def test_the_method_of_a_secret_answer_may_throw_and_keep_the_answer():
    game = choosing(lambda self, n: self.own.__setitem__(0, n + self.throw()[0]))
    record = played(game, game.new(), "choose:2 5")
    assert record.events == (Answered(0, "choose", None), Rolled(0, (5,)))
    assert game.memories["own"].of(record.state) == (7, 0, 0)


def test_then_acts_on_a_secret_answer_in_the_open():
    game = choosing(lambda self, n: self.then(self.show, n))
    state = played(game, game.new(), "choose:2").state
    assert game.memories["public"].of(game.view(state, 1)) == 2


def test_what_a_secret_answer_passes_on_is_hidden_while_it_waits_even_in_a_save():
    game = choosing(lambda self, n: (self.ask(self.guess, n, seat=1), self.then(self.show, n)))
    record = played(game, game.new(), "choose:2", "guess:1", "guess:1")
    for move in record.moves:
        seen = [game.view(loads(dumps(move.state)), seat).question for seat in (0, 1)]
        assert [(each.prompt, each.args, each.waiting[0].args) for each in seen] == [
            ("Is it 2?", (2,), (HIDDEN,)),  # The call could also hold an entry of a rival.
            ("Is it ??", (HIDDEN,), (HIDDEN,)),
        ]
    assert game.memories["public"].of(played(game, record.state, "guess:2").state) == 2


def test_a_record_whose_secret_answer_shows_still_loads():
    kept = choosing(lambda self, n: setattr(self, "public", 1))
    shown = choosing(lambda self, n: setattr(self, "public", n))
    text = dumps(played(kept, kept.new(), "choose:1"))
    assert shown.memories["public"].of(loads(text, variants=[shown]).state) == 1


def test_a_secret_answer_stays_hidden_if_a_wrapper_drops_its_event():
    base = choosing(lambda self, n: None)
    game = variant(base, name="quiet", step=lambda *args: (base.step(*args)[0], ()))
    record = played(game, game.new(), "choose:2")
    assert [record.view(seat).moves[0].action for seat in (0, 1)] == [Answer("choose", 2), HIDDEN]


def test_no_repr_shows_a_seat_its_own_secret_either():
    game = choosing(lambda self, n: self.own.__setitem__(0, n))
    one, other = (played(game, game.new(), f"choose:{n}").view(0) for n in (1, 2))
    assert one != other
    assert repr((one, one.state, *one.moves)) == repr((other, other.state, *other.moves))


def test_a_state_says_nothing_about_whether_its_question_is_secret():
    game = choosing(lambda self, n: None)
    start = game.new()
    start = attrs.evolve(start, question=attrs.evolve(start.question, secret=False))
    assert Record(game, start).step(Answer("choose", 1), Dice()).view(1).moves[0].action is HIDDEN


def test_an_entry_that_equals_the_default_does_not_show_whether_the_others_do():
    class Flags(tower.Referee):
        flags = PerSeat(0, secret=True)

        def set_up(self):
            self.flags = [False, self.roll(2) == 2, False]

    game = game_of(Flags)
    assert len({dumps(game.view(game.new(None, Dice(face)), 0)) for face in (1, 2)}) == 1


class Guessing(tower.Referee):
    card = PerSeat(0, secret=True)

    def land(self):
        self.card[0] = self.roll(3)
        self.ask(self.guess, seat=1)
        self.ask(self.guess, self.card[0], among=[self.card[0]], seat=2)
        self.then(self.walk, self.card[0])

    @question(1, 2, 3)
    def guess(self, answer, card=None):
        pass


def test_a_secret_that_a_rule_passes_to_a_later_call_is_hidden_while_it_waits():
    game = game_of(Guessing)
    one, other = (game.step(game.new(), Roll(), Dice(1, card))[0] for card in (2, 3))
    for seat in 1, 2, None:
        assert dumps(game.view(one, seat)) == dumps(game.view(other, seat))
    opened = game.step(one, Answer("guess", 1), Dice())[0]
    assert game.view(opened, 2).question.args == game.view(opened, 2).question.answers == (2,)
    assert game.step(opened, Answer("guess", 2), Dice())[0].cells[0] == 4


def test_a_secret_method_cannot_show_its_seat_a_rivals_secret_through_a_later_call():
    def effect(self, number):
        self.ask(self.guess, 0)
        self.then(self.show, self.own[1])

    game = choosing(effect)
    starts = [attrs.evolve(game.new(), extra=(("own", (0, card, 0)),)) for card in (2, 6)]
    assert len({dumps(game.view(played(game, it, "choose:1").state, 0)) for it in starts}) == 1


AFTER_A_GUESS = {
    "it asks again": lambda self, n: self.ask(self.guess, n),
    "a call waits": lambda self, n: (self.ask(self.sure), self.then(self.walk, n)),
}


@pytest.mark.parametrize("effect", AFTER_A_GUESS.values(), ids=AFTER_A_GUESS)
@pytest.mark.parametrize("secret", [False, True])
def test_a_secret_answer_stays_hidden_when_a_rivals_question_passes_it_on(secret, effect):
    class Chain(tower.Referee):
        def set_up(self):
            self.ask(self.choose)

        @question(1, 2, secret=True)
        def choose(self, number):
            self.ask(self.guess, number, seat=1)

        @question(1, 2, secret=secret)
        def guess(self, guess, number):
            effect(self, number)

        @question(True)
        def sure(self, answer):
            pass

    game = game_of(Chain)

    def seen(seat, number, guess):
        state = played(game, game.new(), f"choose:{number}", f"guess:{guess}").state
        return dumps(game.view(loads(dumps(state)), seat))

    assert seen(1, 1, 1) == seen(1, 2, 1)
    assert seen(2, 1, 1) == seen(2, 2, 1)


@pytest.mark.parametrize("members", [{"gold": PerSeat(10)}, {"spy": Memory(1)}])
def test_a_secret_memory_cannot_be_declared_again_as_an_open_one(members):
    with pytest.raises(InvalidArgumentError, match="is a secret in Purses, but Rich declares"):
        game_of(type("Rich", (Purses,), members))


def test_a_secret_question_can_be_declared_again_only_as_a_secret():
    (rule,) = choosing(lambda self, n: None).house_rules

    def wider(secret):
        return type("Wide", (rule,), {"choose": question(1, 2, 4, secret=secret)(lambda *_: None)})

    assert game_of(wider(True)).new().question.secret
    with pytest.raises(InvalidArgumentError, match="choose is a secret in Choose"):
        game_of(wider(False))


def test_a_resignation_does_not_show_whether_a_waiting_call_rolls_in_secret():
    class Redraw(Guessing):
        def land(self):
            self.card[0] = self.roll(3)
            self.ask(self.guess, seat=1)
            self.then(self.redraw)

        def redraw(self):
            if self.card[0] == 1:
                self.card[0] = self.roll(3)

    game = game_of(Redraw)
    one, other = (played(game, game.new(), f"roll 1 {card}").resign(1).state for card in (1, 3))
    assert dumps(game.view(one, 2)) == dumps(game.view(other, 2))
    assert played(game, other, "continue:roll").state.to_move == 2


def test_an_argument_of_a_secret_question_stays_hidden_in_a_later_call():
    class Bluff(tower.Referee):
        def land(self):
            self.ask(self.peek, face := self.roll(6))
            self.ask(self.guess, seat=1)
            self.then(self.walk, face)

        @question(True, secret=True)
        def peek(self, answer, face):
            pass

        @question(1, 2)
        def guess(self, answer):
            pass

    game = game_of(Bluff)
    one, other = (played(game, game.new(), f"roll 1 {face}", "peek:True") for face in (2, 5))
    assert to_data(one.view(1)) == to_data(other.view(1))


def test_a_seat_sees_its_own_secret_answer_after_a_rival_has_asked_it_for_one():
    def effect(self, number):
        self.ask(self.second, seat=1)

    (rule,) = choosing(effect).house_rules

    class Second(rule):
        @question(1, 2, secret=True)
        def second(self, number):
            self.ask(self.guess, number)

    game = game_of(Second)
    state = played(game, game.new(), "choose:1", "second:2").state
    assert [game.view(state, seat).question.args for seat in (0, 1)] == [(HIDDEN,), (2,)]


def test_cells_that_were_given_by_hand_stay_secret_if_set_up_hides_them():
    class Fog(Purses):
        def set_up(self):
            self.gold, self.cells = self.cells, [1, 1, 1]

    game = game_of(Fog)
    assert len({dumps(game.view(game.new(cells=[5, cell, 9]), 0)) for cell in (37, 58)}) == 1


def test_a_second_parent_class_cannot_make_a_secret_open():
    class Open(tower.Referee):
        gold = PerSeat(0)

    with pytest.raises(InvalidArgumentError, match="gold is a secret in Purses, but Open"):
        game_of(type("Both", (Open, Purses), {}))
