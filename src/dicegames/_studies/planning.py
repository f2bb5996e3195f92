"""What a study can afford: exact odds, and a bot. Sizes decide this, and never the clock."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from statistics import mean
from typing import TypeVar

import attrs

from dicegames import bots, crawl, duel, tower
from dicegames._core.errors import DiceGamesError, InvalidArgumentError, LimitError
from dicegames._core.protocols import A, Bot, E, S
from dicegames._engine.games.lookup import built_in
from dicegames._engine.simulating.series import Series
from dicegames._engine.solving.analysis import solve
from dicegames._engine.solving.outcomes import Step
from dicegames._studies.training import train

T = TypeVar("T")

MAX_STATES = 20_000  # Over all the deals of a game.
DEALS_TRIED = 64
MOST_DEALS = 8
PLAYOUTS = 20
MOST_SEARCH_STEPS = 1_500  # For one game of a study, with its replays for the figure `skill`.
TRIAL_GAMES, TRIAL_PLIES = 40, 200


def games_with_odds(series: Series[S, A, E]) -> float:
    """Return in how many games every state can get its exact odds, in a few seconds in all."""
    game = series.game
    starts = [game.new(series.rules, series.dice(number)) for number in range(DEALS_TRIED)]
    deals = {game.view(start, start.to_move): start for start in starts}
    with suppress(DiceGamesError):
        if built_in(game):
            return _with_built_in_odds(starts[0])
        if len(deals) <= MOST_DEALS:
            for start in deals.values():
                solve(game, start, max_states=MAX_STATES // len(deals))
            return inf
    return 0


def _with_built_in_odds(start: object) -> float:
    if isinstance(start, tower.State):  # Each cell takes a pass over the board for each turn.
        cells = start.rules.board.size
        return 200 if cells <= 1000 and cells**2 * tower.expected_turns(start.rules) < 1e6 else 0
    if isinstance(start, duel.State):  # Each deal is solved anew, and each card adds work.
        return 0 if len(start.cards) > 16 else int(40 * 1.4 ** (12 - len(start.cards)))
    if isinstance(start, crawl.State):
        crawl.odds(start)  # One table serves all games. This raises if it is too large.
    return inf


def with_default_bot(
    play: Callable[[Bot[S, A]], T], all_series: Sequence[Series[S, A, E]], are_solved: bool
) -> T:
    """Call ``play`` with one bot for several series of the same game, which have random bots."""
    game = all_series[0].game
    if built_in(game):
        return play(getattr(game, "heuristic", bots.random))
    if are_solved:
        return play(bots.optimal(game))
    if max(map(_search_steps, all_series)) <= MOST_SEARCH_STEPS:
        with suppress(LimitError, InvalidArgumentError):  # Beliefs may fail in any game.
            return play(bots.monte_carlo(game, PLAYOUTS))
    return play(train(all_series))


def _search_steps(series: Series[S, A, E]) -> float:
    """Estimate, from random games, how many steps `bots.monte_carlo` tries in a study's game."""
    playouts = 0

    def steps_in_playouts(step: Step[S, A, E]) -> int:
        """Count each move once for each playout that has begun before it."""
        nonlocal playouts
        actions = len(series.game.legal_actions(step.before))
        playouts = (playouts if step.before.ply else 0) + (PLAYOUTS * actions if actions > 1 else 0)
        return playouts

    trial = attrs.evolve(series, seed="trial", max_plies=TRIAL_PLIES, measure=steps_in_playouts)
    sums = (sum(trial.result(number)[2].values()) for number in range(TRIAL_GAMES))
    return mean(sums) * len(series.bots)
