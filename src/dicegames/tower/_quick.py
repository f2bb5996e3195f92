"""The names that the referee uses, as stand-ins that do the same in less time."""

from dicegames._core.caches import shared
from dicegames.tower import _events

Climbed = shared(_events.Climbed)
Fell = shared(_events.Fell)
Finished = shared(_events.Finished)
Stayed = shared(_events.Stayed)

_SHORT_PATH = 6
_short_walk = shared(_events.Moved)


def Moved(seat: int, start: int, end: int, path: tuple[int, ...]) -> _events.Moved:  # noqa: N802
    """Share only short walks, since long ones would fill the memory."""
    return (_short_walk if len(path) <= _SHORT_PATH else _events.Moved)(seat, start, end, path)
