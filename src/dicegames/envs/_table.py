"""What both environments share: the game in play, its dice, and how it looks to an agent."""

from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dicegames import (
    IllegalActionError,
    InvalidActionError,
    InvalidArgumentError,
    Record,
    Seeded,
    from_data,
    render,
)
from dicegames._frontend import Playable, check_int, must_be, show
from dicegames.envs._encoding import Encoding, Observation
from dicegames.envs._games import BASES, NAMED, RENDER_MODES, reward

# Width and height. A video needs frames of one size, and its codecs prefer multiples of 16.
_FRAME = 640, 800
Frame = NDArray[np.uint8]
AnyRecord = Record[Any, Any, Any]  # Users read their own game's attributes from it.


class Table:
    """A series of games. Only the record holds the game, so that a table pickles and copies."""

    def __init__(self, game: object, rules: object, max_plies: object) -> None:
        game = NAMED.get(game, game) if isinstance(game, str) else game
        if game in NAMED.values() and isinstance(rules, dict) and "format" in rules:
            rules = from_data(rules)
        if not isinstance(game, Playable):
            raise _no_base(game)
        self.record: AnyRecord = Record(game, game.new(rules, Seeded(0)))
        view = game.view(self.record.state, 0)
        if type(view) not in BASES:
            raise _no_base(game.name)
        self.max_plies = check_int("max_plies", max_plies, 1)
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
        return actions[check_int("action", given, 0, len(actions) - 1, InvalidActionError)]

    def legal(self, seat: int) -> tuple[object, ...]:
        state = self.record.state
        return self.record.game.legal_actions(state) if state.to_move == seat else ()

    def observe(self, seat: int) -> Observation:
        return self.encoding.observe(self.record.game.view(self.record.state, seat), seat)

    def result(self, seat: int) -> float:
        return reward(self.record.game, self.record.state, seat)

    def render(self, mode: str | None, seat: int | None) -> str | Frame | None:
        if mode is None:
            return None
        if mode == "rgb_array":
            return _pixels(render.svg(self.record.state, game=self.record.game, seat=seat))
        text = render.text(self.record.state, game=self.record.game, seat=seat)
        if mode == "ansi":
            return text
        print(text, end="\n\n")
        return None


def _pixels(svg: str) -> Frame:
    # These are imported late, so that the other modes work without them.
    from PIL import Image, ImageOps
    from resvg_py import svg_to_bytes

    png = svg_to_bytes(svg, width=_FRAME[0], height=_FRAME[1], background="black")
    return np.array(ImageOps.pad(Image.open(BytesIO(png)).convert("RGB"), _FRAME))


def _no_base(game: object) -> InvalidArgumentError:
    return InvalidArgumentError(
        f"game must be one of {', '.join(NAMED)}, as a module or by name, a game from make_game, "
        f"or a variant with the states of one, not {show(game)}."
    )


def checked_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise must_be("render_mode", "'ansi', 'human', 'rgb_array' or None", mode)
    return mode
