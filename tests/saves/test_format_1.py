import json

import pytest

from dicegames import dumps, loads
from dicegames._engine.saving.saves import CLASSES
from tests.saves.samples import COUNTING, FOLDER, VALUES


def lines(name):
    return (FOLDER / name).read_text("ascii").splitlines()


@pytest.mark.parametrize("name", VALUES)
def test_old_saves_load_as_the_values_they_held(name):
    assert [loads(line, variants=[COUNTING]) for line in lines(name)] == VALUES[name]


@pytest.mark.parametrize("name", VALUES)
def test_the_same_value_gives_the_same_text_as_it_always_did(name):
    assert [dumps(value) for value in VALUES[name]] == lines(name)


def test_every_kind_of_value_has_an_old_save():
    assert {path.name for path in FOLDER.iterdir()} == set(VALUES)
    assert {json.loads(line)["type"] for name in VALUES for line in lines(name)} == set(CLASSES)
