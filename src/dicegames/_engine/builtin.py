"""The table of built-in games: the one place where the engine names a game."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import attrs

from dicegames import crawl, duel, tower
from dicegames._core.rulebook import AnyRulebook
from dicegames._engine.games import AnyGame
from dicegames.crawl import _game as crawl_game
from dicegames.crawl import _odds as crawl_odds
from dicegames.duel import _game as duel_game
from dicegames.duel import _odds as duel_odds
from dicegames.tower import _game as tower_game

_MAX_DIGITS = 20  # A longer number names no slot either, and may be too long for int.


class BuiltIn(NamedTuple):
    """What the engine knows of a game, beyond the protocol."""

    game: Any
    rulebook: AnyRulebook
    start: Callable[..., Any]  # The game's ``new``, under any rulebook.
    best_action: Callable[..., Any] | None = None
    saved: tuple[type, ...] = ()  # Classes that can be saved, beside rules, state, actions, events.
    enums: tuple[type, ...] = ()

    def action(self, text: str) -> object | None:
        """Return the action that a text such as ``"flip:17"`` names, legal or not."""
        verb, colon, number = text.partition(":")
        if colon and not re.fullmatch(r"-?\d+", number):
            return None
        slots = [int(number[:_MAX_DIGITS])] if colon else []
        for kind in self.rulebook.actions:
            if kind.__name__.lower() == verb and len(attrs.fields(kind)) == len(slots):
                action: object = kind(*slots)
                return action
        return None


BUILT_IN = {
    "tower": BuiltIn(tower, tower_game.RULEBOOK, tower_game.start, saved=(tower.Board,)),
    "duel": BuiltIn(
        duel,
        duel_game.RULEBOOK,
        duel_game.start,
        duel_odds.best_action,
        enums=(duel.Card, duel.Phase, duel.Ending),
    ),
    "crawl": BuiltIn(
        crawl,
        crawl_game.RULEBOOK,
        crawl_game.start,
        crawl_odds.best_action,
        enums=(crawl.Coin, crawl.Phase),
    ),
}


def built_in(game: AnyGame) -> BuiltIn | None:
    """Look a game up by identity, so that nothing here can answer for a variant."""
    known = BUILT_IN.get(game.name)
    return known if known and known.game is game else None
