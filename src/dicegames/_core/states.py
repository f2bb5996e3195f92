"""What the states of all games with a referee have in common.

A state is checked in two stages. Its constructor checks only the type of each attribute, so that
``attrs.evolve`` can change one attribute at a time. Whether the attributes fit each other is
checked when a game's function first receives the state. A state that has passed both is called
*sound*. A move from a sound state leads to a sound state, so ``step`` builds the next one with
`build_unchecked`, which skips both stages.
"""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeVar

import attrs

from dicegames._core.errors import InvalidRulesError
from dicegames._core.extras import is_hashable, pairs_in
from dicegames._core.fields import Fields, MismatchError, Range, checked, must_be
from dicegames._core.hidden import HIDDEN
from dicegames._core.integrations import Saved, Services
from dicegames._core.marks import Mark, Pairs, checked_pairs
from dicegames._core.questions import Question
from dicegames._core.reprs import PrintsItsRepr
from dicegames._core.unchecked import DictBacked, evolve_unchecked, remember

T = TypeVar("T")
Count = Annotated[int, Range(0)]
check_rule_fields = checked(InvalidRulesError)

# Reprs and saves have a game's own fields between these.
_FIRST = "rules", "ply", "to_move", "winner", "other_winners", "scores", "over"
_LAST = "question", "extra", "variant", "by_hand"
_RARE = "other_winners", "scores", "own_coins", "question", "resigned", "variant"


def state_fields(kind: type, fields: Fields) -> Fields:
    """The ``field_transformer`` of a state's class, which checks its fields and orders them."""
    order = [*_FIRST, *(each.name for each in fields if each.name not in _FIRST + _LAST), *_LAST]
    return check_rule_fields(kind, sorted(fields, key=lambda field: order.index(field.name)))


@attrs.frozen(kw_only=True, slots=False, repr=False, field_transformer=state_fields)
class BaseState(DictBacked, PrintsItsRepr, Saved):
    """The base of the states that a referee makes.

    Attributes:
        other_winners: The seats that have won together with ``winner``.
        scores: An int for each seat, if the game has ended with scores. Otherwise ``None``.
        question: The open question of a house rule, or ``None``.
        variant: ``None`` in tower, duel and crawl themselves. Otherwise it has the ``name`` and the
            ``version`` of the state's game. It takes no part in comparing.
        by_hand: How a game with secrets was started, as pairs such as ``("first", 1)``. Beliefs
            need it. It takes no part in comparing.
    """

    # True once the attributes are known to fit each other. Checking takes longer than a step.
    _sound: ClassVar[bool] = False
    # The game that made or checked this state, and so need not check it again.
    _game: ClassVar[object] = None
    # Whether its memories or its question come from a save or from a caller, so may be damaged.
    _doubted: ClassVar[bool] = False
    # Whether a caller built it with ``State(...)``, and so may have left out some attributes.
    _is_bare: ClassVar[bool] = False
    # The attribute that the base game hides from every seat, if it has one.
    _secret: ClassVar[str | None] = None

    rules: Any
    ply: Count = attrs.field(default=0, hash=False)  # The solvers' stand-in for it has no hash.
    to_move: Count = 0
    winner: Count | None = None
    other_winners: tuple[Count, ...] = ()
    scores: tuple[int, ...] | None = None
    over: bool = False
    question: Question | None = None
    extra: Any = None
    variant: Mark | None = attrs.field(default=None, eq=False)
    by_hand: Pairs = attrs.field(default=(), converter=checked_pairs, eq=False, repr=False)

    if not TYPE_CHECKING:  # Type checkers must read the arguments from __init__.

        def __new__(cls, /, *_: object, **fields: object) -> "BaseState":
            state = super().__new__(cls)
            if fields and "variant" not in fields:  # attrs.evolve passes every field.
                remember(state, _is_bare=True)
            return state

    @property
    def seats(self) -> int:
        """How many seats there are."""
        raise NotImplementedError

    @property
    def winners(self) -> tuple[int, ...]:
        """All the seats that have won. The first is ``winner``."""
        return () if self.winner is None else (self.winner, *self.other_winners)

    def __repr__(self) -> str:
        shown, mark = self, self.variant
        if mark and mark.hides:
            return f"<State of {mark.name!r} at ply {self.ply}>"
        if mark and mark.secrets:
            memories = (pairs_in(self.extra) or {}) | dict.fromkeys(mark.secrets, HIDDEN)
            shown = evolve_unchecked(self, extra=tuple(sorted(memories.items())))
        parts = [
            f"{field.name}={field.repr(value) if callable(field.repr) else repr(value)}"
            for field in attrs.fields(type(self))
            if field.repr
            for value in [getattr(shown, field.name)]
            if field.name not in _RARE or value
        ]
        return f"State({', '.join(parts)})"

    def _repr_svg_(self) -> str | None:
        """Draw the state in a notebook, if that can show no secret."""
        mark, question = self.variant, self.question
        if mark and (mark.hides or mark.secrets):
            return None
        if getattr(self._game, "_mark", self) is mark:
            return Services.svg(self, game=self._game)
        return None if question else Services.svg(evolve_unchecked(self, variant=None))

    def _check(self) -> None:
        """Raise `MismatchError` if the base rules would crash or hang from here.

        While a question is open, the move is not complete, so only the sizes are checked.
        """

    def _check_bookkeeping(self) -> None:
        """Raise `MismatchError` for a fault in the attributes that no house rule can set."""

    def _is_usual(self) -> bool:
        """Return whether the base rules alone could lead to this state of a running game."""
        return True

    def _is_playing(self, seat: int) -> bool:
        """Return whether a seat still takes part in a running game."""
        return True

    def _open_table(self) -> tuple[object, ...] | None:
        """Return what was shuffled for this first state, if everyone can see its order."""
        return None

    def _by_hand(self) -> dict[str, object]:
        """Return the arguments of ``new`` that lead to this first state, apart from the deal."""
        return {"first": self.question.mover if self.question else self.to_move}

    def _holds_a_secret(self) -> bool:
        """Return whether the game's own ``hide`` has anything to remove."""
        return False

    def _has_kept(self, before: Any, slots: list[int]) -> bool:
        """Return whether one of some slots of an earlier state still holds its hidden piece."""
        return False


def with_coins(state: T, coins: object) -> T:
    """Return a state of crawl with other ``coins``. States of other games stay as they are."""
    name = state._secret if isinstance(state, BaseState) else None
    return evolve_unchecked(state, **{name: coins}) if name else state


def find_mismatch(state: BaseState) -> None:
    """Raise `MismatchError` if the attributes of a state do not fit each other."""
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
    if state.other_winners and len({*state.winners} & {*range(seats)}) <= len(state.other_winners):
        winners = state.winner, *state.other_winners
        raise must_be("different seats of this game", winners).under("winners")
    if state.scores is not None and not (state.over and len(state.scores) == seats):
        wanted = f"an int for each of the {seats} seats, in a game that is over"
        raise must_be(wanted, state.scores).under("scores")
    if (question := state.question) is not None:
        if state.over or not question.answers or not is_hashable(question):
            raise MismatchError("must have answers, in a game that is not over", "question")
        if (last := max([question.mover, *(each.seat for each in question.waiting)])) >= seats:
            raise must_be(f"for seats from 0 to {seats - 1}", last).under("question")
    state._check()
