import csv
import io
import json
import re
from itertools import permutations
from random import Random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicegames import (
    DiceGamesError,
    InvalidArgumentError,
    InvalidDataError,
    InvalidRulesError,
    LimitError,
    Seeded,
    dumps,
    tower,
)

BOARD = tower.Board({3: 21, 40: 58, 66: 12, 95: 37})
ROWS = [(3, 21, "ladder"), (40, 58, "ladder"), (66, 12, "snake"), (95, 37, "pit")]
RUSSIAN = (
    "Моя башня;;\nТип;Куда;Откуда\nЛестница;21;3\nлестница;58;40\n;;\nяма;12;66\nпровал;37;95\n"
)

JSON = [
    '{"3": 21, "40": 58, "66": 12, "95": 37}',
    '{"Size": 100, "3": "21", "40": 58.0, "66": 12, "95": 37}',
    "\n [[3, 21], [40, 58], [66, 12], [95, 37]]",
    '{"LADDERS": {"3": 21, "40": 58}, "Chutes": [[66, 12]], "pits": [{"To": 37, "From": 95}]}',
    '{"snakes": [{"top": 66, "bottom": 12}, {"tail": 37, "head": 95}], "width": 10,'
    ' "ladders": [{"top": 21, "bottom": 3}, {"end": 58, "start": 40}]}',
    '[{"bottom": 3, "top": 21}, {"id": 1, "from": 40, "to": 58, "type": "Ladder"},'
    ' {"bottom": 12, "top": 66, "kind": "chute"}, {"head": 95, "tail": 37}]',
    '{"jumps": {"3": 21, "40": 58, "66": 12, "95": 37}}',
    dumps(BOARD),
]
TABLES = [
    RUSSIAN,
    "3,21\n40,58\n66,12\n95,37",
    "  3   21\n\n 40\t\t58\n 66 12 \n 95\u00a037\n\x1a",
    "3->21\n40 → 58\n66 => 12\n95 --> 37\n",
    "3-21\n40 - 58\n66: 12\n(95, 37)\n",
    "# ladders\n3 -> 21  # short\n// long\n40 -> 58\n# and now the snakes\n66 -> 12\n95 -> 37",
    "Ladders:\n- 3 -> 21\n- 40 -> 58\nSnakes:\n- 66 -> 12\n- 95 -> 37",
    "Ladders\n1. 3 21\n2. 40 58\nPits\n1) 66 12\n2) 95 37",
    "Ladders,\nbottom,top\n3,21\n40,58\n,\nChutes,\nbottom,top\n12,66\n37,95",
    "ladder 3 21\n40 58 ladder\nsnake: 66 -> 12\n95 37",
    "2\n3 21\n40 58\n2\n66 12\n95 37\n",
    "# from to\n4\n3,21\n40,58\n66,12\n95,37\n",
    "Snakes and ladders\nLadders: 2\n3 21\n40 58\n2 snakes\n66 12\n95 37\n0\n",
    "Race to the top\n3,21\n40,58\n66,12\n95,37",
    "Board 2\n3,21\n40,58\n66,12\n95,37",
    '"Board 7, 10 x 10",\n2031-05-17,\n,\nEnd Square,start_cell\n21,3\n58,40\n12,66\n37,95',
    "sep=;\nfrom;to\n3,0;21,0\n40,00;58\n66;12\n95;37;\n",
    ",,\n,to,from\n,21,3\n,58,40\n,12,66\n,37,95\n",
    "#,to,from\n1,21,3\n2,58,40\n3,12,66\n4,37,95\n",
    "№\tначало\tконец\n9\t3\t21\n7\t40\t58\n5\t66\t12\n8\t95\t37\n",
    "| to | from |\n|---:|---:|\n| 21 | 3 |\n| 58 | 40 |\n| 12 | 66 |\n| 37 | 95 |",
    '"to,from"\n"21,3"\n"58,40"\n"12,66"\n"37,95"',
    "ladder_start,ladder_end\n3,21\n40,58\nsnake_tail,snake_head\n12,66\n37,95",
    "Ladders (from, to)\n3,21\n40,58\nSnakes (bottom, top)\n12,66\n37,95",
    "3 to 21\nfrom 40 to 58\nSnake from cell 66 to cell 12\n95 to 37",
    "to,from\n21,3\n40 to 58\n12,66\n37,95",
    "1. Лестница с 3 на 21\n2. Лестница с клетки 40 на 58\n3. Яма с 66 на 12\n4. от 95 до 37",
    "№ п/п;Конечная клетка;Начальная клетка\n1;21;3\n2;58;40\n3;12;66\n4;37;95",
    "Start position,End position\n3,21\n40,58\n66,12\n95,37",
    "size: 100\nwidth = 10\n3 21\n40 58\n66 12\n95 37",
]


