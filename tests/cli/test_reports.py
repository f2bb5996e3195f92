import re
from pathlib import Path

import pytest

from dicegames import (
    Dice,
    Record,
    Roll,
    Seeded,
    bots,
    crawl,
    duel,
    dumps,
    play,
    render,
    review,
    tower,
)


def told(game, seed, rules=None, lang="en"):
    names = render.names(game, lang)
    return [
        render.narrate(event, lang, names=names, state=move.state)
        for move in play(game, bots.random, Seeded(seed), rules).moves
        for event in move.events
    ]


@pytest.mark.parametrize("game", [tower, duel, crawl])
@pytest.mark.parametrize("seed", [0, -3, 2**70, "rainy", "1.5"])
def test_watch_tells_the_game_that_play_gives_for_the_seed(run, game, seed):
    status, out, err = run(f"watch {game.name} --seed {seed}")
    assert (status, err) == (0, "")
    assert out.splitlines() == [f"Seed: {seed}", *told(game, seed)]


def test_watch_prints_the_seed_that_it_picked(run):
    first, *lines = run("watch duel").out.splitlines()
    assert lines == told(duel, int(first.removeprefix("Seed: ")))


def test_watch_takes_rules_and_a_language(run):
    out = run("watch tower --seed 1 --preset classic --lang ru").out
    assert out.splitlines() == ["Код партии: 1", *told(tower, 1, tower.CLASSIC, "ru")]


def test_a_seed_cannot_send_codes_to_the_terminal(run):
    assert run(["watch", "duel", "--seed", "\x1b[2J\n"]).out.startswith("Seed: \\x1b[2J\\n\n")


def percentages(out):
    return [float(each) / 100 for each in re.findall(r"([\d.]+)%", out)]


def test_odds_gives_the_known_figures(run):
    out = run("odds tower --rule players=4").out
    assert percentages(out) == pytest.approx([0.2648825, 0.2546505, 0.2448900, 0.2355770])
    assert "28.59084 turns" in out
    assert percentages(run("odds crawl --rule levels=1").out)[0] == pytest.approx(0.2224737)


def test_a_tiny_chance_is_not_rounded_to_none(run):
    chance = crawl.odds(crawl.new(crawl.Rules(levels=20), Seeded(0)))[0]
    _, traveller, _, dungeon = run("odds crawl --rule levels=20").out.split()
    assert float(traveller.rstrip("%")) == pytest.approx(100 * chance, rel=0.05, abs=0)
    assert dungeon == ">99.99999%"


def test_a_sure_win_is_100_percent(run):
    assert percentages(run("odds crawl --rule monsters=0 --rule traps=0").out) == [1, 0]


def test_the_odds_of_a_duel_are_those_of_the_deal_that_is_shown(run):
    state = duel.new(None, Seeded(0))
    out = run("odds duel --seed 0").out
    assert render.text(state) in out
    odds = duel.odds(state)
    assert percentages(out) == pytest.approx([*odds, 1 - sum(odds)], abs=1e-7)


def test_rules_too_large_for_odds_point_to_simulate(run):
    status, out, err = run("odds crawl --rule meat=400 --rule monsters=400")
    assert (status, out) == (1, "")
    assert "simulate" in err


def test_review_lists_the_costliest_choices_and_the_luckiest_throws_first(run):
    record = play(duel, [bots.random, bots.optimal(duel)], Seeded(1).fork(42))
    Path("game.json").write_text(dumps(record))
    status, out, err = run("review game.json")
    assert (status, err) == (0, "")
    _, choices, throws = out.split("\n\n")
    assert choices.splitlines()[1:] == [
        "  Move 6, Red: Pick card 9 cost 102.25%. Best: Pick card 1."
    ]
    swings = sorted((max(map(abs, each.luck)) for each in review(record)), reverse=True)
    assert percentages(throws) == pytest.approx(swings[:5], abs=1e-4)


def test_review_tells_a_throw_by_what_it_did_to_the_mover(run):
    record = Record(tower, tower.new()).step(Roll(), Dice(3)).step(Roll(), Dice(1))
    Path("game.json").write_text(dumps(record))
    out = run("review game.json").out
    assert "lead:\n  None.\n" in out
    assert re.search(r"Move 1, Octopus \+[\d.]+%: Octopus rolls 3\. .* ladder from 4 to 23", out)
    assert re.search(r"Move 2, Fox -[\d.]+%: Fox rolls 1", out)


def test_a_game_without_moves_has_nothing_to_review(run):
    run("play tower --save game.json")
    assert run("review game.json").out.count("None.") == 2


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("missing.json", "Cannot read"),
        ("state.json", "must be Record"),
        ("game.json --game duel", "holds a game of tower"),
    ],
)
def test_review_refuses_what_is_not_the_game_asked_for(run, flags, message):
    Path("state.json").write_text(dumps(tower.new()))
    Path("game.json").write_text(dumps(Record(tower, tower.new())))
    status, out, err = run(f"review {flags}")
    assert (status, out) == (1, "")
    assert message in err
