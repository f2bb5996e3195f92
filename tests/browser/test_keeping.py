"""Each table keeps its game, links name a table and a seed, and older saves still open."""

import json
from pathlib import Path

import pytest

# What the page of version 0.2.0 had in its storage at each table, and the moves that it showed.
STORED = json.loads(Path(__file__).with_name("stored-by-0.2.0.json").read_text("utf-8"))
SAVE = {"lang": "ru", "fast": True, "table": "duel", "seed": "7", "record": "{}"}
# A module with a new address runs again, as it does when the page loads.
READ_SAVE = """async (text) => {
    for (const store of [sessionStorage, localStorage]) store.clear();
    sessionStorage.setItem("dicegames", text);
    const { readSettings, readGame } = await import(`./save.js?${Math.random()}`);
    return { ...readSettings(), ...readGame(readSettings().table) };
}"""


@pytest.fixture
def feed(player):
    """The moves of a game of tower that is in progress, with no link in the address."""
    player.deal("tower", 1)
    player.follow("")
    player.play("Roll", "Roll")
    assert len(player.feed) == 4
    return player.feed


def test_a_game_is_still_there_after_a_game_at_another_table(player, feed):
    player.deal("duel", 7)
    player.follow("")
    player.play("Roll")
    player.switch("tower")
    assert player.feed == feed
    player.switch("duel")
    assert player.feed[-1] == "Red rolls 4."


def test_an_arrow_key_on_the_list_drops_no_game(player, feed):
    player.page.focus("#table")
    player.press("ArrowDown")
    assert player.page.input_value("#table") == "tower-four"
    player.press("ArrowUp")
    assert player.feed == feed


@pytest.mark.parametrize("key", ["Enter", "Escape"])
def test_new_game_asks_first_and_a_stray_key_keeps_the_game(player, feed, key):
    player.play("New game")
    assert player.asked
    player.press(key)
    assert (player.asked, player.feed) == (False, feed)
    player.wait()
    player.play("New game", "Replace it")
    assert (player.asked, player.feed) == (False, [])


def test_nothing_is_asked_before_the_first_move_or_after_the_last(player):
    player.deal("duel", 46)
    player.play_to_the_end()
    player.play("Play again")
    assert (player.asked, player.feed, player.page.url) == (False, [], player.address)
    seed = player.read("#seed")
    player.play("New game")
    assert not player.asked
    assert player.read("#seed") != seed


@pytest.mark.parametrize("query", ["?table=tower&seed=2", "?seed=2"])
def test_a_link_with_another_seed_asks_before_it_replaces_a_game(player, feed, query):
    player.follow(query)
    player.speak("en")  # Any answer from Python makes the page look at the address.
    player.play("Keep my game")
    assert (player.feed, player.page.url) == (feed, player.address)
    player.follow(query)
    player.speak("en")
    player.play("Replace it")
    assert (player.feed, player.read("#seed")) == ([], ["Seed: 2"])


def test_a_link_is_for_its_own_table_only(player, feed):
    player.deal("duel", 7)
    player.follow("?table=duel&seed=7")
    player.switch("tower")
    assert (player.asked, player.feed, player.page.url) == (False, feed, player.address)


def test_a_seed_is_replayed_from_the_results(player):
    player.deal("duel", 46)
    player.follow("")
    player.play_to_the_end()
    feed = player.feed
    player.play("Replay this seed")
    assert player.feed == []
    player.play_to_the_end()
    assert player.feed == feed


def test_the_link_names_the_table_and_keeps_any_seed_as_text(player):
    player.deal("crawl-even", "<b>%26")
    assert player.read("#seed") == ["Seed: <b>&"]
    assert player.page.get_attribute("#link", "href") == "?table=crawl-even&seed=%3Cb%3E%26"


def test_a_link_opens_its_table_and_the_game_stored_by_0_2_0_is_kept(newcomer):
    page, old = newcomer.page, STORED["tower"]
    page.goto(newcomer.address + "wheels.json")
    page.evaluate("(text) => localStorage.setItem('dicegames', text)", old["stored"])

    newcomer.visit("?table=duel&seed=7")
    newcomer.play("Roll")
    assert newcomer.feed[-1] == "Red rolls 4."

    newcomer.switch("tower")
    assert newcomer.feed == old["feed"]
    newcomer.play("Roll")
    assert len(newcomer.feed) == len(old["feed"]) + 2


@pytest.mark.parametrize("table", STORED)
def test_a_game_stored_by_0_2_0_opens_and_its_link_goes_on_with_it(player, table):
    save = player.page.evaluate(READ_SAVE, STORED[table]["stored"])
    assert (save["table"], save["fast"]) == (table, True)
    player.page.evaluate(
        "async (game) => (await import('./save.js')).writeSave(game)", save["game"]
    )
    player.follow(f"?seed={save['game']['seed']}")
    player.switch(table)
    # The moves are the same. One sentence has other words than it had in 0.2.0.
    feed = [line.replace("wins the lot", "rolls higher") for line in STORED[table]["feed"]]
    assert (player.asked, player.feed) == (False, feed)


def test_a_link_of_0_2_0_gives_the_same_game_at_each_table_that_is_chosen(player):
    for table in "crawl", "crawl-even":
        player.deal(table, 1)
    player.follow("?seed=12")
    for table, moves in ("crawl", [18, 2]), ("crawl-even", [3, 4, 0]):
        player.switch(table)
        player.play(*moves)
        assert player.feed == STORED[table]["feed"]


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "null",
        "[7]",
        json.dumps(SAVE | {"lang": "constructor", "table": "<b>chess</b>"}),
        json.dumps(SAVE | {"seed": 7}),
        json.dumps(SAVE | {"seed": "\ud800"}),
        json.dumps(SAVE | {"record": None}),
    ],
)
def test_a_save_of_the_wrong_shape_gives_no_game_and_usable_settings(player, text):
    save = player.page.evaluate(READ_SAVE, text)
    assert (save["game"], save["broken"]) == (None, True)
    assert save["lang"] in ("en", "ru")
    assert save["table"] in ("tower", "duel")
