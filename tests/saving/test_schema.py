import json
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from dicegames import InvalidDataError, crawl, duel, from_data, testing, to_data, tower
from tests.saves.samples import ALL, COUNTING, FIGHT, FOLDER, VALUES, damaged
from tests.saves.schema import PATH, schema

SCHEMA = json.loads(PATH.read_text("ascii"))
VALIDATOR = Draft202012Validator(SCHEMA)


def test_the_published_schema_is_current():
    assert schema() == SCHEMA, "Write it again with: python tests/saves/schema.py"


def test_the_schema_is_valid_json_schema():
    Draft202012Validator.check_schema(SCHEMA)


def part(name):
    return Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": SCHEMA["$defs"]})


def test_the_stored_saves_validate_under_the_names_of_their_tags():
    lines = [line for path in FOLDER.iterdir() for line in path.read_text("ascii").splitlines()]
    assert len(lines) >= len(ALL)
    for data in map(json.loads, lines):
        VALIDATOR.validate(data)
        part(data["type"]).validate(data)


def test_the_other_names_that_clients_refer_to_stay():
    inner = "tower.Board", "duel.Player", "crawl.Bag"
    inner += tuple(
        f"{game}.{kind}" for game in ("tower", "duel", "crawl") for kind in ("Rules", "State")
    )
    assert SCHEMA["$defs"].keys() >= {"extra", *(f"{name}.fields" for name in inner)}


@pytest.mark.parametrize("game", [tower, duel, crawl], ids=lambda game: game.name)
@pytest.mark.parametrize("union", ["Action", "Event"])
def test_a_union_takes_the_classes_of_its_game_and_no_others(game, union):
    kinds, validator = getattr(game, union), part(f"{game.name}.{union}")
    taken = {type(value) for value in ALL if validator.is_valid(to_data(value))}
    assert taken == set(get_args(kinds) or [kinds])


def test_every_definition_is_described_without_markup():
    assert all(each["description"] for each in SCHEMA["$defs"].values())
    assert "`" not in json.dumps(SCHEMA)


@pytest.mark.parametrize("game", [tower, duel, crawl], ids=lambda game: game.name)
def test_the_options_are_described_and_their_defaults_make_the_default_rules(game):
    options = dict(SCHEMA["$defs"][f"{game.name}.Rules"]["properties"])
    tags = {name: options.pop(name)["const"] for name in ("type", "format")}
    assert all(option["description"] for option in options.values())
    assert (
        from_data(tags | {name: each["default"] for name, each in options.items()}) == game.Rules()
    )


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
        (FIGHT, {"pending": "3"}),
        (FIGHT, {"coins": ["skull"]}),
        (FIGHT, {"bag": {"key": 1}}),
        (FIGHT, {"extra": [0.5]}),
        (FIGHT, {"extra": {"int": "12"}}),
        (VALUES["duel.jsonl"][1], {"players": []}),
        (VALUES["duel.jsonl"][-1], {"game": "tower"}),
        (VALUES["duel.jsonl"][-1], {"moves": [[]]}),
        (VALUES["duel.jsonl"][-1], {"moves": [[6]]}),
        (VALUES["duel.jsonl"][-1], {"moves": [["roll", 0]]}),
        (VALUES["duel.jsonl"][-1], {"moves": [["roll", "6"]]}),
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
