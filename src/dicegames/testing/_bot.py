"""The check of a bot."""

import random

from dicegames import Record, Seeded
from dicegames._core.messages import printable
from dicegames._core.protocols import A, Bot, E, Playable, S
from dicegames._engine.arguments import check_is_game
from dicegames._engine.playing import asking
from dicegames.testing._trace import preamble

GAMES, MOVES = 200, 20_000  # It stops at whichever comes first.
PLIES = 2_000  # In one game.

_RUN = f"""# bot is your bot.
def run(seed):
    record = Record(game, game.new(rules, Seeded(seed)))
    return record.play(bot, Seeded(seed), until=lambda move: move.state.ply >= {PLIES})"""


def check_bot(game: Playable[S, A, E], bot: Bot[S, A], rules: object = None) -> None:
    """Check that a bot's actions are legal, and depend on nothing but its arguments.

    The bot plays all seats of up to 200 seeded games, and then the same games in the opposite
    order. The function returns nothing if the bot passes.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.
        bot: The bot to test.
        rules: The game's ``Rules``, or ``None`` for the default rules.

    Raises:
        AssertionError: The bot raised, returned an illegal action, took a random number from
            elsewhere than ``rng``, or remembered something from one game in the next. The message
            has lines of Python that replay it.
        InvalidArgumentError: ``game`` is not a game, or ``bot`` is not a bot for it.
        InvalidRulesError: ``rules`` do not fit the game.

    Example:
        >>> from dicegames import duel, testing
        >>> testing.check_bot(duel, duel.heuristic)
    """
    check_is_game(game)
    asking.check_bot(game, "bot", bot)
    game.new(rules, Seeded(0))  # Bad rules fail here, with the game's own error.

    def failure(fault: str, *lines: str) -> AssertionError:
        head = printable(f"The bot {asking.bot_name(bot)} {fault}")
        imports = preamble(game, rules, "Record, Seeded")
        return AssertionError("\n".join([head, *imports, _RUN, *lines]))

    def run(seed: int) -> Record[S, A, E]:
        record = Record(game, game.new(rules, Seeded(seed)))
        try:
            return record.play(bot, Seeded(seed), until=lambda move: move.state.ply >= PLIES)
        except Exception as error:
            # A bot that remembers may need the earlier games to fail again.
            lines = f"for seed in range({seed + 1}):", "    run(seed)"
            raise failure(
                f"failed in game {seed}: {type(error).__name__}: {error}", *lines
            ) from error

    records: list[Record[S, A, E]] = []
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
