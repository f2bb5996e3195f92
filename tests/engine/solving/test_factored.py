import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import pairwise

import attrs
import pytest
from crawl_rules import Fleeing, Sword, Tough
from duel_rules import FaceDown, Thief

from dicegames import (
    InvalidArgumentError,
    LimitError,
    Memory,
    Seeded,
    advice,
    bots,
    crawl,
    duel,
    expected,
    grade,
    play,
    solve,
    variant,
)
from dicegames._engine.solving import analysis, walk
from dicegames._engine.solving.factored import solver
from tests.engine.solving import faults
from tests.engine.solving.generated import generate
from tests.engine.solving.mazes import Maze

COINS = crawl.Rules(levels=2, life=2, monsters=2, traps=1, meat=1, hearts=1, empty=2)
HARD = variant(crawl, Sword, Tough, Fleeing, name="hard", merge=True)


@pytest.fixture
def walks(monkeypatch):
    """List the plain walks that are run."""
    made, run = [], analysis.Walk.run
    monkeypatch.setattr(analysis.Walk, "run", lambda self: made.append(self) or run(self))
    return made


def compare_with_the_walk(seed, walks):
    base, house, rules, reads = generate(seed)
    game = variant(base, *house, name="generated", merge=True)
    # A wrapper is never factored. A rule that reads the table is compared with no merging at all.
    plain = variant(game, name="plain", step=game.step, merge=not reads)
    start, before = game.new(rules, Seeded(seed)), len(walks)
    try:
        odds = solve(game, start)
    except InvalidArgumentError as error:
        assert reads and "merge=True promises" in str(error)  # noqa: PT017, PT018
        return
    assert reads or len(walks) == before
    assert odds == pytest.approx(solve(plain, start), abs=1e-11)
    for move in play(game, bots.random, Seeded(seed), rules, max_plies=10**4).moves[:-1][:12:2]:
        ours, theirs = advice(game, move.state), advice(plain, move.state)
        assert next(iter(ours)) == next(iter(theirs))
        assert all(ours[each] == pytest.approx(theirs[each], abs=1e-11) for each in theirs)


@pytest.mark.parametrize("first", range(0, 200, 20))
def test_generated_rules_get_the_answers_of_the_plain_walk(first, walks, monkeypatch):
    for seed in range(first, first + 20):
        # To save time, the promise is tested only where it may be broken.
        monkeypatch.setattr(walk, "MERGE_TESTS", 0 if seed % 4 else 300)
        compare_with_the_walk(seed, walks)


@pytest.mark.parametrize("base", [crawl, duel], ids=lambda base: base.name)
def test_the_base_games_get_their_own_odds(base, walks):
    start = base.new(COINS if base is crawl else None, Seeded(1))
    assert solve(base, start, merge=True) == pytest.approx(base.odds(start), abs=1e-12)
    assert not walks


def test_a_variant_of_crawl_is_solved_at_its_real_size():
    game = variant(crawl, Fleeing, name="fleeing", merge=True, rules=crawl.EVEN)
    assert solve(game, game.new(None, Seeded(1)))[0] == pytest.approx(0.553931489692, abs=1e-12)


def test_best_play_in_a_variant_of_duel_needs_no_walk_for_any_deal(walks):
    game = variant(duel, Thief, name="thief", merge=True)
    assert all(play(game, bots.optimal(game), Seeded(seed)).state.over for seed in range(8))
    assert not walks


def rule(base, **methods):
    return variant(base, type("Looks", (base.Referee,), methods), name="looks", merge=True)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (rule(crawl, slay=lambda self: self.bag), "a house rule uses bag"),
        (
            rule(crawl, flip=lambda self, slot: slot == 7 or crawl.Referee.flip(self, slot)),
            "reads the number of a slot",
        ),
        (
            rule(
                crawl,
                flip=lambda self, slot: isinstance(slot, int) and crawl.Referee.flip(self, slot),
            ),
            "reads the number of a slot",
        ),
        (
            rule(crawl, reveal=lambda self, slot: crawl.Referee.reveal(self, slot)),
            "overrides reveal",
        ),
        (rule(crawl, slay=lambda self: self.reveal(0)), "calls reveal"),
        (rule(duel, count=lambda self, total: duel.Referee.count(self, 1)), "overrides count"),
        (rule(duel, hurt=lambda self, seat: self.me.taken), "a house rule uses taken"),
        (variant(duel, FaceDown, name="blind", merge=True), "a house rule uses cards"),
        (variant(crawl, name="wrapped", step=crawl.step, merge=True), "made of functions"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_large_game_that_cannot_be_factored_is_refused_with_the_cause(game, cause):
    with pytest.raises(LimitError, match=f"cannot be factored out, since .*{cause}"):
        solve(game, game.new(game.Rules(), Seeded(1)), max_states=1)


@pytest.mark.usefixtures("full_audit")
def test_the_factored_solver_is_audited_too():
    game = variant(faults.lost_secret(crawl), name="merged", merge=True)
    with pytest.raises(InvalidArgumentError, match="true chances"):
        solve(game, game.new(COINS, Seeded(1)))


def test_a_game_that_is_far_too_large_is_refused_before_any_progress():
    rules, reports = crawl.Rules(monsters=30, traps=30, meat=30, hearts=30), []
    with pytest.raises(LimitError, match="would have more than 6,000,000 positions"):
        solve(HARD, HARD.new(rules, Seeded(1)), progress=lambda *report: reports.append(report))
    assert not reports


def test_max_states_sets_the_limit():
    with pytest.raises(LimitError, match=r"has more than 300 positions.*larger max_states"):
        solve(HARD, HARD.new(COINS, Seeded(1)), max_states=10)


def test_progress_rises_to_its_total(monkeypatch):
    monkeypatch.setattr(solver, "POSITIONS_PER_REPORT", 500)
    reports = []
    solve(HARD, HARD.new(COINS, Seeded(1)), progress=lambda *report: reports.append(report))
    assert len(reports) > 10
    assert all(one[0] < other[0] and one[1] <= other[1] for one, other in pairwise(reports))
    assert [done == total for done, total in reports].index(True) == len(reports) - 1


def test_an_answer_is_the_same_to_the_last_bit_whatever_was_solved_before():
    rules = attrs.evolve(COINS, levels=1)
    states = [move.state for move in play(HARD, bots.random, Seeded(3), rules).moves]
    afresh = [solve(HARD, state) for state in states]
    solve(HARD, HARD.new(rules, Seeded(0)))
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda state: analysis.odds_of(HARD, state), states)) == afresh


