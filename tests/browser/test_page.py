"""What the page shows, from the first move to the review."""

import re

import pytest
from playwright.sync_api import expect

TABLES = ["tower", "tower-four", "duel", "crawl", "crawl-even", "crawl-scattered"]
ALL_WORDS = """() => [
    document.title,
    ...[...document.querySelectorAll("body :not(h1, [lang=en])")].flatMap((each) => [
        each.ariaLabel, ...[...each.childNodes].map((node) => node.nodeType === 3 && node.data),
    ]),
].filter(Boolean).join(" ")"""


@pytest.mark.parametrize(
    ("table", "seed", "moves", "end"),
    [
        ("tower-four", 466, {"Roll"}, "You win!"),
        ("duel", 23, {"Roll", "Pick"}, "You win!"),
        ("duel", 17, {"Roll"}, "Nobody wins."),
        ("crawl", 4, {"Roll", "Flip", "Eat"}, "Dungeon wins."),
        ("crawl-even", 23, {"Roll", "Flip", "Eat"}, "Dungeon wins."),
        ("crawl-scattered", 4, {"Roll", "Flip", "Eat"}, "Dungeon wins."),
    ],
)
def test_each_game_is_clicked_to_its_end_and_told_in_either_language(
    player, table, seed, moves, end
):
    player.deal(table, seed)
    assert player.play_to_the_end() == moves
    assert player.read("#status") == [end]
    assert "100.0%" in player.read("#odds output")
    assert player.read("#review li")
    assert not re.findall("[а-яё]+", player.page.evaluate(ALL_WORDS).replace("Рус", ""))
    player.speak("ru")
    assert not re.findall("[A-Za-z]+", player.page.evaluate(ALL_WORDS))


@pytest.mark.parametrize("table", TABLES)
def test_each_table_states_its_goal_and_rules_in_russian_too(player, table):
    player.deal(table, 1)
    assert player.read("#note") == player.read("#goal") != [""]
    rules = len(player.read("#how li"))
    player.speak("ru")
    assert len(player.read("#how li")) == rules >= 3
    assert not re.findall("[A-Za-z]+", player.page.evaluate(ALL_WORDS))


def test_tower_pauses_at_the_win_and_plays_on_when_asked(player):
    player.deal("tower-four", 466)
    assert player.read("#odds output") == ["26.5%", "25.5%", "24.5%", "23.6%"]
    player.play_to_the_end()
    places = "(items) => items.map((item) => item.value)"
    assert player.page.locator("#places li").evaluate_all(places) == [1, 2, 3, 3]
    player.wait(5000)
    assert player.feed[0].endswith("Octopus wins!")

    player.play("Play on")

    assert player.page.locator("#places li").evaluate_all(places) == [1, 2, 3, 4]
    assert player.read("#places li")[0] == "Octopus (you)"
    assert player.read("#next button:visible") == ["Play again"]


def test_the_review_names_the_choice_that_threw_away_a_sure_win(player):
    player.deal("duel", 7)
    player.play(*["Roll"] * 4, 0)
    assert player.read("#odds span") == ["Red (you)", "Blue", "Nobody"]
    assert player.read("#odds output") == ["0.0%", "0.0%", "100.0%"]
    assert player.read("#costly li") == [
        "-100\nMove 8. Pick card 0 (potion)\nBetter: Pick card 9 (door)"
    ]
    assert player.read("#lucky li")[0] == "+41\nMove 7. Red rolls 5 and 6. Red takes a book."
    player.play("Play again")
    assert (player.feed, player.page.url) == ([], player.address)


def test_death_by_poison_is_told_and_reviewed(player):
    player.deal("crawl", 4)
    player.play_to_the_end()
    assert player.read("#note") == ["Traveller rolls 2. Traveller eats meat, and it is poisoned."]
    assert player.read("#costly li") == ["-1\nMove 5. Eat meat\nBetter: Flip any coin"]


@pytest.mark.parametrize("size", [(390, 720), (360, 640), (740, 360)])
@pytest.mark.parametrize(
    ("table", "moves"),
    [("tower-four", ["Бросить"]), ("duel", ["Бросить"] * 2), ("crawl-scattered", [3, 4, "Съесть"])],
)
def test_a_phone_shows_the_throw_its_result_and_the_buttons_at_once(player, size, table, moves):
    player.resize(*size)
    player.speak("ru")
    player.deal(table, 12)
    player.play(*moves)
    assert "выбрасывает" in player.read("#note")[0]
    assert player.page.evaluate("[document.documentElement.scrollWidth, scrollY]") == [size[0], 0]
    for part in "#board svg", "#note", "#actions":
        expect(player.page.locator(part)).to_be_in_viewport(ratio=0.999)


def test_a_scrolled_feed_shows_the_next_move(player):
    player.deal("tower-four", 466)
    player.play("Roll", "Roll")
    assert player.page.evaluate("feed.scrollTop = 1000, feed.scrollTop") > 0
    player.play("Roll")
    assert player.page.evaluate("feed.scrollTop") == 0


def test_bots_that_are_not_fast_move_one_at_a_time_and_not_in_the_next_game(player):
    player.page.uncheck("#fast")
    player.deal("tower-four", 466)
    player.play("Roll")
    assert (len(player.feed), player.read("#status")) == (2, ["Turtle is moving…"])
    player.play("New game")
    assert player.feed == []
