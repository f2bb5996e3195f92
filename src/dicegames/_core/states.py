"""What the rules and states of the built-in games have in common.

A state is checked in two stages. Its constructor checks only the type of each attribute, so that
``attrs.evolve`` can change one attribute at a time. Whether the attributes fit each other is
checked when a game's function first receives the state. A state that has passed both is called
*sound*. A move from a sound state leads to a sound state, so ``step`` builds the next one with
`build_unchecked`, which skips both stages.
"""

from importlib import import_module
from typing import Annotated, ClassVar, TypeVar

from dicegames._core.errors import InvalidRulesError
from dicegames._core.extras import is_hashable
from dicegames._core.fields import MismatchError, Range, checked, must_be
from dicegames._core.questions import Question
from dicegames._core.unchecked import DictBacked, remember

T = TypeVar("T")

check_rule_fields = checked(InvalidRulesError)
Count = Annotated[int, Range(0)]


class BaseState(DictBacked):
    """The base of the built-in states."""

    # True once the attributes are known to fit each other. Checking takes longer than a step.
    _sound: ClassVar[bool] = False
    # The rulebook of house rules that made or checked this state. It does not check the state
    # again.
    _house: ClassVar[object] = None
    # The variant that made this state. A notebook's picture uses its view, to hide its secrets.
    _variant: ClassVar[object] = None

    rules: object
    ply: int
    to_move: int
    winner: int | None
    over: bool
    question: Question | None
    extra: object

    @property
    def seats(self) -> int:
        raise NotImplementedError

    def _check(self) -> None:
        """Raise `MismatchError` if the base rules would crash or hang from here.

        While a question is open, the move is not complete, so only the sizes are checked.
        """
        raise NotImplementedError

    def _is_usual(self) -> bool:
        """Return whether the base rules alone could lead to this state of a running game."""
        raise NotImplementedError

    def _is_playing(self, seat: int) -> bool:
        """Return whether a seat still takes part in a running game."""
        return True

    def _repr_svg_(self) -> str:
        """Draw the state in a notebook, as a spectator sees it."""
        return str(import_module("dicegames.render").svg(self, game=self._variant))

    def _check_bookkeeping(self) -> None:
        """Raise `MismatchError` for a fault in the attributes that no house rule can set."""


def find_mismatch(state: BaseState) -> None:
    """Raise `MismatchError` if the attributes of a built-in state do not fit each other."""
    if not is_hashable(state.extra):
        raise must_be("hashable, like a tuple", state.extra).under("extra")
    state._check_bookkeeping()
    check_playable(state)
    remember(state, _sound=True)


def check_playable(state: BaseState) -> None:
    seats = state.seats
    if state.to_move >= seats:
        raise must_be(f"a seat from 0 to {seats - 1}", state.to_move).under("to_move")
    if (state.winner or 0) >= seats:
        raise must_be(f"a seat from 0 to {seats - 1}", state.winner).under("winner")
    if (question := state.question) is not None:
        if state.over or not question.answers or not is_hashable(question):
            raise MismatchError("must have answers, in a game that is not over", "question")
        if (last := max([question.mover, *(each.seat for each in question.waiting)])) >= seats:
            raise must_be(f"for seats from 0 to {seats - 1}", last).under("question")
    state._check()
