"""Each mistake in a house rule gets an error that names the rule."""

import pytest
from crawl_rules import Sword, Tough
from tower_rules import Bump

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
    parse_action,
    play,
    tower,
    variant,
    why_not,
)
from tests.examples import plain_pig as pig


def faulty(base, **members):
    return type("Faulty", (base.Referee,), members)


def slay(self):
    crawl.Referee.slay(self)


WRAPPED = variant(tower, name="wrapped", step=tower.step)
TWICE = Memory(0)


@pytest.mark.parametrize(
    ("base", "rules", "message"),
    [
        (
            duel,
            [Bump],
            "Bump is a house rule for tower. One for duel is a subclass of duel.Referee",
        ),
        (tower, [dict], "dict is no house rule"),
        (tower, [Bump()], "must be a subclass of a game's Referee, not <"),
        (pig, [Bump], "Bump cannot be used: 'pig' has no referee"),
        (WRAPPED, [Bump], "Bump cannot be used: 'wrapped' replaces functions"),
        (variant(WRAPPED, name="again"), [Bump], "Bump cannot be used: 'again' replaces"),
        (tower, [Bump, Bump], "Bump is given twice"),
        (variant(tower, Bump, name="bump"), [Bump], "Bump is given twice"),
        (tower, [Bump, type("Harder", (Bump,), {})], "Bump is given twice, or beside a subclass"),
        (tower, [tower.Referee], "tower.Referee overrides nothing"),
        (crawl, [faulty(crawl, armed=Memory(0))], "Faulty overrides nothing"),
        (crawl, [faulty(crawl, slays=slay)], "Faulty overrides nothing.* Did you mean slay for"),
        (crawl, [faulty(crawl, slay=slay, __init__=slay)], "Faulty cannot have __init__"),
        (crawl, [Sword, faulty(crawl, slay=slay, armed=Memory(0))], "Faulty .* armed: Sword has"),
        (crawl, [Tough, faulty(crawl, slay=slay, blows=Option(True))], "Faulty .* blows: Tough"),
        (crawl, [faulty(crawl, slay=slay, blows=Memory(0)), Tough], "Tough .* blows: Faulty has"),
        (crawl, [faulty(crawl, slay=slay, wounds=3), Tough], "Tough .* wounds: Faulty has"),
        (crawl, [faulty(crawl, slay=slay, life=Memory(0))], "Faulty .* life: crawl has taken"),
        (crawl, [faulty(crawl, slay=slay, life=3)], "Faulty cannot have life: crawl has taken"),
        (crawl, [faulty(crawl, slay=slay, hurt=Memory(0))], "Faulty .* hurt: crawl has taken"),
        (crawl, [faulty(crawl, slay=slay, levels=Option(True))], "Faulty .* levels: crawl has"),
        (crawl, [faulty(crawl, slay=slay, BONUS=n) for n in (1, 2)], "BONUS: Faulty has taken"),
        (crawl, [faulty(crawl, slay=slay, _lift=slay)], "Faulty .* _lift: crawl has taken"),
        (duel, [faulty(duel, settle=slay, count=0)], "Faulty .* count: duel has taken"),
        (crawl, [faulty(crawl, slay=slay, a=TWICE, b=TWICE)], "Faulty .* b: .* very same as a"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_rules_that_cannot_work_are_refused_at_once(base, rules, message):
    with pytest.raises(InvalidArgumentError, match=message):
        variant(base, *rules, name="faulty")


@pytest.mark.parametrize("part", ["new", "legal_actions", "step", "view"])
def test_functions_are_refused_beside_house_rules(part):
    with pytest.raises(InvalidArgumentError, match=f"Bump cannot be used: .* {part}="):
        variant(tower, Bump, name="both", **{part: getattr(tower, part)})


def test_a_subclass_may_give_an_option_another_default():
    class Tougher(Tough):
        blows = Option(4, low=1, high=4)

    assert Tougher.blows.of(variant(crawl, Tougher, name="tougher").new(None, Seeded(1))) == 4


def test_rules_may_share_a_method_of_their_common_parent():
    class Bonus(tower.Referee):
        def bonus(self):
            return 0

        def set_up(self):
            self.cells[0] += self.bonus()

    class One(Bonus):
        def bonus(self):
            return super().bonus() + 1

    class Ten(Bonus):
        def bonus(self):
            return super().bonus() + 10

    assert variant(tower, One, Ten, name="bonus").new().cells == (12, 1)


class Misspelt(crawl.Referee):
    def apply(self, coin):
        self.lifes = 3


class MisspeltInAPlayer(duel.Referee):
    def apply(self, card):
        self.rival.shield = 1


class SetsAnOption(Tough):
    def apply(self, coin):
        self.blows = 1


class SetsTheBag(crawl.Referee):
    def apply(self, coin):
        self.bag = crawl.Bag()


class SetsTheRules(crawl.Referee):
    def apply(self, coin):
        self.rules = crawl.EVEN


class KeepsAList(crawl.Referee):
    seen = Memory(())

    def apply(self, coin):
        self.seen = [coin]


class RollsForActions(crawl.Referee):
    def actions(self):
        return super().actions()[: self.roll(6)]


class TellsInAView(crawl.Referee):
    def hide(self, seat):
        self.tell(crawl.Died())


class ListsOnly(crawl.Referee):
    def actions(self):
        return ["sing"]


class Lies(crawl.Referee):
    def reveal(self, slot):
        return "x-nothing"


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (SetsAnOption, "blows is an Option"),
        (SetsTheBag, "bag can only be read"),
        (RollsForActions, "roll cannot be called from actions"),
        (TellsInAView, "tell cannot be called from actions or hide"),
        (ListsOnly, "actions lists 'sing' as legal, but no act carries it out"),
    ],
)
def test_a_mistake_that_is_caught_in_the_act_names_its_rule(rule, message):
    game = variant(crawl, rule, Sword, name="faulty")
    with pytest.raises(InvalidRulesError, match=f"The house rule {rule.__name__} .*: {message}"):
        play(game, bots.random, Seeded(1))


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (Misspelt, "lifes was set, but is no attribute of the game.* declare a Memory"),
        (SetsTheRules, "rules can only be read"),
        (KeepsAList, "seen is a Memory, so it needs a tuple"),
    ],
)
def test_a_mistake_that_shows_after_the_step_names_every_rule(rule, message):
    game = variant(crawl, rule, Sword, name="faulty")
    with pytest.raises(InvalidRulesError, match=f"One of .* {rule.__name__}, Sword .*: {message}"):
        play(game, bots.random, Seeded(1))


