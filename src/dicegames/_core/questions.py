"""Questions that a house rule asks, their answers, and the calls that wait for them."""

import inspect
import re
from collections.abc import Callable
from typing import Annotated, Any, Concatenate, NamedTuple, TypeAlias, TypeVar, final

import attrs

from dicegames._core.errors import DiceGamesError, InvalidActionError, InvalidArgumentError
from dicegames._core.fields import Free, MismatchError, Range, checker
from dicegames._core.integrations import Saved
from dicegames._core.messages import show
from dicegames._core.reprs import PrintsItsRepr
from dicegames._core.shared import check_action_fields, check_event_fields

Value: TypeAlias = str | int | bool
_Seat = Annotated[int, Range(0)]
NOBODY = -1  # The ``seen_by`` of arguments that may hold the secrets of two seats.
_Seer = Annotated[int, Range(NOBODY)]
_Method = TypeVar("_Method", bound=Callable[Concatenate[Any, Any, ...], None])


def plain_value(value: object, error: type[DiceGamesError] = InvalidActionError) -> Value:
    """Return an answer as a state stores it: a member of an enum becomes a plain str."""
    if isinstance(value, str | bool):
        return str(value) if isinstance(value, str) else value
    try:
        return int(checker(int)(value))
    except MismatchError:
        raise error(f"An answer must be a str, an int or a bool, not {show(value)}.") from None


def typed(value: object) -> object:
    """Return a key for comparing answers. In Python ``True == 1``, but as answers they differ."""
    return isinstance(value, bool), value


def _value(value: Value) -> Value:
    return plain_value(value)


def _value_or_none(value: Value | None) -> Value | None:
    return None if value is None else plain_value(value, InvalidArgumentError)


def _values(values: tuple[Value, ...]) -> tuple[Value, ...]:
    return tuple(plain_value(value, InvalidArgumentError) for value in _arguments(values))


def _arguments(values: tuple[object, ...]) -> tuple[object, ...]:
    try:
        return tuple(checker(tuple[object, ...])(values))
    except MismatchError as mismatch:
        raise InvalidArgumentError(str(mismatch.under("args and answers"))) from None


@final
@attrs.frozen(field_transformer=check_action_fields)
class Answer(Saved):
    """The action of answering a house rule's question. Its text has the form ``ladder:climb``.

    Attributes:
        question: The name of the question, which is the name of the house rule's method.
        value: One of its answers: a str, an int or a bool.
    """

    question: str
    value: Annotated[Value, Free] = attrs.field(converter=_value, eq=typed)

    def __str__(self) -> str:
        return f"{self.question}:{self.value}"


@attrs.frozen(field_transformer=check_event_fields)
class Answered(Saved):
    """A seat answered a question. This is the first event of that move.

    Attributes:
        seat: The seat that answered.
        question: The name of the question.
        value: The answer, or ``None`` if the question is secret.
    """

    seat: int
    question: str
    value: Annotated[Value | None, Free] = attrs.field(converter=_value_or_none, eq=typed)


@final
@attrs.frozen(repr=False, field_transformer=check_event_fields)
class Waiting(PrintsItsRepr):
    """A question that is not yet open, or a call that waits until earlier ones are answered.

    Attributes:
        name: The name of the referee's method.
        seat: The seat that is asked, or whose move the call continues.
        args: The method's arguments. For a question, they come after the answer.
        answers: The answers that a question offers. For a call, this is empty.
        seen_by: The only seat that may see ``args``: -1 for no seat, and ``None`` for no limit.
        of_set_up: Whether it is a call of ``set_up``, which no resignation drops.
    """

    name: str
    seat: _Seat
    args: Annotated[tuple[object, ...], Free] = attrs.field(converter=_arguments)
    answers: Annotated[tuple[Value, ...], Free] = attrs.field(default=(), converter=_values)
    seen_by: _Seer | None = attrs.field(default=None, eq=False)
    of_set_up: bool = attrs.field(default=False, eq=False)

    def __repr__(self) -> str:
        return f"<{self.name!r} for seat {self.seat}>"


