import pickle
from fractions import Fraction
from hashlib import sha256
from itertools import product
from random import Random
from types import SimpleNamespace

import attrs
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pig import Pig

from dicegames import (
    IllegalActionError,
    InvalidArgumentError,
    InvalidRollError,
    LimitError,
    Roll,
    Seeded,
    advice,
    bots,
    crawl,
    duel,
    make_game,
    outcomes,
    play,
    simulate,
    solve,
    testing,
    tower,
    variant,
)
from dicegames._engine.solving import sweeps, valuation
from tests.engine.solving.mazes import Maze, Spot, random_maze
from tests.examples import plain_pig as pig

SMALL = crawl.Rules(levels=1, monsters=1, traps=1, meat=1, hearts=1, empty=0, life=2)


def solved(seats=2, **table):
    maze = Maze(seats, **table)
    return pytest.approx(solve(maze, maze.new()), abs=1e-11)


def test_outcomes_of_two_dice_are_36_equal_ones():
    found = outcomes(tower, tower.new(tower.Rules(dice=2)), Roll())
    assert [outcome.chance for outcome in found] == [Fraction(1, 36)] * 36


def test_outcomes_of_a_flip_are_the_bag_and_not_the_hidden_coin():
    found = outcomes(crawl, crawl.new(None, Seeded(1)), crawl.Flip(0))
    assert {events[0].coin: chance * 30 for chance, _, events in found} == {
        "key": 1,
        "door": 1,
        "monster": 6,
        "trap": 5,
        "meat": 6,
        "heart": 5,
        "empty": 6,
    }
    assert {outcome.state.coins for outcome in found} == {None}


@pytest.mark.parametrize("game", [tower, duel, crawl], ids=lambda game: game.name)
@given(data=st.data())
def test_outcomes_add_up_to_one_and_hold_what_happened(game, data):
    before, action, after, events = data.draw(testing.steps(game))
    found = outcomes(game, before, action)
    assert sum(outcome.chance for outcome in found) == 1
    assert [outcome[1:] for outcome in found].count((game.view(after), events)) == 1


def test_outcomes_follow_rolls_that_depend_on_earlier_ones():
    def step(state, action, rng):
        face = rng.roll(2, state.ply, 0)
        return state, (face if face == 1 else face + rng.roll(3, state.ply, 1),)

    found = outcomes(variant(tower, name="tree", step=step), tower.new(), Roll())
    assert {events[0]: chance * 6 for chance, _, events in found} == {1: 3, 3: 1, 4: 1, 5: 1}


@pytest.mark.parametrize(
    ("indexes", "error"), [(range(30), LimitError), ([0, 0], InvalidRollError)]
)
def test_outcomes_refuse_too_many_rolls_and_a_reused_index(indexes, error):
    def step(state, action, rng):
        return state, (max(rng.roll(6, state.ply, index) for index in indexes),)

    with pytest.raises(error):
        outcomes(variant(tower, name="handful", step=step), tower.new(), Roll())


def test_outcomes_refuse_an_illegal_action_and_a_foreign_state():
    with pytest.raises(IllegalActionError):
        outcomes(crawl, crawl.new(None, Seeded(1)), crawl.Eat())
    with pytest.raises(InvalidArgumentError, match="a state of crawl"):
        outcomes(crawl, None, crawl.Eat())


def test_solve_sums_a_cycle():
    # The first to throw a six wins, which is 6/11 for the one who starts.
    assert solved(a=(0, {"r": [0, *"bbbbb"]}), b=(1, {"r": [1, *"aaaaa"]})) == (6 / 11, 5 / 11)


def test_solve_gives_endless_play_to_nobody():
    assert solved(a=(0, {"r": [0, "b"]}), b=(1, {"r": "c"}), c=(0, {"r": "b"})) == (0.5, 0)


def test_a_seat_stalls_for_ever_rather_than_lose():
    assert solved(a=(0, {"go": [1], "wait": "a"})) == (0, 0)


def test_a_seat_does_not_stall_when_it_can_win():
    assert solved(a=(0, {"wait": "a", "go": [0, 0, 1]})) == (2 / 3, 1 / 3)


def test_stalling_does_not_keep_an_early_guess_alive():
    # "go" looks good until the way back through c, which mostly loses, is counted.
    table = {"a": (0, {"wait": "a", "go": "b"}), "b": (0, {"r": [0, *"ccc"]}), "c": (0, {"r": "d"})}
    assert solved(**table, d=(1, {"r": [1, 1, 1, "a"]})) == (0, 0)
    assert solved(
        a=(0, {"r": "b"}), b=(0, {"r": [0, "c", "c", "c"]}), c=(0, {"wait": "c", "go": [1, "a"]})
    ) == (0.25, 0)


