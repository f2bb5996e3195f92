"""What a house rule's class defines."""

import inspect
from collections.abc import Iterable, Iterator
from types import CodeType


def members(rule: type, plain: type) -> dict[str, object]:
    """Return what a house rule defines or inherits, except from the base referee."""
    own = [kind for kind in reversed(rule.__mro__) if kind not in plain.__mro__]
    return {
        name: member
        for kind in own
        for name, member in vars(kind).items()
        if not name.startswith(("__", "_abc_"))
    }


def methods_of(referee: type) -> list[str]:
    """Return the names of a referee's public methods."""
    return [name for name, _ in inspect.getmembers(referee, callable) if name[0] != "_"]


def code_in(things: Iterable[object]) -> Iterator[CodeType]:
    """Yield the code of some methods and properties, and of the functions nested in them."""
    for thing in things:
        function = getattr(thing, "fget", thing)
        code = getattr(inspect.unwrap(function) if callable(function) else None, "__code__", thing)
        if isinstance(code, CodeType):
            yield code
            yield from code_in(code.co_consts)


def names_of(rules: tuple[type, ...]) -> str:
    return ", ".join(rule.__name__ for rule in rules)
