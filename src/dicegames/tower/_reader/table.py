"""Board files that are tables.

Each line is cut into words, whatever separates them. The lines above the table are its title.
In the table, a line is a header, a heading, a measure, a count or a row. A header only gives the
order of a row's numbers, so an empty field shows as a number too few, and a stray one as one
too many.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from dicegames._core.errors import InvalidDataError, LimitError, show
from dicegames.tower._reader.draft import (
    COLUMNS,
    HEADINGS,
    KINDS,
    MEASURES,
    Draft,
    Jump,
    as_number,
    fault,
    make_jump,
    names_fault,
    number,
)

MAX_WORDS = 100_000  # Ten for each cell of the largest board.

_DELIMITERS = ",;\t|>→⇒⟶➔➜➡"
_GAPS = rf"""\s{_DELIMITERS}:=_()"'“”«»\ufe0f\x1a–—\-"""
_FILLED_LINE = re.compile(rf"^(?:(?!\n)[{_GAPS}])*+.+", re.MULTILINE)
# A hyphen separates 5-27, but belongs to -5 and to a date.
_WORD = re.compile(rf"\d{{4}}-\d\d-\d\d|(?:(?<!\d)-(?=\d))?[^{_GAPS}]+")
# A spreadsheet's #N/A or #REF! is a broken value, not a comment.
_COMMENT = re.compile(r"//|#(?!N/A|Н/Д|[A-ZА-Я/0]{3,6}[!?])")
_YEAR = re.compile(r"(19|20)\d\d")
_INDEX = re.compile(r"unnamed \d+|(№ ?)?п/п")
# What may stand beside the name of a column, and beside a measure.
_CELL = {"cell", "square", "position", "клетка", "клетки", "клетку", "позиция"}
_BOARD = {"board", "поле", "поля", "доска", "доски"}
_FROM, _TO = {"from", "с", "со", "от", "из"}, {"to", "на", "до", "в"}
# Words of headers that we do not read, but must not take for a title.
_LIKE_COLUMNS = {
    *COLUMNS,
    "origin",
    "entry",
    "exit",
    "goal",
    "foot",
    "low",
    "lower",
    "вход",
    "выход",
}
_SETTING = re.compile(
    r"[^\W\d] ?[:=] *+\d++\W*+$"  # Length: 30
    r"|(?<!\d)(?!10 ?. ?10\b)\d++ ?[xх×] ?\d"  # 6 x 5, but not the usual 10 x 10
    r"|\d[ -]?(cell|square|space|tile|field|step|row|column|клет|пол[ея]|ход|шаг|ряд|столб)",
    re.IGNORECASE,
)


class _Line(NamedTuple):
    where: str
    text: str
    words: list[str]
    comment: bool

    @property
    def numbers(self) -> list[str]:
        return [word for word in self.words if as_number(word) is not None]

    @property
    def header(self) -> list[str]:
        """The names of the columns, if this line were a header."""
        names = _INDEX.sub("index", " ".join(self.words)).split()
        return [name for name in names if name not in _CELL and name not in KINDS]

    @property
    def kinds(self) -> list[str]:
        return [KINDS[word] for word in self.words if word in KINDS]

    @property
    def worded(self) -> list[str]:
        """The numbers of a row such as "3 to 21" or "ladder from 3 to 21", if this is one."""
        match self.header:
            case [*before, start, to, end] if to in _TO:
                cells = [*(before[:-1] if before and before[-1] in _FROM else before), start, end]
                return cells if cells == self.numbers else []
        return []

    @property
    def measure(self) -> str | None:
        """The word that makes this line a measure, as in "size: 30" or "30 cells"."""
        word = next((word for word in self.words if word in MEASURES), None)
        is_row = self.kinds and len(self.numbers) > 1
        stated = word == self.words[0] or (re.search(r"\d", self.text) and not is_row)
        return word if stated and not self.worded else None

    @property
    def indent(self) -> int:
        """How many empty fields come before the first word."""
        first = _WORD.search(self.text)
        return sum(map(self.text[: first.start() if first else 0].count, ",;\t|"))

    def has_delimiter(self, padding: str = "") -> bool:
        text = self.text.strip(padding)
        return any(delimiter in text for delimiter in _DELIMITERS)


class _Row(NamedTuple):
    line: _Line
    cells: list[str]
    columns: list[str]
    kinds: list[str]


