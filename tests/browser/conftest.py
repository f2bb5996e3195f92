"""The page, with the wheel built from this checkout, in a real Chromium."""

import shutil
import threading

import pytest
import serve
from playwright.sync_api import sync_playwright

from tests.browser.player import Player

BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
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


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    assert path, f"These tests need one of {BROWSERS} on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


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
