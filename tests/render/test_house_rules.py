import re
from xml.etree import ElementTree

import attrs
import pytest
from crawl_rules import SWORD, Flee, Fleeing, SecretTrap, Sword, Tough, Wounded
from duel_rules import THIEF, StoleKey, Thief

from dicegames import (
    Dice,
    InvalidArgumentError,
    Memory,
    PerSeat,
    Roll,
    Seeded,
    crawl,
    duel,
    dumps,
    loads,
    question,
    tower,
    variant,
)
from dicegames.render import label, names, narrate, svg, text
from tests.examples.own_actions import Reroll, SecondChance
from tests.render.states import CRAWL
from tests.saves.stored_rules import FaceDown


def written(picture):
    return [each.text for each in ElementTree.fromstring(picture).iterfind(".//{*}text")]


@pytest.mark.parametrize("draw", [text, svg])
@pytest.mark.parametrize("seat", [None, 0, 1])
def test_a_face_down_duel_looks_the_same_whatever_the_deal(draw, seat):
    game = variant(duel, FaceDown, name="blind")
    one, other = (game.new(None, Seeded(seed), first=0) for seed in (1, 2))
    with pytest.raises(InvalidArgumentError, match=r"belongs to 'blind'.* game="):
        draw(one)
    assert draw(one, game=game, seat=seat) == draw(other, game=game, seat=seat)
    assert draw(game.view(one, seat), game=game, seat=seat) == draw(one, game=game, seat=seat)


def test_a_face_down_duel_shows_the_card_taken_and_no_other():
    game = variant(duel, FaceDown, name="blind")
    before = game.new(None, Seeded(3), first=0)
    state, events = game.step(before, Roll(), Dice(1, 1))
    assert before.cards[1] == "key"
    shown = written(svg(state, events=events, game=game))
    assert [word for word in shown if word in {"back", *duel.Card}] == ["back", "key"] + [
        "back"
    ] * 10


def test_a_card_of_ones_own_is_drawn_and_told_by_its_name():
    state = attrs.evolve(variant(duel, Thief, name="thief").new(None, Seeded(0)), variant=None)
    assert "thief" in written(svg(state))
    assert "🎴 thief" in text(state)
    assert narrate(duel.Took(0, 3, THIEF)) == "Player 1 takes the thief."
    assert narrate(duel.Took(0, 3, duel.Card("x-old_map")), "ru") == "Игрок 1 берёт «old map»."
    assert "вор" in written(svg(state, {"piece.x-thief": "вор"}))


def test_a_coin_of_ones_own_is_counted_then_drawn_and_told_by_its_name():
    game = variant(crawl, Sword, name="sword")
    before = game.new(crawl.Rules(layout="chaotic"), Seeded(0))
    assert written(svg(before, game=game))[-2:] == ["sword", "1"]
    slot = before.coins.index(SWORD)
    state, events = game.step(before, crawl.Flip(slot), Seeded(0))
    assert "sword" not in written(svg(state, game=game))
    assert "sword" in written(svg(state, events=events, game=game))
    assert text(state, events=events, game=game).endswith(f"flips coin {slot} and finds the sword.")
    own = {"object.x-sword": "a rusty blade"}
    assert narrate(events[0], own).endswith("finds a rusty blade.")


def test_many_long_named_coins_of_ones_own_are_counted_in_few_columns():
    coins = sorted(crawl.Coin(f"x-{number}{'o' * 1000}") for number in range(900))
    state = attrs.evolve(CRAWL, coins=None, own_coins=coins, face_down=range(930))
    shown = written(svg(state))
    assert shown[-2:] == ["…", "897"]
    assert max(map(len, shown)) < 30


def test_a_level_keeps_the_slots_that_a_house_rule_adds():
    game = variant(crawl, Sword, name="sword")
    before = game.new(None, Seeded(0))
    assert "\n[30]" in text(before, game=game)
    state, _ = game.step(before, crawl.Flip(30), Seeded(0))
    assert text(state, game=game).splitlines()[7] == "  ."
    sizes = {re.search('viewBox="(.*?)"', svg(each, game=game))[1] for each in (before, state)}
    assert len(sizes) == 1


