"""The page, with the wheel built from this checkout, in a real Chromium and a real Firefox."""

import json
import shutil
import subprocess
import threading
from pathlib import Path

import pytest
import serve
from playwright.sync_api import sync_playwright

from tests.browser.player import Player

CHROMIUM = ["chromium", "chromium-browser", "google-chrome"]
FIREFOX = ["firefox-esr", "firefox"]
TOOLS = "axe-core@4.14.1", "puppeteer-core@24.43.1"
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
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program(CHROMIUM), args=QUIET)


@pytest.fixture(scope="session")
def tools(tmp_path_factory):
    """A folder in which npm has installed the tools."""
    folder = tmp_path_factory.mktemp("tools")
    (folder / "package.json").write_text("{}")
    install = program(["npm"]), "install", "--ignore-scripts", "--no-audit", *TOOLS
    subprocess.run(install, cwd=folder, check=True)
    return folder


@pytest.fixture(scope="session")
def puppeteer(tools, address):
    """Run a script for Puppeteer in "chrome" or "firefox", and return the JSON that it prints."""

    def run(script, name):
        # Playwright too starts Chromium with no sandbox, which a container may not allow.
        names, flags = (FIREFOX, []) if name == "firefox" else (CHROMIUM, [*QUIET, "--no-sandbox"])
        copy = shutil.copy(Path(__file__).with_name(script), tools)
        command = program(["node"]), copy, name, program(names), address, *flags
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)

    return run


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
    regular.page.evaluate("sessionStorage.clear()")  # Or a game of this tab's own.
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
