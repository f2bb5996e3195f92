import pickle
import subprocess
import sys
from concurrent.futures import Executor, Future
from itertools import permutations
from statistics import fmean

import attrs
import pytest
from crawl_rules import Fleeing, Tough

from dicegames import (
    IllegalActionError,
    InvalidArgumentError,
    LimitError,
    Seeded,
    bots,
    crawl,
    duel,
    grade,
    play,
    review,
    solve,
    tower,
    variant,
)
from tests.engine.solving.mazes import Maze
from tests.examples import plain_pig as pig

CELLAR = crawl.Rules(levels=1, monsters=1, traps=1, meat=1, hearts=0, empty=0)
HAND = duel.Rules(skulls=2, potions=0, meat=0, hearts=0, books=1)
HARD = variant(crawl, Tough, Fleeing, name="hard", merge=True)


def first(state, actions, rng):
    return actions[0]


def last(state, actions, rng):
    return actions[-1]


def absent_minded(state, actions, rng):
    return actions[rng.random() < 0.01]


@attrs.frozen
class Bet:
    """Of a die's six faces, how many win for seat 0 and how many for seat 1. The rest draw."""

    wins: int
    losses: int


class Wager:
    """A game of one move, whose rules are the bets on offer."""

    name = "wager"

    def new(self, rules=None, rng=None):
        return pig.State(rules=rules)

    def legal_actions(self, state):
        return () if state.over else state.rules

    def view(self, state, seat=None):
        return state

    def step(self, state, bet, rng):
        face = rng.roll(6, 0, 0)
        winner = 0 if face <= bet.wins else 1 if face > 6 - bet.losses else None
        return attrs.evolve(state, ply=1, over=True, winner=winner), ()

    def odds(self, state):
        if state.over:
            return float(state.winner == 0), float(state.winner == 1)
        best = max(state.rules, key=lambda bet: bet.wins - bet.losses)
        return best.wins / 6, best.losses / 6


WAGER = Wager()


def covered(estimates, truth):
    return fmean(low <= truth <= high for _, low, high in estimates)


def test_best_play_gets_its_exact_odds_and_the_rule_of_three():
    result = grade(crawl, bots.optimal(crawl), 100, 1, crawl.EVEN)
    exact = crawl.odds(crawl.new(crawl.EVEN, Seeded(0)))[0]
    assert result.rate == pytest.approx((exact, exact - 0.03, exact + 0.03))
    assert (result.cost, result.worst) == ((0, 0, 0.06), ())


def test_with_draws_the_cost_is_off_the_lead_but_the_rate_is_the_seats_own():
    careful, bold = Bet(2, 0), Bet(3, 3)
    result = grade(WAGER, last, 10, 1, (careful, bold))
    assert (result.rate.value, result.cost.value) == pytest.approx((3 / 6, 2 / 6))


@pytest.mark.parametrize(
    ("game", "rules", "seat"),
    [(duel, HAND, 0), (duel, HAND, 1), (HARD, CELLAR, 0), (pig, pig.Rules(goal=5), 1)],
    ids=["red", "blue", "a variant", "pig"],
)
def test_a_grade_sums_up_the_reviews_of_the_games_that_play_gives(game, rules, seat):
    players = [bots.optimal(game)] * 2
    players[seat] = bots.random
    reviews = [review(play(game, players, Seeded(7).fork(i), rules)) for i in range(60)]
    mistakes = [(i, each) for i, verdicts in enumerate(reviews) for each in verdicts if each.cost]
    # What is left of a result once the luck is taken out.
    rates = [each[-1].odds[seat] - sum(move.luck[seat] for move in each) for each in reviews]
    result = grade(game, bots.random, 60, 7, rules, seat=seat)
    assert result.rate.value == pytest.approx(fmean(rates))
    assert result.cost.value == pytest.approx(sum(each.cost for _, each in mistakes) / 60)
    mistakes.sort(key=lambda mistake: -mistake[1].cost)
    assert result.worst == tuple(mistakes[:10]) != ()


