"""What holds for both kinds of picture."""

import re
from xml.etree import ElementTree

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dicegames
from dicegames import (
    Dice,
    Ended,
    Game,
    InvalidArgumentError,
    InvalidRulesError,
    Roll,
    Rolled,
    Seeded,
    crawl,
    duel,
    tower,
    variant,
)
from dicegames.render import _games, catalogue, names, svg, text
from tests.render.states import CRAWL, DUEL, SOME_MOVES

STARTS = [tower.new(), DUEL, CRAWL]
both = pytest.mark.parametrize("draw", [text, svg])


def test_the_table_of_looks_has_every_built_in_game():
    exported = [getattr(dicegames, name) for name in dicegames.__all__]
    games = [each for each in exported if isinstance(each, Game) and not isinstance(each, type)]
    assert {kind: look.game for kind, look in _games.LOOKS.items() if look.game} == {
        game.State: game for game in games
    }


@both
def test_a_picture_does_not_depend_on_hidden_coins(draw):
    for rules in crawl.Rules(), crawl.Rules(layout="chaotic"):
        one, other = crawl.new(rules, Seeded(1)), crawl.new(rules, Seeded(2))
        assert one != other
        assert draw(one) == draw(other) == draw(crawl.view(one))


@both
def test_a_picture_is_of_the_games_view_for_the_seat(draw):
    def view(state, seat):
        """Hide everyone else's shields."""
        players = [attrs.evolve(each, shields=0) for each in state.players]
        if seat is not None:
            players[seat] = state.players[seat]
        return attrs.evolve(state, players=players)

    game = variant(duel, name="secret shields", view=view)
    shielded = attrs.evolve(DUEL, players=(duel.Player(life=2, shields=1), DUEL.players[1]))
    assert draw(shielded, game=game) == draw(shielded, game=game, seat=1) == draw(DUEL)
    assert draw(shielded, game=game, seat=0) == draw(shielded) != draw(DUEL)


@both
@pytest.mark.parametrize("state", STARTS)
def test_names_replace_the_games_own(draw, state):
    own = names(_games.LOOKS[type(state)].game)
    won = attrs.evolve(state, over=True, winner=0)
    assert own[0] in draw(won)
    assert draw(won, names=own) == draw(won)
    renamed = draw(won, names=["Ann", "Bob"]).replace("The Traveller and", "")
    assert "Ann" in renamed
    assert own[0] not in renamed


@both
@pytest.mark.parametrize(
    ("ending", "english", "russian"),
    [
        ("draw", "A draw: friendship wins", "Ничья: побеждает дружба"),
        ("both_dead", "Both are dead: nobody wins", "Оба погибают: победителя нет"),
        (None, "Nobody wins", "Победителя нет"),
    ],
)
def test_a_drawn_duel_is_told_from_two_deaths(draw, ending, english, russian):
    state = attrs.evolve(DUEL, over=True, ending=ending)
    assert english in draw(state)
    assert russian in draw(state, "ru")


@both
def test_a_win_is_announced_once(draw):
    state = attrs.evolve(DUEL, phase="showdown", pending=2, to_move=1)
    state, events = duel.step(state, Roll(), Dice(5))
    assert draw(state, events=events).count("Blue wins") == 1


@both
def test_the_events_of_any_move_change_its_picture(draw):
    for move in SOME_MOVES:
        assert draw(move.state, events=move.events) != draw(move.state)


@both
def test_an_event_of_ones_own_is_told_in_the_picture(draw):
    quake = attrs.make_class("Quake", [])()
    assert "The tower shakes." in draw(tower.new(), {"Quake": "The tower shakes."}, events=[quake])


