import re
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import attrs
import pictures
import pytest

from dicegames import Dice, Roll, Seeded, crawl, duel, tower
from dicegames.render import svg
from tests.render.states import CARDS, CRAWL, DUEL, EXTREME, PLAYED, SOME_MOVES

# From the element and attribute indexes of https://www.w3.org/TR/SVG11/, as far as we use them.
PAINT = (
    "fill stroke stroke-width stroke-dasharray stroke-linecap stroke-linejoin opacity "
    "pointer-events font-family font-size font-weight text-anchor"
)
SVG_1_1 = {
    "svg": f"version viewBox width height {PAINT}",
    "g": f"transform {PAINT}",
    "rect": f"x y width height rx transform {PAINT}",
    "circle": f"cx cy r transform {PAINT}",
    "path": f"d transform {PAINT}",
    "text": f"x y transform {PAINT}",
    "title": "",
}
GOLD, LOCK = "*[@fill='#ffcf4d']", "{*}g"  # The parts of a coin.


def marked(root, attribute):
    """Map the values of an attribute to the elements that carry it, each value once."""
    found = [(int(each.get(attribute)), each) for each in root.iterfind(f".//*[@{attribute}]")]
    assert len(dict(found)) == len(found)
    return dict(found)


def drawn(state, **arguments):
    return ElementTree.fromstring(svg(state, **arguments))


def texts(element):
    return [each.text for each in element.iterfind(".//{*}text")]


def strip(root):
    return next(each for each in root if "to move" in "".join(texts(each)))


def dice(root):
    """Return the faces of the dice in the strip: their pips, or their numerals."""
    white = [each for each in strip(root) if each.find("{*}rect[@fill='#fff']") is not None]
    return [len(each.findall("{*}circle")) or int(texts(each)[0]) for each in white]


def place(element):
    return tuple(map(float, re.match(r"translate\((.*?)\)", element.get("transform"))[1].split()))


def radius(element):
    return max(float(circle.get("r")) for circle in element.findall("{*}circle"))


def test_a_picture_is_a_str_that_a_notebook_shows():
    picture = svg(tower.new())
    assert isinstance(picture, str)
    assert picture._repr_svg_() == picture
    assert ElementTree.fromstring(picture).tag == "{http://www.w3.org/2000/svg}svg"


def test_every_cell_card_and_coin_is_marked_and_lies_inside_the_picture():
    for state in PLAYED + EXTREME:
        root = drawn(state)
        if isinstance(state, tower.State):
            pieces = marked(root, "data-cell")
            wanted = {*range(1, state.rules.board.size + 1), state.rules.start, *state.cells}
        elif isinstance(state, duel.State):
            pieces = marked(root, "data-slot")
            wanted = {slot for slot, card in enumerate(state.cards) if card}
        else:
            pieces, wanted = marked(root, "data-slot"), set(state.face_down)
        assert pieces.keys() == wanted
        spots = set(map(place, pieces.values()))
        assert len(spots) == len(pieces)
        width, height = float(root.get("width")), float(root.get("height"))
        assert all(30 < x < width - 30 and 30 < y < height - 30 for x, y in spots)


@pytest.mark.parametrize("state", [tower.new(), DUEL, CRAWL])
def test_a_picture_refers_to_nothing_and_so_cannot_clash_with_another(state):
    assert not re.search(r" id=| class=|href|url\(|<style|<script", svg(state))


def test_cell_28_lies_above_13_and_cell_0_left_of_1():
    cells = {cell: place(each) for cell, each in marked(drawn(EXTREME[3]), "data-cell").items()}
    assert cells[28][0] == cells[13][0]
    assert cells[28][1] < cells[13][1]
    assert cells[0][1] == cells[1][1]
    assert cells[0][0] < cells[1][0]


def test_each_jump_is_a_dashed_arrow_and_says_where_it_leads():
    root = drawn(tower.new())
    assert len(root.findall(".//{*}path[@stroke-dasharray]")) == len(tower.TOWER_BOARD.jumps)
    cells = marked(root, "data-cell")
    assert cells[4].findtext("{*}title") == "Ladder from 4 to 23"
    assert cells[99].findtext("{*}title") == "Pit from 99 to 81"


@pytest.mark.parametrize("players", [2, 3, 4])
def test_tokens_that_share_a_cell_stand_on_it_and_do_not_hide_each_other(players):
    root = drawn(tower.new(tower.Rules(players=players), cells=[50] * players))
    tokens, cell = marked(root, "data-seat"), place(marked(root, "data-cell")[50])
    assert len(tokens) == players
    for seat, token in tokens.items():
        assert dist(place(token), cell) < 25
        assert token.find(f"*[@fill='{tower.TOKENS[seat].colour}']") is not None
    for one, other in combinations(tokens.values(), 2):
        assert dist(place(one), place(other)) > 1.7 * radius(one)


