"""`Option`, which declares an option of a house rule, and describes an option of any game."""

import re
from collections.abc import Iterable
from copy import copy
from enum import StrEnum
from types import GenericAlias
from typing import Annotated, Any, Generic, Literal, NoReturn, Self, TypeVar, cast, overload

import attrs

from dicegames._core.errors import InvalidArgumentError, InvalidRulesError
from dicegames._core.fields import (
    CallError,
    MismatchError,
    Range,
    annotations,
    checker,
    converter,
    optional,
    shape,
    tuple_of,
)
from dicegames._core.marks import Pairs
from dicegames._core.messages import show
from dicegames._core.states import BaseState

T = TypeVar("T")


def _check_choices(choices: object) -> tuple[str, ...] | None:
    def choice(value: object) -> object:
        return value if isinstance(value, StrEnum) else checker(str)(value)

    try:
        return cast("tuple[str, ...] | None", optional(tuple_of(choice))(choices))
    except MismatchError as mismatch:
        raise InvalidArgumentError(str(mismatch.under("choices"))) from None


class Option(Generic[T]):
    """An option of a house rule: a bool, an int, a tuple of ints, or one of some strs.

    Declare it in the class, and then read it like any other attribute. `Variant.Rules` sets it, and
    it is kept in ``rules.extra``. Each argument below is also an attribute.

    Args:
        default: The value unless another is chosen. Its type is the type of the option.
        low: The lowest value of an int, or of each int in a tuple. These two types need it.
        high: The highest value of an int, or of each int in a tuple. These two types need it.
        choices: The possible values of a str, which needs them. They may be the members of a
            ``StrEnum``.
        help: What the option means, in a sentence. ``dicegames rules`` prints it.

    Raises:
        InvalidArgumentError: The bounds or choices are missing or do not fit the type, or
            ``default`` is not within them.

    Example:
        >>> from dicegames import Dice, Option, Roll, tower, variant
        >>> class Fast(tower.Referee):
        ...     bonus = Option(1, low=0, high=5, help="A token walks this many extra cells.")
        ...
        ...     def walk(self, steps):
        ...         return super().walk(steps + self.bonus)
        >>> game = variant(tower, Fast, name="fast")
        >>> game.step(game.new(game.Rules(bonus=5)), Roll(), Dice(1))[0].cells
        (7, 1)
    """

    def __init__(
        self,
        default: T,
        *,
        low: int | None = None,
        high: int | None = None,
        choices: Iterable[str] | None = None,
        help: str = "",
    ) -> None:
        self.low, self.high, self._name = low, high, ""
        self.help: str = converter("help", str, InvalidArgumentError)(help)
        self.choices: tuple[str, ...] | None = _check_choices(choices)
        self.default = default
        try:
            self.default = self._read_back(self._stored(default))
        except MismatchError as mismatch:
            raise InvalidArgumentError(str(mismatch.under("An Option's default"))) from None

    def _annotation(self) -> object:
        match self.default, self.low, self.high, self.choices:
            case bool(), None, None, None:
                return bool
            case str(), None, None, tuple() as choices if choices:
                return Literal[tuple(map(str, choices))]
            case int(), int() as low, int() as high, None if type(self.default) is not bool:
                return Annotated[int, Range(low, high)]
            case tuple(), int() as low, int() as high, None:
                return GenericAlias(tuple, (Annotated[int, Range(low, high)], ...))
        raise InvalidArgumentError(
            "An Option is a bool, an int or a tuple of ints with low and high, or a str with "
            f"choices, not {show(self.default)} with low={show(self.low)}, "
            f"high={show(self.high)} and choices={show(self.choices)}."
        )

    def __set_name__(self, rule: type, name: str) -> None:
        self._name = self._name or name

    def __repr__(self) -> str:
        given = {"low": self.low, "high": self.high, "choices": self.choices}
        limits = [f", {name}={value!r}" for name, value in given.items() if value is not None]
        return f"Option({self.default!r}{''.join(limits)})"

    @overload
    def __get__(self, referee: None, rule: type | None = None) -> Self: ...
    @overload
    def __get__(self, referee: object, rule: type | None = None) -> T: ...
    def __get__(self, referee: object, rule: type | None = None) -> Self | T:
        return self if referee is None else self._read(referee.rules)  # type: ignore[attr-defined]

    def __set__(self, referee: object, value: NoReturn) -> None:
        raise CallError("is an Option, which only Rules(...) sets. Use a Memory", self._name)

    def of(self, state: object) -> T:
        """Read this option from a state or from rules, outside the house rule.

        Args:
            state: A state, a view or the rules of the game.

        Returns:
            Its value there, which is the default if no other was chosen.

        Raises:
            InvalidArgumentError: ``state`` is neither a state nor rules that can have this option.

        Example:
            >>> from dicegames import crawl, options
            >>> options(crawl)["life"].of(crawl.EVEN)
            6
        """
        try:
            mark = state.variant if isinstance(state, BaseState) else None
            return self._read(getattr(state, "rules", state), mark.options if mark else ())
        except (AttributeError, TypeError):
            raise InvalidArgumentError(
                f"state must be a state or rules with the option {self._name}, not {show(state)}."
            ) from None

    def _defaulting_to(self, default: T) -> "Option[T]":
        """Describe this option for a variant whose default rules give it a value."""
        if default == self.default:
            return self
        twin = copy(self)
        # Rules leave out a value that equals the declared default, so the twin reads as self does.
        twin.default, twin._read = default, self._read  # type: ignore[method-assign]
        return twin

    def _read(self, rules: Any, saved_defaults: Pairs = ()) -> T:
        for name, value in rules.extra + saved_defaults:
            if name == self._name:
                return self._read_back(value)
        return self.default

    def _stored(self, value: object) -> object:
        """Return a value as rules store it: a member of an enum becomes a plain str."""
        return checker(self._annotation())(value)

    def _read_back(self, stored: object) -> T:
        if self.choices:
            stored = next((each for each in self.choices if each == stored), stored)
        return cast("T", stored)

    def _checked(self, value: object) -> object:
        try:
            return self._stored(value)
        except MismatchError as mismatch:
            raise InvalidRulesError(str(mismatch.under(self._name))) from None


