"""Checks of values against their annotations, for attrs fields, arguments and saves."""

import operator
import re
from collections.abc import Callable, Hashable, Mapping, Set
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ForwardRef,
    Literal,
    NamedTuple,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

import attrs

from dicegames._core.enums import OWN_PIECE, Piece
from dicegames._core.errors import DiceGamesError, InvalidArgumentError
from dicegames._core.messages import show
from dicegames._core.unknown import Unknown

Check = Callable[[object], Any]
Fields = list["attrs.Attribute[object]"]


@attrs.frozen
class Range:
    """The bounds of an ``Annotated[int, ...]``, both included."""

    low: int | None = None
    high: int | None = None

    def __str__(self) -> str:
        if self.low is None:
            return "a whole number"
        if self.high is None:
            return f"a whole number, {self.low} or more"
        return f"a whole number from {self.low} to {self.high}"


class Free:
    """Marks an ``Annotated`` field that has its own converter, and is saved as ``extra`` is."""


class MismatchError(Exception):
    """A value does not fit its type or its bounds.

    ``path`` says where the value is, such as ``players[0].life``. Each caller that catches the
    error puts its own part in front with `under`, and the last one raises a public error in its
    place.
    """

    def __init__(self, problem: str, path: str = "") -> None:
        self.problem, self.path = problem, path

    def under(self, part: str) -> "MismatchError":
        return MismatchError(self.problem, part + self.path)

    def __str__(self) -> str:
        return f"{self.path.lstrip('.')} {self.problem}."


class CallError(MismatchError):
    """A mistake that is raised inside the house rule that makes it, so the traceback names it."""


def must_be(what: object, value: object) -> MismatchError:
    return MismatchError(f"must be {what}, not {show(value)}")


def _number(bounds: Range) -> Check:
    low, high = bounds.low, bounds.high

    def check(value: object) -> int:
        if type(value) is int:
            number = value
        elif isinstance(value, Unknown):
            return cast("int", value)
        else:
            try:
                number = int(operator.index(None if isinstance(value, bool) else value))  # type: ignore[arg-type]
            except TypeError:
                raise must_be(bounds, value) from None
        if (low is not None and number < low) or (high is not None and number > high):
            raise must_be(bounds, number)
        return number

    return check


def _choice(choices: tuple[str, ...]) -> Check:
    known, kind = {choice: choice for choice in choices}, type(choices[0])
    wanted = "one of " + ", ".join(map(repr, known))
    if issubclass(kind, Piece):
        wanted += ", or for a piece of your own a name such as 'x-poison'"

    def check(value: object) -> str:
        if isinstance(value, str):
            if value in known:
                return known[value]
            if issubclass(kind, Piece) and re.fullmatch(OWN_PIECE, value):
                return kind(value)
        raise must_be(wanted, value)

    return check


def _instance(kind: type) -> Check:
    name = "True or False" if kind is bool else f"a {title(kind)}"

    def check(value: object) -> object:
        if type(value) is kind:
            return value
        raise must_be(name, value)

    return check


def tuple_of(item: Check, length: int | None = None) -> Check:
    """Check a sequence item by item, and return it as a tuple."""

    def check(value: Any) -> tuple[object, ...]:
        if type(value) is not tuple and type(value) is not list:
            if isinstance(value, Unknown):
                return cast("tuple[object, ...]", value)
            try:
                # A str, bytes, a mapping and a set are iterable, but are not what a caller means by
                # a sequence of items. list(None) raises the TypeError for them.
                value = list(None if isinstance(value, str | bytes | Mapping | Set) else value)  # type: ignore[arg-type]
            except TypeError:
                raise must_be("a sequence", value) from None
        if length is not None and len(value) != length:
            raise must_be(f"a sequence of {length} items", value)
        items: list[object] = []
        try:
            for each in value:
                items.append(item(each))
        except MismatchError as error:
            raise error.under(f"[{len(items)}]") from None
        return tuple(items)

    return check


def _tuple(item: object, length: int | None) -> Check:
    """Check a tuple. A quick test comes first, since most tuples need no converting."""
    check, classes, (kind, bounds, _) = tuple_of(checker(item), length), _enough(item), shape(item)

    def glance(value: object) -> object:
        if type(value) is not tuple or length not in (None, len(value)):
            return check(value)
        return value if classes.issuperset(map(type, value)) else check(value)

    def glance_at_counts(value: object) -> object:
        if type(value) is not tuple:
            return check(value)
        for each in value:
            if type(each) is not int or each < 0:
                return check(value)
        return value

    if kind == "number" and bounds == Range(0) and length is None:
        return glance_at_counts
    return glance if classes else check


