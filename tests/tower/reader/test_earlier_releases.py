"""A file that a release read correctly is still read.

The files are written from seeded boards, in forms that 0.1.0 or 0.2.0 read. Add to these lists,
and never remove from them.
"""

import json
from random import Random

import pytest

from dicegames import InvalidDataError, tower


def small_boards():
    """Return lists of jumps. Three in four begin with a jump that looks like counts or a size."""
    random, boards = Random(1), []
    for _ in range(6):
        starts = random.sample(range(8, 30), 5)
        ends = [random.choice([end for end in range(1, 30) if end != start]) for start in starts]
        rest = list(zip(starts, ends, strict=True))
        ladders = min(max(sum(start < end for start, end in rest), 1), 4)
        boards += [rest, *([first, *rest] for first in [(ladders, 5 - ladders), (30, 5), (6, 7)])]
    return boards


BOARDS = small_boards()


def write(jumps, top, row):
    """Write ``top``, and then a line for each jump."""
    lines = [top.replace("COUNT", str(len(jumps)))]
    for start, end in jumps:
        kind = "ladder" if start < end else "snake"
        lines.append(row.format(start, end, kind=kind, initial=kind[0].upper()))
    return "\n".join(lines)


@pytest.mark.parametrize("gap", [",", ";", "\t", " "])
@pytest.mark.parametrize(
    ("top", "row"),
    [
        # 0.1.0 read these.
        ("from,to", "{},{}"),
        ("to,from", "{1},{0}"),
        ("# from,to", "{},{}"),
        ("# from,to", "{},{}\n"),
        ("// to,from\n# a note", "{1},{0}"),
        ("My board\n# откуда,куда", '"{}","{}"'),
        ("0,1", "{},{}"),
        ("# Format: from,to", "{},{}"),
        ("# fromCell/toCell", "{},{}"),
        ("# origin,destination", "{},{}"),
        ("Start/End", "{},{}"),
        ("# from,to,notes", "{},{} # one, two, three"),
        ("# from,to,notes", "{},{},,,"),
        ("# notes,from,to", "{},{}\n# version 2, 2020"),
        ("COUNT", "{},{}"),
        ("size: 100\nCOUNT", "{},{}"),
        ("", "{},{} # {kind}"),
        ("", "{},{} #{initial}"),
        ("# Snakes and ladders", "{},{} // a long {kind}!"),
        ("", "# the next {kind}\n{},{}"),
        ("", "{kind},{},{}"),
        ("", "{} -> {}"),
        ("", "{kind} from {} to {}"),
        ("Board = [draft]\nfrom,to", "{},{}"),
        ("Theme = {dark}\nfrom,to", "{}.0,{}.0"),
        # 0.2.0 added these.
        ("", "{initial},{},{}"),
        ("100", "{kind},{},{}"),
        ("from,to,notes", "{},{},v7"),
        ("# from,to,notes", "{},{},old"),
    ],
)
def test_a_table_is_still_read(top, row, gap):
    for jumps in BOARDS:
        text = write(jumps, top, row).replace(",", gap)
        assert tower.parse_board(text) == tower.Board(jumps), text


@pytest.mark.parametrize(
    ("top", "row", "bottom"),
    [
        # 0.1.0 read these as tables.
        ("data = (", "    ({}, {}),", ")"),
        ("jumps = (", "    ({}, {})", ")"),
        ("<?php\n$board = array(", "    {} => {},", ");"),
        # 0.2.0 added these.
        ("export const snakesandladders: Record<number, number> = {", "{}: {}, // {kind}", "};"),
        ("export default new Map([", "[{}, {}],", "])"),
        ("BOARDSIZE = 100\nself.board = [", "dict(start={}, end={}, kind='{initial}'),", "]"),
    ],
)
def test_pasted_data_is_still_read(top, row, bottom):
    for jumps in BOARDS:
        text = f"{write(jumps, top, row)}\n{bottom}"
        assert tower.parse_board(text) == tower.Board(jumps), text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
def test_json_is_still_read(encoding):
    for jumps in BOARDS:
        board = tower.Board(jumps)
        objects = [{"from": start, "to": end} for start, end in jumps]
        for data in jumps, dict(jumps), objects, {"up": board.ladders, "down": dict(board.pits)}:
            assert tower.parse_board(json.dumps(data).encode(encoding)) == board


def test_some_of_these_boards_are_ambiguous_without_a_header_or_a_remark():
    """Otherwise the tests above would not show that a header or a remark decides."""
    for jumps in BOARDS[1::4] + BOARDS[2::4]:
        with pytest.raises(InvalidDataError, match="or a jump"):
            tower.parse_board(write(jumps, "", "{},{}"))
