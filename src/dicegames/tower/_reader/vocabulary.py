"""The words that board files use, in English and Russian."""

from dicegames._core.messages import show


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
INITIALS = _meanings(ladder="l л", pit="p s c я з")
MEASURES = _meanings(size="size cells squares размер клеток клетки", width="width ширина")
COLUMNS = _meanings(
    start="from start begin head source src откуда от из с начало начальная старт голова",
    end="to end finish tail target destination dest dst куда до в на конец конечная финиш хвост",
    bottom="bottom низ",
    top="top верх",
    kind="kind type тип вид",
    index="index id n no number unnamed № номер индекс",
    notes="note notes remark remarks comment comments description "
    "примечание примечания заметка заметки комментарий комментарии описание",
)
_NAMES = "from/to, start/end, head/tail or bottom/top, and perhaps kind, id and notes"
_RUSSIAN_NAMES = "откуда/куда, начало/конец or низ/верх, and perhaps тип, номер and примечание"


def names_fault(names: list[str]) -> str | None:
    """Return why these column names or keys do not describe a jump, or None if they do."""
    if unknown := [name for name in names if name not in COLUMNS]:
        known = _NAMES if unknown[0].isascii() else _RUSSIAN_NAMES
        return f"{show(unknown[0])} is unknown. Use the names {known}"
    roles = [COLUMNS[name] for name in names]
    ends = sorted(role for role in roles if role not in ("index", "kind", "notes"))
    if ends not in (["end", "start"], ["bottom", "top"]) or roles.count("kind") > 1:
        return f"a jump needs one pair of names, not {show(names)}. Use {_NAMES}"
    return None
