import random
import subprocess
import sys
from contextlib import suppress

import attrs
import pytest
from duel_rules import FaceDown

from dicegames import (
    Dice,
    InvalidArgumentError,
    Memory,
    Seeded,
    advice,
    bots,
    crawl,
    duel,
    expected,
    grade,
    play,
    question,
    review,
    solve,
    testing,
    tower,
    variant,
)
from dicegames._engine.solving import audit, walk
from tests.engine.solving import faults
from tests.engine.solving.faults import SMALL

pytestmark = pytest.mark.usefixtures("full_audit")
each_base = pytest.mark.parametrize("base", SMALL, ids=lambda base: base.name)
RACE = tower.new(tower.Rules(board=tower.Board({3: 11, 17: 6}, size=30)))
FIGHTS = attrs.evolve(SMALL[crawl], monsters=1)

TOOLS = {
    "solve": solve,
    "solve from a view": lambda game, start: solve(game, game.view(start, 0)),
    "advice": advice,
    "expected": lambda game, start: expected(game, start, lambda step: 1),
    "prove": lambda game, start: testing.prove(game, start, lambda step: True),
    "grade": lambda game, start: grade(game, bots.random, 2, 1, start.rules),
    "review": lambda game, start: review(play(game, bots.random, Seeded(1), start.rules)),
}


@each_base
@pytest.mark.parametrize("tool", TOOLS)
def test_every_exact_tool_refuses_a_view_that_loses_its_secret(base, tool):
    game = faults.lost_secret(base, one_in=30)
    with pytest.raises(InvalidArgumentError, match=r"no dice give the same result.*true chances"):
        TOOLS[tool](game, game.new(SMALL[base], Seeded(1)))


@each_base
@pytest.mark.parametrize("tool", ["solve", "solve from a view", "prove"])
def test_a_secret_of_the_seat_that_is_not_to_move_is_refused(base, tool):
    game = faults.seats_secret(base, one_in=10)
    start = game.new(FIGHTS if base is crawl else SMALL[base], Seeded(1))
    with pytest.raises(InvalidArgumentError, match="one seat knows"):
        TOOLS[tool](game, start)


@each_base
def test_a_view_that_draws_with_the_wrong_chances_is_refused(base):
    game = faults.drawn_again(base, true_sides=2, view_sides=6)
    with pytest.raises(InvalidArgumentError, match="other chances than the game"):
        solve(game, game.new(SMALL[base], Seeded(1)))


@each_base
def test_a_view_that_draws_with_the_true_chances_is_solved(base):
    game = faults.drawn_again(base, true_sides=3, view_sides=3)
    plain = solve(base, base.new(SMALL[base], Seeded(1)))[0]
    assert solve(game, game.new(SMALL[base], Seeded(1)))[0] == pytest.approx(plain * 2 / 3)


def test_a_secret_that_was_set_by_hand_is_noticed():
    def step(state, action, rng):
        after, events = tower.step(state, action, rng)
        return attrs.evolve(after, over=True, winner=1) if state.extra else after, events

    game = variant(tower, name="set", step=step, view=lambda s, _: attrs.evolve(s, extra=None))
    with pytest.raises(InvalidArgumentError, match="no dice give"):
        solve(game, attrs.evolve(tower.new(SMALL[tower]), extra="cursed"))


@pytest.mark.parametrize(("base", "ply"), [(tower, 5), (duel, 5), (crawl, 7)])
def test_real_play_alone_finds_a_rule_that_reads_the_ply(base, ply, monkeypatch):
    monkeypatch.setattr(walk.Walk, "_test_ply", lambda *_: None)
    game = faults.reads_ply(base, ply)
    with pytest.raises(InvalidArgumentError, match="a rule reads it"):
        solve(game, game.new(FIGHTS if base is crawl else SMALL[base], Seeded(1)))


def ends_at_15(step):
    return step.after.over and step.after.ply == 15


def test_a_measure_or_a_property_that_reads_a_late_ply_is_refused():
    with pytest.raises(InvalidArgumentError, match="the measure reads it"):
        expected(tower, RACE, ends_at_15)
    with pytest.raises(InvalidArgumentError, match="ignores ply"):
        testing.prove(tower, RACE, lambda step: not ends_at_15(step))


