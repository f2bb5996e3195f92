"""How a check says that a clause of the contract is broken."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from dicegames._core.errors import show

P = ParamSpec("P")
T = TypeVar("T")


class BrokenError(Exception):
    """A broken clause, and what was seen."""

    def __init__(self, clause: str, seen: str) -> None:
        super().__init__(clause, seen)
        self.clause, self.seen = clause, seen


def require(holds: object, clause: str, seen: str, *values: object) -> None:
    """Blame a clause unless something holds. Only then are the values put into ``seen``."""
    if not holds:
        raise BrokenError(clause, seen.format(*map(show, values)))


def call(clause: str, what: str, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call the game, and blame a clause if it raises."""
    try:
        return function(*args, **kwargs)
    except BrokenError:
        raise
    except (Exception, SystemExit) as error:
        raise BrokenError(clause, f"{what} raised {type(error).__name__}: {error}") from error
