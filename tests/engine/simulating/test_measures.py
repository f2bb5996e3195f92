"""What tells a bot's author why it loses, and a designer what happens in a game."""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter

from dicegames import (
    Estimate,
    IllegalActionError,
    InvalidArgumentError,
    Record,
    Seeded,
    bots,
    compare,
    crawl,
    duel,
    expected,
    grade,
    play,
    render,
    review,
    simulate,
    solve,
    tower,
    variant,
)
from tests.examples import plain_pig as pig
from tests.saves.stored_rules import FaceDown

SMALL = crawl.Rules(levels=1, life=2, monsters=2, traps=2, meat=2, hearts=0, empty=0)


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


def last(state, actions, rng):
    return actions[-1]


def eats_after_a_wound(state, actions, rng, events):
    return actions[-any(isinstance(event, crawl.Hurt) for event in events)]


def holding(game, state, actions, rng):
    return game.legal_actions(state)[-1]


def counted(step):
    return {type(event).__name__: 1 for event in step.events} | {"never": 0}


def test_a_bot_with_events_gets_all_of_its_game_so_far():
    seen = []
    bot = bots.with_events(
        lambda state, actions, rng, events: seen.append((state.ply, events)) or actions[0]
    )
    record = play(crawl, bot, Seeded(1), crawl.EVEN)
    assert len(seen) > 5
    assert all(events == record.undo(len(record.moves) - ply).events for ply, events in seen)


def test_it_plays_alike_in_one_call_in_pieces_and_in_workers(pool):
    bot, rng = bots.with_events(eats_after_a_wound), Seeded(1).fork(0)
    record = Record(crawl, crawl.new(crawl.EVEN, rng))
    while not record.state.over:
        record = record.play(bot, rng, until=lambda move: True)
    assert record == play(crawl, bot, rng, crawl.EVEN)
    assert simulate(crawl, bot, 1, 1, crawl.EVEN).lengths == {len(record.moves): 1}
    assert grade(crawl, bot, 1, 1, crawl.EVEN).cost.value == pytest.approx(
        sum(v.cost for v in review(record))
    )
    assert simulate(crawl, bot, 40, 1, SMALL, executor=pool) == simulate(crawl, bot, 40, 1, SMALL)
    with pytest.raises(InvalidArgumentError, match="has no exact answer"):
        solve(crawl, crawl.new(SMALL, rng), players=bot)


@pytest.mark.parametrize("game", [duel, pig], ids=lambda game: game.name)
def test_a_bot_that_holds_its_game_goes_to_a_process_pool(game, pool):
    bot = partial(holding, game)
    assert simulate(game, bot, 4, 1, executor=pool) == simulate(game, bot, 4, 1)
    assert pickle.loads(pickle.dumps(duel)) is duel


def greedy(state, actions, rng):
    return crawl.Eat() if state.ply else actions[0]


@pytest.mark.parametrize("in_a_pool", [False, True])
@pytest.mark.parametrize("series", [simulate, grade])
def test_an_illegal_answer_has_its_reason_the_game_and_the_seat(series, in_a_pool, pool):
    with pytest.raises(IllegalActionError, match="has no meat") as caught:
        series(crawl, greedy, 9, 1, SMALL, executor=pool if in_a_pool else None)
    error = caught.value
    assert (error.reason, error.seat) == ("no_meat", 0)
    assert str(error).startswith(f"Game {error.game} failed")


def test_the_costs_of_situations_add_up_to_the_cost():
    result = grade(
        crawl, last, 200, 1, SMALL, by=lambda verdict: (verdict.before.phase, verdict.before.life)
    )
    values = [each.value for each in result.costs.values()]
    assert (len(values) > 2, values) == (True, sorted(values, reverse=True))
    assert sum(values) == pytest.approx(result.cost.value)
    assert all(verdict.before.coins is None for _, verdict in result.worst)
    assert f"  {next(iter(result.costs))}" in str(result)


