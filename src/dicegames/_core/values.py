"""What the rules and states of the built-in games have in common.

A state is checked in two stages. Its constructor checks only the type of each attribute, so that
``attrs.evolve`` can change one attribute at a time. Whether the attributes fit each other is
checked when a game's function first receives the state. A state that has passed both is called
*sound*. A move from a sound state leads to a sound state, so ``step`` builds the next one with
`build_unchecked`, which skips both stages.
"""

from collections.abc import Mapping
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import Annotated, ClassVar, TypeAlias, TypeVar

import attrs

from dicegames._core.errors import InvalidRulesError, show
from dicegames._core.fields import Free, MismatchError, Range, checked, must_be
from dicegames._core.questions import Question

T = TypeVar("T")

check_rule_fields = checked(InvalidRulesError)
Count = Annotated[int, Range(0)]
OwnOptions: TypeAlias = Annotated[tuple[tuple[str, int | bool | str | tuple[int, ...]], ...], Free]

_MAX_REPR = 120
_RARE = ("own_coins", "question", "resigned")


class DictBacked:
    """The base of the classes that `build_unchecked` builds, whose fields are in a ``__dict__``."""

    def __getstate__(self) -> dict[str, object]:
        """Leave cached values and the marks of earlier checks out of a pickle."""
        return {
            name: value
            for name, value in self.__dict__.items()
            if name not in ("_sound", "_house", "_variant")
            and not isinstance(getattr(type(self), name, None), cached_property)
        }


_new, _set_fields = object.__new__, vars(DictBacked)["__dict__"].__set__


def build_unchecked(kind: type[T], fields: Mapping[str, object]) -> T:
    """Make a `DictBacked` without calling its constructor, from fields that are known to be valid.

    ``fields`` becomes the instance's ``__dict__``, so nothing else may keep it. Copy it from
    another value with ``{**value.__dict__}``. ``dict.copy`` would give a key-sharing dict (PEP
    412), whose attributes CPython reads more slowly.
    """
    value = _new(kind)
    _set_fields(value, fields)
    return value


def evolve_unchecked(value: T, /, **changes: object) -> T:
    """Do what ``attrs.evolve`` does, many times faster, with changes that are known to be valid."""
    return build_unchecked(type(value), {**value.__dict__, **changes})


class BaseState(DictBacked):
    """The base of the built-in states."""

    # True once the attributes are known to fit each other. Checking takes longer than a step.
    _sound: ClassVar[bool] = False
    # The rulebook of house rules that made or checked this state. It does not check the state
    # again.
    _house: ClassVar[object] = None
    # The variant that made this state. A notebook's picture uses its view, to hide its secrets.
    _variant: ClassVar[object] = None

    rules: object
    ply: int
    to_move: int
    winner: int | None
    over: bool
    question: Question | None
    extra: object

    @property
    def seats(self) -> int:
        raise NotImplementedError

    def _check(self) -> None:
        """Raise `MismatchError` if the base rules would crash or hang from here.

        While a question is open, the move is not complete, so only the sizes are checked.
        """
        raise NotImplementedError

    def _is_usual(self) -> bool:
        """Return whether the base rules alone could lead to this state of a running game."""
        raise NotImplementedError

    def _is_playing(self, seat: int) -> bool:
        """Return whether a seat still takes part in a running game."""
        return True

    def _repr_svg_(self) -> str:
        """Draw the state in a notebook, as a spectator sees it."""
        return str(import_module("dicegames.render").svg(self, game=self._variant))

    def _check_bookkeeping(self) -> None:
        """Raise `MismatchError` for a fault in the attributes that no house rule can set."""


def find_mismatch(state: BaseState) -> None:
    """Raise `MismatchError` if the attributes of a built-in state do not fit each other."""
    if not is_hashable(state.extra):
        raise must_be("hashable, like a tuple", state.extra).under("extra")
    state._check_bookkeeping()
    check_playable(state)
    _set_fields(state, {**state.__dict__, "_sound": True})


def check_playable(state: BaseState) -> None:
    seats = state.seats
    if state.to_move >= seats:
        raise must_be(f"a seat from 0 to {seats - 1}", state.to_move).under("to_move")
    if (state.winner or 0) >= seats:
        raise must_be(f"a seat from 0 to {seats - 1}", state.winner).under("winner")
    if (question := state.question) is not None:
        if state.over or not question.answers or not is_hashable(question):
            raise MismatchError("must have answers, in a game that is not over", "question")
        if (last := max([question.mover, *(each.seat for each in question.waiting)])) >= seats:
            raise must_be(f"for seats from 0 to {seats - 1}", last).under("question")
    state._check()


def pairs_in(extra: object) -> dict[str, object] | None:
    """Return an ``extra`` as a dict, if it has the form in which memories and options are kept."""
    if type(extra) is not tuple:
        return {} if extra is None else None
    for pair in extra:
        if type(pair) is not tuple or len(pair) != 2 or type(pair[0]) is not str:
            return None
    pairs = dict(extra)
    return pairs if len(pairs) == len(extra) else None


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def own_options(pairs: OwnOptions) -> OwnOptions:
    """Check the ``extra`` of rules, and sort it by name."""
    options = None if pairs is None else pairs_in(pairs)
    if options is None or not all(map(_is_option, options.values())):
        raise InvalidRulesError(
            f"extra must be a tuple of (name, value) pairs with no name twice, not {show(pairs)}. "
            "Make such rules with a variant's Rules(...)."
        )
    return tuple(sorted(pairs))


def _is_option(value: object) -> bool:
    if type(value) is tuple:
        return all(type(each) is int for each in value)
    return type(value) in (int, bool, str)


def state_repr(state: attrs.AttrsInstance) -> str:
    """Write a state, without its secret and without the rarely used fields that are empty."""
    parts = [
        f"{field.name}={field.repr(value) if callable(field.repr) else repr(value)}"
        for field in attrs.fields(type(state))
        if field.repr and ((value := getattr(state, field.name)) or field.name not in _RARE)
    ]
    return f"State({', '.join(parts)})"


def rules_repr(rules: attrs.AttrsInstance) -> str:
    """Write rules as the shortest call that makes them."""
    options = [
        f"{field.name}={value!r}"
        for field in attrs.fields(type(rules))
        if (value := getattr(rules, field.name)) != field.default
    ]
    return f"Rules({', '.join(options)})"


def short_repr(value: object) -> str:
    """Shorten a repr, so that a state prints in a few lines under any rules."""
    text = repr(value)
    return text if len(text) <= _MAX_REPR + 10 else f"{text[:_MAX_REPR]}...)"


class _GameModule(ModuleType):
    def __reduce__(self) -> tuple[object, ...]:
        return import_module, (self.__name__,)


def make_picklable(module: str) -> None:
    """Let a game's module be pickled and copied by its name, so that a bot can hold it."""
    import_module(module).__class__ = _GameModule
