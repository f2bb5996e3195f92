"""Copying a state into a referee, and back."""

from typing import TypeVar

from dicegames._core.protocols import Rng
from dicegames._core.referee import ONLOOKER, Referee
from dicegames._core.states import BaseState
from dicegames._core.unchecked import build_unchecked

S = TypeVar("S", bound=BaseState)
F = TypeVar("F", bound=Referee)


def opened(
    kind: type[F], state: BaseState, rng: Rng = ONLOOKER, told: list[object] = ONLOOKER
) -> F:
    """Return a referee that holds a copy of a state, apart from its memories."""
    referee = kind()
    referee.rules = state.rules
    referee.seat = referee.to_move = state.to_move
    referee.winner, referee._other_winners = state.winner, state.other_winners
    referee.over, referee._end_scores = state.over, state.scores
    referee._ply = state.ply
    referee._rng, referee._rolls, referee._told = rng, 0, told
    referee._postponed, referee._keeper = (), None
    referee._copy_from(state)
    return referee


def frozen(referee: Referee, before: S) -> S:
    """Return the state that a referee now holds, unchecked, and with the memories of ``before``."""
    fields = {**before.__dict__}
    fields["ply"], fields["to_move"] = referee._ply, referee.to_move
    fields["winner"], fields["other_winners"] = referee.winner, referee._other_winners
    fields["over"], fields["scores"] = referee.over, referee._end_scores
    referee._copy_into(fields)
    return build_unchecked(type(before), fields)
