from collections import Counter

import attrs
import pytest

from dicegames import InvalidRulesError, Seeded, duel
from dicegames.duel import Rules

BARE = {"skulls": 0, "potions": 0, "meat": 0, "hearts": 0, "books": 0}


def test_the_default_rules():
    counts = {"skulls": 4, "potions": 2, "meat": 2, "hearts": 1, "books": 1}
    others = {"life": 2, "survivor_wins": False, "late_showdown": False, "extra": ()}
    assert attrs.asdict(Rules()) == counts | others


def test_the_deck_has_the_rules_counts_beside_one_key_and_one_door():
    state = duel.new(Rules(skulls=2, potions=3, meat=4, hearts=5, books=6, life=7), Seeded(1))
    assert Counter(state.cards) == Counter(
        key=1, door=1, skull=2, potion=3, meat=4, heart=5, book=6
    )
    assert [player.life for player in state.players] == [7, 7]


def test_a_deck_has_2_to_100_cards():
    assert sorted(duel.new(Rules(**BARE), Seeded(1)).cards) == ["door", "key"]
    assert len(duel.new(Rules(meat=90), Seeded(1)).cards) == 100
    with pytest.raises(InvalidRulesError, match=r"101 cards.*100"):
        Rules(meat=91)


@pytest.mark.parametrize(
    ("name", "value"),
    [*((name, -1) for name in BARE), ("skulls", 10**12), ("life", 0), ("life", 101)],
)
def test_an_option_out_of_range_is_refused_by_name(name, value):
    with pytest.raises(InvalidRulesError, match=f"{name} .* not {value}"):
        Rules(**{name: value})


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        (["key"], "0 of 'door' where the rules have 1"),
        (["key", "key"], "2 of 'key' where the rules have 1"),
        (["key", "door", "meat"], "1 of 'meat' where the rules have 0"),
        (["key", "dor"], r"cards\[1\] .*'door'.* not 'dor'"),
        (["key", "door", None], r"cards\[2\]"),
        ("key door", "sequence"),
        ({"key", "door"}, "sequence"),
        (2, "sequence"),
    ],
)
def test_hand_set_cards_must_be_the_rules_deck(cards, message):
    with pytest.raises(InvalidRulesError, match=message):
        duel.new(Rules(**BARE), cards=cards)
