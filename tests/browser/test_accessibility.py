"""The default rules of axe-core, on each kind of screen that the page has."""

import pytest

RUN = """async () => (await axe.run()).violations.flatMap(
    ({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)
)"""


@pytest.fixture
def violations(tools):
    source = (tools / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8")

    def find(player):
        if not player.page.evaluate("'axe' in window"):
            player.page.evaluate(source)
        player.page.clock.resume()  # axe-core needs timers.
        try:
            return player.page.evaluate(RUN)
        finally:
            player.page.clock.pause_at(player.page.evaluate("Date.now() / 1000") + 60)

    return find


@pytest.mark.parametrize(
    ("table", "seed", "moves", "width", "lang"),
    [
        pytest.param("tower-four", 466, ["Roll"], 1100, "en", id="a race"),
        pytest.param("crawl", 12, [3], 320, "ru", id="coins to choose from"),
        pytest.param("crawl", 12, [3, "New game"], 1100, "en", id="a question"),
        pytest.param("duel", 7, [*["Roll"] * 4, 0], 1100, "en", id="a review"),
    ],
)
def test_axe_finds_no_violation(player, violations, table, seed, moves, width, lang):
    player.deal(table, seed)
    player.play(*moves)
    player.resize(width, 800)
    player.speak(lang)
    assert violations(player) == []


def test_axe_finds_none_after_a_failed_download_but_does_find_a_planted_one(newcomer, violations):
    newcomer.page.context.route("**/worker.js", lambda route: route.abort())
    newcomer.page.goto(newcomer.address)
    newcomer.find("Try again").wait_for()
    assert violations(newcomer) == []
    newcomer.page.evaluate("retry.textContent = ''")
    assert [each.partition(":")[0] for each in violations(newcomer)] == ["button-name"]
