import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from pydantic import BaseModel, TypeAdapter, ValidationError

import dicegames
from dicegames import Record, Seeded, bots, crawl, duel, play, to_data, tower, variant

RECORD = play(crawl, bots.random, Seeded(1))
VALUES = [
    *(tower.new(), tower.CLASSIC, tower.CLASSIC.board, duel.Rules(), duel.Pick(1), Seeded(1)),
    *(RECORD, RECORD.start, crawl.view(RECORD.start), RECORD.events[0]),
    variant(tower, name="mine").new(),
]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_pydantic_reads_and_writes_a_value_as_its_save(value):
    adapter = TypeAdapter(type(value))
    assert adapter.dump_python(value) == to_data(value)
    assert (
        adapter.validate_json(adapter.dump_json(value)) == adapter.validate_python(value) == value
    )
    assert adapter.json_schema()["type"] == "object"


def test_a_union_is_read_by_its_tag():
    adapter = TypeAdapter(list[crawl.Event])
    assert adapter.validate_json(adapter.dump_json([*RECORD.events])) == [*RECORD.events]
    with pytest.raises(ValidationError, match=r"duel\.Tied"):
        adapter.validate_python([to_data(duel.Tied())])


def test_fastapi_takes_and_returns_a_state():
    class Body(BaseModel):
        state: tower.State
        record: Record | None = None

    app = FastAPI()

    @app.post("/roll")
    def roll(body: Body) -> tower.State:
        return tower.step(body.state, tower.Roll(), Seeded(1))[0]

    client, data = TestClient(app), to_data(tower.new())
    after, _ = tower.step(tower.new(), tower.Roll(), Seeded(1))
    assert client.post("/roll", json={"state": data}).json() == to_data(after)
    assert client.get("/openapi.json").status_code == 200
    assert client.post("/roll", json={"state": data | {"ply": "1"}}).status_code == 422


def test_render_is_an_attribute_of_the_package():
    assert dicegames.__getattr__("render").text(tower.new())


def test_pydantic_can_leave_out_a_field_of_a_state():
    data = TypeAdapter(crawl.State).dump_python(RECORD.start, exclude={"coins"})
    assert data == {key: value for key, value in to_data(RECORD.start).items() if key != "coins"}