class ThrowsForActions(tower.Referee):
    def actions(self):
        self.throw()


class Innocent(tower.Referee):
    def actions(self):
        return super().actions()

    def roll(self, sides):
        return super().roll(sides)

    def land(self):
        self.roll(6)


@pytest.mark.parametrize("rules", [(Innocent, ThrowsForActions), (ThrowsForActions, Innocent)])
def test_a_rule_that_only_passes_a_call_on_is_not_blamed(rules):
    with pytest.raises(InvalidRulesError, match=r"^The house rule ThrowsForActions made"):
        variant(tower, *rules, name="faulty").legal_actions(tower.new())


@pytest.mark.parametrize("wrapped", [False, True])
@pytest.mark.parametrize(("ask", "action"), [(why_not, duel.Pick(0)), (parse_action, "pick:0")])
def test_a_mistake_met_while_wording_a_refusal_is_our_error(ask, action, wrapped):
    rule = faulty(duel, every_action=setting("me", None))
    game = variant(duel, rule, name="faulty")
    with pytest.raises(InvalidRulesError, match="me can only be read"):
        ask(variant(game, name="outer") if wrapped else game, duel.new(None, Seeded(1)), action)


def forgetful(base, name):
    def method(self, *args):
        getattr(base.Referee, name)(self, *args)

    return variant(base, faulty(base, **{name: method}), name="forgetful")


class Careful(tower.Referee):
    def walk(self, steps):
        return bool(super().walk(steps))

    def rolls_again(self, faces):
        return bool(super().rolls_again(faces))


@pytest.mark.parametrize("name", ["walk", "rolls_again"])
@pytest.mark.parametrize("above", [(), (Careful,)])
def test_a_forgotten_return_of_a_bool_raises_even_beneath_another_rule(name, above):
    game = variant(tower, *above, *forgetful(tower, name).house_rules, name="forgetful")
    with pytest.raises(InvalidRulesError, match=f"rule Faulty made .*: {name} returned None"):
        game.step(game.new(), Roll(), Dice(6))


