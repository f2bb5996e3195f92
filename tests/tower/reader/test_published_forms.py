"""Boards as people publish them: pasted from programs, with notes, or under a row of numbers."""

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicegames import InvalidDataError, tower

BOARD = tower.Board({3: 21, 40: 58, 66: 12, 95: 37})
ROWS = "3 21\n40 58\n66 12\n95 37\n"
KINDED = "ladder 3 21\nladder 40 58\nsnake 66 12\nsnake 95 37\n"


def refusal(text):
    with pytest.raises(InvalidDataError) as caught:
        tower.parse_board(text)
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "{3: 21, 40: 58, 66: 12, 95: 37}",
        "[(3, 21), (40, 58), (66, 12), (95, 37),]",
        "{'ladders': {'3': 21, '40': 58,}, 'snakes': {66: 12, 95: 37},}",
        '// mine\n{"3": 21, /* 4: 14,\n 5: 15, */ "40": 58, "66": 12, "95": 37}',
        "# The board\nLADDERS = {3: 21, 40: 58}  # 4: 14\nSNAKES = {\n  66: 12,\n  95: 37,\n}\n",
        "BOARD_SIZE = 100\nself.ladders = ((3, 21), (40, 58))\nself.snakes = {(66, 12), (95, 37)}",
        "CHUTES_LADDERS: dict[int, int] = dict([(3, 21), (40, 58), (66, 12), (95, 37)])",
        "ladders = ((3, 21),)\njumps = [dict(start=40, end=58)]\npits = [[66, 12], [95, 37]]",
        "```python\njumps = {3: 21, 40: 58, 66: 12, 95: 37}\n```\n",
        "# mine\n[\n  # up\n  [3, 21], [40, 58],\n  [66, 12], [95, 37],\n]",
        "var ladders={3:21,40:58},snakes={66:12,95:37};",
        "const snakesAndLadders = new Map<number, number>([[3,21],[40,58],[66,12],[95,37]]);",
        "export const ladderMap: Record<number, number> = Object.freeze({ 3: 21, 40: 58 })\n"
        "export const snakeMap: { [cell: number]: number } = { 66: 12, 95: 37 } as const",
        "export default { ladders: [{ from: 3, to: 21 }, { from: 40, to: 58, note: 'a // b' }],\n"
        "  snakes: [{ head: 66, tail: 12, type: 'S' }, { top: 95, bottom: 37 }] }",
        "module.exports = { board: { size: 100, jumps: { 3: 21, 40: 58, 66: 12, 95: 37 } } };",
        "\n".join(json.dumps({"from": start, "to": end}) for start, end in BOARD.jumps),
        json.dumps({"лестницы": BOARD.ladders, "ямы": BOARD.pits}),
    ],
)
def test_a_literal_from_a_program_is_read(text):
    assert tower.parse_board(text) == BOARD


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{3: 20 + 1}", "line 1: '+ 1}'"),
        ("{3: 22-1}", "'22-1' is not a plain whole number"),
        ("size = 10 * 10\nladders = {3: 21}", "line 1: '* 10'"),
        ("ladders = {3: 21}\nladders[40] = 58", "line 2: 'ladders[40] = 58'"),
        ("ladders = {3: 21}\nladders.update({40: 58})", "line 2"),
        ("ladders = {3: 21}\nladders = {40: 58}", "'ladders' is repeated"),
        ("ladders = [reversed((21, 3))]", "line 1"),
        ("ladders = {3: 21,\n40: 58", "line 2: the end"),
        ("ladders = {3: 21} /* and\nsnakes = {66: 12}", "line 1: '/* and'"),
        ("{3: 21, 3: 22}", "'3' is repeated"),
        ("{3: 21, 40}", "line 1"),
        ("[[3, 21],, [40, 58]]", "line 1"),
        ("ladders = {3: 21}\nplayers = {1: 5, 2: 9}", "key 'players': it is unknown"),
        ("ladders = {size: 30, 3: 21}", "ladders['size']: it is unknown"),
        ("ladderSize = 30\njumps = {3: 21}", "key 'ladderSize': it is unknown"),
        ("const SNAKE_LIST = [[12, 66]]", "listed as a pit"),
    ],
)
def test_a_program_that_is_more_than_data_is_refused(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "DEFAULT_LADDERS = [(3, 21), (40, 58)]\nDEFAULT_SNAKES = [(66, 12), (95, 37)]",
        "DEFAULT_SIZE = 100\nmyLadderMap = {3: 21, 40: 58}\nclassic_chutes = {66: 12, 95: 37}",
        "DEFAULT_LADDERS = []\njumps = {3: 21, 40: 58, 66: 12, 95: 37}",
        "const GAME = { ladders: { 3: 21, 40: 58 }, snakes: { 66: 12, 95: 37 } };",
        'size = 100\nmoves = {"3": 21, "40": 58, "66": 12, "95": 37}',
        '{"moves": [[3, 21], [40, 58], [66, 12], [95, 37]]}',
        *(
            f"const {name} = {{3: 21, 40: 58, 66: 12, 95: 37}}"
            for name in ["moves", "m", "map", "dict", "cells", "type", "lookup", "level2", "ходы"]
        ),
    ],
)
def test_a_name_may_end_in_a_kind_and_the_only_list_may_have_any_name(text):
    assert tower.parse_board(text) == BOARD


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("moves = {3: 21}\nscores = {1: 5}", "key 'moves': it is unknown"),
        ("EASY_LADDERS = {3: 21}\nHARD_LADDERS = {4: 9}", "key 'EASY_LADDERS': it is unknown"),
        ("ladders = {3: 21}\nsnake_lengths = {66: 54}", "key 'snake_lengths': it is unknown"),
        ("snakes = {66: 12}\nwarmUp = {1: 5}", "key 'warmUp': it is unknown"),
        ("board = {players: {1: 5}}\nladders = {3: 21}", "board['players']: it is unknown"),
        ("moves = {}", "key 'moves': it is unknown"),
        ("DEFAULT_SNAKES = [(12, 66)]", "at DEFAULT_SNAKES[0]: the jump from 12 to 66 goes up"),
        ("snakeTable = {12: 66}", "listed as a pit"),
    ],
)
def test_a_free_name_never_merges_two_boards_or_hides_a_kind(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("package main\n\nvar ladders = map[int]int{\n\t3: 21,\n}", 1),
        ("// Go\nladders := map[int]int{3: 21, 40: 58}", 2),
        ("const size = 100\nvar ladders = [][2]int{{3, 21}}", 2),
        ("b := Board{\nLadders: []Jump{{3, 21}},\n}", 1),
        ("#include <stdio.h>\n\nint ladders[][2] = {{3, 21}, {40, 58}};", 3),
        ("/* C */\nint board[101];\nboard[3] = 21;", 2),
        ("static int board[] = {\n0, 0, 0, 21, 0, 0\n};", 1),
        ("<?php\n$ladders = [3 => 21, 40 => 58];", 1),
        ("# PHP\n$ladders = array(3 => 21, 40 => 58);", 2),
        ("const LADDERS = [\n  3 => 21,\n];", 2),
        ("type Jumps = { [cell: number]: number };\nconst ladders: Jumps = { 3: 21 };", 1),
        ("\nexport type Board = {\nladders: [number, number][];\n};\nconst b = [[3, 21]]", 2),
        ("import random\n\nladders = {3: 21}", 1),
    ],
)
def test_other_code_gets_one_message_at_its_first_line(text, line):
    message = refusal(text)
    assert f"at line {line}: " in message
    assert "is not data. Paste only the data" in message


