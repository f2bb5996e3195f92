import errno
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from dicegames._cli import main
from dicegames._cli.console import quoted

COMMAND = [sys.executable, "-m", "dicegames"]
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX streams")


@on_posix
@pytest.mark.parametrize("command", ["watch tower", "odds tower", "play tower"])
def test_a_closed_pipe_ends_the_command_quietly(command):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        COMMAND + command.split(), input=b"\n", stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_an_error_of_one_line():
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, "odds", "tower"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"dicegames: No space left on device.\n")


@on_posix
def test_closed_streams_are_like_empty_ones():
    done = subprocess.run(
        ["sh", "-c", '"$@" <&- >&-', "sh", *COMMAND, "play", "duel"], stderr=subprocess.PIPE
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_bytes_that_are_not_text_are_nonsense_like_any_other():
    done = subprocess.run([*COMMAND, "play", "duel"], input=b"\xff\xfe\0\n", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"not a move" in done.stdout


def test_an_ascii_terminal_can_play_without_the_tokens(terminal):
    child = terminal("play tower", encoding="ascii")
    child.expect_exact(")> ")
    child.sendline("q")
    status, screen = child.finish()
    assert status == 0
    assert ">  ? Octopus  cell 1" in screen


def test_an_ascii_terminal_is_told_that_it_has_no_russian(terminal):
    status, screen = terminal("watch duel --lang ru", encoding="ascii").finish()
    assert status == 0
    assert "has no Russian" in screen


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 1)])
def test_an_invalid_argument_is_a_closed_pipe_on_windows_alone(monkeypatch, platform, status):
    with open("out.txt", "w") as out, monkeypatch.context() as patch:
        refuse = Mock(side_effect=OSError(errno.EINVAL, "Invalid argument"))
        patch.setattr(sys, "stdout", Mock(write=refuse, fileno=out.fileno, encoding="utf-8"))
        patch.setattr(sys, "platform", platform)
        assert main(["watch", "duel"]) == status


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        (r"--resume=C:\игры\game.json", r"--resume=C:\игры\game.json"),
        ("--resume=my game.json", '"--resume=my game.json"'),
        ("--resume=tom's&(1).json", '"--resume=tom\'s&(1).json"'),
        ('--seed=a \\"b\\', r'"--seed=a \\\"b\\"'),
    ],
)
def test_windows_gets_double_quotes_where_any_are_needed(monkeypatch, word, typed):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert quoted(word) == typed


def test_the_hint_to_resume_is_quoted_for_windows(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        out = run(["play", "tower", "--save", "my game.json"]).out
    assert out.endswith('dicegames play tower "--resume=my game.json"\n')


CODES = "\x1b[2J\x9b\x07\r\u202e"
LOUD_GAME = f"""
import attrs
from tests.examples import plain_pig as pig
from dicegames import Option, Roll, tower, variant

CODES = {CODES!r}

@attrs.frozen
class Shout:
    def __str__(self):
        return "shout" + CODES

class Loud(tower.Referee):
    mood = Option("calm", choices=["calm", CODES])

    def actions(self):
        return [Roll(), Shout()]

    def act(self, action):
        self.tell(Shout())
        self.move(self.throw() if action == Roll() else (1,))

game = variant(tower, Loud, name=CODES)

def fail(*_):
    raise RuntimeError(CODES)

broken = variant(pig, name="broken", step=fail)
globals()[CODES] = lambda state, actions, rng: actions[-1]
"""


@on_posix
@pytest.mark.parametrize(
    "command",
    [
        "watch duel --CODES",
        "watch duel CODES\n",
        "CODES",
        "watch CODES",
        "watch CODES:CODES",
        "watch mine:CODES.CODES",
        "watch duel --preset CODES",
        "watch duel --rule CODES=CODES",
        "watch tower --board CODES",
        "review CODES\n",
        "play tower --save CODES.json",
        "play tower --resume loud.json",
        "review loud.json --game mine:game",
        "play mine:game --resume loud.json --seed CODES",
        "watch mine:game --rule mood=wild",
        "watch mine:game --rule CODES=1",
        "watch mine:broken",
        "simulate duel --games 20 --seed 1 --bots mine:fail",
        "simulate mine:game --games 1 --board small.json --bots mine:CODES",
        "grade mine:game --games 1 --board small.json --bot mine:CODES",
    ],
)
def test_no_text_of_a_user_sends_codes_to_the_terminal(run, own_module, command):
    own_module(LOUD_GAME)
    Path("small.json").write_text('{"size": 6, "jumps": {"2": 4}}')
    Path(f"{CODES}\n").write_text("no save")
    run("play mine:game --board small.json --save loud.json")
    _, out, err = run(command.replace("CODES", CODES).split(" "), "h\nwhat\n\n")
    assert "\\x1b" in out + err
    assert (out + err).replace("\n", "").isprintable()
    assert "\\u202e\n:" not in err
