"""Reading board files that are maps and lists, in JSON or pasted from a program."""

import re
from collections import Counter

from dicegames._core.documents import FORMAT
from dicegames._core.messages import printable, show
from dicegames.tower._reader.draft import Draft, Jump, as_number, fault, make_jump, split_words
from dicegames.tower._reader.literal import Literal
from dicegames.tower._reader.vocabulary import COLUMNS, INITIALS, KINDS, MEASURES, names_fault

# The words that make up known keys, such as "snakesAndLadders" and "self.ladder_map".
_LISTS = {*KINDS, "jumps", "board", "portals", "exports"}
_FILLERS = {"and", "map", "list", "dict", "positions", "config", "total", "self", "this", "module"}
_NOUNS = KINDS | {"up": "", "down": ""}  # "warmUp" does not name a list of ladders.
_PART = re.compile("|".join(sorted([*_LISTS, *_FILLERS, *MEASURES], key=len, reverse=True)))
# Cells are numbered from 1, so the number of the last one is the size.
_LAST_CELL = re.compile("goal|(last|final|winning|goal) (tile|cell|square|position)")


def nested_draft(text: str) -> Draft:
    data = Literal(text).items()
    if isinstance(data, dict) and data.keys() >= {"type", "format"}:  # A save, from dumps.
        if (tag := data.pop("type")) != "tower.Board":
            raise fault("key 'type'", f"this is a save of {show(tag)}, not of a 'tower.Board'")
        if type(version := data.pop("format")) is not int or version != FORMAT:
            problem = f"this dicegames reads format {FORMAT}, not {show(version)}"
            raise fault("key 'format'", f"{problem}. For a newer format, upgrade dicegames")
    draft = Draft()
    _collect(draft, "", data, set())
    return draft


def _collect(draft: Draft, path: str, data: object, kinds: set[str]) -> None:
    """Add a list of jumps to the draft, or a map of cells, measures and further lists."""
    if isinstance(data, list):
        draft.jumps += (_jump(f"{path}[{index}]", item, kinds) for index, item in enumerate(data))
        return
    if not isinstance(data, dict):
        raise fault(f"key {show(path)}", f"it must hold a map or a list, not {show(data)}")
    lists = [key for key, it in data.items() if isinstance(it, dict | list) or as_number(key)]
    lists_of = Counter(KINDS[word] for key in lists for word in _words(key) if word in KINDS)
    for key, value in data.items():
        where, words = f"{path}[{show(key)}]" if path else f"key {show(key)}", _words(key)
        named = {KINDS[word] for word in words if word in KINDS}
        # Any name is accepted for the only list in the file. A name that ends in a kind, such as
        # DEFAULT_LADDERS, must be the only one of that kind, so that two boards are never merged.
        is_alone = value and not path and lists == [key]
        ends_in_kind = words and lists_of[_NOUNS.get(words[-1], "")] == 1
        if as_number(key) is not None:
            draft.jumps.append(make_jump(where, {"start": key, "end": value}, kinds))
        elif is_alone or ends_in_kind or (words and _LISTS.issuperset(words)):
            _collect(draft, printable(key[:60]), value, kinds | named if len(named) == 1 else kinds)
        elif not kinds and (measure := _measure_named(words)):
            draft.measure(where, measure, value)
        else:
            keys = "ladders, snakes, chutes, pits, jumps, size, width"
            raise fault(where, f"it is unknown. Paste only the data. A key is a cell, or: {keys}")


def _words(key: str) -> list[str]:
    """Return the words of a key without the fillers. Known words may be joined, as "boardsize"."""
    is_known = not _PART.sub("", name := key.strip()[:200].casefold()).strip("_.- ")
    words = _PART.findall(name) if is_known else split_words(key)
    return [word for word in words if word not in _FILLERS]


def _measure_named(words: list[str]) -> str | None:
    name = " ".join(word for word in words if word not in ("board", "default"))
    return "size" if _LAST_CELL.fullmatch(name) else MEASURES.get(name)


def _jump(where: str, item: object, kinds: set[str]) -> Jump:
    if isinstance(item, list) and len(item) == 2:
        item = {"start": item[0], "end": item[1]}
    if not isinstance(item, dict):
        advice = "A grid or an array by cell is not read: list the jumps, as in [[5, 27], [62, 19]]"
        raise fault(where, f"a jump is a pair or an object, not {show(item)}. {advice}")
    names = [key.strip().casefold() for key in item]
    if unfit := names_fault(names):
        raise fault(where, unfit)
    values = {COLUMNS[name]: value for name, value in zip(names, item.values(), strict=True)}
    if "kind" in values:
        word = str(values["kind"]).strip().casefold()
        if not (kind := KINDS.get(word) or INITIALS.get(word)):
            raise fault(where, f"the kind must be ladder, snake, chute or pit, not {show(word)}")
        kinds = kinds | {kind}
    return make_jump(where, values, kinds)
