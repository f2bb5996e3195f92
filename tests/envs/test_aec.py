import copy
import pickle
from functools import partial

import numpy as np
import pettingzoo
import pytest
from loot import loot
from pettingzoo.test import api_test, render_test, seed_test

from dicegames import (
    IllegalActionError,
    InvalidActionError,
    InvalidArgumentError,
    Seeded,
    crawl,
    duel,
    envs,
    play,
    render,
    tower,
)
from tests.examples.worked import STACKS
from tests.examples.wrappers.bump import bump
from tests.examples.wrappers.three_sixes import three_sixes

CASES = {
    "tower": (tower, None),
    "tower played on": (tower, tower.Rules(players=4, play_on=True)),
    "duel": (duel, None),
    "duel of two cards": (duel, duel.Rules(skulls=0, potions=0, meat=0, hearts=0, books=0)),
    "crawl": (crawl, None),
    "crawl even": (crawl, crawl.EVEN),
    "bump": (bump, None),
    "three sixes": (three_sixes, None),
    "loot": (loot, crawl.EVEN),
    **{game.name: (game, None) for game in STACKS},
}
each_case = pytest.mark.parametrize(("game", "rules"), CASES.values(), ids=CASES)


def first(state, actions, rng):
    return actions[0]


def without_pictures(game, rules, render_mode):
    """Pictures are slow to draw, so one test checks them, with fewer games."""
    env = envs.aec(game, rules, render_mode=render_mode)
    env.metadata["render_modes"].remove("rgb_array")
    return env


def finish(env):
    """Play the first legal actions, and return each agent's last reward and flags."""
    last = {}
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        last[agent] = reward, terminated, truncated
        env.step(None if terminated or truncated else observation["action_mask"].argmax())
    return [last[agent] for agent in env.possible_agents]


@each_case
# Older PettingZoos give these two for any dict observation but those of their own games.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.filterwarnings("error")
def test_it_passes_the_checks_of_pettingzoo(game, rules):
    api_test(envs.aec(game, rules, render_mode="ansi"))
    api_test(envs.aec(game, rules, max_plies=5))
    seed_test(lambda: envs.aec(game, rules))
    render_test(partial(without_pictures, game, rules))


@pytest.mark.parametrize("game", STACKS, ids=lambda game: game.name)
def test_every_render_mode_passes_the_check_of_pettingzoo(game):
    render_test(partial(envs.aec, game))


@each_case
@pytest.mark.parametrize("seed", [0, 1, np.int64(2)])
def test_a_seed_gives_the_game_of_seeded_and_pays_its_winner(game, rules, seed):
    env = envs.aec(game, rules)
    env.reset(seed=seed)
    results = finish(env)
    assert env.record == play(game, first, Seeded(seed), rules)
    winner = env.record.state.winner
    for seat, result in enumerate(results):
        assert result == (0 if winner is None else 1 if seat == winner else -1, True, False)


def test_later_episodes_are_the_forks_of_the_seed():
    env = envs.aec(duel)
    for _ in range(2):
        env.reset(seed=7)
        for number in range(3):
            env.reset()
            assert env.record.start == duel.new(None, Seeded(7).fork(number))


def test_the_ply_limit_truncates_for_all_agents():
    env = envs.aec(tower, max_plies=3)
    env.reset(seed=0)
    assert finish(env) == [(0, False, True)] * 2
    assert env.record.state.ply == 3


def test_a_game_that_ends_on_its_last_allowed_ply_is_not_truncated():
    env = envs.aec(tower, max_plies=play(tower, first, Seeded(0)).state.ply)
    env.reset(seed=0)
    assert sorted(finish(env)) == [(-1, True, False), (1, True, False)]


def test_a_win_before_the_truncation_is_paid():
    won = play(tower, first, Seeded(0)).state
    env = envs.aec(tower, tower.Rules(play_on=True), max_plies=won.ply)
    env.reset(seed=0)
    assert finish(env)[won.winner] == (1, False, True)


