"""What a file costs to read grows no faster than the file, and its error stays short."""

import json
import re
import tracemalloc
from pathlib import Path

import pytest

from dicegames import DiceGamesError, InvalidDataError, LimitError, tower
from dicegames.tower._reader import lines


def peak_memory(text):
    tracemalloc.start()
    try:
        with pytest.raises(InvalidDataError):
            tower.parse_board(text)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("word", ["id", "ladder", "notes"])
def test_a_long_header_is_not_copied_into_each_row(word):
    small, large = (peak_memory("from to " + f"{word} " * n + "\n5,27" * n) for n in (200, 1200))
    assert large < 9 * small


def test_a_header_is_scanned_no_more_often_for_having_many_rows(monkeypatch):
    pattern, scanned = lines._WORD, []

    class Counting:
        def __getattr__(self, name):
            def method(text, **options):
                scanned.append(len(text))
                return getattr(pattern, name)(text, **options)

            return method

    monkeypatch.setattr(lines, "_WORD", Counting())
    text = " " * 4000 + "from,to\n" + "".join(f"{cell},100\n" for cell in range(1, 100))
    assert len(tower.parse_board(text).jumps) == 99
    assert len(text) < sum(scanned) < 5 * len(text)


@pytest.mark.parametrize(
    "text",
    [
        "from to " + "id " * 5000 + "\n5,27",
        "from," * 5000 + "\n5,27",
        "5," + "x" * 5000,
        json.dumps([[[["x" * 99] * 9] * 9] * 9]),
        json.dumps({"ladders" * 5000: 1}),
        "{" + "?" * 5000,
    ],
    ids=lambda text: text[:12],
)
def test_a_long_input_gets_a_short_message(text):
    with pytest.raises(DiceGamesError) as caught:
        tower.parse_board(text)
    assert len(str(caught.value)) < 400


def test_the_words_of_a_literal_are_limited_like_those_of_a_table():
    with pytest.raises(LimitError, match="100,000"):
        tower.parse_board("[" + "[]," * 100_000 + "]")


def test_no_pattern_repeats_a_group_possessively():
    """That would save memory, but Python 3.11.2, as in Debian 12, matches it wrongly."""
    for path in Path(lines.__file__).parent.glob("*.py"):
        assert not re.search(r"\)(?:[*+?]|\{+[\d,]+\}+)\+", path.read_text("utf-8")), path.name
