"""The page's Python, without a browser."""

import importlib
import json

import pytest
import serve

from dicegames import Seeded, bots, crawl, duel, dumps, play, render, review, tower


@pytest.fixture
def scene(monkeypatch):
    monkeypatch.syspath_prepend(serve.PAGE)
    return importlib.import_module("scene")


def played(scene, name, seed, choice=-1):
    """Play a game in which the person always takes the action with one index."""
    table = scene.Table(name, seed)
    while not table.halted:
        state = table.record.state
        table.submit(str(table.game.legal_actions(state)[choice]), state.ply)
        table.let_bots_move(fast=True)
    return table


def reviewed(scene, table):
    while len(table.verdicts) < len(table.record.moves):
        table.judge()
    return scene.Scene(table, "en", "you").data()["results"]["review"]


def test_after_a_tie_for_second_place_the_last_of_four_is_fourth(scene):
    state = tower.new(tower.Rules(players=4), cells=[9, 30, 60, 30])
    assert scene.places(state, "ABCD") == [(1, "C"), (2, "B"), (2, "D"), (4, "A")]


@pytest.mark.parametrize(("text", "seed"), [("7", 7), ("0.25", "0.25"), ("<b>", "<b>")])
def test_a_seed_is_a_number_if_it_can_be(scene, text, seed):
    assert scene.Table("duel", text).record.start == duel.new(rng=Seeded(seed))


def test_a_move_meant_for_an_earlier_ply_is_refused(scene):
    table = scene.Table("crawl", "12")
    table.choose(3, ply=0)
    table.choose(4, ply=0)
    assert (len(table.record.moves), table.refusal) == (1, "stale")


def test_nobody_moves_between_a_win_and_the_word_to_play_on(scene):
    table = played(scene, "tower", "7")
    record = table.record
    assert (record.state.winner, record.state.to_move) == (1, 0)
    table.submit("roll", record.state.ply)
    assert table.record == record
    table.play_on()
    table.submit("roll", record.state.ply)
    assert table.record.undo() == record


@pytest.mark.parametrize("playing_on", [False, True])
def test_a_save_keeps_the_game_and_the_answer_to_play_on(scene, playing_on):
    table, again = played(scene, "tower", "7"), scene.Table("tower", "7")
    assert again.resume(dumps(table.record), playing_on)
    assert (again.record, again.halted) == (table.record, not playing_on)


def other_dice():
    save = json.loads(dumps(play(duel, bots.random, Seeded(7))))
    return json.dumps(save | {"moves": [["roll", 6]]})


@pytest.mark.parametrize(
    "save",
    [
        pytest.param("{", id="cut short"),
        pytest.param("[" * 100_000, id="too deep"),
        pytest.param(dumps(duel.new(rng=Seeded(7))), id="no record"),
        pytest.param(dumps(play(crawl, bots.random, Seeded(7))), id="another game"),
        pytest.param(dumps(play(duel, bots.random, Seeded(8))), id="another deal"),
        pytest.param(other_dice(), id="other dice"),
    ],
)
def test_a_broken_or_foreign_save_leaves_a_new_game(scene, save):
    table = scene.Table("duel", "7")
    assert not table.resume(save, False)
    assert table.record == scene.Table("duel", "7").record


def test_a_review_in_parts_is_the_review_of_the_whole(scene):
    table = played(scene, "crawl-even", "23")
    while scene.Scene(table, "en", "you").data()["results"]["review"] is None:
        table.judge()
    assert table.verdicts == list(review(table.record))


def test_the_rows_of_luck_add_up_to_its_total(scene):
    summary = reviewed(scene, played(scene, "crawl-even", "14", choice=0))
    totals = {"start": 0.504, "luck": 0.496, "choices": 0, "end": 1}
    assert summary["totals"] == pytest.approx(totals, abs=0.0005)
    listed = [row["luck"] for row in summary["lucky"] + summary["unlucky"]]
    assert len(listed) == 6
    assert sum(listed) + summary["otherLuck"] == pytest.approx(summary["totals"]["luck"])


def test_the_rows_of_choices_add_up_and_none_is_under_half_a_point(scene):
    summary = reviewed(scene, played(scene, "crawl-even", "1"))  # Two more cost 0.45 and 0.32.
    listed = [row["change"] for row in summary["costly"]]
    assert listed == pytest.approx([-0.0101], abs=0.0001)
    assert summary["otherChoices"] == pytest.approx(-0.0077, abs=0.0001)
    assert sum(listed) + summary["otherChoices"] == pytest.approx(summary["totals"]["choices"])


@pytest.mark.parametrize(("name", "seed"), [("crawl-even", "0"), ("duel", "54")])
def test_the_total_of_the_choices_is_what_the_persons_own_choices_changed(scene, name, seed):
    table = played(scene, name, seed)
    total = reviewed(scene, table)["totals"]["choices"]
    own = [verdict for verdict in table.verdicts if verdict.move.seat == 0]
    changes = [each.odds[0] - each.luck[0] - table.game.odds(each.before)[0] for each in own]
    assert total == pytest.approx(sum(changes))
    assert abs(total) > 0.01


def test_the_picture_of_a_fight_has_the_monster_and_both_dice_of_the_last_round(scene):
    table = scene.Table("crawl-even", "12")
    for ply, text in enumerate(["flip:3", "flip:0", "roll"]):
        table.submit(text, ply)
    table.let_bots_move(fast=False)
    shown, (own, dungeons) = scene.Scene(table, "en", "you"), table.record.moves[-2:]
    events = (crawl.Flipped(0, crawl.Coin.MONSTER), *own.events, *dungeons.events)
    assert shown.picture() == render.svg(table.record.state, names=shown.marked, events=events)
