"""A person at the page, with a real mouse and keys. The page's clock moves only when told to."""

import json
import runpy

import serve
from playwright.sync_api import expect

from dicegames import dumps

PATIENCE = 120_000  # Milliseconds: Python starts slowly on a busy machine.
ON_OFFER = "#board [role=button], #actions button:not([aria-disabled=true])"

expect.set_options(timeout=PATIENCE / 4)
Table = runpy.run_path(serve.PAGE / "table.py")["Table"]


def untouched(table, seed):
    """Return the save of a game that has no move."""
    record = dumps(Table(table, str(seed)).record)
    return json.dumps({"table": table, "seed": str(seed), "record": record, "playingOn": False})


class Player:
    def __init__(self, page, address):
        self.page, self.address, self.faults = page, address, []
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda log: log.type == "error" and self.faults.append(log.text))
        page.on("pageerror", lambda error: self.faults.append(error.message))
        page.on("request", lambda sent: sent.url.startswith(address) or self.faults.append(sent))
        page.clock.install(time=0)
        page.clock.pause_at(3600)

    def settle(self):
        """Wait until Python has answered all that was asked."""
        self.page.evaluate(
            """() => new Promise((done, fail) => {
                const look = () => {
                    const problem = document.querySelector("#detail")?.textContent;
                    if (problem) fail(new Error(problem));
                    if (document.querySelector("#main").ariaBusy === "false") done();
                };
                new MutationObserver(look).observe(document, { attributes: true, subtree: true });
                look();
            })"""
        )

    def wait(self, milliseconds=1000):
        self.page.clock.run_for(milliseconds)
        self.settle()

    def visit(self, query=""):
        self.page.goto(self.address + query)
        self.settle()

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def speak(self, lang):
        self.page.select_option("#lang", lang)
        self.settle()

    def switch(self, table):
        self.page.select_option("#table", table)
        self.wait()

    def store(self, table, text):
        """Write a table's save, as another tab does, but with no event to tell the page."""
        key = f"dicegames/{table}"
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])

    def stored(self, table):
        return self.page.evaluate("(key) => localStorage.getItem(key)", f"dicegames/{table}")

    def deal(self, table, seed):
        """Start a game with a seed, without the seconds that loading a link takes."""
        self.store(table, untouched(table, seed))
        self.switch(table)
        self.page.evaluate("document.activeElement.blur(), scrollTo(0, 0)")

    def find(self, what):
        """Find a card or coin by its slot, or a button by its text."""
        if isinstance(what, int):
            return self.page.locator(f"[data-slot='{what}']")
        return self.page.locator("button:visible", has_text=what).first

    def centre(self, what):
        box = self.find(what).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click_at(self, x, y, count=1):
        """Click once. With a count of 2, this is the second half of a double click."""
        self.page.mouse.move(x, y)
        self.page.mouse.down(click_count=count)
        self.page.mouse.up(click_count=count)
        self.settle()

    def play(self, *moves):
        """Click each in turn, at leisure, so that fast bots reply."""
        for move in moves:
            self.click_at(*self.centre(move))
            self.wait()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def play_to_the_end(self):
        """Click the last move on offer, so that meat is eaten too. Return their first words."""
        clicked = set()
        while self.page.locator("#results").is_hidden():
            label, x, y = self.page.locator(ON_OFFER).last.evaluate(
                """(move) => {
                    const { x, y, width, height } = move.getBoundingClientRect();
                    return [move.ariaLabel ?? move.innerText, x + width / 2, y + height / 2];
                }"""
            )
            before = len(self.feed)
            self.click_at(x, y)
            self.wait()
            assert len(self.feed) > before
            clicked.add(label.split()[0])
        return clicked

    def read(self, selector):
        return self.page.locator(selector).all_inner_texts()

    @property
    def feed(self):
        return self.read("#feed li")

    @property
    def asked(self):
        return self.page.locator("#confirm").is_visible()

    @property
    def focus(self):
        return self.page.evaluate(
            "[document.activeElement].map((it) => it.id || it.ariaLabel || it.innerText)[0]"
        )