def test_a_grade_is_the_same_in_every_worker():
    game, rules = variant(duel, Thief, name="thief", merge=True), duel.Rules(skulls=1, potions=0)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert grade(game, bots.random, 12, 1, rules, executor=pool) == grade(
            game, bots.random, 12, 1, rules
        )


def test_a_series_of_deals_stays_within_the_limit():
    game, rules = variant(duel, Thief, name="thief", merge=True), duel.Rules(skulls=2, potions=0)
    starts = [game.new(rules, Seeded(seed)) for seed in range(6)]
    solve(game, starts[0], max_states=2_000)
    found = [analysis.odds_of(game, start) for start in starts]
    assert solver._solvers[game._token, rules].model.positions < 30 * 2_000
    assert found == [solve(game, start) for start in starts]


def fair_walk(cells):
    def place(cell):
        return 1 if cell == 0 else 0 if cell == cells else "a" if 2 * cell == cells else f"c{cell}"

    return Maze(**{place(n): (0, {"r": [place(n - 1), place(n + 1)]}) for n in range(1, cells)})


def test_a_slow_cycle_is_solved_directly():
    maze = fair_walk(400)
    assert expected(maze, maze.new(), lambda step: 1) == pytest.approx(40_000, rel=1e-12)
    start = attrs.evolve(maze.new(), place="c100")
    assert solve(maze, start) == pytest.approx((1 / 4, 3 / 4), abs=1e-12)


def test_a_small_max_states_limits_only_its_own_call():
    game = variant(crawl, Fleeing, name="fleeing", merge=True)
    start = game.new(COINS, Seeded(1))
    with pytest.raises(LimitError):
        solve(game, start, max_states=3)
    assert next(iter(advice(game, start).values())) == pytest.approx(solve(game, start))


def test_a_short_game_on_a_large_table_is_not_foreseen_to_be_too_large():
    class Blitz(duel.Referee):
        turns = Memory(0)

        def settle(self):
            super().settle()
            self.turns += 1
            if self.turns == 2 and not self.over:
                self.phase, self.to_move = "showdown", 0

    game = variant(duel, Blitz, name="blitz", merge=True)
    start = game.new(duel.Rules(skulls=8, potions=4, meat=4, hearts=4, books=2), Seeded(1))
    assert solve(game, start) == pytest.approx((5 / 12, 5 / 12))


def test_a_solve_may_be_called_during_another():
    inner, outer = (variant(crawl, rule, name="nested", merge=True) for rule in (Fleeing, Tough))
    start, found = inner.new(attrs.evolve(COINS, levels=1), Seeded(1)), []
    solve(outer, start, progress=lambda *_: found.append(solve(inner, start)))
    assert found[0] == pytest.approx(solve(inner, start))


@pytest.mark.parametrize("flips_before", [0, 6])
def test_a_rule_that_favours_one_slot_in_one_position_is_refused(flips_before, monkeypatch):
    class Lucky(crawl.Referee):
        flips = Memory(0)

        def flip(self, slot):
            if slot == 9 and self.flips == flips_before:
                self.heal(crawl.Coin.HEART)
            self.flips += 1
            super().flip(slot)

    monkeypatch.setattr(walk, "MERGE_TESTS", 0)
    game = variant(crawl, Lucky, name="lucky", merge=True)
    rules = attrs.evolve(COINS, levels=1, monsters=3, layout="chaotic")
    with pytest.raises(InvalidArgumentError, match="which slot is which"):
        solve(game, game.new(rules, Seeded(1)))