def test_a_flip_that_a_house_rule_forbids_is_not_shown_as_free():
    class TopRow(crawl.Referee):
        def actions(self):
            return [each for each in super().actions() if getattr(each, "slot", 0) < 6]

    game = variant(crawl, TopRow, name="top row")
    assert re.findall(r"\[ ?(\d+)\]", text(CRAWL, game=game)) == list("012345")
    coins = ElementTree.fromstring(svg(CRAWL, game=game)).iterfind("*[@data-slot]")
    assert [coin.get("data-slot") for coin in coins if coin.find("{*}g") is None] == list("012345")


def test_no_totals_and_no_count_are_shown_under_another_way_of_counting():
    class OneFurther(duel.Referee):
        def count(self, total):
            return super().count(total + 1)

    game = variant(duel, Thief, OneFurther, name="further")
    state, events = game.step(game.new(None, Seeded(3), first=0), Roll(), Dice(1, 1))
    assert state.phase == "turn"
    assert not re.search(r"\d", "".join(written(svg(state, events=events, game=game))))
    assert not re.search(r"\d", text(state, game=game).split("\n\n")[1])


def test_the_events_and_actions_of_house_rules_read_plainly():
    assert narrate(StoleKey(1), names=names(duel)) == "Blue: stole key."
    assert narrate(Wounded(1)) == "Wounded (wounds 1)."
    assert [label(Flee()), label(Reroll())] == ["Flee", "Reroll"]


def test_a_game_of_house_rules_has_the_names_of_its_base():
    assert names(variant(tower, SecondChance, name="again")) == names(tower)
    assert names(variant(crawl, Fleeing, Tough, name="hard"), "ru") == ("Путник", "Подземелье")


@pytest.mark.parametrize("draw", [text, svg])
@pytest.mark.parametrize("base", [tower, duel, crawl], ids=lambda base: base.name)
def test_a_loaded_state_with_an_open_question_is_drawn_with_its_variant(base, draw):
    class Asking(base.Referee):
        def set_up(self):
            self.ask(self.ready)

        @question("yes", "no")
        def ready(self, answer):
            """Ready?"""

    placed = {"first": 0} if base is duel else {}
    game = variant(base, Asking, name="asking")
    state = loads(dumps(game.new(None, Seeded(1), **placed)))
    assert state._repr_svg_() is None
    assert "Ready?" in draw(state, game=game)


def test_a_long_list_of_numbers_to_choose_from_is_shown_as_a_range():
    game = variant(crawl, SecretTrap, name="trap")
    assert text(game.new(None, Seeded(1)), game=game, seat=1).endswith("\n   0-29")


def test_while_a_question_is_open_every_coin_shows_its_slot():
    game = variant(crawl, SecretTrap, name="trap")
    state, slots = game.new(None, Seeded(1)), [str(slot) for slot in range(30)]
    assert re.findall(r"\[ ?(\d+)\]", text(state, game=game)) == slots
    coins = ElementTree.fromstring(svg(state, game=game)).iterfind("*[@data-slot]")
    assert [coin.findtext("{*}text") for coin in coins] == slots


def test_while_a_question_is_open_every_card_shows_its_slot_and_a_gap_does_not():
    class Burn(duel.Referee):
        def take(self, slot):
            super().take(slot)
            self.ask(self.burn)

        @question(*range(12))
        def burn(self, slot):
            """Which card?"""

    game = variant(duel, Burn, name="burn")
    state, _ = game.step(game.new(None, Seeded(3), first=0), Roll(), Dice(1, 1))
    slots = [str(slot) for slot in range(12) if slot != 1]
    assert re.findall(r"\[(\d+)\]", text(state, game=game)) == slots
    cards = ElementTree.fromstring(svg(state, game=game)).iterfind("*[@data-slot]")
    assert [card.findall("{*}text")[-1].text for card in cards] == slots


class Choosy(duel.Referee):
    """Its actions read the mover's secret, which the other views lack."""

    hands = PerSeat((1, 2), label="Hand", secret=True)
    spy = Memory(7, label="Spy", seen_by=[1])

    def actions(self):
        return super().actions() if sum(self.hands[self.to_move]) else []


@pytest.mark.parametrize("draw", [text, svg])
@pytest.mark.parametrize(
    ("seat", "hand", "spy"), [(0, "1, 2 / ?", "?"), (1, "? / 1, 2", "7"), (None, "? / ?", "?")]
)
def test_a_secret_is_a_question_mark_even_if_actions_reads_it(draw, seat, hand, spy):
    game = variant(duel, Choosy, name="choosy")
    picture = draw(game.new(None, Seeded(1), first=0), game=game, seat=seat)
    assert f"Hand {hand}" in picture
    assert f"Spy {spy}" in picture
