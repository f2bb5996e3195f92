"""A house rule's `reveal` may choose any coin of the bag."""

from collections import Counter

import pytest

from dicegames import Dice, InvalidRulesError, crawl, testing, variant

RULES = crawl.Rules(levels=1, monsters=0, traps=2, meat=0, hearts=0, empty=1)
COINS = "key", "trap", "door", "trap", "empty"


class TrapsFirst(crawl.Referee):
    def reveal(self, slot):
        return "trap" if self.bag.trap else super().reveal(slot)


game = variant(crawl, TrapsFirst, name="traps first", rules=RULES)


@pytest.mark.parametrize(
    ("face", "coins"),
    [(1, ("trap", "key", "door", "trap", "empty")), (2, ("trap", "trap", "door", "key", "empty"))],
)
def test_the_coin_that_lay_there_changes_places_by_a_roll(face, coins):
    state, events = game.step(game.new(coins=COINS), crawl.Flip(0), Dice(face))
    assert events == (crawl.Flipped(0, "trap"),)
    assert state.coins == coins
    assert Counter(state.coins[slot] for slot in state.face_down) == Counter(
        key=1, door=1, trap=state.bag.trap, empty=1
    )


def test_no_roll_is_made_for_the_coin_that_lies_there_or_in_a_view():
    start = game.new(coins=COINS)
    assert game.step(start, crawl.Flip(1), Dice())[0].coins == COINS
    assert game.step(game.view(start), crawl.Flip(0), Dice())[0].bag.trap == 1


def test_a_coin_that_is_not_in_the_bag_is_refused():
    class Hearts(crawl.Referee):
        def reveal(self, slot):
            return "heart"

    hearts = variant(crawl, Hearts, name="hearts", rules=RULES)
    with pytest.raises(InvalidRulesError, match="reveal must give a coin that is in the bag"):
        hearts.step(hearts.new(coins=COINS), crawl.Flip(0), Dice())


def test_the_rule_keeps_the_contract(monkeypatch):
    monkeypatch.setattr(testing._check, "STEPS", 2000)
    testing.check_game(game)