@pytest.mark.parametrize("text", JSON + TABLES)
def test_every_form_gives_the_same_board(text):
    assert tower.parse_board(text) == BOARD


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_encodings_and_line_ends_do_not_matter(encoding, end):
    for text in "\ufeff" + RUSSIAN, "\n" + RUSSIAN, "\ufeff" + JSON[2], JSON[2]:
        assert tower.parse_board(text.replace("\n", end).encode(encoding)) == BOARD


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866", "utf-16-le", "utf-16-be"])
def test_an_encoding_that_json_would_not_find_must_be_named(encoding):
    data = RUSSIAN.encode(encoding)
    with pytest.raises(InvalidDataError, match=r"not text.*encoding=.*--encoding"):
        tower.parse_board(data)
    assert tower.parse_board(data, encoding=encoding) == BOARD


@pytest.mark.parametrize("encoding", ["cp9999", "hex", "", "a\0", 1251])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(InvalidArgumentError, match="encoding must name a text encoding"):
        tower.parse_board(b"3,21", encoding=encoding)


@pytest.mark.parametrize("delimiter", ",;\t ")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
def test_the_csv_module_may_write_the_columns_in_any_order(delimiter, quoting):
    for order in permutations(range(3)):
        file = io.StringIO()
        rows = [[row[column] for column in order] for row in [("From", "TO", "kind"), *ROWS]]
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(rows)
        assert tower.parse_board(file.getvalue()) == BOARD


@pytest.mark.parametrize(
    "write",
    [
        lambda frame: frame.to_csv(),
        lambda frame: frame.to_csv(index=False),
        lambda frame: frame.to_csv(header=False),
        lambda frame: frame.to_csv(index_label=False),
        lambda frame: frame.to_csv(index_label="id", sep="\t"),
        lambda frame: frame.to_csv(sep=";", decimal=",", quoting=csv.QUOTE_ALL),
        lambda frame: frame.iloc[::-1, ::-1].to_csv(),
        lambda frame: frame.set_index("from").to_csv(),
        lambda frame: pd.read_csv(io.StringIO(frame.to_csv())).to_csv(),
        lambda frame: pd.DataFrame(frame.to_numpy()).to_csv(),
        lambda frame: pd.DataFrame(frame.to_numpy()).to_csv(index=False),
        lambda frame: frame.to_string(),
        lambda frame: frame.to_json(orient="records"),
        lambda frame: frame[["from", "to"]].to_json(orient="values"),
        lambda frame: frame.set_index("from")["to"].to_json(),
    ],
)
def test_what_pandas_writes_is_read(write):
    frame = pd.DataFrame(ROWS, columns=["from", "to", "kind"])
    for each in frame, frame[["from", "to"]], frame.astype({"from": float, "to": float}):
        assert tower.parse_board(write(each)) == BOARD


def test_what_numpy_writes_is_read():
    file = io.StringIO()
    np.savetxt(file, np.array(BOARD.jumps)[:, ::-1], header="to from")
    assert tower.parse_board(file.getvalue()) == BOARD


@given(st.integers(), st.integers(40, 500), st.integers(1, 50))
def test_any_board_comes_back_from_its_save_and_from_a_table(seed, size, width):
    board = tower.Board(tower.random_board(Seeded(seed), size=size).jumps, size, width)
    table = "".join(f"{start},{end}\n" for start, end in board.jumps)
    assert tower.parse_board(dumps(board)) == board
    assert tower.parse_board(table, size=np.int16(size), width=width) == board


def test_the_largest_board_is_within_the_limits():
    jumps = {cell: cell + 1 for cell in range(1, 10_000)}
    table = "".join(f"{cell},{cell},{end},ladder\n" for cell, end in jumps.items())
    for text in table, json.dumps(jumps):
        assert tower.parse_board(text, size=10_000) == tower.Board(jumps, 10_000)


@pytest.mark.parametrize("text", ["{}", "[]", "size: 100", "0\n0\n"])
def test_a_board_may_have_no_jumps(text):
    assert tower.parse_board(text) == tower.Board({})