class _FieldOption(Option[object]):
    """An option that is a field of a class of rules. In a user's game, an int may lack bounds."""

    def __init__(self, name: str, default: object, annotation: object, help: str) -> None:
        kind, of, _ = shape(annotation)
        self._name, self.default, self.help = name, default, help
        self.low, self.high = (of.low, of.high) if kind == "number" else (None, None)
        self.choices = of if kind == "choice" else None

    def _read(self, rules: object, saved_defaults: Pairs = ()) -> object:
        return getattr(rules, self._name)


def field_options(defaults: object) -> dict[str, Option[object]]:
    """Describe those fields of some rules that are an int, a bool or one of some strs."""
    kind = type(defaults)
    if not attrs.has(kind):
        return {}
    helps = described(kind)
    return {
        name: _FieldOption(name, getattr(defaults, name), annotation, helps.get(name, ""))
        for name, annotation in annotations(kind).items()
        if _is_simple(annotation)
    }


def described(kind: type) -> dict[str, str]:
    """Read what a class's docstring says of each attribute, under ``Attributes:`` or ``Args:``."""
    # The section ends at the first line of text that is not indented more than its heading.
    pattern = r"^( *)(?:Attributes|Args):\n((?:\1 .*\n|\n)*)"
    section = "".join(text for _, text in re.findall(pattern, f"{kind.__doc__}\n", re.MULTILINE))
    parts = re.split(r"^\s+(\w+): ", "\n" + section, flags=re.MULTILINE)[1:]
    return {
        name: " ".join(text.replace("``", "").split())
        for name, text in zip(parts[::2], parts[1::2], strict=True)
    }


def _is_simple(annotation: object) -> bool:
    try:
        return annotation is bool or shape(annotation).kind in ("number", "choice")
    except TypeError:
        return False