def test_nothing_in_a_file_is_run(tmp_path):
    made = tmp_path / "made"
    assert "line 1" in refusal(f"ladders = {{3: open({str(made)!r}, 'w').write('x')}}")
    assert not made.exists()


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("2 2\n" + ROWS, "counts"),
        ("2 3\n" + ROWS + "80 7", "counts"),
        ("3,2\n" + ROWS + "80 7", "counts"),
        ("A title\n100\n2 3\n" + ROWS + "80 7", "counts"),
        ("2 1\n3 21\n40 58\n12 66", "counts"),
        ("1 2\n3 21\n12 66\n37 95", "counts"),
        ("2 0\n3 21\n40 58", "counts"),
        ("100 4\n" + ROWS, "a size and a count"),
        ("30 2\n3 21\n28 12", "a size and a count"),
        ("2 3 # ladders, snakes\n" + ROWS + "80 7", "counts"),
        ("2 3 # snake\n" + ROWS + "80 7", "counts"),
        ("# Snakes and ladders\n2 3\n" + ROWS + "80 7", "counts"),
        ("The snake tower\n3 2\n" + ROWS + "80 7", "counts"),
        ("# First the counts.\n# Then: from, to\n2 3\n" + ROWS + "80 7", "counts"),
        ("2 3\nfrom to\n" + ROWS + "80 7", "counts"),
        ("30 2 # size, snakes\n21 3\n28 12", "a size and a count"),
        ("10 10\n" + ROWS, "a size as two sides"),
        ("6 7\n" + KINDED, "it has no kind"),
        ("7 6\nLadders\n3 21\nSnakes\n28 12", "it has no kind"),
        ("6 7\n\n3 21\n28 12", "a size as two sides"),
    ],
)
def test_a_first_row_that_may_be_counts_or_a_size_is_not_taken_for_a_jump(text, doubt):
    assert doubt in refusal(text)


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("from,to\n2 3\n" + ROWS + "80 7", 2, 3),
        ("2 -> 3\n" + ROWS + "80 7", 2, 3),
        ("ladder 2 3\n" + ROWS + "80 7", 2, 3),
        ("My ladders\n1 2\n3 21\n4 9\n5 8", 1, 2),
        ("size: 40\n30 2\n3 21\n28 12", 30, 2),
        ("2 3\n" + ROWS, 2, 3),
        ("1 3\n" + ROWS, 1, 3),
        ("97 4\n" + ROWS, 97, 4),
        ("6 7\nSnakes\n28 12", 6, 7),
        ("6 7\n\n3 21\n\n28 12", 6, 7),
        ("5 27\n" + KINDED, 5, 27),
    ],
)
def test_any_other_first_row_is_a_jump(text, start, end):
    assert (start, end) in tower.parse_board(text).jumps


