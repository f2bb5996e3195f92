import inspect
import pickle

import attrs
import numpy as np
import pytest

import dicegames
from dicegames import (
    Dice,
    DiceGamesError,
    IllegalActionError,
    InvalidActionError,
    InvalidArgumentError,
    InvalidRulesError,
    Record,
    Roll,
    Script,
    Seeded,
    Summary,
    Won,
    bots,
    compare,
    crawl,
    duel,
    parse_action,
    render,
    tower,
)
from dicegames._core.messages import percent

GAMES = [tower, duel, crawl]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
CODES = {
    "InvalidRulesError": "invalid_rules",
    "InvalidActionError": "invalid_action",
    "IllegalActionError": "illegal_action",
    "InvalidRollError": "invalid_roll",
    "InvalidDataError": "invalid_data",
    "InvalidArgumentError": "invalid_argument",
    "LimitError": "limit",
}
JUNK = [
    *(None, True, -1, 10**5000, 2.5, float("nan"), "x", b"x", "x" * 10**5, object(), len, int),
    *([], [None], [[]], {}, {"a": []}, {1}, np.zeros(2), np.zeros((2, 2), int), np.True_),
]


@pytest.mark.parametrize(("name", "code"), CODES.items())
def test_an_error_is_a_value_error_with_a_stable_code_and_pickles(name, code):
    kind = getattr(dicegames, name)
    error = pickle.loads(pickle.dumps(kind("What went wrong.")))
    assert (type(error), error.code, str(error)) == (kind, code, "What went wrong.")
    assert isinstance(error, DiceGamesError)
    assert isinstance(error, ValueError)


@each_game
@pytest.mark.parametrize("action", [None, "roll", Roll, 0, [], duel.Pick, np.zeros(2)], ids=repr)
def test_what_is_no_action_is_refused_before_any_roll(game, action):
    with pytest.raises(InvalidActionError, match=r"Roll\(\)"):
        game.step(game.new(None, Seeded(1)), action, Dice())


@each_game
def test_text_given_as_an_action_points_to_parse_action(game):
    with pytest.raises(InvalidActionError, match="parse_action"):
        game.step(game.new(None, Seeded(1)), "roll", Dice())


@pytest.mark.parametrize("kind", [duel.Pick, crawl.Flip])
@pytest.mark.parametrize("slot", [True, 2.0, "2", None, np.True_], ids=repr)
def test_a_slot_is_a_whole_number(kind, slot):
    with pytest.raises(InvalidActionError, match="slot"):
        kind(slot)


def test_actions_are_short_text_that_parse_action_reads_back():
    actions = [Roll(), duel.Pick(3), crawl.Flip(17), crawl.Eat()]
    assert list(map(str, actions)) == ["roll", "pick:3", "flip:17", "eat"]
    state = crawl.new(None, Seeded(1))
    assert parse_action(crawl, state, "flip:17") == crawl.Flip(17)
    for text in "flip:14", "eat", "roll":
        with pytest.raises(IllegalActionError, match="flip:17"):
            parse_action(crawl, state, text)
    for text in "pick:3", "flip:", "", None:
        with pytest.raises(InvalidActionError):
            parse_action(crawl, state, text)


@each_game
def test_another_games_rules_or_state_is_refused_by_name(game):
    other = GAMES[GAMES.index(game) - 1]
    with pytest.raises(InvalidRulesError, match=f"{game.name}.Rules .* {other.name}.Rules"):
        game.new(other.Rules(), Seeded(1))
    for call in game.legal_actions, game.view, game.odds, lambda s: game.step(s, Roll(), Dice()):
        with pytest.raises(InvalidArgumentError, match=f"{game.name}.State, .* {other.name}.State"):
            call(other.new(None, Seeded(1)))


@each_game
@pytest.mark.parametrize("seat", [-1, 2, True, 1.0, "1"])
def test_a_view_is_for_a_seat_at_the_table(game, seat):
    with pytest.raises(InvalidArgumentError, match=r"seat .* 0 to 1"):
        game.view(game.new(None, Seeded(1)), seat)


