import attrs
import pytest

from dicegames import Dice, LimitError, Seeded, advice, duel, solve
from dicegames.duel import Pick, Player, Roll, Rules
from tests.duel.test_referee import EXAMPLE, table, take


def test_the_odds_of_the_authors_example():
    # Computed independently of this library.
    assert duel.odds(duel.new(cards=EXAMPLE, first=0)) == pytest.approx(
        (0.3277357, 0.3681275), abs=5e-8
    )


def test_a_showdown_is_even_until_reds_die_is_known():
    state, _ = take(table("key door"), "key", "door")
    assert duel.odds(state) == pytest.approx((15 / 36, 15 / 36))
    assert duel.odds(duel.step(state, Roll(), Dice(5))[0]) == pytest.approx((4 / 6, 1 / 6))


def test_the_lot_gives_each_seat_an_even_chance_to_move_first():
    red, blue = (duel.odds(duel.new(cards=EXAMPLE, first=seat)) for seat in (0, 1))
    even = [(one + other) / 2 for one, other in zip(red, blue, strict=True)]
    assert duel.odds(duel.new(cards=EXAMPLE)) == pytest.approx(even)


def test_among_equal_picks_the_first_is_best():
    state, _ = take(table("key door book meat meat", life=3), "book")
    assert advice(duel, state)[Pick(3)] == advice(duel, state)[Pick(4)]
    ranked = list(advice(duel, state))
    assert ranked.index(Pick(3)) + 1 == ranked.index(Pick(4))


@pytest.mark.parametrize("survivor_wins", [False, True])
@pytest.mark.parametrize("late_showdown", [False, True])
@pytest.mark.parametrize(
    "cards", ["skull key book potion door", "book heart door skull key", "book book key skull door"]
)
def test_odds_equal_solve(cards, survivor_wins, late_showdown):
    state = table(cards, None, life=1, survivor_wins=survivor_wins, late_showdown=late_showdown)
    assert duel.odds(state) == pytest.approx(solve(duel, state), abs=1e-9)


@pytest.mark.parametrize(
    "changes",
    [
        {"players": [Player(life=4), Player(life=1)]},
        {"players": [Player(life=1, shields=3), Player(life=0)]},
        {"players": [Player(life=1, has_key=True), Player(life=2, has_key=True)]},
        {"players": [Player(life=1, has_key=True), Player(life=2, has_door=True)]},
        {"players": [Player(life=1), Player(life=2, has_key=True, has_door=True)]},
        {"cards": ["door", "key", None, "key", "book", "book"]},
        {"phase": "book"},
        {"phase": "lot", "pending": 5},
        {"phase": "lot", "pending": 2, "to_move": 1},
        {"phase": "showdown", "pending": 5},
    ],
)
def test_odds_equal_solve_in_a_variants_state(changes):
    state = attrs.evolve(table("skull key meat potion door"), **changes)
    assert duel.odds(state) == pytest.approx(solve(duel, state), abs=1e-9)


def test_a_table_too_large_to_solve_points_to_simulate():
    with pytest.raises(LimitError, match=r"200,000 positions.*simulate"):
        duel.odds(duel.new(Rules(skulls=40, meat=40), Seeded(1)))
