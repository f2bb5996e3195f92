import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise
from random import Random
from types import SimpleNamespace

import attrs
import pytest
from crawl_rules import Fleeing, Sword, Tough
from duel_rules import FaceDown, Thief
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from dicegames import (
    InvalidRulesError,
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
from dicegames._engine.solving import analysis
from dicegames._engine.solving.factored import solver
from tests.engine.solving import plain
from tests.engine.solving.generated import generate
from tests.engine.solving.mazes import Maze

COINS = crawl.Rules(levels=2, life=2, monsters=2, traps=1, meat=1, hearts=1, empty=2)
FUNCTIONS = "name", "new", "legal_actions", "step", "view"
HARD = variant(crawl, Sword, Tough, Fleeing, name="hard")


@pytest.fixture
def walks(monkeypatch):
    """List the plain walks that are run."""
    made, run = [], analysis.Walk.run
    monkeypatch.setattr(analysis.Walk, "run", lambda self: made.append(self) or run(self))
    return made


@pytest.mark.parametrize("reads", [False, True])
@settings(max_examples=7)
@given(seed=st.integers(0, 10**6))
def test_random_house_rules_get_the_answers_of_a_plain_recursion(reads, seed):
    # A recursion of growing depth does not find the value of a game in which a seat can stall.
    base, house, rules = generate(Random(seed), reads=reads, stalls=False)
    game = variant(base, *house, name="generated")
    start = game.view(game.new(rules, Seeded(seed)))
    try:
        graph = plain.graph_of(game, start)
    except InvalidRulesError:  # These rules do not fit each other.
        reject()
    first, second = solve(game, start)
    assert first - second == pytest.approx(plain.value(*graph, plain.lead, plain.best), abs=1e-9)
    if base is duel:  # In crawl, a random bot counts the free slots, and so is never merged.
        first, second = solve(game, start, players=bots.random)
        lead = plain.value(*graph, plain.lead, plain.at_random)
        assert first - second == pytest.approx(lead, abs=1e-9)


@pytest.mark.parametrize("seed", range(9))
def test_advice_bots_and_measures_are_factored_and_get_the_answers_of_the_walk(seed, walks):
    def measure(step):
        return {"moves": 1, step.before.phase: len(step.events), "won": step.after.winner == 0}

    def bot(state, actions, rng):
        return rng.choice(actions) if base is duel else actions[-1]

    base, house, rules = generate(Random(seed))
    game = variant(base, *house, name="generated")
    start, players = game.new(rules, Seeded(seed)), [None, [None, bot], bot][seed % 3]
    moves = play(game, bots.random, Seeded(seed), rules).moves[:-1][:8:3]

    def answers(each):
        found = [solve(each, start, players=players)]
        for move in moves:
            found.append(sum(advice(each, move.state).values(), ()))
        assert each is not game or not walks
        with suppress(LimitError):  # A seat may wait for ever.
            found.append(
                {k: v for k, v in expected(each, start, measure, players=players).items() if v}
            )
            assert each is not game or not walks
        return found

    # A game of functions is never factored or merged.
    apart = SimpleNamespace(**{name: getattr(game, name) for name in FUNCTIONS})
    for ours, theirs in zip(answers(game), answers(apart), strict=True):
        assert ours == pytest.approx(theirs, abs=1e-9)


class Stances(crawl.Referee):
    """In a fight, both seats may roll a safer die: it shows 3 or 4."""

    def actions(self):
        return [*super().actions(), *["guard"] * (self.phase == "fight")]

    def act(self, action):
        if action == "guard":
            self.fight(2 + self.roll(2))
        else:
            super().act(action)


class Standoff(crawl.Referee):
    """Before a round of a fight, either seat may hand the first die to the other, for ever."""

    def actions(self):
        may_wait = self.phase == "fight" and self.pending is None
        return [*["wait"] * may_wait, *super().actions()]

    def act(self, action):
        if action == "wait":
            self.pass_turn()
        else:
            super().act(action)


@pytest.mark.parametrize("house", [[Stances], [Standoff], [Standoff, Stances]])
def test_a_cycle_of_choices_by_both_seats_is_factored_and_gets_the_odds_of_the_walk(house, walks):
    game = variant(crawl, *house, name="cycle")
    rules = crawl.Rules(levels=1, life=2, monsters=2, traps=0, meat=0, hearts=0, empty=0)
    moves = play(game, bots.random, Seeded(2), rules).moves
    states = [moves[0].before, *[each.state for each in moves if each.state.phase == "fight"][:2]]
    ours = [sum(advice(game, state).values(), ()) for state in states]
    assert (len(states), walks) == (3, [])
    apart = SimpleNamespace(**{name: getattr(game, name) for name in FUNCTIONS})
    for state, odds in zip(states, ours, strict=True):
        assert odds == pytest.approx(sum(advice(apart, state).values(), ()), abs=1e-9)


def test_a_counter_with_many_values_is_foreseen_and_named():
    class Gold(crawl.Referee):
        gold = Memory(0)

        def flip(self, slot):
            self.gold = (7 * self.gold + self.roll(2)) % 500
            super().flip(slot)

    game = variant(crawl, Gold, name="gold", rules=crawl.EVEN)
    with pytest.raises(LimitError, match=r"would have more than .* The memory gold has the most"):
        solve(game, game.new(None, Seeded(1)))


def test_a_measure_counts_the_empty_coins_that_best_play_leaves_out(walks):
    rules = crawl.Rules(levels=2, monsters=0, traps=0, meat=0, hearts=0, empty=28)
    # The later of two coins among 30 is at place 2 * 31 / 3 on average.
    flips = expected(crawl, crawl.new(rules, Seeded(1)), lambda step: 1)
    assert (flips, walks) == (pytest.approx(2 * 2 * 31 / 3), [])


class Together(duel.Referee):
    def contest(self, face):
        if self.phase == "showdown":
            self.win(0, 1)
            self.end()
        else:
            super().contest(face)


class Lives(duel.Referee):
    def end(self, scores=None):
        super().end([player.life for player in self.players])


@pytest.mark.parametrize(
    ("rule", "payoff", "cause"),
    [(Together, "win", "several winners"), (Lives, "win", "scores"), (Lives, "score", "payoff")],
)
def test_teams_and_scores_are_left_to_the_walk(rule, payoff, cause):
    game = variant(duel, rule, name="shared", payoff=payoff)
    start = game.new(duel.Rules(skulls=1, potions=0, meat=0, hearts=0, books=0), Seeded(1))
    graph = plain.graph_of(game, start)
    for seat, found in enumerate(solve(game, start)):

        def gain(state, seat=seat):
            return state.scores[seat] if payoff == "score" else seat in state.winners

        assert found == pytest.approx(plain.value(*graph, gain, plain.at_random))
    with pytest.raises(LimitError, match=f"cannot be factored out, since .*{cause}"):
        solve(game, start, max_states=20)


@pytest.mark.parametrize("base", [crawl, duel], ids=lambda base: base.name)
def test_the_base_games_get_their_own_odds(base, walks):
    start = base.new(COINS if base is crawl else None, Seeded(1))
    assert solve(base, start) == pytest.approx(base.odds(start), abs=1e-12)
    assert not walks


def test_a_variant_of_crawl_is_solved_at_its_real_size():
    game = variant(crawl, Fleeing, name="fleeing", rules=crawl.EVEN)
    assert solve(game, game.new(None, Seeded(1)))[0] == pytest.approx(0.553931489692, abs=1e-12)


def test_best_play_in_a_variant_of_duel_needs_no_walk_for_any_deal(walks):
    game = variant(duel, Thief, name="thief")
    assert all(play(game, bots.optimal(game), Seeded(seed)).state.over for seed in range(8))
    assert not walks


def rule(base, **methods):
    return variant(base, type("Looks", (base.Referee,), methods), name="looks")


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        (rule(crawl, heal=lambda self, coin: self.bag.trap), {}, "a rule reads bag"),
        (rule(crawl, heal=lambda self, coin: len(self.face_down)), {}, "a rule counts face_down"),
        (rule(crawl, reveal=lambda self, slot: "empty"), {}, "a rule overrides reveal"),
        (rule(duel, count=lambda self, n: duel.Referee.count(self, 1)), {}, "overrides count"),
        (variant(duel, FaceDown, name="blind"), {}, "a rule reads cards"),
        (duel, {"players": duel.heuristic}, "a bot reads cards"),
        (crawl, {"measure": lambda step: step.after.bag.trap}, "the measure reads bag"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_large_game_that_cannot_be_factored_is_refused_with_the_cause(game, options, cause):
    tool = expected if "measure" in options else solve
    with pytest.raises(LimitError, match=f"cannot be factored out, since .*{cause}"):
        tool(game, game.new(None, Seeded(1)), max_states=300 if options else 1, **options)


def test_a_game_that_is_far_too_large_is_refused_before_any_progress():
    rules, reports = crawl.Rules(monsters=30, traps=30, meat=30, hearts=30), []
    with pytest.raises(LimitError, match="would have more than 6,000,000 positions"):
        solve(crawl, crawl.new(rules, Seeded(1)), progress=lambda *report: reports.append(report))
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
    game, rules = variant(duel, Thief, name="thief"), duel.Rules(skulls=1, potions=0)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert grade(game, bots.random, 12, 1, rules, executor=pool) == grade(
            game, bots.random, 12, 1, rules
        )


def test_a_series_of_deals_stays_within_the_limit():
    game, rules = variant(duel, Thief, name="thief"), duel.Rules(skulls=2, potions=0)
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
    game = variant(crawl, Fleeing, name="fleeing")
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

    game = variant(duel, Blitz, name="blitz")
    start = game.new(duel.Rules(skulls=8, potions=4, meat=4, hearts=4, books=2), Seeded(1))
    assert solve(game, start) == pytest.approx((5 / 12, 5 / 12))


def test_a_solve_may_be_called_during_another():
    inner, outer = (variant(crawl, rule, name="nested") for rule in (Fleeing, Tough))
    start, found = inner.new(attrs.evolve(COINS, levels=1), Seeded(1)), []
    solve(outer, start, progress=lambda *_: found.append(solve(inner, start)))
    assert found[0] == pytest.approx(solve(inner, start))
