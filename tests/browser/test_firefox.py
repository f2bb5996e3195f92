"""One whole game in Firefox. Playwright needs a Firefox of its own, so Puppeteer plays it."""

import json
from pathlib import Path


def test_a_duel_is_played_from_its_link_to_its_review(in_firefox):
    assert json.loads(in_firefox(Path(__file__).with_name("duel_in_firefox.mjs"))) == {
        "focus": "Pick card 9 (door)",
        "status": ["Nobody wins."],
        "odds": ["0.0%", "0.0%", "100.0%", "0.0%"],
        "faults": [],
    }
