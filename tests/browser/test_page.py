"""What the page shows, from the first move to the review."""

import re

import pytest
from playwright.sync_api import expect

from dicegames import crawl, duel, render, tower

TABLES = {
    "tower": tower.Rules(play_on=True),
    "tower-four": tower.Rules(players=4, play_on=True),
    "duel": duel.Rules(),
    "crawl": crawl.Rules(),
    "crawl-even": crawl.EVEN,
    "crawl-scattered": crawl.Rules(layout="chaotic"),
}
RED_TAB, BLUE_TAB = (f"[data-slot] rect[fill='{colour}']" for colour in ("#ff6369", "#5eb1ff"))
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
def test_each_table_shows_the_librarys_rules_in_either_language(player, table):
    player.deal(table, 1)
    assert player.read("#note") == player.read("#goal")
    for lang in "en", "ru":
        player.speak(lang)
        assert tuple(player.read("#goal, #how li")) == render.rules(TABLES[table], lang)
    assert not re.findall("[A-Za-z]+", player.page.evaluate(ALL_WORDS))


def test_the_even_table_states_one_starting_life_and_who_wins_a_tie(player):
    player.deal("crawl-even", 1)
    (rules,) = player.read("#rules")
    assert re.findall(r"start with (\d)", rules) == ["6"]
    assert "You win a tie." in rules


def test_russian_has_the_games_own_words(player):
    player.deal("tower", 1)
    player.speak("ru")
    assert player.read("option:checked")[0] == player.page.title() == "Башня Удачи"
    assert "провал" in player.read("#legend")[0]


def test_the_tabs_on_the_cards_are_always_those_of_the_persons_next_roll(player):
    player.deal("duel", 7)
    player.play("Roll")
    player.page.uncheck("#fast")
    assert player.read(RED_TAB)
    assert "A red tab on a card shows the totals" in player.read("#legend")[0]
    player.click_at(*player.centre("Roll"))
    assert player.read("#status") == ["Blue is moving…"]
    assert not player.read(f"{RED_TAB}, {BLUE_TAB}")
    player.wait()
    assert player.read(RED_TAB)


def test_a_round_of_a_fight_is_shown_with_both_dice_and_its_result(player):
    player.deal("crawl-even", 12)
    player.play(3, 0, "Roll")
    assert player.read("#note") == [
        "Traveller rolls 3. Dungeon rolls 4. Traveller loses a life and has 5 lives left."
    ]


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
    assert player.read("#next button:visible") == ["Play again", "Replay this seed"]


def test_death_by_poison_is_told(player):
    player.deal("crawl", 4)
    player.play_to_the_end()
    assert player.read("#note") == [
        "Traveller rolls 2. Traveller eats meat, and it is poisoned. Traveller dies."
    ]


def test_a_count_is_in_the_list_of_moves_and_is_explained_beside_the_board(player):
    player.deal("duel", 7)
    player.play(*["Roll"] * 4)
    assert player.feed[0] == "Red rolls 5 and 6. Red counts to 11 and takes a book."
    assert "gold tabs number the places on the table, from 0" in player.read("#legend")[0]
    expect(player.page.locator("#legend")).to_be_in_viewport(ratio=0.999)


@pytest.mark.parametrize(
    ("before", "coin", "during", "ending"),
    [([3, 4, 0], "monster", "Roll", "Roll"), ([3, 4, 25], "trap", "Eat", "Roll")],
)
def test_a_monster_or_trap_stays_on_the_board_until_it_is_dealt_with(
    player, before, coin, during, ending
):
    found = player.page.locator("#board svg > g > title")
    player.deal("crawl", 12)
    player.play(*before, during)
    assert found.all_text_contents() == [coin]
    player.play(ending)
    assert found.all_text_contents() == []


def test_a_board_for_four_marks_the_persons_token(player):
    player.deal("tower-four", 466)
    ringed = player.page.locator("[data-seat]:has(> circle[fill='#ffcf4d'])")
    assert ringed.get_attribute("data-seat") == "0"


def test_eating_at_full_life_is_said_to_gain_nothing(player):
    player.deal("crawl-even", 12)
    player.play(3)
    expect(player.find("Eat")).to_contain_text("No life to gain. Poison: 50%")


def test_the_links_on_a_phone_are_large_enough_to_tap(player):
    player.resize(320, 568)
    player.deal("duel", 7)
    rules, link = (player.page.locator(each).bounding_box() for each in ("#to-rules", "#link"))
    assert min(rules["width"], rules["height"], link["width"], link["height"]) >= 44
    assert rules["y"] + rules["height"] <= player.find("Roll").bounding_box()["y"]


@pytest.mark.parametrize("size", [(390, 720), (320, 568), (740, 360)])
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


def test_a_long_last_move_is_whole_on_a_narrow_phone_and_moves_no_button(player):
    player.resize(320, 568)
    player.speak("ru")
    player.deal("crawl-even", 12)
    spot = player.centre("Бросить")
    player.play(4)
    assert player.read("#note")[0].endswith("здоровье и так полное.")
    assert player.page.evaluate("note.scrollHeight - note.clientHeight") == 0
    assert player.centre("Бросить") == spot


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
    player.play("New game", "Replace it")
    assert player.feed == []
