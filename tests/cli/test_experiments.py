import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from dicegames import Seeded, bots, duel, grade, play, render, simulate


def test_the_table_is_that_of_the_library(run):
    status, out, err = run("simulate duel --games 50 --seed 0 --bots heuristic random")
    assert (status, err) == (0, "")
    assert "Red, played by heuristic" in out
    assert out.endswith(f"{simulate(duel, [duel.heuristic, bots.random], 50, 0)}\n")


def test_json_is_all_that_is_printed_and_holds_the_seed(run):
    data = json.loads(run("simulate duel --games 40 --bots heuristic,random --json").out)
    summary = simulate(duel, [duel.heuristic, bots.random], 40, int(data["seed"]))
    assert (data["games"], tuple(data["wins"])) == (40, summary.wins)
    assert (data["no_winner"], data["unfinished"]) == (summary.no_winner, 0)
    assert data["rates"][1] == summary.rate(1)._asdict()
    assert {int(plies): games for plies, games in data["lengths"].items()} == summary.lengths


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("tower --bots heuristic", "Its bots are: random, monte_carlo, optimal."),
        ("duel --bots random random random", "3 bots for 2 seats"),
        ("duel --bots ,", "0 bots for 2 seats"),
    ],
)
def test_bots_must_be_known_and_fill_the_seats(run, flags, message):
    status, _, err = run(f"simulate {flags}")
    assert status == 1
    assert message in err


def test_a_grade_is_that_of_the_library_and_shows_the_table_of_the_worst_mistake(run):
    rules, flags = duel.Rules(skulls=1, potions=0), "--rule skulls=1 --rule potions=0"
    result = grade(duel, bots.random, 12, 1, rules, seat=1)
    status, out, err = run(f"grade duel --bot random --games 12 --seed 1 --seat 1 {flags}")
    assert (status, err) == (0, "")
    assert f"Seat 0: Red, played by optimal\nSeat 1: Blue, played by random\n{result}\n" in out
    number, verdict = result.worst[0]
    ply = verdict.move.state.ply
    assert f":\n  Game {number}, move {ply}, Blue: Pick card {verdict.move.action.slot} " in out
    record = play(duel, [bots.optimal(duel), bots.random], Seeded(1).fork(number), rules)
    assert out.endswith(f"{render.text(record.moves[ply - 2].state)}\n")


def test_best_play_makes_no_mistakes(run):
    assert run("grade duel --bot optimal --games 3").out.endswith("lead:\n  None.\n")


def test_the_seat_to_grade_must_exist(run):
    assert run("grade duel --bot random --seat 2") == (
        1,
        "",
        "dicegames: --seat is 2, but the seats are 0 to 1.\n",
    )


PROGRAM = """
import multiprocessing, signal, sys
from dicegames._cli import run
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits none.
multiprocessing.set_start_method(sys.argv[1])
del sys.argv[1]
run()
"""


@pytest.fixture
def start():
    processes = []

    def start(command, method="fork"):
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", PROGRAM, method, *command.split()],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        processes.append(process)
        return process

    yield start
    for process in processes:
        process.kill()


def test_jobs_do_not_change_the_result(run, start):
    command = "simulate duel --games 200 --seed x --bots heuristic --json"
    assert start(f"{command} --jobs 2", "spawn").communicate() == (run(command).out, "")


MINE = """
from dicegames import Option, duel, variant

class Shielded(duel.Referee):
    shields = Option(1, low=0, high=3)

    def set_up(self):
        self.players[0].shields = self.shields

game = variant(duel, Shielded, name="shielded")

def last(state, actions, rng):
    return actions[-1]
"""


@pytest.mark.parametrize("command", ["simulate mine:game --bots", "grade mine:game --bot"])
def test_spawned_workers_find_a_users_game_and_bot(run, start, own_module, command):
    own_module(MINE)
    rules = "--rule shields=2 --rule skulls=0 --rule potions=0 --rule meat=0 --rule hearts=0"
    command = f"{command} mine:last --games 4 --seed 1 {rules}"
    assert start(f"{command} --jobs 2", "spawn").communicate() == (run(command).out, "")


@pytest.mark.parametrize("command", ["simulate duel", "grade tower --bot random"])
def test_a_terminal_gets_a_progress_bar(terminal, command):
    status, screen = terminal(f"{command} --games 10").finish()
    assert status == 0
    assert f"\r[{'#' * 30}] 10 of 10" in screen


def test_a_terminal_gets_a_progress_bar_for_solving(terminal, own_module):
    own_module('from dicegames import *\ngame = variant(tower, name="same")')
    Path("board.json").write_text('{"size": 8, "jumps": {"2": 5}}')
    status, screen = terminal("odds mine:game --board board.json").finish()
    assert status == 0
    assert f"\r[{'#' * 30}]" in screen


def children(process, count):
    listing = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    while len(found := listing.read_text().split()) < count:
        assert process.poll() is None
        time.sleep(0.01)
    return [int(pid) for pid in found]


SLOW = """
import os, time

def bot(state, actions, rng):
    os.write(1, b"thinking\\n")
    time.sleep(600)
"""
ENDLESS = "simulate crawl --preset even --bots monte_carlo --games 1000000 --jobs 2"
on_linux = pytest.mark.skipif(
    not Path(f"/proc/self/task/{os.getpid()}/children").exists(), reason="needs Linux's /proc"
)


@on_linux
@pytest.mark.parametrize(
    ("method", "whole_group", "number", "status"),
    [
        ("fork", True, signal.SIGINT, -signal.SIGINT),
        ("fork", False, signal.SIGINT, -signal.SIGINT),
        ("spawn", True, signal.SIGINT, -signal.SIGINT),
        ("fork", False, signal.SIGTERM, -signal.SIGTERM),
    ],
)
def test_an_interrupt_ends_busy_workers(start, own_module, method, whole_group, number, status):
    own_module(SLOW)
    process = start("simulate crawl --bots mine:bot --jobs 2 --json", method)
    assert [process.stdout.readline() for _ in range(2)] == ["thinking\n"] * 2
    (os.killpg if whole_group else os.kill)(process.pid, number)
    # The workers hold the same pipes, which close only when the last of them has gone.
    _, err = process.communicate(timeout=60)
    assert (process.returncode, err.strip()) == (status, "")


@on_linux
def test_a_worker_that_is_killed_stops_the_run_with_a_message(start):
    process = start(ENDLESS)
    os.kill(children(process, 2)[0], signal.SIGKILL)
    _, err = process.communicate(timeout=60)
    assert process.returncode == 1
    assert "dicegames: A worker process was ended" in err
