"""How a move stops for a question, and goes on after the answer."""

from copy import deepcopy
from typing import NoReturn

import attrs

from dicegames._core.errors import InvalidRulesError
from dicegames._core.fields import MismatchError
from dicegames._core.messages import show
from dicegames._core.questions import Declaration, Question, Waiting, typed
from dicegames._core.referee import Referee, may_wait
from dicegames._core.states import BaseState
from dicegames._engine.games.members import names_of
from dicegames._engine.games.mistakes import READ_ONLY
from dicegames._engine.games.stack import Stack

# The built-in question that `resume_without_dice` asks. Its name is a Python keyword, so no house
# rule can have a method of that name.
_GO_ON = {"continue": Declaration({typed("roll"): "roll"}, "Roll to finish your move.", False)}


class _RollWhileResigningError(MismatchError):
    """A rule tried to roll during a resignation, which has no dice."""


class NoDiceToResign:
    """The source of dice of a resignation."""

    def roll(self, sides: int, ply: int, index: int, /) -> NoReturn:
        """Raise, since a resignation has no dice."""
        raise _RollWhileResigningError("cannot be called while a seat resigns", "roll")


def declared(name: str, stack: Stack) -> Declaration | None:
    """Return the declaration of a question that a game can ask."""
    return stack.questions.get(name) or (_GO_ON.get(name) if stack.questions else None)


def all_waiting(question: Question, seat: int) -> tuple[Waiting, ...]:
    """Return the question that is open for a seat, and then all that waits for its answer."""
    first = Waiting(question.name, seat, question.args, question.answers, question.seen_by)
    return first, *question.waiting


def paused(waiting: tuple[Waiting, ...], mover: int, stack: Stack) -> dict[str, object]:
    """Return the fields of a state in which the first of the waiting questions is open."""
    first = waiting[0]
    declaration = stack.questions.get(first.name) or _GO_ON[first.name]
    question = Question(
        name=first.name,
        answers=first.answers,
        prompt=declaration.prompt_for(first.args),
        secret=declaration.secret,
        args=first.args,
        mover=mover,
        waiting=waiting[1:],
        seen_by=first.seen_by,
    )
    return {"question": question, "to_move": first.seat}


def free_of_seats(waiting: tuple[Waiting, ...]) -> tuple[Waiting, ...]:
    """Mark waiting calls as part of ``set_up``, so that no resignation drops them."""
    return tuple(each if each.answers else attrs.evolve(each, of_set_up=True) for each in waiting)


def _is_a_call_next(referee: Referee, waiting: tuple[Waiting, ...]) -> bool:
    """Return whether the move goes on with a waiting call, and not with a question or the end."""
    return bool(waiting) and not (referee.over or referee._postponed or waiting[0].answers)


def resume(referee: Referee, waiting: tuple[Waiting, ...]) -> None:
    """Make the waiting calls, up to the next question.

    If a call opens a question or postpones another call, that comes before those still waiting.
    """
    seat = referee.seat
    while _is_a_call_next(referee, waiting):
        call, waiting = waiting[0], waiting[1:]
        referee.seat = call.seat
        getattr(referee, call.name)(*call.args)
        if referee.seat != call.seat:
            raise MismatchError(READ_ONLY, "seat")
        referee.seat = seat
        if call.of_set_up:
            referee._postponed = free_of_seats(referee._postponed)
    referee._postponed += waiting


def resume_without_dice(referee: Referee, waiting: tuple[Waiting, ...], stack: Stack) -> None:
    """Go on with a move after a resignation, without the part of any seat that has left.

    Calls that need a roll keep waiting behind a question whose only answer is "roll", and so run
    in the next move, which has dice. In a game with secret memories, all calls wait in this way.
    Otherwise the question would show that a call needs a roll, which may depend on a secret.
    """
    waiting = tuple(it for it in waiting if it.of_set_up or it.seat not in referee._seats_gone)
    if _is_a_call_next(referee, waiting) and (stack.secrets or _needs_dice(referee, waiting)):
        seats = waiting[0].seat, *range(referee._seat_total)
        seat = next(each for each in seats if each not in referee._seats_gone)
        waiting = Waiting("continue", seat, (), ("roll",)), *waiting
    resume(referee, waiting)


def _needs_dice(referee: Referee, waiting: tuple[Waiting, ...]) -> bool:
    try:
        resume(deepcopy(referee, {id(referee.rules): referee.rules}), waiting)
    except _RollWhileResigningError:
        return True
    return False


def check_known(state: BaseState, question: Question, stack: Stack) -> None:
    """Raise unless the house rules can have left all that waits. A save may hold any name."""
    if not declared(question.name, stack):
        raise InvalidRulesError(
            f"The question {show(question.name)} is open, and no house rule of this game asks it. "
            "Use the variant that the state comes from."
        )
    for item in all_waiting(question, state.to_move):
        declaration, offered = declared(item.name, stack), {*map(typed, item.answers)}
        if item.answers:
            is_known = declaration and len(offered & {*declaration.answers}) == len(item.answers)
        else:
            is_a_method = callable(getattr(stack.referee, item.name, None))
            is_known = is_a_method and may_wait(item.name) and not declaration
        if not is_known:
            raise InvalidRulesError(
                f"The open question holds {show(item.name)} with answers or arguments that "
                f"{names_of(stack.rules)} cannot have left there."
            )