def test_the_intervals_cover_the_exact_figures_in_crawl():
    start = crawl.new(CELLAR, Seeded(0))
    rate = solve(crawl, start, players=last)[0]
    grades = [grade(crawl, last, 30, seed, CELLAR) for seed in range(40)]
    assert covered([each.rate for each in grades], rate) >= 0.95
    assert covered([each.cost for each in grades], 2 * (crawl.odds(start)[0] - rate)) >= 0.95


def test_the_interval_covers_the_exact_rate_over_all_deals_of_duel():
    rules = attrs.evolve(HAND, skulls=1, life=1)
    deals = permutations(["key", "door", "book", "skull"])
    starts = [duel.new(rules, cards=cards) for cards in deals]
    exact = fmean(solve(duel, start, players=[last, None], merge=True)[0] for start in starts)
    rate = grade(duel, last, 1500, 1, rules).rate
    assert rate.low < exact < rate.high < fmean(duel.odds(start)[0] for start in starts)


def test_the_intervals_cover_a_bot_that_throws_away_one_game_in_a_hundred():
    bets = Bet(6, 0), Bet(0, 6)
    grades = [grade(WAGER, absent_minded, 160, seed, bets) for seed in range(80)]
    assert sum(not each.worst for each in grades) > 5  # These samples hold no mistake at all.
    assert covered([each.rate for each in grades], 0.99) >= 0.95
    assert covered([each.cost for each in grades], 0.02) >= 0.95


def test_a_common_mistake_gets_the_textbook_interval():
    rate, low, high = grade(WAGER, bots.random, 1000, 1, (Bet(6, 0), Bet(0, 6))).rate
    half = 1.96 * (rate * (1 - rate) / 1000) ** 0.5
    assert (rate - low, high - rate) == pytest.approx((half, half), rel=0.01)


@pytest.mark.parametrize(
    ("game", "rules"),
    [(duel, HAND), (HARD, CELLAR), (pig, pig.Rules(goal=5))],
    ids=["duel", "a variant", "pig"],
)
def test_the_result_is_the_same_bit_for_bit_with_any_executor(executor, game, rules):
    here = grade(game, bots.random, 130, 1, rules)
    assert grade(game, bots.random, 130, 1, rules, executor=executor) == here
    assert len(here.worst) == 10


class CountingPig:
    """Pig as an object, which each chunk unpickles anew, with a count of all copies' steps."""

    name, steps = "pig", 0
    new, legal_actions, view = map(staticmethod, [pig.new, pig.legal_actions, pig.view])

    def step(self, state, action, rng):
        CountingPig.steps += 1
        return pig.step(state, action, rng)


class Pickling(Executor):
    def submit(self, *call):
        function, *arguments = pickle.loads(pickle.dumps(call))
        future = Future()
        future.set_result(function(*arguments))
        return future


def test_a_worker_solves_a_game_once_for_all_its_chunks():
    steps = []
    for executor in None, Pickling():
        CountingPig.steps = 0
        grade(CountingPig(), last, 10, 1, pig.Rules(goal=5), executor=executor)
        steps.append(CountingPig.steps)
    assert steps[0] == steps[1]


def test_a_flip_is_judged_where_a_variant_makes_the_slot_matter():
    def step(state, action, rng):
        after, events = crawl.step(state, action, rng)
        if action == crawl.Flip(2):
            return attrs.evolve(after, over=True, phase="over", winner=1), events
        return after, events

    cursed = variant(crawl, name="cursed", step=step)
    rules = attrs.evolve(CELLAR, monsters=0, traps=0)
    ((_, verdict),) = grade(cursed, last, 1, 1, rules).worst
    # The other two coins are the key and the door in one deal of three.
    assert (verdict.move.action, verdict.cost) == (crawl.Flip(2), pytest.approx(2 / 3))


