"""The events as the referee makes them: each only once, to save time and memory."""

from dicegames._core.caches import shared
from dicegames.tower import _events

Climbed = shared(_events.Climbed)
Fell = shared(_events.Fell)
Finished = shared(_events.Finished)
Stayed = shared(_events.Stayed)