def _enough(annotation: object) -> frozenset[type]:
    """Return the classes whose instances all fit an annotation, with no further check."""
    kind, of, _ = shape(annotation)
    if kind == "optional":
        return _enough(of) | {NoneType}
    fits = isinstance(annotation, type) and kind != "free"
    return frozenset([annotation] if fits else [])  # type: ignore[list-item]


def optional(check: Check) -> Check:
    return lambda value: None if value is None else check(value)


class Shape(NamedTuple):
    """The parts of an annotation. The checks, the codec and the schema all branch on ``kind``."""

    kind: Literal["number", "choice", "optional", "tuple", "free", "class"]
    of: Any = None
    length: int | None = None


def shape(annotation: object) -> Shape:
    """Split an annotation into its parts. Raise `TypeError` for a type that games cannot use."""
    origin, args = get_origin(annotation), get_args(annotation)
    if annotation is int or (origin is Annotated and isinstance(args[1], Range)):
        return Shape("number", args[1] if args else Range())
    if origin is Literal and all(isinstance(arg, str) for arg in args):
        return Shape("choice", args)
    if origin in (Union, UnionType) and len(args) == 2 and NoneType in args:
        return Shape("optional", args[args[0] is NoneType])
    if origin is tuple and len(set(args) - {...}) == 1:
        return Shape("tuple", args[0], None if ... in args else len(args))
    if annotation in (Hashable, Any, object, NoneType) or origin is Hashable or Free in args:
        return Shape("free")
    if origin is None and isinstance(annotation, type):
        if issubclass(annotation, StrEnum):
            return Shape("choice", tuple(annotation))
        if annotation in (bool, str) or attrs.has(annotation):
            return Shape("class", annotation)
    raise TypeError(annotation)


@cache
def annotations(kind: type) -> dict[str, object]:
    """Map the fields of an attrs class to their types."""
    fields = attrs.fields(kind)
    hints = {}
    if any(_is_unresolved(field.type) for field in fields):
        hints = get_type_hints(kind, include_extras=True)
    return {field.name: hints.get(field.name, field.type or object) for field in fields}


def _is_unresolved(annotation: object) -> bool:
    """Return whether an annotation is missing, or names a class that did not exist yet."""
    if annotation is None or isinstance(annotation, str | ForwardRef):
        return True
    origin, args = get_origin(annotation), get_args(annotation)
    return origin not in (Literal, Annotated) and any(map(_is_unresolved, args))


@cache
def checker(annotation: object) -> Check:
    """Make a function that returns a value as it is stored, or raises `MismatchError`."""
    kind, of, length = shape(annotation)
    match kind:
        case "number":
            return _number(of)
        case "choice":
            return _choice(of)
        case "optional":
            return optional(checker(of))
        case "tuple":
            return _tuple(of, length)
        case "class":
            return _instance(of)
        case "free":
            return lambda value: value


def converter(name: str, annotation: object, error: type[DiceGamesError]) -> Check:
    """Like `checker`, but raise ``error`` with the name of the field or argument."""
    check, enough = checker(annotation), _enough(annotation)

    def convert(value: object) -> object:
        if type(value) in enough:
            return value
        try:
            return check(value)
        except MismatchError as mismatch:
            raise error(str(mismatch.under(name))) from None

    # attrs copies this into the constructor's signature, where help() and Hypothesis read it.
    convert.__annotations__ = {"value": annotation, "return": annotation}
    return convert


def checked(error: type[DiceGamesError]) -> Callable[[type, Fields], Fields]:
    """Make an attrs ``field_transformer`` that checks each field against its annotation."""
    return lambda _, fields: [
        field.evolve(converter=field.converter or converter(field.name, field.type, error))
        for field in fields
    ]


def check_int(
    name: str,
    value: object,
    low: int | None = None,
    high: int | None = None,
    error: type[DiceGamesError] = InvalidArgumentError,
) -> int:
    """Return an argument as an ``int`` within its bounds."""
    try:
        return _number(Range(low, high))(value)  # type: ignore[no-any-return]
    except MismatchError as mismatch:
        raise error(str(mismatch.under(name))) from None


def title(kind: Callable[..., object]) -> str:
    """Name a class or function as users write it: ``tower.Rules``, ``Roll``."""
    package, _, rest = (kind.__module__ or "").partition(".")
    game = rest.partition(".")[0]
    in_a_game = package == "dicegames" and game[:1].isalpha()
    return f"{game}.{kind.__name__}" if in_a_game else kind.__name__
