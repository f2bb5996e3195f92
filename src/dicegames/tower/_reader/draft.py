"""What JSON and tables have in common: the words of a board file, its numbers and its jumps."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

import attrs

from dicegames._core.errors import InvalidDataError, show


def _meanings(**words: str) -> dict[str, str]:
    return {word: meaning for meaning, spellings in words.items() for word in spellings.split()}


HEADINGS = _meanings(
    ladder="ladders лестницы лестниц",
    pit="pits snakes chutes ямы ям провалы змеи змей змейки горки",
)
KINDS = HEADINGS | _meanings(
    ladder="ladder up лестница подъём подъем вверх",
    pit="pit snake chute down яма провал змея змейка горка спуск вниз",
)
MEASURES = _meanings(size="size cells squares размер клеток клетки", width="width ширина")
COLUMNS = _meanings(
    start="from start begin head source src откуда от из с начало начальная старт голова",
    end="to end finish tail target destination dest dst куда до в на конец конечная финиш хвост",
    bottom="bottom низ",
    top="top верх",
    kind="kind type тип вид",
    index="index id n no number unnamed № номер индекс",
)

# 7, 7. or 7.0, and 7.0e+00 as NumPy writes it. Not 7.000, which is 7000 in much of the world.
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(\.(?!000$)[0-9]{0,20})?([eE]\+0?[0-9])?")


class Jump(NamedTuple):
    """A jump, and the line or key where the file has it."""

    where: str
    start: int
    end: int


@attrs.define
class Draft:
    """What a file says, before it is checked against the board's size."""

    jumps: Iterable[Jump] = ()
    measures: dict[str, tuple[str, int]] = attrs.Factory(dict)

    def measure(self, where: str, word: str, value: object) -> None:
        name = MEASURES[word]
        if name in self.measures:
            raise fault(where, f"the {name} is already given, at {self.measures[name][0]}")
        self.measures[name] = where, number(where, value)


def fault(where: str, problem: str) -> InvalidDataError:
    return InvalidDataError(f"The board cannot be read, at {where}: {problem}.")


def as_number(value: object) -> int | None:
    if type(value) not in (int, float, str) or not _NUMBER.fullmatch(text := str(value).strip()):
        return None
    exact = Decimal(text)
    return int(exact) if exact == int(exact) else None


def number(where: str, value: object) -> int:
    if (result := as_number(value)) is None:
        raise fault(where, f"{show(value)} is not a plain whole number, such as 27")
    return result


def names_fault(names: Sequence[str]) -> str | None:
    """Say why these columns or keys do not describe a jump, if they do not."""
    for name in names:
        if name not in COLUMNS:
            known = [
                "/".join(
                    word
                    for word in COLUMNS
                    if COLUMNS[word] == role and word.isascii() == name.isascii()
                )
                for role in dict.fromkeys(COLUMNS.values())
            ]
            return f"{show(name)} is unknown. The names for columns are: {', '.join(known)}"
    roles = sorted(COLUMNS[name] for name in names if COLUMNS[name] != "index")
    if roles.count("kind") == 1:
        roles.remove("kind")
    if roles not in (["end", "start"], ["bottom", "top"]):
        pairs = "from/to, start/end, head/tail or bottom/top"
        return f"a jump needs one pair of {pairs}, not {show(list(names))}"
    return None


def make_jump(where: str, values: Mapping[str, object], kinds: Iterable[str]) -> Jump:
    """Make a jump from the values of its columns, and hold it to each kind that it is given."""
    kinds = sorted(kinds)
    if "top" not in values:
        ends = "start", "end"
    elif "pit" in kinds:
        ends = "top", "bottom"
    else:
        ends, kinds = ("bottom", "top"), ["ladder"]
    start, end = (number(where, values[name]) for name in ends)
    wrong, way = ("ladder", "down") if end < start else ("pit", "up")
    if wrong in kinds and start != end:
        raise fault(
            where,
            f"the jump from {start} to {end} goes {way}, but is listed as a {wrong}. "
            "Swap its ends, or change its kind or heading",
        )
    return Jump(where, start, end)
