import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from tqdm import tqdm

from dicegames import (
    IllegalActionError,
    InvalidArgumentError,
    InvalidRulesError,
    LimitError,
    Seeded,
    bots,
    compare,
    crawl,
    duel,
    play,
    simulate,
    solve,
    tower,
    variant,
)

SMALL = crawl.Rules(levels=1, monsters=1, traps=1, meat=2, hearts=0, empty=0)
SPRINT = tower.Rules(board=tower.Board({}, size=6))


class AwkwardError(Exception):
    def __init__(self, cannot, unpickle):
        super().__init__("two pieces of meat")


def fussy(state, actions, rng):
    if state.meat == 2:
        raise AwkwardError(1, 2)
    return actions[0]


def cheat(state, actions, rng):
    return crawl.Flip(99) if state.meat == 2 else actions[0]


def starving(state, actions, rng):
    return crawl.step(state, crawl.Eat(), Seeded(0))


def first(state, actions, rng):
    return actions[0]


def glutton(state, actions, rng):
    return actions[-1]


@pytest.mark.parametrize("game", [tower, duel, crawl], ids=lambda game: game.name)
@pytest.mark.parametrize("seed", [0, "text"])
def test_game_i_is_the_one_that_play_gives(game, seed):
    ends = [play(game, bots.random, Seeded(seed).fork(i)).state for i in range(40)]
    winners = Counter(state.winner for state in ends)
    summary = simulate(game, bots.random, 40, seed)
    assert (summary.games, summary.wins, summary.no_winner) == (
        40,
        (winners[0], winners[1]),
        winners[None],
    )
    assert summary.lengths == Counter(state.ply for state in ends)


def test_the_result_is_the_same_with_any_executor(executor):
    bot = bots.optimal(crawl)
    assert simulate(crawl, bot, 300, 1, SMALL, executor=executor) == simulate(
        crawl, bot, 300, 1, SMALL
    )
    arguments = duel, bots.monte_carlo(duel, 1), duel.heuristic, 50, 2
    assert compare(*arguments, executor=executor) == compare(*arguments)


@pytest.mark.parametrize(
    ("bot", "error"), [(fussy, InvalidArgumentError), (cheat, IllegalActionError)]
)
def test_a_failing_bot_stops_the_run_and_says_how_to_replay_it(executor, bot, error):
    with pytest.raises(error) as here:
        simulate(crawl, bot, 500, 3, SMALL)
    with pytest.raises(error) as there:
        simulate(crawl, bot, 500, 3, SMALL, executor=executor)
    assert str(there.value) == str(here.value)
    assert "seat 0" in str(here.value)
    with pytest.raises((AwkwardError, IllegalActionError)):
        eval(str(here.value).partition("To replay it: ")[2])


def test_an_illegal_action_keeps_its_reason(executor):
    for where in None, executor:
        with pytest.raises(IllegalActionError, match="Game 0 failed") as failed:
            simulate(crawl, starving, 5, 1, executor=where)
        assert failed.value.reason == "no_meat"


def test_a_bot_that_cannot_be_pickled_is_named(executor):
    lock = threading.Lock()

    def locked(state, actions, rng):
        with lock:
            return actions[0]

    if isinstance(executor, ThreadPoolExecutor):
        assert simulate(duel, locked, 5, 1, executor=executor) == simulate(duel, first, 5, 1)
        return
    with pytest.raises(InvalidArgumentError, match="locked cannot be pickled"):
        simulate(duel, locked, 5, 1, executor=executor)


def test_a_bot_that_a_worker_cannot_import_is_explained():
    code = """
import concurrent.futures, multiprocessing, dicegames
def typed_in(state, actions, rng): return actions[0]
with concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
    dicegames.simulate(dicegames.duel, typed_in, 5, 1, executor=pool)
"""
    stderr = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "dicegames.InvalidArgumentError: A worker process cannot find a bot" in stderr


class Lazy(Executor):
    """Runs a chunk only when its result is asked for, and counts those that wait."""

    def __init__(self):
        self.waiting, self.most = set(), 0

    def submit(self, function, *arguments):
        future = Future()
        future.result = lambda timeout: self.waiting.remove(future) or function(*arguments)
        self.waiting.add(future)
        self.most = max(self.most, len(self.waiting))
        return future


def test_chunks_in_flight_are_bounded_and_ctrl_c_cancels_them():
    def interrupt(done, total):
        if done > 1000:
            raise KeyboardInterrupt

    lazy = Lazy()
    with pytest.raises(KeyboardInterrupt):
        simulate(tower, first, 10**12, 1, SPRINT, executor=lazy, progress=interrupt)
    assert lazy.most == 64
    assert {future.cancelled() for future in lazy.waiting} == {True}


class Slow(Executor):
    """Has a chunk's result only when it is asked the third time, and notes each timeout."""

    def __init__(self):
        self.timeouts = []

    def submit(self, function, *arguments):
        def result(timeout=None):
            self.timeouts.append(timeout)
            if len(self.timeouts) % 3:
                raise TimeoutError
            return function(*arguments)

        future = Future()
        future.result = result
        return future


def test_every_wait_is_short_since_ctrl_c_cannot_end_one_on_windows():
    slow = Slow()
    assert simulate(duel, first, 5, 1, executor=slow) == simulate(duel, first, 5, 1)
    assert len(slow.timeouts) == 15
    assert all(timeout < 1 for timeout in slow.timeouts)


