"""An exact answer is right or it is refused, however seldom a fault shows."""

import copy
import math
import pickle
import random
from contextlib import suppress
from itertools import permutations
from statistics import fmean
from types import SimpleNamespace
from typing import NamedTuple

import attrs
import pytest
from crawl_rules import SecretTrap
from duel_rules import FaceDown, SecretBid
from loot import loot

from dicegames import (
    Answer,
    Dice,
    InvalidArgumentError,
    InvalidRollError,
    LimitError,
    Memory,
    Record,
    Referee,
    Seeded,
    advice,
    bots,
    crawl,
    duel,
    expected,
    grade,
    make_game,
    outcomes,
    play,
    question,
    review,
    solve,
    testing,
    tower,
    variant,
)
from tests.engine.solving import faults, plain
from tests.engine.solving.faults import SMALL
from tests.engine.solving.mazes import Maze, Spot
from tests.examples import plain_pig

each_base = pytest.mark.parametrize("base", SMALL, ids=lambda base: base.name)
RACE = tower.new(SMALL[tower])
COINS = crawl.Rules(levels=1, life=1, monsters=0, traps=2, meat=0, hearts=0, empty=0)
RARE = 100_000


def last(state, actions, rng):
    return actions[-1]


TOOLS = {
    "solve": solve,
    "solve with bots": lambda game, start: solve(game, start, players=last),
    "advice": advice,
    "expected": lambda game, start: expected(game, start, lambda step: 1),
    "prove": lambda game, start: testing.prove(game, start, lambda step: True),
    "grade": lambda game, start: grade(game, bots.random, 2, 1, start.rules),
    "review": lambda game, start: review(play(game, bots.random, Seeded(1), start.rules)),
    "optimal": lambda game, start: bots.optimal(game)(game.view(start, 0), (1, 2), None),
}
each_tool = pytest.mark.parametrize("tool", TOOLS.values(), ids=TOOLS)


def quietly(read):
    """Return a function that reads a value, and hides any error."""

    def reader(value):
        with suppress(BaseException):
            read(value)

    return reader


def ruled(base, **methods):
    return variant(base, type("Rule", (base.Referee,), methods), name="ruled")


# Secrets


@each_tool
@pytest.mark.parametrize(
    ("game", "rules", "cause"),
    [
        *((faults.lost_secret(base, RARE), SMALL[base], "overrides hide") for base in SMALL),
        (variant(duel, SecretBid, name="bid"), SMALL[duel], "declares a secret"),
        (variant(crawl, SecretTrap, name="trap"), SMALL[crawl], "declares a secret"),
        (variant(variant(tower, name="v", view=tower.view), name="on top"), SMALL[tower], "view"),
    ],
)
def test_every_tool_refuses_a_game_with_secrets_at_once(tool, game, rules, cause):
    with pytest.raises(InvalidArgumentError, match=rf'{cause}.*envs\.open_spiel.*"Secrets"'):
        tool(game, game.new(rules, Seeded(1)))


class Cursed(Maze):
    """A game of one's own classes. No seat can tell the place "cursed" from "a"."""

    def __init__(self, one_in, **table):
        super().__init__(**{"a": (0, {"go": [0]}), "cursed": (0, {"go": [1]}), **table})
        self.one_in = one_in

    def new(self, rules=None, rng=None):
        return Spot("cursed" if rng.roll(self.one_in, -1, 0) == 777 else "a")

    def view(self, state, seat=None):
        return attrs.evolve(state, place="a") if state.place == "cursed" and seat else state


@pytest.mark.parametrize("game", [Cursed(RARE), Cursed(1, a=(0, {"go": ["cursed", *[0] * 999]}))])
def test_a_game_of_ones_own_classes_is_refused_if_any_view_hides_anything(game):
    with pytest.raises(InvalidArgumentError, match="a view differs from its state"):
        solve(game, Spot("a"))


def test_seeds_stand_for_the_results_of_a_new_that_has_too_many():
    class Shuffled(Cursed):
        def new(self, rules=None, rng=None):
            return Spot("cursed" if min(rng.roll(6, -1, n) for n in range(12)) > 1 else "a")

    with pytest.raises(InvalidArgumentError, match="a view differs from its state"):
        solve(Shuffled(0), Spot("a"))


def test_cards_that_are_drawn_when_they_are_taken_are_no_secret():
    game = variant(duel, FaceDown, name="face down")
    start = game.new(duel.Rules(skulls=1, potions=0, meat=0, hearts=0, books=0), Seeded(1))
    red, blue = solve(game, start)
    assert red - blue == pytest.approx(
        plain.value(*plain.graph_of(game, start), plain.lead, plain.best)
    )


