import pickle
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from dicegames import LimitError, Seeded, advice, bots, crawl, play, solve, tower, variant
from dicegames._engine.solving import analysis, remembered
from dicegames._engine.solving.analysis import odds_of
from tests.engine.solving.mazes import Maze
from tests.examples import plain_pig as pig

PIG = pig.Rules(goal=8)
COINS = crawl.Rules(levels=1, monsters=0, traps=1, meat=1, hearts=0, empty=0)


@pytest.fixture(autouse=True)
def walks(monkeypatch):
    """Start with nothing remembered, and list the walks that are made."""
    made, run = [], analysis.Walk.run
    remembered._cache.clear()
    monkeypatch.setattr(analysis.Walk, "run", lambda self: made.append(None) or run(self))
    return made


def states_of(game, rules, games=3):
    records = [play(game, bots.random, Seeded(seed), rules) for seed in range(games)]
    return [move.state for record in records for move in record.moves]


def test_one_solve_serves_all_later_advice_and_bots(walks):
    solve(pig, pig.new(PIG))
    for state in states_of(pig, PIG):
        advice(pig, state)
        odds_of(pig, state)
    for seed in range(5):
        play(pig, bots.optimal(pig), Seeded(seed), PIG)
    assert len(walks) == 1


def test_a_solve_that_had_nothing_to_merge_serves_advice(walks):
    solve(pig, pig.new(PIG), merge=True)
    advice(pig, pig.new(PIG))
    assert len(walks) == 1


def test_a_copy_of_a_variant_shares_its_solves_across_deals(walks):
    game = variant(crawl, name="same", step=crawl.step)
    advice(game, crawl.new(COINS, Seeded(1)))
    advice(pickle.loads(pickle.dumps(game)), crawl.new(COINS, Seeded(2)))
    assert len(walks) == 1


def test_copies_of_a_bot_share_their_solves_in_any_game(walks):
    maze = Maze(a=(0, {"lose": [1], "win": [0]}))
    parcel = pickle.dumps(bots.optimal(maze))
    assert {pickle.loads(parcel)(maze.new(), ("lose", "win"), None) for _ in range(3)} == {"win"}
    assert len(walks) == 1


def test_games_of_one_name_are_not_mixed_up():
    for winner in 0, 1:
        maze = Maze(a=(0, {"go": [winner]}))
        assert advice(maze, maze.new())["go"][winner] == 1


def test_a_game_with_a_new_step_is_solved_again():
    first, second = Maze(a=(0, {"go": [0]})), Maze(a=(0, {"go": [1]}))
    game = SimpleNamespace(**{name: getattr(first, name) for name in vars(Maze) if name[0] != "_"})
    assert odds_of(game, first.new()) == (1, 0)
    game.step = second.step
    assert odds_of(game, first.new()) == (0, 1)


def test_the_odds_of_bots_are_not_remembered_as_best_play():
    start = pig.new(PIG)
    timid = solve(pig, start, players=[lambda state, actions, rng: actions[-1], None])
    assert odds_of(pig, start)[0] > timid[0] + 0.01


def test_solve_keeps_to_its_limit_whatever_is_remembered():
    solve(pig, pig.new(PIG))
    with pytest.raises(LimitError):
        solve(pig, pig.new(PIG), max_states=10)


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        (pig, PIG),
        (variant(tower, name="same"), tower.Rules(board=tower.Board({9: 3, 4: 7}, size=12))),
        (variant(crawl, name="merged", step=crawl.step, merge=True), COINS),
    ],
)
def test_an_answer_is_the_same_to_the_last_bit_whatever_was_solved_before(game, rules):
    states, afresh = states_of(game, rules), []
    for state in states:
        remembered._cache.clear()
        afresh.append([odds_of(game, state), *advice(game, state).items()])
    solve(game, game.new(rules, Seeded(0)))
    assert [[odds_of(game, state), *advice(game, state).items()] for state in states] == afresh


def test_threads_get_the_answers_that_one_thread_gets(monkeypatch):
    games = [variant(pig, name=f"pig {number}") for number in range(3)]
    jobs = [(game, state) for state in states_of(pig, pig.Rules(goal=6))[::-1] for game in games]
    alone = [advice(*job) for job in jobs]
    remembered._cache.clear()
    monkeypatch.setattr(remembered._cache, "max_bytes", 3 * remembered.BYTES_PER_GAME)  # Two fit.
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda job: advice(*job), jobs)) == alone


def test_a_full_cache_drops_its_answers(monkeypatch, walks):
    monkeypatch.setattr(remembered._cache, "max_bytes", 3 * remembered.BYTES_PER_GAME)  # Two fit.
    games = [variant(pig, name=f"pig {number}") for number in range(3)]
    for game in *games[:2], games[0], games[2], games[0]:
        advice(game, pig.new(pig.Rules(goal=4)))
    assert len(walks) == 4
    assert remembered._cache.bytes < remembered._cache.max_bytes


def test_advice_needs_one_solve_however_small_the_cache_is(monkeypatch, walks):
    monkeypatch.setattr(remembered._cache, "max_bytes", 0)
    advice(pig, pig.new(PIG))
    assert len(walks) == 1
