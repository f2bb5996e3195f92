"""One press makes one move, a stray one makes no choice, and the focus is where it was left.

At seed 12, crawl's coin 0 is a monster, 2 the door, 3 and 24 meat, 4 a heart, 18 the key and 25 a
trap. At seed 7, Red's fourth roll in duel takes the book, and then card 9 wins and card 0 kills.
At seed 33, Blue is dead after Red's third roll.
"""

import pytest
from playwright.sync_api import expect

BEFORE_THE_BOOK = ["Roll"] * 3
FIGHT_WON = [3, 4, 0, "Roll", "Roll"]


@pytest.mark.parametrize(
    ("table", "seed", "before", "target"),
    [
        pytest.param("crawl", 12, [18], 2, id="on the coin that ends a level"),
        pytest.param("crawl", 12, [3, 24, 25], "Eat", id="on Eat before a trap"),
        pytest.param("duel", 33, ["Roll"] * 3, "Roll", id="on Roll when the next move is yours"),
    ],
)
@pytest.mark.parametrize(
    ("gap", "count"), [(150, 2), (800, 2), (150, 1)], ids=["click", "slow click", "tap"]
)
def test_a_double_click_plays_once(player, table, seed, before, target, gap, count):
    player.deal(table, seed)
    player.play(*before)
    moves, spot = len(player.feed), player.centre(target)
    player.click_at(*spot)
    player.wait(gap)
    player.click_at(*spot, count)
    assert len(player.feed) == moves + 1
    player.wait()
    player.click_at(*spot)
    assert len(player.feed) == moves + 2


@pytest.mark.parametrize(
    ("before", "target"),
    [
        pytest.param([18], 2, id="on the coin that ends a level"),
        pytest.param([4, 3, 25], "Eat", id="on the last meat before a trap"),
    ],
)
def test_a_double_click_that_outruns_python_plays_once(player, before, target):
    player.deal("crawl", 12)
    player.play(*before)
    player.page.mouse.dblclick(*player.centre(target))
    player.wait()
    assert len(player.feed) == len(before) + 1


def test_quick_clicks_on_two_coins_flip_both(player):
    player.deal("crawl", 12)
    player.click_at(*player.centre(3))
    player.click_at(*player.centre(4))
    assert len(player.feed) == 2


@pytest.mark.parametrize("key", ["Enter", "Space"])
@pytest.mark.parametrize("gap", [150, 1000])
def test_a_second_key_does_not_spend_the_book(player, key, gap):
    player.deal("duel", 7)
    player.play(*BEFORE_THE_BOOK)
    player.press(key)
    player.wait(gap)
    player.press(key)
    assert player.feed[0].endswith("Red counts to 11 and takes a book.")


@pytest.mark.parametrize(
    ("table", "seed", "before", "target"),
    [
        pytest.param("duel", 7, BEFORE_THE_BOOK, "Roll", id="on Roll before the book"),
        pytest.param("duel", 33, ["Roll"] * 3, "Roll", id="on Roll when the next move is yours"),
        pytest.param("crawl", 12, [], 0, id="on a monster"),
    ],
)
def test_a_held_enter_plays_once(player, table, seed, before, target):
    player.deal(table, seed)
    player.play(*before)
    moves = len(player.feed)
    player.find(target).focus()
    for _ in range(4):  # All but the first are repeats.
        player.page.keyboard.down("Enter")
        player.wait(600)
    player.page.keyboard.up("Enter")
    assert len(player.feed) == moves + 1


@pytest.mark.parametrize(
    ("before", "target", "gap"),
    [
        pytest.param([], 3, 1000, id="on a coin"),
        pytest.param([18], 2, 1000, id="on the coin that ends a level"),
        pytest.param([3], 25, 1000, id="on a trap, with meat to eat first"),
        pytest.param([3, 24, 25], "Eat", 1000, id="on Eat"),
        pytest.param([], 0, 150, id="quickly, on a monster"),
    ],
)
def test_a_second_enter_in_crawl_plays_nothing(player, before, target, gap):
    player.deal("crawl", 12)
    player.play(*before)
    player.find(target).focus()
    player.press("Enter")
    player.wait(gap)
    player.press("Enter")
    assert len(player.feed) == len(before) + 1


