from collections import Counter
from fractions import Fraction
from itertools import pairwise
from statistics import fmean, stdev

import attrs
import numpy as np
import pytest

from dicegames import (
    InvalidArgumentError,
    LimitError,
    Seeded,
    bots,
    crawl,
    duel,
    expected,
    play,
    simulate,
    solve,
    tower,
)
from dicegames._engine.solving import effort, sweeps
from tests.engine.solving.mazes import Maze, random_maze

COINS = crawl.Rules(levels=1, monsters=1, traps=1, meat=1, hearts=0, empty=0)
COIN_TOSS = Maze(a=(0, {"toss": [0, "a"]}))


def one(step):
    return 1


@pytest.mark.parametrize("overshoot", ["bounce", "stay", "finish"])
def test_the_turns_of_one_token_are_expected_turns(overshoot):
    board = tower.Board({3: 9, 11: 2}, size=14)
    rules = tower.Rules(board=board, overshoot=overshoot, extra_roll=False, play_on=True)
    turns = expected(tower, tower.new(rules), lambda step: step.before.to_move == 1)
    assert turns == pytest.approx(tower.expected_turns(rules), rel=1e-11)


def test_the_chance_of_a_win_is_the_odds():
    state = crawl.new(COINS, Seeded(1))
    chance = expected(crawl, state, lambda step: step.after.winner == 0)
    assert chance == pytest.approx(crawl.odds(state)[0], abs=1e-11)


def test_a_mapping_gives_the_chance_of_each_ending():
    def ending(step):
        return {(step.after.ending, step.after.winner): step.after.over}

    state = duel.new(duel.Rules(skulls=2, potions=0, meat=0, hearts=0), Seeded(1))
    chances = expected(duel, state, ending)
    assert chances.pop((None, None)) == 0
    assert sum(chances.values()) == pytest.approx(1, abs=1e-11)
    for seat, odds in enumerate(duel.odds(state)):
        wins = chances["escape", seat] + chances["showdown", seat]
        assert wins == pytest.approx(odds, abs=1e-11)


def test_the_length_under_a_random_bot_agrees_with_simulate():
    lengths = [*Counter(simulate(crawl, bots.random, 4000, 1, COINS).lengths).elements()]
    exact = expected(crawl, crawl.new(COINS, Seeded(1)), one, players=bots.random)
    assert exact == pytest.approx(fmean(lengths), abs=2 * stdev(lengths) / 4000**0.5)


def test_the_visits_to_each_place_are_those_of_the_markov_chain():
    tried = 0
    for seed in range(150):
        table = random_maze(seed)
        places, maze = list(table), Maze(**table)
        chain = np.zeros((len(places), len(places)))
        for place, (_, actions) in table.items():
            for faces in actions.values():
                for end in filter(table.__contains__, faces):
                    chain[places.index(place), places.index(end)] += 1 / len(actions) / len(faces)
        if max(abs(np.linalg.eigvals(chain))) < 0.999:
            visits = np.linalg.inv(np.eye(len(places)) - chain)[0]
            found = expected(maze, maze.new(), lambda s: {s.before.place: 1}, players=bots.random)
            assert [found.get(place, 0) for place in places] == pytest.approx(visits, abs=1e-10)
            tried += 1
    assert tried > 100


def test_a_seat_without_a_bot_plays_best():
    maze = Maze(a=(0, {"lose": [1], "on": "b"}), b=(1, {"x": [0], "y": [1], "z": [0]}))
    counts = expected(maze, maze.new(), lambda step: {step.action: 1}, players=[None, bots.random])
    assert counts == pytest.approx({"on": 1, "x": 1 / 3, "y": 1 / 3, "z": 1 / 3})


def test_no_hidden_coin_counts():
    deals = [crawl.new(attrs.evolve(COINS, monsters=0), Seeded(seed)) for seed in (1, 2)]
    assert deals[0].coins != deals[1].coins
    assert expected(crawl, deals[0], one) == expected(crawl, deals[1], one)
    assert solve(crawl, deals[0]) == solve(crawl, deals[1])


def test_play_that_may_never_end_is_refused_only_if_it_is_chosen():
    maze = Maze(a=(0, {"win": [0], "stray": [0, "b"]}), b=(0, {"wait": "b"}))
    assert expected(maze, maze.new(), one) == 1
    with pytest.raises(LimitError, match=r"may never end.*simulate"):
        expected(maze, maze.new(), one, players=bots.random)


def test_a_game_that_would_take_ages_is_solved_directly_or_refused(monkeypatch):
    monkeypatch.setattr(effort, "WORK_PER_STATE", 1)  # To save time.
    # Ten sixes in a row end it.
    maze = Maze(**{here: (0, {"r": [on, *"aaaaa"]}) for here, on in pairwise([*"abcdefghij", 0])})
    assert expected(maze, maze.new(), one) == pytest.approx(
        sum(6**n for n in range(1, 11)), rel=1e-12
    )
    monkeypatch.setattr(sweeps, "MAX_DIRECT_WORK", 0)
    with pytest.raises(LimitError, match="lasts too long"):
        expected(maze, maze.new(), one)


def test_a_game_that_is_over_has_nothing_to_count():
    assert expected(tower, play(tower, bots.random, Seeded(1)).state, one) == 0


@pytest.mark.parametrize("amount", [True, -3, 0.5, Fraction(1, 3), np.float32(2), np.True_])
def test_a_measure_may_give_any_kind_of_number(amount):
    assert expected(COIN_TOSS, COIN_TOSS.new(), lambda step: amount) == pytest.approx(2 * amount)


@pytest.mark.parametrize(
    "measure",
    [
        lambda step: None,
        lambda step: "1",
        lambda step: float("nan"),
        lambda step: 10**400,
        lambda step: {"name": "1"},
        lambda step: {"won": 1} if step.after.over else 0,
        lambda step: 0 if step.after.over else {"again": 1},
        lambda before, action, after, events: 1,
        "plies",
    ],
)
def test_anything_else_is_no_measure(measure):
    with pytest.raises(InvalidArgumentError, match=r"^measure must"):
        expected(COIN_TOSS, COIN_TOSS.new(), measure)


def test_a_measure_may_count_plies_but_not_read_them():
    start = attrs.evolve(COIN_TOSS.new(), ply=7)
    plies = expected(COIN_TOSS, start, lambda step: step.after.ply - step.before.ply)
    assert plies == pytest.approx(2)
    with pytest.raises(InvalidArgumentError, match="ignore ply"):
        expected(COIN_TOSS, start, lambda step: step.after.over and step.after.ply)


@pytest.mark.parametrize("players", [None, crawl.heuristic])
def test_progress_ends_on_the_total(players):
    reports = []
    state = crawl.new(attrs.evolve(COINS, monsters=0), Seeded(1))
    expected(crawl, state, one, players=players, progress=lambda *report: reports.append(report))
    assert [done == total for done, total in reports].index(True) == len(reports) - 1
