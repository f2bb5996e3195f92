"""The schema of saves in a TypeScript client's own tools, which come from npm."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from crawl_rules import SecretTrap, Sword, Tough
from duel_rules import FaceDown, Thief

from dicegames import Seeded, bots, crawl, duel, dumps, play, to_data, tower, variant
from tests.saves.samples import FOLDER
from tests.saves.schema import PATH

TOOLS = "ajv@8.20.0", "json-schema-to-typescript@16.0.0", "typescript@7.1.2"
MANUAL = Path(__file__).parents[2] / "docs" / "server.md"
VALIDATE = """
const Ajv = require("ajv/dist/2020");
const validate = new Ajv({ strict: true }).compile(require("./save.schema.json"));
console.log(JSON.stringify(require("./saves.json").map((save) => validate(save))));
"""


def run(folder, program, *arguments):
    path = shutil.which(program)
    assert path, f"These tests need {program} on the PATH. It comes with Node.js."
    return subprocess.run([path, *arguments], cwd=folder, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """A folder with the tools, the schema and the types that are made from it."""
    folder = tmp_path_factory.mktemp("client")
    shutil.copy(PATH, folder)
    (folder / "package.json").write_text("{}")
    run(folder, "npm", "install", "--ignore-scripts", "--no-audit", *TOOLS).check_returncode()
    run(folder, "npx", "--no", "json2ts", "save.schema.json", "save.d.ts").check_returncode()
    return folder


@pytest.fixture(scope="module")
def saves():
    """The stored saves, and all that can be saved of some whole games, with house rules too."""
    texts = [line for path in FOLDER.iterdir() for line in path.read_text("ascii").splitlines()]
    hard, dark = (
        variant(crawl, Tough, Sword, SecretTrap, name="hard"),
        variant(duel, FaceDown, Thief, name="dark"),
    )
    games = {tower: None, duel: None, crawl: crawl.EVEN, dark: None, hard: hard.Rules(blows=3)}
    for game, rules in games.items():
        record = play(game, bots.random, Seeded(1), rules)
        events = [each for each in record.events if type(each).__module__.startswith("dicegames")]
        texts += map(dumps, [record, record.start, record.state, game.view(record.start), *events])
        texts += (json.dumps(to_data(record.view(seat))) for seat in (0, None))
    return texts


def type_errors(client, source):
    """Compile a module that imports from "./save", and return the numbers of its faulty lines."""
    (client / "main.ts").write_text(source, "utf-8")
    done = run(client, "npx", "--no", "--", "tsc", "--strict", "--noEmit", "main.ts")
    lines = {int(number) for number in re.findall(r"^main\.ts\((\d+),", done.stdout, re.MULTILINE)}
    assert bool(lines) == bool(done.returncode), done.stdout + done.stderr
    return sorted(lines)


def test_ajv_in_strict_mode_takes_real_saves_and_refuses_damaged_ones(client, saves):
    record = json.loads(dumps(play(duel, bots.random, Seeded(0))))
    damage = {"moves": [[6]]}, {"moves": [["roll", "6"]]}, {"game": "tower"}, {"format": 2}
    cases = [*map(json.loads, saves), *(record | each for each in damage)]
    (client / "saves.json").write_text(json.dumps(cases))
    done = run(client, "node", "--eval", VALIDATE)
    assert done.stderr == ""
    assert json.loads(done.stdout) == [True] * len(saves) + [False] * len(damage)


def test_each_real_save_has_the_type_that_its_tag_names(client, saves):
    source = ['import type * as save from "./save";']
    for number, text in enumerate(saves):
        name = re.sub(r"(?:^|\.)(.)", lambda first: first[1].upper(), json.loads(text)["type"])
        source.append(f"const save{number}: save.{name} = {text};")
    assert type_errors(client, "\n".join(source)) == []


def test_the_types_refuse_what_is_wrong(client):
    record = dumps(play(duel, bots.random, Seeded(0)))
    source = [
        'import type * as save from "./save";',
        f"const record: save.DuelRecord = {record};",
        f"const took: save.DuelEvent = {dumps(duel.Took(0, 1, 'key'))};",
        f"const pick: save.DuelAction = {dumps(duel.Pick(1))};",
        "const life: number = record.start.players[1].life;",
        "const text: number = record.moves[0][0];",
        'const phase: typeof record.start.phase = "fight";',
        f"const otherGame: save.TowerRecord = {record};",
        f"const otherEvent: save.TowerEvent = {dumps(duel.Took(0, 1, 'key'))};",
        f"const otherAction: save.CrawlAction = {dumps(duel.Pick(1))};",
        "const seen = (view: save.DuelRecordView): number => view.state.players[0].life;",
        "const said = (view: save.DuelRecordView): string => view.moves[0].action;",
    ]
    assert type_errors(client, "\n".join(source)) == [6, 7, 8, 9, 10, 12]


def test_the_manuals_example_compiles_and_must_handle_every_event(client):
    (source,) = re.findall(r"```typescript\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    assert type_errors(client, source) == []
    assert type_errors(client, source.replace('case "tower.Fell":', ""))