@each_game
def test_junk_in_any_argument_raises_only_our_errors_with_a_short_message(game):
    state = game.new(None, Seeded(1))
    sound = {name: getattr(state, name) for name in inspect.signature(game.State).parameters}
    sound |= {"state": state, "action": game.legal_actions(state)[0], "rng": Seeded(1)}
    sound |= {"cell": 1, "total": 2, "jumps": {}, "life": 1}
    names = ["Rules", "State", "Board", "Player", "Bag", "new", "step", "view", "legal_actions"]
    names += ["odds", "target", "ahead", "standings", "next_seat", "play_on"]
    names += ["expected_turns", "turn_distribution"]
    messages = []
    for call in [getattr(game, name) for name in names if name in game.__all__]:
        parameters = inspect.signature(call).parameters
        needed = [name for name, each in parameters.items() if each.default is each.empty]
        for name in parameters:
            for junk in JUNK:
                try:
                    made = call(**{each: sound[each] for each in needed} | {name: junk})
                    if call is game.State:
                        game.step(made, sound["action"], Seeded(1))
                except DiceGamesError as error:
                    messages.append(str(error))
    assert len(messages) > 500
    assert max(map(len, messages)) < 300


def test_a_message_escapes_control_characters():
    with pytest.raises(InvalidRulesError) as caught:
        tower.Rules(overshoot="\x1b[2J\n")
    assert str(caught.value).isprintable()


@each_game
def test_legal_actions_refuses_a_state_that_makes_no_game(game):
    with pytest.raises(InvalidRulesError, match="to_move"):
        game.legal_actions(attrs.evolve(game.new(None, Seeded(1)), to_move=7))


HUGE = 10**5000


@pytest.mark.parametrize(
    "call",
    [
        lambda: Dice(1).roll(HUGE, HUGE, HUGE),
        lambda: Script(1).roll(6, HUGE, 0),
        lambda: Script(1).roll(6, 0, HUGE),
        lambda: Record(tower, attrs.evolve(tower.new(), ply=HUGE)).submit(
            "roll", Dice(), seat=0, ply=0
        ),
        lambda: crawl.odds(attrs.evolve(crawl.new(None, Seeded(1)), meat=HUGE)),
    ],
)
def test_a_number_too_long_to_print_gets_one_of_our_errors(call):
    with pytest.raises(DiceGamesError):
        call()


@pytest.mark.parametrize(
    ("share", "digits", "text"),
    [
        (0, 0, "0%"),
        (1, 2, "100.00%"),
        (0.0025, 0, "0.25%"),
        (29_999 / 30_000, 2, ">99.99%"),
        (0.5, 1, "50.0%"),
        (-1e-6, 2, "-0.0001%"),
    ],
)
def test_a_percentage_never_rounds_a_doubt_away(share, digits, text):
    assert percent(share, digits) == text


def test_tables_and_estimates_never_round_a_doubt_away():
    summary = Summary(
        games=30_000, wins=(29_999, 1), no_winner=0, unfinished=0, lengths={1: 30_000}
    )
    assert "100.00%" not in f"{summary} {summary.rate(0)}"
    assert " 0.00%" not in f"{summary} {summary.rate(1)}"
    assert str(compare(duel, bots.random, bots.random, 1, 1)).endswith(
        "1 seed, played both ways round"
    )


@pytest.mark.parametrize("name", ["דנה", "\u2068דנה\u2069"])
def test_a_name_that_runs_from_right_to_left_is_isolated_from_its_line(name):
    assert render.narrate(Won(0), names=[name]) == "\u2068דנה\u2069 wins!"
    assert "\u2068דנה\u2069 " in render.text(tower.new(), names=[name, "Bob"])


def test_an_isolate_that_is_left_open_is_escaped():
    assert render.narrate(Won(0), names=["\u2067Ann"]) == r"\u2067Ann wins!"
