"""The lines above the rows of a table: which are its title, and whether they label the first row.

A title is skipped, so a mistyped row or header must never be taken for one. Any line that might
be part of the table stays in it, where it is read or raises an error.
"""

import re

from dicegames.tower._reader.draft import split_words
from dicegames.tower._reader.lines import BOARD, CELL, DELIMITER, FROM, TO, Line
from dicegames.tower._reader.vocabulary import COLUMNS, HEADINGS, INITIALS, KINDS

# Words that suggest a header, including some that the reader does not accept as column names.
LIKE_COLUMNS = {word for word, role in COLUMNS.items() if role != "notes"}
LIKE_COLUMNS |= {"origin", "entry", "exit", "goal", "foot", "low", "lower", "вход", "выход"}
_ABOUT_COUNTS = re.compile(r"(?i)\bcounts?\b|number of|how many|size|cells,|размер|кол-?[ив]|числ")
_YEAR = re.compile(r"(19|20)\d\d")
_LIKE_MEASURE = re.compile(
    r"(?i)[^\W\d] ?[:=] *+\d++\W*+$"  # Length: 30
    r"|(?<!\d)(?!10 ?. ?10\b)\d++ ?[xх×] ?\d"  # 6 x 5, but not the usual 10 x 10
    r"|\d[ -]?(cell|square|space|tile|field|step|row|column|клет|пол[ея]|ход|шаг|ряд|столб)"
)


def split_title(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Return the lines of the title, and those of the table."""
    filled = (line for line in lines if not line.is_comment)
    first = next((it for it in filled if it.is_header or (it.numbers and not it.stray)), None)
    if first and first.words in (["0", "1"], ["0", "1", "2"]):
        # Skip the default header of pandas. But "0,1,2" may also be the index 0 and a jump.
        below = next(filled, first)
        if len(first.words) == 2 or len(below.numbers) < len(below.words):
            lines, first = [line for line in lines if line is not first], below
    above = [line for line in lines if not first or line.place < first.place]
    title = {line for line in above if not _might_belong(line, first)}
    return list(title), [line for line in lines if line not in title]


def is_labelled(row: Line, goes_up: bool, above: list[Line]) -> bool:
    """Return whether a header or a comment shows that the first row is a jump."""
    if any(line.is_header or line.words[:2] == ["0", "1"] for line in above):  # 0,1 is from pandas.
        return True
    # A comment on the row or just above it names its kind, as "# the first ladder" does.
    remark = INITIALS.get(row.remark.strip().casefold(), row.remark)
    for text in remark, *(f"{remark} {line.text}" for line in above[-1:] if line.is_comment):
        named = {KINDS[word] for word in split_words(text) if word in KINDS}
        if named == {"ladder" if goes_up else "pit"} and not _ABOUT_COUNTS.search(text):
            return True
    # A comment or title names the columns among other words, as "# Format: from/to" does.
    text = " ".join([remark, *(line.text for line in above if not line.measure or line.is_comment)])
    roles = " ".join(COLUMNS.get(word, word) for word in split_words(text) if word not in CELL)
    return bool(re.search("(start|origin) end", roles)) and not _ABOUT_COUNTS.search(text)


def _might_belong(line: Line, first: Line | None) -> bool:
    """Return whether a line above ``first`` could be a row, header, heading or measure."""
    words, numbers = line.words, line.numbers
    if line.is_comment or line.measure or (len(words) == 1 and line.kinds):
        return True
    if _LIKE_MEASURE.search(line.text) or (numbers and FROM & {*words} and TO & {*words}):
        return True
    has_fields = DELIMITER.search(line.text.strip(" ,;\t"))
    starts_as_row = bool(numbers) and (words[0] in numbers or words[0] in KINDS.keys() - HEADINGS)
    garbled = re.search(r"\d", line.text) and not re.search(r"[^\W\d]{3}", line.text)
    if first and first.is_header:  # No row is expected above a header.
        return bool(numbers) and bool(garbled or (starts_as_row and has_fields))
    # Russian prepositions are too common in titles to count as names here.
    roles = [COLUMNS.get(word) for word in words if len(word) > 2 or word == "to"]
    end_first = "end" in roles and "start" in roles[roles.index("end") :]
    if has_fields or starts_as_row or garbled or end_first or len(numbers) > 1:
        return True
    # "Attic 2" is a title above "5,27", but above "5 27" it looks just like "five 27".
    spaced = not (first and first.is_delimited) or line.is_delimited
    like_row = spaced and numbers and words[0] not in BOARD and not _YEAR.fullmatch(numbers[0])
    short = len(words) <= max(len(first.words) if first else 0, 2)
    return short and bool(like_row or LIKE_COLUMNS.intersection(words))
