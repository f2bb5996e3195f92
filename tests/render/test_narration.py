import dataclasses
import re
from types import SimpleNamespace
from typing import get_args

import attrs
import pytest

from dicegames import (
    Dice,
    Ended,
    InvalidArgumentError,
    Roll,
    Rolled,
    Won,
    crawl,
    duel,
    tower,
    variant,
)
from dicegames.render import label, names, narrate
from tests.render.states import CARDS, DUEL

SAMPLES = {
    "seat": [1],
    "faces": [(3,), (3, 4)],
    "winner": [None, 1],
    "start": [4],
    "end": [6],
    "path": [(5, 6), (5, 6, 7, 6)],
    "cell": [97],
    "place": [1, 2, 3, 4, 5],
    "slot": [7],
    "card": list(duel.Card),
    "coin": list(crawl.Coin),
    "life": [0, 1, 2, 3],
    "poisoned": [False, True],
    "level": [2],
    "size": [27],
    "question": ["cells"],
    "value": [2, None],
}
KINDS = [(game, kind) for game in (tower, duel, crawl) for kind in get_args(game.Event)]


def samples(kind):
    """Yield events of one class, so that each field takes each of its sample values."""
    usual = {field: SAMPLES[field][-1] for field in attrs.fields_dict(kind)}
    yield kind(**usual)
    for field in usual:
        for value in SAMPLES[field]:
            yield kind(**usual | {field: value})


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_every_event_is_one_sentence_of_its_own_in_each_language(game, kind):
    for event in samples(kind):
        english = narrate(event, names=names(game))
        russian = narrate(event, "ru", names=names(game, "ru"))
        assert re.fullmatch(r"[A-Z][A-Za-z0-9 ,:½]+[.!]", english)
        assert re.fullmatch(r"[А-Я][А-Яа-яё0-9 ,:½—-]+[.!]", russian)
        personal = re.sub(r"стол|провал\b|Выпало", "", russian)
        assert not re.search(r"л[аои]?(ся|сь)?\b", personal), "a past tense has a gender"


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("game", [tower, duel, crawl])
def test_no_two_kinds_of_event_in_a_game_read_the_same(game, lang):
    told = [narrate(next(samples(kind)), lang) for kind in get_args(game.Event)]
    assert len(set(told)) == len(told)


@pytest.mark.parametrize(
    ("event", "english", "russian"),
    [
        (Rolled(1, (3, 4)), "Bo rolls 3 and 4.", "Bo выбрасывает 3 и 4."),
        (Ended(None), "The game is over, and nobody wins.", "Игра окончена, победителя нет."),
        (
            tower.Moved(0, 4, 5, (5,)),
            "Al moves 1 cell, from 4 to 5.",
            "Al проходит 1 клетку: с 4 на 5.",
        ),
        (
            tower.Moved(0, 5, 3, (4, 3)),
            "Al moves 2 cells, from 5 to 3.",
            "Al проходит 2 клетки: с 5 на 3.",
        ),
        (
            tower.Moved(0, 99, 99, (100, 99)),
            "Al bounces off the top and stops on 99.",
            "Al отскакивает от вершины на клетку 99.",
        ),
        (
            crawl.Flipped(3, "monster"),
            "Al flips coin 3 and finds a monster.",
            "Al переворачивает монету 3 и натыкается на монстра.",
        ),
        (duel.Took(1, 7, "book"), "Bo takes a book.", "Bo берёт книгу."),
        (crawl.Healed(2), "Al is healed and now has 2 lives.", "Al получает жизнь: теперь их 2."),
        (crawl.Ate(True), "Al eats meat, and it is poisoned.", "Al съедает мясо — оно отравлено."),
        (
            tower.Fell(0, 26, 8),
            "Al falls down a pit from 26 to 8.",
            "Al попадает в провал и падает с клетки 26 на клетку 8.",
        ),
    ],
)
def test_a_sentence_names_the_seat_that_the_event_is_about(event, english, russian):
    assert narrate(event, names=["Al", "Bo"]) == english
    assert narrate(event, "ru", names=["Al", "Bo"]) == russian


@pytest.mark.parametrize(
    ("numbers", "word"),
    [((1, 21, 91), "жизнь"), ((2, 4, 22, 34), "жизни"), ((5, 11, 12, 14, 20, 100), "жизней")],
)
def test_russian_nouns_agree_with_their_numbers(numbers, word):
    for life in numbers:
        assert narrate(crawl.Hurt(life), "ru").endswith(f" {life} {word}.")


