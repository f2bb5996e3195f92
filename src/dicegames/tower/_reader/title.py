"""The title of a table: the lines above it that cannot be a mistyped part of it."""

import re

from dicegames.tower._reader.lines import BOARD, DELIMITER, FROM, TO, Line
from dicegames.tower._reader.vocabulary import COLUMNS, HEADINGS, KINDS

# Words of headers, among them some that we do not read but must not take for a title.
LIKE_COLUMNS = {word for word, role in COLUMNS.items() if role != "notes"}
LIKE_COLUMNS |= {"origin", "entry", "exit", "goal", "foot", "low", "lower", "вход", "выход"}
_YEAR = re.compile(r"(19|20)\d\d")
_LIKE_MEASURE = re.compile(
    r"[^\W\d] ?[:=] *+\d++\W*+$"  # Length: 30
    r"|(?<!\d)(?!10 ?. ?10\b)\d++ ?[xх×] ?\d"  # 6 x 5, but not the usual 10 x 10
    r"|\d[ -]?(cell|square|space|tile|field|step|row|column|клет|пол[ея]|ход|шаг|ряд|столб)",
    re.IGNORECASE,
)


def split_title(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Return the lines of the title, and those of the table."""
    filled = (line for line in lines if not line.is_comment)
    first = next((it for it in filled if it.is_header or (it.numbers and not it.stray)), None)
    if first and first.words in (["0", "1"], ["0", "1", "2"]):
        # This is how pandas names columns, unless it is row 0 of a table of three numbers.
        below = next(filled, first)
        if len(first.words) == 2 or len(below.numbers) < len(below.words):
            lines, first = [line for line in lines if line is not first], below
    above = [line for line in lines if not first or line.place < first.place]
    title = {line for line in above if not _might_belong(line, first)}
    return list(title), [line for line in lines if line not in title]


def _might_belong(line: Line, first: Line | None) -> bool:
    """Tell whether a line above the table's first could be a row, header, heading or measure."""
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
