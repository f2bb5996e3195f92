"""The definition of best play, which all solvers and bots share."""

from collections.abc import Sequence

TIE = 1e-12  # Chances that differ by less count as equal.
_ROUNDING = 1e-13


def margin(seat: int, odds: Sequence[float]) -> float:
    """Return a seat's lead: its chance to win minus the highest chance of another seat."""
    return odds[seat] - max((*odds[:seat], *odds[seat + 1 :]), default=0.0)


def best(seat: int, options: Sequence[Sequence[float]]) -> int:
    """Return the index of the odds that a seat prefers.

    It prefers the highest `margin`. If several have it, it prefers the highest chance for itself,
    and then the first in the list.
    """
    margins = [margin(seat, odds) for odds in options]
    enough = max(margins) - TIE
    equals = [index for index, each in enumerate(margins) if each >= enough]
    if len(equals) == 1:
        return equals[0]
    enough = max(options[index][seat] for index in equals) - TIE
    return next(index for index in equals if options[index][seat] >= enough)


def certain(seats: int, winner: int | None) -> tuple[float, ...]:
    """Return the odds of a game that is decided."""
    return tuple(float(seat == winner) for seat in range(seats))


def tidied(odds: Sequence[float]) -> tuple[float, ...]:
    """Correct rounding errors: keep each chance from 0 to 1, and make a certain win exactly 1."""
    if 1 - _ROUNDING < (most := max(odds)) == sum(odds):
        return tuple([float(each == most) for each in odds])
    return tuple([min(max(each, 0.0), 1.0) for each in odds])
