"""A cache of solved positions, for later calls of `advice`."""

from threading import Lock
from typing import NamedTuple

from dicegames._core.caches import MIB, Cache
from dicegames._core.protocols import PlayState
from dicegames._engine.arguments import AnyGame
from dicegames._engine.games.base import Variant
from dicegames._engine.games.table import AnyTable, Position
from dicegames._engine.solving.positions import position, table_of

BYTES_PER_ANSWER = 400  # An estimate, for a state of a built-in game.
BYTES_PER_GAME = MIB  # Counting the game itself also limits the number of games kept.


class Answer(NamedTuple):
    """The odds of a position, and which of its actions that `distinct` keeps is best."""

    odds: tuple[float, ...]
    chosen: int
    merging: AnyTable | None = None


Answers = dict[Position, Answer]

# The game is kept with its answers, so that no other object can get its id.
_cache: Cache[object, tuple[AnyGame, Answers]] = Cache(400 * MIB)
_lock = Lock()


def game_key(game: AnyGame) -> object:
    """Identify a game. A module that was reloaded is the same object, but has another ``step``."""
    return game._token if isinstance(game, Variant) else (id(game), game.step)


def recall(game: AnyGame, view: PlayState) -> Answer | None:
    for merging in dict.fromkeys([table_of(game, view), None]):
        _, answers = _cache.get((game_key(game), merging), (game, {}))
        if answer := answers.get(position(view, merging)):
            return answer
    return None


def remember(game: AnyGame, merging: AnyTable | None, answers: Answers) -> None:
    """Keep a solve's answers. If the cache is full, all earlier ones are dropped."""
    key = game_key(game), merging
    with _lock:
        known = _cache.get(key, (game, {}))[1]
        size = BYTES_PER_ANSWER * len(answers.keys() - known.keys() if known else answers)
        if known and _cache.bytes + size <= _cache.max_bytes:
            known.update(answers)
            _cache.keep(key, (game, known), size)
        else:
            _cache.keep(key, (game, answers), BYTES_PER_GAME + BYTES_PER_ANSWER * len(answers))
