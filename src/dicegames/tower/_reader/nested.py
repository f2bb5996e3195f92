"""Board files that are maps and lists, whether in JSON or pasted from a program."""

import re
from collections.abc import Set

from dicegames._core.documents import FORMAT
from dicegames._core.errors import show
from dicegames.tower._reader.draft import Draft, Jump, as_number, fault, make_jump
from dicegames.tower._reader.literal import Literal
from dicegames.tower._reader.vocabulary import COLUMNS, INITIALS, KINDS, MEASURES, names_fault

# A key is made of known words, as are "snakesAndLadders", "BOARD_SIZE" and "self.ladder_map".
_LISTS = {*KINDS, "jumps", "board", "portals", "exports"}
_FILLERS = {"and", "map", "list", "positions", "config", "total", "self", "this", "module"}
_PART = re.compile("|".join(sorted([*_LISTS, *_FILLERS, *MEASURES], key=len, reverse=True)))
_LONGEST_KEY = 60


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


def _collect(draft: Draft, path: str, data: object, kinds: Set[str]) -> None:
    """Add a list of jumps to the draft, or a map of cells, measures and further lists."""
    if isinstance(data, list):
        draft.jumps += (_jump(f"{path}[{index}]", item, kinds) for index, item in enumerate(data))
        return
    if not isinstance(data, dict):
        raise fault(f"key {show(path)}", f"it must hold a map or a list, not {show(data)}")
    for key, value in data.items():
        where = f"{path}[{show(key)}]" if path else f"key {show(key)}"
        name = key.strip().casefold()
        known = len(name) <= _LONGEST_KEY and not _PART.sub("", name).strip("_.- ")
        words = set(_PART.findall(name) if known else ()) - _FILLERS
        if as_number(key) is not None:
            draft.jumps.append(make_jump(where, {"start": key, "end": value}, kinds))
        elif words and words <= _LISTS:
            named = {KINDS[word] for word in words if word in KINDS}
            _collect(draft, name, value, kinds | named if len(named) == 1 else kinds)
        elif len(words := words - {"board"}) == 1 and not kinds:
            draft.measure(where, MEASURES[words.pop()], value)
        else:
            keys = "ladders, snakes, chutes, pits, jumps, size, width"
            raise fault(where, f"it is unknown. A key is a cell, or one of: {keys}")


def _jump(where: str, item: object, kinds: Set[str]) -> Jump:
    if isinstance(item, list) and len(item) == 2:
        item = {"start": item[0], "end": item[1]}
    if not isinstance(item, dict):
        problem = f"a jump is a pair or an object, not {show(item)}"
        advice = "A grid or an array by cell is not read: list the jumps, as in [[5, 27], [62, 19]]"
        raise fault(where, f"{problem}. {advice}")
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
