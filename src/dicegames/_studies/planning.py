"""What a study can afford: exact odds, and a bot. Sizes decide this, and never the clock."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from statistics import mean

import attrs

from dicegames import bots, crawl, duel, tower
from dicegames._core.errors import DiceGamesError
from dicegames._core.protocols import A, Bot, E, S
from dicegames._engine.games.lookup import built_in
from dicegames._engine.simulating.series import Series
from dicegames._engine.solving.analysis import solve

MAX_STATES = 50_000  # Over all the deals of a game.
DEALS_TRIED = 64
MOST_DEALS = 8
# The work of monte_carlo grows with its playouts, times the square of a game's length.
SEARCH_WORK, FEWEST_PLAYOUTS, MOST_PLAYOUTS = 10_000, 2, 20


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
    if isinstance(
        start, crawl.State
    ):  # One table serves all games. This raises if it is too large.
        crawl.odds(start)
    return inf


def default_bot(all_series: Sequence[Series[S, A, E]], are_solved: bool) -> Bot[S, A]:
    """Return one bot for some series of the same game, which have random bots so far."""
    game = all_series[0].game
    if built_in(game):
        return getattr(game, "heuristic", bots.random)
    if are_solved:
        return bots.optimal(game)
    trials = [attrs.evolve(series, max_plies=100) for series in all_series]
    length = max(mean(trial.result(number)[1] for number in range(10)) for trial in trials)
    playouts = int(SEARCH_WORK / max(length, 1) ** 2)
    return bots.monte_carlo(game, min(max(playouts, FEWEST_PLAYOUTS), MOST_PLAYOUTS))
