"""Attrs values to plain JSON data and back, driven by their annotations."""

import re
from collections.abc import Callable, Collection
from enum import Enum
from functools import cache, partial
from math import isfinite
from typing import Any, TypeVar

import attrs

from dicegames._core.errors import DiceGamesError, LimitError
from dicegames._core.fields import (
    Check,
    MismatchError,
    annotations,
    checker,
    must_be,
    optional,
    shape,
    title,
    tuple_of,
)
from dicegames._core.hidden import HIDDEN
from dicegames._core.limits import MAX_DEPTH
from dicegames._core.messages import show
from dicegames._core.questions import Waiting
from dicegames._core.states import BaseState, find_mismatch
from dicegames._saving.games import ENUMS
from dicegames._saving.migrations import upgraded_call

T = TypeVar("T")

SAFE = 2**53 - 1  # JavaScript's Number.MAX_SAFE_INTEGER. It would round larger ints.
LONG = r"-?[1-9][0-9]{15,3999}"
_TOO_LONG = 10**4000  # Python refuses to convert ints that are not much longer.
# The limit for an extra. The other three levels are the record, its start, and the object that
# holds a long int.
_FREE_DEPTH = MAX_DEPTH - 3

# The fields with which format 1 began. A later field is left out of a save while it has its
# default, so that a new field changes no save that does not use it.
_STATE = "rules ply to_move winner over extra"
_FIRST_FIELDS = {
    "Mark": "name version",
    "Question": "name answers prompt secret args mover waiting",
    "Waiting": "name seat args answers",
    "State": _STATE,
    "Rules": "players",
    "tower.Board": "jumps size width",
    "tower.Rules": "players board start overshoot sides dice extra_roll chain play_on",
    "tower.State": f"{_STATE} cells finished",
    "duel.Player": "life shields has_key has_door taken",
    "duel.Rules": "skulls potions meat hearts books life survivor_wins late_showdown",
    "duel.State": f"{_STATE} phase pending cards players ending",
    "crawl.Bag": "key door monster trap meat heart empty",
    "crawl.Rules": "levels life max_life monsters traps meat hearts empty layout columns "
    "trap_up_to ties refill",
    "crawl.State": f"{_STATE} phase pending level life meat has_key has_door face_down bag coins",
}


def later_fields(kind: type) -> dict[str, object]:
    """Map the fields that were added to one of our classes to their defaults."""
    is_ours = kind.__module__.startswith("dicegames.")
    first = _FIRST_FIELDS.get(title(kind), "").split() if is_ours else []
    fields = attrs.fields(kind) if first else ()
    return {field.name: field.default for field in fields if field.name not in first}


@cache
def encoder(annotation: object) -> Check:
    """Make a function from a value to its data, which raises `MismatchError` if it has none."""
    kind, of, length = shape(annotation)
    check = checker(annotation)
    match kind:
        case "number":
            return lambda value: _safe(check(value))
        case "choice":
            return lambda value: str(check(value))
        case "optional":
            return optional(encoder(of))
        case "tuple":
            items = tuple_of(encoder(of), length)
            return lambda value: list(items(value))
        case "free":
            return _encode_free
        case "class" if not attrs.has(of):
            return lambda value: _encode_free(check(value))
    fields, later = _by_field(of, encoder), later_fields(of)

    def encode(value: object) -> dict[str, object]:
        _check_sound(check(value))
        data = fields(value.__getattribute__)
        for name, default in later.items():
            if getattr(value, name) == default:
                del data[name]
        return data

    return encode


@cache
def decoder(annotation: object) -> Check:
    """Make a function from data to its value, which raises `MismatchError` for any other data."""
    kind, of, length = shape(annotation)
    check = checker(annotation)
    match kind:
        case "number":
            return lambda data: _safe(check(data))
        case "optional":
            return optional(decoder(of))
        case "tuple":
            items = tuple_of(decoder(of), length)
            return lambda data: items(check_array(data))
        case "free":
            return _decode_free
        case "choice":
            return check
        case "class" if not attrs.has(of):
            return lambda data: _decode_free(check(data))
    fields, names = _by_field(of, decoder), annotations(of)
    aliases = [field.alias for field in attrs.fields(of)]
    defaults = {name: encoder(names[name])(value) for name, value in later_fields(of).items()}

    def decode(data: object) -> object:
        if isinstance(data, dict):
            data = defaults | (upgraded_call(data) if of is Waiting else data)
        values = fields(check_keys(data, names).__getitem__)
        arguments = dict(zip(aliases, values.values(), strict=True))
        try:
            value = of(**arguments)
        except Exception as error:  # A user's class may refuse its arguments in any way.
            raise MismatchError(f"is not a valid {title(of)}: {cause(error)}") from None
        _check_sound(value)
        return value

    return decode


