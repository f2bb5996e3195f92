"""Splitting a table into lines, and each line into words, whatever the separator is."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from dicegames.tower._reader.draft import MAX_WORDS, as_number, check_words, fault
from dicegames.tower._reader.vocabulary import COLUMNS, INITIALS, KINDS, MEASURES, names_fault

FROM, TO = {"from", "с", "со", "от", "из"}, {"to", "на", "до", "в"}
BOARD = {"board", "поле", "поля", "доска", "доски"}
CELL = {"cell", "square", "position", "клетка", "клетки", "клетку", "позиция"}

_DELIMITERS = ",;\t|>→⇒⟶➔➜➡"
DELIMITER = re.compile(f"[{_DELIMITERS}]")
_GAPS = rf"""\s{_DELIMITERS}:=_()"'“”«»\ufe0f\x1a–—\-"""
_FILLED = re.compile(rf"[^{_GAPS}].*")  # A line, from its first word on.
# A hyphen separates 5-27, but belongs to -5 and to a date.
_WORD = re.compile(rf"\d{{4}}-\d\d-\d\d|(?:(?<!\d)-(?=\d))?[^{_GAPS}]+")
# A spreadsheet's #N/A or #REF! is a broken value, not a comment.
_COMMENT = re.compile(r"//|#(?!N/A|Н/Д|[A-ZА-Я/0]{3,6}[!?])")
_INDEX = re.compile(r"unnamed \d+|(№ ?)?п/п")


class Line:
    """One line of a table, split into words.

    Attributes:
        raw: The line as written.
        text: The line without its remark. For a line that is only a comment, the comment's text.
        remark: The comment at the end of the line, if any.
        indent: The number of empty fields before the first word.
        names: The words that would be column names if the line were a header.
        worded: Whether it is a row in words, such as "3 to 21" or "ladder from 3 to 21".
        stray: A word that is not allowed in a row, if any.
        measure: The word that makes it a measure, as in "size: 30" or "30 cells", if any.
    """

    def __init__(self, place: int, raw: str) -> None:
        text, self.remark, *_ = *_COMMENT.split(raw, maxsplit=1), ""
        # The words of a whole-line comment are kept, because it may be a header or a heading.
        self.is_comment = bool(self.remark) and not _WORD.search(text)
        text += self.remark.lstrip("#/") if self.is_comment else ""
        if re.search(r"[;\t]", text.strip(" ;\t")):
            text = re.sub(r"(?<=\d),(?=\d)", ".", text, count=10)  # Decimal commas.
        self.place, self.where, self.raw, self.text = place, f"line {place}", raw.strip(" "), text
        self.is_delimited = bool(DELIMITER.search(text))
        self.indent = sum(map(_WORD.split(text, maxsplit=1)[0].count, ",;\t|"))

        words = [word[0].casefold() for word in islice(_WORD.finditer(text), MAX_WORDS + 1)]
        self.numbers = [word for word in words if as_number(word) is not None]
        # A letter is a kind only beside the numbers of a row: "L 5 27", but not "Bob's board".
        if len(words) - 1 == len(self.numbers) > 0 and not self.is_comment:
            words = [INITIALS.get(word, word) for word in words]
        self.words, self.kinds = words, {KINDS[word] for word in words if word in KINDS}
        names = _INDEX.sub("index", " ".join(words)).split()
        self.names = [name for name in names if name not in CELL and name not in KINDS]
        self.is_header = not names_fault(self.names)

        self.worded = False
        match self.names:
            case [*before, start, to, end] if to in TO:
                index = before[:-1] if before and before[-1] in FROM else before
                self.worded = [*index, start, end] == self.numbers
        # An initial is reported last: in "L,5,n/a" the mistake is "n/a".
        strays = [word for word in words if word not in KINDS and as_number(word) is None]
        self.stray = None if self.worded else min(strays, key=INITIALS.__contains__, default=None)

        word = next((word for word in words if word in MEASURES), None)
        is_row = self.kinds and len(self.numbers) > 1
        stated = [word] == words[:1] or (re.search(r"\d", text) and not is_row)
        self.measure = word if stated and not self.worded else None


def cut_lines(text: str) -> Iterator[Line]:
    """Yield the lines that have words."""
    place, position, count = 1, 0, 0
    for match in _FILLED.finditer(text):
        place, position = place + text.count("\n", position, match.start()), match.start()
        line = Line(place, text[text.rfind("\n", 0, position) + 1 : match.end()])
        check_words(count := count + max(len(line.words), 1))
        if line.words:
            yield line


class Header:
    """A header line: the order of the numbers in a row, and which fields hold notes."""

    def __init__(self, line: Line) -> None:
        roles = [COLUMNS[name] for name in line.names]
        self.line, self.columns = line, [role for role in roles if role not in ("kind", "notes")]
        self.delimiter = next((mark for mark in "\t;|," if mark in line.text), " ")
        self.names = self._fields(line, line.text.casefold()) if "notes" in roles else []
        self.notes = {at for at, it in enumerate(self.names) if COLUMNS.get(it.strip()) == "notes"}

    def without_notes(self, line: Line) -> Line:
        """Return the row with its notes removed. A note is found by its column, not its text."""
        # A "#" in a first column of notes may begin a note, unless the header has a "#" too.
        is_comment = line.is_comment and (self.line.is_comment or 0 not in self.notes)
        # A row may leave out its note if spaces separate the fields or the header is a comment.
        fits = line.text.count(self.delimiter) + 1 == len(self.names)
        left_out = self.line.is_comment and not fits and len(line.numbers) == len(self.columns)
        has_no_note = not line.stray and (self.delimiter == " " or left_out)
        if not self.notes or line.is_header or is_comment or has_no_note:
            return line
        fields = self._fields(line, line.raw)
        rest = self.delimiter.join("" if at in self.notes else it for at, it in enumerate(fields))
        if not re.search(r"\d", rest):  # Such as a heading, or a measure in the first field.
            return line
        if len(fields) > len(self.names) or _COMMENT.match(line.raw):
            raise fault(line.where, "the fields do not fit the header. Put the note in quotes")
        return Line(line.place, rest)

    def _fields(self, line: Line, text: str) -> list[str]:
        rows = csv.reader([text], delimiter=self.delimiter, skipinitialspace=True, strict=True)
        try:
            return next(rows)
        except csv.Error:
            raise fault(line.where, "a note must be one short line, with paired quotes") from None