@pytest.mark.parametrize(
    ("text", "where", "cause"),
    [
        ("from,to\n3,21\n40,\n", "line 3", "needs 2 numbers"),
        ("from,to\r\n\r\n,21\r\n", "line 3", "needs 2 numbers"),
        ("1,\n40,58\n", "line 1", "needs 2 numbers"),
        ("1 ->\n40 -> 58\n", "line 1", "needs 2 numbers"),
        ("ladder 1\nladder 40 58\n", "line 1", "needs 2 numbers"),
        ("from to\n1\n40 58\n", "line 2", "needs 2 numbers"),
        ("3 21\n1\n40 58\n", "line 2", "needs 2 numbers"),
        ("from,to,kind\n,,ladder\n3,21,ladder", "line 2", "needs 2 numbers"),
        (",from,to\n0,3,21\n1,40,\n", "line 3", "needs 3 numbers"),
        (",from,to\n2,40,\n", "line 2", "needs 3 numbers"),
        ("0,3,21\n1,40,\n2,66,12\n", "line 2", "needs 3 numbers"),
        ("from,to\n1,3,21\n", "line 2", "needs 2 numbers"),
        ("3,21,9\n40,58,9\n", "line 1", "not the next index"),
        ("3,2l\n40,58", "line 1", "'2l'"),
        ("three,21\n40,58", "line 1", "'three'"),
        ("three 21\n40 58", "line 1", "'three'"),
        ("3 twenty one\n40 58", "line 1", "'twenty'"),
        ("ladder three 21\n40 58", "line 1", "'three'"),
        ("3x21\n40,58", "line 1", "'3x21'"),
        ("3,2l\nfrom,to\n40,58", "line 1", "'2l'"),
        ("laddr 3 21\nladder 40 58", "line 1", "'laddr'"),
        ("3,21\n#N/A,58", "line 2", "'#n/a'"),
        ("3,21\n#ССЫЛКА!,58", "line 2", "'#ссылка!'"),
        ("3,21\n40,58.5", "line 2", "'58.5'"),
        ("3;21\n40;58,5", "line 2", "'58.5'"),
        ("3;21\n40;1,000", "line 2", "'1.000'"),
        ("3,21\n58 <- 40", "line 2", "'<'"),
        ("3,21\nthe end of it", "line 2", "'the'"),
        ("to form\n21 3", "line 1", "'form' is unknown"),
        ("b,a\n21,3", "line 1", "'b'"),
        ("from,to,colour\n3,21,red", "line 1", "'colour' is unknown"),
        ("from,from\n3,21", "line 1", "one pair"),
        ("3,21\n\n3,21", "line 3", "already has a jump, at line 1"),
        ("3\n3 21\n40 58\n1\n66 12", "line 1", "says 3, but there are 2 before line 4"),
        ("1\n3 21\n1\n66 12\n95 37", "line 3", "says 1, but there are 2 before the end"),
        ("21,3,ladder", "line 1", "goes down, but is listed as a ladder"),
        ("# pits\n66 12\n3 21", "line 3", "goes up, but is listed as a pit"),
        ("bottom,top\n66,12", "line 2", "goes down"),
        ("3,21\n40,101", "line 2", "cell 101 is not among cells 1 to 100. For a larger"),
        ("3,21\n40,101", "line 2", "a line 'size: 120'"),
        ("[[3, 150]]", "[0]", '{"size": 150, "jumps": ...}'),
        ("A board of 30 squares\n3,21", "line 1", "'size: 30'"),
        ("size 30 width 6\n3,21", "line 1", "a line of its own"),
        ("Length: 30\nfrom,to\n3,21", "line 1", "'size: 30'"),
        ("Поле 31 клетка\n3,21", "line 1", "'size: 30'"),
        ("6 rows\nfrom,to\n3,21", "line 1", "'size: 30'"),
        ("Список змей\n12;66", "line 2", "listed as a pit"),
        ("Board 6x5\n3,21", "line 1", "'size: 30'"),
        ("From 1 to 30\nfrom,to\n3,21", "line 1", "a title or a jump"),
        ("from 3 to 2l\n40,58", "line 1", "neither"),
        ("My snakes\n12,66", "line 2", "listed as a pit"),
        ("ladder_start,ladder_end\n66,12", "line 2", "listed as a ladder"),
        ("exit entry\n21 3", "line 1", "from/to, start/end"),
        ("цель;исток\n21;3", "line 1", "откуда/куда"),
        ("target field source field\n21 3", "line 1", "'field' is unknown"),
        ("Ladders,,Snakes,\n3,21,66,12", "line 1", "one jump a row"),
        ("ladder_start,ladder_end,snake_start,snake_end\n3,21,66,12", "line 1", "one jump a row"),
        ("3,21,66,12\n40,58,95,37", "line 1", "one jump a row"),
        ("3,21\nthat is all", "line 2", "put # before it"),
        ("3,21\n-40,58", "line 2", "cell -40"),
        ("3,3", "line 1", "its own cell"),
        ("100,3", "line 1", "starts on the top"),
        ("size 50\n40,58", "line 2", "cells 1 to 50"),
        ("size 5O\n3,21", "line 1", "'5o'"),
        ('{"3": 21, "name": "mine"}', "key 'name'", "unknown"),
        ('{"3": 21, "03": 22}', "key '03'", "already has a jump, at key '3'"),
        ('{"3": true}', "key '3'", "True is not"),
        ('{"3": 1e999}', "key '3'", "inf is not"),
        ('{"size": 1}', "key 'size'", "from 2 to 10000"),
        ('{"size": 50, "SIZE": 50}', "key 'SIZE'", "already given"),
        ('{"ladders": 2}', "key 'ladders'", "a map or a list"),
        ('{"ladders": {"21": 3}}', "ladders['21']", "goes down"),
        ('{"ladders": [{"head": 66, "tail": 12}]}', "ladders[0]", "goes down"),
        ('{"pits": [{"from": 66, "to": 12, "type": "ladder"}]}', "pits[0]", "goes down"),
        ('{"pits": [[66, 12]], "snakes": [[66, 2]]}', "snakes[0]", "at pits[0]"),
        ("[[3, 21], [40]]", "[1]", "a pair"),
        ('[{"from": 3}]', "[0]", "one pair"),
        ('[{"from": 3, "start": 4, "to": 21}]', "[0]", "one pair"),
        ('[{"from": 3, "to": 21, "cost": 1}]', "[0]", "'cost' is unknown"),
        ('[{"from": 3, "to": 21, "kind": []}]', "[0]", "the kind must be"),
        (dumps(tower.CLASSIC), "key 'type'", "'tower.Rules'"),
        (dumps(BOARD).replace('"format":1', '"format":2'), "key 'format'", "upgrade"),
        ('{"3": 21,\r"40" 58}', "line 2", "not valid JSON"),
    ],
)
def test_a_fault_is_named_with_its_line_or_key(text, where, cause):
    with pytest.raises(InvalidDataError, match=rf"at {re.escape(where)}[:,]") as caught:
        tower.parse_board(text)
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "is empty"),
        (b"", "is empty"),
        (" \r\n".encode("utf-16"), "is empty"),
        ("from,to\n", "line 1: the header has no rows"),
        ("size: 30\nоткуда;куда\n;\n", "line 2: the header has no rows"),
        ("# from to", "no rows"),
        ("board.csv", "not its name"),
        ('{"3": 21, "3": 22}', "'3' is repeated"),
        (b"PK\x03\x04\x14\0\0\0\x08\0", "not text"),
        (b"\xef\xbb\xbf3,21 \xff", "at byte 8"),
        ("3,21".encode("utf-16")[:-1], "not text"),
    ],
)
def test_a_file_that_is_no_board_says_why(data, cause):
    with pytest.raises(InvalidDataError, match=cause):
        tower.parse_board(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251"])
@pytest.mark.parametrize("text", ["from,to\n3,21\n66,12\n", "откуда;куда\r3;21\r66;12"])
def test_a_nul_byte_is_named_with_its_line(text, encoding):
    for at in range(len(text) + 1):
        before = text[:at]
        data = (before + "\0" + text[at:]).encode(encoding)
        line = len(re.findall("[\r\n]", before)) + 1
        with pytest.raises(InvalidDataError, match=f"at line {line}: a NUL"):
            tower.parse_board(data, encoding=encoding)
        with pytest.raises(InvalidDataError):
            tower.parse_board(data)


@pytest.mark.parametrize("name", ["LAST_TILE", "DEFAULT_GOAL", "finalSquare", "WINNING_POSITION"])
def test_the_last_cell_gives_the_size(name):
    assert tower.parse_board(f"{name} = 64\nLADDERS = {{3: 21}}") == tower.Board({3: 21}, 64)


@pytest.mark.parametrize(
    "text", ["BOARD_SIZE = 10\nladders = {3: 21}", "size: 10\nfrom,to\n10,2\n66,12"]
)
def test_a_size_that_is_too_small_may_be_the_side(text):
    with pytest.raises(InvalidDataError, match=r"If 10 is the side .* the size is 100"):
        tower.parse_board(text)


@pytest.mark.parametrize(
    "line", ["Board size: 30", "cells: 30", "Поле 30 клеток", "Размер поля: 30", "size 30 cells"]
)
def test_a_size_in_plain_words_is_not_taken_for_a_title(line):
    assert tower.parse_board(f"{line}\n3;21") == tower.Board({3: 21}, 30)


@pytest.mark.parametrize(
    "text",
    [
        "Snakes (tail head)\n12 66",
        "My snakes\ntop,bottom\n66,12",
        "dest src\n12 66",
        "finish begin\n12 66",
        "destination source\n12 66",
    ],
)
def test_a_line_that_gives_the_direction_is_not_taken_for_a_title(text):
    assert tower.parse_board(text) == tower.Board({66: 12})


@pytest.mark.parametrize("gap", [",", " ", " to "])
@pytest.mark.parametrize(
    "title", ["Наша башня", "My board", "Snakes and Ladders", "Board 2026", "The snake tower"]
)
def test_an_ordinary_title_is_skipped(title, gap):
    assert tower.parse_board(f"{title}\n3{gap}21\n66{gap}12") == tower.Board({3: 21, 66: 12})


@pytest.mark.parametrize(
    "line", ["b,a", "b a", "3,2l", "laddr 3 21", "exit then entry", "and now snakes", "Length: 30"]
)
def test_a_comment_is_never_advised_for_a_line_that_bears_on_the_board(line):
    with pytest.raises(InvalidDataError, match="at line 2") as caught:
        tower.parse_board(f"40,58\n{line}\n12,66")
    assert "#" not in str(caught.value)


def test_an_argument_may_repeat_the_file_but_not_contradict_it():
    assert tower.parse_board(dumps(BOARD), size=100, width=10) == BOARD
    with pytest.raises(InvalidDataError, match="the size is 100, but size=120"):
        tower.parse_board(dumps(BOARD), size=120)
    with pytest.raises(InvalidDataError, match="the width is 10, but width=5"):
        tower.parse_board(dumps(BOARD), width=5)


def test_bad_arguments_are_refused():
    with pytest.raises(InvalidArgumentError, match="str or bytes"):
        tower.parse_board({3: 21})
    with pytest.raises(InvalidRulesError, match="size must be"):
        tower.parse_board("3,21", size="100")


@pytest.mark.parametrize(
    ("piece", "times"), [(" ", 2**24 + 1), ("[", 33), ("1 ", 2**23), ("#\n", 2**23)]
)
def test_input_past_a_limit_is_refused(piece, times):
    with pytest.raises(LimitError):
        tower.parse_board(piece * times)


def test_a_million_empty_rows_are_nothing():
    assert tower.parse_board(RUSSIAN + ";;\n" * 2**20) == BOARD


def damaged(data, random, pieces):
    at = random.randrange(len(data))
    return data[:at] + random.choice(pieces) + data[at + random.randrange(3) :]


def test_damaged_files_raise_only_our_errors():
    random = Random(4)
    pieces = [bytes([byte]) for byte in range(256)] + [
        b"",
        b"\n",
        b",",
        b"[]",
        b"null",
        b"9" * 5000,
    ]
    errors = 0
    for text in (JSON + TABLES) * 100:
        data = text.encode(random.choice(["utf-8", "utf-8", "utf-16"]))
        for _ in range(random.randint(1, 3)):
            data = damaged(data, random, pieces)
        try:
            assert isinstance(tower.parse_board(data), tower.Board)
        except DiceGamesError as error:
            errors += 1
            assert str(error).isprintable()  # noqa: PT017
    assert 0 < errors < len(JSON + TABLES) * 100


@pytest.mark.parametrize("top", ["", "A title\n", "from,to\n", "4\n"])
@pytest.mark.parametrize("gap", [",", ";", "\t", " ", " -> "])
def test_no_slip_in_a_row_loses_it_in_silence(top, gap):
    rows = "".join(f"{start}{gap}{end}\n" for start, end in BOARD.jumps)
    slips = [
        rows[:at] + piece + rows[at + cut :]
        for at in range(len(rows))
        for cut in (0, 1)
        for piece in ["", *'xО.,; -"\n']
    ]
    read = 0
    for slip in slips:
        try:
            board = tower.parse_board(top + slip)
        except InvalidDataError:
            continue
        read += 1
        assert len(board.jumps) == 4, slip
    assert 0 < read < len(slips)