@pytest.mark.parametrize(
    ("life", "english", "russian"),
    [
        (1, "half a heart", "полсердца"),
        (2, "1 heart", "1 сердце"),
        (3, "1½ hearts", "1½ сердца"),
        (4, "2 hearts", "2 сердца"),
        (22, "11 hearts", "11 сердец"),
    ],
)
def test_life_in_a_duel_is_told_in_hearts(life, english, russian):
    assert narrate(duel.Healed(0, life)).endswith(f" {english}.")
    assert narrate(duel.Healed(0, life), "ru").endswith(f" {russian}.")


def test_only_won_announces_the_winner():
    assert [narrate(each) for each in (Won(1), Ended(1))] == ["Player 2 wins!", "The game is over."]


def test_the_state_tells_a_drawn_duel_from_two_deaths():
    showdown = attrs.evolve(DUEL, phase="showdown", pending=4, to_move=1)
    state, events = duel.step(showdown, Roll(), Dice(4))
    assert narrate(events[-1], state=state) == "The game is a draw, so friendship wins."
    players = duel.Player(life=1), duel.Player(life=0)
    alone = attrs.evolve(duel.new(cards=CARDS, first=0), players=players)
    state, events = duel.step(alone, Roll(), Dice(3, 2))
    assert narrate(events[-1], state=state) == "Both are dead, and nobody wins."


def test_without_names_a_seat_is_a_numbered_player():
    assert narrate(Won(0)) == "Player 1 wins!"
    assert narrate(Won(3), "ru") == "Игрок 4 побеждает!"


def test_a_name_cannot_break_the_line_or_steer_a_terminal():
    assert narrate(Won(0), names=["{0}\n\x1b[2J"]) == r"{0}\n\x1b[2J wins!"


def test_a_variant_has_the_names_of_its_base():
    assert names(variant(tower, name="house")) == (
        *("Octopus", "Fox", "Turtle", "Eagle", "Crab", "Whale", "Rabbit", "Panda"),
    )
    assert names(variant(duel, name="house"), "ru") == ("Красный", "Синий")


def test_another_game_has_a_numbered_player_for_each_seat():
    state = SimpleNamespace(seats=3)
    game = SimpleNamespace(name="x", new=lambda *_: state, legal_actions=id, step=id, view=id)
    assert names(game) == ("Player 1", "Player 2", "Player 3")
    assert names(game, {"seat.x.1": "Bank"}) == ("Player 1", "Bank", "Player 3")


@attrs.frozen
class SentHome:
    seat: int
    cell: int


@dataclasses.dataclass(frozen=True)
class Hold:
    pass


class Quake:
    def __str__(self):
        return "The tower shakes."


def test_a_foreign_event_or_action_is_told_plainly():
    assert narrate(SentHome(1, 7), names=names(tower)) == "Fox: sent home (cell 7)."
    assert narrate(Hold()) == "Hold."
    assert narrate(Quake(), "ru") == "The tower shakes."
    assert narrate(("bump", 1)) == "('bump', 1)"
    assert label(Hold(), "ru") == "Hold"
    assert label("hold") == "hold"


def test_every_action_has_a_label():
    actions = Roll(), duel.Pick(3), crawl.Flip(17), crawl.Eat()
    assert [label(each) for each in actions] == ["Roll", "Pick card 3", "Flip coin 17", "Eat meat"]
    assert [label(each, "ru") for each in actions] == [
        "Бросить",
        "Взять карту 3",
        "Перевернуть монету 17",
        "Съесть мясо",
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: narrate(Won(0), "de"), "'en' or 'ru', not 'de'"),
        (lambda: label(Roll(), ["en"]), "'en' or 'ru'"),
        (lambda: names(tower, None), "'en' or 'ru'"),
        (lambda: names("tower"), "must be a Game"),
        (lambda: narrate((Won(0), Ended(0))), "a single event"),
        (lambda: narrate(None), "a single event"),
        (lambda: narrate(Ended(None), state="draw"), "a game's state"),
        (lambda: narrate(Rolled(0, (10**5000,))), "This event cannot be put into words"),
        (lambda: narrate(SentHome(0, 10**5000)), "This event cannot be put into words"),
        (lambda: label(Roll), "a single action"),
        (lambda: narrate(Won(0), names="Al"), "a str for each seat"),
        (lambda: narrate(Won(0), names=[1, 2]), "a str for each seat"),
        (lambda: narrate(Won(2), names=["Al", "Bo"]), "no entry for seat 2"),
    ],
)
def test_a_bad_argument_is_refused_with_what_would_work(call, message):
    with pytest.raises(InvalidArgumentError, match=message):
        call()
