from random import Random

import pytest

from dicegames import Answer, Seeded, crawl
from dicegames.crawl import Eat, Flip, Roll
from tests.crawl.test_referee import flip, level


@pytest.mark.parametrize(
    ("coins", "options", "action"),
    [
        (["meat", "trap"], {}, Eat()),
        (["meat", "trap"], {"trap_up_to": 1}, Roll()),
        (["meat", "trap"], {"life": 2}, Roll()),
        (["trap"], {}, Roll()),
        (["meat"], {}, Flip(1)),
    ],
)
def test_the_heuristic_eats_only_before_a_real_trap_on_its_last_life(coins, options, action):
    state, _ = flip(level("meat trap", **options), *coins)
    assert crawl.heuristic(crawl.view(state), crawl.legal_actions(state), None) == action


def test_it_chooses_at_random_only_if_it_knows_none_of_the_actions():
    state, own = crawl.new(None, Seeded(1)), [Answer("shop", item) for item in range(3)]
    assert {crawl.heuristic(state, own, Random(seed)) for seed in range(20)} == set(own)
    for known in Roll(), Flip(0):
        assert crawl.heuristic(state, [*own, known], None) == known
