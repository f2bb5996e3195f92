import json

import attrs
import pytest

from dicegames import Seeded, bots, crawl, duel, grade, loads, options, play, render, review, tower
from dicegames._cli.phrases import OPTIONS_IN_RUSSIAN

GAMES = {"tower": tower, "duel": duel, "crawl": crawl}


def one_line(text):
    return " ".join(text.split())


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("name", GAMES)
def test_the_command_and_help_in_a_game_give_the_same_rules(run, name, lang):
    printed = one_line(run(f"rules {name} --lang {lang}").out)
    in_a_game = one_line(run(f"play {name} --lang {lang}", "help\n").out)
    for paragraph in render.rules(GAMES[name].Rules(), lang):
        assert paragraph in printed
        assert paragraph in in_a_game
    assert all(f" {option}=" in printed for option in options(GAMES[name]))
    assert options(GAMES[name]).keys() <= OPTIONS_IN_RUSSIAN.keys()


def test_the_rules_follow_a_preset_and_list_house_rules(run):
    printed = one_line(run("rules tests.examples.worked:tough --preset even --rule blows=3").out)
    for words in (
        "with 6 lives",
        "You win a tie.",
        "Tough: A monster takes",
        "blows=3 (1..4)",
        "even: A fair",
    ):
        assert words in printed


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_every_option_that_changes_how_one_plays_changes_the_words(game, lang):
    for name, option in options(game).items():
        for value in option.choices or (
            (not option.default,) if isinstance(option.default, bool) else ()
        ):
            changed = render.rules(attrs.evolve(game.Rules(), **{name: value}), lang)
            assert (changed == render.rules(game.Rules(), lang)) == (value == option.default)


def test_play_opens_with_the_goal_a_legend_and_a_word_on_a_hard_game(run):
    opening = one_line(run("play crawl").out.partition("Level 1/3")[0])
    for words in "Goal: Find the key", "[7] is a coin", "wins only 3.5% of games":
        assert words in opening
    assert "is hard" not in run("play crawl --preset even").out


def test_no_command_prints_the_help(run):
    assert (run([]).status, "print a game's rules" in run([]).out) == (0, True)


def test_watch_seats_the_bots_that_it_is_given(run):
    record = play(crawl, crawl.heuristic, Seeded(1), crawl.EVEN)
    told = [render.narrate(event, names=render.names(crawl)) for event in record.events]
    assert run("watch crawl --preset even --seed 1 --bots heuristic").out.splitlines()[1:] == told


def test_odds_grade_and_review_print_json(run):
    assert json.loads(run("odds duel --seed 1 --json").out)["odds"] == [
        *duel.odds(duel.new(None, Seeded(1)))
    ]
    graded, result = (
        json.loads(run("grade crawl --bot random --games 9 --seed 1 --json").out),
        grade(crawl, bots.random, 9, 1),
    )
    assert graded["rate"] == result.rate._asdict()
    assert [(each["game"], each["cost"]) for each in graded["worst"]] == [
        (n, v.cost) for n, v in result.worst
    ]
    run("play tower --seed 1 --save game.json", "\n")
    with open("game.json") as file:
        verdicts = review(loads(file.read()))
    assert [each["luck"] for each in json.loads(run("review game.json --json").out)["moves"]] == [
        [*each.luck] for each in verdicts
    ]


@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colours_unless_they_are_turned_off(
    terminal, monkeypatch, no_color, is_coloured
):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    _, screen = terminal("watch duel --seed 0").finish()
    assert ("\x1b[31mRed rolls 2.\x1b[0m" in screen, "\x1b" in screen) == (is_coloured, is_coloured)


@pytest.mark.parametrize(
    ("force", "no_color", "is_coloured"), [("1", "", True), ("", "", False), ("1", "1", False)]
)
def test_a_pipe_gets_colours_if_they_are_forced(run, monkeypatch, force, no_color, is_coloured):
    monkeypatch.setenv("FORCE_COLOR", force)
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "dumb")
    out = run("watch duel --seed 0").out
    assert ("\x1b[31mRed rolls 2.\x1b[0m" in out, "\x1b" in out) == (is_coloured, is_coloured)


def test_life_is_explained_in_each_games_own_unit(run):
    assert "в половинах сердца" in run("rules duel --lang ru").out
    assert "в половинах сердца" not in run("rules crawl --lang ru").out
