"""The rulebook, which turns a mutable referee into a game's pure functions.

Each function copies a state into a new referee (``open``), calls the referee's methods, and copies
the result into a new immutable state (``freeze``).
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NoReturn, TypeVar

import attrs

from dicegames._core.errors import DiceGamesError, IllegalActionError, InvalidActionError
from dicegames._core.fields import MismatchError, check_int, title
from dicegames._core.guards import check_seat, check_state, not_our_question
from dicegames._core.messages import show
from dicegames._core.protocols import Rng
from dicegames._core.questions import Answer, Question
from dicegames._core.referee import ONLOOKER, AnyReferee, BaseReferee
from dicegames._core.rolling import check_rng, not_dice
from dicegames._core.seeded import Seeded
from dicegames._core.shared import Resign, Resigned
from dicegames._core.states import BaseState
from dicegames._core.unchecked import build_unchecked, evolve_unchecked

S = TypeVar("S", bound=BaseState)
F = TypeVar("F", bound=AnyReferee)

Legal = tuple[Any, ...]
Explain = Callable[[S, object, Legal], tuple[str, str]]
"""Returns why the game's own rules do not allow an action: a reason, and a sentence."""


class _NoDice:
    """The source of dice when ``new`` was given none. It raises only if the game rolls."""

    def roll(self, sides: int, ply: int, index: int, /) -> NoReturn:
        raise not_dice(None)


class RollWhileResigningError(MismatchError):
    """A rule tried to roll during a resignation, which has no dice."""


class _NoDiceToResign:
    def roll(self, sides: int, ply: int, index: int, /) -> NoReturn:
        raise RollWhileResigningError("cannot be called while a seat resigns", "roll")


_NO_DICE, _NO_DICE_TO_RESIGN = _NoDice(), _NoDiceToResign()


