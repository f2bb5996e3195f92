"""A game's moves, each split into what the choice cost and what the dice brought."""

from operator import sub
from typing import Any, Generic, final

import attrs

from dicegames._core.best import TIE, margin
from dicegames._core.errors import InvalidArgumentError, percent, show
from dicegames._core.protocols import A, E, Game, S
from dicegames._core.shared import Resign
from dicegames._engine.playing.record import Move, Record
from dicegames._engine.solving.analysis import advice, odds_of
from dicegames._engine.solving.outcomes import movers_view
from dicegames._engine.tables import Rows, Tabular, like_a_dataclass


@like_a_dataclass
@final
@attrs.frozen(kw_only=True)
class Verdict(Generic[S, A, E]):
    """How good one move was, and how lucky.

    Attributes:
        move: The move, as a `Record` holds it.
        before: The view on which the choice was made.
        best: The action that `advice` puts first. For a seat that resigned out of turn, ``None``.
        cost: What the choice took off the mover's lead, which is its chance to win minus its best
            rival's. It is 0 for any action as good as ``best``.
        luck: For each seat, its odds after the move minus their mean over the move's outcomes.
        odds: Each seat's chance to win after the move, under best play.
    """

    move: Move[S, A, E]
    before: S = attrs.field(default=None, eq=False, repr=False)
    best: A
    cost: float
    luck: tuple[float, ...]
    odds: tuple[float, ...]


class Review(Tabular, tuple[Verdict[S, A, E], ...]):
    """The verdicts of one game: a tuple that prints as a table."""

    __slots__ = ()
    __repr__ = Tabular.__str__

    def _table(self) -> tuple[Rows, str]:
        rows = [["move", "seat", "action", "better", "cost", "luck", "chance"]]
        for number, each in enumerate(self, 1):
            seat = each.move.seat
            better = str(each.best) if each.cost and each.best is not None else ""
            cost = percent(each.cost) if each.cost else ""
            luck = percent(each.luck[seat], sign="+") if each.luck[seat] else ""
            chance = percent(each.odds[seat])
            rows.append([str(number), str(seat), str(each.move.action), better, cost, luck, chance])
        return rows, "Cost, luck and chance are those of the seat that moved."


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
        verdicts.append(judge(record.game, state, move, advice(record.game, state)))
        state = move.state
    return Review(verdicts)


def judge(
    game: Game[S, A, E], state: S, move: Move[S, A, E], options: dict[A, tuple[float, ...]]
) -> Verdict[S, A, E]:
    """Return the verdict on a move, given the `advice` for the state before it."""
    has_resigned = type(move.action) is Resign
    if move.action not in options and not has_resigned:
        raise InvalidArgumentError(
            f"{show(move.action)} at ply {move.state.ply - 1} cannot be judged, since the game's "
            "step took it but its legal_actions does not list it."
        )
    best: Any = next(iter(options))
    odds = odds_of(game, movers_view(game, move.state))
    mean = odds if has_resigned else options[move.action]
    return Verdict(
        move=move,
        before=game.view(state, move.seat),
        best=best if move.seat == state.to_move else None,  # type: ignore[arg-type]
        cost=_denoised(margin(move.seat, options[best]) - margin(move.seat, mean)),
        luck=tuple(map(_denoised, map(sub, odds, mean))),
        odds=odds,
    )


def _denoised(difference: float) -> float:
    """Return 0 for a difference between odds that are equal but for rounding."""
    return difference if abs(difference) > TIE else 0.0
