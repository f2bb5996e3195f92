"""The rulebook of a game with house rules. It stores their memories, and checks what they do."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from operator import itemgetter
from random import Random
from typing import Any, TypeVar

from dicegames._core.errors import DiceGamesError, InvalidRulesError
from dicegames._core.extras import is_hashable, pairs_in
from dicegames._core.fields import Check, MismatchError, annotations, checker
from dicegames._core.guards import not_our_question
from dicegames._core.messages import printable, show
from dicegames._core.protocols import Rng
from dicegames._core.questions import Answer, Answered, Question, declaration_of, typed
from dicegames._core.referee import ONLOOKER, AnyReferee, BaseReferee
from dicegames._core.rulebook import F, Legal, Rulebook, S
from dicegames._core.seeded import Seeded
from dicegames._core.states import check_playable
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.arguments import takes
from dicegames._engine.builtin import BuiltIn
from dicegames._engine.games.members import members, names_of
from dicegames._engine.games.memory import Memory
from dicegames._engine.games.mistakes import READ_ONLY, blame, near_misses
from dicegames._engine.games.option import Option
from dicegames._engine.games.stack import stack
from dicegames._engine.games.waiting import (
    GO_ON,
    all_waiting,
    copy_of,
    is_known,
    paused,
    resume,
    resume_without_dice,
)

T = TypeVar("T")

MOVES_IN_A_TRIAL = 100

_answer = lru_cache(maxsize=4096, typed=True)(Answer)


class House(Rulebook[S, F]):
    """A built-in game under house rules. Its functions turn a rule's mistake into a clear error.

    It marks each state that it has made or checked as its own, and does not check that again.
    """

    def __init__(self, base: BuiltIn, rules: tuple[type, ...]) -> None:
        plain = base.rulebook
        referee = stack(base, rules)
        declared = [pair for rule in rules for pair in members(rule, plain.referee).items()]
        self.memories = {name: each for name, each in declared if isinstance(each, Memory)}
        self._defaults = {(name, each.default) for name, each in self.memories.items()}
        self.options = {name: each for name, each in declared if isinstance(each, Option)}
        self.questions = {
            name: found for name, _ in declared if (found := declaration_of(getattr(referee, name)))
        }
        self._askable = self.questions | GO_ON if self.questions else {}
        super().__init__(referee, plain.state, plain.actions, plain.explain, plain.conclude)
        self.base, self.plain, self.rules = base, plain, rules
        state: type = plain.state
        self._checks = [each for each in _checks(state) if _is_slot(referee, each[0])]
        self._has_parts = referee._parts is not BaseReferee._parts  # type: ignore[attr-defined]
        self.ask_for_actions = self._actions
        self.near_misses = list(near_misses(rules, plain.referee))
        # If no house rule overrides actions or hide, the base's method is called, which needs no
        # new referee and no checks.
        self._plain_actions = self.referee.actions is plain.referee.actions
        self.plain_view = self.referee.hide is plain.referee.hide

    def new(self, blank: S, rng: Rng | None, lay_table: Callable[[F], None]) -> S:
        return self._blaming(super().new, evolve_unchecked(blank), rng, lay_table)

    def every_action(self, state: S) -> Legal:
        questions = self.questions.items()
        answers = [
            Answer(name, each) for name, asked in questions for each in asked.answers.values()
        ]
        return (*self._blaming(super().every_action, state), *answers)

    def step(self, state: S, action: object, rng: Rng) -> tuple[S, tuple[Any, ...]]:
        try:
            return Rulebook.step(self, state, action, rng)
        except MismatchError as mismatch:
            raise blame(mismatch, self.rules, self.plain.referee) from None

    def resign(self, state: S, seat: object) -> tuple[S, tuple[Any, ...]]:
        return self._blaming(super().resign, state, seat)

    def let_resign(self, referee: F, seat: int, state: S) -> None:
        kind = type(referee) if _overrides_resign(referee, seat) else self.plain.referee
        kind.resign(referee, seat)
        if state.question is not None:
            has_left = seat in getattr(referee, "__resigned__", ())
            waiting = [each for each in all_waiting(state) if not (has_left and each.seat == seat)]
            resume_without_dice(referee, tuple(waiting))

    def view(self, state: S, seat: int | None) -> S:
        return self._blaming(self.base.game.view if self.plain_view else super().view, state, seat)

    def _blaming(self, function: Callable[..., T], *args: object) -> T:
        try:
            return function(*args)
        except MismatchError as mismatch:
            raise blame(mismatch, self.rules, self.plain.referee) from None

    def kinds(self, state: S, legal: Legal) -> tuple[type, ...]:
        return tuple(dict.fromkeys(map(type, (*self.every_action(state), *legal))))

    def _actions(self, state: S) -> Sequence[object]:
        if not self._plain_actions:
            return self._blaming(self.open(state).actions)
        if state._house is not self:
            self._admit(state)
        return self.plain.ask_for_actions(state)

    def answers(self, state: S, question: Question) -> Legal:
        if state._house is not self:
            self._admit(state)
        return tuple([_answer(question.name, value) for value in question.answers])

    def answer(
        self, state: S, question: Question, action: Answer, rng: Rng, events: list[object]
    ) -> S:
        before = evolve_unchecked(state, question=None)
        referee, name = self.open(before, rng, events), question.name
        referee.to_move = question.mover
        events.append(Answered(state.to_move, name, None if question.secret else action.value))
        if name in self.questions:
            value = self.questions[name].answers[typed(action.value)]
            getattr(referee, name)(value, *question.args)
        resume(referee, question.waiting)
        return self.finish(referee, before)

    def open(self, state: S, rng: Rng = ONLOOKER, events: list[object] = ONLOOKER) -> F:
        if state._house is not self:
            self._admit(state)
        referee = Rulebook.open(self, state, rng, events)
        if state.extra and self.memories:
            referee.__dict__.update(state.extra)  # type: ignore[call-overload]
        return referee

    def freeze(self, referee: F, before: S) -> S:
        """Make the next state, and check every attribute that a house rule may have set."""
        after = Rulebook.freeze(self, referee, before)
        old, new = before.__dict__, after.__dict__
        if referee.rules is not before.rules or referee.seat != before.to_move:
            raise MismatchError(READ_ONLY, "seat" if referee.rules is before.rules else "rules")
        if referee.__dict__:
            new["extra"] = self._remembered(referee.__dict__, before.extra)
        for name, parts in referee._parts().items() if self._has_parts else ():
            for number, part in enumerate(parts):
                if part.__dict__:
                    raise _stray(f"{name}[{number}].{next(iter(part.__dict__))}")
                if new[name][number] is not old[name][number]:
                    _check_part(f"{name}[{number}].", old[name][number], new[name][number])
        _check_changes(self._checks, old, new)
        if referee.__waiting__ and not referee.over:
            new |= paused(referee, self._askable)
        check_playable(after)
        return after

    def _admit(self, state: Any) -> None:
        """Raise for a state whose options, memories or question belong to other house rules."""
        for name, value in state.rules.extra if self.options else ():
            if name not in self.options:
                raise InvalidRulesError(
                    f"The rules have the option {show(name)}, which the house rules "
                    f"{names_of(self.rules)} lack. Theirs are: {', '.join(self.options)}."
                )
            self.options[name]._checked(value)
        pairs = pairs_in(state.extra) if self.memories else {}
        # A front end may keep its own data in extra, under a name that is not an identifier.
        if pairs is None or any(map(str.isidentifier, pairs.keys() - self.memories.keys())):
            raise InvalidRulesError(
                f"extra={show(state.extra)} is foreign to the house rules {names_of(self.rules)}, "
                f"which keep their memories there: {', '.join(self.memories)}. Start from this "
                "variant's own new, and keep other data in a Memory too."
            )
        if state.question is not None:
            self._admit_question(evolve_unchecked(state, _house=self), state.question)
        state.__dict__["_house"] = self

    def _admit_question(self, state: S, question: Question) -> None:
        """Check that the game can go on from an open question, by trying each answer.

        The state may come from a save, which can hold any method names and arguments.
        """
        if question.name not in self._askable:
            raise not_our_question(question)
        for item in all_waiting(state):
            if not is_known(item, self.referee, self.plain.referee, self._askable):
                raise InvalidRulesError(
                    f"The open question holds {show(item.name)} with the answers "
                    f"{show(item.answers)}, which {names_of(self.rules)} cannot have left there."
                )
        try:
            for action in self.legal_actions(state):
                after = self.step(state, action, Seeded(0))[0]
                after = self._answering(after, len(question.waiting), itemgetter(0))
            # A question may repeat, as a shop's does. So go on until the waiting calls have run.
            if question.waiting:
                self._answering(after, MOVES_IN_A_TRIAL, Random(0).choice)
        except Exception as error:
            raise InvalidRulesError(
                f"The game cannot go on from the open question {show(question.name)}: a trial of "
                f"its answers raised {type(error).__name__}: {printable(str(error))}"
            ) from error

    def _answering(self, state: S, moves: int, choose: Callable[[Legal], object]) -> S:
        """Answer questions until none is open, for at most this many moves."""
        for _ in range(moves):
            if state.question is None:
                break
            state = self.step(state, choose(self.legal_actions(state)), Seeded(0))[0]
        return state

    def _remembered(self, attributes: dict[str, object], before: Any) -> object:
        """Turn the attributes that the rules added to a referee into an ``extra``."""
        if not attributes.keys() <= self.memories.keys():
            notes = dict(before or ()) if self.memories else {}
            for name in attributes.keys() - self.memories.keys() - notes.keys():
                raise _stray(name)
        try:
            return tuple(sorted(attributes.items() - self._defaults)) or None
        except TypeError:
            name, value = next(pair for pair in attributes.items() if not is_hashable(pair))
            raise MismatchError(
                f"is a Memory, so it needs a tuple, not {show(value)}", name
            ) from None


def _overrides_resign(referee: AnyReferee, seat: int) -> bool:
    """Return whether ``resign`` lets a seat resign. An older rule may use the name otherwise."""
    method = getattr(referee, "resign", None)
    if method is None or not takes(method, 1):
        return False
    with suppress(ValueError):  # Some built-in functions have no signature.
        if "seat" in inspect.signature(method).parameters:
            return True
    trial = copy_of(referee)
    try:
        trial.resign(seat)
    except (MismatchError, DiceGamesError):
        return True  # The real call raises this again, as a mistake of the house rule.
    except Exception:
        return False
    return bool(trial.over or trial.__waiting__ or seat in getattr(trial, "__resigned__", ()))


def _stray(path: str) -> MismatchError:
    return MismatchError(
        "was set, but is no attribute of the game. To keep a value from step to step, declare a "
        "Memory in the class",
        path,
    )


def _is_slot(referee: type, name: str) -> bool:
    return inspect.ismemberdescriptor(getattr(referee, name, None))


def _check_part(path: str, old: object, new: object) -> None:
    kind: type = type(old)
    try:
        _check_changes(_checks(kind), old.__dict__, new.__dict__)
    except MismatchError as mismatch:
        raise mismatch.under(path) from None


def _check_changes(
    checks: list[tuple[str, Check]], old: dict[str, object], new: dict[str, object]
) -> None:
    try:
        for name, check in checks:
            if new[name] is not old[name]:
                new[name] = check(new[name])
    except MismatchError as mismatch:
        raise mismatch.under(name) from None


@cache
def _checks(kind: type) -> list[tuple[str, Check]]:
    return [(name, checker(annotation)) for name, annotation in annotations(kind).items()]
