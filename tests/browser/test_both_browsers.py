"""One visit in Chromium and in Firefox. Playwright needs its own Firefox, so Puppeteer plays."""

import pytest


@pytest.fixture(scope="module", params=["chrome", "firefox"])
def seen(request, puppeteer):
    seen = puppeteer("visit.mjs", request.param)
    assert seen["faults"] == []
    return seen


def test_a_duel_is_played_with_mouse_and_keys_to_its_review(seen):
    assert seen["played"] == {
        "focus": "Pick card 9 (door)",
        "status": ["Nobody wins."],
        "odds": ["0.0%", "0.0%", "100.0%", "0.0%"],
    }


def test_an_idle_tab_keeps_and_shows_the_moves_made_in_another(seen):
    assert seen["otherTab"]["moves"] == 12
    assert seen["idleTabAfterLanguage"] == seen["idleTabAfterReload"] == seen["otherTab"]


def test_back_to_the_address_of_a_link_keeps_a_finished_game(seen):
    assert (seen["duel"]["seed"], seen["duel"]["over"]) == ("7", True)
    assert seen["duelAfterBack"] == seen["duel"]


def test_a_link_opened_at_another_table_keeps_the_standings(seen):
    assert seen["race"]["places"] == 4
    assert seen["raceAfterLink"] == seen["race"]
