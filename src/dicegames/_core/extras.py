"""The ``extra`` of states and of rules, in which house rules keep their memories and options."""

from typing import Annotated, TypeAlias

from dicegames._core.errors import InvalidRulesError
from dicegames._core.fields import Free
from dicegames._core.messages import show

OwnOptions: TypeAlias = Annotated[tuple[tuple[str, int | bool | str | tuple[int, ...]], ...], Free]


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


def without_notes(extra: object) -> object:
    """Remove an app's notes from an ``extra``. They are the pairs whose name is no identifier."""
    pairs = pairs_in(extra)
    if not pairs:
        return extra
    return tuple(pair for pair in pairs.items() if pair[0].isidentifier()) or None
