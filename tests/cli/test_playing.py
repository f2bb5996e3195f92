import json
import os
import re
import shlex
import shutil
import signal
from pathlib import Path
from unittest.mock import Mock

import attrs
import pytest

from dicegames import Record, Script, Seeded, bots, crawl, duel, dumps, loads, play, render, tower
from dicegames._cli.phrases import PHRASES

ENTER = "\n"
# At any prompt of any game, one of these answers is a move.
ANYTHING = "".join(f"{answer}\n" for answer in ["", *range(30)])
OLD_SAVE = Path(__file__).parent / "duel-format-1.json"
OWN_SAVE = Path(__file__).parent / "tower-format-1.json"


def saved(name="game.json"):
    return loads(Path(name).read_bytes(), Record)


@pytest.mark.parametrize("game", ["tower", "duel", "crawl"])
def test_a_person_plays_to_the_end_on_a_terminal(terminal, game):
    child = terminal(f"play {game} --seed 3 --save game.json")
    while (found := child.expect([r"\(Enter", r"\((?:card|coin)", "The game is over"])) < 2:
        child.expect_exact(")> ")
        if found:
            child.sendline("what")
            child.expect(r"You can type: (\d+)\D.*\)> ")
        child.sendline(child.match[1] if found else "")
    if game == "tower":
        child.expect(r"Standings:\s+1\. \w+\s+2\. \w+\s+Play on for places")
        child.sendline("n")
    assert child.finish()[0] == 0
    assert saved().state.over


@pytest.mark.parametrize(("key", "status"), [("c", -signal.SIGINT), ("d", 0)])
def test_ctrl_c_and_ctrl_d_leave_a_save_and_say_how_to_go_on(terminal, key, status):
    child = terminal("play tower --seed 0 --save game.json")
    child.expect_exact(")> ")
    child.sendline()
    child.expect_exact(")> ")
    assert len(saved().moves) == 2
    child.sendcontrol(key)
    ended, screen = child.finish()
    assert ended == status
    assert screen.rstrip().endswith("dicegames play tower --resume=game.json")
    assert os.listdir() == ["game.json"]


def test_russian_is_spoken_and_understood_on_a_terminal(terminal):
    child = terminal("play tower --lang ru --seed 0")
    for answer, reply in ("П", "Шансы"), ("ерунда", "невозможен"), ("", "Лиса"), ("о", "отменён"):
        child.expect_exact("Осьминог (Enter: бросить)> ")
        child.sendline(answer)
        child.expect_exact(reply)
    child.sendline("в")
    assert child.finish()[0] == 0


def test_every_phrase_is_translated():
    assert all(re.search("[а-я]", phrase) for phrase in PHRASES["ru"])


def test_the_game_is_the_one_that_the_seed_names(run):
    run("play tower --seed 0 --rule players=4 --save game.json", ENTER * 200)
    assert saved().events == play(tower, bots.random, Seeded(0), tower.Rules(players=4)).events


def test_people_take_turns_and_tower_grows_to_seat_them(run):
    out = run("play tower --humans 3", ENTER * 3).out
    assert re.findall(r"(\w+) \(Enter", out) == ["Octopus", "Fox", "Turtle", "Octopus"]


@pytest.mark.parametrize("nonsense", ["what", "-1", "²", "9" * 5000, "flip:"], ids=len)
def test_nonsense_asks_again_and_changes_nothing(run, nonsense):
    status, out, _ = run("play crawl --save game.json", f"{nonsense}\n FLIP:5 \n")
    assert status == 0
    assert out.count("not a move") == 1
    assert [move.action for move in saved().moves] == [crawl.Flip(5)]


@pytest.mark.parametrize("lang", PHRASES)
@pytest.mark.parametrize(
    ("move", "reason"),
    [("14", "enclosed"), ("99", "empty_slot"), ("e", "no_meat"), ("", "flip_due")],
)
def test_an_illegal_move_gets_the_librarys_reason(run, move, reason, lang):
    out = run(f"play crawl --save game.json --lang {lang}", f"{move}\nflip 3\n").out
    assert render.explain(reason, lang) in out
    assert [move.action for move in saved().moves] == [crawl.Flip(3)]


@pytest.mark.parametrize("game", ["tower", "duel", "crawl --rule levels=1"])
def test_a_game_in_russian_has_no_english_but_the_name_of_a_key(run, game):
    typed = f"что\n14\nп\nо\n{ANYTHING * 60}"
    out = run(f"play {game} --lang ru --seed 3", typed).out
    assert "Такой ход невозможен" in out
    assert "Игра окончена" in out
    assert set(re.findall("[A-Za-z]{2,}", out)) <= {"Enter"}


@pytest.mark.parametrize("game", ["tower", "duel", "crawl"])
def test_the_last_table_is_shown_and_the_win_announced_once(run, game):
    out = run(f"play {game} --seed 3 --save game.json", ANYTHING * 60).out
    assert saved().state.winner is not None
    assert len(re.findall(r"wins(?! only)", out)) == 1
    again = run(f"play {game} --resume game.json").out
    assert "already over" in again
    assert render.text(saved().state) in out.rpartition("The game is over.")[2]
    assert render.text(saved().state) in again


