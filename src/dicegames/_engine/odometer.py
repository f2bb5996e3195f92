"""Dice that try every sequence of faces."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import TypeVar

from dicegames._core.errors import InvalidArgumentError, InvalidRollError, LimitError
from dicegames._core.identity import identity
from dicegames._core.messages import show
from dicegames._core.rolling import Branching, Faces
from dicegames._core.seeded import Seeded, place

T = TypeVar("T")
D = TypeVar("D", bound="Odometer")

MAX_ROLLS = 500_000
# A sequence of faces is cut off once its chance is below 1 in this many. At most MAX_ROLLS
# sequences are tried, so all that is cut from a move weighs under 1e-12.
CUT_WAYS = MAX_ROLLS * 10**12
MAX_WAYS = 10**150  # Where nothing may be cut, a sequence that is less likely is refused.
_PAST_THE_CUT = Seeded(0)


class Odometer(Branching):
    """Dice with which `every_way` tries every sequence of faces.

    The sequences come in the order of an odometer: the last roll changes fastest. A *run* is one
    call of ``step`` or of a bot, with one sequence.

    A sequence that is cut off goes on with fixed, random faces until its run ends. That one result
    stands for all that could follow the cut, so the chances of the runs still add up to 1.
    """

    def __init__(self, subject: object, cut: bool) -> None:
        self.subject, self.cut = subject, cut
        self.product: int | Fraction = 1
        self.faces: list[int] = []
        self.sides: dict[int, int] = {}  # The sides of each roll of this run, by index.
        self.spanned: set[int] = set()  # The indexes of a sorted throw's dice after the first.
        self.rolls = 0

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        """Return this run's next face."""
        if type(sides) is not int or type(index) is not int or sides < 1:
            sides, ply, index = place(sides, ply, index)
        if index in self.sides or index in self.spanned:
            raise reused(ply, index)
        self.rolls += 1
        if self.rolls > MAX_ROLLS or (self.product > MAX_WAYS and not self.cut):
            raise self._too_many()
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

    def throw(self, dice: int, sides: int, sort: bool, ply: int, index: int, event: int) -> Faces:
        """Return this run's faces. Of a sorted throw, only one order is tried."""
        if dice == 1:
            return (self.roll(sides, ply, index),)
        if not sort:
            return tuple([self.roll(sides, ply, index + die) for die in range(dice)])
        if comb(dice + sides - 1, dice) > MAX_ROLLS:
            raise self._too_many()
        further = range(index + 1, index + dice)
        if taken := (self.sides.keys() | self.spanned).intersection(further):
            raise reused(ply, min(taken))
        self.spanned.update(further)
        return self._one_of(_sorted_throws(dice, sides), sides**dice, ply, index)

    def draw(self, pile: Sequence[object], ply: int, index: int) -> int:
        """Return this run's face. If an item is in the pile several times, it is tried once."""
        first: dict[object, int] = {}
        faces = [first.setdefault(identity(it), face) for face, it in enumerate(pile, 1)]
        return self._one_of([*Counter(faces).items()], len(pile), ply, index)

    def _one_of(self, results: Sequence[tuple[T, int]], total: int, ply: int, index: int) -> T:
        """Choose among results, each of which comes with its number of ways out of ``total``."""
        before = self.product
        result, ways = results[self.roll(len(results), ply, index) - 1]
        if before <= CUT_WAYS or not self.cut:
            self.product = Fraction(before * total, ways)
        return result

    def _too_many(self) -> LimitError:
        return LimitError(
            f"Trying every way in which {show(self.subject)} can go takes more than "
            f"{MAX_ROLLS:,} rolls, or its rolls have no bound. Use simulate for an estimate."
        )

    def chance(self) -> float:
        """Return the chance of the faces of this run so far."""
        return self.product.denominator / self.product.numerator

    def ways(self) -> int | Fraction:
        """Return ``n``, where the faces of this run so far have a chance of 1 in ``n``."""
        return self.product


@lru_cache(maxsize=16)
def _sorted_throws(dice: int, sides: int) -> list[tuple[Faces, int]]:
    """Return each throw with its faces in rising order, and its number of orders."""
    throws = combinations_with_replacement(range(1, sides + 1), dice)
    return [(faces, orders(faces)) for faces in throws]


def orders(faces: Faces) -> int:
    """Return in how many different orders some faces can be thrown."""
    return factorial(len(faces)) // prod(map(factorial, Counter(faces).values()))


def every_way(subject: object, *, cut: bool = True) -> Iterator[Odometer]:
    """Yield the dice for one run after another, until every sequence of faces has come.

    Rolls with no bound, as in "roll again on a 1", are cut off. Without ``cut``, they are refused.
    """
    return runs(Odometer(subject, cut))


def runs(dice: D) -> Iterator[D]:
    """Do what `every_way` does, with a given odometer."""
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
        dice.spanned.clear()
        dice.product = 1


def impure(who: str) -> InvalidArgumentError:
    return InvalidArgumentError(
        f"There is no exact answer, since {who} is not pure: the same arguments and dice gave two "
        "results. Take every random number from the dice, not from the module random, and keep "
        "nothing in a global variable. Or use simulate for an estimate."
    )


def reused(ply: int, index: int) -> InvalidRollError:
    return InvalidRollError(
        f"The step at ply {ply} used roll index {index} twice, so two dice would be one. "
        "Give each roll its own index: a variant's come after those of its base game."
    )
