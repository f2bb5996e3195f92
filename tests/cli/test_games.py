"""The table of games, and a user's own games and bots on the command line."""

import json
import re
import shlex
import sys
from pathlib import Path

import attrs
import pytest

import dicegames
from dicegames import (
    Game,
    Record,
    Seeded,
    bots,
    crawl,
    dumps,
    from_data,
    loads,
    play,
    render,
    simulate,
    solve,
    tower,
)
from dicegames._cli.games import BUILT_IN, traits_of
from tests.examples import plain_pig as pig

MINE = """
import attrs
from tests.examples import plain_pig as pig
from crawl_rules import *
from duel_rules import *
from tower_rules import *
from dicegames import *

race = variant(tower, SecondChance, SixToEnter, Bump, name="race")
plain_race = variant(tower, Bump, name="plain race")
blind = variant(duel, FaceDown, Thief, name="blind", merge=True)
hard = variant(crawl, Fleeing, Tough, Sword, name="hard", merge=True)

def counting(state, action, rng, base=tower):
    after, events = base.step(state, action, rng)
    return attrs.evolve(after, extra=(state.extra or 0) + 1), events

counted = variant(tower, name="counted", step=counting)
wrapped = variant(plain_race, name="wrapped", step=lambda *step: counting(*step, plain_race))
unsendable = variant(tower, name="unsendable", step=lambda *step: tower.step(*step))

def backwards(state, action, rng):
    last, first = rng.roll(6, state.ply, 9), rng.roll(6, state.ply, 0)
    return tower.step(state, action, Dice((first + 2 * last) % 6 + 1))

odd_dice = variant(tower, name="odd dice", step=backwards)

class Moody(tower.Referee):
    Mood = Option("Calm", choices=["Calm", "WILD", "2"])
    loud = Option(False)

    def set_up(self):
        pass

moody = variant(tower, Moody, name="moody")

class Sudden(tower.Referee):
    def land(self):
        self.win(self.seat)
        self.end()

sudden = variant(tower, Sudden, name="sudden")

@attrs.frozen
class Word:
    text: str

    def __str__(self):
        return self.text

class Wordy(tower.Referee):
    def actions(self):
        return [Word(text) for text in ["u", "7", "peek:3", *"abdfgijk"]]

    def act(self, action):
        pass

wordy = variant(tower, Wordy, name="wordy")

class Gift(tower.Referee):
    def set_up(self):
        self.ask(self.gift)

    @question("heart", "x-old_map")
    def gift(self, answer):
        pass

gift = variant(tower, Gift, name="gift")

def three(rules=None, rng=None):
    return attrs.evolve(pig.new(rules), seats=rules.goal if rules else 2)

crowd = variant(pig, name="crowd", new=three)
clock = variant(
    pig, name="clock", legal_actions=lambda s: pig.legal_actions(s)[: 1 + s.ply % 2]
)

def first(state, actions, rng):
    return actions[0]
"""
SMALL_DUEL = "--rule skulls=0 --rule books=0 --rule potions=0 --rule meat=0 --rule hearts=0"
SMALL_CRAWL = "--rule levels=1 --rule monsters=1 --rule traps=0 --rule meat=0 --rule hearts=0"
SMALL = {
    "race": "--board small.json --rule entry=2",
    "blind": SMALL_DUEL,
    "hard": f"{SMALL_CRAWL} --rule blows=1",
}
ANYTHING = "".join(f"{answer}\n" for answer in ["", "keep", *range(30)])


@pytest.fixture(autouse=True)
def _mine(own_module):
    own_module(MINE)
    Path("small.json").write_text('{"size": 6, "jumps": {"2": 4}}')


def saved(game, name="game.json"):
    game = game if game is pig else getattr(sys.modules["mine"], game)
    return loads(Path(name).read_bytes(), variants=[game])