def test_two_deaths_are_told_as_such(run):
    assert run("play duel --seed rainy", ANYTHING * 30).out.count("Both are dead") == 1


def test_after_a_tie_for_second_place_the_last_of_four_is_fourth(run):
    start = attrs.evolve(tower.new(tower.Rules(players=4)), cells=(99, 50, 7, 50))
    Path("game.json").write_text(dumps(Record(tower, start)))
    out = run("play tower --resume game.json", ENTER).out
    assert "Standings:\n1. Octopus\n2. Fox, Eagle\n4. Turtle\n" in out


def test_ctrl_z_leaves_like_the_end_of_input(run):
    status, out, _ = run("play tower --save game.json", "\n\x1a\n\n")
    assert (status, len(saved().moves)) == (0, 2)
    assert "not a move" not in out


def test_ctrl_c_gives_up_a_slow_hint_and_not_the_game(run, monkeypatch):
    monkeypatch.setattr("dicegames.advice", Mock(side_effect=KeyboardInterrupt))
    assert run("play crawl --save game.json", "h\n3\n").status == 0
    assert [move.action for move in saved().moves] == [crawl.Flip(3)]


def test_e_eats(run):
    coins = sorted(crawl.new(None, Seeded(0)).coins, key=lambda coin: coin != "meat")
    Path("game.json").write_text(dumps(Record(crawl, crawl.new(coins=coins))))
    assert "e: eat" in run("play crawl --resume game.json", "0\ne\n").out
    assert [move.action for move in saved().moves] == [crawl.Flip(0), crawl.Eat()]


def test_a_hint_in_tower_shows_the_cells_ahead(run):
    assert "Roll 3 (17%): cell 4 -> 23" in run("play tower", "h\n").out


def test_a_hint_gives_the_odds_and_nothing_of_the_hidden_coins(run):
    first, second = (run(f"play crawl --seed {seed} --rule levels=1", "?\n").out for seed in "12")
    assert first.splitlines()[1:] == second.splitlines()[1:]
    assert "Traveller 22.25%" in first


def test_a_hint_past_the_limit_does_not_end_the_game(run):
    command = "play crawl --rule meat=400 --rule monsters=400 --save game.json"
    status, out, _ = run(command, "h\n0\n")
    assert status == 0
    assert "too large for exact odds" in out
    assert len(saved().moves) == 1


def test_undo_takes_back_the_bots_moves_too_and_is_saved(run):
    out = run("play tower --rule players=4 --save game.json", "u\n\n\nu\n").out
    assert out.count("nothing to undo") == 1
    assert len(saved().moves) == 4


def test_undo_gives_the_same_dice_again(run):
    run("play tower --seed 5 --save plain.json", ENTER * 5)
    run("play tower --seed 5 --save game.json", "\nu\n\n" * 5)
    assert saved() == saved("plain.json")


def test_undo_gives_the_saved_dice_again_under_another_seed(run):
    run("play tower --seed 5 --save game.json", ENTER * 5)
    before = saved()
    out = run("play tower --seed 6 --resume game.json", "u\n" * 5 + ENTER * 5).out
    assert out.count("taken back") == 5
    assert saved().events == before.events


@pytest.mark.parametrize("seed", [0, 1])
def test_playing_on_keeps_the_history_and_places_everyone(run, seed):
    command = f"play tower --seed {seed} --rule players=3"
    run(f"{command} --save game.json", ENTER * 200)
    out = run("play tower --resume game.json", "what\ny\nh\n" + ENTER * 400).out
    rules = tower.Rules(players=3, play_on=True)
    assert saved().events == play(tower, bots.random, Seeded(seed), rules).events
    assert out.count("Play on for places") == 2
    assert out.count("Standings") == 2


def test_a_record_that_starts_after_the_win_can_be_played_on(run):
    won = play(tower, bots.random, Script(6), tower.Rules(board=tower.Board({}, 7))).state
    Path("game.json").write_text(dumps(Record(tower, won)))
    run("play tower --resume game.json", "u\ny\n")
    assert saved().state.finished == (0, 1)


@pytest.mark.parametrize("game", ["tower", "duel", "crawl --preset even"])
def test_the_printed_command_goes_on_as_if_there_had_been_no_break(run, game):
    command = f"play {game} --seed 1 --humans 2 --lang ru"
    run(f"{command} --save whole.json", ANYTHING * 150)
    out = run([*command.split(), "--save", "my game.json"], ANYTHING[:3]).out
    run(shlex.split(out.rpartition(": dicegames ")[2]), ANYTHING[3:] + ANYTHING * 149)
    assert saved("my game.json") == saved("whole.json")
    assert saved("whole.json").state.over


