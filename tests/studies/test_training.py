from concurrent.futures import ProcessPoolExecutor
from random import Random

import attrs
import pytest
from liars_dice import game as liars_dice
from pig import pig

from dicegames import Referee, Seeded, bots, crawl, make_game, study, variant
from dicegames._engine.simulating.series import make_series
from dicegames._studies import planning, training
from tests.studies.games import for_points


@pytest.fixture(autouse=True)
def _short_training(monkeypatch):
    monkeypatch.setattr(planning, "MAX_STATES", 1)
    monkeypatch.setattr(training, "WORK", training.WORK // 10)


@pytest.mark.parametrize(("game", "rules"), [(pig, pig.Rules(goal=30)), (liars_dice, None)])
def test_where_a_search_is_slow_a_trained_bot_plays_and_beats_random_play(game, rules):
    found = study(game, rules, games=150)
    assert found.skill.low > 0.1
    assert f"150 played by {found.bot}" in str(found)
    assert found.bot.startswith("<bot trained in ")


def test_the_trained_bot_plays_alike_in_every_seat():
    bot = training.train([make_series(pig, bots.random, 1, 0, pig.Rules(goal=10), 1000)])
    first, second = (pig.new(first=seat) for seat in (0, 1))
    assert (first.to_move, second.to_move) == (0, 1)
    choices = [[bot(it, ("roll", "hold"), Random(n)) for n in range(500)] for it in (first, second)]
    assert choices[0] == choices[1]


def test_the_trained_bot_plays_for_points_if_they_are_the_payoff(monkeypatch):
    monkeypatch.setattr(planning, "MOST_SEARCH_STEPS", 0)
    found = study(for_points, games=200)
    assert "trained" in found.bot
    assert found.skill.low > 0.5


def test_in_a_variant_the_bot_starts_from_the_heuristic(monkeypatch):
    monkeypatch.setattr(training, "WORK", 1)
    game = variant(crawl, name="plain")
    bot = training.train([make_series(game, bots.random, 1, 0, None, 1000)])
    view = attrs.evolve(game.view(game.new(None, Seeded(0))), meat=1)
    actions = crawl.Eat(), crawl.Flip(0)
    assert crawl.heuristic(view, actions, Random(0)) == crawl.Flip(0)
    assert [bot(view, actions, Random(n)) for n in range(100)].count(crawl.Flip(0)) > 90


class Endless(Referee):
    def every_action(self):
        return ["left", "right"]

    def act(self, action):
        self.pass_turn()


def test_training_ends_though_no_game_does():
    found = study(make_game(Endless, name="endless"), games=2, max_plies=300)
    assert ("trained" in found.bot, found.unfinished) == (True, 2)


def test_the_trained_bot_is_the_same_in_every_call_and_every_process(monkeypatch):
    monkeypatch.setattr(training, "WORK", 100_000)
    with ProcessPoolExecutor(2) as pool:
        assert study(pig, games=6, executor=pool) == study(pig, games=6)