@pytest.mark.parametrize("size", [100, 120, 121])
@pytest.mark.parametrize("rows", [ROWS, "\n" + KINDED, "2\n3 21\n40 58\n2\n66 12\n95 37"])
def test_a_round_or_square_number_above_the_rows_is_the_size(size, rows):
    assert tower.parse_board(f"{size}\n{rows}") == tower.Board(BOARD.jumps, size)


@pytest.mark.parametrize("first", ["97", "90", "9", "-4", "100\n100"])
def test_any_other_number_above_the_rows_must_count_them(first):
    assert "a count of rows" in refusal(f"{first}\n{ROWS}")


@pytest.mark.parametrize(
    "text",
    [
        "L 3 21\nl 40 58\nS 66 12\nC 95 37",
        "Bob's board\nfrom,to,type\n3,21,L\n40,58,L\n66,12,P\n95,37,P",
        "Л;3;21\nЛ;40;58\nЗ;66;12\nЯ;95;37",
        "kind bottom top\nL 3 21\nL 40 58\nS 12 66\nS 37 95",
    ],
)
def test_an_initial_names_a_kind(text):
    assert tower.parse_board(text) == BOARD


@pytest.mark.parametrize(
    ("row", "cause"), [("S,12,66", "listed as a pit"), ("S,,12", "needs 2"), ("S,n/a,12", "'n/a'")]
)
def test_a_row_with_an_initial_is_checked_like_any_other(row, cause):
    assert cause in refusal("L,3,21\n" + row)


@given(
    st.lists(st.text("ab 17,;|#/\"'{[(:-"), min_size=4, max_size=4)
    | st.just(["snake", "size: 30", "from 1 to 9", "2"]),
    st.permutations(range(3)),
    st.sampled_from(",;\t"),
)
def test_a_column_of_notes_may_hold_anything(notes, order, delimiter):
    rows = [(*jump, note) for jump, note in zip(BOARD.jumps, notes, strict=True)]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([row[column] for column in order] for row in [("from", "to", "Notes"), *rows])
    assert tower.parse_board(file.getvalue()) == BOARD


@pytest.mark.parametrize(
    "text",
    [
        'from,to,remarks\n3,21,no. #1\n40,58\n# 5,27,old\n66,12,"long, 54"\n95,37,',
        "| to | comment | from |\n|-|-|-|\n| 21 | a, b | 3 |\n|58||40|\n|12|7|66|\n|37||95|",
        "Примечание;Низ;Верх\nраз;3;21\n;40;58\nЯмы;;\n2;12;66\n;37;95",
        ",from,to,note\n0,3,21,a\n1,40,58,\n2,66,12,9\n3,95,37,",
        'from to note\n3 21 a\n40 58\n66 12 "b c"\n95 37 ',
    ],
)
def test_notes_are_skipped_as_people_type_them(text):
    assert tower.parse_board(text) == BOARD


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("from,to,notes\n3,,21", "needs 2 numbers"),
        ("from,to,notes\n1,3,21,", "do not fit the header"),
        ("notes,from,to\n#1,3,21", "do not fit the header"),
        ('from,to,notes\n3,21,"once\n40,58,too"', "one short line"),
    ],
)
def test_a_note_never_hides_or_supplies_a_number(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("[ladders]\n3 = 21\n[snakes]\n66 = 12", "INI"),
        ("; mine\n[board]\nladders=3,21;40,58", "INI"),
        ("[[ladders]]\nfrom = 3\nto = 21", "TOML"),
        ("ladders:\n  - from: 3\n    to: 21", "YAML"),
        ("ladders:\n- [3, 21]\n- [40, 58]", "YAML"),
        ("- - 3\n  - 21\n", "YAML"),
        ("---\nladders: {3: 21}", "YAML"),
        ('<?xml version="1.0"?>\n<ladder from="3" to="21"/>', "XML"),
        ("0 0 9 0 0\n0 0 0 2 0", "grid"),
        (". . L1 . .\nS1 . . . .", "grid"),
        ("[[-1, -1, -1], [-1, 9, -1], [2, -1, -1]]", "grid"),
        ("board = [0, 0, 0, 21, 0, 0]", "array by cell"),
        ("-1\n-1\n21\n-1\n-1\n-1\n", "array by cell"),
    ],
)
def test_an_unread_form_is_named_beside_one_that_is_read(text, form):
    message = refusal(text)
    assert form in message
    assert "is not read" in message
    assert tower.parse_board(message[message.rindex("[[") : -1]) == tower.Board({5: 27, 62: 19})


@pytest.mark.parametrize(
    "text", ["Ladders:\n  - 3 -> 2l", "{\n  ladders: {\n    3: 2l,\n  },\n}", "3.0 21.0\n40.0 2l"]
)
def test_a_slip_is_not_blamed_on_the_form(text):
    assert "'2l'" in refusal(text)
