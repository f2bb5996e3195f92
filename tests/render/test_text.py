import re

import attrs
import pytest
from wcwidth import wcswidth, wcwidth

from dicegames import Dice, InvalidArgumentError, Seeded, crawl, duel, tower
from dicegames.render import text
from tests.render.states import CARDS, CRAWL, DUEL, EXTREME, MOVES, PLAYED


def lines(state):
    return text(state).splitlines()


def test_the_track_snakes_and_shows_jumps_and_every_token():
    rules = tower.Rules(players=3, board=tower.Board({2: 7, 8: 3}, size=10, width=4))
    assert lines(tower.new(rules, cells=[5, 5, 0], first=1)) == [
        " 9      10🏰",
        " 8v3     7       6       5🐙🦊",
        " 1🚪     2^7     3       4",
        "",
        "   🐙 Octopus  cell 5",
        ">  🦊 Fox      cell 5",
        "   🐢 Turtle   cell 0",
    ]


def test_a_duel_shows_the_table_between_the_players():
    state = duel.new(cards=CARDS, first=0)
    state, _ = duel.step(state, duel.Roll(), Dice(3, 2))
    state, _ = duel.step(state, duel.Roll(), Dice(4, 4))
    assert lines(state) == [
        "   🔵 Blue  hearts ½  shields 0  took 🧪",
        "",
        "11 💀 skull   2,12 🔑 key      3 📖 book       .",
        "   .             4 🚪 door     5 🍖 meat     6 🍖 meat",
        " 7 💖 heart      8 🧪 potion   9 💀 skull   10 💀 skull",
        "",
        ">  🔴 Red   hearts ½  shields 0  took 💀",
        "",
        "Red rolls: the total picks the card",
    ]


def test_only_coins_that_may_be_flipped_show_their_slots():
    for state in PLAYED:
        if isinstance(state, crawl.State):
            legal = [each.slot for each in crawl.legal_actions(state) if hasattr(each, "slot")]
            assert list(map(int, re.findall(r"\[ ?(\d+)\]", text(state)))) == legal
            assert text(state).count("##") == len(state.face_down) - len(legal)


def test_a_fight_shows_the_die_to_beat():
    state = attrs.evolve(CRAWL, phase="fight", pending=4, to_move=1)
    assert lines(state)[-1] == "Fight: Traveller has rolled 4"


def test_a_new_duel_counts_hearts_and_says_what_the_first_roll_is_for():
    assert DUEL.players[1].life == 2
    assert "hearts 1" in lines(DUEL)[0]
    assert lines(DUEL)[-1] == "The higher die moves first"


def test_a_picture_in_russian_has_no_english_and_fits_a_terminal():
    for move in MOVES:
        picture = text(move.state, "ru", events=move.events)
        assert not re.search(r"[A-Za-z]", re.sub(r"v\d", "", picture))
        assert max(map(wcswidth, picture.splitlines())) <= 80
    with pytest.raises(InvalidArgumentError, match="'en' or 'ru'"):
        text(DUEL, "de")


def test_a_crowded_cell_keeps_its_number_and_its_width():
    top, below, *_ = lines(tower.new(tower.Rules(players=4), cells=[99] * 4))
    assert top.startswith("100🏰    99🐙+3  98")
    assert wcswidth(top[: top.index("98")]) == wcswidth(below[: below.index("83")])


def test_the_end_names_the_winner():
    assert lines(attrs.evolve(DUEL, over=True, winner=1))[-1] == "Blue wins"
    assert lines(attrs.evolve(DUEL, over=True))[-1] == "Nobody wins"


def test_cells_line_up_on_a_terminal_whatever_stands_on_them():
    for cells in [15, 15, 15, 15], [15, 15, 15, 16], [99, 99, 1, 4]:
        for row in lines(tower.new(tower.Rules(players=4), cells=cells))[:10]:
            assert wcswidth(row) <= 80
            numbers = re.finditer(r"(?<![\d^v+])\d+", row)
            assert {wcswidth(row[: number.end()]) % 8 for number in numbers} == {3}


def test_cards_line_up_on_a_terminal():
    for state in PLAYED + EXTREME:
        if isinstance(state, duel.State) and len(state.cards) >= 12:
            table = text(state).split("\n\n")[1].splitlines()
            starts = [
                tuple(wcswidth(row[: card.start()]) for card in re.finditer(r"\S [a-z]+|\.", row))
                for row in table
            ]
            assert sum(map(len, starts)) == len(state.cards)
            assert all(row == starts[0][: len(row)] for row in starts)


def test_no_character_has_a_width_that_terminals_dispute():
    pictures = [*map(text, EXTREME), *(text(move.state, events=move.events) for move in MOVES)]
    used = set("".join(pictures)) - {"\n", "½", "…"}
    assert {wcwidth(char) for char in used if not char.isascii()} == {2}


def test_names_line_up_whatever_their_script():
    seats = ["李小龙", "Zoe\u0308", "ＡＢ", "n" * 99]
    rows = text(tower.new(tower.Rules(players=4)), names=seats).splitlines()[-4:]
    assert len(set(map(wcswidth, rows))) == 1
    assert rows[3] == f"   🦅 {'n' * 23}…  cell 1"


def test_the_last_move_in_tower_leaves_footprints():
    rules = tower.Rules(board=tower.Board({4: 9}, size=10, width=5), start=0)
    state, events = tower.step(tower.new(rules, cells=[1, 0]), tower.Roll(), Dice(3))
    picture = text(state, events=events).splitlines()
    assert picture[:2] == [
        "10🏰     9🐙     8       7       6",
        " 1👣     2👣     3👣     4^9     5",
    ]
    assert picture[-2:] == ["🎲 Octopus rolls 3.", "Octopus climbs a ladder from 4 to 9."]


def test_a_book_shows_slots_in_place_of_totals_and_the_count_that_reached_it():
    state, events = duel.step(duel.new(cards=CARDS, first=0), duel.Roll(), Dice(1, 2))
    assert text(state, events=events).splitlines()[2:] == [
        "[0] 💀 skull   [1] 🔑 key          (📖 book)   [3] 🧪 potion",
        "[4] 💀 skull   [5] 🚪 door     [6] 🍖 meat     [7] 🍖 meat",
        "[8] 💖 heart   [9] 🧪 potion  [10] 💀 skull   [11] 💀 skull",
        "",
        ">  🔴 Red   hearts 1  shields 0  took 📖",
        "",
        "🎲 Red rolls 1 and 2.",
        "Red counts to 3 and takes a book.",
        "The book takes any card",
    ]


def test_the_coin_found_lies_face_up_unless_a_new_level_covers_it():
    rules = crawl.Rules(monsters=0, traps=0, meat=0, hearts=0, empty=1)
    state = crawl.new(rules, coins=["key", "empty", "door"])
    state, events = crawl.step(state, crawl.Flip(0), Seeded(0))
    assert text(state, events=events).splitlines()[2] == " 🔑 [1] [2]"
    state, events = crawl.step(state, crawl.Flip(2), Seeded(0))
    assert text(state, events=events).splitlines()[2:] == [
        "[0] [1] [2]",
        "",
        "Level 2 begins, with 3 coins.",
    ]


def test_of_many_cards_taken_the_early_ones_are_counted():
    red = duel.Player(life=1, taken=("skull",) * 8 + ("meat",) * 12)
    assert f"took 8…{'🍖' * 12}" in text(attrs.evolve(DUEL, players=(red, DUEL.players[1])))
