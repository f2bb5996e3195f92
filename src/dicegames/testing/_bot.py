"""The check of a bot."""

import random
from typing import Any

from dicegames import Record, Seeded
from dicegames._core.errors import printable
from dicegames._core.protocols import A, Bot, Game, S
from dicegames._engine.games import check_is_game
from dicegames._engine.playing import asking
from dicegames.testing._trace import preamble

GAMES, MOVES = 200, 20_000  # It stops at whichever comes first.
PLIES = 2_000  # In one game.

_RUN = f"""# bot is your bot.
def run(seed):
    record = Record(game, game.new(rules, Seeded(seed)))
    return record.play(bot, Seeded(seed), until=lambda move: move.state.ply >= {PLIES})"""


def check_bot(game: Game[S, A, Any], bot: Bot[S, A], rules: object = None) -> None:
    """Check that a bot answers legally, and that its play depends on nothing but its arguments.

    The bot plays up to 200 seeded games in every seat, and then the same games in the other order.

    Args:
        game: The game.
        bot: The bot.
        rules: The game's options, or ``None`` for the default ones.

    Raises:
        AssertionError: The bot raised, answered illegally, drew from outside ``rng``, or carried
            something from one game into the next. The message has lines that replay it.
    """
    check_is_game(game)
    asking.check_bot(game, "bot", bot)
    game.new(rules, Seeded(0))  # Bad rules fail here, with the game's own error.

    def failure(fault: str, *lines: str) -> AssertionError:
        head = printable(f"The bot {asking.bot_name(bot)} {fault}")
        return AssertionError(
            "\n".join([head, *preamble(game, rules, "Record, Seeded"), _RUN, *lines])
        )

    def run(seed: int) -> Record[S, A, Any]:
        record = Record(game, game.new(rules, Seeded(seed)))
        try:
            return record.play(bot, Seeded(seed), until=lambda move: move.state.ply >= PLIES)
        except Exception as error:
            # A bot that remembers may need the earlier games to fail again.
            lines = f"for seed in range({seed + 1}):", "    run(seed)"
            raise failure(
                f"failed in game {seed}: {type(error).__name__}: {error}", *lines
            ) from error

    records: list[Record[S, A, Any]] = []
    moves, outside = 0, random.getstate()
    while len(records) < GAMES and moves < MOVES:
        records.append(run(len(records)))
        moves += len(records[-1].moves)
    for seed in reversed(range(len(records))):
        if run(seed) != records[seed]:
            cause = "carries something from one game into the next, or draws from outside rng"
            if random.getstate() != outside:
                cause = "draws from the module random"
            raise failure(
                f"played game {seed} in two ways, so it {cause}. Take every random number from "
                "rng. To look back at the game, use bots.with_events.",
                f"first = [run(seed) for seed in range({len(records)})]",
                f"assert [run(seed) for seed in reversed(range({len(records)}))] == first[::-1]",
            )