@pytest.mark.parametrize(
    ("base", "name"),
    [
        (tower, "actions"),
        (tower, "throw"),
        (duel, "deck"),
        (duel, "count"),
        (crawl, "stock"),
        (crawl, "reveal"),
    ],
)
def test_any_other_forgotten_return_is_an_error_that_says_so(base, name):
    with pytest.raises(InvalidRulesError, match=f"Faulty made a mistake: {name} returned None"):
        play(forgetful(base, name), bots.random, Seeded(1))


@pytest.mark.parametrize(
    ("base", "wrong", "right"),
    [
        (tower, "rolls_agian", "rolls_again"),
        (duel, "setle", "settle"),
        (tower, "lnad", "land"),
        (duel, "hrut", "hurt"),
        (crawl, "slya", "slay"),
        (crawl, "leave_lvl", "leave_level"),
    ],
)
def test_a_near_miss_beside_a_good_override_raises(base, wrong, right):
    rule = faulty(base, set_up=lambda self: None, **{wrong: lambda self: None})
    with pytest.raises(InvalidArgumentError, match=f"{wrong}, which nothing calls.* mean {right}"):
        variant(base, rule, name="typo")


@pytest.mark.filterwarnings("error")
def test_a_helper_that_is_called_may_have_any_name():
    class Helped(tower.Referee):
        def set_up(self):
            self.cells = [self.lands() for _ in self.cells]

        def lands(self):
            return 2

    assert variant(tower, Helped, name="helped").new().cells == (2, 2)


def setting(name, value):
    return lambda self, *_: setattr(self, name, value)


@pytest.mark.parametrize(
    ("base", "rule", "message"),
    [
        (duel, MisspeltInAPlayer, r"players\[\d\].shield was set"),
        (crawl, Lies, "reveal must give a coin that is in the bag"),
        (
            tower,
            faulty(tower, land=setting("cells", [1, 101])),
            r"cells\[1\] must be a cell from 0 to 100",
        ),
        (tower, faulty(tower, land=setting("cells", [1, 2.5])), r"cells\[1\] must be a whole"),
        (tower, faulty(tower, pass_turn=setting("to_move", 2)), "to_move must be a seat"),
        (duel, faulty(duel, apply=setting("cards", ["meat"] * 101)), "cards must be at most 100"),
        (duel, faulty(duel, settle=setting("phase", "nap")), "phase must be one of"),
        (duel, faulty(duel, deck=lambda self: ["key", "door", "skul"]), r"cards\[\d\] must be"),
        (duel, faulty(duel, count=lambda self, total: 99), "take must be given a slot"),
        (
            duel,
            faulty(duel, apply=lambda self, card: setattr(self.me, "life", -1)),
            r"players\[\d\].life must be a whole number from 0",
        ),
        (crawl, faulty(crawl, apply=setting("life", 0)), "life must be 1 or more"),
        (crawl, faulty(crawl, set_up=setting("meat", True)), "meat must be a whole number"),
        (crawl, faulty(crawl, stock=lambda self: ["key", "trap"]), "bag must hold the key or door"),
        (crawl, faulty(crawl, stock=lambda self: ["key", "dor"]), r"stock\(\)\[1\] must be one"),
        (crawl, faulty(crawl, stock=lambda self: ["key"] * 1001), r"stock\(\) must be at most"),
        (crawl, faulty(crawl, apply=lambda self, coin: self.flip(0)), "flip must be given a slot"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_step_ends_with_the_checks_of_a_state(base, rule, message):
    with pytest.raises(InvalidRulesError, match=f"The house rule {rule.__name__} .*: {message}"):
        play(variant(base, rule, name="faulty"), bots.random, Seeded(1))


@pytest.mark.parametrize("call", [lambda self: self.roll(0), lambda self: self.throw(True)])
def test_impossible_dice_are_refused(call):
    with pytest.raises(InvalidArgumentError, match="must be a whole number, 1 or more"):
        variant(tower, faulty(tower, set_up=call), name="faulty").new(None, Seeded(1))


@pytest.mark.parametrize(
    ("name", "member", "meant"),
    [("view", lambda self, seat: None, "hide"), ("rolls_agian", staticmethod(bool), "rolls_again")],
)
def test_a_method_that_nothing_calls_is_named_with_the_one_that_was_meant(name, member, meant):
    rule = type("Rule", (tower.Referee,), {name: member, "land": lambda self: None})
    with pytest.raises(InvalidArgumentError, match=f"Did you mean {meant}"):
        variant(tower, rule, name="typo")
