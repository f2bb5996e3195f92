import pickle

import attrs
import numpy as np
import pytest
from crawl_rules import Flee, Sword, Tough

from dicegames import (
    Answer,
    InvalidArgumentError,
    Memory,
    PerSeat,
    Roll,
    crawl,
    duel,
    envs,
    tower,
    variant,
)
from tests.examples import worked
from tests.examples.own_actions import Keep
from tests.saves.stored_rules import FaceDown

# A level of these is the key and the door, so two flips leave it.
BARE = crawl.Rules(levels=3, monsters=0, traps=0, meat=0, hearts=0, empty=0)


def house(base, rule, rules=None):
    return envs.gym(variant(base, rule, name="house"), rules)


def added(env):
    names = list(env.fields)
    return names[names.index("extra") + 1 :]


def episode(env, seed=0):
    """Play at random, and yield each state with its observation by name."""
    env.action_space.seed(seed)
    (observation, info), ended = env.reset(seed=seed), False
    while True:
        assert observation in env.observation_space
        yield env.record.state, {name: observation[at].tolist() for name, at in env.fields.items()}
        if ended:
            return
        observation, _, over, cut, info = env.step(env.action_space.sample(info["action_mask"]))
        ended = over or cut


@pytest.mark.parametrize(
    ("game", "actions", "fields"),
    [
        (worked.bump, (Roll(),), []),
        (
            worked.tower_stack,
            (Roll(), Answer("second_chance", "keep"), Answer("second_chance", "reroll")),
            ["question", "question_args", "home", "sixes"],
        ),
        (worked.face_down, (*map(duel.Pick, range(12)), Roll()), ["x-back", "other_pieces"]),
        (
            worked.duel_stack,
            (*map(duel.Pick, range(13)), Roll(), worked.Rest()),
            ["x-back", "other_pieces", "rested"],
        ),
        (
            worked.crawl_stack,
            (*map(crawl.Flip, range(31)), Roll(), crawl.Eat(), Flee()),
            ["x-sword", "other_pieces", "armed", "wounds"],
        ),
    ],
)
def test_own_actions_and_fields_come_after_those_of_the_base(game, actions, fields):
    for env in envs.gym(game), envs.aec(variant(game, name="wrapped")):
        assert env.actions == actions
        assert list(env.fields) == [*envs.gym(game.base).fields, *fields]


@pytest.mark.parametrize("game", worked.SINGLES + worked.STACKS, ids=lambda game: game.name)
def test_the_mask_is_the_legal_actions(game):
    env = envs.gym(game, max_plies=80)
    for seed in range(3):
        for state, _ in episode(env, seed):
            allowed = {env.actions[number] for number in env.action_masks().nonzero()[0]}
            assert allowed == set(game.legal_actions(state))


def test_memories_and_own_coins_are_observed_as_they_are():
    env, met = envs.gym(worked.crawl_stack, crawl.EVEN), set()
    for seed in range(10):
        for state, seen in episode(env, seed):
            values = len(state.own_coins), Sword.armed.of(state), Tough.wounds.of(state)
            assert (*seen["x-sword"], *seen["armed"], *seen["wounds"]) == values
            assert seen["extra"] == [0, 0, 0, 0]
            met.add(values)
    assert met >= {(1, False, 0), (0, True, 1)}


def test_an_own_card_is_observed_in_its_slot():
    for state, seen in episode(envs.gym(worked.thief)):
        assert seen["x-thief"] == [card == "x-thief" for card in state.cards]


@pytest.mark.parametrize("make", [envs.gym, envs.aec])
def test_neither_observations_nor_pictures_depend_on_face_down_cards(make):
    game = variant(duel, FaceDown, name="hides the deal")
    env, deals, shown = make(game, render_mode="ansi"), set(), set()
    for seed in range(5):
        observation, _ = env.reset(seed=seed) or (env.observe("player_0")["observation"], None)
        assert observation[env.fields["x-back"]].all()
        deals.add(env.record.state.cards)
        shown.add((observation.tobytes(), env.render()))
    assert (len(deals), len(shown)) == (5, 1)


class BlueSeesBacks(FaceDown):
    def hide(self, seat):
        if seat == 1:
            super().hide(seat)


def test_each_seat_observes_and_renders_its_own_view():
    game = variant(duel, BlueSeesBacks, name="unfair")
    for seat, backs in (0, 0), (1, 12):
        env = envs.gym(game, seat=seat, render_mode="ansi")
        assert env.reset(seed=0)[0][env.fields["x-back"]].sum() == backs
        assert ("skull" in env.render().lower()) == (not backs)


