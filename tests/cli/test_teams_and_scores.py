"""What the commands say where seats win together, or play for a score."""

import json

import pytest

GAMES = "tests.examples.own_games"


def test_the_odds_of_a_shared_win_do_not_leave_a_wrong_rest_for_nobody(run):
    out = run(f"odds {GAMES}:clock --rule throws=4").out
    (_, first), (_, second) = (line.split() for line in out.splitlines()[1:])
    assert first == second
    assert 0 < float(first.rstrip("%")) < 50


def test_a_score_is_no_percentage(run):
    out = run(f"play {GAMES}:turn --seed 2 --save game.json", "roll\nh\nkeep 5\nbank\n").out
    assert "Mean scores, with best play:\n  Keep 55: Player 1 100.00\n" in out
    assert "Player 1: Keep 5.\n" in out
    assert "Scores: Player 1 (50)" in out
    out = run(f"review game.json --game {GAMES}:turn").out
    assert "At the end:   Player 1 50.00\n" in out
    assert "Move 2, Player 1: Keep 5 cost 22.22. Best: Keep 55." in out
    scores = json.loads(run(f"simulate {GAMES}:turn --games 4 --seed 1 --json").out)["scores"]
    assert [sorted(each) for each in scores] == [["high", "low", "value"]]


@pytest.mark.parametrize(("game", "last"), [("tower", "Panda"), ("pig:pig", "Player 8")])
def test_eight_people_get_eight_seats(run, game, last):
    assert f", {last}.\n" in run(f"play {game} --humans 8").out
