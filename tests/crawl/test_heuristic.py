import pytest

from dicegames import crawl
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