def test_a_bot_that_reads_a_late_ply_is_refused(monkeypatch):
    monkeypatch.setattr(walk.Walk, "_test_ply", lambda *_: None)
    start = crawl.new(attrs.evolve(FIGHTS, life=3, meat=1, traps=0), Seeded(1))
    with pytest.raises(InvalidArgumentError, match="a bot reads it"):
        solve(crawl, start, players=lambda state, actions, rng: actions[-(state.ply == 6)])


@each_base
@pytest.mark.parametrize("one_in", [2, 500])
def test_a_rule_with_dice_of_its_own_is_called_impure(base, one_in):
    game = faults.impure(base, one_in)
    with pytest.raises(InvalidArgumentError, match=r"is not pure.*module random"):
        solve(game, game.new(SMALL[base], Seeded(1)))


def test_a_rule_that_rolls_only_sometimes_is_called_impure():
    outside = random.Random(1)

    class Moody(tower.Referee):
        def land(self):
            if outside.random() < 0.5:
                self.roll(3)

    with pytest.raises(InvalidArgumentError, match="is not pure"):
        solve(variant(tower, Moody, name="moody"), tower.new(SMALL[tower]))


def test_a_variant_is_audited_once_for_its_rules(monkeypatch):
    game, games, play_one = variant(duel, FaceDown, name="blind"), [], audit.Audit._play_one
    monkeypatch.setattr(audit.Audit, "_play_one", lambda *a: games.append(play_one(*a)))
    solve(game, game.new(SMALL[duel], Seeded(1)))
    assert len(games) > 300
    games.clear()
    solve(game, game.new(SMALL[duel], Seeded(2)))
    assert not games


def test_a_crash_outside_what_was_asked_about_is_no_reason_to_refuse():
    def step(state, action, rng):
        assert min(state.cells) > 5
        return tower.step(state, action, rng)

    late = tower.new(SMALL[tower], cells=[8, 8])
    assert solve(variant(tower, name="late", step=step), late) == solve(tower, late)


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


