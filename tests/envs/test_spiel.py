import copy
import dataclasses
import gc
import pickle
import subprocess
import sys

import attrs
import pytest
from duel_rules import SecretBid
from liars_dice import game as liars_dice

from dicegames import (
    InvalidArgumentError,
    LimitError,
    Memory,
    PerSeat,
    Record,
    Referee,
    Seeded,
    bots,
    compare,
    crawl,
    duel,
    envs,
    make_game,
    play,
    question,
    solve,
    tower,
    variant,
)
from dicegames.envs._digests import digest
from tests.extras import skip_without_open_spiel

skip_without_open_spiel()

import pyspiel  # noqa: E402
from open_spiel.python import policy as policies  # noqa: E402
from open_spiel.python.algorithms import expected_game_score  # noqa: E402

THREE_SIDES = liars_dice.Rules(sides=3)


class OneThrow(Referee):
    """On a 1 nobody wins, on a 2 seat 0 does, and on a 3 the first two seats do."""

    def every_action(self):
        return ["throw"]

    def act(self, action):
        face = self.throw(sides=3)[0]
        self.end([5 * (seat < face - 1) for seat in range(self.seats)])


def value(spiel_game, policy):
    seats = spiel_game.num_players()
    return list(expected_game_score.policy_value(spiel_game.new_initial_state(), [policy] * seats))


def after(spiel_game, *numbers):
    state = spiel_game.new_initial_state()
    for number in numbers:
        state.apply_action(number)
    return state


def cfr_plus(spiel_game):
    solver = pyspiel.CFRPlusSolver(spiel_game)
    for _ in range(30):
        solver.evaluate_and_update_policy()
    return solver.tabular_average_policy()


@pytest.fixture(scope="module")
def solved():
    spiel_game = envs.open_spiel(liars_dice, THREE_SIDES, zero_sum=True)
    return spiel_game, cfr_plus(spiel_game)


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        (tower, tower.Rules(players=3, board=tower.Board({3: 11, 17: 6}, size=20))),
        (duel, None),
        (crawl, None),
        (variant(duel, SecretBid, name="bid"), None),
        (liars_dice, None),
        (make_game(OneThrow, name="scores", seats=3, payoff="score"), None),
    ],
    ids=lambda each: getattr(each, "name", ""),
)
def test_a_game_passes_the_checks_of_open_spiel(game, rules):
    pyspiel.random_sim_test(envs.open_spiel(game, rules), 2, serialize=False, verbose=False)


def test_liars_dice_has_the_value_and_the_information_states_of_open_spiels_own(solved):
    (ours, policy), theirs = solved, pyspiel.load_game("liars_dice(dice_sides=3)")
    their_policy = cfr_plus(theirs)
    assert len(policy.policy_table()) == len(their_policy.policy_table()) == 192
    values = [
        pyspiel.expected_returns(game.new_initial_state(), each, -1, True)
        for game, each in [(ours, policy), (theirs, their_policy)]
    ]
    assert values[0] == pytest.approx(values[1], abs=1e-9)
    assert pyspiel.exploitability(ours, policy) < 0.01


def test_the_policy_of_cfr_beats_the_random_bot(solved):
    bot = envs.open_spiel_bot(*solved)
    assert compare(liars_dice, bot, bots.random, 100, 1, THREE_SIDES).difference.low > 0.2


def test_the_chance_nodes_give_the_exact_odds():
    rules = crawl.Rules(levels=1, monsters=0, traps=1, meat=0, hearts=0, empty=0)
    spiel_game = envs.open_spiel(crawl, rules)
    wins, loses = solve(crawl, crawl.new(rules, Seeded(0)), players=bots.random)
    returns = value(spiel_game, policies.UniformRandomPolicy(spiel_game))
    assert returns == pytest.approx([wins - loses, loses - wins])


@pytest.mark.parametrize(
    ("payoff", "returns"),
    [("win", [[0, 0, 0], [1, -1, -1], [1, 1, -1]]), ("score", [[0, 0, 0], [5, 0, 0], [5, 5, 0]])],
)
def test_the_returns_follow_the_payoff(payoff, returns):
    spiel_game = envs.open_spiel(make_game(OneThrow, name="throw", seats=3, payoff=payoff))
    assert [after(spiel_game, 0, face).returns() for face in range(3)] == returns


def test_zero_sum_is_checked_at_an_ending():
    spiel_game = envs.open_spiel(make_game(OneThrow, name="throw", seats=3), zero_sum=True)
    assert after(spiel_game, 0, 0).returns() == [0, 0, 0]
    with pytest.raises(InvalidArgumentError, match=r"returns \[1, -1, -1\]"):
        after(spiel_game, 0, 1).returns()


def test_a_game_that_is_cut_off_returns_nothing():
    spiel_game = envs.open_spiel(tower, max_plies=2)
    assert not after(spiel_game, 0, 5, 0).is_terminal()
    state = after(spiel_game, 0, 5, 0, 0)
    assert (state.is_terminal(), state.returns(), spiel_game.max_game_length()) == (True, [0, 0], 2)


