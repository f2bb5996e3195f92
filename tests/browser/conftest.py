"""The page, with the wheel built from this checkout, in a real Chromium and a real Firefox."""

import shutil
import threading

import pytest
import serve
from playwright.sync_api import sync_playwright

from tests.browser.player import Player

CHROMIUM = ["chromium", "chromium-browser", "google-chrome"]
FIREFOX = ["firefox-esr", "firefox"]
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    serve.assemble(site)
    with serve.server(site, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def program(names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"These tests need one of {names} on the PATH."
    return path


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    return playwright.chromium.launch(executable_path=program(CHROMIUM), args=QUIET)


@pytest.fixture
def firefox_player(playwright, address):
    """The channel moz-firefox drives an ordinary Firefox, through WebDriver BiDi."""
    firefox = playwright.firefox.launch(channel="moz-firefox", executable_path=program(FIREFOX))
    yield Player(firefox.new_page(), address)
    firefox.close()


@pytest.fixture(scope="session")
def regular(browser, address):
    """Python takes seconds to start, so most tests share one page."""
    player = Player(browser.new_page(), address)
    player.visit()
    assert not player.faults
    return player


@pytest.fixture
def player(regular):
    """A player at the loaded page, which must log no error and fetch nothing from elsewhere."""
    regular.faults.clear()
    regular.press("Escape")  # A test may have left a question open.
    regular.resize(1100, 800)
    regular.speak("en")
    regular.page.set_checked("#fast", True)
    yield regular
    assert not regular.faults


@pytest.fixture
def newcomer(browser, address):
    """A player with a browser profile of their own, who has not opened the page yet."""
    with browser.new_context() as context:
        yield Player(context.new_page(), address)