def test_the_table_has_every_built_in_game_with_its_presets_and_its_slots():
    exported = [getattr(dicegames, name) for name in dicegames.__all__]
    games = [each for each in exported if isinstance(each, Game) and not isinstance(each, type)]
    assert {game.name: game for game in games} == {n: t.module for n, t in BUILT_IN.items()}
    for game in games:
        traits = traits_of(game)
        named = {name: getattr(game, name) for name in game.__all__}
        presets = {name.lower(): each for name, each in named.items() if type(each) is game.Rules}
        assert traits.presets == presets
        kinds = getattr(game.Action, "__args__", [game.Action])
        verbs = [kind.__name__.lower() for kind in kinds if attrs.fields(kind)]
        assert [traits.slot_verb] == (verbs or [None])


def test_no_built_in_game_answers_for_another(run):
    assert traits_of(pig).module is None
    assert "Its presets are: default." in run("watch tests.examples.plain_pig: --preset even").err
    assert (
        "Its bots are: random, monte"
        in run("simulate tests.examples.plain_pig: --bots heuristic").err
    )
    assert "has no board" in run("watch tests.examples.plain_pig: --board small.json").err


@pytest.mark.parametrize("name", SMALL)
def test_a_stack_of_house_rules_works_with_every_command(run, name):
    flags = f"mine:{name} --seed 1 {SMALL[name]}"
    data = json.loads(run(f"simulate {flags} --games 5 --bots mine:first --json").out)
    mine, rules = sys.modules["mine"], from_data(data["rules"])
    game = getattr(mine, name)
    assert tuple(data["wins"]) == simulate(game, mine.first, 5, 1, rules).wins
    events = play(game, bots.random, Seeded(1), rules).events
    assert len(run(f"watch {flags}").out.splitlines()) >= 1 + len(events)
    chance = solve(game, game.new(rules, Seeded(1)))[0]
    assert f"{chance:.5%}" in run(f"odds {flags}").out
    assert "2 played against best play" in run(f"grade {flags} --bot random --games 2").out
    assert f"{chance:.2%}" in run(f"play {flags} --save game.json", f"h\n{ANYTHING * 20}").out
    assert saved(name).state.over
    assert f"{chance:.2%}" in run(f"review game.json --game mine:{name}").out


def test_presets_boards_and_both_kinds_of_option_reach_a_variant(run):
    def rules(flags):
        return from_data(json.loads(run(f"simulate {flags} --games 1 --json").out)["rules"])

    chosen = rules("mine:hard --preset even --rule blows=3 --rule levels=1")
    mine = sys.modules["mine"]
    assert chosen == mine.hard.Rules(crawl.EVEN, blows=3, levels=1)
    assert rules("mine:counted --board small.json").board == tower.Board({2: 4}, 6)
    chosen = rules("mine:moody --rule mood=wild --rule LOUD=On")
    assert chosen == mine.moody.Rules(Mood="WILD", loud=True)
    assert rules("mine:moody --rule Mood=2") == mine.moody.Rules(Mood="2")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("watch mine:hard --rule blows=9", "from 1 to 4, not 9"),
        ("watch mine:hard --rule extra=1", "has no rule 'extra'"),
        ("watch tower --rule extra=1", "has no rule 'extra'"),
        ("watch mine:moody --rule mood=sad", "one of Calm, WILD, 2, not 'sad'"),
        (
            "watch tests.examples.plain_pig: --rule goal=far",
            "goal must be a whole number, not 'far'",
        ),
        ("watch nowhere.deep:game", "No module named 'nowhere'. Write rules.house:hard for"),
        ("watch mine:missing", "has no attribute 'missing'"),
        ("watch tests.examples.plain_pig:game", "dice: for all of dice.py"),
        ("watch mine.py:race", "rules.house:hard for hard in rules/house.py"),
        ("watch ./mine:race", "rules.house:hard for hard in rules/house.py"),
        ("watch :race", "rules.house:hard for hard in rules/house.py"),
        ("watch mine:", "is not a game"),
        ("watch mine:Sword", "house rule, write game = variant(base, Rule, "),
        ("simulate duel --bots mine:SWORD", "is not a bot"),
        (
            "simulate mine:unsendable --jobs 2",
            "Define it, and every function that it holds, at the top level",
        ),
    ],
)
def test_a_wrong_name_or_option_says_what_would_work(run, command, message):
    status, _, err = run(command)
    assert (status, err.count("\n")) == (1, 1)
    assert message in err


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\nimport nowhere", r"No module named 'nowhere'. See .*mine.py, line 2"),
        ("def f(:", r"SyntaxError: .*mine.py, line 1"),
        ("from dicegames import *\ntower.Rules(players=9)", r"not 9. See .*mine.py, line 2"),
        ("raise SystemExit(0)", "SystemExit"),
    ],
)
def test_a_module_that_fails_to_import_is_reported_with_its_line(run, own_module, source, message):
    own_module(source)
    status, _, err = run("watch mine:game")
    assert status == 1
    assert re.fullmatch(f"dicegames: Cannot import 'mine:game': .*{message}.*\n", err)


