"""How a move stops for a question, and goes on after the answer."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from dicegames._core.fields import MismatchError
from dicegames._core.questions import Declaration, Question, Waiting, typed
from dicegames._core.referee import AnyReferee, may_wait
from dicegames._core.rulebook import RollWhileResigningError
from dicegames._engine.games.mistakes import READ_ONLY

# The prefix of a built-in referee's private methods, such as __end_move, after name mangling.
_OF_A_BASE = "_Referee__"
# The built-in question that `resume_without_dice` asks. Its name is a Python keyword, so no house
# rule can have a method of that name.
GO_ON = {"continue": Declaration({typed("roll"): "roll"}, "Roll to finish your move.", False)}


def all_waiting(state: Any) -> tuple[Waiting, ...]:
    """Return the open question of a state, and then the questions and calls that wait for it."""
    question = state.question
    return Waiting(question.name, state.to_move, question.args, question.answers), *question.waiting


def paused(referee: AnyReferee, questions: Mapping[str, Declaration]) -> dict[str, object]:
    """Return the fields of a state in which the first waiting question is open."""
    first, *rest = referee.__waiting__
    _, prompt, secret = questions[first.name]
    question = Question(
        name=first.name,
        answers=first.answers,
        prompt=prompt,
        secret=secret,
        args=first.args,
        mover=referee.to_move,
        waiting=tuple(rest),
    )
    return {"question": question, "to_move": first.seat}


def resume(referee: AnyReferee, waiting: tuple[Waiting, ...]) -> None:
    """Make the waiting calls, up to the next question.

    If a call opens a question or postpones another call, that comes before those still waiting.
    """
    seat = referee.seat
    while waiting and not (referee.over or referee.__waiting__ or waiting[0].answers):
        call, waiting = waiting[0], waiting[1:]
        referee.seat = call.seat
        getattr(referee, call.name)(*call.args)
        if referee.seat != call.seat:
            raise MismatchError(READ_ONLY, "seat")
        referee.seat = seat
    referee.__waiting__ += waiting


def copy_of(referee: AnyReferee) -> AnyReferee:
    """Return a referee on which a call can be tried, with no effect on this one."""
    return deepcopy(referee, {id(referee.rules): referee.rules})


def resume_without_dice(referee: AnyReferee, waiting: tuple[Waiting, ...]) -> None:
    """Make the waiting calls after a resignation, which has no dice.

    They are tried on a copy first. If they need a roll, they keep waiting behind a question whose
    only answer is "roll", and so run in the next move, which has dice.
    """
    trial = copy_of(referee)
    try:
        resume(trial, waiting)
    except RollWhileResigningError:
        waiting = Waiting("continue", waiting[0].seat, (), ("roll",)), *waiting
    resume(referee, waiting)


def is_known(
    item: Waiting, referee: Any, plain: type, questions: Mapping[str, Declaration]
) -> bool:
    """Return whether these house rules can have made a waiting item. A save may hold any name."""
    if item.answers:
        offered = set(map(typed, item.answers))
        declared = questions[item.name].answers.keys() if item.name in questions else set()
        return len(offered) == len(item.answers) and offered <= declared
    if item.name.startswith(_OF_A_BASE):
        return item.name in vars(plain)
    is_method = may_wait(item.name) and callable(getattr(referee, item.name, None))
    return is_method and item.name not in questions
