import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from dicegames import Record, loads
from dicegames._cli import files, main

ENTER = "\n"
OLD_SAVE = Path(__file__).parent / "duel-format-1.json"


def saved(name):
    return loads(Path(name).read_bytes(), Record)


def test_a_write_that_fails_leaves_the_last_save_whole(run, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    shutil.copy(OLD_SAVE, "game.json")
    monkeypatch.setattr(os, "fsync", full)
    status, _, err = run("play duel --resume game.json", ENTER)
    assert (status, os.listdir()) == (1, ["game.json"])
    assert "No space left" in err
    assert Path("game.json").read_bytes() == OLD_SAVE.read_bytes()


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_a_save_keeps_its_link_and_its_mode(run):
    Path("real.json").touch(0o600)
    Path("game.json").symlink_to("real.json")
    run("play tower --save game.json", ENTER)
    assert len(saved("real.json").moves) == 2
    assert Path("real.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(os.name != "posix", reason="needs links")
@pytest.mark.parametrize("target", ["notes.txt", "nowhere/../notes.txt", "notes.txt/", "link"])
def test_no_link_leads_to_overwriting_a_file(run, target):
    Path("notes.txt").write_text("mine")
    os.symlink(target, "link")
    assert run("play tower --save link", ENTER).status == 1
    assert Path("notes.txt").read_text() == "mine"
    assert os.readlink("link") == target


@pytest.fixture
def waiting(monkeypatch, capsys):
    """Run a command that waits at its first prompt while something else happens."""

    def run(command, meanwhile, answers):
        def typed():
            meanwhile()
            capsys.readouterr()
            yield from [*answers, "q"]

        lines = typed()

        def answer(prompt):
            monkeypatch.setattr("builtins.input", real_input)
            line = next(lines)
            monkeypatch.setattr("builtins.input", answer)
            return line

        real_input = input
        monkeypatch.setattr("builtins.input", answer)
        assert main(command.split()) == 0
        return capsys.readouterr().out

    return run


def test_two_games_resumed_from_one_file_both_keep_their_moves(run, waiting):
    resume = "play tower --resume game.json"
    run("play tower --seed 0 --save game.json", ENTER)
    Path("game-2.json").write_text("mine")
    out = waiting(resume, lambda: run(resume, ENTER * 8), ["", ""])
    assert len(saved("game.json").moves) == 18
    assert len(saved("game-3.json").moves) == 6
    assert Path("game-2.json").read_text() == "mine"
    assert out.count("has changed game.json, so this game goes on in game-3.json.") == 1
    assert out.endswith("--resume=game-3.json\n")


def test_a_second_look_at_a_game_is_no_change(run, waiting):
    resume = "play tower --resume game.json"
    run("play tower --seed 0 --save game.json", ENTER)
    waiting(resume, lambda: run(resume), [""])
    assert os.listdir() == ["game.json"]
    assert len(saved("game.json").moves) == 4


def test_leaving_saves_a_game_whose_file_was_replaced(run, waiting):
    run("play tower --seed 0 --save game.json", ENTER)
    waiting("play tower --resume game.json", lambda: Path("game.json").write_text("mine"), [])
    assert Path("game.json").read_text() == "mine"
    assert len(saved("game-2.json").moves) == 2


def test_a_file_that_was_deleted_is_written_again(waiting):
    waiting("play tower --save game.json", lambda: os.remove("game.json"), [""])
    assert os.listdir() == ["game.json"]


def test_of_two_writes_at_the_same_moment_neither_is_lost(monkeypatch):
    both, replace = threading.Barrier(2), os.replace

    def replace_together(*paths):
        try:
            both.wait(timeout=0.2)
        except threading.BrokenBarrierError:  # The other is kept out, as it should be.
            pass
        finally:
            replace(*paths)

    monkeypatch.setattr(os, "replace", replace_together)
    saves = [files.SaveFile("game.json", None, b"") for _ in "ab"]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(files.SaveFile.write, saves, "ab"))
    assert sorted(path.read_text() for path in Path().iterdir()) == ["a", "b"]


def test_a_draft_that_a_crash_left_loses_no_game(run):
    run("play tower --seed 0 --save game.json", ENTER)
    Path(".game.json.tmp").write_text("half")
    out = run("play tower --resume game.json", ENTER).out
    assert (len(saved("game.json").moves), len(saved("game-2.json").moves)) == (2, 4)
    assert Path(".game.json.tmp").read_text() == "half"
    assert out.endswith("--resume=game-2.json\n")