# The ply


def matches(ply):
    match ply:
        case 150:
            return True


PLY_READS = [
    lambda ply: ply == RARE,
    lambda ply: ply + 1 != RARE,
    lambda ply: 1200 - ply,
    lambda ply: ply % 2,
    lambda ply: 2**ply,
    lambda ply: ply in {RARE},
    lambda ply: ply in range(9),
    lambda ply: {RARE: 1}.get(ply),
    lambda ply: "abc"[:ply],
    lambda ply: f"{ply:03}",
    lambda ply: "%d" % ply,  # noqa: UP031
    lambda ply: ply.bit_length(),
    lambda ply: isinstance(ply, int) and ply > RARE,
    lambda ply: Seeded(1).roll(6, ply, 0),
    lambda ply: copy.deepcopy(ply) > 3,
    *(bool, float, str, repr, round, abs, math.floor, pickle.dumps, matches),
]


@pytest.mark.parametrize("read", PLY_READS)
def test_any_use_of_the_ply_is_noticed_even_if_its_error_is_caught(read):
    def step(state, action, rng):
        if state.cells == (11, 10):
            quietly(read)(state.ply)
        return tower.step(state, action, rng)

    with pytest.raises(InvalidArgumentError, match=r"ignore ply, but a rule reads it.*Memory"):
        solve(variant(tower, name="clock", step=step), RACE)


@each_tool
@each_base
def test_every_tool_refuses_a_late_limit_on_the_moves(tool, base):
    game = faults.reads_ply(base, RARE)
    with pytest.raises(InvalidArgumentError, match="ignore ply"):
        tool(game, game.new(SMALL[base], Seeded(1)))


@pytest.mark.parametrize(("game", "start"), [(tower, RACE), (plain_pig, plain_pig.new())])
def test_the_ply_cannot_be_kept_in_a_state(game, start):
    def step(state, action, rng):
        after, events = game.step(state, action, rng)
        return attrs.evolve(after, extra=(("when", state.ply),)), events

    with pytest.raises(InvalidArgumentError, match="ignore ply"):
        solve(variant(game, name="diary", step=step), start)


@each_base
def test_a_bot_a_measure_or_a_property_that_reads_the_ply_is_named(base):
    start, read = base.new(SMALL[base], Seeded(1)), quietly(lambda it: it.ply > RARE)
    with pytest.raises(InvalidArgumentError, match="the measure reads it"):
        expected(base, start, lambda step: read(step.after) or 0)
    with pytest.raises(InvalidArgumentError, match="the property reads it"):
        testing.prove(base, start, lambda step: read(step.after))
    if base is crawl:
        with pytest.raises(InvalidArgumentError, match="a bot reads it"):
            solve(base, start, players=lambda state, actions, rng: read(state) or actions[0])


@each_base
def test_states_with_stand_ins_can_be_evolved_hashed_and_compared(base):
    def holds(step):
        twin = attrs.evolve(step.after, ply=step.before.ply + 1)
        assert len({twin, step.after, step.before}) == 2
        assert step.after.ply - 1 == step.before.ply < step.after.ply

    testing.prove(base, base.new(SMALL[base], Seeded(1)), holds)


def test_a_wrapper_may_give_its_base_the_faces():
    def step(state, action, rng):
        return tower.step(state, action, Dice(7 - rng.roll(6, state.ply, 0)))

    assert solve(variant(tower, name="upside", step=step), RACE) == pytest.approx(tower.odds(RACE))


def test_an_error_that_quotes_a_state_is_not_taken_for_a_read_of_the_ply():
    def holds(step):
        assert step.after.cells != (9, 1), step.after

    with pytest.raises(AssertionError, match="shortest game"):
        testing.prove(tower, RACE, holds)
    with pytest.raises(ZeroDivisionError):
        solve(crawl, crawl.new(COINS, Seeded(1)), players=lambda state, actions, rng: 1 / 0)


# The coins


def rarely(self, read):
    if self.roll(50) == 17:
        quietly(read)(self)


def flip_after(read):
    def flip(self, slot):
        with suppress(BaseException):
            read(self, slot)
        crawl.Referee.flip(self, slot)

    return flip


def other_coin(self, slot):
    return crawl.Referee.reveal(self, self.face_down[0])


def stock(self):
    if self.level == 2:
        quietly(lambda it: it.coins)(self)
    return crawl.Referee.stock(self)


def actions(self):
    if self.has_key:
        quietly(lambda it: it.coins is None)(self)
    return crawl.Referee.actions(self)


