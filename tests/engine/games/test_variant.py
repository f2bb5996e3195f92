import copy
import pickle

import attrs
import pytest

from dicegames import (
    Dice,
    Game,
    GameWithOdds,
    IllegalActionError,
    InvalidActionError,
    InvalidArgumentError,
    LimitError,
    Seeded,
    advice,
    bots,
    crawl,
    play,
    solve,
    testing,
    tower,
    variant,
)

SMALL = crawl.Rules(levels=1, monsters=1, traps=1, meat=1, hearts=0, empty=0)


def no_eating(state):
    return tuple(action for action in crawl.legal_actions(state) if action != crawl.Eat())


def good_meat(state, action, rng):
    return crawl.step(state, action, Dice(6) if action == crawl.Eat() else rng)


FASTING = variant(crawl, name="fasting", legal_actions=no_eating)
FEAST = variant(crawl, name="feast", step=good_meat)
FED = attrs.evolve(crawl.new(SMALL, Seeded(1)), meat=1)


def test_a_variant_keeps_all_but_the_odds():
    same = variant(tower, name="same")
    assert play(same, bots.random, Seeded(1)).moves == play(tower, bots.random, Seeded(1)).moves
    assert same.new(cells=[5, 6]) == tower.new(cells=[5, 6])
    assert isinstance(same, Game)
    assert isinstance(tower, GameWithOdds)
    assert not isinstance(same, GameWithOdds)


@pytest.mark.parametrize("game", [FASTING, variant(FASTING, name="both", step=good_meat)], ids=repr)
def test_an_action_that_is_not_listed_is_refused(game):
    with pytest.raises(IllegalActionError, match=game.name):
        game.step(FED, crawl.Eat(), Seeded(1))
    with pytest.raises(InvalidActionError):
        game.step(FED, "eat", Seeded(1))


def test_forbidding_an_action_needs_no_step():
    testing.check_game(FASTING, SMALL)
    assert crawl.Eat() not in advice(FASTING, FED)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_variant_and_what_holds_it_pickle(clone):
    record = play(FEAST, clone(bots.optimal(FEAST)), Seeded(1), SMALL)
    assert clone(FEAST) == FEAST
    assert clone(record) == record


def test_the_base_games_solver_never_answers_for_a_variant():
    view, actions = crawl.view(FED), crawl.legal_actions(FED)
    assert bots.optimal(crawl)(view, actions, None) != crawl.Eat()
    assert bots.optimal(FEAST)(view, actions, None) == crawl.Eat()
    assert advice(FEAST, FED)[crawl.Eat()] == pytest.approx(solve(FEAST, FED))
    assert solve(FEAST, FED)[0] > crawl.odds(FED)[0] + 0.1


@pytest.mark.parametrize("bot", [bots.optimal(crawl), bots.monte_carlo(crawl)], ids=repr)
def test_a_bot_made_for_the_base_game_is_not_seated_in_a_variant(bot):
    with pytest.raises(InvalidArgumentError, match="other than those of feast"):
        play(FEAST, bot, Seeded(1), SMALL)


def test_a_variant_too_large_to_solve_says_so():
    with pytest.raises(LimitError, match="simulate"):
        play(FEAST, bots.optimal(FEAST), Seeded(1))


@pytest.mark.parametrize(
    ("base", "options"),
    [
        (None, {"name": "x"}),
        (tower, {"name": "duel"}),
        (FEAST, {"name": "feast"}),
        (tower, {"name": ""}),
        (tower, {"name": "x", "step": 3}),
    ],
)
def test_bad_arguments_are_refused(base, options):
    with pytest.raises(InvalidArgumentError):
        variant(base, **options)