@pytest.mark.parametrize("state", STARTS)
@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.text(st.sampled_from("<&>\"'{}\n\x00\x1b\x9b\u202e\ud800\uffff ы李\u0301a"), min_size=1))
def test_names_and_phrases_stay_text(state, words):
    phrases = dict.fromkeys(catalogue(), lambda _: words)
    events = [Rolled(0, (1,))]
    plain = ElementTree.fromstring(svg(state, events=events))
    for lang, seats in ("en", [words] * 2), (phrases, None):
        root = ElementTree.fromstring(svg(state, lang, names=seats, events=events).encode())
        assert {each.tag for each in root.iter()} == {each.tag for each in plain.iter()}
        written = text(state, lang, names=seats, events=events)
        assert written.replace("\n", "").isprintable()
        assert written.count("\n") == text(state, events=events).count("\n")


HUGE = 10**4000
GLUTTON = duel.Player(life=1, shields=HUGE, taken=("skull",) * 100_000)


@both
@pytest.mark.parametrize(
    ("state", "events"),
    [
        (tower.new(), [tower.Moved(0, 1, 2, (2, 3) * 100_000), Rolled(0, (HUGE,) * 10)]),
        (tower.new(), [Rolled(0, (1,) * 100_000), *[tower.Climbed(0, 4, 23)] * 100_000]),
        (attrs.evolve(DUEL, players=(GLUTTON, GLUTTON), ply=HUGE), [duel.Hurt(0, HUGE)]),
        (attrs.evolve(CRAWL, meat=HUGE), [crawl.Flipped(HUGE, "key")]),
    ],
    ids=["long way", "long chain", "duel", "crawl"],
)
def test_no_state_events_names_or_phrases_make_a_picture_large(draw, state, events):
    usual = len(draw(next(each for each in STARTS if type(each) is type(state))))
    wordy = dict.fromkeys(catalogue(), "word " * 10_000)
    for lang in "en", wordy:
        picture = draw(state, lang, names=["n" * 100_000] * 2, events=events)
        assert len(picture) < usual + (2_000 if draw is text else 25_000)


@both
@pytest.mark.parametrize("state", STARTS)
def test_events_of_another_table_do_not_stop_a_picture(draw, state):
    strays = [
        Rolled(7, (1,)),
        Rolled(0, ()),
        Rolled(0, (-1, 0)),
        Ended(-1),
        tower.Moved(0, -5, 500, (500,)),
        tower.Moved(0, 0, 0, ()),
        tower.Fell(0, 500, 3),
        duel.Took(0, 500, "key"),
        duel.Took(0, -1, "key"),
        crawl.Flipped(-1, "key"),
        crawl.Flipped(0, "key"),
    ]
    board = re.findall(r'data-\w+="\d+"|\[ ?\d+\]', draw(state))
    for event in strays:
        assert re.findall(r'data-\w+="\d+"|\[ ?\d+\]', draw(state, events=[event])) == board


@both
@pytest.mark.parametrize(
    ("state", "arguments", "message"),
    [
        (tower.Rules(), {}, "State of tower, duel, crawl or a game from make_game"),
        (DUEL, {"lang": "de"}, "'en' or 'ru', not 'de'"),
        (DUEL, {"names": ["Ann"]}, "no entry for seat 1"),
        (DUEL, {"names": "Ann"}, "a str for each seat"),
        (DUEL, {"events": Rolled(0, (1,))}, "sequence of one step's events"),
        (DUEL, {"events": [(Rolled(0, (1,)),)]}, "a single event"),
        (DUEL, {"events": [Rolled(0, (10**5000,))]}, "cannot be put into words"),
        (DUEL, {"game": "duel"}, "must be a Game"),
        (DUEL, {"game": crawl}, "must be a crawl.State"),
        (DUEL, {"seat": 2}, "seat"),
    ],
)
def test_a_bad_argument_is_refused_with_what_would_work(draw, state, arguments, message):
    with pytest.raises(InvalidArgumentError, match=message):
        draw(state, **arguments)


@both
def test_only_a_sound_state_is_drawn(draw):
    with pytest.raises(InvalidRulesError, match="cells"):
        draw(attrs.evolve(tower.new(), cells=(1, 101)))
