import os
import subprocess
import sys
import typing

import pytest

from dicegames import crawl, duel, tower
from tests.golden.write import HERE, PLAYTHROUGHS, playthrough


def texts(directory, pattern="*.txt"):
    return {path.name: path.read_text("utf-8") for path in directory.glob(pattern)}


@pytest.mark.parametrize("name", PLAYTHROUGHS)
def test_a_seed_still_names_the_same_game(name):
    assert playthrough(*PLAYTHROUGHS[name]) == (HERE / f"{name}.txt").read_text("utf-8")


@pytest.mark.parametrize("hash_seed", ["0", "4321"])
def test_the_command_writes_the_same_files_under_any_hash_seed(hash_seed, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "tests.golden.write", tmp_path],
        cwd=HERE.parent.parent,
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        check=True,
    )
    assert texts(tmp_path) == texts(HERE)


@pytest.mark.parametrize("game", [tower, duel, crawl], ids=lambda game: game.name)
def test_the_playthroughs_show_every_kind_of_event(game):
    text = "".join(texts(HERE, f"{game.name}-*.txt").values())
    missing = [kind for kind in typing.get_args(game.Event) if f" {kind.__name__}(" not in text]
    assert missing == [game.Resigned, game.Answered]  # Bots neither resign nor get a question.
