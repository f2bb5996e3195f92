import copy
import pickle
import subprocess
import sys
from contextlib import closing
from types import ModuleType

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from loot import loot

from dicegames import (
    IllegalActionError,
    InvalidActionError,
    InvalidArgumentError,
    InvalidRulesError,
    Roll,
    Seeded,
    bots,
    crawl,
    duel,
    envs,
    play,
    render,
    tower,
    variant,
)
from tests.examples import plain_pig as pig
from tests.examples import worked
from tests.examples.wrappers.bump import bump
from tests.examples.wrappers.three_sixes import three_sixes

NO_FIGHTS = crawl.Rules(monsters=0, traps=0, meat=0, levels=1)
CASES = {
    "tower": (tower, None, 0),
    "tower played on": (tower, tower.Rules(players=4, play_on=True), 2),
    "duel red": (duel, None, 0),
    "duel blue": (duel, duel.Rules(books=4), 1),
    "crawl": (crawl, None, 0),
    "crawl dungeon": (crawl, None, 1),
    "crawl dungeon that never moves": (crawl, NO_FIGHTS, 1),
    "bump": (bump, None, 0),
    "three sixes": (three_sixes, None, 1),
    "loot": (loot, crawl.EVEN, 0),
    **{game.name: (game, None, 0) for game in worked.STACKS},
}
each_case = pytest.mark.parametrize(("game", "rules", "seat"), CASES.values(), ids=CASES)


def finish(env):
    """Play the first allowed actions, and return the rewards and the last flags."""
    rewards = []
    while True:
        _, reward, terminated, truncated, _ = env.step(env.action_masks().argmax())
        rewards.append(reward)
        if terminated or truncated:
            return rewards, terminated, truncated


@each_case
@pytest.mark.filterwarnings("error")
def test_it_passes_the_check_of_gymnasium(game, rules, seat):
    check_env(envs.gym(game, rules, seat))
    check_env(envs.gym(game, rules, seat, render_mode="ansi"))


@each_case
def test_a_seed_gives_the_game_of_seeded_and_pays_only_at_its_end(game, rules, seat):
    env = envs.gym(game, rules, seat)
    players = [bots.random] * env.record.state.seats
    players[seat] = lambda state, actions, rng: actions[0]
    for seed in range(12):
        env.reset(seed=seed)
        (*early, last), terminated, truncated = finish(env)
        assert env.record == play(game, players, Seeded(seed), rules)
        winner = env.record.state.winner
        assert last == (0 if winner is None else 1 if winner == seat else -1)
        assert (any(early), terminated, truncated) == (False, True, False)


def test_a_game_that_ends_before_the_agent_is_due_is_reported_by_one_step():
    env = envs.gym(crawl, NO_FIGHTS, seat=1)
    observation, info = env.reset(seed=0)
    assert observation[env.fields["over"]] == 1
    assert [env.actions[each] for each in info["action_mask"].nonzero()[0]] == [Roll()]
    _, reward, terminated, truncated, info = env.step(0)  # Even a masked action will do.
    assert (reward, terminated, truncated, info["action_mask"].any()) == (-1, True, False, False)


def test_the_opponent_sees_views_only():
    seen = []

    def opponent(state, actions, rng):
        seen.append(state.coins)
        return actions[0]

    envs.gym(crawl, seat=1, opponent=opponent).reset(seed=0)
    assert set(seen) == {None}


def test_a_masked_action_costs_one_and_changes_nothing():
    env = envs.gym(crawl)
    before, _ = env.reset(seed=0)
    after, *rest, _ = env.step(14)
    assert rest == [-1, False, False]
    assert np.array_equal(before, after)
    assert not env.record.moves


def test_masked_actions_count_towards_the_limit_of_their_own_episode():
    env = envs.gym(crawl, max_plies=3)
    for _ in range(2):
        env.reset(seed=0)
        assert [env.step(14)[3] for _ in range(3)] == [False, False, True]


def test_the_ply_limit_truncates_when_the_agent_is_next_due():
    env = envs.gym(tower, max_plies=5)
    env.reset(seed=0)
    assert finish(env) == ([0, 0, 0], False, True)
    assert env.record.state.ply == 6


def test_a_step_outside_an_episode_is_refused():
    env = envs.gym(duel)
    with pytest.raises(IllegalActionError, match="reset"):
        env.step(0)
    env.reset(seed=0)
    finish(env)
    with pytest.raises(IllegalActionError, match="reset"):
        env.step(0)


