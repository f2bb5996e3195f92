"""The flags that a save remembers, in the ``extra`` of its start state."""

from typing import NamedTuple

from dicegames import GameState, Variant
from dicegames._cli.games import AnyGame, is_built_in
from dicegames._cli.phrases import PHRASES

# As a name in a house rule's ``extra``, this is no identifier, so the referee carries it unread.
_TAG = "dicegames play"


class Settings(NamedTuple):
    """The values of ``--seed``, ``--humans`` and ``--lang``."""

    seed: int | str
    humans: int
    lang: str


def extra_with(settings: Settings, game: AnyGame, start: GameState) -> object:
    """Return the start's ``extra`` with the settings in it, or unchanged if it is not ours."""
    if is_built_in(game):
        return (_TAG, *settings)
    pairs = _pairs(game, start)
    if pairs is None:
        return start.extra
    return tuple(sorted((pairs | {_TAG: tuple(settings)}).items()))


def kept_settings(game: AnyGame, start: GameState) -> Settings | None:
    note = (_pairs(game, start) or {}).get(_TAG)
    if is_built_in(game) and isinstance(start.extra, tuple) and start.extra[:1] == (_TAG,):
        note = start.extra[1:]
    match note:
        case (int() | str() as seed, int(humans), str(lang)) if humans > 0 and lang in PHRASES:
            return Settings(seed, humans, lang)
    return None


def _pairs(game: AnyGame, start: GameState) -> dict[str, object] | None:
    """Return the ``extra`` of a game of house rules. Other games may use theirs for anything."""
    # A wrapper, even one around house rules, is a variant that adds none to those of its base.
    if not isinstance(game, Variant) or game.house_rules == getattr(game.base, "house_rules", ()):
        return None
    match start.extra:
        case None:
            return {}
        case ((tag, note),) if tag == _TAG:
            return {tag: note}
    return dict(start.extra) if game.memories else None