def test_a_crash_in_a_users_game_shows_where_it_happened(run, own_module):
    own_module(
        'from dicegames import *\ngame = variant(tower, name="x", step=lambda *_: open("gone"))'
    )
    status, _, err = run("watch mine:game")
    assert status == 1
    assert re.search(r'mine.py", line 2.*FileNotFoundError', err, re.DOTALL)


@pytest.mark.parametrize("command", ["review game.json", "play tower --resume game.json"])
def test_nothing_named_in_a_save_is_imported(run, command):
    game = dicegames.variant(tower, name="mine:race")
    Path("game.json").write_text(dumps(Record(game, game.new())))
    status, _, err = run(command)
    assert status == 1
    assert "Pass that game as module:name" in err
    assert "mine" not in sys.modules


@pytest.mark.parametrize("name", ["race", "plain_race", "hard", "blind", "counted", "wrapped"])
def test_the_printed_command_resumes_a_variant_as_if_there_had_been_no_break(run, name):
    command = f"play mine:{name} --seed rainy --humans 2 --lang ru"
    run(f"{command} --save whole.json", ANYTHING * 3)
    out = run(f"{command} --save game.json", ANYTHING).out
    hint = shlex.split(out.rpartition(": dicegames ")[2])
    assert len(hint) == 3
    run(hint, ANYTHING * 2)
    assert saved(name) == saved(name, "whole.json")


def test_the_kept_settings_change_no_memory_and_no_move(run):
    run("play mine:race --seed 1 --humans 2 --save game.json", "\nkeep\n" * 12)
    run("play mine:race --resume game.json --lang ru")
    assert run("play mine:race --resume game.json").out.startswith("Код партии: 1\n")
    record, mine = saved("race"), sys.modules["mine"]
    bare = Record(mine.race, mine.race.new())
    for move in record.moves:
        bare = bare.step(move.action, Seeded(1))
        for memory in mine.race.memories.values():
            assert memory.of(move.state) == memory.of(bare.state)
    assert bare.events == record.events
    assert mine.SixToEnter.entered.of(record.state)


@pytest.mark.parametrize("name", ["counted", "wrapped"])
def test_a_wrapper_keeps_its_extra_to_itself(run, name):
    run(f"play mine:{name} --save game.json", "\n")
    assert (saved(name).start.extra, saved(name).state.extra) == (None, 2)


def test_undo_repeats_saved_dice_that_were_not_asked_for_in_order(run):
    run("play mine:odd_dice --seed 1 --save game.json", "\n" * 4)
    before = saved("odd_dice")
    run("play mine:odd_dice --seed 2 --resume game.json", "u\n" * 4 + "\n" * 4)
    assert saved("odd_dice") == before


def test_a_whole_module_is_played_by_the_text_of_its_actions(run):
    out = run(
        "play tests.examples.plain_pig: --seed 2 --rule goal=8 --save game.json",
        "hold\n\nh\nHOLD\n",
    ).out
    assert "The rules do not allow that now. You can type: Enter.\n" in out
    assert f"\n{saved(pig).moves[0].state}\n\nPlayer 1 (Enter: roll; hold)>" in out
    assert re.search(r"  Hold: Player 1 [\d.]+%", out)
    assert "Player 1: Hold.\n" in out
    assert saved(pig).moves[1].state.banked == (5, 0)


def test_the_json_of_a_users_game_gives_its_options(run):
    data = json.loads(run("simulate tests.examples.plain_pig: --rule goal=8 --games 3 --json").out)
    assert (data["game"], data["rules"]) == ("pig", {"goal": 8})


