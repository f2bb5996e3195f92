"""The class that runs a referee, for base games and for house rules alike."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, NoReturn, SupportsIndex, TypeVar, cast

import attrs

from dicegames._core.errors import (
    DiceGamesError,
    IllegalActionError,
    InvalidArgumentError,
    InvalidRulesError,
)
from dicegames._core.extras import without_notes
from dicegames._core.fields import MismatchError, check_int
from dicegames._core.guards import check_rules, check_seat, check_sound
from dicegames._core.marks import Mark
from dicegames._core.messages import show
from dicegames._core.protocols import A, E, Rng
from dicegames._core.questions import Answer
from dicegames._core.referee import Referee
from dicegames._core.rolling import check_rng, not_dice
from dicegames._core.seeded import Seeded
from dicegames._core.shared import Resigned
from dicegames._core.states import BaseState
from dicegames._core.unchecked import evolve_unchecked, remember
from dicegames._engine.arguments import AnyGame
from dicegames._engine.games.admission import check_declared, marked, try_answers
from dicegames._engine.games.answering import answered
from dicegames._engine.games.base import Variant, new_token, versions_of
from dicegames._engine.games.kit import Kit, Legal, check_actions, is_among
from dicegames._engine.games.mistakes import blame
from dicegames._engine.games.refusals import refereed_refusal
from dicegames._engine.games.runner import Runner
from dicegames._engine.games.secrets import holds_hidden
from dicegames._engine.games.stack import Stack
from dicegames._engine.games.waiting import (
    NoDiceToResign,
    all_waiting,
    check_known,
    free_of_seats,
    paused,
    resume_without_dice,
)
from dicegames._engine.games.wrapping import call, is_in_wrapper, moved_from, noted, passed_in

S = TypeVar("S", bound=BaseState)
T = TypeVar("T")


class _NoDice:
    """The source of dice when ``new`` was given none. It raises only if the game rolls."""

    def roll(self, sides: int, ply: int, index: int, /) -> NoReturn:
        raise not_dice(None)


class _Last(Generic[S]):
    """What a game's last calls found. Calls of ``legal_actions`` and ``step`` usually alternate.

    Each attribute is replaced as a whole, so threads may share it.

    Attributes:
        asked: The last state given to ``legal_actions``, the same as admitted, and its actions.
        made: The last state that ``step`` made, and the referee that still holds it. That referee
            can list the actions, unless a house rule has its own ``actions``.
    """

    def __init__(self) -> None:
        self.asked: tuple[object, S, Legal] = self, cast("S", None), ()
        self.made: tuple[object, Referee] = self, Referee()


@attrs.frozen(repr=False)
class Refereed(Variant[S, A, E]):
    """A game whose pure functions each run a new referee.

    A base game has no ``base``. ``house_rules`` includes those of the base.
    """

    _kit: Kit
    name: str
    base: AnyGame | None = None
    house_rules: tuple[type, ...] = ()
    version: int = 1
    payoff: str = "win"
    merge: bool = False
    _defaults: object = None
    _token: bytes = attrs.field(eq=False, factory=new_token)

    _stack: Stack = attrs.field(init=False, eq=False)
    _runner: Runner = attrs.field(init=False, eq=False)
    _mark: Mark | None = attrs.field(init=False, eq=False)
    _last: _Last[S] = attrs.field(init=False, eq=False, factory=_Last)

    def __attrs_post_init__(self) -> None:
        stack = Stack(self._kit, self.house_rules)
        mark = stack.mark(self.name, self.version, versions_of(self.base)) if stack.rules else None
        for name, part in {"_stack": stack, "_runner": Runner(stack), "_mark": mark}.items():
            object.__setattr__(self, name, part)

    @property
    def _refereed(self) -> "Refereed[S, A, E]":
        return self

    def new(self, rules: object = None, rng: Rng | None = None, **by_hand: object) -> S:
        """Start a game."""
        kit, runner = self._kit, self._runner
        blank, deal = kit.opening(check_rules(rules, self._defaults or kit.rules), **by_hand)
        if rng is not None:
            check_rng(rng)
        blank = evolve_unchecked(blank, variant=self._mark, _sound=True, _game=self)
        if self._stack.rules:
            check_declared(blank, self._stack)
        if self._stack.has_secrets:
            # All seats see by_hand. So it holds the value of first, but only the other names.
            names = sorted(name for name in blank._by_hand() if by_hand.get(name) is not None)
            given = tuple((name, blank.to_move if name == "first" else None) for name in names)
            blank = evolve_unchecked(blank, by_hand=given)

        def set_up() -> S:
            referee = runner.open(blank, _NoDice() if rng is None else rng, [])
            referee._ply = -1
            if deal:
                deal(referee)
            referee.set_up()
            referee._ply, referee._postponed = 0, free_of_seats(referee._postponed)
            if referee.over:
                referee._close()
            return cast("S", runner.freeze(referee, blank))

        state = self._run(blank, set_up)
        if kit.seats:
            check_actions(self.every_action(state) or self.legal_actions(state))
        return noted(state) if self._mark else state

    def legal_actions(self, state: S) -> tuple[A, ...]:
        """List the actions that the seat to move may take."""
        made, referee = self._last.made
        own = state if state is made else self._admitted(state)
        legal: Legal
        if own.question is not None:
            legal = tuple([Answer(own.question.name, value) for value in own.question.answers])
        elif own.over:
            legal = ()
        elif state is made:
            legal = tuple(referee.actions())
        else:
            legal = self._run(own, _listed, self._runner.open(own).actions)
        self._last.asked = state, own, legal
        return legal

    def every_action(self, state: S) -> tuple[A, ...]:
        """List every action that can ever be legal."""
        own, questions = self._admitted(state), self._stack.questions.items()
        # It needs dice, because it calls deck or stock, in which a house rule may roll.
        listed = self._run(own, _listed, self._runner.open(own, Seeded(0), []).every_action)
        answers = [Answer(name, each) for name, it in questions for each in it.answers.values()]
        return listed + tuple(answers)

    def step(self, state: S, action: A, rng: Rng) -> tuple[S, tuple[E, ...]]:
        """Make one move for the seat that is to move."""
        given, own, legal = self._last.asked
        if given is not state:
            own = self._admitted(state)
            legal = self.legal_actions(own)
        if not is_among(action, legal):
            raise self._refusal(own, action, legal)
        if type(rng) is not Seeded:
            check_rng(rng)
        events: list[Any] = []
        if not self._stack.rules:
            return self._move(own, action, rng, events), tuple(events)
        if self._stack.has_secrets or self._stack.hides:
            _check_not_hidden(own)
        if (starts := moved_from.get()) is not None:
            starts.append(own)
        return noted(self._run(own, self._move, own, action, rng, events)), tuple(events)

    def _move(self, state: S, action: object, rng: Rng, events: list[object]) -> S:
        runner = self._runner
        if state.question is not None:
            return answered(runner, state, state.question, cast("Answer", action), rng, events)
        referee = runner.open(state, rng, events)
        referee.act(action)
        after = runner.finish(referee, state)
        if self._stack.has_plain_actions:
            self._last.made = after, referee
        return after

    def resign(self, state: S, seat: SupportsIndex) -> tuple[S, tuple[E, ...]]:
        """Let a seat resign."""
        own = self._admitted(state)
        leaving = check_int("seat", seat, 0, own.seats - 1)
        if own.over:
            raise IllegalActionError(f"Seat {seat} cannot resign: the game is over.", reason="over")
        if not own._is_playing(leaving):
            message = f"Seat {seat} cannot resign: it has finished or resigned already."
            raise IllegalActionError(message, reason="not_playing")
        _check_not_hidden(own)
        events: list[Any] = [Resigned(leaving)]

        def resign() -> S:
            before, question = evolve_unchecked(own, to_move=leaving, question=None), own.question
            referee = self._runner.open(before, NoDiceToResign(), events)
            referee.to_move = question.mover if question else own.to_move
            if self._kit.seats:  # Whatever an override does, the seat leaves and cannot win.
                referee._take_out(leaving)
            referee.resign(leaving)
            if question:
                resume_without_dice(referee, all_waiting(question, own.to_move), self._stack)
            return self._runner.finish(referee, before)

        return noted(self._run(own, resign)), tuple(events)

    def view(self, state: S, seat: int | None = None) -> S:
        """Remove from a state what one seat may not know."""
        own = self._admitted(state)
        return cast("S", self._run(own, self._runner.view, own, check_seat(own, seat)))

    def _classes(self) -> tuple[type, object]:
        return self._kit.state, self._defaults or self._kit.rules

    def _refusal(self, state: S, action: object, legal: Legal) -> DiceGamesError:
        return refereed_refusal(self._kit, self._admitted(state), action, legal, self.every_action)

    def _run(self, state: S, function: Callable[..., T], *args: object) -> T:
        """Call a function that runs rules on a state. Turn their mistakes into our errors."""
        stack = self._stack
        stack.constants.note()
        try:
            result = function(*args)
            stack.constants.check()
        except MismatchError as mismatch:
            raise blame(mismatch, stack.rules, stack.beneath) from None
        except DiceGamesError:
            raise
        except Exception as error:
            if holds_hidden(state):
                raise InvalidArgumentError("This view lacks a secret that a rule reads.") from error
            if state._doubted:
                raise InvalidRulesError(
                    f"A rule of {show(self.name)} raised {type(error).__name__}. The state comes "
                    "from a save or was made by hand, so a memory in it may be damaged."
                ) from error
            raise
        return result

    def _admitted(self, state: S) -> S:
        """Check a state from outside, once. The result is kept on the state and its successors."""
        if type(state) is self._kit.state and state._game is self and state.variant is self._mark:
            return state
        if is_in_wrapper():
            state = passed_in(state)
        check_sound(state, self._kit.state)
        own, stack = marked(state, self._mark, self.name), self._stack
        if own._game is self:
            return own
        if stack.rules:
            check_declared(own, stack)
        is_doubted = bool(own.question or (stack.memories and without_notes(own.extra)))
        if question := own.question:
            check_known(own, question, stack)
            # The declaration says whether a question is secret, whatever the state says.
            fields = paused(all_waiting(question, own.to_move), question.mover, stack)
            own = evolve_unchecked(own, **fields, _game=self, _doubted=True)
            if not holds_hidden(own):
                # With a list of its own, so that no wrapper takes a trial's state for its result.
                call([], try_answers, self, own, question)
        if own is state or own == state:
            remember(state, _game=self, _doubted=is_doubted)
        return own if own is state else evolve_unchecked(own, _game=self, _doubted=is_doubted)


def _check_not_hidden(state: BaseState) -> None:
    if holds_hidden(state):
        raise InvalidArgumentError(
            "This view holds HIDDEN, so no move can be made from it. Call step with the full "
            "state, or one of the states of record.view(seat).beliefs()."
        )


def _listed(actions: Callable[[], Iterable[object]]) -> Legal:
    """Call a referee's method that lists actions. If it is a generator, its code runs here."""
    return tuple(actions())