@pytest.mark.parametrize("tool", ["solve", "expected", "prove"])
@pytest.mark.parametrize(
    "methods",
    [
        {"set_up": lambda self: rarely(self, lambda it: it.coins[0])},
        {"set_up": lambda self: rarely(self, lambda it: it.reveal(0))},
        {"die": lambda self: (rarely(self, lambda it: it.coins), crawl.Referee.die(self))},
        {"flip": flip_after(lambda self, slot: self.reveal(slot))},
        {"reveal": other_coin},
        {"stock": stock},
        {"actions": actions},
    ],
    ids=lambda methods: next(iter(methods)),
)
def test_a_rule_that_reads_a_coin_that_is_face_down_is_refused(methods, tool):
    game = ruled(crawl, **methods)
    with pytest.raises(InvalidArgumentError, match=r"a rule reads the coins.*Read bag"):
        TOOLS[tool](game, game.new(attrs.evolve(COINS, levels=2), Seeded(1)))


def takes_back(state, action, rng):
    after, events = crawl.step(state, action, rng)
    if after.phase == "trap" and not state.extra:
        return attrs.evolve(state, ply=after.ply, extra=action), ()
    return after, events


@pytest.mark.parametrize(
    ("functions", "cause"),
    [
        ({"step": lambda s, a, rng: quietly(hash)(s.coins) or crawl.step(s, a, rng)}, "reads the"),
        ({"step": takes_back}, "reads the coins"),
        ({"step": lambda state, action, rng: crawl.step(state, action, Dice(1))}, "other dice"),
        ({"new": lambda r, rng: crawl.new(r, coins=["key", "door", "trap", "trap"])}, "lays out"),
    ],
)
def test_a_wrapper_that_knows_the_coins_is_refused(functions, cause):
    game = variant(crawl, name="peeking", **functions)
    with pytest.raises(InvalidArgumentError, match=cause):
        solve(game, game.new(COINS, Seeded(1)))


def test_a_measure_or_a_property_that_reads_the_coins_is_refused():
    start, read = crawl.new(COINS, Seeded(1)), quietly(lambda step: "key" in step.after.coins)
    with pytest.raises(InvalidArgumentError, match="the measure reads the coins"):
        expected(crawl, start, lambda step: read(step) or 0)
    with pytest.raises(InvalidArgumentError, match="the property reads the coins"):
        testing.prove(crawl, start, read)


def test_a_bot_gets_a_view_as_it_does_in_play():
    seen = set()
    solve(loot, loot.new(COINS, Seeded(1)), players=lambda s, a, rng: seen.add(s.coins) or a[0])
    assert seen == {None}


class Loaded(crawl.Referee):
    """The lower of two dice counts. That cannot change a shuffle."""

    def roll(self, sides):
        return min(super().roll(sides), super().roll(sides))


class Merciful(Loaded):
    """While the key is face down, the Dungeon shows the door in place of a trap."""

    def reveal(self, slot):
        is_spared = super().reveal(slot) == "trap" and self.bag.key and self.bag.door
        return "door" if is_spared else super().reveal(slot)


@pytest.mark.parametrize("rule", [Loaded, Merciful])
def test_an_override_of_roll_or_reveal_gets_the_mean_over_the_real_deals(rule):
    game = variant(crawl, rule, name="dealt")
    deals = set(permutations(["key", "door", "trap", "trap"]))
    graphs = [plain.graph_of(game, game.new(COINS, coins=deal)) for deal in deals]
    mean = fmean(plain.value(*graph, plain.lead, lambda _, odds: odds[0]) for graph in graphs)
    won, lost = solve(game, game.new(COINS, Seeded(1)))
    assert won - lost == pytest.approx(mean)


@pytest.mark.parametrize("when", ["set_up", "apply"])
@pytest.mark.parametrize("read", [lambda self: self.coins, lambda self: self.reveal(3)])
def test_beliefs_refuse_a_rule_that_reads_the_coins(when, read):
    def method(self, *args):
        quietly(read)(self)
        getattr(crawl.Referee, when)(self, *args)

    game = ruled(crawl, note=Memory(0, seen_by=[0]), **{when: method})
    record = Record(game, game.new(COINS, Seeded(1))).step(crawl.Flip(0), Seeded(1))
    for seat in 0, 1:
        with pytest.raises(InvalidArgumentError, match="reads the coins"):
            record.view(seat).beliefs()


# Purity


@each_base
@pytest.mark.parametrize("one_in", [2, 100])
def test_a_rule_with_dice_of_its_own_is_called_impure(base, one_in):
    game = faults.impure(base, one_in)
    with pytest.raises(InvalidArgumentError, match=r"is not pure.*module random"):
        solve(game, game.new(SMALL[base], Seeded(1)))