def test_a_long_sure_way_beats_a_short_gamble():
    table = {"a": (0, {"quick": [0, None], "slow": "b"}), "b": (0, {"r": [0, *"a" * 19]})}
    assert solved(**table) == (1, 0)


def test_best_play_is_the_margin_then_the_own_chance_then_the_first():
    assert solved(a=(0, {"x": [0, 0, 1, 1], "y": [0, None, None, None]})) == (0.25, 0)
    assert solved(a=(0, {"x": [None], "y": [0, 1]})) == (0.5, 0.5)
    assert solved(3, a=(0, {"x": [2], "y": [1]})) == (0, 0, 1)


def margin_under(table, plan):
    """Return seat 0's margin from "a" when each place has one action, by powers of the chain."""
    order = [*table, 0, 1, None]
    chain = np.diag([0.0] * len(table) + [1.0] * 3)
    for place, action in zip(table, plan, strict=True):
        for end in (faces := table[place][1][action]):
            chain[order.index(place), order.index(end)] += 1 / len(faces)
    *_, first, second, _ = np.linalg.matrix_power(chain, 2**14)[0]
    return first - second


@pytest.mark.parametrize(("small_cycle", "mazes"), [(sweeps.SMALL_CYCLE, 400), (0, 150)])
def test_solve_equals_trying_every_plan_and_following_advice_reaches_it(
    monkeypatch, small_cycle, mazes
):
    for module in sweeps, valuation:
        monkeypatch.setattr(module, "SMALL_CYCLE", small_cycle)
    for seed in range(mazes):
        table = random_maze(seed)
        maze, replies = Maze(**table), {}
        for plan in product(*(actions for _, actions in table.values())):
            mine = tuple(a for a, (seat, _) in zip(plan, table.values(), strict=True) if seat == 0)
            replies.setdefault(mine, []).append(margin_under(table, plan))
        value = pytest.approx(max(map(min, replies.values())), abs=1e-9)
        first, second = solve(maze, maze.new())
        assert first - second == value, table
        advised = [next(iter(advice(maze, Spot(place, table[place][0])))) for place in table]
        assert margin_under(table, advised) == value, table


def test_a_cycle_in_which_best_play_for_three_never_settles_is_refused():
    # Whichever rival seat 0 means to help, helping the other just once would split their chances.
    maze = Maze(3, a=(0, {"help 1": [1, "a"], "help 2": [2, "a"]}))
    with pytest.raises(LimitError, match="keeps changing another's"):
        solve(maze, maze.new())


def test_a_game_that_would_take_ages_to_settle_is_solved_directly_or_refused(monkeypatch):
    pits = dict.fromkeys(range(3, 46, 2), 1) | dict.fromkeys(range(4, 46, 4), 1)
    rules = tower.Rules(board=tower.Board(pits, size=47), sides=4)
    assert tower.expected_turns(rules) > 1e6
    assert solve(tower, tower.new(rules)) == pytest.approx((0.5, 0.5), abs=1e-6)
    monkeypatch.setattr(sweeps, "MAX_DIRECT_WORK", 1_000)
    with pytest.raises(LimitError, match="simulate"):
        solve(tower, tower.new(rules))


@pytest.mark.parametrize(("pits", "error"), [(3, 2e-13), (12, 1e-10), (17, 1e-10)])
def test_sweeps_keep_their_bound_on_the_error_in_a_long_game(monkeypatch, pits, error):
    cells = [cell for cell in range(3, 29) if cell % 3][:pits]
    start = tower.new(tower.Rules(board=tower.Board(dict.fromkeys(cells, 1), size=30), sides=4))
    monkeypatch.setattr(sweeps, "SMALL_CYCLE", 10_000)
    direct = solve(tower, start)
    monkeypatch.setattr(sweeps, "SMALL_CYCLE", 0)
    monkeypatch.setattr(sweeps, "MAX_DIRECT_WORK", 0)
    assert solve(tower, start) == pytest.approx(direct, abs=error)


def test_solve_stops_at_max_states():
    with pytest.raises(LimitError, match=r"max_states=500 .* cells has the most values.*simulate"):
        solve(tower, tower.new(), max_states=500)


def test_a_game_that_is_far_too_large_is_refused_early_with_what_to_shrink():
    class Counted(Pig):
        def act(self, action):
            steps.append(action)
            super().act(action)

    steps, game = [], make_game(Counted, name="counted")
    with pytest.raises(LimitError, match=r"would have more.*memory banked.*option is goal=100"):
        bots.optimal(game)(game.new(), ("roll", "hold"), None)
    assert len(steps) < 120_000  # To find 200,000 states takes ten times as many.


