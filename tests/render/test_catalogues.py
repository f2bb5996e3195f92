import re
from string import Formatter
from types import MappingProxyType
from typing import get_args

import attrs
import pytest

from dicegames import InvalidArgumentError, Rolled, Won, crawl, duel, tower
from dicegames.render import catalogue, explain, label, names, narrate, svg, text
from tests.render.states import SOME_MOVES

REASONS = [
    "over",
    "stale",
    "not_your_turn",
    "roll_due",
    "pick_due",
    "flip_due",
    "in_fight",
    "empty_slot",
    "enclosed",
    "no_meat",
    "answer_due",
    "no_question",
    "not_playing",
    "invalid_action",
    "not_allowed",
]


@attrs.frozen(kw_only=True)
class Stole:
    seat: int
    card: duel.Card
    from_seat: int


@attrs.frozen
class Peek:
    slot: int

    def __str__(self):
        return f"peek:{self.slot}"


def fields(template):
    return {field for _, field, _, _ in Formatter().parse(template) if field}


def test_russian_has_a_phrase_of_its_own_for_every_key():
    english, russian = catalogue(), catalogue("ru")
    same = {key for key in english if russian[key] == english[key]}
    assert same == {"piece.other", "dicegames.Answer"}  # These hold no word.
    assert all(key.rpartition(".")[0] in english for key in russian.keys() - english.keys())


def test_a_russian_picture_phrase_has_the_fields_of_the_english_one():
    english, russian = catalogue(), catalogue("ru")
    for key in english:
        if key.startswith(("picture.", "status.", "reason.", "seat.", "title.")):
            assert fields(russian[key]) == fields(english[key]), key


@pytest.mark.parametrize("game", [tower, duel, crawl])
def test_every_event_and_action_has_the_key_by_which_it_is_imported(game):
    for kind in get_args(game.Event | game.Action):
        assert {f"{game.name}.{kind.__name__}", f"dicegames.{kind.__name__}"} & catalogue().keys()


@pytest.mark.parametrize("tag", ["ru-RU", "RU", "ru_RU.UTF-8", "ru-Cyrl-KZ"])
def test_a_tag_names_its_language(tag):
    assert narrate(Won(0), tag) == "Игрок 1 побеждает!"


def test_changing_a_catalogue_changes_no_built_in_language():
    catalogue()["dicegames.Won"] = "Changed."
    assert narrate(Won(0)) == "Player 1 wins!"


def test_what_a_catalogue_lacks_comes_from_english():
    german = MappingProxyType({"dicegames.Won": "{who} gewinnt!", "seat.duel.0": "Rot"})
    assert names(duel, german) == ("Rot", "Blue")
    assert narrate(Won(0), german, names=names(duel, german)) == "Rot gewinnt!"
    assert narrate(Rolled(0, (2,)), german) == "Player 1 rolls 2."
    assert catalogue(german) == catalogue() | german


def test_a_catalogues_general_phrase_beats_an_english_special_case():
    assert narrate(crawl.Hurt(0), {"crawl.Hurt": "Noch {life} Leben."}) == "Noch 0 Leben."


def test_a_function_gets_the_fields_that_a_template_gets():
    got = {}
    narrate(duel.Took(1, 7, "key"), {"duel.Took": lambda fields: got.update(fields) or ""})
    wanted = {"seat": 1, "slot": 7, "card": "key", "piece": "key", "object": "the key"}
    assert got == wanted | {"who": "Player 2"}


def test_a_catalogue_words_events_and_actions_of_ones_own():
    stole = Stole(seat=0, card=duel.Card.KEY, from_seat=1)
    assert narrate(stole) == "Player 1: stole (card key, from seat 1)."
    assert label(Peek(3)) == "Peek 3"
    own = {"Stole": "{who} steals {object}.", "Stole.door": "Oh!", "Peek": "Look under {slot}"}
    assert narrate(stole, own) == "Player 1 steals the key."
    assert narrate(attrs.evolve(stole, card=duel.Card.DOOR), own) == "Oh!"
    assert label(Peek(3), own) == "Look under 3"


def test_a_class_of_ones_own_may_have_the_name_of_a_built_in_event():
    assert narrate(attrs.make_class("Won", ["prize"])("gold"), "ru") == "Won (prize gold)."


def test_every_word_of_a_picture_comes_from_the_catalogue():
    marks = dict.fromkeys(catalogue(), "§")
    for move in SOME_MOVES:
        drawn = re.sub(r"<[^>]*>", "", svg(move.state, marks, events=move.events))
        written = re.sub(r"v\d", "", text(move.state, marks, events=move.events))
        assert not re.search("[A-Za-z]", drawn + written)


@pytest.mark.parametrize(("lang", "letters"), [("en", "A-Za-z"), ("ru", "А-Яа-яё")])
def test_every_reason_has_a_sentence_of_its_own(lang, letters):
    sentences = {explain(reason, lang) for reason in REASONS}
    assert len(sentences) == len(REASONS)
    assert all(re.fullmatch(rf"[{letters} ,:.]+\.", each) for each in sentences)


def test_a_catalogue_may_add_a_reason():
    assert explain("asleep", {"reason.asleep": "You are asleep."}) == "You are asleep."


@pytest.mark.parametrize("reason", ["asleep", None, 3])
def test_an_unknown_reason_is_refused_with_the_known_ones(reason):
    with pytest.raises(InvalidArgumentError, match=f"one of {', '.join(REASONS)}, not {reason!r}"):
        explain(reason)


def test_a_phrase_cannot_break_the_line_or_steer_a_terminal():
    assert explain("over", {"reason.over": "a\n\x1b[2J"}) == r"a\n\x1b[2J"
    assert label(Peek(1), {"Peek": lambda _: "\u202e"}) == r"\u202e"


@pytest.mark.parametrize(
    ("phrases", "message"),
    [
        (
            {"dicegames.Won": "{name} wins"},
            "'dicegames.Won' fails with KeyError: 'name'.*who, seat",
        ),
        ({"dicegames.Won": "{who wins"}, "'dicegames.Won' fails with ValueError"),
        ({"dicegames.Won": "{} wins"}, "'dicegames.Won' fails with IndexError"),
        ({"dicegames.Won": lambda: "wins"}, "'dicegames.Won' fails with TypeError"),
        ({"dicegames.Won": lambda _: None}, "'dicegames.Won' must give a str, not None"),
        ({"tower": {"Moved": "nested"}}, "a template or a function, not 'tower' to {'Moved'"),
        ({Won: "{who} wins"}, "each key, a str"),
    ],
)
def test_a_broken_catalogue_is_refused_with_the_key_at_fault(phrases, message):
    with pytest.raises(InvalidArgumentError, match=message):
        narrate(Won(0), phrases)