def test_only_the_agent_that_is_due_has_actions():
    env = envs.aec(duel)
    env.reset(seed=0)
    assert [env.observe(agent)["action_mask"].sum() for agent in env.agents] == [1, 0]


def test_a_masked_action_raises_and_changes_nothing():
    env = envs.aec(crawl)
    env.reset(seed=0)
    with pytest.raises(IllegalActionError, match="enclosed"):
        env.step(14)
    assert not env.record.moves
    assert env.agent_selection == "player_0"


def test_a_step_outside_an_episode_is_refused():
    env = envs.aec(tower, max_plies=1)
    with pytest.raises(IllegalActionError, match="reset"):
        env.step(0)
    env.reset(seed=0)
    env.step(0)
    with pytest.raises(InvalidActionError, match="step with None"):
        env.step(0)
    finish(env)
    with pytest.raises(IllegalActionError, match="reset"):
        env.step(None)


@pytest.mark.parametrize(
    ("method", "arguments"), [("agent_iter", ()), ("last", ()), ("observe", ("player_0",))]
)
def test_what_needs_an_episode_says_so_before_the_first_reset(method, arguments):
    with pytest.raises(IllegalActionError, match=rf"Call reset\(\) before {method}"):
        getattr(envs.aec(duel), method)(*arguments)


def test_an_episode_that_has_ended_has_no_agents_and_can_still_be_observed():
    env = envs.aec("duel")
    env.reset(seed=0)
    finish(env)
    assert list(env.agent_iter()) == []
    assert env.observe("player_0")["observation"][env.fields["over"]] == 1


def test_until_it_is_given_a_seed_it_takes_one_from_np_random():
    def first_deal(generator=None):
        env = envs.aec(crawl)
        if generator is not None:
            env.np_random = np.random.default_rng(generator)
        env.reset()
        return env.record.start

    assert first_deal(1) == first_deal(1) != first_deal(2)
    assert first_deal() != first_deal()


@pytest.mark.parametrize("method", ["observe", "observation_space", "action_space"])
def test_an_unknown_agent_is_refused(method):
    with pytest.raises(InvalidArgumentError, match=r"player_1.*not 'red'"):
        getattr(envs.aec(duel), method)("red")


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_alike_and_apart(clone):
    env = envs.aec(duel)
    env.reset(seed=3)
    twin = clone(env)
    results = finish(twin)
    assert not env.record.moves
    assert (finish(env), env.record) == (results, twin.record)


def test_the_state_is_what_all_the_agents_observe():
    env = envs.aec(tower, tower.Rules(players=3))
    with pytest.raises(IllegalActionError, match=r"reset\(\) before state"):
        env.state()
    env.reset(seed=0)
    env.step(0)
    assert env.state() in env.state_space
    seen = [env.observe(agent)["observation"].tolist() for agent in env.agents]
    assert env.state().reshape(3, -1).tolist() == seen


@pytest.mark.parametrize(("limits", "moves"), [({}, 6), ({"max_plies": 5}, 5)])
def test_a_cycle_is_one_move_for_each_seat(limits, moves):
    env = pettingzoo.make("aec", "dicegames/tower-v0", max_cycles=3, **limits)
    env.reset(seed=0)
    assert finish(env) == [(0, False, True)] * 2
    assert len(env.record.moves) == moves


def test_it_renders_text_only_when_asked():
    env = envs.aec(crawl, render_mode="ansi")
    env.reset(seed=0)
    assert env.render() == render.text(env.record.state)
    assert envs.aec(crawl).render() is None


def test_for_a_human_it_prints_the_table_after_every_reset_and_step(capsys):
    env = envs.aec(tower, render_mode="human")
    env.reset(seed=0)
    env.step(0)
    states = env.record.start, env.record.state
    assert capsys.readouterr().out == "".join(f"{render.text(state)}\n\n" for state in states)
