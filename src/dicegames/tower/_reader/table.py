"""Reading board files that are tables, such as CSV.

Below the title, each line is one of these:

- a header, such as "from,to", which gives the order of the numbers in the rows below it;
- a heading, such as "Ladders", which gives the kind of the rows below it;
- a comment;
- a measure, such as "size: 30";
- a count, which is a number alone that says how many rows follow;
- a row, which is one jump.
"""

import re
from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple

from dicegames._core.errors import InvalidDataError
from dicegames._core.messages import show
from dicegames.tower._reader.draft import Draft, Jump, fault, make_jump, number
from dicegames.tower._reader.lines import BOARD, Header, Line, cut_lines
from dicegames.tower._reader.title import LIKE_COLUMNS, is_labelled, split_title
from dicegames.tower._reader.vocabulary import HEADINGS, KINDS, MEASURES, names_fault

_BARE_PAIR = re.compile(r'(?:[\s,;"]*+\d++){2}[\s,;"]*+')
_USUAL_HEADER = Header(Line(0, "# from to"))  # Used until the file gives its own header.
LONGEST_SIDE = 20  # The largest number that is taken for a side of the board, as in "10 10".


class _Row(NamedTuple):
    line: Line
    header: Header
    kinds: set[str]

    @property
    def surplus(self) -> int:
        """How many more numbers the row has than columns. An index with an empty name counts."""
        unnamed = self.line.is_delimited and self.header.line.indent > self.line.indent
        return len(self.line.numbers) - len(self.header.columns) - unnamed


def table_draft(text: str) -> Draft:
    draft, rows = Draft(), list[_Row]()
    counts: list[tuple[Line, int]] = []  # Each with the number of rows above it.
    header, heading = _USUAL_HEADER, set[str]()
    title, lines = split_title(every_line := list(cut_lines(text)))
    for written in lines:
        line = header.without_notes(written)
        words, kinds = line.words, line.kinds
        if line.is_header:
            header, heading = Header(line), kinds or heading
        elif len(words) == 1 and kinds and (words[0] in HEADINGS or not line.is_delimited):
            heading = kinds
        elif line.is_comment:
            # "# now the snakes" is not a heading, but it ends a heading of the other kind.
            heading = heading if kinds <= heading else set()
        elif line.measure:
            draft.measure(line.where, MEASURES[line.measure], _measured(line))
        elif _is_count(line) and (counts or not rows) and header.line.is_comment:
            heading = kinds or heading
            counts.append((line, len(rows)))
        else:
            rows.append(_Row(line, _USUAL_HEADER if line.worded else header, kinds | heading))
    if not (rows or counts):
        advice = "For a board with no jumps, write {}"
        if header is not _USUAL_HEADER:
            raise fault(header.line.where, f"the header has no rows such as '5,27'. {advice}")
        if not draft.measures:
            advice = f"Pass a file's contents, not its name. {advice}"
            raise InvalidDataError(f"The board has no rows such as '5,27'. {advice}.")
    rows = _with_kind_from_title(title, rows)
    draft.jumps = list(_jumps(rows))
    _check_counts(draft, counts)
    # A count that includes the first row shows that it is a jump. A size is larger than any count.
    is_counted = any(not at and number("", it.numbers[0]) <= len(rows) for it, at in counts)
    if len(rows) > 1 and not is_counted and (other := _other_reading(rows, draft, every_line)):
        advice = "Delete it, or write it like the other rows, under a header 'from,to'"
        problem = f"{show(rows[0].line.text.strip())} may be {other} or a jump"
        raise fault(rows[0].line.where, f"{problem}. {advice}. A size is written 'size: 30'")
    return draft


def _measured(line: Line) -> str:
    """Return the value in "width 6", "board size: 30 cells" or "поле 30 клеток"."""
    rest = [word for word in line.words if word != line.measure and word not in BOARD]
    if len(rest) == 1 or (len(rest) == 2 and MEASURES.get(rest[1]) == "size"):
        return rest[0]
    advice = "Give a measure a line of its own, such as 'size: 30' or 'width: 6'"
    raise fault(line.where, f"{show(line.text.strip())} seems to measure the board. {advice}")


def _is_count(line: Line) -> bool:
    """Return True for "2" and "Ladders: 2", but not for the incomplete rows "2," and "ladder 2"."""
    rest = [word for word in line.words if word not in HEADINGS]
    return len(rest) == 1 and rest == line.numbers and not line.is_delimited


