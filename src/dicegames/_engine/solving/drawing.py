"""Everything that a bot can answer, found by trying each draw of its ``rng.choice``."""

from collections.abc import Sequence
from math import prod
from typing import NoReturn

from dicegames._core.errors import InvalidArgumentError
from dicegames._core.protocols import A, Bot, Game, S
from dicegames._engine.playing.asking import BotRandom, ask, bot_name
from dicegames._engine.solving.outcomes import Odometer


class _EveryDraw(BotRandom):
    """A bot's generator whose ``choice`` is a die, and whose other draws are refused."""

    def __init__(self, dice: Odometer) -> None:
        self.dice = dice

    def choice(self, seq: Sequence[A]) -> A:  # type: ignore[override]
        if not len(seq):
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self.dice.roll(len(seq), 0, len(self.dice.sides)) - 1]

    def _next(self, *_: object, **__: object) -> NoReturn:
        raise InvalidArgumentError(
            f"{bot_name(self.dice.subject)} must draw no random numbers but with rng.choice, "
            "for an exact answer. Use simulate for an estimate."
        )

    seed = getstate = setstate = _next


def answers(
    game: Game[S, A, object], state: S, actions: tuple[A, ...], bot: Bot[S, A]
) -> list[tuple[A, float]]:
    """Return the action that a bot takes on each sequence of draws, with that sequence's chance."""
    dice, found = Odometer(bot), []
    while True:
        action = ask(game, state, actions, bot, _EveryDraw(dice))
        found.append((action, 1 / prod(dice.sides.values())))
        if not dice.advance():
            return found
