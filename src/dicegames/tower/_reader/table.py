"""Board files that are tables: below the title, each line has one meaning.

A header gives only the order of a row's numbers. So an empty field shows as a number too few, and
a stray one as a number too many. Below a header that is no comment, all numbers are rows.
"""

import re
from collections.abc import Iterator
from math import inf, isqrt
from typing import NamedTuple

from dicegames._core.errors import InvalidDataError, show
from dicegames.tower._reader.draft import Draft, Jump, fault, make_jump, number
from dicegames.tower._reader.lines import BOARD, Header, Line, cut_lines
from dicegames.tower._reader.title import LIKE_COLUMNS, split_title
from dicegames.tower._reader.vocabulary import HEADINGS, KINDS, MEASURES, names_fault

_BARE_PAIR = re.compile(r'(?:[\s,;"]*+\d++){2}[\s,;"]*+')
_USUAL_HEADER = Header(Line(0, "# from to"))  # It holds until the file gives its own.
_LONGEST_SIDE = 20  # Of the boards that people give as two sides, such as "10 10".


class _Row(NamedTuple):
    line: Line
    header: Header
    kinds: set[str]

    @property
    def surplus(self) -> int:
        """The numbers beyond its columns. The index that pandas writes has an empty name."""
        unnamed = self.line.is_delimited and self.header.line.indent > self.line.indent
        return len(self.line.numbers) - len(self.header.columns) - unnamed


def table_draft(text: str) -> Draft:
    draft, rows = Draft(), list[_Row]()
    counts: list[tuple[Line, int]] = []  # Each with the number of rows above it.
    header, heading = _USUAL_HEADER, set[str]()
    title, lines = split_title(list(cut_lines(text)))
    for written in lines:
        line = header.without_notes(written)
        words, kinds = line.words, line.kinds
        if line.is_header:
            header, heading = Header(line), kinds or heading
        elif len(words) == 1 and kinds and (words[0] in HEADINGS or not line.is_delimited):
            heading = kinds
        elif line.is_comment:
            # Such as "# now the snakes": too loose to be a heading, but it ends the last one.
            heading = heading if kinds <= heading else set()
        elif line.measure:
            draft.measure(line.where, MEASURES[line.measure], _measured(line))
        elif _is_count(line) and (counts or not rows) and header.line.is_comment:
            heading = kinds or heading
            counts.append((line, len(rows)))
        else:
            rows.append(_Row(line, _USUAL_HEADER if line.worded else header, kinds | heading))
    if not (rows or counts or draft.measures) and header.line.is_comment:
        raise InvalidDataError(
            "The board has no rows such as '5,27'. Pass a file's contents, not its name. "
            "For a board with no jumps, write {}."
        )
    draft.jumps = _jumps_under(title, rows)
    if len(rows) > 1 and (doubt := _doubt_first_row(rows, draft.jumps)):
        advice = "Delete it, or write it like the other rows, under a header 'from,to'"
        problem = f"{show(rows[0].line.text.strip())} may be {doubt} or a jump"
        raise fault(rows[0].line.where, f"{problem}. {advice}. A size is written 'size: 30'")
    _check_counts(draft, counts)
    return draft


def _measured(line: Line) -> str:
    """Return the value in "width 6", "board size: 30 cells" or "поле 30 клеток"."""
    rest = [word for word in line.words if word != line.measure and word not in BOARD]
    if len(rest) == 1 or (len(rest) == 2 and MEASURES.get(rest[1]) == "size"):
        return rest[0]
    advice = "Give a measure a line of its own, such as 'size: 30' or 'width: 6'"
    raise fault(line.where, f"{show(line.text.strip())} seems to measure the board. {advice}")


def _is_count(line: Line) -> bool:
    """Tell ``2`` and ``Ladders: 2`` from the half-empty rows ``2,`` and ``ladder 2``."""
    rest = [word for word in line.words if word not in HEADINGS]
    return len(rest) == 1 and rest == line.numbers and not line.is_delimited


def _jumps_under(title: list[Line], rows: list[_Row]) -> list[Jump]:
    """Read the rows. A title such as "My snakes" is their heading, unless they run both ways."""
    jumps = list(_jumps(rows))
    words = {word for line in title for word in line.words} - {"up", "down", "вверх", "вниз"}
    named = {KINDS[word] for word in words if word in KINDS}
    ways = {jump.start < jump.end for jump, row in zip(jumps, rows, strict=True) if not row.kinds}
    if len(named) == len(ways) == 1:
        return list(_jumps([row._replace(kinds=row.kinds or named) for row in rows]))
    return jumps


