"""Pure, seeded rules for three dice games, with bots, exact odds and a kit for variants.

The games are the modules `tower`, `duel` and `crawl`. Each has the functions of a `Game`. This
package holds what works with any game: dice, records, analysis, house rules and saves.

Example:
    >>> from dicegames import Seeded, bots, duel, play
    >>> play(duel, bots.random, Seeded(7))
    <Record of duel: 13 moves, over, winner=0>
"""

import importlib as _importlib
import typing as _typing

from dicegames._core.errors import (
    DiceGamesError,
    IllegalActionError,
    InvalidActionError,
    InvalidArgumentError,
    InvalidDataError,
    InvalidRollError,
    InvalidRulesError,
    LimitError,
    RulesChangedError,
)
from dicegames._core.given_dice import Dice, FromRandom, Script
from dicegames._core.hidden import HIDDEN
from dicegames._core.integrations import Services as _Services
from dicegames._core.protocols import Bot, Game, GameState, GameWithOdds, Rng
from dicegames._core.questions import Answer, Answered, Question, question
from dicegames._core.referee import Referee
from dicegames._core.seeded import Keyed, Seeded
from dicegames._core.shared import Ended, Resign, Resigned, Roll, Rolled, Won

# The games and the engine are imported on first use, which keeps "import dicegames" quick.
_ENGINE = {
    "_engine.playing.actions": ("parse_action", "why_not"),
    "_engine.playing.seen": ("RecordView",),
    "_engine.playing.moves": ("Move",),
    "_engine.playing.record": ("Record", "play"),
    "_saving.saves": ("dumps", "from_data", "loads", "to_data"),
    "_engine.simulating.estimates": ("Comparison", "Estimate", "Summary"),
    "_engine.simulating.experiments": ("compare", "simulate"),
    "_engine.simulating.grading": ("Grade", "grade"),
    "_studies.studies": ("Study", "study"),
    "_studies.sweeps": ("Sweep", "sweep"),
    "_engine.solving.analysis": ("advice", "solve"),
    "_engine.solving.expectation": ("expected",),
    "_engine.solving.outcomes": ("Outcome", "outcomes"),
    "_engine.solving.review": ("Verdict", "review"),
    "_engine.games.base": ("Variant",),
    "_engine.games.lookup": ("options",),
    "_engine.games.own": ("make_game",),
    "_engine.games.memory": ("Memory", "PerSeat"),
    "_engine.games.option": ("Option",),
    "_engine.games.variant": ("variant",),
}

if _typing.TYPE_CHECKING:
    from dicegames import bots, crawl, duel, tower
    from dicegames import envs as envs
    from dicegames import render as render
    from dicegames import testing as testing
    from dicegames._engine.games.base import Variant
    from dicegames._engine.games.lookup import options
    from dicegames._engine.games.memory import Memory, PerSeat
    from dicegames._engine.games.option import Option
    from dicegames._engine.games.own import make_game
    from dicegames._engine.games.variant import variant
    from dicegames._engine.playing.actions import parse_action, why_not
    from dicegames._engine.playing.moves import Move
    from dicegames._engine.playing.record import Record, play
    from dicegames._engine.playing.seen import RecordView
    from dicegames._engine.simulating.estimates import Comparison, Estimate, Summary
    from dicegames._engine.simulating.experiments import compare, simulate
    from dicegames._engine.simulating.grading import Grade, grade
    from dicegames._engine.solving.analysis import advice, solve
    from dicegames._engine.solving.expectation import expected
    from dicegames._engine.solving.outcomes import Outcome, outcomes
    from dicegames._engine.solving.review import Verdict, review
    from dicegames._saving.saves import dumps, from_data, loads, to_data
    from dicegames._studies.studies import Study, study
    from dicegames._studies.sweeps import Sweep, sweep
else:

    def __getattr__(name: str) -> object:
        if name in ("bots", "crawl", "duel", "envs", "render", "testing", "tower"):
            return _importlib.import_module(f"dicegames.{name}")
        for module, names in _ENGINE.items():
            if name in names:
                value = getattr(_importlib.import_module(f"dicegames.{module}"), name)
                globals()[name] = value
                return value
        raise AttributeError(f"module 'dicegames' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

    _Services.svg = lambda state, **details: str(__getattr__("render").svg(state, **details))
    _Services.to_data = lambda value: __getattr__("to_data")(value)
    _Services.from_data = lambda data, kind: __getattr__("from_data")(data, kind)


__all__ = [
    "HIDDEN",
    "Answer",
    "Answered",
    "Bot",
    "Comparison",
    "Dice",
    "DiceGamesError",
    "Ended",
    "Estimate",
    "FromRandom",
    "Game",
    "GameState",
    "GameWithOdds",
    "Grade",
    "IllegalActionError",
    "InvalidActionError",
    "InvalidArgumentError",
    "InvalidDataError",
    "InvalidRollError",
    "InvalidRulesError",
    "Keyed",
    "LimitError",
    "Memory",
    "Move",
    "Option",
    "Outcome",
    "PerSeat",
    "Question",
    "Record",
    "RecordView",
    "Referee",
    "Resign",
    "Resigned",
    "Rng",
    "Roll",
    "Rolled",
    "RulesChangedError",
    "Script",
    "Seeded",
    "Study",
    "Summary",
    "Sweep",
    "Variant",
    "Verdict",
    "Won",
    "advice",
    "bots",
    "compare",
    "crawl",
    "duel",
    "dumps",
    "expected",
    "from_data",
    "grade",
    "loads",
    "make_game",
    "options",
    "outcomes",
    "parse_action",
    "play",
    "question",
    "review",
    "simulate",
    "solve",
    "study",
    "sweep",
    "to_data",
    "tower",
    "variant",
    "why_not",
]