@each_base
def test_any_use_of_the_module_random_is_noticed(base):
    def act(self, action):
        if random.randrange(RARE) == 0:
            self.end()
        base.Referee.act(self, action)

    game = ruled(base, act=act)
    with pytest.raises(InvalidArgumentError, match="is not pure"):
        solve(game, game.new(SMALL[base], Seeded(1)))


def test_the_factored_solver_repeats_its_steps_too():
    outside = random.Random(1)
    game = ruled(crawl, trap=lambda self, face: crawl.Referee.trap(self, outside.randint(1, 6)))
    for tool in solve, advice:
        with pytest.raises(InvalidArgumentError, match="is not pure"):
            tool(game, game.new(COINS, Seeded(1)))


def test_a_game_from_make_game_that_counts_in_a_global_is_called_impure():
    moves = []

    class Tired(Referee):
        def every_action(self):
            return ["roll"]

        def act(self, action):
            moves.append(action)
            if self.throw() == (6,):
                self.win((len(moves) > 100 and 1) or 0)
                self.end()

    game = make_game(Tired, name="tired")
    with pytest.raises(InvalidArgumentError, match="is not pure"):
        solve(game, game.new())


def test_a_wrapper_may_evolve_a_state_with_an_open_question():
    class Asks(tower.Referee):
        def land(self):
            self.ask(self.again)

        @question(True, False)
        def again(self, yes):
            if yes:
                self.walk(self.roll(2))

    inner = variant(tower, Asks, name="asks")
    game = variant(inner, name="copy", step=lambda s, a, rng: inner.step(attrs.evolve(s), a, rng))
    rules = tower.Rules(board=tower.Board({}, size=5), sides=2)
    assert solve(game, game.new(rules)) == pytest.approx(solve(inner, inner.new(rules)))


@pytest.mark.parametrize("kind", ["house rule", "wrapper"])
def test_a_new_variant_of_an_edited_rule_is_worked_out_afresh(kind):
    class Boost(tower.Referee):
        bonus = 0

        def walk(self, steps):
            return super().walk(steps + self.bonus * self.seat)

    inner, found = variant(tower, Boost, name="inner"), []
    for Boost.bonus in 0, 4:
        game = (
            variant(tower, Boost, name="boost") if kind != "wrapper" else variant(inner, name="w")
        )
        found.append(grade(game, bots.random, 2, 1, SMALL[tower]).rate.value)
        assert found[-1] == pytest.approx(solve(game, game.new(SMALL[tower]))[0])
    assert found[0] > 0.5 > found[1]


def test_a_game_whose_views_show_crawls_coins_is_not_solved_as_if_they_were_hidden():
    face_up = SimpleNamespace(**vars(crawl) | {"view": lambda state, seat=None: state})
    with pytest.raises(InvalidArgumentError, match="a view shows the coins"):
        solve(face_up, crawl.new(COINS, Seeded(1)))


def one_move(act, payoff="win", actions=("go",), **members):
    members |= {"every_action": lambda self: actions, "act": act}
    return make_game(type("Mine", (Referee,), members), name="mine", seats=1, payoff=payoff)


@attrs.frozen
class Ranked:
    rank: int
    suit: str = attrs.field(eq=False)


def test_a_draw_tries_cards_that_are_equal_but_not_the_same():
    def act(self, action):
        if self.draw([Ranked(2, suit) for suit in "cdhs"]).suit == "s":
            self.win(0)
        self.end()

    game = one_move(act)
    assert solve(game, game.new()) == (0.25,)


class Gain(NamedTuple):
    points: int


class Loss(NamedTuple):
    points: int


@pytest.mark.parametrize("pile", [[Ranked(2, "c"), Ranked(2, "s")], [Gain(2), Loss(2)]])
def test_memories_that_are_equal_but_not_the_same_do_not_count_as_one(pile):
    def act(self, action):
        if self.hand:
            self.end([int(self.hand[0] is pile[1])])
        self.hand = (self.draw(pile),)

    game = one_move(act, "score", hand=Memory(()))
    assert solve(game, game.new()) == (0.5,)
    assert [each.chance for each in outcomes(game, game.new(), "go")] == [0.5, 0.5]
    hidden = one_move(act, "score", hand=Memory((), seen_by=[]))
    with pytest.raises(InvalidArgumentError, match="equal and yet differ"):
        Record(hidden, hidden.new()).step("go", Seeded(1)).view(0).beliefs()


