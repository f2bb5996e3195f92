"""The manual's test vectors hold for the library and for its port, docs/examples/dice.js."""

import itertools
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from dicegames import Seeded

DOCS = Path(__file__).parents[2] / "docs"
ROWS = re.findall(r"^\|(?: -?\d+ \|){5}$", (DOCS / "dice.md").read_text("utf-8"), re.MULTILINE)
VECTORS = [tuple(map(int, row.strip("|").split("|"))) for row in ROWS]

needs_node = pytest.mark.skipif(
    not shutil.which("node") and not os.environ.get("CI"), reason="node is not installed"
)


def node(calls):
    """Return the whole numbers that these calls of the port give."""
    script = (DOCS / "examples" / "dice.js").read_text("utf-8")
    script += "".join(f"console.log(String(await {call}));\n" for call in calls)
    printed = subprocess.run(
        ["node", "--input-type=module"],
        input=script,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout
    return list(map(int, printed.split()))


def test_the_library_gives_the_manuals_vectors():
    assert len(VECTORS) == 8
    for seed, sides, ply, index, face in VECTORS:
        assert Seeded(seed).roll(sides, ply, index) == face


@needs_node
def test_the_port_gives_the_manuals_vectors():
    calls = [f"roll({seed}n, {sides}, {ply}, {index})" for seed, sides, ply, index, _ in VECTORS]
    assert node(calls) == [face for *_, face in VECTORS]


@needs_node
def test_the_port_rolls_seeds_and_forks_as_the_library_does():
    wanted = {}
    for seed in 0, 42, -1, 2**63, 2**64 + 5:
        for place in itertools.product([1, 6, 2**32], [-1, 0, 99_999], [-1, 0, 1, 998]):
            wanted[f"roll({seed}n, ...{list(place)})"] = Seeded(seed).roll(*place)
        for label in 7, -7, "7", "x":
            wanted[f"fork({seed}n, {json.dumps(label)})"] = Seeded(seed).fork(label).seed
    for text in "", "hello", "башня 🐙":
        wanted[f"seedOf({json.dumps(text)})"] = Seeded(text).seed
    assert node(wanted) == list(wanted.values())