def test_a_users_game_may_have_more_seats_than_under_its_default_rules(run):
    assert "Seat 2: Player 3" in run("simulate mine:crowd --rule goal=3 --games 1").out


def test_an_actions_own_text_goes_before_any_short_answer(run):
    out = run("play mine:wordy --save game.json", "u\n7\npeek 3\nk\nundo\n").out
    assert "(u; 7; peek:3; a; b; d; f; ...)>" in out
    assert [str(move.action) for move in saved("wordy").moves] == ["u", "7", "peek:3"]


def test_a_face_down_duel_shows_no_card_and_its_hint_knows_none(run):
    commands = [f"mine:blind --seed {seed} {SMALL_DUEL}" for seed in (1, 3)]
    screens = [run(f"play {each}", "h\n").out + run(f"odds {each}").out for each in commands]
    assert screens[0].replace("Seed: 1", "Seed: 3") == screens[1]
    assert "Chances" in screens[0]
    opening = run(f"play duel --seed 1 {SMALL_DUEL}").out.partition("\n\n")[0]
    assert screens[0].startswith(opening)  # It names the key and the door as the goal.
    assert not re.search("key|door|thief", screens[0].removeprefix(opening))


def test_a_game_that_cannot_be_solved_says_so_and_goes_on(run):
    status, out, _ = run("play mine:clock --rule goal=8 --seed 2", "h\n\n")
    assert status == 0
    assert "Exact odds cannot be worked out for this game.\n" in out
    assert "Player 1 rolls 5." in out


def test_a_variant_past_the_limit_is_refused_with_what_would_help(run, monkeypatch):
    def solve_less(game, state, progress):
        return solve(game, state, max_states=10)

    monkeypatch.setattr("dicegames.solve", solve_less)
    status, _, err = run("odds loot:loot")
    assert status == 1
    assert re.search("=10 states.* Try smaller rules.* use simulate.* merge=True", err)
    assert "too large for exact odds" in run("play loot:loot", "h\n").out


def test_a_variant_of_tower_plays_on_for_places(run):
    run("play mine:plain_race --board small.json --seed 1 --save game.json", "\n" * 9)
    run("play mine:plain_race --resume game.json", "y\n" + "\n" * 9)
    assert len(saved("plain_race").state.finished) == 2


def test_a_race_that_is_won_below_the_top_has_no_places(run):
    out = run("play mine:sudden --save game.json", "\n").out
    last = render.text(saved("sudden").state, game=saved("sudden").game)
    assert out.endswith(f"Octopus wins!\nThe game is over.\n\n{last}\n\n")


def test_play_shows_a_question_and_takes_its_answer(run):
    game = "tests.examples.worked:optional_ladder"
    seed = next(n for n in range(99) if Seeded(n).roll(6, 0, 0) == 3)
    out = run(f"play {game} --seed {seed}", "\nfly\nSTAY\n").out
    assert "Octopus to answer: Will you take the ladder?" in out
    assert "Octopus (climb; stay)>" in out
    assert "Give one of the answers to the question. You can type: climb, stay." in out
    assert "Octopus chooses: stay." in out


@pytest.mark.parametrize(
    ("typed", "value"), [("Сердце", "heart"), ("heart", "heart"), ("old map", "x-old_map")]
)
def test_an_answer_is_typed_as_the_picture_or_the_prompt_shows_it(run, typed, value):
    out = run("play mine:gift --lang ru --save game.json", f"{typed}\n").out
    assert "сердце / old map" in out
    assert saved("gift").moves[0].action.value == value


def test_play_never_prints_a_secret_answer(run):
    out = run("play tests.examples.worked:secret_trap --seed 1 --save game.json").out
    assert "Dungeon chooses in secret." in out
    assert "plant" in Path("game.json").read_text()
    assert "plant" not in out.lower()


@pytest.mark.parametrize(("typed", "cells"), [("13,26", [13, 26]), ("7", [7]), ("none", [])])
def test_a_tuple_option_is_typed_with_commas(run, typed, cells):
    out = run(f"simulate tests.examples.worked:swamps --rule swamps={typed} --games 1 --json").out
    assert dict(json.loads(out)["rules"].get("extra", [("swamps", [13, 26])]))["swamps"] == cells