@pytest.mark.parametrize("action", [-1, 32, True, 1.0, "1", None, Roll(), np.array([1, 2])])
def test_what_is_outside_the_action_space_is_refused(action):
    env = envs.gym(crawl)
    env.reset(seed=0)
    with pytest.raises(InvalidActionError, match="from 0 to 31"):
        env.step(action)


@pytest.mark.parametrize("action", [1, np.int8(1), np.array(1)])
def test_numpy_integers_are_actions(action):
    env = envs.gym(crawl)
    env.reset(seed=np.int64(0))
    env.step(action)
    assert env.record.moves[0].action == crawl.Flip(1)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"game": "chess"}, InvalidArgumentError, "tower, duel, crawl, .* not 'chess'"),
        ({"game": ["duel"]}, InvalidArgumentError, r"not \['duel'\]"),
        ({"rules": {"books": 1}}, InvalidRulesError, "duel.Rules"),
        ({"game": pig}, InvalidArgumentError, "variant .* not 'pig'"),
        ({"rules": tower.CLASSIC}, InvalidRulesError, "duel.Rules"),
        ({"seat": 2}, InvalidArgumentError, "seat .* from 0 to 1, not 2"),
        ({"opponent": None}, InvalidArgumentError, "opponent must be a bot"),
        ({"max_plies": 0}, InvalidArgumentError, "max_plies .* 1 or more"),
        ({"render_mode": "pixels"}, InvalidArgumentError, "'ansi', 'human', 'rgb_array' or None"),
    ],
)
def test_bad_arguments_are_refused_at_once(arguments, error, message):
    with pytest.raises(error, match=message):
        envs.gym(**{"game": duel} | arguments)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_alike_and_apart(clone):
    env = envs.gym(crawl)
    env.reset(seed=3)
    twin = clone(env)
    results = finish(twin)
    assert not env.record.moves
    assert (finish(env), env.record) == (results, twin.record)


def test_the_environments_of_a_vector_play_games_of_their_own():
    vector = gymnasium.make_vec(envs.gym(crawl).spec, 3, vectorization_mode="sync")
    vector.reset()
    assert len({env.unwrapped.record.start for env in vector.envs}) == 3
    vector.reset(seed=5)
    starts = [env.unwrapped.record.start for env in vector.envs]
    assert starts == [crawl.new(None, Seeded(seed)) for seed in (5, 6, 7)]


def played(env):
    env.reset(seed=4)
    finish(env.unwrapped)
    return env.unwrapped.record


@pytest.fixture
def registry(monkeypatch):
    """Forget what a test registers."""
    monkeypatch.setattr(gymnasium.envs.registration, "registry", dict(gymnasium.registry))


@pytest.mark.parametrize("game", [tower, duel, crawl], ids=lambda game: game.name)
@pytest.mark.filterwarnings("error")
def test_gymnasium_makes_each_game_by_its_id(game):
    env = gymnasium.make(f"dicegames/{game.name}-v0", seat=1, rules=game.Rules())
    assert played(env) == played(envs.gym(game, seat=1))
    check_env(env.unwrapped)


