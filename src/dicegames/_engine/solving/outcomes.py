"""Everything that one step can lead to, or one bot can answer, found by trying every roll."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Generic, NamedTuple, NoReturn

from dicegames._core.errors import InvalidArgumentError, LimitError
from dicegames._core.messages import show
from dicegames._core.protocols import A, Bot, E, Game, S
from dicegames._core.seeded import Seeded, place
from dicegames._engine.arguments import check_is_game, check_is_state, takes
from dicegames._engine.playing.asking import BotRandom, ask, bot_name
from dicegames._engine.playing.moves import reused

MAX_ROLLS = 500_000
# A sequence of faces is cut off once its chance is below 1 in this many. At most MAX_ROLLS
# sequences are tried, so all that is cut from a move weighs under 1e-12.
CUT_WAYS = MAX_ROLLS * 10**12
MAX_WAYS = 10**150  # Where nothing may be cut, a sequence that is less likely is refused.
_PAST_THE_CUT = Seeded(0)


class Outcome(NamedTuple, Generic[S, E]):
    """One possible result of a move. It is a named tuple.

    Attributes:
        chance: Its exact probability.
        state: The next state.
        events: The events of the move.
    """

    chance: Fraction
    state: S
    events: tuple[E, ...]


class Step(NamedTuple, Generic[S, A, E]):
    """One move of a game, as a measure or a test gets it.

    Attributes:
        before: The state before the move.
        action: The action.
        after: The state after the move.
        events: The events of the move.
    """

    before: S
    action: A
    after: S
    events: tuple[E, ...]


def check_of_a_step(name: str, function: object) -> None:
    """Check that an argument is a function of one step."""
    if not takes(function, 1):
        raise InvalidArgumentError(
            f"{name} must be a function of one step, which has before, action, after and events, "
            f"not {show(function)}."
        )


class Odometer:
    """Dice with which `every_way` tries every sequence of faces.

    The sequences come in the order of an odometer: the last roll changes fastest. A *run* is one
    call of ``step`` or of a bot, with one sequence.

    A sequence that is cut off goes on with fixed, random faces until its run ends. That one result
    stands for all that could follow the cut, so the chances of the runs still add up to 1.
    """

    def __init__(self, subject: object, cut: bool) -> None:
        self.subject, self.cut, self.product = subject, cut, 1
        self.faces: list[int] = []
        self.sides: dict[int, int] = {}  # The sides of each roll of this run, by index.
        self.rolls = 0

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        """Return this run's next face."""
        sides, ply, index = place(sides, ply, index)
        if index in self.sides:
            raise reused(ply, index)
        self.rolls += 1
        if self.rolls > MAX_ROLLS or (self.product > MAX_WAYS and not self.cut):
            raise LimitError(
                f"Trying every way in which {show(self.subject)} can go takes more than "
                f"{MAX_ROLLS:,} rolls, or its rolls have no bound. Use simulate for an estimate."
            )
        earlier = len(self.sides)
        if self.product > CUT_WAYS and self.cut:
            self.sides[index] = 1  # So that no other face is tried.
            self.faces.append(1)
            return _PAST_THE_CUT.roll(sides, 0, earlier)
        self.sides[index] = sides
        self.product *= sides
        if earlier == len(self.faces):
            self.faces.append(1)
        return self.faces[earlier]

    def ways(self) -> int:
        """Return ``n``, where the faces of this run so far have a chance of 1 in ``n``."""
        return self.product


def every_way(subject: object, *, cut: bool = True) -> Iterator[Odometer]:
    """Yield the dice for one run after another, until every sequence of faces has come.

    Rolls with no bound, as in "roll again on a 1", are cut off. Without ``cut``, they are refused.
    """
    dice = Odometer(subject, cut)
    faces, sides = dice.faces, dice.sides
    while True:
        yield dice
        if len(sides) < len(faces):  # With the same faces as before, this run made fewer rolls.
            raise impure("a rule or a bot")
        while faces and faces[-1] == sides.popitem()[1]:
            faces.pop()
        if not faces:
            return
        faces[-1] += 1
        sides.clear()
        dice.product = 1


def impure(who: str) -> InvalidArgumentError:
    return InvalidArgumentError(
        f"There is no exact answer, since {who} is not pure: the same arguments and dice gave two "
        "results. Take every random number from the dice, not from the module random, and keep "
        "nothing in a global variable. Or use simulate for an estimate."
    )


def outcomes(game: Game[S, A, E], state: S, action: A) -> tuple[Outcome[S, E], ...]:
    """List every possible result of one action, by trying every roll.

    The moves are made from the mover's view, so the results hold no secret.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.
        state: A state or a view of the game.
        action: One of the legal actions.

    Returns:
        An `Outcome` for each different pair of a next state and events. Their chances add up to
        exactly 1.

    Raises:
        LimitError: Trying every sequence of faces takes more than 500,000 rolls, or the rolls have
            no bound, as in "roll again on a 1".
        IllegalActionError: The action is not legal in this state.
        InvalidActionError: ``action`` is not an action of this game.
        InvalidArgumentError: ``game`` is not a game, or ``state`` is not one of its states.

    Example:
        >>> from dicegames import Roll, outcomes, tower
        >>> for chance, state, events in outcomes(tower, tower.new(tower.Rules(sides=3)), Roll()):
        ...     print(chance, state.cells)
        1/3 (2, 1)
        1/3 (3, 1)
        1/3 (23, 1)
    """
    check_is_game(game)
    view = movers_view(game, state)
    chances: defaultdict[tuple[S, tuple[E, ...]], Fraction] = defaultdict(Fraction)
    for dice in every_way(action, cut=False):
        after, events = game.step(view, action, dice)
        chances[after, events] += Fraction(1, dice.ways())
    return tuple(Outcome(chance, *result) for result, chance in chances.items())


def movers_view(game: Game[S, A, E], state: S) -> S:
    """Return what the seat that is to move may know of a state."""
    check_is_state(game, state)
    return game.view(state, state.to_move)


class _EveryDraw(BotRandom):
    """A bot's generator whose ``choice`` rolls an `Odometer`, and whose other methods raise."""

    def __init__(self, dice: Odometer) -> None:
        self.dice = dice

    def choice(self, seq: Sequence[A]) -> A:  # type: ignore[override]
        if not len(seq):
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self.dice.roll(len(seq), 0, len(self.dice.sides)) - 1]

    def _next(self, *_: object, **__: object) -> NoReturn:
        raise InvalidArgumentError(
            f"{bot_name(self.dice.subject)} must draw no random numbers but with rng.choice, "
            "for an exact answer. Use simulate for an estimate."
        )

    seed = getstate = setstate = _next


def answers(
    game: Game[S, A, object], state: S, actions: tuple[A, ...], bot: Bot[S, A]
) -> list[tuple[A, float]]:
    """Return the action that a bot takes on each sequence of draws, with that sequence's chance."""
    return [
        (ask(game, state, actions, bot, _EveryDraw(dice)), 1 / dice.ways())
        for dice in every_way(bot)
    ]
