"""Everything that one step can lead to, found by trying every roll."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import prod
from typing import Generic, NamedTuple

from dicegames._core.errors import InvalidArgumentError, LimitError, show
from dicegames._core.protocols import A, E, Game, S
from dicegames._core.seeded import place
from dicegames._engine.games import check_is_game, check_is_state, takes
from dicegames._engine.playing.record import reused

MAX_ROLLS = 500_000


class Outcome(NamedTuple, Generic[S, E]):
    """One way in which a step can go: its exact chance, the next state and the events."""

    chance: Fraction
    state: S
    events: tuple[E, ...]


class Step(NamedTuple, Generic[S, A, E]):
    """One step of a game."""

    before: S
    action: A
    after: S
    events: tuple[E, ...]


def check_of_a_step(name: str, function: object) -> None:
    """Check that an argument is a function of one step."""
    if not (callable(function) and takes(function, 1)):
        raise InvalidArgumentError(
            f"{name} must be a function of one step, which has before, action, after and events, "
            f"not {show(function)}."
        )


class Odometer:
    """Dice that go through every sequence of faces that a step, or a bot, can ask for."""

    def __init__(self, subject: object) -> None:
        self.subject = subject  # The action or the bot, for a message.
        self.faces: list[int] = []
        self.sides: dict[int, int] = {}  # Of this run's rolls, by index.
        self.rolls = 0

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        """Return this run's next face."""
        sides, ply, index = place(sides, ply, index)
        if index in self.sides:
            raise reused(ply, index)
        self.rolls += 1
        if self.rolls > MAX_ROLLS:
            raise LimitError(
                f"Trying every way in which {show(self.subject)} can go takes more than "
                f"{MAX_ROLLS:,} rolls. Use simulate for an estimate."
            )
        earlier = len(self.sides)
        self.sides[index] = sides
        if earlier == len(self.faces):
            self.faces.append(1)
        return self.faces[earlier]

    def advance(self) -> bool:
        """Go on to the next sequence, if there is one."""
        faces = self.faces
        while faces and faces[-1] == self.sides.popitem()[1]:
            faces.pop()
        self.sides.clear()
        if faces:
            faces[-1] += 1
        return bool(faces)


def branches(game: Game[S, A, E], state: S, action: A) -> Iterator[tuple[int, S, tuple[E, ...]]]:
    """Yield ``(n, state, events)`` for each sequence of faces, whose chance is 1 in ``n``."""
    dice = Odometer(action)
    while True:
        after, events = game.step(state, action, dice)
        yield prod(dice.sides.values()), after, events
        if not dice.advance():
            return


def outcomes(game: Game[S, A, E], state: S, action: A) -> tuple[Outcome[S, E], ...]:
    """Return all that an action can lead to, with chances that add up to exactly 1.

    They come from ``step`` on the mover's view, so they hold no secret. Those with the same state
    and the same events are merged.

    Raises:
        LimitError: Trying every sequence of faces takes more than 500,000 rolls.
    """
    check_is_game(game)
    chances: defaultdict[tuple[S, tuple[E, ...]], Fraction] = defaultdict(Fraction)
    for ways, after, events in branches(game, movers_view(game, state), action):
        chances[after, events] += Fraction(1, ways)
    return tuple(Outcome(chance, *result) for result, chance in chances.items())


def movers_view(game: Game[S, A, E], state: S) -> S:
    """Return what the seat that is due may know of a state."""
    check_is_state(game, state)
    return game.view(state, state.to_move)
