"""One table: every worked house rule, and a stack of three for each game, against every tool."""

import io
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from xml.etree import ElementTree

import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from pettingzoo.test import api_test

from dicegames import (
    InvalidArgumentError,
    Record,
    Seeded,
    bots,
    crawl,
    duel,
    dumps,
    envs,
    loads,
    play,
    render,
    simulate,
    solve,
    testing,
    tower,
)
from dicegames._cli import main
from tests.examples.worked import SINGLES, STACKS

pytestmark = pytest.mark.parametrize("game", SINGLES + STACKS, ids=lambda game: game.name)

SMALL = {
    tower: tower.Rules(board=tower.Board({3: 9, 12: 2}, size=15)),
    duel: duel.Rules(skulls=1, potions=0, meat=0, hearts=0, books=0),
    crawl: crawl.Rules(levels=1, life=2, monsters=1, traps=0, meat=1, hearts=0, empty=0),
}


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield pool


def some_moves(game):
    """Return a move for each kind of step that a few games bring forth."""
    records = (play(game, bots.random, Seeded(seed)) for seed in range(8))
    moves = {tuple(map(type, move.events)): move for each in records for move in each.moves}
    return moves.values()


def test_check_game(game, monkeypatch):
    monkeypatch.setattr(testing._check, "STEPS", testing._check.STEPS // 4)  # To save time.
    testing.check_game(game)


def test_strategies(game):
    @settings(max_examples=8)
    @given(testing.steps(game))
    def check(step):
        assert step.action in game.legal_actions(step.before)
        assert step.after.ply == step.before.ply + 1

    check()


def test_saves(game):
    record = play(game, bots.random, Seeded(1))
    assert loads(dumps(record), variants=[game]) == record
    for move in some_moves(game):
        for state in move.state, game.view(move.state):
            assert loads(dumps(state), game.State) == state


def test_a_process_pool(game, pool):
    assert simulate(game, bots.random, 5, 1, executor=pool) == simulate(game, bots.random, 5, 1)


def test_solve_under_small_rules(game):
    if game.name.startswith("secret"):
        with pytest.raises(InvalidArgumentError, match="declares a secret"):
            solve(game, game.new(SMALL[game.base], Seeded(1)))
        return
    view, bot = game.view(game.new(SMALL[game.base], Seeded(1))), bots.optimal(game)
    winners = [Record(game, view).play(bot, Seeded(seed)).state.winner for seed in range(200)]
    assert winners.count(0) / 200 == pytest.approx(solve(game, view)[0], abs=0.1)


def test_both_pictures(game):
    for move in some_moves(game):
        for draw in render.svg, render.text:
            picture = draw(move.state, events=move.events, game=game, seat=0)
            assert picture == draw(game.view(move.state, 0), events=move.events, game=game, seat=0)
        assert ElementTree.fromstring(render.svg(move.state, game=game)).tag.endswith("svg")


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_narration(game, lang):
    names = render.names(game, lang)
    for move in some_moves(game):
        assert render.label(move.action, lang)[0].isupper()
        for event in move.events:
            sentence = render.narrate(event, lang, names=names, state=move.state)
            assert sentence[-1] in ".!"
            assert "x-" not in sentence


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoo(game):
    api_test(envs.aec(game), num_cycles=20)


def test_gymnasium(game):
    check_env(envs.gym(game))


def test_the_command_line(game, tmp_path, capsys, monkeypatch):
    name, path = f"tests.examples.worked:{game.name}", tmp_path / "game.json"
    monkeypatch.setattr(sys, "path", [*sys.path])
    assert main(["watch", name, "--seed", "1"]) == 0
    assert main(["simulate", name, "--seed", "1", "--games", "3"]) == 0
    assert str(simulate(game, bots.random, 3, 1)) in capsys.readouterr().out
    made = 0
    for flag, slot in ("--save", 0), ("--resume", 1):
        monkeypatch.setattr(sys, "stdin", io.StringIO(f"roll\nkeep\nclimb\nflip:{slot}\n"))
        assert main(["play", name, "--seed", "5", flag, str(path)]) == 0
        moves = len(loads(path.read_text("utf-8"), variants=[game]).moves)
        assert moves > made
        made = moves
