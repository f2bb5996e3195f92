"""Reading what earlier releases saved. No other module knows how they differ from this one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from dicegames._core.extras import pairs_in
from dicegames._core.questions import Waiting
from dicegames._core.states import BaseState
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.games.wrapping import completes

T = TypeVar("T")

# 0.3.0 saved these names for the methods that finish a move after a question.
_RENAMED = {
    "_Referee__end_move": "settle_move",
    "_Referee__end_turn": "settle_turn",
    "_Referee__try_door": "try_to_leave",
    "_Referee__stay": "stay_on_level",
}
_FIRST_NAMES = {new: old for old, new in _RENAMED.items()}

# Up to 0.3.0, the terminal kept its settings in the ``extra`` of a record's first state: after this
# tag in a built-in game, and as a pair with this name in a variant.
_TERMINAL = "dicegames play"
_SETTINGS = "seed", "humans", "lang"


def upgraded_call(data: dict[str, object]) -> dict[str, object]:
    """Give the data of a waiting call the name that its method has now."""
    name = data.get("name")
    return data | {"name": _RENAMED[name]} if isinstance(name, str) and name in _RENAMED else data


def as_first_saved(value: object) -> object:
    """Return a waiting call under its method's first name, which all checksums use."""
    if type(value) is Waiting and value.name in _FIRST_NAMES:
        return Waiting(_FIRST_NAMES[value.name], value.seat, value.args, value.answers)
    return value


@contextmanager
def as_first_played(start: object) -> Iterator[None]:
    """Replay a record as its release played it.

    Up to 0.3.0 states had no mark, and a wrapper that built a ``State`` lost what it left out.
    """
    token = completes.set(getattr(start, "variant", None) is not None)
    try:
        yield
    finally:
        completes.reset(token)


def split_off_settings(start: T) -> tuple[T, dict[str, object] | None, Callable[[T], T]]:
    """Move the terminal's settings out of a record's first state.

    Returns:
        The state without them, the settings if it had any, and a function that puts them back into
        a state, as the record's checksums need.
    """
    extra = start.extra if isinstance(start, BaseState) else None
    pairs = pairs_in(extra) or {}
    is_tagged = type(extra) is tuple and extra[:1] == (_TERMINAL,)
    note = extra[1:] if is_tagged and extra else pairs.pop(_TERMINAL, None)
    if type(note) is not tuple or [*map(type, note)] not in ([int, int, str], [str, int, str]):
        return start, None, lambda state: state

    def put_back(state: T) -> T:
        memories = pairs_in(getattr(state, "extra", None)) or {}
        return evolve_unchecked(state, extra=tuple(sorted((memories | {_TERMINAL: note}).items())))

    bare = evolve_unchecked(start, extra=tuple(pairs.items()) or None)
    return bare, dict(zip(_SETTINGS, note, strict=True)), put_back
