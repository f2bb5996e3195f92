"""Many games between bots."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Any, SupportsIndex

import attrs

from dicegames._core.errors import DiceGamesError, InvalidArgumentError
from dicegames._core.fields import check_int
from dicegames._core.limits import MAX_PLIES
from dicegames._core.protocols import A, Bot, Game, S
from dicegames._core.seeded import Seeded
from dicegames._engine.games import AnyGame, HoldsGame, check_is_game, portable, source
from dicegames._engine.playing.asking import bot_name, check_bot, choose, seated
from dicegames._engine.simulating.chunks import tally
from dicegames._engine.simulating.estimates import Comparison, Summary, paired

_UNFINISHED = -1


@attrs.frozen
class _Table(HoldsGame):
    """All that a worker needs to play game number ``i``."""

    game: AnyGame
    bots: Sequence[Any]
    seed: Any
    rules: object
    max_plies: int

    def parts(self) -> dict[str, object]:
        bots = {f"The bot {bot_name(bot)}": bot for bot in self.bots}
        return {f"The game {self.game.name}": portable(self.game), "rules": self.rules, **bots}

    def once(self, number: int) -> tuple[int | None, int]:
        """Return the winner and the number of plies."""
        return self._play(self.bots, number)

    def both_ways(self, number: int) -> tuple[int | None, int | None]:
        """Return the winning seats, with the bots as given and then swapped."""
        return self._play(self.bots, number)[0], self._play(self.bots[::-1], number)[0]

    def _play(self, bots: Sequence[Any], number: int) -> tuple[int | None, int]:
        game, rng, plies = self.game, Seeded(self.seed).fork(number), 0
        try:
            state = game.new(self.rules, rng)
            while not state.over:
                if plies == self.max_plies:
                    return _UNFINISHED, plies
                state = game.step(state, choose(game, state, bots[state.to_move], rng), rng)[0]
                plies += 1
        except Exception as error:
            # Whatever was raised may not pickle, so it travels as the text of one of our errors.
            ours = (
                isinstance(error, DiceGamesError)
                and type(error).__module__ == DiceGamesError.__module__
            )
            cause = str(error) if ours else f"{type(error).__name__}: {error}"
            rules = "" if self.rules is None else f", {source(self.rules)}"
            name = game.name if game.name.isidentifier() else "game"
            lines = [
                f"Game {number} failed: {cause}",
                *getattr(error, "__notes__", ()),
                f"To replay it: play({name}, [{', '.join(map(bot_name, bots))}], "
                f"Seeded({self.seed!r}).fork({number}){rules})",
            ]
            raise (type(error) if ours else InvalidArgumentError)("\n".join(lines)) from error
        return state.winner, plies


def _table(
    game: AnyGame,
    players: object,
    seed: SupportsIndex | str,
    rules: object,
    max_plies: SupportsIndex,
) -> _Table:
    check_is_game(game)
    dice = Seeded(seed)
    bots = seated(game, players, game.new(rules, dice).seats, people=False)
    seed = seed if isinstance(seed, str) else dice.seed
    return _Table(game, bots, seed, rules, check_int("max_plies", max_plies, 0))


def simulate(
    game: Game[S, A, Any],
    players: Bot[S, A] | Sequence[Bot[S, A]],
    games: SupportsIndex,
    seed: SupportsIndex | str,
    rules: Any = None,
    *,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    max_plies: SupportsIndex = MAX_PLIES,
) -> Summary:
    """Play many games, and count who wins.

    Game ``i`` is exactly ``play(game, players, Seeded(seed).fork(i), rules)``, so the result is
    the same with any executor. A game that fails stops the run, with a message that says how to
    replay it.

    Args:
        game: The game.
        players: A bot for each seat, or one for all of them.
        games: How many to play.
        seed: An int or a str.
        rules: The game's options, or ``None`` for the default ones.
        executor: Where to run the games, or ``None`` for this thread. It is left open.
        progress: Called as ``progress(done, total)`` from this thread, as games complete.
        max_plies: A game that would take more moves counts as unfinished.
    """
    table, games = _table(game, players, seed, rules, max_plies), check_int("games", games, 1)
    winners: Counter[int | None] = Counter()
    lengths: Counter[int] = Counter()
    for (winner, plies), count in tally(
        table.once, games, table.parts(), executor, progress
    ).items():
        winners[winner] += count
        lengths[plies] += count
    return Summary(
        games=games,
        wins=tuple(winners[seat] for seat in range(len(table.bots))),
        no_winner=winners[None],
        unfinished=winners[_UNFINISHED],
        lengths=dict(sorted(lengths.items())),
    )


def compare(
    game: Game[S, A, Any],
    a: Bot[S, A],
    b: Bot[S, A],
    games: SupportsIndex,
    seed: SupportsIndex | str,
    rules: Any = None,
    *,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    max_plies: SupportsIndex = MAX_PLIES,
) -> Comparison:
    """Measure whether bot ``a`` beats bot ``b``, in a game with two seats.

    Each of ``games`` seeds is played twice, with the seats swapped. Both bots then get the same
    luck, which mostly cancels out. The other arguments are those of `simulate`.
    """
    check_is_game(game)
    check_bot(game, "a", a)
    check_bot(game, "b", b)
    if (seats := game.new(rules, Seeded(seed)).seats) != 2:
        raise InvalidArgumentError(
            f"compare needs two seats, and these rules have {seats}. Use simulate for more."
        )
    table, games = _table(game, [a, b], seed, rules, max_plies), check_int("games", games, 1)
    winners: Counter[int | None] = Counter()
    leads: Counter[int] = Counter()
    for (first, second), count in tally(
        table.both_ways, games, table.parts(), executor, progress
    ).items():
        bots = first, 1 - second if second in (0, 1) else second
        leads[bots.count(0) - bots.count(1)] += count
        for bot in bots:
            winners[bot] += count
    return Comparison(
        games=games,
        wins=(winners[0], winners[1]),
        no_winner=winners[None],
        unfinished=winners[_UNFINISHED],
        difference=paired(leads),
    )