@pytest.mark.parametrize("seed", ["0", "rainy", "-3", "9" * 4000], ids=len)
def test_resume_alone_keeps_the_seed_the_people_and_the_language(run, seed):
    command = f"play tower --seed {seed} --humans 2 --lang ru"
    run(f"{command} --save whole.json", ENTER * 9)
    run(f"{command} --save game.json", ENTER * 2)
    assert "Люди: Осьминог, Лиса." in run("play tower --resume game.json", ENTER * 7).out
    assert saved() == saved("whole.json")


def test_flags_override_the_save_and_are_kept_in_turn(run):
    run("play crawl --seed 1 --lang ru --preset even --save game.json", ANYTHING * 4)
    before = saved()
    run("play crawl --resume game.json --seed 0 --humans 2 --lang en")
    assert run("play crawl --resume game.json").out.startswith(
        "Seed: 0\nPeople: Traveller, Dungeon."
    )
    assert saved().events == before.events


@pytest.mark.parametrize(
    "extra", [None, 7, ("mine", 1, 1, "ru"), ("dicegames play", None, 0, "fr")], ids=str
)
def test_a_record_from_other_code_resumes_untouched_with_a_person_in_the_seat_due(run, extra):
    record = Record(tower, attrs.evolve(tower.new(first=1), extra=extra))
    Path("game.json").write_text(dumps(record))
    out = run("play tower --resume game.json --seed 4").out
    assert out.endswith("--resume=game.json\n")
    assert saved() == record
    settings = json.loads(Path("game.json").read_text())["terminal"]
    assert settings == {"seed": 4, "humans": 2, "lang": "en"}


def test_a_save_of_format_1_that_play_wrote_goes_on_as_it_began(run):
    run(
        "play tower --seed rainy --humans 2 --rule players=3 --lang ru --save whole.json", ENTER * 9
    )
    shutil.copy(OWN_SAVE, "game.json")
    run("play tower --resume game.json", ENTER * 7)
    assert saved() == saved("whole.json")


def test_a_save_of_format_1_resumes_and_save_leaves_it_alone(run):
    shutil.copy(OLD_SAVE, "old.json")
    assert run("play duel --resume old.json --save game.json", ANYTHING * 30).status == 0
    old = saved("old.json")
    assert Path("old.json").read_bytes() == OLD_SAVE.read_bytes()
    assert list(saved().moves)[: len(old.moves)] == list(old.moves)
    assert saved().state.over
    assert not old.state.over


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("duel --save notes.txt", "already exists"),
        ("duel --save game.json", "pass --resume"),
        ("duel --resume game.json --save notes.txt", "already exists"),
        ("duel --save .", "not a plain file"),
        ("duel --save=", "not a plain file"),
        ("duel --save nowhere/game.json", "Cannot save"),
        ("duel --save nowhere/../notes.txt", "no folder 'nowhere/..'"),
        ("duel --save nowhere/../new.json", "no folder"),
        ("duel --save notes.txt/", "no folder 'notes.txt'"),
        ("duel --save notes.txt/.", "no folder"),
        ("duel --save new.json/", "no folder"),
        ("duel --resume game.json --save game.json/../notes.txt", "no folder"),
        ("duel --resume notes.txt", "notes.txt: This is not valid JSON"),
        ("duel --resume state.json", "must be Record"),
        ("duel --resume missing.json", "Cannot read"),
        ("tower --resume game.json", "Run: dicegames play duel --resume=game.json\n"),
        ("duel --resume game.json --rule life=3", "--rule cannot go with --resume"),
        ("duel --resume game.json --preset default", "--preset cannot"),
        ("duel --resume game.json --board notes.txt", "--board cannot"),
        ("duel --humans 3 --save new.json", "has 2 seats"),
        ("tower --humans 3 --rule players=2", "has 2 seats"),
    ],
)
def test_a_refused_command_touches_no_file(run, flags, message):
    shutil.copy(OLD_SAVE, "game.json")
    Path("notes.txt").write_text("mine")
    Path("state.json").write_text(dumps(duel.new(None, Seeded(0))))
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, _, err = run(f"play {flags}", ENTER)
    assert status == 1
    assert message in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_person_can_resign_and_the_save_has_it(run):
    Path("board.json").write_text('{"size": 20}')
    flags = "--seed 0 --rule players=3 --board board.json"
    out = run(f"play tower {flags} --save game.json", "\nresign\n").out
    assert "Octopus resigns." in out
    assert (saved().state.resigned, saved().state.over) == ((0,), True)
    assert "3. Octopus" in run("play tower --resume game.json --lang en --seed 5").out
    assert "Move 4, Octopus: Resign cost" in run("review game.json").out


def test_the_seed_is_saved_beside_the_record_and_not_in_its_state(run):
    run("play crawl --seed 987654321 --save game.json")
    assert json.loads(Path("game.json").read_text())["terminal"]["seed"] == 987654321
    assert "987654321" not in dumps(saved())
