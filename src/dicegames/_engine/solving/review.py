"""A game's moves, each split into what the choice cost and what the dice brought."""

from operator import sub
from typing import Generic, final

import attrs

from dicegames._core.best import TIE, margin
from dicegames._core.errors import InvalidArgumentError, show
from dicegames._core.protocols import A, E, Game, S
from dicegames._engine.playing.record import Move, Record
from dicegames._engine.solving.analysis import advice, odds_of
from dicegames._engine.solving.outcomes import movers_view


@final
@attrs.frozen(kw_only=True)
class Verdict(Generic[S, A, E]):
    """How good one move was, and how lucky.

    Attributes:
        move: The move, as a `Record` holds it.
        best: The action that `advice` puts first.
        cost: What the choice took off the mover's lead, which is its chance to win less its best
            rival's. It is 0 for any action as good as ``best``.
        luck: For each seat, its odds after the move less their mean over the move's outcomes.
        odds: Each seat's chance to win after the move, under best play.
    """

    move: Move[S, A, E]
    best: A
    cost: float
    luck: tuple[float, ...]
    odds: tuple[float, ...]


def review(record: Record[S, A, E]) -> tuple[Verdict[S, A, E], ...]:
    """Return a `Verdict` for each move of a record, judged on what its mover could know.

    Raises:
        LimitError: The game is too large for `advice`.
    """
    if not isinstance(record, Record):
        raise InvalidArgumentError(
            f"record must be a Record, such as play returns, not {show(record)}."
        )
    state, verdicts = record.start, []
    for move in record.moves:
        verdicts.append(judge(record.game, move, advice(record.game, state)))
        state = move.state
    return tuple(verdicts)


def judge(
    game: Game[S, A, E], move: Move[S, A, E], options: dict[A, tuple[float, ...]]
) -> Verdict[S, A, E]:
    """Return the verdict on a move, given the `advice` for the state before it."""
    if move.action not in options:
        raise InvalidArgumentError(
            f"{show(move.action)} at ply {move.state.ply - 1} cannot be judged, since the game's "
            "step took it but its legal_actions does not list it."
        )
    best, mean = next(iter(options)), options[move.action]
    odds = odds_of(game, movers_view(game, move.state))
    return Verdict(
        move=move,
        best=best,
        cost=_denoised(margin(move.seat, options[best]) - margin(move.seat, mean)),
        luck=tuple(map(_denoised, map(sub, odds, mean))),
        odds=odds,
    )


def _denoised(difference: float) -> float:
    """Return 0 for a difference between odds that are equal but for rounding."""
    return difference if abs(difference) > TIE else 0.0
