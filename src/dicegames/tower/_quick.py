"""Cached constructors for the events and actions that the referee makes. They hold no rule."""

from dicegames._core.caches import shared
from dicegames.tower import _events

Climbed = shared(_events.Climbed)
Fell = shared(_events.Fell)
Finished = shared(_events.Finished)
Moved = shared(_events.Moved, longest=12)
Stayed = shared(_events.Stayed)
