"""The examples that came with 0.1.0, unchanged: programs that must keep working."""

import pytest

from dicegames import (
    Dice,
    Record,
    Roll,
    Script,
    Seeded,
    bots,
    crawl,
    dumps,
    loads,
    play,
    simulate,
    solve,
    testing,
    tower,
)
from tests.examples.wrappers import pig
from tests.examples.wrappers.bump import Bumped, bump
from tests.examples.wrappers.loot import Looted, loot
from tests.examples.wrappers.three_sixes import LostTurn, three_sixes

GAMES = pytest.mark.parametrize("game", [bump, three_sixes, loot, pig], ids=lambda game: game.name)


@GAMES
def test_the_example_keeps_the_contract(game):
    testing.check_game(game)


@GAMES
def test_its_records_save_and_load(game):
    for seed in range(10):
        record = play(game, bots.random, Seeded(seed))
        assert loads(dumps(record), variants=[game]) == record


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        (bump, tower.Rules(board=tower.Board({9: 3}, size=12))),
        (three_sixes, tower.Rules(board=tower.Board({7: 2}, size=15))),
        (loot, crawl.Rules(levels=1, monsters=2, traps=0, meat=0, hearts=1, empty=0)),
        (pig, pig.Rules(goal=10)),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_simulating_it_agrees_with_solving_it(game, rules):
    rate, low, high = simulate(game, bots.optimal(game), 1000, 1, rules).rate(0)
    assert abs(rate - solve(game, game.new(rules, Seeded(0)))[0]) < high - low


def test_bump_sends_a_rival_home_also_at_the_end_of_a_ladder():
    state, events = bump.step(tower.new(cells=[2, 23]), Roll(), Dice(2))
    assert state.cells == (23, 1)
    assert events[-1] == Bumped(1)


def played(game, start, *plies):
    record = Record(game, start)
    for _ in plies:
        record = record.step(game.legal_actions(record.state)[0], Script(*plies))
    return record


def test_the_third_six_loses_the_whole_turn():
    record = played(three_sixes, three_sixes.new(), 1, 1, 6, 6, 6)
    assert [move.state.cells[0] for move in record.moves[2:]] == [8, 14, 2]
    assert (record.state.to_move, record.state.extra, record.events[-1]) == (
        1,
        None,
        LostTurn(0, 2),
    )


def test_another_face_keeps_the_turns_gains():
    state = played(three_sixes, three_sixes.new(), 6, 6, 1).state
    assert (state.cells, state.to_move, state.extra) == ((14, 1), 1, None)


@pytest.mark.parametrize(("face", "meat"), [(4, 0), (5, 1)])
def test_loot_rolls_its_own_die_after_a_won_fight(face, meat):
    rules = crawl.Rules(monsters=1, traps=0, meat=0, hearts=0, empty=0)
    record = played(loot, crawl.new(rules, coins=["monster", "key", "door"]), (), 6, (1, face))
    assert record.state.meat == record.events.count(Looted(1)) == meat


def test_in_pig_a_hold_banks_and_a_one_loses():
    record = played(pig, pig.new(), 5, 4).step(pig.Hold(), Dice())
    state = record.step(Roll(), Dice(6)).step(Roll(), Dice(1)).state
    assert (state.banked, state.at_risk, state.to_move) == ((9, 0), 0, 0)