class Hoard(crawl.Referee):
    def stock(self):
        return super().stock() + ["x-gold"] * (4 if self.level == 3 else 0)


def test_a_later_level_may_have_pieces_and_slots_that_the_first_lacks():
    env = house(crawl, Hoard, BARE)
    assert env.actions == (*map(crawl.Flip, range(6)), Roll(), crawl.Eat())
    gold = [(state.level, *seen["x-gold"]) for state, seen in episode(env)]
    assert gold[:5] == [(1, 0), (1, 0), (2, 0), (2, 0), (3, 4)]


class Lucky(duel.Referee):
    def set_up(self):
        self.cards.append(f"x-gem{self.roll(3)}")


def test_pieces_that_only_some_deals_have_get_their_fields():
    assert added(house(duel, Lucky)) == ["x-gem1", "x-gem2", "x-gem3", "other_pieces"]


class Ashes(duel.Referee):
    """The first card that is taken leaves ashes in a new slot."""

    def every_action(self):
        return [*super().every_action(), duel.Pick(12)]

    def take(self, slot):
        super().take(slot)
        self.cards[12:] = self.cards[12:] or ["x-ash"]


def test_a_piece_that_comes_up_in_play_is_among_the_other_pieces_in_a_slot_that_was_listed():
    env = house(duel, Ashes)
    assert (env.actions[-2:], added(env)) == ((duel.Pick(12), Roll()), ["other_pieces"])
    assert [0] * 12 + [1] in [seen["other_pieces"] for _, seen in episode(env)]


class Diary(duel.Referee):
    shields = Memory(0)
    mood = Memory("calm")
    last = Memory(None)
    vast = Memory(10**9)

    def act(self, action):
        self.shields, self.mood, self.last, self.vast = self.shields - 1, "wild", 3, 0
        super().act(action)


def test_a_memory_may_be_negative_or_named_like_a_field_and_any_but_a_small_int_is_left_out():
    env = house(duel, Diary)
    assert added(env) == ["other_pieces", "shields_"]
    for state, seen in episode(env):
        assert seen["shields_"] == [-state.ply]
        assert seen["shields"] == [player.shields for player in state.players]


@pytest.mark.parametrize(
    ("default", "value", "need"),
    [
        (0, 10_001, "-10,000 to 10,000"),
        (0, -10_001, "-10,000 to 10,000"),
        (0, None, "a whole number"),
        (False, 2, "from 0 to 1 "),
    ],
)
def test_a_memory_that_leaves_its_field_is_refused(default, value, need):
    class Wild(tower.Referee):
        tally = Memory(default)

        def land(self):
            self.tally = value

    with pytest.raises(InvalidArgumentError, match=f"encode tally={value}.*{need}"):
        list(episode(house(tower, Wild)))


def test_an_action_that_a_rule_does_not_list_is_refused_with_the_remedy():
    class Unlisted(tower.Referee):
        def actions(self):
            return [Roll(), Keep()]

    with pytest.raises(InvalidArgumentError, match=r"the action Keep\(\).*every_action"):
        house(tower, Unlisted).reset()


def test_a_front_ends_note_among_the_memories_is_not_observed():
    base = worked.sword

    def new(rules, rng):
        return attrs.evolve(base.new(rules, rng), extra=(("a note", "text"),))

    noted, plain = envs.gym(variant(base, name="noted", new=new)), envs.gym(base)
    assert np.array_equal(noted.reset(seed=0)[0], plain.reset(seed=0)[0])


def test_an_environment_of_house_rules_pickles():
    env = envs.gym(worked.crawl_stack)
    assert list(episode(pickle.loads(pickle.dumps(env)))) == list(episode(env))


class Purses(duel.Referee):
    gold = PerSeat(3, secret=True)
    steps = PerSeat(2)
    spy = Memory(7, seen_by=[1])

    def take(self, slot):
        self.steps[self.seat] += 1
        super().take(slot)


@pytest.mark.parametrize(
    ("seat", "wanted"), [(0, [[3, 0], [0, 1], [0], [1]]), (1, [[0, 3], [1, 0], [7], [0]])]
)
def test_a_secret_is_0_with_a_flag_and_a_memory_per_seat_has_a_number_for_each(seat, wanted):
    env = envs.gym(variant(duel, Purses, name="purses"), seat=seat)
    observation, _ = env.reset(seed=0)
    names = "gold", "gold.hidden", "spy", "spy.hidden", "steps"
    assert [observation[env.fields[name]].tolist() for name in names] == [*wanted, [2, 2]]
