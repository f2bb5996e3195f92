"""Numbered games between the same bots, any of which can be played again by its number."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Generic, SupportsIndex

import attrs

from dicegames._core.best import Ending, ending_of
from dicegames._core.errors import DiceGamesError, InvalidArgumentError
from dicegames._core.fields import check_int
from dicegames._core.messages import printable
from dicegames._core.protocols import A, Bot, E, Playable, S
from dicegames._core.seeded import Seeded
from dicegames._engine.arguments import check_is_game, source
from dicegames._engine.playing.asking import bot_name, choose, past_for, seated
from dicegames._engine.playing.moves import Move
from dicegames._engine.simulating.chunks import Job, T, reworded, run_in_chunks
from dicegames._engine.solving.effort import Progress
from dicegames._engine.solving.elimination import add_to
from dicegames._engine.solving.measures import Measure
from dicegames._engine.solving.outcomes import Step

# A game's ending, or None if it was stopped at max_plies; its number of moves; the sums of the
# measure; and whether the measure returned mappings.
Result = tuple[Ending | None, int, dict[Hashable, float], bool | None]


@attrs.frozen
class Series(Generic[S, A, E]):
    """All that a worker needs to play a game, given its number."""

    game: Playable[S, A, E]
    bots: Sequence[Bot[S, A]]
    games: int
    seed: int | str
    rules: object
    max_plies: int
    measure: Callable[[Step[S, A, E]], object] | None = None

    def run(self, job: Job[T], executor: Executor | None, progress: Progress | None) -> Iterator[T]:
        """Yield ``job(number)`` for each game, in order."""
        parts = {f"The game {printable(self.game.name)}": self.game, "rules": self.rules}
        parts |= {f"The bot {bot_name(bot)}": bot for bot in self.bots}
        parts["measure"] = self.measure
        return run_in_chunks(job, self.games, parts, executor, progress)

    def dice(self, number: int) -> Seeded:
        return Seeded(self.seed).fork(number)

    def result(self, number: int) -> Result:
        """Play a game."""
        game, bots, rng, plies = self.game, self.bots, self.dice(number), 0
        measure, state = self.measure and Measure(self.measure), None
        amounts: dict[Hashable, float] = {}
        with self.naming_failures(number, lambda: state):
            state = game.new(self.rules, rng)
            past = past_for(bots, game, state)
            while not state.over and plies < self.max_plies:
                action = choose(game, state, bots[state.to_move], rng, past)
                after, events = game.step(state, action, rng)
                if past:
                    past.add(Move(state.to_move, action, (), events, after, state))
                if measure:
                    add_to(amounts, measure(Step(state, action, after, events)), 1.0)
                state, plies = after, plies + 1
        ending = ending_of(state) if state.over else None
        return ending, plies, amounts, measure.gives_mappings if measure else None

    @contextmanager
    def naming_failures(self, number: int, latest: Callable[[], S | None]) -> Iterator[None]:
        """Give any error the game's number, the seat to move, and a call that replays the game."""
        try:
            yield
        except Exception as error:
            # An error of another class may not be picklable, and so could not leave a worker. Put
            # its text into one of the library's errors.
            if isinstance(error, DiceGamesError) and type(error).__module__ == "dicegames":
                cause = error
            else:
                cause = InvalidArgumentError(f"{type(error).__name__}: {error}")
            rules = "" if self.rules is None else f", {source(self.rules)}"
            name = self.game.name if self.game.name.isidentifier() else "game"
            lines = [
                f"Game {number} failed: {cause}",
                *getattr(error, "__notes__", ()),
                f"To replay it: play({name}, [{', '.join(map(bot_name, self.bots))}], "
                f"Seeded({self.seed!r}).fork({number}){rules})",
            ]
            failure, state = reworded(cause, "\n".join(lines)), latest()
            failure.game, failure.seat = number, None if state is None else state.to_move
            raise failure from error


def count_seats(game: Playable[S, A, E], rules: object, seed: SupportsIndex | str) -> int:
    """Check a game, its rules and a seed, and return how many seats there are."""
    check_is_game(game)
    return game.new(rules, Seeded(seed)).seats


def make_series(
    game: Playable[S, A, E],
    players: Bot[S, A] | Sequence[Bot[S, A]],
    games: SupportsIndex,
    seed: SupportsIndex | str,
    rules: object,
    max_plies: SupportsIndex,
) -> Series[S, A, E]:
    """Check a caller's arguments, and return their series."""
    bots = seated(game, players, count_seats(game, rules, seed), people=False)
    seed = seed if isinstance(seed, str) else Seeded(seed).seed
    games, max_plies = check_int("games", games, 1), check_int("max_plies", max_plies, 0)
    return Series(game, bots, games, seed, rules, max_plies)
