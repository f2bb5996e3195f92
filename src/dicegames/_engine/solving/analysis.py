"""Odds and advice for any game."""

from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex

from dicegames._core.best import best, certain
from dicegames._core.fields import check_int
from dicegames._core.protocols import A, Bot, Game, S
from dicegames._engine.games import AnyGame, check_is_game, check_is_state
from dicegames._engine.playing.asking import seated
from dicegames._engine.solving.graph import MAX_STATES, explore
from dicegames._engine.solving.outcomes import movers_view, outcomes
from dicegames._engine.solving.valuation import WORK_PER_STATE, Values


def solve(
    game: Game[S, A, Any],
    state: S,
    *,
    players: Bot[S, A] | Sequence[Bot[S, A] | None] | None = None,
    max_states: SupportsIndex = MAX_STATES,
) -> tuple[float, ...]:
    """Return each seat's chance to win, from ``legal_actions`` and ``step`` alone.

    It works on the mover's view, ignores ``ply``, and handles cycles. Play that never ends counts
    as a win for nobody. A game that is seen to read ``ply``, or to give one seat a secret,
    is refused.

    Args:
        game: The game.
        state: Where to start.
        players: Bots that draw no random numbers, in place of best play: one for all seats, or an
            entry for each. A seat whose entry is ``None`` plays best against the others.
        max_states: How many states may be listed.

    Raises:
        LimitError: The game is too large, or lasts too long.
    """
    check_is_game(game)
    state = movers_view(game, state)
    bots = None if players is None else seated(game, players, state.seats, people=True)
    max_states = check_int("max_states", max_states, 1)
    if state.over:
        return certain(state.seats, state.winner)
    return tuple(min(wins[0], 1.0) for wins in solved(game, state, bots, max_states).wins)


def solved(
    game: AnyGame, state: Any, bots: Sequence[Any] | None = None, max_states: int = MAX_STATES
) -> Values:
    nodes = explore(game, state, bots or [None] * state.seats, max_states)
    return Values(nodes, WORK_PER_STATE * max(max_states, MAX_STATES))


def odds_of(game: Game[S, A, object], state: S) -> tuple[float, ...]:
    """Return each seat's odds under best play: the game's own ``odds``, or else by `solve`."""
    own: Callable[[S], tuple[float, ...]] | None = getattr(game, "odds", None)
    return own(state) if own else solve(game, state)


def advice(game: Game[S, A, Any], state: S) -> dict[A, tuple[float, ...]]:
    """Map each legal action to every seat's odds after it, with the mover's best action first.

    It uses the game's ``odds``, or `solve` if it has none.

    Raises:
        LimitError: The game is too large to work out.
    """
    check_is_game(game)
    check_is_state(game, state)
    actions = game.legal_actions(state)
    if not actions:
        return {}
    if hasattr(game, "odds"):
        options = {action: _mean_odds(game, state, action) for action in actions}
    else:
        values = solved(game, state)
        choices = values.nodes[0].choices
        # The solver's own choice leads its equals, which may only put off the win.
        options = {
            each.action: values.after(each) for each in [choices[values.chosen[0]], *choices]
        }
    left, odds = list(options), list(options.values())
    ranked = {}
    while left:
        index = best(state.to_move, odds)
        ranked[left.pop(index)] = tuple(min(chance, 1.0) for chance in odds.pop(index))
    return ranked


def _mean_odds(game: Any, state: Any, action: object) -> tuple[float, ...]:
    weighted = [
        [float(outcome.chance) * chance for chance in game.odds(outcome.state)]
        for outcome in outcomes(game, state, action)
    ]
    return tuple(map(sum, zip(*weighted, strict=True)))