@final
@attrs.frozen(kw_only=True, repr=False, field_transformer=check_event_fields)
class Question(PrintsItsRepr):
    """The open question, which the seat ``to_move`` must answer. It is ``state.question``.

    Attributes:
        name: The name of the house rule's method.
        answers: The answers that may be given now. For a secret question, the views of the other
            seats have all that it declares.
        prompt: The first line of the method's docstring, with its arguments filled in.
        secret: Whether the answer is kept from the other seats.
        args: The arguments that the method gets after the answer.
        mover: The seat that was to move before the question opened.
        waiting: The questions and calls that follow the answer, in order.
        seen_by: The only seat that may see ``args``: -1 for no seat, and ``None`` for no limit.
    """

    name: str
    answers: Annotated[tuple[Value, ...], Free] = attrs.field(converter=_values)
    prompt: str = attrs.field(eq=False)
    secret: bool
    args: Annotated[tuple[Any, ...], Free] = attrs.field(converter=_arguments)
    mover: _Seat
    waiting: tuple[Waiting, ...]
    seen_by: _Seer | None = attrs.field(default=None, eq=False)

    def __repr__(self) -> str:
        answers = "" if self.secret else f", answers={self.answers!r}"
        args = "" if self.secret or self.seen_by is not None else f", args={self.args!r}"
        return f"Question(name={self.name!r}{answers}{args}, waiting={self.waiting!r})"


class Declaration(NamedTuple):
    """What the decorator `question` stores on a method."""

    answers: dict[object, Value]  # Each answer as the house rule wrote it, under its `typed` key.
    prompt: str
    secret: bool
    parameters: tuple[str, ...] = ()  # The names of the method's arguments after the answer.

    def prompt_for(self, args: tuple[object, ...]) -> str:
        """Return the prompt, with each ``{name}`` of an argument replaced by its value."""
        if "{" not in self.prompt:
            return self.prompt
        values = dict(zip(self.parameters, map(_in_words, args), strict=False))
        return re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), self.prompt)


def _in_words(value: object) -> str:
    return ", ".join(map(_in_words, value)) if isinstance(value, tuple) else str(value)


def declaration_of(method: object) -> Declaration | None:
    return getattr(method, "_dicegames_question", None)


def question(*answers: Value, secret: bool = False) -> Callable[[_Method], _Method]:
    """Mark a method of a house rule as a question, which ``Referee.ask`` can then open.

    The first line of the method's docstring is the prompt. The method is called with the answer,
    and then the ``args`` of ``ask``. While it runs, ``self.seat`` is the seat that answered. The
    prompt may name those arguments, as in ``Keep the {face}?``.

    Args:
        *answers: Every answer that can ever be given. Each is a str, an int or a bool.
        secret: Whether to keep the answer, the ``args`` and the offered answers from the other
            seats. The method may then change only what they cannot see, such as a secret memory. To
            act on the answer in the open, it passes another method to ``then``.

    Returns:
        A decorator, which returns the method itself.

    Raises:
        InvalidArgumentError: No answer is given, an answer has another type, or two answers have
            the same text when letter case is ignored.

    Example:
        >>> from dicegames import Answer, Dice, Roll, question, tower, variant
        >>> class OptionalLadder(tower.Referee):
        ...     def land(self):
        ...         if self.cells[self.seat] in dict(self.rules.board.ladders):
        ...             self.ask(self.ladder)
        ...         else:
        ...             super().land()
        ...
        ...     @question("climb", "stay")
        ...     def ladder(self, answer):
        ...         '''Will you take the ladder?'''
        ...         if answer == "climb":
        ...             super().land()
        >>> game = variant(tower, OptionalLadder, name="optional")
        >>> state, _ = game.step(game.new(), Roll(), Dice(3))
        >>> state.question.prompt, state.question.answers
        ('Will you take the ladder?', ('climb', 'stay'))
        >>> state, _ = game.step(state, Answer("ladder", "climb"), Dice())
        >>> state.cells
        (23, 1)
    """
    if not answers or callable(answers[0]):
        raise InvalidArgumentError(
            'question needs every answer that can be given, as in @question("yes", "no").'
        )
    texts = {str(value).casefold() for value in _values(answers)}
    if len(texts) < len(answers):
        raise InvalidArgumentError(f"Each answer needs a text of its own, unlike {show(answers)}.")
    if not isinstance(secret, bool):
        raise InvalidArgumentError(f"secret must be True or False, not {show(secret)}.")

    def declare(method: _Method) -> _Method:
        prompt = (inspect.getdoc(method) or method.__name__).splitlines()[0]
        by_key = {typed(value): value for value in answers}
        parameters = tuple(inspect.signature(method).parameters)[2:]
        vars(method)["_dicegames_question"] = Declaration(by_key, prompt, secret, parameters)
        return method

    return declare
