import pickle

import attrs
import numpy as np
import pytest
from crawl_rules import Sword, Tough

from dicegames import (
    InvalidArgumentError,
    InvalidRulesError,
    Option,
    Seeded,
    crawl,
    duel,
    dumps,
    loads,
    options,
    tower,
    variant,
)
from dicegames._engine.games.option import described as described_in
from tests.examples import plain_pig as pig


class Moody(crawl.Referee):
    mood = Option("calm", choices=["calm", "wild"], help="How monsters feel.")
    dark = Option(False)

    def set_up(self):
        self.meat = self.dark + 2 * (self.mood == "wild")


GAME = variant(crawl, Tough, Moody, name="moody")


def test_options_are_sorted_pairs_with_defaults_left_out():
    rules = GAME.Rules(crawl.EVEN, mood="wild", blows=np.int8(3), dark=False, levels=1)
    assert rules == attrs.evolve(crawl.EVEN, levels=1, extra=(("blows", 3), ("mood", "wild")))
    assert GAME.Rules(rules, blows=2, dark=True).extra == (("dark", True), ("mood", "wild"))
    assert GAME.Rules(blows=2) == crawl.Rules()


def test_a_rule_reads_its_options_and_so_can_anyone():
    state = GAME.new(GAME.Rules(mood="wild", dark=True), Seeded(1))
    assert (state.meat, Moody.mood.of(state), Tough.blows.of(state.rules)) == (3, "wild", 2)
    with pytest.raises(InvalidArgumentError, match="with the option mood, not 3"):
        Moody.mood.of(3)


def test_rules_with_options_save_and_print_as_a_call():
    rules = GAME.Rules(blows=3, dark=True)
    assert loads(dumps(rules)) == eval(f"crawl.{rules!r}") == rules


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        ({"blows": 5}, "blows must be a whole number from 1 to 4, not 5"),
        ({"blows": True}, "blows must be a whole number"),
        ({"dark": 1}, "dark must be True or False"),
        ({"mood": "sad"}, "mood must be one of 'calm', 'wild'"),
        ({"levels": 0}, "levels must be"),
        ({"blow": 1}, "moody has no option 'blow'. Its options are: levels, .*, blows, mood, dark"),
        ({"extra": ()}, "has no option 'extra'"),
    ],
)
def test_a_bad_option_is_refused_by_name(chosen, message):
    with pytest.raises(InvalidRulesError, match=message):
        GAME.Rules(**chosen)


@pytest.mark.parametrize(
    ("extra", "message"), [((("blows", 9),), "from 1 to 4"), ((("x", 1),), "Tough, Moody lack")]
)
def test_options_set_by_hand_are_checked_by_the_rules_that_have_some(extra, message):
    rules = crawl.Rules(extra=extra)
    assert variant(crawl, Sword, name="sword").new(rules, Seeded(1)).rules == rules
    with pytest.raises(InvalidRulesError, match=message):
        GAME.new(rules, Seeded(1))


@pytest.mark.parametrize("extra", [None, {"a": 1}, (("a", 1.5),), (("a", 1), ("a", 2)), ("ab",)])
def test_the_extra_of_rules_is_pairs(extra):
    with pytest.raises(InvalidRulesError, match="extra must be a tuple of"):
        duel.Rules(extra=extra)


@pytest.mark.parametrize(
    ("default", "limits"),
    [
        (2, {}),
        (2, {"low": 1}),
        (5, {"low": 1, "high": 4}),
        (True, {"low": 0, "high": 1}),
        (1.5, {"low": 1, "high": 2}),
        ("a", {}),
        ("a", {"choices": ["b"]}),
        ("a", {"choices": "abc"}),
        (True, {"help": None}),
    ],
)
def test_an_option_is_a_bool_a_bounded_int_or_one_of_some_strs(default, limits):
    with pytest.raises(InvalidArgumentError):
        Option(default, **limits)


@pytest.mark.parametrize("game", [tower, duel, crawl], ids=lambda game: game.name)
def test_options_describes_every_option_of_a_built_in_game(game):
    described, state = options(game), game.new(None, Seeded(1))
    assert set(described) == set(attrs.fields_dict(game.Rules)) - {"board", "extra"}
    for name, option in described.items():
        assert option.default == option.of(state) == getattr(state.rules, name)
        assert option.help.endswith(".")


def test_options_gives_bounds_and_choices_and_then_the_rules_own():
    described = options(GAME)
    assert list(described)[-3:] == ["blows", "mood", "dark"]
    assert described["blows"] is Tough.blows
    assert repr(described["trap_up_to"]) == "Option(2, low=0, high=6)"
    assert described["layout"].choices == ("ordered", "chaotic")
    assert described["levels"].help == "The traveller wins after this many levels."


def test_an_options_help_ends_where_the_docstrings_next_section_starts():
    @attrs.frozen
    class Rules:
        """Options.

        Attributes:
            goal: The score
                that wins.

        Example:
            goal: 10 makes a short game.
        """

        goal: int = 100

    assert described_in(Rules) == {"goal": "The score that wins."}


def test_a_users_game_and_its_variants_have_options_too():
    game = variant(pig, name="hog")
    assert (repr(options(game)), game.State) == ("{'goal': Option(100)}", pig.State)
    assert game.Rules(goal=10) == pig.Rules(goal=10)
    with pytest.raises(InvalidArgumentError, match="no referee"):
        game.every_action(game.new())


def test_options_gives_the_default_of_the_variants_own_rules():
    game = variant(GAME, name="tougher", rules=GAME.Rules(blows=4))
    blows = pickle.loads(pickle.dumps(options(game)))["blows"]
    assert blows.default == blows.of(game.new(None, Seeded(1))) == 4
    assert blows.of(game.Rules(blows=2)) == Tough.blows.default == 2
