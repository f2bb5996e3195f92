import json
import sys
from pathlib import Path

import pytest

from dicegames import bots, crawl, study, sweep

RULES = crawl.Rules(levels=1, monsters=1)
COMMAND = "study crawl --rule levels=1 --rule monsters=1 --games 10 --seed 4"


def test_a_study_prints_what_the_function_gives_and_draws_it(run):
    found = study(crawl, RULES, games=10, seed=4, bot=bots.random)
    assert run(f"{COMMAND} --bot random --plot a.svg") == (0, f"Seed: 4\n{found}\n", "")
    assert "Win rate" in Path("a.svg").read_text("utf-8")


def test_vary_takes_ranges_and_lists_and_json_has_the_rows(run):
    status, out, _ = run(f"{COMMAND} --vary life=0..1 --vary refill=yes,no --json --jobs 2")
    found = sweep(crawl, {"life": [0, 1], "refill": [True, False]}, RULES, games=10, seed=4)
    assert (status, json.loads(out)["rows"]) == (0, found.rows())


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--vary lives=1..2", "no rule 'lives'"),
        ("--vary life=3..1", "two rising numbers"),
        ("--vary refill=no..yes", "two rising numbers"),
        ("--vary life=1,x", "life must be a whole number, not 'x'"),
        ("--vary life=1..99999999999999999999", "at most 1,000 combinations"),
        ("--vary levels=1,2", "levels is given twice"),
        ("--vary life=1 --vary life=2", "life is given twice"),
        ("--vary life=0", "life must be a whole number from 1"),
        ("--plot notes.txt", "--plot must be a .png"),
        ("--plot missing/a.png", "a folder that exists"),
        ("--plot a.png --vary life=1,2 --vary meat=1,2 --vary traps=1,2", "one or two options"),
    ],
)
def test_a_mistake_is_named_before_any_game_is_played(run, flags, message):
    status, out, err = run(f"{COMMAND} {flags}")
    assert (status, out) == (1, "")
    assert message in err


def test_a_plot_that_cannot_be_written_does_not_lose_the_table(run):
    Path("a.png").mkdir()
    status, out, err = run(f"{COMMAND} --plot a.png")
    assert status == 1
    assert "seat 0 wins" in out
    assert "Cannot write 'a.png'" in err


def test_without_matplotlib_the_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    status, out, err = run(f"{COMMAND} --plot a.png")
    assert (status, out) == (1, "")
    assert "dicegames[plot]" in err
    assert "Traceback" not in err