def test_an_id_with_our_module_needs_no_import_and_a_users_own_id_stays():
    code = (
        "import gymnasium\n"
        "gymnasium.register('dicegames/tower-v0', 'mine:make')\n"
        "print(gymnasium.make('dicegames.envs:dicegames/duel-v0').action_space)\n"
        "print(gymnasium.spec('dicegames/tower-v0').entry_point)"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("Discrete(13)\nmine:make\n", "")


@pytest.mark.parametrize(
    "game",
    ["duel", tower, duel, crawl, worked.thief],
    ids=lambda game: getattr(game, "name", "by name"),
)
@pytest.mark.parametrize("mode", ["sync", "async"])
@pytest.mark.filterwarnings("error", "ignore:.*fork:DeprecationWarning")
def test_a_game_can_be_registered_and_made_into_a_vector(game, mode, registry):
    gymnasium.register("Mine-v0", "dicegames.envs:gym", kwargs={"game": game})
    assert played(gymnasium.make("Mine-v0")) == played(envs.gym(game))
    with closing(gymnasium.make_vec("Mine-v0", 2, vectorization_mode=mode)) as vector:
        observations, _ = vector.reset(seed=5)
    assert np.array_equal(observations, [envs.gym(game).reset(seed=seed)[0] for seed in (5, 6)])


@pytest.mark.parametrize(
    ("game", "rules"), [(duel, None), (crawl, crawl.EVEN), (tower, tower.CLASSIC)]
)
def test_the_spec_of_a_built_in_game_survives_json(game, rules):
    env = envs.gym(game, rules, np.int64(1), max_plies=np.int64(30), render_mode="ansi")
    twin = gymnasium.make(EnvSpec.from_json(env.spec.to_json()))
    assert (played(twin), twin.render()) == (played(env), env.render())
    assert twin.spec.to_json() == gymnasium.make(env.spec).spec.to_json()


def test_a_spec_keeps_the_opponent_and_a_game_that_is_a_users_module(monkeypatch):
    mine = ModuleType("mine")
    vars(mine).update(name="mine", new=duel.new, step=duel.step, view=duel.view)
    mine.legal_actions = duel.legal_actions
    monkeypatch.setitem(sys.modules, "mine", mine)
    for game in duel, mine:
        env = envs.gym(game, duel.Rules(books=9), opponent=duel.heuristic)
        assert (
            played(gymnasium.make(env.spec))
            == played(env)
            != played(envs.gym(game, env.record.start.rules))
        )


def test_until_it_is_given_a_seed_it_takes_one_from_np_random():
    env = envs.gym(crawl)

    def deals(generator):
        env.np_random = np.random.default_rng(generator)
        return [env.reset() and env.record.start for _ in range(2)]

    first, second = deals(1)
    assert first != second
    assert [first, second] == deals(1) != deals(2)
    env.reset(seed=7)
    assert deals(1) == [crawl.new(None, Seeded(7).fork(number)) for number in range(2)]


def test_for_a_human_it_prints_the_table_after_every_reset_and_step(capsys):
    env = envs.gym(tower, render_mode="human")
    env.reset(seed=0)
    env.step(0)
    states = env.record.start, env.record.state
    assert capsys.readouterr().out == "".join(f"{render.text(state)}\n\n" for state in states)


def test_it_renders_text_only_when_asked():
    env = envs.gym(duel, render_mode="ansi")
    env.reset(seed=0)
    assert env.render() == render.text(env.record.state)
    assert envs.gym(duel).render() is None


@pytest.mark.parametrize(
    ("absent", "call", "printed"),
    [
        (["pettingzoo"], "gym", "Discrete(13)"),
        (["pettingzoo"], "aec", "pip install 'dicegames[pettingzoo]'"),
        (["pettingzoo", "gymnasium", "numpy"], "gym", "pip install 'dicegames[gymnasium]'"),
    ],
)
def test_each_function_needs_only_its_own_extra_and_names_it(absent, call, printed):
    code = (
        f"import sys; sys.modules.update(dict.fromkeys({absent}))\n"
        f"from dicegames import duel, envs; print(envs.{call}(duel).action_space)"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert printed in result.stdout + result.stderr


@pytest.mark.parametrize("name", ["tower", "duel", "crawl"])
def test_rgb_array_draws_each_state_in_a_frame_of_one_size(name):
    env = gymnasium.make(f"dicegames/{name}-v0", render_mode="rgb_array")
    _, info = env.reset(seed=1)
    first = env.render()
    env.step(info["action_mask"].argmax())
    second = env.render()
    assert {(frame.shape, frame.dtype.name) for frame in (first, second)} == {
        ((800, 640, 3), "uint8")
    }
    assert (first != second).any()
    assert (first == [0x1C, 0x1B, 0x33]).all(axis=2).mean() > 0.03  # The picture's background.


def test_gymnasium_can_collect_the_frames():
    env = gymnasium.make("dicegames/tower-v0", render_mode="ansi_list")
    env.reset(seed=1)
    env.step(0)
    first, second = env.render()
    assert "Octopus" in first != second


def test_a_variant_has_an_id_of_its_own():
    assert envs.gym(variant(duel, name="my rule!")).spec.id == "dicegames/my_rule_.duel-v0"


def test_pettingzoo_makes_a_game_by_its_id():
    import pettingzoo

    assert pettingzoo.make("aec", "dicegames/crawl-v0").record.game is crawl