@pytest.mark.parametrize("seat", [None, 0, 3])
def test_only_the_viewers_token_has_a_gold_ring(seat):
    tokens = marked(drawn(tower.new(tower.Rules(players=4)), seat=seat), "data-seat")
    ring = "{*}circle[@fill='#ffcf4d']"
    ringed = [owner for owner, token in tokens.items() if token.find(ring) is not None]
    assert ringed == ([] if seat is None else [seat])


def test_blue_sits_behind_the_cards_and_red_in_front():
    root = drawn(DUEL)
    seats, cards = marked(root, "data-seat"), marked(root, "data-slot")
    xs, ys = zip(*map(place, cards.values()), strict=True)
    assert (len(set(ys)), len(set(xs))) == (3, 4)
    assert place(seats[1])[1] < min(ys) < max(ys) < place(seats[0])[1]
    assert [list(card.itertext())[-1] for card in cards.values()] == list(DUEL.cards)


def test_the_cards_taken_are_shown_in_order():
    red = duel.Player(life=1, taken=("skull", "meat", "potion"))
    seat = marked(drawn(attrs.evolve(DUEL, players=(red, DUEL.players[1]))), "data-seat")[0]
    assert tuple(title.text for title in seat.iterfind(".//{*}title")) == red.taken


def test_whatever_a_player_has_changes_the_picture():
    changes = [{"life": life} for life in (1, 2, 3, 13, 14)]
    changes += [{"shields": 1}, {"shields": 2}, {"has_key": True}, {"has_door": True}]
    players = [duel.Player(**{"life": 2} | change) for change in changes]
    states = [attrs.evolve(DUEL, players=(player, player)) for player in players]
    states += [attrs.evolve(DUEL, pending=face, to_move=1) for face in range(1, 7)]
    changes = [{}, {"life": 2}, {"meat": 1}, {"level": 2}, {"has_key": True}, {"has_door": True}]
    states += [attrs.evolve(CRAWL, **change) for change in changes]
    states += [attrs.evolve(CRAWL, phase=phase) for phase in ("trap", "fight")]
    assert len(set(map(svg, states))) == len(states)


def coins_with(state, part):
    coins = marked(drawn(state), "data-slot")
    return [slot for slot, coin in coins.items() if coin.find(part) is not None]


def test_only_a_coin_that_may_be_flipped_is_gold():
    for state in PLAYED:
        if isinstance(state, crawl.State):
            free = list(map(crawl.Flip, coins_with(state, GOLD)))
            assert free == [each for each in crawl.legal_actions(state) if hasattr(each, "slot")]


def test_while_exploring_each_coin_is_either_gold_or_locked():
    for state in PLAYED:
        if isinstance(state, crawl.State) and state.phase == "explore":
            assert sorted(coins_with(state, GOLD) + coins_with(state, LOCK)) == [*state.face_down]


@pytest.mark.parametrize(("coin", "faces"), [("trap", []), ("monster", []), ("monster", [4])])
def test_in_a_trap_or_a_fight_only_the_enclosed_coins_are_locked(coin, faces):
    rules = crawl.Rules(monsters=1, traps=1, meat=0, hearts=0, empty=5, columns=3)
    coins = [coin, "key", "door", *{"trap", "monster"} - {coin}, *["empty"] * 5]
    state, _ = crawl.step(crawl.new(rules, coins=coins), crawl.Flip(0), Dice())
    for face in faces:
        state, _ = crawl.step(state, Roll(), Dice(face))
    assert (coins_with(state, GOLD), coins_with(state, LOCK)) == ([], [4])


def test_after_the_end_no_coin_is_gold_or_locked():
    state = attrs.evolve(CRAWL, over=True, phase="over", life=0, winner=1)
    assert coins_with(state, GOLD) == coins_with(state, LOCK) == []


def test_scattered_coins_lie_in_no_rows_and_do_not_overlap():
    state = crawl.new(crawl.Rules(layout="chaotic", empty=176), Seeded(0))
    coins = list(marked(drawn(state), "data-slot").values())
    spots = list(map(place, coins))
    assert len({y for _, y in spots}) > 150
    assert min(dist(*pair) for pair in combinations(spots, 2)) > 2 * radius(coins[0])


def test_a_picture_keeps_to_svg_1_1_apart_from_its_data_attributes():
    roots = [
        *map(drawn, EXTREME[1:]),
        *(drawn(move.state, events=move.events) for move in SOME_MOVES),
    ]
    for element in (each for root in roots for each in root.iter()):
        allowed = SVG_1_1[element.tag.removeprefix("{http://www.w3.org/2000/svg}")].split()
        assert set(element.attrib) <= {*allowed, "data-cell", "data-slot", "data-seat"}
        for paint in "fill", "stroke":
            assert re.fullmatch("none|#[0-9a-f]{3}|#[0-9a-f]{6}", element.get(paint, "none"))


