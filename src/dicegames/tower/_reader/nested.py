"""Board files in JSON."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from dicegames._core.documents import FORMAT, read_json
from dicegames._core.errors import LimitError, show
from dicegames._core.limits import MAX_CELLS
from dicegames.tower._reader.draft import (
    COLUMNS,
    KINDS,
    MEASURES,
    Draft,
    Jump,
    as_number,
    fault,
    make_jump,
    names_fault,
)


def json_draft(text: str) -> Draft:
    data = read_json(text)
    if isinstance(data, list):
        return Draft(_jumps("", data, []))
    if len(data) > MAX_CELLS + len(MEASURES):
        raise LimitError(f"The board has {len(data):,} keys, and the limit is {MAX_CELLS:,} cells.")
    if data.keys() >= {"type", "format"}:
        _check_save(data.pop("type"), data.pop("format"))
    draft, lists = Draft(), []
    for key, value in data.items():
        word = _word(key)
        if word in MEASURES:
            draft.measure(f"key {show(key)}", word, value)
        elif word in KINDS or word == "jumps":
            lists.append(_jumps(word, value, [KINDS[word]] if word in KINDS else []))
        elif as_number(key) is not None:
            lists.append(_jumps("", {key: value}, []))
        else:
            raise fault(
                f"key {show(key)}",
                "it is unknown. A key is a cell, or one of: "
                "ladders, snakes, chutes, pits, jumps, size, width",
            )
    draft.jumps = chain.from_iterable(lists)
    return draft


def _word(text: str) -> str:
    return text.strip().casefold()


def _check_save(tag: object, version: object) -> None:
    if tag != "tower.Board":
        raise fault("key 'type'", f"this is a save of {show(tag)}, not of a 'tower.Board'")
    if type(version) is not int or version != FORMAT:
        raise fault(
            "key 'format'",
            f"this dicegames reads format {FORMAT}, not {show(version)}. "
            "For a newer format, upgrade dicegames",
        )


def _jumps(path: str, data: object, kinds: list[str]) -> Iterator[Jump]:
    """Read a map, or a list of pairs and objects."""
    if isinstance(data, dict):
        for key, end in data.items():
            where = f"{path}[{show(key)}]" if path else f"key {show(key)}"
            yield make_jump(where, {"start": key, "end": end}, kinds)
    elif isinstance(data, list):
        for index, item in enumerate(data):
            yield _item(f"{path}[{index}]", item, kinds)
    else:
        raise fault(f"key {show(path)}", f"it must hold a map or a list, not {show(data)}")


def _item(where: str, item: Any, kinds: list[str]) -> Jump:
    if isinstance(item, list) and len(item) == 2:
        return make_jump(where, {"start": item[0], "end": item[1]}, kinds)
    if not isinstance(item, dict):
        raise fault(where, f"a jump is a pair such as [5, 27], or an object, not {show(item)}")
    if problem := names_fault([_word(key) for key in item]):
        raise fault(where, problem)
    values = {COLUMNS[_word(key)]: value for key, value in item.items()}
    if "kind" in values:
        kind = values["kind"]
        if not isinstance(kind, str) or _word(kind) not in KINDS:
            raise fault(where, f"the kind must be ladder, snake, chute or pit, not {show(kind)}")
        kinds = [*kinds, KINDS[_word(kind)]]
    return make_jump(where, values, kinds)
