"""One whole game in Firefox, with the mouse and the keys."""


def test_a_duel_is_played_from_its_link_to_its_review(firefox_player):
    player = firefox_player
    player.visit("?table=duel&seed=7")
    player.page.check("#fast")
    player.play("Roll", "Roll", "New game", "Keep my game", "Roll", "Roll")
    player.press("ArrowDown", "ArrowDown", "ArrowRight")
    assert player.focus == "Pick card 9 (door)"
    player.play(0)
    assert player.read("#status") == ["Nobody wins."]
    assert player.read("#costly td") == ["0.0%", "0.0%", "100.0%", "0.0%"]
    assert not player.faults