def test_the_audit_runs_on_a_python_without_a_clock_for_threads():
    script = """
import time
vars(time).pop("thread_time", None)  # As in Pyodide.
from dicegames import solve, tower, variant
game = variant(tower, name="copy", step=tower.step)
print(len(solve(game, game.new(tower.Rules(board=tower.Board({}, size=8))))))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "2\n"


FEW_COINS = crawl.Rules(levels=1, life=2, monsters=1, traps=2, meat=0, hearts=0, empty=1)


class Ambush(crawl.Referee):
    """A trap hurts at once while a monster is face down. A view forgets this rule."""

    def apply(self, coin):
        if coin == "trap" and self.coins and "monster" in [self.coins[n] for n in self.face_down]:
            self.hurt()
        super().apply(coin)


class Map(crawl.Referee):
    monster = Memory(-1)

    def set_up(self):
        self.monster = self.coins.index("monster")


class RolledMap(crawl.Referee):
    seen = Memory(None)

    def set_up(self):
        slot = self.roll(len(self.face_down)) - 1
        self.seen = slot, self.coins[slot]


class LootedMap(crawl.Referee):
    seen = Memory(None)

    def slay(self):
        super().slay()
        self.seen = self.reveal(self.face_down[0])


class Torch(crawl.Referee):
    """The key shows a face. A view draws that face with true chances, but a flip draws it again."""

    lit = Memory(None)

    def apply(self, coin):
        super().apply(coin)
        if coin == "key" and not self.has_door:
            self.lit = self.reveal(self.face_down[0])


@pytest.mark.parametrize("merge", [False, True])
@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (Ambush, "no dice give"),
        *((rule, "face down") for rule in (Map, RolledMap, LootedMap, Torch)),
    ],
)
def test_a_rule_that_reads_face_down_coins_is_refused_by_both_solvers(rule, cause, merge):
    game = variant(crawl, rule, name="peeking", merge=merge)
    with pytest.raises(InvalidArgumentError, match=cause):
        solve(game, game.new(FEW_COINS, Seeded(1)))


def test_a_rule_that_flips_the_key_at_the_start_tells_nothing_and_is_solved():
    class KeyInHand(crawl.Referee):
        def set_up(self):
            self.flip(self.coins.index("key"))

    game = variant(crawl, KeyInHand, name="key", merge=True)
    start = game.new(FEW_COINS, Seeded(1))
    assert solve(game, start) == pytest.approx(crawl.odds(attrs.evolve(start, variant=None)))


def test_a_solve_from_a_late_state_does_not_excuse_an_impure_opening():
    outside = random.Random(1)

    class Opening(crawl.Referee):
        def trap(self, face):
            super().trap(outside.randint(1, 6) if self.level == 1 else face)

    game = variant(crawl, Opening, name="opening", merge=True)
    start = game.new(attrs.evolve(FEW_COINS, levels=2), Seeded(1))
    with suppress(InvalidArgumentError):
        solve(game, attrs.evolve(start, level=2))
    for tool in advice, solve:
        with pytest.raises(InvalidArgumentError, match="is not pure"):
            tool(game, start)


def test_the_walk_answers_from_a_late_state_and_still_refuses_the_opening():
    def step(state, action, rng):
        is_slow = state.ply == 10 and 15 < state.cells[state.to_move] < 30
        return tower.step(state, action, Dice(1) if is_slow else rng)

    game, rules = (
        variant(tower, name="slow", step=step),
        tower.Rules(board=tower.Board({}, size=36)),
    )
    late = game.new(rules, cells=[32, 32])
    assert solve(game, late) == pytest.approx(tower.odds(attrs.evolve(late, variant=None)))
    with pytest.raises(InvalidArgumentError, match="ignore ply"):
        solve(game, game.new(rules))


class Omen(crawl.Referee):
    """A coin that a secret roll chooses gives meat if it is a trap. No slot becomes known."""

    def set_up(self):
        self.meat = int(self.coins[self.roll(len(self.face_down)) - 1] == "trap")


class FaceUp(crawl.Referee):
    def hide(self, seat):
        pass


def test_a_rule_may_look_at_a_coin_that_a_secret_roll_has_chosen():
    game = variant(crawl, Omen, name="omen")
    start = game.new(FEW_COINS, Seeded(1))
    assert solve(game, start) == pytest.approx(crawl.odds(attrs.evolve(start, variant=None)))


@each_base
def test_a_view_that_hides_a_secret_after_it_was_shown_is_refused(base):
    class Code(base.Referee):
        code, shown = Memory(0), Memory(0)

        def set_up(self):
            self.code = self.roll(2)

        def hide(self, seat):
            super().hide(seat)
            self.code = 0

        def act(self, action):
            self.shown = self.code or self.roll(2)
            self.ask(self.guess)

        @question(1, 2)
        def guess(self, answer):
            self.win(int(answer != (self.code or self.roll(2))))
            self.end()

    game = variant(base, Code, name="code")
    with pytest.raises(InvalidArgumentError, match="other chances"):
        solve(game, game.new(SMALL[base], Seeded(1)))


def test_a_measure_or_a_property_that_reads_the_coins_gets_a_warning():
    def key_first(step):
        return bool(step.after.over and step.after.coins and step.after.coins[0] == "key")

    start = crawl.new(FEW_COINS, Seeded(1))
    with pytest.warns(UserWarning, match="a view of crawl hides"):
        expected(crawl, start, key_first)
    with pytest.warns(UserWarning, match="a view of crawl hides"):
        testing.prove(crawl, start, lambda step: not key_first(step))


@pytest.mark.filterwarnings("error")
def test_a_measure_that_reads_no_secret_gets_no_warning():
    start = crawl.new(FEW_COINS, Seeded(1))
    won = expected(crawl, start, lambda step: step.after.winner == 0)
    assert won == pytest.approx(crawl.odds(attrs.evolve(start, variant=None))[0])
    testing.prove(crawl, start, lambda step: step.after.life <= 2)