def _jumps(rows: list[_Row]) -> Iterator[Jump]:
    # Where most rows have one number too many, it is an index, and it must count up.
    spare = [row.line.numbers[0] for row in rows if row.surplus == 1]
    indexed = 2 * len(spare) > len(rows) and (len(spare) > 1 or spare == ["0"])
    previous = -1
    for row in rows:
        line, header, kinds = row
        if line.stray:
            raise fault(line.where, _word_fault(line, line.stray))
        if surplus := row.surplus - indexed:
            needs, has = len(line.numbers) - surplus, len(line.numbers)
            problem = f"a row needs {needs} numbers, but {show(line.text.strip())} has {has}"
            raise fault(line.where, f"{problem}. Write one jump a row")
        if indexed:
            index = number(line.where, line.numbers[0])
            if index not in {0, 1, previous + 1} - {previous}:
                problem = f"there is a number too many, and {index} is not the next index"
                raise fault(line.where, f"{problem}. Remove one, or name the columns in a header")
            previous = index
        values = dict(zip(header.columns, line.numbers[-len(header.columns) :], strict=True))
        yield make_jump(line.where, values, kinds)


def _word_fault(line: Line, word: str) -> str:
    """Say what is wrong with a word. Never advise # for a line that may bear on a jump."""
    if re.search(r"\d", line.text):
        problem = f"{show(word)} is neither a plain whole number nor a kind, such as ladder or pit"
        return f"{problem}. Write one jump a row, as '3,21', and a size as 'size: 30'"
    if len(line.kinds) == 1:
        return f"{show(word)} is unknown. A heading is one word, such as Snakes"
    if line.is_delimited or len(line.words) == 2 or line.kinds or LIKE_COLUMNS & {*line.words}:
        return f"{names_fault(line.names)}. Write one jump a row"
    return f"{show(word)} is unknown. If this is a note, put # before it"


def _doubt_first_row(rows: list[_Row], jumps: list[Jump]) -> str | None:
    """Say what else the first row may be. Published boards often begin with two other numbers."""
    (first, header, kinds), (second, _, _), *others = rows
    low_start = first.worded and first.numbers[0] in ("0", "1")
    if low_start and not (first.kinds or second.kinds or second.worded):
        return "a title"  # Such as "From 1 to 30".
    if kinds or not header.line.is_comment or not _BARE_PAIR.fullmatch(first.text):
        return None
    (_, start, end), *rest = jumps
    alike = sum((jump.start < jump.end) == (start < end) for jump in rest)
    # Where all rows run one way, the pits may be written from the bottom up.
    if start + end == len(rest) and alike in (start, end, 0, len(rest)):
        return "the counts of ladders and pits,"
    if end == len(rest) and _may_be_size(start, rest):
        return "a size and a count of rows,"
    # The only ladder has a reason to look different from the other rows. One of several has none.
    set_apart = others and second.place - first.place > others[0].line.place - second.place
    stands_out = all(row.kinds for row in rows[1:]) or (set_apart and start * end >= _top(rest))
    if max(start, end) <= _LONGEST_SIDE and (start == end or (alike and stands_out)):
        return "a size as two sides, since it has no kind,"
    return None


def _top(jumps: list[Jump]) -> float:
    return max((max(jump.start, jump.end) for jump in jumps), default=inf)


def _may_be_size(size: int, jumps: list[Jump]) -> bool:
    """Tell a size, which is round or square and holds the jumps, from a cell or a count."""
    return size >= max(_top(jumps), 0) and (size % 10 == 0 or isqrt(size) ** 2 == size)


def _check_counts(draft: Draft, counts: list[tuple[Line, int]]) -> None:
    """Hold each number that stands alone to the rows below it. The first may be the size."""
    for index, (line, above) in enumerate(counts, 1):
        below, end = counts[index] if index < len(counts) else (None, len(draft.jumps))
        if (count := number(line.where, line.numbers[0])) == end - above:
            continue
        if index > 1 or line.kinds or not _may_be_size(count, draft.jumps):
            problem = f"a number alone is a count of rows, and this one says {count}, but there are"
            before = f"{end - above} before {below.where if below else 'the end'}"
            raise fault(line.where, f"{problem} {before}. A size is written 'size: 30'")
        draft.measure(line.where, "size", count)