@pytest.mark.parametrize("method", ["information_state_string", "observation_string"])
def test_a_seat_knows_its_own_die_and_not_the_other(solved, method):
    def seen(*dice):
        return getattr(after(solved[0], *dice), method)(0)

    assert seen(0, 0) == seen(0, 2) != seen(1, 0)


def test_a_secret_answer_is_in_the_information_state_of_its_seat_alone():
    class Bids(OneThrow):
        bids = PerSeat(0, secret=True)

        def set_up(self):
            self.ask(self.bid)

        @question(0, 1, 2, secret=True)
        def bid(self, amount):
            self.bids[self.seat] = amount

    state = after(spiel(Bids))
    answered = [*map(state.child, state.legal_actions())]
    assert len({each.information_state_string(0) for each in answered}) == 3
    assert len({each.information_state_string(1) for each in answered}) == 1


def test_a_state_and_a_bot_can_be_pickled_and_copied():
    spiel_game = envs.open_spiel(duel)
    state = after(spiel_game, *[0] * 11)
    for twin in pickle.loads(pickle.dumps(state)), copy.deepcopy(state):
        assert (twin.history(), twin.record) == (state.history(), state.record)
    bot = envs.open_spiel_bot(spiel_game, policies.UniformRandomPolicy(spiel_game))
    assert play(duel, pickle.loads(pickle.dumps(bot)), Seeded(1)) == play(duel, bot, Seeded(1))


def test_a_state_keeps_its_game_alive():
    state = envs.open_spiel(tower).new_initial_state().child(0)
    gc.collect()
    assert state.child(4).record.state.cells == (6, 1)


def test_a_bot_refuses_what_its_policy_does_not_cover(solved):
    with pytest.raises(InvalidArgumentError, match="This policy is for 'liars_dice' with"):
        play(liars_dice, envs.open_spiel_bot(*solved), Seeded(1))
    record = Record(liars_dice, liars_dice.new(THREE_SIDES, Seeded(1), first=1))
    with pytest.raises(InvalidArgumentError, match="does not cover what the seat has seen"):
        record.play(envs.open_spiel_bot(*solved), Seeded(1))
    short = envs.open_spiel(liars_dice, max_plies=1)
    with pytest.raises(LimitError, match="max_plies=1"):
        play(liars_dice, envs.open_spiel_bot(short, policies.FirstActionPolicy(short)), Seeded(1))


def test_a_policy_cannot_look_ahead(solved):
    class Peeks:
        def action_probabilities(self, state):
            return state.child(0)

    with pytest.raises(InvalidArgumentError, match="cannot look ahead"):
        play(liars_dice, envs.open_spiel_bot(solved[0], Peeks()), Seeded(1), THREE_SIDES)


class Unlisted(OneThrow):
    def actions(self):
        return ["pass"]


class NoList(Unlisted):
    def every_action(self):
        return []


class HugeDie(OneThrow):
    secret = Memory(0)

    def set_up(self):
        self.secret = self.roll(10_001)


def spiel(referee):
    return envs.open_spiel(make_game(referee, name="own"))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: envs.open_spiel("tower"), "game must be a Game"),
        (lambda: envs.open_spiel(tower, zero_sum="yes"), "zero_sum must be"),
        (lambda: envs.open_spiel(tower, max_plies=0), "max_plies must be"),
        (lambda: spiel(NoList), "a game with every_action"),
        (lambda: after(spiel(Unlisted)).legal_actions(), "'pass' is legal, but every_action lacks"),
        (lambda: spiel(HugeDie), "at most 10,000 outcomes, not 10,001"),
        (lambda: after(spiel(OneThrow), 0, 3), "must be from 0 to 2, not 3"),
        (lambda: envs.open_spiel_bot(tower, None), "spiel_game must be"),
        (lambda: envs.open_spiel_bot(spiel(OneThrow), {}), "policy must be"),
        (lambda: spiel(OneThrow).make_py_observer(None, {"a": 1}), "all that one seat sees"),
        (lambda: digest(object()), "a repr of its own"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises((InvalidArgumentError, LimitError), match=message):
        call()


def test_a_digest_goes_by_equality_and_not_by_the_repr():
    shy = attrs.make_class("Shy", {"x": attrs.field(repr=False)}, frozen=True)
    plain = dataclasses.make_dataclass("Plain", ["x"], frozen=True, repr=False)
    assert digest(frozenset([0, 8])) == digest(frozenset([8, 0]))
    values = [shy(1), shy(2), plain(1), plain(2), (1, 2), ((1,), 2), "1", 1, frozenset([1])]
    assert len({*map(digest, values)}) == len(values)


def test_the_bridge_needs_only_open_spiel_and_names_its_extra():
    script = """
import sys
sys.modules.update(gymnasium=None, pettingzoo=None)
from dicegames import envs, tower
print(envs.open_spiel(tower).num_players())
sys.modules["pyspiel"] = None
envs.open_spiel(tower)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout == "2\n"
    assert "pip install 'dicegames[open-spiel]'" in run.stderr