def _with_kind_from_title(title: list[Line], rows: list[_Row]) -> list[_Row]:
    """Use a title such as "My snakes" as a heading, unless some rows go up and others down."""
    words = {word for line in title for word in line.words} - {"up", "down", "вверх", "вниз"}
    named = {KINDS[word] for word in words if word in KINDS}
    pairs = zip(_jumps(rows), rows, strict=True)
    if len(named) == 1 and len({it.start < it.end for it, row in pairs if not row.kinds}) == 1:
        return [row._replace(kinds=row.kinds or named) for row in rows]
    return rows


def _jumps(rows: list[_Row]) -> Iterator[Jump]:
    # If most rows have one extra number, the first column is an index, which must count up.
    spare = [row.line.numbers[0] for row in rows if row.surplus == 1]
    indexed = 2 * len(spare) > len(rows) and (len(spare) > 1 or spare == ["0"])
    previous = -1
    for row in rows:
        line, columns, has = row.line, row.header.columns, len(row.line.numbers)
        if line.stray:
            raise fault(line.where, _word_fault(line, line.stray))
        if (needs := has - row.surplus + indexed) != has:
            problem = f"a row needs {needs} numbers, but {show(line.text.strip())} has {has}"
            raise fault(line.where, f"{problem}. Write one jump a row")
        index = number(line.where, line.numbers[0])
        if indexed and index not in {0, 1, previous + 1} - {previous}:
            problem = f"there is a number too many, and {index} is not the next index"
            raise fault(line.where, f"{problem}. Remove one, or name the columns in a header")
        previous = index
        values = dict[str, object](zip(columns, line.numbers[-len(columns) :], strict=True))
        yield make_jump(line.where, values, row.kinds)


def _word_fault(line: Line, word: str) -> str:
    """Explain an unknown word. Suggest # only if skipping the line cannot change the board."""
    if re.search(r"\d", line.text):
        problem = f"{show(word)} is neither a plain whole number nor a kind, such as ladder or pit"
        return f"{problem}. Write one jump a row, as '3,21', and a size as 'size: 30'"
    if len(line.kinds) == 1:
        return f"{show(word)} is unknown. A heading is one word, such as Snakes"
    if line.is_delimited or len(line.words) == 2 or line.kinds or LIKE_COLUMNS & {*line.words}:
        return f"{names_fault(line.names)}. Write one jump a row"
    return f"{show(word)} is unknown. If this is a note, put # before it"


def _other_reading(rows: list[_Row], draft: Draft, lines: list[Line]) -> str | None:
    """Return what the first row could be other than a jump, or None if it must be a jump.

    Many published boards begin with two numbers that are counts or a size.
    """
    (first, _, kinds), (second, _, _), *others = rows
    (_, start, end), *rest = draft.jumps
    low_start = first.worded and first.numbers[0] in ("0", "1")
    if low_start and not (first.kinds or second.kinds or second.worded):
        return "a title"  # Such as "From 1 to 30".
    above = [line for line in lines if line.place < first.place]
    if kinds or not _BARE_PAIR.fullmatch(first.text) or is_labelled(first, start < end, above):
        return None
    alike = sum((jump.start < jump.end) == (start < end) for jump in rest)
    # If all other rows go one way, they may include pits that are written lower end first.
    if start + end == len(rest) and alike in (start, end, 0, len(rest)):
        return "the counts of ladders and pits,"
    if "size" not in draft.measures and end == len(rest) and _may_be_size(start, rest):
        return "a size and a count of rows,"
    # A row that looks different from the others is suspect, unless it is the only one of its kind.
    set_apart = others and second.place - first.place > others[0].line.place - second.place
    stands_out = all(row.kinds for row in rows[1:]) or (set_apart and _holds(start * end, rest))
    if max(start, end) <= LONGEST_SIDE and (start == end or (alike and stands_out)):
        return "a size as two sides, since it has no kind,"
    return None


def _holds(size: int, jumps: list[Jump]) -> bool:
    return bool(jumps) and all(max(start, end, 0) <= size for _, start, end in jumps)


def _may_be_size(size: int, jumps: list[Jump]) -> bool:
    """Return whether a number is a multiple of 10 or a square, and no jump goes past it."""
    return _holds(size, jumps) and (size % 10 == 0 or isqrt(size) ** 2 == size)


def _check_counts(draft: Draft, counts: list[tuple[Line, int]]) -> None:
    """Check each count against the rows below it. The first may be the board's size instead."""
    for index, (line, above) in enumerate(counts, 1):
        below, end = counts[index] if index < len(counts) else (None, len(draft.jumps))
        if (count := number(line.where, line.numbers[0])) == end - above:
            continue
        if index > 1 or line.kinds or not _may_be_size(count, draft.jumps):
            problem = f"a number alone is a count of rows, and this one says {count}, but there are"
            before = f"{end - above} before {below.where if below else 'the end'}"
            raise fault(line.where, f"{problem} {before}. A size is written 'size: 30'")
        draft.measure(line.where, "size", count)
