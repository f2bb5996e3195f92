import attrs
import pytest

from dicegames import LimitError, Seeded, advice, bots, crawl, solve
from dicegames.crawl import Bag, Eat, Rules
from tests.crawl.test_referee import flip, level


def chance(rules):
    return crawl.odds(crawl.new(rules, Seeded(1)))[0]


@pytest.mark.parametrize(
    ("rules", "figure"),  # Computed independently of this library.
    [
        (Rules(levels=1), 0.2224737),
        (Rules(levels=2), 0.0852276),
        (Rules(levels=3), 0.0349689),
        (crawl.EVEN, 0.5036164),
    ],
    ids=repr,
)
def test_the_travellers_chance_with_best_play(rules, figure):
    assert crawl.odds(crawl.new(rules, Seeded(1))) == pytest.approx((figure, 1 - figure), abs=5e-8)


@pytest.mark.parametrize(
    ("coin", "options", "survival"),
    [
        ("trap", {}, 4 / 6),
        ("trap", {"trap_up_to": 3}, 3 / 6),
        ("monster", {}, 1 / 2),
        ("monster", {"ties": "traveller"}, 21 / 36),
        ("monster", {"ties": "dungeon"}, 15 / 36),
    ],
)
def test_a_lone_danger_is_met_unless_it_is_the_last_of_three_coins(coin, options, survival):
    assert crawl.odds(level(coin, levels=1, **options))[0] == pytest.approx(
        1 / 3 + 2 / 3 * survival
    )


def test_the_layout_and_the_empty_coins_do_not_change_the_odds():
    assert chance(Rules(levels=1, layout="chaotic", empty=0)) == pytest.approx(
        chance(Rules(levels=1))
    )


def test_best_play_eats_before_a_trap_that_would_surely_kill():
    state, _ = flip(level("meat trap", levels=1, trap_up_to=6), "meat", "trap")
    assert list(advice(crawl, state)) == [Eat(), crawl.Roll()]
    assert crawl.odds(state) == pytest.approx((0.5, 0.5))
    assert bots.optimal(crawl)(crawl.view(state), crawl.legal_actions(state), None) == Eat()


@pytest.mark.parametrize(
    ("coins", "options"),
    [
        ("monster meat heart", {"levels": 2, "max_life": 2}),
        ("trap meat meat", {"levels": 2, "max_life": 3, "trap_up_to": 6}),
        ("trap meat heart", {"levels": 2, "max_life": 2, "trap_up_to": 5, "refill": True}),
        ("monster trap empty", {"levels": 1, "life": 2, "ties": "dungeon"}),
        ("monster heart", {"levels": 3, "life": 2, "max_life": 3, "ties": "traveller"}),
    ],
)
def test_odds_equal_solve(coins, options):
    state = level(coins, **options)
    assert crawl.odds(state) == pytest.approx(solve(crawl, state), abs=1e-9)


@pytest.mark.parametrize("refill", [False, True])
@pytest.mark.parametrize(
    "changes",
    [
        {"meat": 3},
        {"life": 4},
        {"life": 3, "meat": 2, "phase": "trap"},
        {"life": 3, "phase": "fight", "pending": 2, "to_move": 1},
        {"has_key": True},
        {"level": 2, "bag": Bag(key=1, door=1, meat=2), "phase": "trap", "meat": 1},
        {"bag": Bag(key=1, door=1, monster=1, heart=1)},
    ],
)
def test_odds_equal_solve_in_a_variants_state(changes, refill):
    view = crawl.view(level("trap meat", levels=2, max_life=2, trap_up_to=5, refill=refill))
    state = attrs.evolve(view, **changes)
    assert crawl.odds(state) == pytest.approx(solve(crawl, state), abs=1e-9)


@pytest.mark.parametrize(
    "changes", [{"bag": Bag(key=2, door=1)}, {"has_key": True, "has_door": True}]
)
def test_a_state_with_spare_keys_points_to_solve(changes):
    with pytest.raises(LimitError, match="solve"):
        crawl.odds(attrs.evolve(crawl.view(level("trap")), **changes))


def test_neither_odds_nor_advice_nor_the_best_bot_depend_on_hidden_coins():
    first = level("meat trap monster heart empty", trap_up_to=5)
    answers = set()
    for shift in range(6):
        rest = first.coins[1:]
        coins = ["meat", *rest[shift:], *rest[:shift]]
        state, _ = flip(crawl.new(first.rules, coins=coins), "meat")
        for each in state, crawl.view(state):
            choice = bots.optimal(crawl)(each, crawl.legal_actions(each), None)
            answers.add((crawl.odds(each), tuple(advice(crawl, each).items()), choice))
    assert len(answers) == 1


@pytest.mark.parametrize(
    "rules", [Rules(levels=100), Rules(monsters=200, traps=200, meat=200, hearts=200)], ids=repr
)
def test_rules_too_large_to_solve_point_to_simulate(rules):
    with pytest.raises(LimitError, match=r"5,000,000.*simulate"):
        chance(rules)


def test_the_odds_model_every_option():
    """A new option fails here, until crawl's second model of the rules follows it."""
    modelled = "levels life max_life monsters traps meat hearts trap_up_to ties refill"
    without_effect = "empty layout columns extra"
    assert {*attrs.fields_dict(crawl.Rules)} == {*modelled.split(), *without_effect.split()}
