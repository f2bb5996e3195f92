"""House rules work with the usual tools of Python, and the referees hide no surprise."""

import inspect
import io
import pickle
import sys
from enum import StrEnum
from functools import singledispatchmethod
from typing import get_type_hints

import attrs
import pytest
from hypothesis import Phase, find, settings
from hypothesis import strategies as st

from dicegames import (
    Dice,
    InvalidArgumentError,
    InvalidRulesError,
    Memory,
    Option,
    Roll,
    Seeded,
    bots,
    crawl,
    duel,
    dumps,
    loads,
    options,
    play,
    render,
    simulate,
    testing,
    tower,
    variant,
)
from dicegames._cli import main


class Mood(StrEnum):
    CALM = "calm"
    WILD = "wild"


class Moody(duel.Referee):
    mood = Option(Mood.CALM, choices=Mood)
    prize = Option(duel.Card.MEAT, choices=list(duel.Card))
    bonus = Option(1, low=0, high=3)

    def set_up(self):
        assert type(self.mood) is Mood


MOODY = variant(duel, Moody, name="moody")


def test_an_option_may_be_a_member_of_a_str_enum():
    state = MOODY.new(MOODY.Rules(mood="wild", prize=duel.Card.KEY), Seeded(1))
    loaded = loads(dumps(state))
    assert Moody.mood.of(loaded) is Mood.WILD
    assert Moody.prize.of(loaded) is duel.Card.KEY
    assert MOODY.Rules(mood=Mood.CALM) == duel.Rules()


def test_the_options_of_a_variant_pickle():
    twins = pickle.loads(pickle.dumps(options(MOODY)))
    assert repr(twins) == repr(options(MOODY))
    assert twins["bonus"].of(MOODY.Rules(bonus=3)) == 3


def test_an_override_may_be_a_singledispatchmethod():
    class Dispatching(tower.Referee):
        @singledispatchmethod
        def act(self, action):
            raise AssertionError

        @act.register
        def _(self, action: Roll):
            self.move((1,))

    game = variant(tower, Dispatching, name="dispatching")
    assert game.step(game.new(), Roll(), Seeded(1))[0].cells == (2, 1)


@pytest.mark.parametrize("base", [tower, duel, crawl], ids=lambda base: base.name)
def test_overriding_win_decides_who_wins(base):
    nobody = type("Nobody", (base.Referee,), {"win": lambda self, seat: None})
    assert simulate(variant(base, nobody, name="nobody"), bots.random, 20, 1).wins == (0, 0)


def test_a_referee_lives_for_one_step(monkeypatch):
    met, act = [], duel.Referee.act
    monkeypatch.setattr(
        duel.Referee, "act", lambda self, action: met.append(self) or act(self, action)
    )
    assert len(play(duel, bots.random, Seeded(1)).moves) == len(set(map(id, met)))


def test_the_annotations_of_referees_and_events_are_the_real_classes():
    assert get_type_hints(duel.Referee.apply)["card"] is duel.Card
    assert get_type_hints(crawl.Referee.apply)["coin"] is crawl.Coin
    assert inspect.signature(duel.Took).parameters["card"].annotation is duel.Card
    assert find(st.from_type(duel.Took), lambda took: took.card == "book") == duel.Took(
        0, 0, "book"
    )


class ForFour(tower.Referee):
    def set_up(self):
        if self.rules.players != 4:
            raise InvalidRulesError("This rule needs four players.")


for_four = variant(tower, ForFour, name="for four")

NO_SHRINKING = settings(phases=[Phase.generate])


def test_a_rule_that_refuses_the_default_rules_works_with_every_tool(monkeypatch):
    for game in (
        for_four,
        variant(for_four, name="outer"),
        variant(tower, name="new", new=for_four.new),
    ):
        record = play(game, bots.random, Seeded(1), game.Rules(players=4))
        assert loads(dumps(record), variants=[game]) == record
        assert (game.State, len(render.names(game))) == (tower.State, 8)
        assert find(testing.states(game), lambda state: True, settings=NO_SHRINKING).seats == 4
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n"))
    monkeypatch.setattr(sys, "path", [*sys.path])
    for command in "play", "watch":
        assert main([command, f"{__name__}:for_four", "--rule", "players=4"]) == 0


def test_check_game_needs_some_rules_that_a_variant_accepts(monkeypatch):
    monkeypatch.setattr(testing._check, "STEPS", 500)
    monkeypatch.setattr(testing._check, "MAX_GAMES", 40)
    testing.check_game(for_four)
    never = variant(duel, name="never", new=lambda rules, rng: duel.new(tower.Rules()))
    with pytest.raises(AssertionError, match="refused all the rules"):
        testing.check_game(never)


@pytest.mark.parametrize("method", [staticmethod(lambda faces: True), classmethod(lambda *_: True)])
def test_an_override_with_a_result_may_be_a_static_or_a_class_method(method):
    game = variant(tower, type("Again", (tower.Referee,), {"rolls_again": method}), name="again")
    assert game.step(game.new(), Roll(), Dice(1))[0].to_move == 0


def test_a_rule_that_inherits_an_override_does_not_skip_the_next_rules():
    class OneMore(tower.Referee):
        def walk(self, steps):
            return super().walk(steps + 1)

    class NoJumps(OneMore):
        def land(self):
            pass

    class TenTimes(OneMore):
        def walk(self, steps):
            return super().walk(10 * steps)

    game = variant(tower, NoJumps, TenTimes, name="both")
    assert game.step(game.new(), Roll(), Dice(2))[0].cells == (22, 1)


def test_del_gives_a_memory_its_default_again():
    class Forget(tower.Referee):
        count = Memory(0)

        def land(self):
            del self.count

    game = variant(tower, Forget, name="forget")
    state = attrs.evolve(game.new(), extra=(("count", 5),))
    assert Forget.count.of(game.step(state, Roll(), Dice(1))[0]) == 0


def test_a_helper_with_the_name_of_a_method_and_other_arguments_is_refused():
    rule = type("Rule", (tower.Referee,), {"settle_turn": lambda self: None})
    with pytest.raises(InvalidArgumentError, match=r"overrides settle_turn.*rename it"):
        variant(tower, rule, name="clash")
