"""What a seat wants, and so the definition of best play, which all solvers and bots share."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from dicegames._core.protocols import PlayState

TIE = 1e-12  # Chances that differ by less count as equal.
_ROUNDING = 1e-13

# What each seat can expect: its chance to win, or its score. Where seats can win together, the
# chance of that follows for each pair: (0, 1), (0, 2), (1, 2), (0, 3)... Missing pairs count as 0.
Odds = tuple[float, ...]
Ending = tuple[tuple[int, ...], tuple[int, ...] | None]  # The winners and the scores.


def winners_of(state: PlayState) -> tuple[int, ...]:
    winners: tuple[int, ...] | None = getattr(state, "winners", None)
    return tuple(winners or (() if state.winner is None else (state.winner,)))


def scores_of(state: PlayState) -> tuple[int, ...] | None:
    scores: tuple[int, ...] | None = getattr(state, "scores", None)
    return None if scores is None else tuple(scores)


def ending_of(state: PlayState) -> Ending:
    return winners_of(state), scores_of(state)


def payoff_of(game: object) -> str:
    return getattr(game, "payoff", "win")


def margin(seat: int, odds: Sequence[float]) -> float:
    """Return a seat's lead: its chance to win minus the highest chance of another seat."""
    if len(odds) == 2:
        return odds[seat] - odds[1 - seat]
    return odds[seat] - max((*odds[:seat], *odds[seat + 1 :]), default=0.0)


def best(seat: int, options: Sequence[Odds], lead: Callable[[int, Odds], float] = margin) -> int:
    """Return the index of the odds that a seat prefers.

    It prefers the highest ``lead``. If several have it, it prefers the highest chance for itself,
    and then the first in the list.
    """
    leads = [lead(seat, odds) for odds in options]
    enough = (most := max(leads)) - tie(most)
    equals = [index for index, each in enumerate(leads) if each >= enough]
    if len(equals) == 1:
        return equals[0]
    enough = (most := max(options[index][seat] for index in equals)) - tie(most)
    return next(index for index in equals if options[index][seat] >= enough)


def tie(size: float) -> float:
    """Return the largest difference that counts as none, between two numbers of this size."""
    return TIE if -1 <= size <= 1 else TIE * abs(size)


def certain(seats: int, winner: int | None) -> Odds:
    """Return the odds of a game that is decided, with one winner or none."""
    return tuple(float(seat == winner) for seat in range(seats))


def tidied(odds: Sequence[float]) -> Odds:
    """Correct rounding errors: keep each chance from 0 to 1, and make a certain win exactly 1."""
    if max(odds) > 1 - _ROUNDING and all(each > 1 - _ROUNDING for each in odds if each):
        return tuple([float(each > 0) for each in odds])
    return tuple([0.0 if each < 0 else 1.0 if each > 1 else each for each in odds])


def summed(odds: Iterable[Sequence[float]]) -> Odds:
    return tuple(map(sum, zip_longest(*odds, fillvalue=0.0)))


class Payoff(NamedTuple):
    """What the seats of a game want. ``kind`` is the game's ``payoff``."""

    seats: int
    kind: str = "win"

    def at(self, ending: Ending) -> Odds:
        """Return the odds of a game that has ended."""
        (winners, scores), seats = ending, range(self.seats)
        if self.kind == "score":
            return tuple(map(float, scores or [0] * self.seats))
        won = [float(seat in winners) for seat in seats]
        pairs = [won[a] * won[b] for b in seats for a in range(b)] if len(winners) > 1 else ()
        return (*won, *pairs)

    def lead(self, seat: int, odds: Odds) -> float:
        """Return what a seat wants to raise.

        That is its score, or its chance to win minus the highest chance that one rival wins
        without it.
        """
        if self.kind == "score":
            return odds[seat]
        if len(odds) == self.seats:
            return margin(seat, odds)
        pairs = [sorted([seat, rival]) for rival in range(self.seats) if rival != seat]
        return odds[seat] - max(
            [odds[a + b - seat] - odds[self.seats + b * (b - 1) // 2 + a] for a, b in pairs]
        )

    def tidied(self, odds: Sequence[float]) -> Odds:
        return tuple(odds) if self.kind == "score" else tidied(odds)