def test_a_games_name_reaches_no_message_with_its_control_characters():
    game = variant(crawl, name="red\x1b[31m", view=lambda state, seat: crawl.view(state))
    with pytest.raises(InvalidArgumentError, match="Game 0 failed") as failed:
        simulate(game, lambda state, actions, rng: 1 / 0, 5, 1)
    with ProcessPoolExecutor(1) as pool, pytest.raises(InvalidArgumentError) as unsent:
        simulate(game, first, 5, 1, executor=pool)
    assert r"The game red\x1b[31m cannot be pickled" in str(unsent.value)
    assert "\x1b" not in f"{failed.value}{unsent.value}"


def test_progress_drives_tqdm_to_the_end(capsys):
    with tqdm(total=500) as bar:
        simulate(duel, first, 500, 1, progress=lambda done, total: bar.update(done - bar.n))
    assert "500/500" in capsys.readouterr().err


def test_memory_does_not_grow_with_the_number_of_games():
    # In a process of its own, since tracemalloc also counts what Dask's threads allocate.
    code = """
import tracemalloc
from dicegames import bots, simulate, tower
for games in 5000, 500, 5000:  # The first run fills Python's free lists, which count as used.
    tracemalloc.start()
    simulate(tower, bots.random, games, 1, tower.Rules(board=tower.Board({}, size=6)))
    print(tracemalloc.get_traced_memory()[1])
    tracemalloc.stop()
"""
    _, few, many = map(int, subprocess.check_output([sys.executable, "-c", code]).split())
    assert many < few + 20_000  # One pointer a game would add 36,000 bytes.


def test_games_past_max_plies_are_unfinished():
    whole, cut = simulate(tower, first, 100, 1), simulate(tower, first, 100, 1, max_plies=40)
    assert cut.unfinished == sum(n for length, n in whole.lengths.items() if length > 40) > 0
    assert sum(cut.wins) + cut.unfinished == 100
    assert "unfinished" in str(cut)


def test_a_bots_limit_error_is_not_an_unfinished_game():
    with pytest.raises(LimitError, match="Game 0"):
        simulate(crawl, lambda state, actions, rng: solve(crawl, state, max_states=5), 3, 1)


@pytest.mark.parametrize(("game", "rules"), [(tower, tower.Rules(players=3)), (crawl, SMALL)])
def test_simulate_agrees_with_odds(game, rules):
    summary = simulate(game, bots.optimal(game), 3000, 1, rules)
    for seat, chance in enumerate(game.odds(game.new(rules, Seeded(0)))):
        rate, low, high = summary.rate(seat)
        assert abs(rate - chance) < high - low  # About four standard errors.


def test_intervals_cover_the_truth_about_95_times_in_100():
    truth = tower.odds(tower.new(SPRINT))[0]
    rates = [simulate(tower, first, 60, seed, SPRINT).rate(0) for seed in range(500)]
    assert 460 <= sum(low <= truth <= high for _, low, high in rates) <= 490


def test_paired_intervals_cover_the_truth_about_95_times_in_100():
    rules = crawl.Rules(levels=1, monsters=0, traps=0, meat=2, hearts=0, empty=0)
    start = crawl.new(rules, Seeded(0))
    truth = solve(crawl, start, players=first)[0] - solve(crawl, start, players=glutton)[0]
    found = [compare(crawl, first, glutton, 50, seed, rules).difference for seed in range(200)]
    assert truth > 0.3
    assert 182 <= sum(low <= truth <= high for _, low, high in found) <= 198


def test_the_wilson_interval_matches_a_textbook_value():
    # No wins in n games has the upper bound z² / (n + z²).
    rate = simulate(crawl, first, 10, 1, crawl.Rules(levels=100)).rate(0)
    assert rate == pytest.approx((0, 0, 3.841459 / 13.841459))


def test_compare_plays_each_seed_both_ways_round():
    a, b = duel.heuristic, bots.random
    there, back = simulate(duel, [a, b], 200, 7), simulate(duel, [b, a], 200, 7)
    result = compare(duel, a, b, 200, 7)
    assert result.wins == (there.wins[0] + back.wins[1], there.wins[1] + back.wins[0])
    assert result.difference.value == pytest.approx((result.wins[0] - result.wins[1]) / 400)
    assert result.difference.low > 0


def test_a_bot_against_itself_differs_by_nothing_but_not_with_certainty():
    assert compare(duel, first, first, 100, 1).difference == pytest.approx((0, -0.03, 0.03))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: simulate(tower, first, 0, 1), "games"),
        (lambda: simulate(tower, first, 5, None), "seed"),
        (lambda: simulate(tower, first, 5, 1, executor=4), "executor"),
        (lambda: simulate(tower, first, 5, 1, executor=ThreadPoolExecutor), "executor"),
        (lambda: simulate(tower, first, 5, 1, progress=lambda n=1: n), "tqdm"),
        (lambda: compare(tower, first, None, 5, 1), "^b must be a bot"),
        (lambda: simulate(tower, first, 5, 1).rate(2), "seat"),
        (lambda: compare(tower, first, first, 5, 1, tower.Rules(players=3)), "two seats"),
    ],
)
def test_bad_arguments_are_named(call, words):
    with pytest.raises(InvalidArgumentError, match=words):
        call()


def test_another_games_rules_are_refused_before_any_game():
    with pytest.raises(InvalidRulesError, match=r"^rules must be a duel\.Rules"):
        simulate(duel, first, 5, 1, tower.CLASSIC)
