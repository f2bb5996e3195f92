"""Downloads that fail, and reloads. Each start of Python takes seconds, so they are few."""

import json

import pytest
import serve
from playwright.sync_api import expect

SAVE = {"lang": "ru", "fast": True, "table": "duel", "seed": "7", "record": "{}"}


@pytest.mark.parametrize("file", ["worker.js", "pyodide.mjs", "pyodide.asm.wasm", "wheels.json"])
def test_a_download_that_fails_is_reported(newcomer, file):
    newcomer.page.context.route(f"**/{file}", lambda route: route.abort())
    newcomer.page.goto(newcomer.address)
    expect(newcomer.page.locator("#notice")).to_contain_text("The games did not load.")
    expect(newcomer.page.locator("#detail")).to_contain_text(file)
    expect(newcomer.find("Try again")).to_be_visible()


def test_a_download_that_hangs_can_be_tried_again_and_a_bad_save_is_no_bar(newcomer):
    page = newcomer.page
    page.context.route("**/pyodide.mjs", lambda route: None)
    page.goto(newcomer.address)
    page.evaluate("(text) => localStorage.setItem('dicegames', text)", json.dumps(SAVE))
    page.clock.run_for(30_000)
    expect(page.locator("#notice")).to_contain_text("taking long")
    page.context.route("**/pyodide.mjs", lambda route: route.continue_())

    with page.expect_navigation():
        newcomer.find("Try again").click()

    newcomer.settle()
    assert newcomer.read("#note") == [
        "Сохранённую игру не удалось прочитать, поэтому начата новая."
    ]
    newcomer.play("Бросить")
    assert newcomer.feed[-1] == "Красный выбрасывает 4."


def test_the_page_says_what_to_do_when_it_is_opened_as_a_file(newcomer):
    newcomer.page.goto((serve.PAGE / "index.html").as_uri())
    expect(newcomer.page.get_by_text("run serve.py")).to_be_visible()


def test_a_link_keeps_the_language_and_each_game_and_asks_even_about_a_finished_one(player):
    player.deal("crawl", 12)
    player.play(18)
    player.deal("duel", 46)
    player.play_to_the_end()
    player.speak("ru")
    feed, stored = player.feed, player.stored("duel")

    player.visit("?seed=2")
    player.play("Оставить мою партию")

    assert (player.feed, player.stored("duel"), player.page.url) == (feed, stored, player.address)
    player.switch("crawl")
    player.play(2)
    assert "Начинается уровень 2" in player.feed[0]
