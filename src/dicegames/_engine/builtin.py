"""The table of built-in games: the one place where the engine names a game."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import attrs

from dicegames import crawl, duel, tower
from dicegames._core.rulebook import AnyRulebook
from dicegames._engine.arguments import AnyGame
from dicegames.crawl import _game as crawl_game
from dicegames.crawl import _odds as crawl_odds
from dicegames.duel import _game as duel_game
from dicegames.duel import _odds as duel_odds
from dicegames.tower import _game as tower_game

# A slot's number is cut to this length. It is illegal either way, and int() raises for thousands of
# digits.
_MAX_DIGITS = 20


class BuiltIn(NamedTuple):
    """What the engine knows of a built-in game, in addition to the `Game` protocol."""

    game: Any
    rulebook: AnyRulebook
    start: Callable[..., Any]  # The game's ``new``, under any rulebook.
    best_action: Callable[..., Any] | None = None
    # The classes that can be saved, in addition to its rules, state, actions and events.
    saved: tuple[type, ...] = ()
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
    """Return the entry of a built-in game, or ``None`` for any other game.

    It compares by identity, so another game with the same name never gets a built-in game's entry.
    """
    known = BUILT_IN.get(game.name)
    return known if known and known.game is game else None
