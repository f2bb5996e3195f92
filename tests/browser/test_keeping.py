"""Each table keeps its game, links name a table and a seed, and older saves still open."""

import json
import re
from pathlib import Path

import pytest

from tests.browser.player import untouched

# What the page of each version had in its storage at each table, and the moves that it showed.
STORED, STORED_BY_0_3 = (
    json.loads(Path(__file__).with_name(f"stored-by-{version}.json").read_text("utf-8"))
    for version in ("0.2.0", "0.3.0")
)
SAVE = {"lang": "ru", "fast": True, "table": "duel", "seed": "7", "record": "{}"}
# A module with a new address runs again, as it does when the page loads.
READ_SAVE = """async (text) => {
    for (const store of [sessionStorage, localStorage]) store.clear();
    sessionStorage.setItem("dicegames", text);
    const { readSettings, Save } = await import(`./save.js?${Math.random()}`);
    return { ...readSettings(), ...new Save(readSettings().table) };
}"""


def without_totals(feed):
    """Word the moves as the earlier pages did, which did not give the total of a count."""
    return [re.sub(r"counts to \d+ and ", "", line) for line in feed]


@pytest.fixture
def feed(player):
    """The moves of a game of tower that is in progress, with no link in the address."""
    player.deal("tower", 1)
    player.play("Roll", "Roll")
    assert len(player.feed) == 4
    return player.feed


def test_a_game_is_still_there_after_a_game_at_another_table(player, feed):
    player.deal("duel", 7)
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


def test_back_asks_nothing_in_mid_game(player, feed):
    player.page.evaluate("history.replaceState(null, '', '?seed=2'), history.pushState(0, '', '.')")
    player.page.go_back()
    player.speak("en")
    assert (player.asked, player.feed) == (False, feed)
    player.page.go_forward()


@pytest.mark.parametrize("press", ["Roll", "New game"])
def test_a_tab_that_has_missed_the_moves_of_another_does_not_replace_them(player, press):
    player.deal("tower", 2)
    other = STORED_BY_0_3["tower"]
    player.store("tower", other["stored"])
    player.play(press)
    assert player.stored("tower") == other["stored"]
    assert player.asked if press == "New game" else player.feed == other["feed"]


def test_a_save_that_cannot_be_read_stays_until_a_move_is_made(player):
    unreadable = json.dumps(SAVE | {"table": "crawl", "seed": "12"})
    player.store("crawl", unreadable)
    player.switch("crawl")
    player.play("Eat")  # It is refused.
    player.speak("ru")
    assert player.stored("crawl") == unreadable
    player.play(3)
    assert player.stored("crawl") != unreadable


def test_games_are_kept_while_the_shared_storage_is_full(player, feed):
    player.page.evaluate(
        """() => {
            const { setItem } = Storage.prototype;
            window.mend = () => void (Storage.prototype.setItem = setItem);
            Storage.prototype.setItem = function (...entry) {
                if (this === localStorage) throw new DOMException("", "QuotaExceededError");
                setItem.apply(this, entry);
            };
        }"""
    )
    player.play("Roll")
    player.switch("tower")
    player.page.evaluate("mend()")
    assert len(player.feed) == 6
    player.play("Roll")
    assert len(json.loads(json.loads(player.stored("tower"))["record"])["moves"]) == 8


def test_a_seed_is_replayed_from_the_results(player):
    player.deal("duel", 46)
    player.play_to_the_end()
    feed = player.feed
    player.play("Replay this seed")
    assert player.feed == []
    player.play_to_the_end()
    assert player.feed == feed


def test_the_link_names_the_table_and_keeps_any_seed_as_text(player):
    player.deal("crawl-even", "<b>&")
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
    assert (newcomer.feed, page.url) == (old["feed"], newcomer.address)
    newcomer.play("Roll")
    assert len(newcomer.feed) == len(old["feed"]) + 2


@pytest.mark.parametrize("table", STORED)
def test_a_game_stored_by_0_2_0_opens(player, table):
    save = player.page.evaluate(READ_SAVE, STORED[table]["stored"])
    assert (save["table"], save["fast"]) == (table, True)
    player.switch(table)
    # The moves are the same. One sentence has other words than it had in 0.2.0.
    feed = [line.replace("wins the lot", "rolls higher") for line in STORED[table]["feed"]]
    assert (player.asked, without_totals(player.feed)) == (False, feed)


@pytest.mark.parametrize("table", STORED_BY_0_3)
def test_a_game_stored_by_0_3_0_opens_and_is_not_written_again(player, table):
    old = STORED_BY_0_3[table]
    player.store(table, old["stored"])
    player.switch(table)
    assert (without_totals(player.feed), player.stored(table)) == (old["feed"], old["stored"])


def test_a_tabs_own_game_of_0_3_0_is_kept_unless_it_is_the_shared_one(player):
    kept = player.page.evaluate(
        """async () => {
            for (const [table, shared] of [["duel", "same"], ["crawl", "other"]]) {
                sessionStorage.setItem(`dicegames/${table}`, "same");
                localStorage.setItem(`dicegames/${table}`, shared);
            }
            await import(`./save.js?${Math.random()}`);
            const own = ["duel", "crawl"].map((table) => sessionStorage[`dicegames/${table}`]);
            for (const store of [sessionStorage, localStorage]) store.clear();
            return own;
        }"""
    )
    assert kept == [None, "same"]


def test_a_link_with_no_table_gives_its_seed_to_each_table_that_has_no_move(player):
    player.store("crawl-even", untouched("crawl-even", 1))
    player.store("duel", STORED_BY_0_3["duel"]["stored"])
    player.deal("crawl", 1)
    player.play(0)
    player.visit("?seed=12")
    player.play("Replace it")
    assert json.loads(player.stored("crawl"))["seed"] == "12"
    for table, moves in ("crawl", [18, 2]), ("crawl-even", [3, 4, 0]):
        player.switch(table)
        player.play(*moves)
        assert player.feed == STORED[table]["feed"]
    player.switch("duel")
    assert (player.asked, player.read("#seed")) == (False, ["Seed: 7"])
    player.play("New game", "Replace it")
    assert player.page.url == player.address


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
