"""What both environments share: the game in play, its dice, and how it looks to an agent."""

import operator
import reprlib
from contextlib import suppress
from typing import Any, SupportsIndex, cast

import numpy as np

from dicegames import (
    DiceGamesError,
    Game,
    IllegalActionError,
    InvalidActionError,
    InvalidArgumentError,
    Record,
    Seeded,
    from_data,
    render,
)
from dicegames.envs._encoding import Encoding, Observation
from dicegames.envs._games import BASES, NAMED

RENDER_MODES = ("ansi", "human")
AnyRecord = Record[Any, Any, Any]  # Users read their own game's attributes from it.


class Table:
    """A series of games. Only the record holds the game, so that a table pickles and copies."""

    def __init__(self, game: object, rules: object, max_plies: object) -> None:
        game = NAMED.get(game, game) if isinstance(game, str) else game
        if game in NAMED.values() and isinstance(rules, dict) and "format" in rules:
            rules = from_data(rules)
        if not isinstance(game, Game):
            raise _no_base(game)
        self.record: AnyRecord = Record(game, game.new(rules, Seeded(0)))
        view = game.view(self.record.state, 0)
        if type(view) not in BASES:
            raise _no_base(game.name)
        self.max_plies = number("max_plies", max_plies, range(1, 2**63))
        self.encoding = Encoding(game, rules, view)
        self.running = False
        self.rules = rules
        self._series: Seeded | None = None
        self.dice, self._dealt = Seeded(0), 0

    def deal(self, seed: int | None, np_random: np.random.Generator) -> None:
        """Begin the game of ``Seeded(seed)``, or with no seed the next fork of the last seed."""
        if seed is not None:
            self.dice = self._series = Seeded(seed)
            self._dealt = 0
        elif self._series is not None:
            self.dice, self._dealt = self._series.fork(self._dealt), self._dealt + 1
        else:
            self.dice = Seeded(np_random.integers(2**64, dtype=np.uint64))
        game = self.record.game
        self.record, self.running = Record(game, game.new(self.rules, self.dice)), True

    def check_running(self) -> None:
        if not self.running:
            raise IllegalActionError("No episode is running. Call reset() to begin one.")

    def action(self, given: object) -> object:
        actions = self.encoding.actions
        return actions[number("action", given, range(len(actions)), InvalidActionError)]

    def legal(self, seat: int) -> tuple[object, ...]:
        state = self.record.state
        return self.record.game.legal_actions(state) if state.to_move == seat else ()

    def observe(self, seat: int) -> Observation:
        return self.encoding.observe(self.record.game.view(self.record.state, seat), seat)

    def result(self, seat: int) -> float:
        winner = self.record.state.winner
        return 0.0 if winner is None else 1.0 if winner == seat else -1.0

    def render(self, mode: str | None, seat: int | None) -> str | None:
        if mode is None:
            return None
        text = render.text(self.record.state, game=self.record.game, seat=seat)
        if mode == "ansi":
            return text
        print(text, end="\n\n")
        return None


def _no_base(game: object) -> InvalidArgumentError:
    return InvalidArgumentError(
        f"game must be one of {', '.join(NAMED)}, as a module or by name, or a variant with the "
        f"states of one, not {reprlib.repr(game)}."
    )


def number(
    name: str, value: object, allowed: range, error: type[DiceGamesError] = InvalidArgumentError
) -> int:
    """Return an argument as an ``int``. Learners pass NumPy's, and arrays with no dimension."""
    with suppress(TypeError):
        whole = operator.index(cast("SupportsIndex", value))
        if whole in allowed and not isinstance(value, bool):
            return whole
    bounds = f"from {allowed[0]} to {allowed[-1]}" if allowed[-1] < 2**32 else "above 0"
    huge = isinstance(value, int) and abs(value) >= 2**63  # Python may refuse to print it.
    shown = "so huge a one" if huge else reprlib.repr(value)
    raise error(f"{name} must be a whole number {bounds}, not {shown}.")


def checked_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise InvalidArgumentError(
            f"render_mode must be 'ansi', 'human' or None, not {reprlib.repr(mode)}."
        )
    return mode
