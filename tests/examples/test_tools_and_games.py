"""One table: games of one's own, and rules for teams and scores, against every tool."""

import io
import json
import pickle
import sys
from xml.etree import ElementTree

import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from pettingzoo.test import api_test

from dicegames import (
    Record,
    Seeded,
    bots,
    dumps,
    envs,
    grade,
    loads,
    play,
    render,
    review,
    simulate,
    solve,
    study,
    testing,
)
from dicegames._cli import main
from tests.examples.own_games import GAMES, OPEN, SECRET


def each(games):
    return pytest.mark.parametrize("game", games, ids=lambda game: game.name)


def payoffs(game, state):
    if game.payoff == "score":
        return list(state.scores)
    return [float(seat in state.winners) for seat in range(state.seats)]


@each(GAMES)
def test_check_game(game, monkeypatch):
    monkeypatch.setattr(testing._check, "STEPS", 600)
    testing.check_game(game, game.Rules())


@each(GAMES)
def test_strategies(game):
    @settings(max_examples=3)
    @given(testing.steps(game, game.Rules()), testing.rules(game))
    def check(step, rules):
        assert step.action in game.legal_actions(step.before)
        assert game.new(rules, Seeded(1)).rules == rules

    check()


@each(GAMES)
def test_saves_and_verify(game):
    record = play(game, bots.random, Seeded(1))
    loaded = loads(dumps(record), variants=[game])
    assert loaded == record
    loaded.verify(Seeded(1))
    assert pickle.loads(pickle.dumps(record)).state == record.state
    for state in record.state, game.view(record.moves[0].state):
        assert loads(dumps(state), game.State) == state


@each(GAMES)
def test_resigning(game):
    record = Record(game, game.new(None, Seeded(1))).resign(0).play(bots.random, Seeded(1))
    assert record.state.over
    assert 0 not in record.state.winners
    assert loads(dumps(record), variants=[game]) == record


@each(GAMES)
def test_bots_and_simulate(game):
    assert play(game, bots.monte_carlo(game, 2), Seeded(1)).state.over
    ends = [play(game, bots.random, Seeded(1).fork(number)).state for number in range(5)]
    wins = [sum(seat in end.winners for end in ends) for seat in range(ends[0].seats)]
    assert list(simulate(game, bots.random, 5, 1).wins) == wins


@each(GAMES)
def test_study(game):
    summary, result = (
        simulate(game, bots.random, 3, 1),
        study(game, games=3, seed=1, bot=bots.random),
    )
    assert [rate.value * 3 for rate in result.rates] == pytest.approx(summary.wins)


@each(OPEN)
def test_solve_review_and_grade(game):
    record = play(game, bots.optimal(game), Seeded(1))
    verdicts = review(record)
    assert max(verdict.cost for verdict in verdicts) == pytest.approx(0, abs=1e-9)
    assert verdicts[-1].odds == pytest.approx(payoffs(game, record.state))
    best = solve(game, record.start)[0]
    assert grade(game, bots.optimal(game), 3, 1).rate.value == pytest.approx(best)


@each(GAMES)
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_pictures_and_words(game, lang):
    record, names = play(game, bots.random, Seeded(1)), render.names(game, lang)
    for move in *record.moves[:3], record.moves[-1]:
        details = {"events": move.events, "game": game, "seat": 0}
        for draw in render.text, render.svg:
            picture = draw(move.state, lang, **details)
            assert picture == draw(game.view(move.state, 0), lang, **details)
        assert ElementTree.fromstring(picture).tag.endswith("svg")
        assert render.label(move.action, lang)
        for event in move.events:
            assert render.narrate(event, lang, names=names, state=move.state)[-1] in ".!"
    assert render.rules(record.state.rules, lang, game=game)[-1].endswith(".")


@each(GAMES)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_environments(game):
    check_env(envs.gym(game), skip_render_check=True)
    env = envs.aec(game)
    api_test(env, num_cycles=5)
    env.reset(seed=1)
    for agent in env.possible_agents:
        env.action_space(agent).seed(1)
    while not env.record.state.over:
        agent = env.agent_selection
        env.step(env.action_space(agent).sample(env.observe(agent)["action_mask"]))
    wanted = payoffs(game, env.record.state)
    if game.payoff == "win" and any(wanted):
        wanted = [2 * each - 1 for each in wanted]
    assert list(env.rewards.values()) == wanted


@each(GAMES)
def test_the_terminal(game, tmp_path, capsys, monkeypatch):
    name, path = f"tests.examples.own_games:{game.name}", str(tmp_path / "game.json")
    monkeypatch.setattr(sys, "path", [*sys.path])

    def run(*words):
        assert main([*words]) == 0
        return capsys.readouterr().out

    assert "The game is over" in run("watch", name, "--seed", "1")
    assert render.rules(game.Rules(), game=game)[-1][:30] in run("rules", name)
    summary = simulate(game, bots.random, 3, 1)
    assert str(summary) in run("simulate", name, "--seed", "1", "--games", "3")
    first = game.legal_actions(game.new(None, Seeded(5)))[0]
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{first}\n"))
    run("play", name, "--seed", "5", "--save", path)
    assert loads((tmp_path / "game.json").read_text("utf-8"), variants=[game]).moves
    if game not in SECRET:
        odds = json.loads(run("odds", name, "--seed", "5", "--json"))["odds"]
        assert odds == pytest.approx(solve(game, game.new(None, Seeded(5))))
        assert "At the end:" in run("review", path, "--game", name)