class Rulebook(Generic[S, F]):
    """The functions of a game, made from its referee.

    It does not check the states that the referee makes. Its subclass for house rules does.

    Args:
        referee: The class that holds the rules.
        state: The class of the states.
        actions: The classes of the game's own actions.
        explain: Gives the reason why such an action is illegal. A game in which they are always
            legal needs none.
        conclude: Called at the end of every move, even if a house rule has replaced ``act``.
    """

    def __init__(
        self,
        referee: type[F],
        state: type[S],
        actions: tuple[type, ...],
        explain: Explain[S] | None = None,
        conclude: Callable[[F], None] | None = None,
    ) -> None:
        self.referee, self.state, self.actions, self.explain = referee, state, actions, explain
        self.conclude = conclude
        self.plain: Rulebook[S, F] = self  # The same game without house rules.
        # The game's own ``actions`` only reads attributes that a state has too. So it is called
        # with the state as ``self``, which saves making a referee.
        self.ask_for_actions: Callable[..., Sequence[object]] = referee.actions
        # The last state given to legal_actions, and the result. A call of step for the same state
        # usually follows, and can use it.
        self._last_asked: tuple[object, Legal] = (object(), ())

    def new(self, blank: S, rng: Rng | None, lay_table: Callable[[F], None]) -> S:
        """Return the first state. ``blank`` has no cards or coins, and ``lay_table`` deals them."""
        if rng is not None:
            check_rng(rng)
        referee = self.open(blank, _NO_DICE if rng is None else rng, [])
        referee._ply = -1
        lay_table(referee)
        referee.set_up()
        referee._ply = 0
        if referee.over:
            referee._close()
        return self.freeze(referee, blank)

    def legal_actions(self, state: S) -> Legal:
        if type(state) is not self.state or not state._sound:
            check_state(state, self.state)
        if state.question is not None:
            legal = self.answers(state, state.question)
        else:
            legal = () if state.over else tuple(self.ask_for_actions(state))
        self._last_asked = state, legal
        return legal

    def every_action(self, state: S) -> Legal:
        check_state(state, self.state)
        # every_action calls deck or stock, and a house rule may roll in those. So it gets dice.
        return tuple(self.open(state, Seeded(0), []).every_action())

    def step(self, state: S, action: object, rng: Rng) -> tuple[S, tuple[Any, ...]]:
        asked, legal = self._last_asked
        if asked is not state:
            legal = self.legal_actions(state)
        for each in legal:  # Identity first, since comparing attrs values is slow.
            if each is action:
                break
        else:
            if not is_among(action, legal):
                raise self.refusal(state, action, legal)
        if type(rng) is not Seeded:
            check_rng(rng)
        events: list[object] = []
        if state.question is not None:
            return self.answer(state, state.question, action, rng, events), tuple(events)
        referee = self.open(state, rng, events)
        referee.act(action)
        return self.finish(referee, state), tuple(events)

    def resign(self, state: S, seat: object) -> tuple[S, tuple[Any, ...]]:
        self.legal_actions(state)  # This raises for a state of another game.
        seat = check_int("seat", seat, 0, state.seats - 1)
        if state.over:
            raise IllegalActionError(f"Seat {seat} cannot resign: the game is over.", reason="over")
        if not state._is_playing(seat):
            message = f"Seat {seat} cannot resign: it has finished or resigned already."
            raise IllegalActionError(message, reason="not_playing")
        events: list[object] = [Resigned(seat)]
        before = evolve_unchecked(state, to_move=seat, question=None)
        referee = self.open(before, _NO_DICE_TO_RESIGN, events)
        referee.to_move = state.question.mover if state.question else state.to_move
        self.let_resign(referee, seat, state)
        return self.finish(referee, before), tuple(events)

    def let_resign(self, referee: F, seat: int, state: S) -> None:
        referee.resign(seat)

    def answers(self, state: S, question: Question) -> Legal:
        """Return the legal actions while a question is open. Only house rules ask any."""
        raise not_our_question(question)

    def answer(
        self, state: S, question: Question, action: Any, rng: Rng, events: list[object]
    ) -> S:
        """Return the state after a legal answer."""
        raise not_our_question(question)

    def finish(self, referee: F, before: S) -> S:
        """End a move, and return the next state."""
        if self.conclude and not referee.__waiting__:
            self.conclude(referee)
        referee._ply += 1
        if referee.over:
            referee._close()
        return self.freeze(referee, before)

    def view(self, state: S, seat: int | None) -> S:
        check_state(state, self.state)
        seat = check_seat(state, seat)
        if self.referee.hide is BaseReferee.hide:
            return state
        referee = self.open(state)
        referee.hide(seat)
        return self.freeze(referee, state)

    def refusal(self, state: S, action: object, legal: Legal) -> DiceGamesError:
        """Return the error for an action that is not among the legal ones."""
        kinds = self.kinds(state, legal)
        if type(action) not in kinds:
            usage = ", ".join(map(_usage, kinds))
            is_text = isinstance(action, str)
            hint = " For text, call parse_action(game, state, text)." if is_text else ""
            hint += " To resign, call resign(state, seat)." * (type(action) is Resign)
            return InvalidActionError(
                f"{show(action)} is not an action of this game, which has: {usage}.{hint}"
            )
        reason, sentence = self.why_not(state, action, legal)
        return IllegalActionError(f"{show(action)} is not allowed: {sentence}", reason=reason)

    def why_not(self, state: S, action: object, legal: Legal) -> tuple[str, str]:
        """Return why an action is illegal, as a reason and a sentence.

        The game's own explanation is used only if the game without house rules forbids it too.
        """
        if state.over:
            return "over", "the game is over."
        if state.question is not None:
            answers = show(state.question.answers)
            return (
                "answer_due",
                f"the question {show(state.question.name)} is open. Answers: {answers}.",
            )
        if type(action) is Answer:
            return "no_question", "no question is open."
        as_usual = type(action) in self.actions and any(
            type(each) in self.actions for each in legal
        )
        if self.explain and as_usual and not is_among(action, self.plain.legal_actions(state)):
            return self.explain(state, action, legal)
        return "not_allowed", f"the house rules forbid it now. Legal actions: {show(legal)}."

    def kinds(self, state: S, legal: Legal) -> tuple[type, ...]:
        """Return the classes whose instances count as actions."""
        return self.actions

    def open(self, state: S, rng: Rng = ONLOOKER, events: list[object] = ONLOOKER) -> F:
        referee = self.referee()
        referee.rules = state.rules
        referee.seat = referee.to_move = state.to_move
        referee.winner = state.winner
        referee.over = state.over
        referee._ply = state.ply
        referee._rng, referee._rolls, referee._told = rng, 0, events
        referee.__waiting__ = ()
        referee._copy_from(state)
        return referee

    def freeze(self, referee: F, before: S) -> S:
        fields = {**before.__dict__}
        fields["ply"], fields["to_move"] = referee._ply, referee.to_move
        fields["winner"], fields["over"] = referee.winner, referee.over
        referee._copy_into(fields)
        return build_unchecked(self.state, fields)


AnyRulebook = Rulebook[Any, Any]


def is_among(action: object, legal: Legal) -> bool:
    kind = type(action)
    for each in legal:  # noqa: SIM110 (a generator would double the time)
        if each is action or (type(each) is kind and each == action):
            return True
    return False


def _usage(kind: type) -> str:
    return f"{title(kind)}({', '.join(attrs.fields_dict(kind) if attrs.has(kind) else ())})"