def test_a_measure_is_estimated_as_expected_works_it_out(pool):
    summary = simulate(crawl, last, 2_000, 1, SMALL, measure=counted)
    exact = expected(crawl, crawl.new(SMALL, Seeded(1)), counted, players=last, merge=True)
    assert summary.mean.keys() == exact.keys()
    assert all(
        abs(mean.value - exact[name]) < mean.high - mean.low for name, mean in summary.mean.items()
    )
    assert summary.mean["never"] == (0, 0, 3 / 2_000)
    assert simulate(crawl, last, 2_000, 1, SMALL, measure=counted, executor=pool) == summary


def test_a_measure_of_one_number_gives_one_estimate_that_is_no_percentage():
    summary = simulate(tower, last, 50, 1, measure=lambda step: 1)
    assert isinstance(summary.mean, Estimate)
    assert summary.mean.value == pytest.approx(sum(n * k for n, k in summary.lengths.items()) / 50)
    assert "%" not in f"{summary.mean}"
    assert simulate(tower, last, 1, 1).mean is None


# Notebooks


def shown(value):
    return DisplayFormatter().format(value)[0]


def test_a_state_and_a_record_draw_themselves():
    record = play(crawl, last, Seeded(1)).undo()
    assert shown(record.state)["image/svg+xml"] == render.svg(crawl.view(record.state))
    assert shown(record)["image/svg+xml"] == render.svg(
        record.state, events=record.moves[-1].events
    )
    assert "image/svg+xml" not in shown(Record(pig, pig.new()))


def test_a_variant_that_hides_draws_its_record_and_not_its_bare_state():
    blind = variant(duel, FaceDown, name="blind")
    for game in blind, variant(duel, name="wrapped", view=blind.view):
        record = Record(game, game.new(None, Seeded(1))).step(duel.Roll(), Seeded(1))
        picture = render.svg(record.state, events=record.events, game=game)
        assert (shown(record)["image/svg+xml"], "back" in picture) == (picture, True)
        assert "image/svg+xml" not in shown(record.state)


def test_results_show_their_tables():
    verdicts = review(play(crawl, last, Seeded(1), crawl.EVEN))
    measured = simulate(duel, last, 5, 1, measure=lambda step: {"<b>": 1})
    for result in verdicts, measured, grade(crawl, last, 5, 1), compare(duel, last, last, 2, 1):
        forms = shown(result)
        assert forms["text/plain"] == str(result)
        assert forms["text/html"].count("<tr>") == len(str(result).splitlines()) - 1
    assert "&lt;b&gt;" in shown(measured)["text/html"]
    assert len(repr(verdicts)) < 80 * (len(verdicts) + 2)


def test_an_estimate_takes_a_format():
    estimate = Estimate(0.3381, 0.3167, 0.99999)
    assert f"{estimate:.1%}" == "33.8% (31.7% to >99.9%)"
    assert f"{estimate:.2f}" == "0.34 (0.32 to 1.00)"


def test_moves_become_a_data_frame():
    record = play(duel, last, Seeded(1))
    frame = pd.DataFrame(record.moves)
    assert list(frame.columns) == ["seat", "action", "rolls", "events", "state", "before"]
    assert list(frame.state) == [move.state for move in record.moves]
    for verdicts in review(record), list(review(record)):
        frame = pd.DataFrame(verdicts)
        assert list(frame.columns) == ["move", "before", "best", "cost", "luck", "odds"]
        assert list(frame.cost) == [each.cost for each in verdicts]
        assert tuple(frame.move) == record.moves


@pytest.mark.parametrize("games", [1, 2, 3])
def test_the_interval_of_a_mean_holds_the_true_one_after_very_few_games(games):
    rules = tower.Rules(board=tower.Board({3: 11, 17: 6, 28: 2}, size=30))
    true = expected(tower, tower.new(rules), lambda step: 1)
    means = [
        simulate(tower, bots.random, games, seed, rules, measure=lambda step: 1).mean
        for seed in range(200)
    ]
    assert sum(mean.low <= true <= mean.high for mean in means) >= 190


def test_a_situation_must_be_hashable():
    with pytest.raises(InvalidArgumentError, match=r"by must give a hashable value.* not \[1\]"):
        grade(crawl, bots.random, 3, 1, crawl.EVEN, by=lambda verdict: [1])