def test_one_more_click_after_a_fight_eats_nothing(player):
    player.deal("crawl", 12)
    player.play(*FIGHT_WON[:-1])
    spot = player.centre("Roll")
    player.play("Roll")
    player.click_at(*spot)
    assert player.feed[0].endswith("slays the monster.")
    assert player.read("#note") == ["There is nothing to roll for. Flip a coin."]


def test_eat_looks_unlike_roll_and_warns_of_poison(player):
    player.deal("crawl", 12)
    player.play(3, 25)
    expect(player.find("Eat")).to_contain_text("Deadly poison: 50%")
    colour = "(button) => getComputedStyle(button).backgroundColor"
    assert player.find("Eat").evaluate(colour) != player.find("Roll").evaluate(colour)
    player.deal("crawl", 12)
    player.play(3, 4)
    expect(player.find("Eat")).to_contain_text("Risk of poison: 50%")


@pytest.mark.parametrize("size", [(1100, 800), (360, 640)])
def test_one_more_press_at_the_end_keeps_the_results(player, size):
    player.resize(*size)
    player.deal("duel", 46)
    roll = player.find("Roll").bounding_box()
    player.play_to_the_end()
    assert player.find("Play again").bounding_box()["y"] > roll["y"] + roll["height"]
    player.press("Enter")
    expect(player.page.locator("#results")).to_be_focused()


def test_a_refused_click_is_told_why(player):
    player.deal("crawl", 12)
    player.play(14)
    assert player.read("#note") == ["That coin is enclosed. Choose one with a free side."]
    player.play("Eat")
    assert (player.read("#note"), player.feed) == (["You have no meat."], [])


def test_the_focus_goes_on_from_the_coin_that_was_flipped(player):
    player.deal("crawl", 12)
    player.find(3).focus()
    player.press("Enter", "Tab")
    assert player.focus == "Flip coin 4"
    player.press("Enter", "ArrowLeft")
    assert player.focus == "Flip coin 2"


def test_eat_is_two_tabs_from_any_coin_and_the_way_back_leads_to_that_coin(player):
    player.deal("crawl", 12)
    player.play(3)
    player.press("ArrowLeft", "ArrowLeft", "Tab", "Tab")
    assert player.focus.startswith("Eat meat")
    player.press("Shift+Tab", "Shift+Tab")
    assert player.focus == "Flip coin 1"


@pytest.mark.parametrize("table", ["crawl", "crawl-scattered"])
def test_the_right_arrow_reaches_every_free_coin(player, table):
    player.deal(table, 12)
    coins = player.page.locator("#board [role=button]")
    labels = coins.evaluate_all("(coins) => coins.map((coin) => coin.ariaLabel)")
    coins.first.focus()
    for _ in labels:
        player.page.keyboard.press("ArrowLeft")
    reached = []
    for _ in labels:
        reached.append(player.focus)
        player.page.keyboard.press("ArrowRight")
    assert sorted(reached) == sorted(labels)
    assert len(labels) >= 18


def test_a_fight_borrows_the_focus_and_gives_it_back(player):
    player.deal("crawl", 12)
    player.play(*FIGHT_WON[:3])
    for _ in FIGHT_WON[3:]:
        assert player.focus == "Roll"
        player.press("Enter")
        player.wait()
    player.press("ArrowDown")
    assert player.focus == "Flip coin 6"


def test_the_book_is_spent_by_keys_on_a_card_that_shows_the_focus(player):
    player.deal("duel", 7)
    player.play(*BEFORE_THE_BOOK, "Roll")
    player.press("Tab", "ArrowDown", "ArrowRight")
    assert player.focus == "Pick card 9 (door)"
    expect(player.find(9)).to_have_css("outline", "rgb(255, 255, 255) solid 5px")
    player.press("Enter")
    assert player.read("#status") == ["You win!"]
