"""The table of built-in games, and how a user's own games and bots are found."""

import os
import pkgutil
import sys
import traceback
from collections.abc import Mapping
from types import ModuleType
from typing import TypeAlias

import attrs

from dicegames import Bot, Record, crawl, duel, tower
from dicegames._cli.console import BLUE, CYAN, GREEN, GREY, PINK, PURPLE, RED, YELLOW, CommandError
from dicegames._frontend import OwnState, Playable, PlayState, state_class

AnyGame: TypeAlias = Playable[PlayState, object, object]
AnyRecord: TypeAlias = Record[PlayState, object, object]
AnyBot: TypeAlias = Bot[PlayState, object]

_HOW_TO_NAME = "Write rules.house:hard for hard in rules/house.py, or dice: for all of dice.py."


@attrs.frozen
class Traits:
    """What the commands know of a game and its variants. One with no referee gets the defaults.

    Attributes:
        module: The built-in game.
        own: Whether ``make_game`` made it.
        presets: Its rules for ``--preset``, other than the default rules.
        slot_verb: The action that a bare number stands for, such as "flip".
        open_deal: Whether the odds depend on a deal that can be seen.
        race: Whether it has a board, standings, and a choice of the number of players.
        hard: Whether a newcomer is told how hard it is to win under the default rules.
        colours: The colour of each seat, on a terminal.
    """

    module: ModuleType | None = None
    presets: Mapping[str, object] = attrs.Factory(dict)
    own: bool = False
    slot_verb: str | None = None
    open_deal: bool = False
    race: bool = False
    hard: bool = False
    colours: tuple[str, ...] = (PURPLE, YELLOW, GREEN, BLUE, RED, CYAN, PINK, GREY)

    @property
    def has_picture(self) -> bool:
        return self.own or self.module is not None


BUILT_IN = {
    "tower": Traits(tower, {"classic": tower.CLASSIC}, race=True),
    "duel": Traits(duel, slot_verb="pick", open_deal=True, colours=(RED, BLUE)),
    "crawl": Traits(crawl, {"even": crawl.EVEN}, slot_verb="flip", hard=True, colours=(CYAN, RED)),
}
_BY_STATE = {known.module.State: known for known in BUILT_IN.values() if known.module}
_BY_STATE[OwnState] = Traits(own=True)


def find_game(text: str) -> AnyGame:
    """Return the game that was typed for GAME."""
    found = BUILT_IN[text].module if text in BUILT_IN else imported(text)
    if isinstance(found, type) or not isinstance(found, Playable):
        raise CommandError(
            f"{text!r} is not a game: a module or object with name, new, legal_actions, step and "
            'view. To make one of a house rule, write game = variant(base, Rule, name="mine"). '
            'For a referee of your own, write game = make_game(Referee, name="mine").'
        )
    return found


def imported(text: str) -> object:
    """Return what ``module:name`` names. Only what is typed on the command line comes here."""
    # Worker processes inherit this path, however they are started.
    if (here := os.getcwd()) not in sys.path:
        sys.path.insert(0, here)
    try:
        return pkgutil.resolve_name(text)
    except (Exception, SystemExit) as error:
        # Point to the last frame at the top level of a module. That is the user's line, while a
        # deeper frame may be inside this library.
        tops = [at for at in traceback.extract_tb(error.__traceback__) if at.name == "<module>"]
        clue = f"See {tops[-1].filename}, line {tops[-1].lineno}." if tops else _HOW_TO_NAME
        cause = f"{type(error).__name__}: {error}".removesuffix(".")
        raise CommandError(f"Cannot import {text!r}: {cause}. {clue}") from None


def is_built_in(game: object) -> bool:
    return any(game is known.module for known in BUILT_IN.values())


def traits_of(game: AnyGame) -> Traits:
    return _BY_STATE.get(state_class(game), Traits())


def heuristic_of(game: AnyGame) -> AnyBot | None:
    """Return the game's own ``heuristic`` bot, or else that of the built-in game it is based on."""
    inherited = getattr(traits_of(game).module, "heuristic", None)
    return getattr(game, "heuristic", inherited)
