"""Views that lie must be caught, and honest ones must pass, however they draw their secrets."""

import os
import subprocess
import sys

import pytest

from dicegames import HIDDEN, Memory, PerSeat, crawl, duel, testing, tower, variant
from tests.saves.stored_rules import BACK, FaceDown

CANNOT_GIVE, OTHER_CHANCES = "no dice give the same result", "has other chances"


def left(referee):
    return [coin for coin in crawl.Coin for _ in range(getattr(referee.bag, coin))]


class NeverDrawsTheLastCard(FaceDown):
    def roll(self, sides):
        return super().roll(max(sides - 1, 1) if sides == len(self.unseen) != 6 else sides)


class PeeksAtTheNextCoin(crawl.Referee):
    """Only the full state gives this meat, and no event tells of it."""

    def flip(self, slot):
        if self.coins is not None and self.coins[slot - 1] == "heart":
            self.meat += 1
        super().flip(slot)


class DrawsEachKindAlike(crawl.Referee):
    def reveal(self, slot):
        if self.coins is not None:
            return super().reveal(slot)
        kinds = sorted(set(left(self)))
        return kinds[self.roll(len(kinds)) - 1]


class DrawsTheLowerOfTwoCards(FaceDown):
    def roll(self, sides):
        face = super().roll(sides)
        return min(face, super().roll(sides)) if sides == len(self.unseen) != 6 else face


class HidesTheKeyInTheLastSlot(FaceDown):
    """The view takes the deal for a fair one."""

    def set_up(self):
        self.cards.sort(key=lambda card: card == "key")


@pytest.mark.parametrize(
    ("base", "rule", "fault"),
    [
        (duel, NeverDrawsTheLastCard, CANNOT_GIVE),
        (crawl, PeeksAtTheNextCoin, CANNOT_GIVE),
        (crawl, DrawsEachKindAlike, OTHER_CHANCES),
        (duel, DrawsTheLowerOfTwoCards, OTHER_CHANCES),
        (duel, HidesTheKeyInTheLastSlot, OTHER_CHANCES),
    ],
)
def test_a_view_that_lies_is_caught(base, rule, fault):
    with pytest.raises(AssertionError, match=f"clause 'chances': .*{fault}"):
        testing.check_game(variant(base, rule, name="liar"))


class ThrowsForTheCoinFromTheOtherEnd(crawl.Referee):
    def reveal(self, slot):
        if self.coins is not None:
            return super().reveal(slot)
        return left(self)[-self.throw(1, len(self.face_down))[0]]


class RollsUntilItHitsACard(FaceDown):
    def roll(self, sides):
        if sides != len(self.unseen) or sides == 6:
            return super().roll(sides)
        while (face := 21 - super().roll(20)) > sides:
            pass
        return face


class ShufflesBeforeItDraws(FaceDown):
    """This has far too many ways to try them all."""

    def take(self, slot):
        if self.cards[slot] == BACK:
            unseen = list(self.unseen)
            pile = [unseen.pop(self.roll(len(unseen)) - 1) for _ in self.unseen]
            self.cards[slot], self.unseen = pile[0], tuple(sorted(pile[1:]))
        super().take(slot)


@pytest.mark.usefixtures("short_search")
@pytest.mark.parametrize(
    ("base", "rule"),
    [
        (crawl, ThrowsForTheCoinFromTheOtherEnd),
        (duel, RollsUntilItHitsACard),
        (duel, ShufflesBeforeItDraws),
    ],
)
def test_an_honest_view_may_draw_in_any_way(base, rule):
    testing.check_game(variant(base, rule, name="honest"))


def test_the_verdict_on_chances_is_the_same_in_another_process():
    code = (
        "from dicegames import duel, testing, variant\n"
        f"from {__name__} import DrawsTheLowerOfTwoCards as Rule\n"
        "testing.check_game(variant(duel, Rule, name='liar'))"
    )
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "1"}
    run = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    with pytest.raises(AssertionError) as caught:
        testing.check_game(variant(duel, DrawsTheLowerOfTwoCards, name="liar"))
    assert run.stderr.endswith(f"AssertionError: {caught.value}\n")


class Snare(crawl.Referee):
    snare = Memory(0, seen_by=[1])

    def set_up(self):
        self.snare = self.roll(2) - 1


class SparesTheTraveller(Snare):
    def actions(self):
        usual = super().actions()
        return [it for it in usual if getattr(it, "slot", None) != self.snare] or usual


class HintsInTheView(Snare):
    hint = Memory(False)

    def hide(self, seat):
        if self.snare is not HIDDEN:
            self.hint = self.snare == 1


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        (SparesTheTraveller, "(other|list of) legal actions"),
        (HintsInTheView, "'secrets': the view depends on a secret that seat (0|None) may not see"),
    ],
)
def test_a_declared_secret_that_reaches_another_seat_is_caught(rule, fault):
    with pytest.raises(AssertionError, match=fault):
        testing.check_game(variant(crawl, rule, name="leak"))


@pytest.mark.usefixtures("short_search")
def test_the_actions_may_read_the_movers_own_secret():
    class Stamina(tower.Referee):
        stamina = PerSeat(1, secret=True)

        def actions(self):
            return super().actions()[: self.stamina[self.to_move]]

        def land(self):
            self.stamina[self.seat] = self.roll(3)
            super().land()

    testing.check_game(variant(tower, Stamina, name="stamina"))