def test_events_names_and_language_do_not_change_the_size():
    for move in SOME_MOVES:
        full = drawn(move.state, lang="ru", names=["W" * 50] * 4, events=move.events)
        assert full.get("viewBox") == drawn(move.state).get("viewBox")


def test_a_long_name_shrinks_and_is_then_cut():
    def written(name):
        text = marked(drawn(DUEL, names=[name, ""]), "data-seat")[0].find("{*}text")
        return text.text, float(text.get("font-size"))

    short, longer, longest = map(written, ["Ann", "Alexandra Smith", "Alexandra Smith-Robinson"])
    assert (short[0], longer[0]) == ("Ann", "Alexandra Smith")
    assert re.fullmatch("Alexandra.*…", longest[0])
    assert short[1] > longer[1] > longest[1]


@pytest.mark.parametrize("faces", [(1, 2), (3, 4), (5, 6), (7, 20)])
def test_the_dice_show_the_faces_thrown(faces):
    state, events = tower.step(tower.new(tower.Rules(dice=2, sides=20)), Roll(), Dice(*faces))
    assert dice(drawn(state, events=events)) == list(faces)
    assert dice(drawn(state)) == []


def test_the_strip_has_the_token_of_the_seat_that_its_sentence_is_about():
    state, events = tower.step(tower.new(), Roll(), Dice(2))
    for given, seat in ((), 1), (events, 0):
        token = strip(drawn(state, events=given)).find("{*}g")
        assert token.find(f"*[@fill='{tower.TOKENS[seat].colour}']") is not None


def test_the_way_runs_through_each_cell_stepped_on_and_the_jump_taken_is_solid():
    state, events = tower.step(tower.new(cells=[19, 1]), Roll(), Dice(3))
    root = drawn(state, events=events)
    cells = {cell: place(each) for cell, each in marked(root, "data-cell").items()}
    way = root.find(f"{{*}}g/{{*}}path[@stroke='{tower.TOKENS[0].colour}']/..")
    (left, top), corners = place(way), map(str.split, way[0].get("d")[1:].split("L"))
    points = [(left + float(x), top + float(y)) for x, y in corners]
    assert [min(cells, key=lambda cell: dist(cells[cell], at)) for at in points] == [19, 20, 21, 22]
    assert len(root.findall(".//{*}path[@stroke-dasharray]")) == len(tower.TOWER_BOARD.jumps) - 1


def test_each_total_stands_on_the_card_that_it_would_take():
    turns = [each for each in PLAYED if isinstance(each, duel.State) and each.phase == "turn"]
    assert {state.to_move for state in turns} == {0, 1}
    for state in turns:
        wanted = {slot: [] for slot, card in enumerate(state.cards) if card}
        for total in range(2, 13):
            _, events = duel.step(state, Roll(), Dice(total // 2, total - total // 2))
            wanted[events[1].slot].append(total)
        for slot, card in marked(drawn(state), "data-slot").items():
            shown = list(map(int, re.findall(r"\d+", " ".join(texts(card)))))
            totals = wanted[slot]
            assert shown == (totals if len(totals) <= 4 else [*totals[:2], totals[-1]])


def test_a_card_shows_its_slot_only_when_it_may_be_picked():
    assert not re.search(r"\d", "".join(texts(drawn(DUEL))))
    state, _ = duel.step(duel.new(cards=CARDS, first=0), Roll(), Dice(1, 2))
    for slot, card in marked(drawn(state), "data-slot").items():
        assert texts(card) == [CARDS[slot], str(slot)]


@pytest.mark.parametrize(("first", "slots"), [(0, [0, 1, 2, 3, 4]), (1, [11, 10, 9, 8, 7])])
def test_the_count_is_numbered_from_the_movers_end_to_the_card_taken(first, slots):
    before = duel.new(cards=CARDS, first=first)
    slot_at = {place(card): slot for slot, card in marked(drawn(before), "data-slot").items()}
    state, events = duel.step(before, Roll(), Dice(3, 2))
    marks = drawn(state, events=events).findall("{*}g/{*}g[@pointer-events='none']/..")
    counted = [(texts(mark), slot_at[place(mark)]) for mark in marks]
    assert counted == [([str(number)], slot) for number, slot in enumerate(slots, 1)]


def test_the_coin_found_lies_face_up_in_its_slot():
    state, events = crawl.step(CRAWL, crawl.Flip(5), Seeded(0))
    found = [each for each in drawn(state, events=events) if each.findtext("{*}title")]
    assert [each.findtext("{*}title") for each in found] == [CRAWL.coins[5]]
    assert place(found[0]) == place(marked(drawn(CRAWL), "data-slot")[5])


def test_the_pictures_in_the_manual_are_current():
    for name, picture in pictures.pictures().items():
        committed = (pictures.FOLDER / name).read_text("utf-8")
        assert committed == picture, "Run: python docs/examples/pictures.py"
