import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import dicegames
from dicegames import Record, Seeded, dumps, loads
from dicegames._saving.saves import CLASSES
from tests.examples.worked import submitted
from tests.saves.samples import ASKING, COUNTING, FOLDER, VALUES


def lines(name):
    return (FOLDER / name).read_text("ascii").splitlines()


@pytest.mark.parametrize("name", VALUES)
def test_old_saves_load_as_the_values_they_held(name):
    assert [loads(line, variants=[COUNTING]) for line in lines(name)] == VALUES[name]


@pytest.mark.parametrize("name", VALUES)
def test_the_same_value_gives_the_same_text_as_it_always_did(name):
    # A variant's values have gained a mark and checksums, and some methods have new names.
    gained = r',"checksums":"\w*"|,"variant":{"name":"\w+","version":1}'
    texts = [re.sub(gained, "", dumps(value)) for value in VALUES[name]]
    renamed = {"end_move": "settle_move", "end_turn": "settle_turn", "try_door": "try_to_leave"}
    stored = [re.sub(r"_Referee__(\w+)", lambda old: renamed[old[1]], it) for it in lines(name)]
    assert texts == stored


def test_checksums_never_change():
    assert json.loads(dumps(VALUES["variants.jsonl"][1]))["checksums"] == "1d79"


def test_every_kind_of_value_has_an_old_save():
    assert {path.name for path in FOLDER.iterdir()} == set(VALUES)
    assert {json.loads(line)["type"] for name in VALUES for line in lines(name)} == set(CLASSES)


def test_old_saves_survive_a_new_option(tmp_path):
    package = shutil.copytree(Path(dicegames.__file__).parent, tmp_path / "dicegames")
    rules = package / "duel" / "_rules.py"
    rules.write_text(rules.read_text().replace("    life: ", "    jokers: int = 0\n    life: "))
    script = (
        "import sys; from dicegames import duel, dumps, loads\n"
        "assert all(dumps(loads(line)) == line for line in sys.stdin.read().splitlines())\n"
        "assert loads(dumps(duel.Rules(jokers=2))).jokers == 2"
    )
    saves = "\n".join(lines("duel.jsonl"))
    # The copy is not the package whose coverage is measured.
    env = {name: value for name, value in os.environ.items() if not name.startswith("COVERAGE_")}
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, input=saves, text=True, cwd=tmp_path, env=env)
    assert done.returncode == 0


def test_a_stored_state_with_a_question_open_can_be_played_on():
    for game, line in zip(ASKING, lines("questions.jsonl")[-4:], strict=True):
        record = Record(game, loads(line))
        assert record.state.question.waiting
        assert submitted(record, "sure:yes", Seeded(1)).state.question is None
