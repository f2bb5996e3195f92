"""The move that answers a question, and the check that a secret answer stays secret."""

from typing import TypeVar

import attrs

from dicegames._core.fields import MismatchError
from dicegames._core.protocols import Rng
from dicegames._core.questions import NOBODY, Answer, Answered, Question, Value, Waiting, typed
from dicegames._core.referee import Referee
from dicegames._core.rolling import KeptDice, is_replay
from dicegames._core.states import BaseState
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.games.runner import Runner
from dicegames._engine.games.waiting import all_waiting, resume

S = TypeVar("S", bound=BaseState)

_LEAKS = (
    "is a secret question, but another seat could tell its answer from {}. Keep the answer in a "
    "secret memory, such as PerSeat(0, secret=True). To act on it in the open, pass a method "
    "to then"
)


def answered(
    runner: Runner, state: S, question: Question, action: Answer, rng: Rng, events: list[object]
) -> S:
    """Return the state after a legal answer."""
    before = evolve_unchecked(state, question=None)
    events.append(Answered(state.to_move, question.name, None if question.secret else action.value))
    kept = KeptDice(rng) if question.secret and not is_replay(rng) else None
    referee = runner.open(before, kept or rng, events)
    _call(runner, referee, question, action.value)
    if kept:
        _check_secret(runner, before, question, kept.again())
    resume(referee, question.waiting)
    return runner.finish(referee, before)


def _call(runner: Runner, referee: Referee, question: Question, answer: Value) -> None:
    referee.to_move = question.mover
    if declaration := runner.stack.questions.get(question.name):
        referee._keeper = referee.seat if question.secret else None
        getattr(referee, question.name)(declaration.answers[typed(answer)], *question.args)
        referee._keeper = None
    if question.seen_by is not None and question.args:
        referee._postponed = tuple(_passed_on(question, each) for each in referee._postponed)


def _passed_on(question: Question, item: Waiting) -> Waiting:
    """Keep a question's hidden arguments hidden in a call or a question that its method made."""
    if item.seen_by is not None:
        return item if item.seen_by == question.seen_by else attrs.evolve(item, seen_by=NOBODY)
    is_another_question = item.answers and item.name != question.name
    return item if is_another_question else attrs.evolve(item, seen_by=question.seen_by)


def _check_secret(runner: Runner, before: BaseState, question: Question, dice: Rng) -> None:
    """Raise if another seat would see a difference between two answers."""
    others = [seat for seat in (None, *range(before.seats)) if seat != before.to_move]
    seen = []
    for answer in question.answers:
        events: list[object] = []
        referee = runner.open(before, dice, events)
        vars(referee)["then"] = lambda method, *args: None  # Those calls act in the open.
        _call(runner, referee, question, answer)
        del vars(referee)["then"]
        # The move is not complete, which a state allows only while a question is open.
        referee._postponed += all_waiting(question, before.to_move)[:1]
        after = runner.freeze(referee, before)
        seen.append((events, [runner.view(after, seat) for seat in others]))
        if seen[-1] != seen[0]:
            where = "its view" if events == seen[0][0] else "the events"
            raise MismatchError(_LEAKS.format(where), question.name)
