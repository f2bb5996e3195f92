"""The worked games, each against a figure from outside or a plain recursion."""

from collections import Counter
from functools import cache
from itertools import product

import first_six
import pytest
from farkle import Keep, farkle
from pig import pig
from shut_the_box import shut_the_box

from dicegames import Dice, solve, testing
from tests.examples import plain_pig


def test_pig_has_the_odds_of_the_same_game_without_a_referee():
    odds = solve(pig, pig.new(pig.Rules(goal=10)))
    assert odds == pytest.approx(solve(plain_pig, plain_pig.new(plain_pig.Rules(goal=10))))
    assert odds[0] == pytest.approx(0.7094, abs=5e-5)


def test_pig_to_two_points_is_a_race_to_the_first_face_above_one():
    assert solve(pig, pig.new(pig.Rules(goal=2, players=3))) == pytest.approx(
        (36 / 43, 6 / 43, 1 / 43)
    )


def test_shut_the_box_has_the_published_odds():
    assert solve(shut_the_box, shut_the_box.new()) == pytest.approx(
        (956177159 / 9795520512,), abs=1e-13
    )


def test_farkle_has_the_mean_score_of_a_plain_recursion():
    enough = 300

    def keeps(counts):
        """Yield the points and the number of dice of each choice."""
        ways = [
            range(count + 1) if face in (1, 5) else range(0, count + 1, 3)
            for face, count in enumerate(counts, 1)
        ]
        for kept in product(*ways):
            triples = sum(n // 3 * worth for n, worth in zip(kept, WORTH, strict=True))
            if any(kept):
                yield triples + kept[0] % 3 * 100 + kept[4] % 3 * 50, sum(kept)

    @cache
    def throws(dice):
        faces = product(range(6), repeat=dice)
        return Counter(tuple(map(each.count, range(6))) for each in faces)

    @cache
    def value(points, dice):
        if points >= enough:
            return points
        mean = sum(
            ways * max((value(points + p, dice - n or 6) for p, n in keeps(counts)), default=0)
            for counts, ways in throws(dice).items()
        )
        return max(points, mean / 6**dice)

    assert solve(farkle, farkle.new(farkle.Rules(enough=enough))) == pytest.approx((value(0, 6),))


WORTH = 1000, 200, 300, 400, 500, 600


def test_a_turn_of_farkle_ends_with_its_score():
    state, _ = farkle.step(farkle.new(), "roll", Dice(4, 1, 4, 2, 4, 6))
    assert [*map(str, farkle.legal_actions(state))] == ["keep:1", "keep:1444", "keep:444"]
    state, _ = farkle.step(state, Keep((1, 4, 4, 4)), Dice())
    assert farkle.step(state, "bank", Dice())[0].scores == (500,)
    assert farkle.step(state, "roll", Dice(2, 3))[0].scores == (0,)


def test_the_game_without_a_referee_keeps_the_contract(monkeypatch):
    monkeypatch.setattr(testing._check, "STEPS", 500)
    testing.check_game(first_six)
    assert solve(first_six, first_six.new()) == pytest.approx((6 / 11, 5 / 11))