def test_solve_with_bots_gives_their_odds():
    def glutton(state, actions, rng):
        return actions[-1]

    state = crawl.new(SMALL, Seeded(1))
    assert solve(crawl, state, players=glutton)[0] < crawl.odds(state)[0] - 0.001
    assert solve(crawl, state, players=bots.optimal(crawl)) == pytest.approx(crawl.odds(state))
    assert solve(crawl, state, players=[None, glutton]) == pytest.approx(crawl.odds(state))


FORK = Maze(a=(0, {"win": [0], "gamble": [0, 1], "lose": [1], "again": "a"}))


def test_each_draw_of_a_bot_counts_like_a_die():
    def two_draws(state, actions, rng):
        return "win" if rng.choice([True, False, False]) else rng.choice(actions[1:3])

    assert solve(FORK, FORK.new(), players=bots.random) == pytest.approx((1 / 2, 1 / 2))
    assert solve(FORK, FORK.new(), players=two_draws)[0] == pytest.approx(1 / 3 + 2 / 3 * 1 / 4)


def test_the_odds_against_a_random_bot_agree_with_simulating_it():
    rules = duel.Rules(skulls=1, potions=0, meat=0, hearts=0, books=2)
    start = duel.new(rules, Seeded(3))
    dealt = variant(duel, name="one deal", new=lambda rules, rng: start)
    _, low, high = simulate(dealt, [duel.heuristic, bots.random], 2000, 1).rate(0)
    exact = solve(duel, start, players=[duel.heuristic, bots.random])[0]
    assert low < exact < high
    assert not low < solve(duel, start, players=duel.heuristic)[0] < high


@pytest.mark.parametrize(
    "draw", [lambda rng: rng.random(), lambda rng: rng.randrange(3), lambda rng: rng.seed(1)]
)
def test_a_bot_that_draws_in_any_other_way_is_refused(draw):
    def bot(state, actions, rng):
        draw(rng)
        return actions[0]

    with pytest.raises(InvalidArgumentError, match=r"but with rng\.choice.*simulate"):
        solve(FORK, FORK.new(), players=bot)


def test_solve_refuses_a_bot_that_reads_the_ply():
    with pytest.raises(InvalidArgumentError, match="ignore ply"):
        solve(FORK, FORK.new(), players=lambda state, actions, rng: actions[min(state.ply, 2) - 1])


def test_progress_rises_to_a_total_that_grows():
    reports = []
    solve(pig, pig.new(pig.Rules(goal=14)), progress=lambda *report: reports.append(report))
    done, totals = zip(*reports, strict=True)
    assert len(reports) > 3
    assert list(done) == sorted(set(done))
    assert list(totals) == sorted(totals)
    assert [each == total for each, total in reports] == [False] * (len(reports) - 1) + [True]


@pytest.mark.parametrize(
    "bad", [{"merge": "yes"}, {"progress": lambda done: None}, {"max_states": 0}]
)
def test_solve_names_a_bad_argument(bad):
    with pytest.raises(InvalidArgumentError, match=f"^{next(iter(bad))} must be"):
        solve(FORK, FORK.new(), **bad)


def test_max_states_may_be_any_size():
    maze = Maze(a=(0, {"r": [0, "b", "c"]}), b=(0, {"r": [1, *"ac"]}), c=(0, {"r": "ab"}))
    assert solve(maze, maze.new(), max_states=10**400) == solve(maze, maze.new())


def test_a_game_that_offers_no_action_is_refused():
    maze = Maze(a=(0, {}))
    with pytest.raises(InvalidArgumentError, match="offers no action"):
        solve(maze, maze.new())


def test_advice_on_a_thousand_coins_works_out_one_flip(monkeypatch):
    rules = crawl.Rules(levels=1, empty=976, layout="chaotic")
    state, step, flipped = attrs.evolve(crawl.new(rules, Seeded(1)), meat=1), crawl.step, set()
    monkeypatch.setattr(crawl, "step", lambda *call: flipped.add(call[1]) or step(*call))
    ranked = advice(crawl, state)
    assert flipped == {crawl.Flip(0), crawl.Eat()}
    assert tuple(ranked) == crawl.legal_actions(state)
    assert ranked[crawl.Flip(999)] == pytest.approx(crawl.odds(state))


