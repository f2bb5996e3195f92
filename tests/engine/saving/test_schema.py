import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from dicegames import InvalidDataError, crawl, duel, from_data, testing, to_data, tower
from tests.saves.samples import ALL, COUNTING, FIGHT, VALUES, damaged
from tests.saves.schema import PATH, schema

SCHEMA = json.loads(PATH.read_text("ascii"))
VALIDATOR = Draft202012Validator(SCHEMA)


def test_the_published_schema_is_current():
    assert schema() == SCHEMA, "Write it again with: python tests/saves/schema.py"


def test_the_schema_is_valid_json_schema():
    Draft202012Validator.check_schema(SCHEMA)


def test_a_save_of_every_kind_validates():
    for value in ALL:
        VALIDATOR.validate(to_data(value))


@pytest.mark.parametrize("game", [tower, duel, crawl], ids=lambda game: game.name)
@settings(max_examples=15)
@given(data=st.data())
def test_saves_of_real_games_validate(game, data):
    record = data.draw(testing.records(game))
    for value in record, record.state, game.view(record.state), *record.events[-3:]:
        VALIDATOR.validate(to_data(value))


@pytest.mark.parametrize(
    ("value", "changes"),
    [
        (FIGHT, {"type": "duel.State"}),
        (FIGHT, {"format": 2}),
        (FIGHT, {"surplus": 1}),
        (FIGHT, {"life": 101}),
        (FIGHT, {"life": True}),
        (FIGHT, {"life": "1"}),
        (FIGHT, {"ply": 2**53}),
        (FIGHT, {"over": 0}),
        (FIGHT, {"phase": "lot"}),
        (FIGHT, {"pending": 0}),
        (FIGHT, {"coins": ["skull"]}),
        (FIGHT, {"bag": {"key": 1}}),
        (FIGHT, {"extra": [0.5]}),
        (FIGHT, {"extra": {"int": "12"}}),
        (VALUES["duel.jsonl"][1], {"players": []}),
        (VALUES["duel.jsonl"][-1], {"game": "tower"}),
        (VALUES["duel.jsonl"][-1], {"moves": [[]]}),
        (VALUES["duel.jsonl"][-1], {"moves": [[6]]}),
        (VALUES["duel.jsonl"][-1], {"moves": [["roll", 0]]}),
        (VALUES["shared.jsonl"][-1], {"seed": "-1"}),
    ],
    ids=lambda each: str(each) if isinstance(each, dict) else type(each).__name__,
)
def test_a_damaged_save_neither_validates_nor_loads(value, changes):
    data = to_data(value) | changes
    assert not VALIDATOR.is_valid(data)
    with pytest.raises(InvalidDataError):
        from_data(data)


def test_whatever_loads_also_validates():
    rng, loaded = Random(0), 0
    for value in ALL * 40:
        data = damaged(to_data(value), rng)
        try:
            from_data(data, variants=[COUNTING])
        except InvalidDataError:
            continue
        VALIDATOR.validate(data)
        loaded += 1
    assert loaded > 50
