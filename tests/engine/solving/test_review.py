import pickle
from types import SimpleNamespace

import attrs
import pytest
from crawl_rules import Fleeing, Tough

from dicegames import (
    Dice,
    InvalidArgumentError,
    LimitError,
    Record,
    Roll,
    Seeded,
    advice,
    bots,
    crawl,
    duel,
    play,
    review,
    solve,
    tower,
    variant,
)
from tests.examples import plain_pig as pig

CELLAR = crawl.Rules(levels=2, life=2, monsters=1, traps=1, meat=1, hearts=0, empty=0)
PANTRY = crawl.Rules(levels=1, monsters=0, traps=0, meat=1, hearts=0, empty=0)
HAND = duel.Rules(skulls=2, potions=0, meat=1, hearts=0, books=2)
SPRINT = tower.Rules(board=tower.Board({2: 7, 9: 3}, size=10), players=3, play_on=True)
HARD = variant(crawl, Tough, Fleeing, name="hard", merge=True)
GAMES = [
    pytest.param(tower, SPRINT, id="tower played on"),
    pytest.param(duel, HAND, id="duel"),
    pytest.param(crawl, CELLAR, id="crawl"),
    pytest.param(HARD, attrs.evolve(CELLAR, levels=1), id="a variant"),
    pytest.param(pig, pig.Rules(goal=5), id="pig"),
]


def opening(game, state):
    return getattr(game, "odds", lambda state: solve(game, state))(state)


def figures(verdicts):
    return [(each.best, each.cost, each.luck, each.odds) for each in verdicts]


@pytest.mark.parametrize(("game", "rules"), GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_the_opening_odds_the_choices_and_the_luck_add_up_to_the_result(game, rules, seed):
    record = play(game, bots.random, Seeded(seed), rules)
    verdicts, odds = review(record), opening(game, record.start)
    assert [each.move for each in verdicts] == list(record.moves)
    # Where there are choices there are two seats, so one's cost is the other's gain.
    lead = odds[0] - odds[1]
    for verdict in verdicts:
        lead += verdict.cost if verdict.move.seat else -verdict.cost
        lead += verdict.luck[0] - verdict.luck[1]
        assert lead == pytest.approx(verdict.odds[0] - verdict.odds[1], abs=1e-9)
    winner = record.state.winner
    assert lead == pytest.approx((winner == 0) - (winner == 1), abs=1e-9)


@pytest.mark.parametrize(("game", "rules"), GAMES)
def test_best_play_costs_nothing_so_luck_alone_decides_for_every_seat(game, rules):
    record = play(game, bots.optimal(game), Seeded(5), rules)
    verdicts = review(record)
    assert {(each.cost, each.best == each.move.action) for each in verdicts} == {(0, True)}
    for seat, chance in enumerate(opening(game, record.start)):
        luck = sum(each.luck[seat] for each in verdicts)
        assert chance + luck == pytest.approx(int(seat == record.state.winner), abs=1e-9)


@pytest.mark.parametrize(("face", "luck", "odds"), [(3, -0.5, 0), (4, 0.5, 1)])
def test_a_needless_gamble_costs_the_same_however_it_turns_out(face, luck, odds):
    record = Record(crawl, crawl.new(PANTRY, coins=["meat", "key", "door"]))
    record = record.step(crawl.Flip(0), Dice()).step(crawl.Eat(), Dice(face))
    # The traveller's lead falls from 100% to 50% less 50%.
    assert figures(review(record))[1] == (crawl.Flip(1), 1, (luck, -luck), (odds, 1 - odds))


def test_an_action_as_good_as_the_best_costs_exactly_nothing():
    record = Record(crawl, crawl.new(crawl.EVEN, Seeded(1))).step(crawl.Flip(29), Dice())
    (verdict,) = review(record)
    assert (verdict.best, verdict.cost) == (crawl.Flip(0), 0)


def test_a_pick_has_a_cost_and_no_luck():
    records = (play(duel, bots.random, Seeded(seed), HAND) for seed in range(20))
    verdicts = [each for record in records for each in review(record)]
    picks = [each for each in verdicts if isinstance(each.move.action, duel.Pick)]
    assert {each.luck for each in picks} == {(0, 0)}
    assert max(each.cost for each in picks) > 0.1


def test_the_race_for_places_changes_nobodys_chance_to_win():
    record = play(tower, bots.random, Seeded(1), SPRINT)
    decided = [each for each in review(record) if each.move.state.winner is not None]
    assert {each.luck for each in decided[1:]} == {(0, 0, 0)}


@pytest.mark.parametrize("game", [crawl, HARD], ids=["crawl", "a variant"])
def test_no_verdict_depends_on_a_hidden_coin(game):
    rules = attrs.evolve(CELLAR, levels=1)

    def flip_and_eat(start, draw):
        record = Record(game, start).step(crawl.Flip(0), draw).step(crawl.Eat(), Dice(6))
        return figures(review(record))

    safe = game.new(rules, coins=["meat", "key", "door", "trap", "monster"])
    grim = game.new(rules, coins=["meat", "monster", "trap", "door", "key"])
    assert flip_and_eat(safe, Dice()) == flip_and_eat(grim, Dice())
    assert flip_and_eat(safe, Dice()) == flip_and_eat(game.view(safe), Dice(5))


def test_a_games_own_odds_are_shown_no_hidden_coin():
    seen = set()
    odds = lambda state: seen.add(state.coins) or crawl.odds(state)  # noqa: E731
    nosy = SimpleNamespace(**{**vars(crawl), "odds": odds})
    review(play(nosy, bots.random, Seeded(1), CELLAR))
    assert seen == {None}


def test_a_record_that_starts_in_mid_game_gets_the_same_verdicts():
    whole = play(crawl, bots.random, Seeded(2), CELLAR)
    rest = Record(crawl, whole.moves[2].state).play(bots.random, Seeded(2))
    assert review(rest) == review(whole)[3:] != ()


def test_a_record_without_moves_has_no_verdicts():
    record = play(crawl, bots.random, Seeded(1))
    assert review(Record(crawl, record.start)) == review(Record(crawl, record.state)) == ()


def test_best_is_what_advice_puts_first():
    cornered = attrs.evolve(crawl.new(crawl.Rules(), Seeded(1)), phase="trap", meat=1)
    (verdict,) = review(Record(crawl, cornered).step(Roll(), Dice(6)))
    (best, (eating, _)), (_, (rolling, _)) = advice(crawl, cornered).items()
    assert verdict.best == best == crawl.Eat()
    assert verdict.cost == pytest.approx(2 * (eating - rolling))


def test_verdicts_pickle_and_print_no_hidden_coin():
    verdicts = review(play(crawl, bots.random, Seeded(1), CELLAR))
    assert pickle.loads(pickle.dumps(verdicts)) == verdicts
    assert "coins" not in repr(verdicts)


def test_a_game_too_large_for_advice_is_refused():
    start = crawl.new(crawl.Rules(levels=100, meat=100, refill=True), Seeded(1))
    with pytest.raises(LimitError):
        review(Record(crawl, start).step(crawl.Flip(0), Dice()))


def test_only_a_record_can_be_reviewed():
    with pytest.raises(InvalidArgumentError, match="record must be a Record"):
        review(tower.new())


def test_a_move_that_was_never_listed_as_legal_is_named():
    lax = variant(pig, name="lax", step=lambda state, action, rng: pig.step(state, Roll(), rng))
    record = Record(lax, pig.new(pig.Rules(goal=2))).step("shrug", Dice(6))
    with pytest.raises(InvalidArgumentError, match="'shrug' at ply 0 cannot be judged"):
        review(record)