def test_a_seat_without_choices_gets_its_opening_odds():
    rules = tower.Rules(board=tower.Board({}, size=9), players=3, play_on=True)
    rates = [grade(tower, first, 5, 1, rules, seat=seat).rate.value for seat in range(3)]
    assert rates == pytest.approx(tower.odds(tower.new(rules)))


def test_a_game_cut_at_max_plies_counts_as_far_as_it_went():
    cut = grade(crawl, last, 40, 1, CELLAR, max_plies=2)
    reviews = [review(play(crawl, last, Seeded(1).fork(i), CELLAR)) for i in range(40)]
    costs = [sum(each.cost for each in verdicts[:2]) for verdicts in reviews]
    assert cut.cost.value == pytest.approx(fmean(costs))
    assert 0 < cut.cost.value < grade(crawl, last, 40, 1, CELLAR).cost.value
    assert 0 < cut.unfinished == sum(len(verdicts) > 2 for verdicts in reviews) < 40
    assert str(cut).endswith(f"{cut.unfinished} of them unfinished")


def test_the_bot_is_shown_no_hidden_coin():
    seen = set()
    grade(crawl, lambda state, actions, rng: seen.add(state.coins) or actions[-1], 9, 1, CELLAR)
    assert seen == {None}


def test_one_game_gives_intervals_that_hold_only_possible_values():
    result = grade(WAGER, last, 1, 1, (Bet(6, 0), Bet(0, 6)))
    assert (result.rate, result.cost[:2]) == ((0, 0, 1), (2, 0))


def test_progress_counts_up_to_the_last_game():
    calls = []
    grade(duel, first, 200, 1, HAND, progress=lambda done, total: calls.append((done, total)))
    assert (calls[0], calls[-1]) == ((1, 200), (200, 200))


def test_memory_does_not_grow_with_the_number_of_games():
    # In a process of its own, since the count includes what Dask's threads allocate.
    code = """
import gc, sys
from dicegames import bots, crawl, grade
def note(done, total):
    if done == total:
        gc.collect()
        print(sys.getallocatedblocks())
rules = crawl.Rules(levels=1, monsters=0, traps=0, meat=1, hearts=0, empty=0)
for games in 200, 200, 1200:
    grade(crawl, bots.random, games, 1, rules, progress=note)
"""
    _, few, many = map(int, subprocess.check_output([sys.executable, "-c", code]).split())
    assert many < few + 200  # One float a game would add 1,000 objects.


def test_a_failing_bot_stops_the_run_and_says_how_to_replay_it():
    def cheat(state, actions, rng):
        return duel.Pick(99)

    with pytest.raises(IllegalActionError, match=r"play\(duel, \[bots.optimal\(duel\), cheat\]"):
        grade(duel, cheat, 50, 1, HAND, seat=1)


def test_a_game_too_large_for_odds_is_refused_as_such(executor):
    with pytest.raises(LimitError, match=r"^Rules\(levels=100.* Use simulate"):
        grade(crawl, first, 5, 1, crawl.Rules(levels=100, refill=True), executor=executor)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: grade("duel", first, 5, 1), "^game must be a Game"),
        (lambda: grade(duel, [first, first], 5, 1), "^bot must be a bot"),
        (lambda: grade(HARD, bots.optimal(crawl), 5, 1), "rules other than those of"),
        (lambda: grade(duel, first, 0, 1), "^games"),
        (lambda: grade(duel, first, 5, None), "seed"),
        (lambda: grade(duel, first, 5, 1, seat=2), "^seat"),
        (lambda: grade(duel, first, 5, 1, max_plies=-1), "^max_plies"),
    ],
)
def test_bad_arguments_are_named(call, words):
    with pytest.raises(InvalidArgumentError, match=words):
        call()


def test_a_bot_that_never_finishes_is_not_graded_as_perfect():
    maze = Maze(a=(0, {"win": [0], "wait": "a"}))
    assert grade(maze, last, 50, 1, max_plies=20).rate == (0, 0, 1)
