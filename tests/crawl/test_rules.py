import attrs
import pytest

from dicegames import InvalidRulesError, Seeded, crawl
from dicegames.crawl import Bag, Rules

BARE = {"monsters": 0, "traps": 0, "meat": 0, "hearts": 0, "empty": 0}


def test_the_default_rules():
    assert attrs.asdict(Rules()) == {
        **{"levels": 3, "life": 1, "max_life": 6},
        **{"monsters": 6, "traps": 5, "meat": 6, "hearts": 5, "empty": 6},
        **{"layout": "ordered", "columns": 6, "trap_up_to": 2, "ties": "reroll", "refill": False},
        "extra": (),
    }


def test_the_even_preset_starts_at_full_life_and_wins_ties():
    assert Rules(life=6, ties="traveller") == crawl.EVEN


def test_a_level_has_the_rules_counts_beside_one_key_and_one_door():
    state = crawl.new(Rules(monsters=2, traps=3, meat=4, hearts=5, empty=6, life=3), Seeded(1))
    assert state.bag == Bag(key=1, door=1, monster=2, trap=3, meat=4, heart=5, empty=6)
    assert state.life == 3


def test_a_level_has_2_to_1000_coins():
    assert sorted(crawl.new(Rules(**BARE), Seeded(1)).coins) == ["door", "key"]
    assert len(crawl.new(Rules(empty=976), Seeded(1)).coins) == 1000
    with pytest.raises(InvalidRulesError, match=r"1001 coins.*1000"):
        Rules(empty=977)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *((name, -1) for name in BARE),
        ("levels", 0),
        ("levels", 101),
        ("life", 0),
        ("max_life", 101),
        ("layout", "spiral"),
        ("columns", 0),
        ("trap_up_to", -1),
        ("trap_up_to", 7),
        ("ties", "monster"),
    ],
)
def test_an_option_out_of_range_is_refused_by_name(name, value):
    with pytest.raises(InvalidRulesError, match=f"{name} .* not {value!r}"):
        Rules(**{name: value})


def test_the_starting_life_is_at_most_the_highest():
    assert Rules(life=100, max_life=100, levels=100).life == 100
    with pytest.raises(InvalidRulesError, match=r"life=7.*max_life=6"):
        Rules(life=7)


@pytest.mark.parametrize(
    ("coins", "message"),
    [
        ([], "0 of 'key' where the rules have 1"),
        (["key", "door", "trap"], "1 of 'trap' where the rules have 0"),
        (["key", "skull"], r"coins\[1\] .* not 'skull'"),
        ("key door", "sequence"),
    ],
)
def test_hand_set_coins_must_match_the_rules_counts(coins, message):
    with pytest.raises(InvalidRulesError, match=message):
        crawl.new(Rules(**BARE), coins=coins)
