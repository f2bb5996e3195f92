"""What a house rule's class defines."""

import inspect
from collections.abc import Iterable, Iterator
from types import CodeType

from dicegames._core.referee import Referee


def members(rule: type, plain: type) -> dict[str, object]:
    """Return what a house rule defines or inherits, except from the base referee."""
    own = [kind for kind in reversed(rule.__mro__) if kind not in plain.__mro__]
    return {
        name: member
        for kind in own
        for name, member in vars(kind).items()
        if not name.startswith(("__", "_abc_"))
    }


def unused_helpers(plain: type) -> set[str]:
    """Return the helpers that a game's referee never uses. A house rule may take their names."""
    own = members(plain, Referee)
    used = {name for code in code_in(own.values()) for name in code.co_names}
    return {"acting", "draw", "pass_turn", "resigned", "seats"} - used - own.keys()


def methods_of(plain: type) -> list[str]:
    """Return the names of the methods that a house rule can override."""
    unused = unused_helpers(plain)
    methods = inspect.getmembers(plain, callable)
    return [name for name, _ in methods if name[0] != "_" and name not in unused]


def code_in(things: Iterable[object]) -> Iterator[CodeType]:
    """Yield the code of some methods and properties, and of the functions nested in them."""
    for thing in things:
        function = getattr(thing, "fget", thing)
        code = getattr(inspect.unwrap(function) if callable(function) else None, "__code__", thing)
        if isinstance(code, CodeType):
            yield code
            yield from code_in(code.co_consts)


def noun_for(plain: type) -> str:
    """Return what messages call a user's class that is based on ``plain``."""
    return "referee" if plain is Referee else "house rule"


def names_of(rules: tuple[type, ...]) -> str:
    return ", ".join(rule.__name__ for rule in rules)
