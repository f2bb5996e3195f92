"""`review`, which splits each move's change of the odds into its cost and its luck."""

from typing import Generic, final

import attrs

from dicegames._core.best import Odds, payoff_of, tie
from dicegames._core.errors import InvalidArgumentError
from dicegames._core.messages import percent, show
from dicegames._core.protocols import A, E, Playable, S
from dicegames._core.shared import Resign
from dicegames._engine.playing.moves import Move
from dicegames._engine.playing.record import Record
from dicegames._engine.solving.analysis import full_odds, payoff_in, ranked
from dicegames._engine.solving.outcomes import movers_view
from dicegames._engine.tables import Row, Rows, Tabular


@final
@attrs.frozen(kw_only=True)
class Verdict(Row, Generic[S, A, E]):
    """The cost and the luck of one move.

    If the game's ``payoff`` is ``"score"``, a seat's mean score takes the place of both its chance
    and its lead. A verdict is also a mapping from the names of its attributes, as pandas needs.

    Attributes:
        move: The move, as a `Record` holds it.
        before: The mover's view of the state in which it chose.
        best: The action that `advice` puts first. It is ``None`` if the seat resigned while another
            was to move.
        cost: How much the choice lowered the mover's lead, compared with ``best``. The lead is the
            mover's chance to win minus the highest chance that one rival wins without it. So the
            cost is from 0 to 2, and it is 0 for any action as good as ``best``. It is negative
            for a resignation that gives more than any action.
        luck: For each seat, how much the rolls changed its chance to win: its chance after the
            move, minus the mean of that chance over all possible rolls.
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
    _odds = "chance"

    def _cell(self, value: float, sign: str = "") -> str:
        return percent(value, sign=sign)

    def _table(self) -> tuple[Rows, str]:
        rows = [["move", "seat", "action", "better", "cost", "luck", self._odds]]
        for number, each in enumerate(self, 1):
            seat = each.move.seat
            better = str(each.best) if each.cost and each.best is not None else ""
            cost = self._cell(each.cost) if each.cost else ""
            luck = self._cell(each.luck[seat], sign="+") if each.luck[seat] else ""
            odds = self._cell(each.odds[seat])
            rows.append([str(number), str(seat), str(each.move.action), better, cost, luck, odds])
        return rows, f"Cost, luck and {self._odds} are those of the seat that moved."


class ScoreReview(Review[S, A, E]):
    """The verdicts of a game that is played for the score."""

    __slots__ = ()
    _odds = "mean score"

    def _cell(self, value: float, sign: str = "") -> str:
        return f"{value:{sign}.2f}"


def review(record: Record[S, A, E]) -> tuple[Verdict[S, A, E], ...]:
    """Calculate the cost and the luck of every move in a record.

    Each choice is judged on the mover's view, and so only on what that seat could know.

    Args:
        record: A game that is over or still running.

    Returns:
        A `Verdict` for each move, in order. The tuple prints as a table.

    Raises:
        LimitError: The game is too large for `advice`.
        InvalidArgumentError: ``record`` is not a `Record`, or the game has no exact odds. See
            `solve`.

    Example:
        >>> from dicegames import Seeded, bots, duel, play, review
        >>> verdicts = review(play(duel, bots.random, Seeded(7)))
        >>> worst = max(verdicts, key=lambda verdict: verdict.cost)
        >>> worst.move.action, worst.best, round(worst.cost, 2)
        (Pick(slot=8), Pick(slot=9), 0.32)
    """
    if not isinstance(record, Record):
        raise InvalidArgumentError(
            f"record must be a Record, such as play returns, not {show(record)}."
        )
    state, verdicts = record.start, []
    for move in record.moves:
        verdicts.append(judge(record.game, state, move, ranked(record.game, state)))
        state = move.state
    return (ScoreReview if payoff_of(record.game) == "score" else Review)(verdicts)


def judge(
    game: Playable[S, A, E], state: S, move: Move[S, A, E], options: dict[A, Odds]
) -> Verdict[S, A, E]:
    """Return the verdict on a move, given the `ranked` actions of the state before it."""
    has_resigned = type(move.action) is Resign
    if move.action not in options and not has_resigned:
        raise InvalidArgumentError(
            f"{show(move.action)} at ply {move.state.ply - 1} cannot be judged, since the game's "
            "step took it but its legal_actions does not list it."
        )
    best = next(iter(options))
    odds, lead = full_odds(game, movers_view(game, move.state)), payoff_in(game, state).lead
    mean = odds if has_resigned else options[move.action]
    return Verdict(
        move=move,
        before=game.view(state, move.seat),
        best=best if move.seat == state.to_move else None,  # type: ignore[arg-type]
        cost=_difference(lead(move.seat, options[best]), lead(move.seat, mean)),
        luck=tuple(map(_difference, odds[: state.seats], mean)),
        odds=odds[: state.seats],
    )


def _difference(one: float, other: float) -> float:
    """Return the difference between two odds, or 0 if it is only a rounding error."""
    return one - other if abs(one - other) > tie(one) else 0.0
