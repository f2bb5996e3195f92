import re
from pathlib import Path

import first_game
import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "first-game.md").read_text("utf-8")


@pytest.fixture
def session(monkeypatch, capsys):
    """Play a seed with these lines typed, which must end the game, and return the screen."""

    def run(seed, *lines):
        left = list(lines)

        def type_a_line(prompt):
            print(prompt + left[0])
            return left.pop(0)

        monkeypatch.setattr("builtins.input", type_a_line)
        first_game.main(seed)
        assert not left
        return capsys.readouterr().out

    return run


def test_the_steps_of_the_tutorial_make_the_whole_file():
    steps = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert "\n\n".join(steps) == Path(first_game.__file__).read_text("utf-8")


def test_seed_7_ends_as_the_tutorial_shows(session):
    (ending,) = re.findall(r"```text\n(.*?)```", PAGE, re.DOTALL)
    assert session(7, "", "", "roll", "", "pick:9").endswith(ending)


def test_a_wrong_move_is_explained_and_changes_nothing(session):
    screen = session(7, "jump", "pick:3", "", "", "", "", "pick:9")
    assert "jump\nThat is not a move in this game.\n" in screen
    assert "pick:3\nYou have to roll now.\n" in screen
    assert screen.count("Red rolls 4.") == 1


def test_the_bot_wins_if_the_person_resigns(session):
    assert "Blue wins" in session(7, "", "resign")
