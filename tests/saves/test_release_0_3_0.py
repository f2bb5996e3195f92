"""Saves that 0.3.0 wrote. They are what users have, so they are never rewritten.

Each line of games.jsonl has a record, its last state alone, and how 0.3.0 played on from there
with `bots.random` and the line's seed: the `rest` of the moves, and the state at the `end`.
"""

import json
from pathlib import Path

import pytest

from dicegames import Record, Seeded, bots, dumps, from_data, loads, to_data
from tests.saves.stored_rules import GAMES

FOLDER = Path(__file__).parent / "release-0.3.0"
LINES = [json.loads(line) for line in (FOLDER / "games.jsonl").read_text("ascii").splitlines()]
every_line = pytest.mark.parametrize("line", LINES, ids=[line["why"] for line in LINES])


@every_line
def test_a_record_opens_whole_and_plays_on_as_it_did(line):
    assert len(line["record"]["checksums"]) == 4 * len(line["record"]["moves"])
    record = from_data(line["record"], Record, variants=GAMES)
    assert record.state == from_data(line["state"])
    ended = record.play(bots.random, Seeded(line["seed"]))
    assert to_data(ended)["moves"] == line["record"]["moves"] + line["rest"]
    assert ended.state == from_data(line["end"])
    assert loads(dumps(ended), variants=GAMES) == ended


@every_line
def test_a_state_alone_opens_and_plays_on_as_it_did(line):
    game = next(game for game in GAMES if game.name == line["record"]["game"])
    ended = Record(game, from_data(line["state"])).play(bots.random, Seeded(line["seed"]))
    assert to_data(ended)["moves"] == line["rest"]
    assert ended.state == from_data(line["end"])


@pytest.mark.parametrize("name", ["crawl", "gift", "toll"])
def test_a_save_of_the_terminal_opens_with_every_move(name):
    text = (FOLDER / f"terminal-{name}.json").read_text("ascii")
    record = loads(text, Record, variants=GAMES)
    assert to_data(record)["moves"] == json.loads(text)["moves"]
    assert "987654321" not in dumps(record)
    record.verify(Seeded(987654321))
    assert record.play(bots.random, Seeded(987654321)).state.over
