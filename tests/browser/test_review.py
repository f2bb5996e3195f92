"""The review at the end of a game."""

import pytest


def rows(player, part):
    return [row.split("\t") for row in player.read(f"{part} tr")]


def pick(player, seed, slot):
    """Roll in duel until the book comes, pick a card, and play on to the end."""
    player.deal("duel", seed)
    while player.read("#status") != ["Pick any card."]:
        player.play("Roll")
    player.play(slot)
    player.play_to_the_end()


def test_a_choice_that_helps_the_rival_more_shows_both_chances(player):
    pick(player, 54, 0)
    assert player.read("#costly p") == [
        "+3.4\nMove 8. Red (you): 1 heart. Blue: half a heart, key."
    ]
    assert rows(player, "#costly") == [
        ["Chance to win after it", "Red (you)", "Blue"],
        ["You chose: Pick card 0 (door)", "41.7%", "41.7%"],
        ["Better: Pick card 9 (meat)", "38.3%", "26.1%"],
    ]
    assert rows(player, "#totals") == [
        ["At the start", "33.9%"],
        ["Luck", "+62.7"],
        ["Your choices", "+3.4"],
        ["At the end", "100.0%"],
    ]
    assert player.read("#other-luck b") == ["+1.8"]
    assert player.read("#other-choices li") == ["0.0\nAll other choices together"]


def test_a_showdown_is_shown_with_both_dice_and_its_result(player):
    pick(player, 54, 0)
    showdown = "Red rolls 3. Blue rolls 2. Red wins! The game is over."
    assert player.read("#ending") == player.read("#note") == [showdown]
    assert player.read("#lucky li")[0] == f"+58.3\nMove 10. {showdown}"
    assert "Red (you) rolls 3. Blue rolls 2." in player.page.text_content("#board")


def test_a_sure_win_that_is_thrown_away_costs_100_points_and_no_more(player):
    pick(player, 93, 9)
    assert rows(player, "#costly")[1:] == [
        ["You chose: Pick card 9 (skull)", "0.0%", "67.4%"],
        ["Better: Pick card 3 (key)", "100.0%", "0.0%"],
    ]
    assert ["Your choices", "-100.0"] in rows(player, "#totals")


def test_a_choice_in_crawl_shows_what_the_traveller_had(player):
    player.deal("crawl", 4)
    player.play_to_the_end()
    assert player.read("#costly p") == ["-0.5\nMove 5. Level 1/3, 1 life, meat ×1."]
    assert player.read("#unlucky li")[0].endswith("Traveller dies.")
    assert player.read("#costly [scope=row]") == ["You chose: Eat meat", "Better: Flip a coin"]


@pytest.mark.parametrize(
    ("slot", "words"),
    [
        (9, "Every choice was the best one."),
        (5, "Every choice was the best one, or within half a point of it."),
    ],
)
def test_a_choice_that_cost_little_or_nothing_is_not_listed(player, slot, words):
    pick(player, 54, slot)
    assert player.read("#costly") == [words]


@pytest.mark.parametrize(("table", "seed"), [("duel", 1), ("crawl", 7)])
def test_the_review_says_when_there_was_no_choice(player, table, seed):
    player.deal(table, seed)
    player.play_to_the_end()
    assert player.read("#costly")[0].startswith("You had no choice")
    assert ["Your choices", "0.0"] in rows(player, "#totals")
