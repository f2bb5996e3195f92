import attrs
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicegames import (
    InvalidArgumentError,
    Roll,
    Seeded,
    crawl,
    duel,
    envs,
    testing,
    tower,
    variant,
)
from dicegames._saving.games import BUILT_IN
from dicegames.envs._games import BASES

SMALL_CRAWL = crawl.Rules(life=2, monsters=1, traps=1, meat=1, hearts=0, empty=0)
SMALL_DUEL = duel.Rules(skulls=1, potions=0, meat=0, hearts=0, books=0)


def seen(game, state, seat=0):
    """Return, by name, the observation of a variant that starts in this state."""
    opening = variant(game, name="opening", new=lambda rules, rng: state)
    env = envs.gym(opening, seat=seat)
    observation, _ = env.reset(seed=0)
    assert observation in env.observation_space
    return {name: observation[part].tolist() for name, part in env.fields.items()}


def first_step(game, **changes):
    """Take one step in a variant that makes these changes, and return the observation by name."""

    def step(state, action, rng):
        after, events = game.step(state, action, rng)
        return attrs.evolve(after, **changes), events

    env = envs.gym(variant(game, name="changing", step=step))
    observation, *_ = env.step(env.reset(seed=0)[1]["action_mask"].argmax())
    assert observation in env.observation_space
    return {name: observation[part].tolist() for name, part in env.fields.items()}


def test_the_table_of_games_is_complete():
    games = {known.State: known for known in BUILT_IN.values()}
    assert {state: base.game for state, base in BASES.items() if base.game} == games


def test_version_0_of_the_tower_observation():
    rules = tower.Rules(players=3, play_on=True)
    state = tower.State(rules=rules, cells=(7, 30, 100), finished=(2,), winner=2, to_move=1)
    assert envs.gym(tower).spec.id == "dicegames/tower-v0"
    assert envs.gym(tower).actions == (Roll(),)
    assert list(seen(tower, state, seat=1).items()) == [
        ("seat", [0, 1, 0]),
        ("to_move", [0, 1, 0]),
        ("winner", [0, 0, 1]),
        ("over", [0]),
        ("cells", [7, 30, 100]),
        ("places", [0, 0, 1]),
        ("extra", [0, 0, 0, 0]),
    ]


def test_version_0_of_the_duel_observation():
    players = duel.Player(life=2, shields=1), duel.Player(life=1, has_key=True)
    state = duel.State(
        rules=SMALL_DUEL, cards=("skull", None, "door"), players=players, pending=4, to_move=1
    )
    assert envs.gym(duel, SMALL_DUEL).actions == (*map(duel.Pick, range(3)), Roll())
    assert list(seen(duel, state, seat=1).items())[4:] == [
        ("phase", [1, 0, 0, 0, 0]),
        ("pending", [4]),
        ("life", [2, 1]),
        ("shields", [1, 0]),
        ("has_key", [0, 1]),
        ("has_door", [0, 0]),
        ("cards", [0, 0, 0, 0, 0, 1, 0] + [0] * 7 + [0, 1, 0, 0, 0, 0, 0]),
        ("extra", [0, 0, 0, 0]),
    ]


def test_version_0_of_the_crawl_observation():
    state = crawl.State(
        rules=SMALL_CRAWL,
        phase="trap",
        level=3,
        life=2,
        meat=1,
        has_key=True,
        face_down=(0, 3),
        bag=crawl.Bag(door=1, monster=1),
    )
    assert envs.gym(crawl, SMALL_CRAWL).actions == (*map(crawl.Flip, range(5)), Roll(), crawl.Eat())
    assert list(seen(crawl, state).items())[4:] == [
        ("phase", [0, 1, 0, 0]),
        ("pending", [0]),
        ("level", [3]),
        ("life", [2]),
        ("meat", [1]),
        ("has_key", [1]),
        ("has_door", [0]),
        ("bag", [0, 1, 1, 0, 0, 0, 0]),
        ("face_down", [1, 0, 0, 1, 0]),
        ("extra", [0, 0, 0, 0]),
    ]


@pytest.mark.parametrize("game", [tower, duel, crawl], ids=lambda game: game.name)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_under_any_rules_observations_fit_their_space_and_masks_are_the_legal_actions(
    game, data, seed
):
    env = envs.gym(game, data.draw(testing.rules(game)), max_plies=60)
    env.action_space.seed(seed)
    (observation, info), ended = env.reset(seed=seed), False
    while not ended:
        allowed = tuple(env.actions[each] for each in info["action_mask"].nonzero()[0])
        assert allowed == game.legal_actions(env.record.state)
        observation, _, over, cut, info = env.step(env.action_space.sample(info["action_mask"]))
        assert observation in env.observation_space
        ended = over or cut


def test_an_observation_does_not_depend_on_hidden_coins():
    env, deals = envs.gym(crawl), {}
    for seed in range(5):
        observation, _ = env.reset(seed=seed)
        deals[env.record.state.coins] = observation
    assert len(deals) == 5
    assert all(np.array_equal(each, observation) for each in deals.values())


def test_a_variant_is_observed_through_its_own_view():
    def view(state, seat):
        return attrs.evolve(state, extra=seat + 10)

    assert seen(variant(tower, name="secret", view=view), tower.new())["extra"] == [11, 0, 0, 0]


def test_a_variant_may_pass_the_bounds_of_its_rules():
    assert first_step(crawl, life=100, meat=500)["meat"] == [500]


def test_a_variant_may_open_with_a_larger_table():
    state = duel.new(SMALL_DUEL, Seeded(0))
    assert len(seen(duel, attrs.evolve(state, cards=state.cards * 2))["cards"]) == 6 * 7


@pytest.mark.parametrize(
    ("extra", "numbers"),
    [(0, [1, 0, 0, 0]), (True, [2, 0, 0, 0]), ((3, None, 0, 9999), [4, 0, 1, 10_000])],
)
def test_small_numbers_in_extra_are_observed_one_higher(extra, numbers):
    assert first_step(tower, extra=extra)["extra"] == numbers


@pytest.mark.parametrize(
    ("game", "changes", "message"),
    [
        *[(tower, {"extra": extra}, "extra=") for extra in ("x", -1, 10_000, (1,) * 5, ((1,),))],
        (tower, {"rules": tower.Rules(sides=8)}, "a change of rules"),
        (duel, {"cards": ("key", "door") * 7}, "14 slots.*at most 12"),
        (duel, {"cards": ("key", "door", "x-thief")}, "the piece 'x-thief'.*house rules"),
        (crawl, {"meat": 10_001}, "meat=10001.*from 0 to 10,000"),
    ],
)
def test_a_state_that_does_not_fit_is_refused(game, changes, message):
    with pytest.raises(InvalidArgumentError, match=f"cannot encode.*{message}"):
        first_step(game, **changes)


def test_a_wrapper_whose_view_forgets_the_coins_does_not_show_them():
    game = variant(crawl, name="open", view=lambda state, seat: state)
    assert game.view(game.new(None, Seeded(1)), 0).coins is None
    assert (envs.gym(game).reset(seed=1)[0] == envs.gym(game).reset(seed=2)[0]).all()


@attrs.frozen
class Rest:
    pass


def test_an_action_of_the_variants_own_is_refused():
    game = variant(tower, name="resting", legal_actions=lambda state: (Roll(), Rest()))
    with pytest.raises(InvalidArgumentError, match="cannot encode the action Rest"):
        envs.gym(game).reset()
