import json
from importlib.metadata import version
from pathlib import Path

import attrs
import pytest

from dicegames import crawl, duel, from_data, tower


def rules_of(run, flags):
    return from_data(json.loads(run(f"simulate {flags} --games 1 --json").out)["rules"])


def test_rules_change_the_preset(run):
    flags = "crawl --rule levels=1 --preset EVEN --rule refill=yes --rule max-life=9"
    assert rules_of(run, flags) == attrs.evolve(crawl.EVEN, levels=1, refill=True, max_life=9)


def test_false_is_false(run):
    flags = "duel --rule survivor_wins=False --rule late_showdown=true"
    assert rules_of(run, flags) == duel.Rules(late_showdown=True)


def test_a_board_and_the_rules_that_it_needs_are_applied_together(run):
    Path("board.csv").write_bytes("размер;30\nоткуда;куда\n1;12\n".encode("cp1251"))
    rules = rules_of(
        run, "tower --board board.csv --encoding cp1251 --rule start=0 --rule overshoot=stay"
    )
    assert rules == tower.Rules(board=tower.Board({1: 12}, 30), start=0, overshoot="stay")


@pytest.mark.parametrize("command", ["watch", "odds", "simulate", "play"])
@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("tower --encoding cp1251", "Pass --board FILE too"),
        ("duel --rule lives=3", "Its rules are: skulls, potions"),
        ("tower --preset even", "Its presets are: default, classic."),
        ("tower --rule players=9", "from 2 to 8, not 9"),
        ("tower --rule players=two", "not 'two'"),
        ("tower --rule chain=maybe", "True or False"),
        ("tower --rule dice=1 --rule dice=2", "given twice"),
        ("tower --rule board=bad.csv", "--board FILE"),
        ("duel --board bad.csv", "--board is for tower"),
        ("tower --board bad.csv", "bad.csv: The board cannot be read, at line 2"),
        ("tower --board missing.csv", "Cannot read 'missing.csv'"),
        ("tower --board .", "Cannot read '.'"),
    ],
)
def test_a_bad_option_says_what_would_work(run, command, flags, message):
    Path("bad.csv").write_text("3,21\n40,\n")
    status, out, err = run(f"{command} {flags}")
    assert (status, out) == (1, "")
    assert message in err


def test_the_remedy_for_a_jump_from_the_start_is_a_flag(run):
    Path("board.csv").write_text("1,38")
    assert "Pass --rule start=0 " in run("odds tower --board board.csv").err
    assert run("odds tower --board board.csv --rule start=0").status == 0


def test_version_prints_the_installed_version(run):
    assert run("--version") == (0, f"dicegames {version('dicegames')}\n", "")


def test_a_file_past_the_size_limit_is_refused_rather_than_cut_short(run):
    Path("huge.csv").write_text("3,21" + " " * 2**24)
    assert "16 MiB" in run("odds tower --board huge.csv").err


@pytest.mark.parametrize(
    "command",
    [
        "watch chess",
        "watch tower --rule players",
        "watch duel --lang fr",
        "simulate duel --games 0",
        "simulate duel --jobs -1",
        "play duel --humans 0",
        pytest.param("watch duel --seed " + "9" * 5000, id="a huge seed"),
    ],
)
def test_wrong_usage_exits_with_2(run, command):
    status, out, err = run(command)
    assert (status, out) == (2, "")
    assert "usage: dicegames" in err