def table_draft(text: str) -> Draft:
    draft = Draft()
    rows: list[_Row] = []
    counts: list[tuple[_Line, int]] = []  # Each with the number of rows above it.
    header, columns, heading = None, ["start", "end"], list[str]()
    title, lines = _split_title(list(_lines(text)))
    for line in lines:
        words, kinds = line.words, line.kinds
        if not names_fault(line.header):
            header, heading = line, kinds or heading
            columns = [COLUMNS[name] for name in line.header if COLUMNS[name] != "kind"]
        elif len(words) == 1 and kinds and (words[0] in HEADINGS or not line.has_delimiter()):
            heading = kinds
        elif line.comment:
            # Such as "# now the snakes": too loose to be a heading, but it ends the last one.
            heading = heading if set(kinds) <= set(heading) else []
        elif line.measure:
            draft.measure(line.where, line.measure, _measured(line))
        elif line.worded:
            rows.append(_Row(line, line.worded, ["start", "end"], kinds + heading))
        elif _is_count(line) and (counts or not rows) and (not header or header.comment):
            heading = kinds or heading
            counts.append((line, len(rows)))
        else:
            # The index column that pandas writes has an empty name.
            cells = [word for word in words if word not in KINDS]
            unnamed = header and line.has_delimiter() and header.indent > line.indent
            rows.append(_Row(line, cells, ["index"] * bool(unnamed) + columns, kinds + heading))
    if not (rows or counts or draft.measures or (header and not header.comment)):
        raise InvalidDataError(
            "The board has no rows such as '5,27'. Pass a file's contents, not its name. "
            "For a board with no jumps, write {}."
        )
    draft.jumps = _jumps_under(title, rows)
    _check_counts(counts, len(rows))
    return draft


def _lines(text: str) -> Iterator[_Line]:
    """Yield the lines that have words. A comment is kept only if it is the whole line."""
    place, position, left = 1, 0, MAX_WORDS
    for match in _FILLED_LINE.finditer(text):
        place, position = place + text.count("\n", position, match.start()), match.start()
        content, *comment = _COMMENT.split(match[0], maxsplit=1)
        if only_comment := bool(comment) and not _WORD.search(content):
            content += comment[0].lstrip("#/")
        if any(delimiter in content.strip(" ;\t") for delimiter in ";\t"):
            content = re.sub(r"(?<=\d),(?=\d)", ".", content, count=10)  # Decimal commas.
        words = [word[0].casefold() for word in islice(_WORD.finditer(content), left + 1)]
        if (left := left - max(len(words), 1)) < 0:
            raise LimitError(
                f"By line {place} the table has over {MAX_WORDS:,} words and numbers, which is "
                "the limit. Check that this is a board file."
            )
        if words:
            yield _Line(f"line {place}", content, words, only_comment)


def _split_title(lines: list[_Line]) -> tuple[list[_Line], list[_Line]]:
    """Set apart the lines above the table that cannot be a mistyped part of it."""
    filled = (line for line in lines if not line.comment)
    first = next((line for line in filled if _begins_table(line)), None)
    if first and first.words in (["0", "1"], ["0", "1", "2"]):
        # This is how pandas names columns, unless it is row 0 of a table of three numbers.
        below = next(filled, first)
        if len(first.words) == 2 or len(below.numbers) < len(below.words):
            lines, first = [line for line in lines if line is not first], below
    title, table, above = list[_Line](), list[_Line](), True
    for line in lines:
        above = above and line is not first
        known = line.measure or (len(line.words) == 1 and line.kinds)
        kept = not above or line.comment or known or _might_belong(line, first)
        (table if kept else title).append(line)
    return title, table


def _begins_table(line: _Line) -> bool:
    """Tell whether a line is a header, or has a number and nothing but numbers and kinds."""
    known = all(word in KINDS or as_number(word) is not None for word in line.words)
    return not names_fault(line.header) or bool(line.worded or (known and line.numbers))


def _might_belong(line: _Line, first: _Line | None) -> bool:
    """Tell whether a line above the table could be a row, header or measure that we misread."""
    words, numbers = line.words, line.numbers
    if _SETTING.search(line.text) or (numbers and _FROM & {*words} and _TO & {*words}):
        return True
    has_fields = line.has_delimiter(padding=" ,;\t")
    starts_as_row = bool(numbers) and (words[0] in numbers or words[0] in KINDS.keys() - HEADINGS)
    garbled = re.search(r"\d", line.text) and not re.search(r"[^\W\d]{3}", line.text)
    if first and not names_fault(first.header):  # No row is expected above a header.
        return bool(numbers) and bool(garbled or (starts_as_row and has_fields))
    # Russian prepositions are too common in titles to count as names here.
    roles = [COLUMNS.get(word) for word in words if len(word) > 2 or word == "to"]
    end_first = "end" in roles and "start" in roles[roles.index("end") :]
    if has_fields or starts_as_row or garbled or end_first or len(numbers) > 1:
        return True
    # "Attic 2" is a title above "5,27", but above "5 27" it looks just like "five 27".
    spaced = not (first and first.has_delimiter()) or line.has_delimiter()
    like_row = spaced and numbers and words[0] not in _BOARD and not _YEAR.fullmatch(numbers[0])
    short = len(words) <= max(len(first.words) if first else 0, 2)
    return short and bool(like_row or _LIKE_COLUMNS.intersection(words))