def test_a_draw_tries_each_kind_of_card_once():
    def act(self, action):
        deck = [Ranked(rank, "c") for rank in (1, 2, 3) for _ in range(10)]
        self.end([sum(self.draw(deck).rank for _ in range(4))])

    game = one_move(act, "score")
    assert solve(game, game.new()) == pytest.approx((8,))


def test_best_play_ends_the_game_if_that_scores_as_much_as_never_ending():
    def act(self, action):
        if action != "wait":
            self.end([-(action == "risk")])

    game = one_move(act, "score", ("wait", "risk", "safe"))
    assert next(iter(advice(game, game.new()).items())) == ("safe", (0,))


@pytest.mark.parametrize("bonus", [0, 7])
def test_best_play_may_not_escape_negative_scores_by_never_ending(bonus):
    def act(self, action):
        if action == "go":
            self.end([bonus - self.roll(6)])

    game = one_move(act, "score", ("wait", "go"))
    if bonus:
        assert solve(game, game.new()) == pytest.approx((3.5,))
    else:
        with pytest.raises(InvalidArgumentError, match="best play would never end"):
            solve(game, game.new())


def pot_that_grows(factor):
    def act(self, action):
        pot = 1
        while self.roll(6) == 6:
            pot *= factor
        self.end([pot])

    return one_move(act, "score")


@pytest.mark.parametrize(
    "mean",
    [
        lambda game: solve(game, game.new())[0],
        lambda game: expected(game, game.new(), lambda step: step.after.scores[0]),
    ],
)
def test_a_mean_is_refused_if_the_rolls_that_are_cut_off_can_change_it(mean):
    assert mean(pot_that_grows(2)) == pytest.approx(5 / 4, abs=1e-10)
    with pytest.raises(LimitError, match="may change the mean"):
        mean(pot_that_grows(5))


def test_a_bot_cannot_hide_its_use_of_other_random_numbers():
    def bot(state, actions, rng):
        with suppress(Exception):
            return actions[int(rng.random() * len(actions))]
        return actions[0]

    with pytest.raises(InvalidArgumentError, match=r"but with rng\.choice"):
        solve(crawl, crawl.new(COINS, Seeded(1)), players=bot)


@pytest.mark.parametrize("is_first", [False, True])
def test_a_sorted_throw_takes_an_index_for_each_die(is_first):
    base = one_move(lambda self, action: (self.throw(2, sort=True), self.end()))

    def step(state, action, rng):
        result = None if is_first else base.step(state, action, rng)
        rng.roll(6, state.ply, 1)
        return result or base.step(state, action, rng)

    game = variant(base, name="again", step=step)
    with pytest.raises(InvalidRollError, match="index 1 twice"):
        solve(game, game.new())


class Senses(crawl.Referee):
    def flip(self, slot):
        self.meat += bool(self.coins and self.coins[1] == "trap")
        super().flip(slot)


class LooksFirst(crawl.Referee):
    def flip(self, slot):
        if self.reveal(slot) != "trap":
            super().flip(slot)


class UsesRandom(crawl.Referee):
    def flip(self, slot):
        self.meat += random.randrange(RARE) == 0
        super().flip(slot)


@pytest.mark.parametrize("rule", [Senses, LooksFirst, UsesRandom])
def test_outcomes_refuses_a_rule_that_reads_the_coins_or_has_dice_of_its_own(rule):
    game = variant(crawl, rule, name="odd")
    with pytest.raises(InvalidArgumentError, match="no exact answer"):
        outcomes(game, game.new(COINS, Seeded(1)), crawl.Flip(0))


def test_a_wrappers_promise_does_not_cover_a_measure():
    game = variant(crawl, name="same", step=crawl.step, merge=True)

    def takes_the_last(step):
        return step.action == crawl.Flip(3)

    means = [expected(it, it.new(COINS, Seeded(1)), takes_the_last) for it in (game, crawl)]
    assert means[0] == pytest.approx(means[1])


def test_a_house_rule_is_not_trusted_in_a_second_move_that_a_wrapper_makes():
    class Shrine(crawl.Referee):
        def flip(self, slot):
            super().flip(slot)
            self.ask(self.pray)

        @question(True)
        def pray(self, answer):
            if 3 not in self.face_down:
                self.win(0)
                self.end()

    house = variant(crawl, Shrine, name="shrine")

    def step(state, action, rng):
        after, events = house.step(state, action, rng)
        if after.question:
            after = attrs.evolve(house.step(after, Answer("pray", True), rng)[0], ply=after.ply)
        return after, events

    game = variant(house, name="prays", step=step, merge=True)
    assert solve(game, game.new(COINS, Seeded(1))) == pytest.approx((1, 0))