def test_advice_is_best_first_and_the_same_by_solve():
    rules = duel.Rules(skulls=2, potions=0, meat=0, hearts=1)
    state = duel.new(rules, cards=["skull", "book", "heart", "key", "skull", "door"], first=0)
    state = attrs.evolve(state, phase="book")
    ranked = advice(duel, state)
    margins = [red - blue for red, blue in ranked.values()]
    assert set(ranked) == set(duel.legal_actions(state))
    assert margins == pytest.approx(sorted(margins, reverse=True))
    by_solve = advice(variant(duel, name="same"), state)
    assert list(by_solve) == list(ranked)
    assert all(by_solve[action] == pytest.approx(ranked[action]) for action in ranked)


def test_a_finished_game_has_certain_odds_and_no_advice():
    state = play(tower, bots.random, Seeded(1)).state
    assert solve(tower, state)[state.winner] == 1
    assert advice(tower, state) == {}


BOTS = [bots.random, crawl.heuristic, bots.optimal(crawl), bots.monte_carlo(crawl, playouts=2)]


@pytest.mark.parametrize("bot", BOTS, ids=lambda bot: getattr(bot, "__name__", repr(bot)))
def test_a_bot_pickles_and_ignores_hidden_coins(bot):
    twin = pickle.loads(pickle.dumps(bot))
    for seed in range(10):
        for move in play(crawl, bots.random, Seeded(seed), SMALL).moves[:-1]:
            state, actions = move.state, crawl.legal_actions(move.state)
            choice = bot(state, actions, Random(seed))
            assert choice in actions
            assert twin(crawl.view(state), actions, Random(seed)) == choice


@pytest.mark.parametrize("bot", [duel.heuristic, bots.optimal(duel), bots.monte_carlo(duel)])
def test_a_bot_picks_the_card_that_wins(bot):
    cards = ["skull", "skull", "potion", "door", "skull", "key"]
    state = duel.new(
        duel.Rules(skulls=3, potions=1, meat=0, hearts=0, books=0), cards=cards, first=0
    )
    red = attrs.evolve(state.players[0], has_key=True)
    state = attrs.evolve(state, phase="book", cards=cards[:-1], players=(red, state.players[1]))
    assert bot(state, duel.legal_actions(state), Random(1)) == duel.Pick(3)


def test_the_optimal_bot_uses_a_games_own_odds_and_keeps_to_the_actions_offered():
    state = attrs.evolve(crawl.view(crawl.new(SMALL, Seeded(1))), meat=1)
    own = SimpleNamespace(**vars(crawl) | {"odds": lambda state: (1 - state.meat / 9, 0.0)})
    actions = crawl.legal_actions(state)
    assert bots.optimal(own)(state, actions, None) == crawl.Eat()
    assert bots.optimal(own)(state, actions[1:3], None) == actions[1]


def test_the_optimal_crawl_bot_does_not_try_the_flips(monkeypatch):
    state = attrs.evolve(crawl.view(crawl.new(SMALL, Seeded(1))), meat=1)
    actions, wanted = crawl.legal_actions(state), next(iter(advice(crawl, state)))
    bot = bots.optimal(crawl)
    monkeypatch.setattr(crawl, "step", None)
    assert bot(state, actions, Random(1)) == wanted


@pytest.mark.parametrize(
    ("game", "bot", "digest"),
    [
        (duel, duel.heuristic, "c8316c866e93"),
        (duel, bots.monte_carlo(duel, playouts=3), "fc8b49f2ac9a"),
        (crawl, crawl.heuristic, "f92a5f771b20"),
        (crawl, bots.optimal(crawl), "de0e0a924897"),
    ],
)
def test_a_seed_names_the_same_game_under_each_built_in_bot(game, bot, digest):
    games = [play(game, bot, Seeded(seed)) for seed in range(40)]
    actions = " ".join(str(move.action) for record in games for move in record.moves)
    assert sha256(actions.encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize("seat", [0, 1])
def test_best_play_takes_a_sure_win_whatever_the_rival_does(seat):
    # Waiting is as good as winning only if the rival gives up, and it need not.
    maze = Maze(
        a=(seat, {"wait": "b", "win": [seat] * 6}), b=(1 - seat, {"give up": [seat], "wait": "a"})
    )
    players = [bots.optimal(maze), lambda state, actions, rng: "wait"][:: 1 - 2 * seat]
    assert solve(maze, maze.new(), players=players)[seat] == 1


def test_advised_play_keeps_its_lead_against_every_plan_of_the_rival():
    for seed in range(400):
        table = random_maze(seed)
        maze = Maze(**table)
        first, second = solve(maze, maze.new())
        plans = [
            actions if seat else list(advice(maze, Spot(place, seat)))[:1]
            for place, (seat, actions) in table.items()
        ]
        assert min(margin_under(table, plan) for plan in product(*plans)) > first - second - 1e-9