def _measured(line: _Line) -> str:
    """Return the value in "width 6", "board size: 30 cells" or "поле 30 клеток"."""
    rest = [word for word in line.words if word != line.measure and word not in _BOARD]
    match rest:
        case [value]:
            return value
        case [value, unit] if MEASURES.get(unit) == "size":
            return value
    raise fault(
        line.where,
        f"{show(line.text.strip())} seems to measure the board. "
        "Give a measure a line of its own, such as 'size: 30' or 'width: 6'",
    )


def _is_count(line: _Line) -> bool:
    """Tell ``2`` and ``Ladders: 2`` from the half-empty rows ``2,`` and ``ladder 2``."""
    rest = [word for word in line.words if word not in HEADINGS]
    return len(rest) == 1 and rest == line.numbers and not line.has_delimiter()


def _jumps_under(title: list[_Line], rows: list[_Row]) -> list[Jump]:
    """Read the rows. A title such as "My snakes" is their heading, unless they run both ways."""
    match [row.line for row in rows[:2] if not row.line.kinds]:
        case [first, second] if first.worded[:1] in (["0"], ["1"]) and not second.worded:
            raise fault(
                first.where,
                f"{show(first.text.strip())} may be a title or a jump. "
                "Write a jump like the other rows, and a size as 'size: 30'",
            )
    jumps = list(_jumps(rows))
    words = {word for line in title for word in line.words} - {"up", "down", "вверх", "вниз"}
    named = {KINDS[word] for word in words if word in KINDS}
    ways = {jump.start < jump.end for jump, row in zip(jumps, rows, strict=True) if not row.kinds}
    if len(named) == len(ways) == 1:
        return list(_jumps([row._replace(kinds=row.kinds or [*named]) for row in rows]))
    return jumps


def _word_fault(line: _Line, word: str) -> str:
    """Say what is wrong with a word. Never advise # for a line that may bear on a jump."""
    if re.search(r"\d", line.text):
        return (
            f"{show(word)} is neither a plain whole number nor a kind, such as ladder or pit. "
            "Write one jump a row, as '3,21', and a size as 'size: 30'"
        )
    if line.has_delimiter() or len(line.words) == 2 or _LIKE_COLUMNS.intersection(line.words):
        problem = f"{names_fault(line.header)}. Write one jump a row"
    else:
        problem = f"{show(word)} is unknown" + ". If this is a note, put # before it" * (
            not line.kinds
        )
    return problem + ". A heading is one word, such as Snakes" * (len(line.kinds) == 1)


def _jumps(rows: list[_Row]) -> Iterator[Jump]:
    # Where most rows have one number too many, it is an index, and it must count up.
    spare = [row.cells[0] for row in rows if len(row.cells) == len(row.columns) + 1]
    indexed = 2 * len(spare) > len(rows) and (len(spare) > 1 or spare == ["0"])
    previous = -1
    for line, cells, columns, kinds in rows:
        if len(line.numbers) < len(cells):
            word = next(word for word in cells if as_number(word) is None)
            raise fault(line.where, _word_fault(line, word))
        if len(cells) != len(columns) + indexed:
            raise fault(
                line.where,
                f"a row needs {len(columns) + indexed} numbers "
                f"({', '.join(['index'] * indexed + columns)}), "
                f"but {show(line.text.strip())} has {len(cells)}"
                + ". Write one jump a row"
                * (len(cells) > 3 or len(line.kinds) > 1),
            )
        if indexed:
            index = number(line.where, cells[0])
            if index not in {0, 1, previous + 1} - {previous}:
                raise fault(
                    line.where,
                    f"{show(line.text.strip())} has a number too many, and {index} is not the "
                    "next index. Remove one, or name the columns in a header",
                )
            previous = index
        yield make_jump(line.where, dict(zip(columns, cells[indexed:], strict=True)), kinds)


def _check_counts(counts: list[tuple[_Line, int]], rows: int) -> None:
    for index, (line, above) in enumerate(counts, 1):
        below, end = counts[index] if index < len(counts) else (None, rows)
        if (count := number(line.where, line.numbers[0])) != end - above:
            raise fault(
                line.where,
                f"a number alone is a count of rows, and this one says {count}, but there are "
                f"{end - above} before {below.where if below else 'the end'}",
            )