def _by_field(
    kind: type, make: Callable[[object], Check]
) -> Callable[[Callable[[str], object]], dict[str, object]]:
    converters = {name: make(annotation) for name, annotation in annotations(kind).items()}

    def convert(get: Callable[[str], object]) -> dict[str, object]:
        result = {}
        try:
            for name, converter in converters.items():
                result[name] = converter(get(name))
        except MismatchError as mismatch:
            raise mismatch.under(f".{name}") from None
        return result

    return convert


def cause(error: Exception) -> str:
    """Write an error so that it can end a sentence of another error's message."""
    return str(error).rstrip(".") if isinstance(error, DiceGamesError) else show(error)


def at(path: str, convert: Callable[[object], T], value: object) -> T:
    """Convert a part of a save. If it does not fit, the error starts with its path."""
    try:
        return convert(value)
    except MismatchError as mismatch:
        raise mismatch.under(path) from None


def check_array(data: object) -> list[object]:
    if not isinstance(data, list):
        raise must_be("an array", data)
    return data


def check_keys(data: object, names: Collection[str]) -> dict[str, object]:
    if not isinstance(data, dict):
        raise must_be("an object", data)
    if data.keys() != {*names}:
        for key in data:
            if key not in names:
                known = ", ".join(names) or "none"
                raise MismatchError(f"has the unknown key {show(key)}. Its keys are: {known}")
        raise MismatchError("is missing", "." + next(name for name in names if name not in data))
    return data


def _check_sound(value: object) -> None:
    if isinstance(value, BaseState) and not value._sound:
        try:
            find_mismatch(value)
        except MismatchError as mismatch:
            raise mismatch.under(".") from None


def _safe(number: int) -> int:
    if abs(number) > SAFE:
        raise must_be("less than 2**53 in size, to survive JavaScript", number)
    return number


def _is_text(value: object) -> bool:
    # JSON would join two halves of a surrogate pair into one character.
    return type(value) is str and not re.search(r"[\ud800-\udfff]", value)


def _too_deep() -> LimitError:
    return LimitError(
        f"An extra is nested more than {_FREE_DEPTH} levels deep, which is the limit."
    )


def _encode_free(value: object, depth: int = 0) -> object:
    """Encode an ``extra``. A subclass of int, str or tuple raises: it would load as its base."""
    if value is None or type(value) is bool or _is_text(value):
        return value
    if type(value) is int and abs(value) < _TOO_LONG:
        return value if abs(value) <= SAFE else {"int": str(value)}
    if value is HIDDEN:
        return {"hidden": True}
    if type(value) in ENUMS.values():
        return {title(type(value)): str(value)}
    if type(value) is not tuple:
        raise MismatchError(
            "must be made of None, bools, ints of up to 4,000 digits, strs of valid Unicode, the "
            f"games' enums and tuples, but {show(value)} is of type {type(value).__name__}"
        )
    if depth == _FREE_DEPTH:
        raise _too_deep()
    return list(tuple_of(lambda item: _encode_free(item, depth + 1))(value))


def encode_own(value: object, depth: int = 0) -> object:
    """Encode a value of a user's own class for a client. Nothing needs to decode it."""
    if depth == _FREE_DEPTH:
        raise _too_deep()
    if attrs.has(type(value)):
        return own_fields(value, depth)
    if isinstance(value, tuple):
        return list(tuple_of(partial(encode_own, depth=depth + 1))(value))
    if isinstance(value, Enum) and value is not HIDDEN:
        return encode_own(value.value, depth + 1)
    return value if type(value) is float and isfinite(value) else _encode_free(value)


def own_fields(value: Any, depth: int = 0) -> dict[str, object]:
    """Encode the fields of an attrs value of a user's own class."""
    encode, fields = partial(encode_own, depth=depth + 1), attrs.asdict(value, recurse=False)
    return {name: at(f".{name}", encode, part) for name, part in fields.items()}


def _decode_free(data: object, depth: int = 0) -> object:
    if data is None or type(data) is bool or _is_text(data):
        return data
    if type(data) is int:
        return _safe(data)
    match data:
        case list() if depth == _FREE_DEPTH:
            raise _too_deep()
        case list():
            return tuple_of(lambda item: _decode_free(item, depth + 1))(data)
        case {"int": str(digits), **others} if (
            not others and re.fullmatch(LONG, digits) and abs(int(digits)) > SAFE
        ):
            return int(digits)
        case {"hidden": True, **others} if not others:
            return HIDDEN
        case dict() if len(data) == 1 and (tag := next(iter(data))) in ENUMS:
            return checker(ENUMS[tag])(data[tag])
    raise must_be("made of null, booleans, whole numbers, strings and arrays", data)
