"""Rolling and shuffling with a user's source of dice, whose faces must be checked."""

from collections.abc import Callable, Iterable, Sequence
from operator import mod
from random import Random
from types import SimpleNamespace
from typing import SupportsIndex, TypeVar, cast

from dicegames._core.errors import InvalidArgumentError, InvalidRollError
from dicegames._core.fields import check_int
from dicegames._core.messages import show
from dicegames._core.protocols import Rng
from dicegames._core.seeded import Seeded, outputs, seeded_face
from dicegames._core.unknown import Coins

T = TypeVar("T")
Faces = tuple[int, ...]
Roller = Callable[..., int]


def check_rng(rng: object, name: str = "rng") -> None:
    if not callable(getattr(rng, "roll", None)) or isinstance(rng, type):
        raise not_dice(rng, name)


def not_dice(rng: object, name: str = "rng") -> InvalidArgumentError:
    if isinstance(rng, Random):
        given, remedy = "a random.Random", "Wrap it: FromRandom(source)."
    elif isinstance(rng, SupportsIndex | str) and not isinstance(rng, bool):
        given, remedy = f"the bare seed {show(rng)}", f"Wrap it: Seeded({show(rng)})."
    else:
        given, remedy = show(rng), "Pass one such as Seeded(42)."
    return InvalidArgumentError(f"{name} must be a source of dice, not {given}. {remedy}")


def check_face(face: object, sides: int) -> int:
    if type(face) is int and 0 < face <= sides:
        return face
    return check_int(f"The face of a die with {sides} sides", face, 1, sides, InvalidRollError)


def roll(rng: Rng, sides: int, ply: int, index: int) -> int:
    return check_face(rng.roll(sides, ply, index), sides)


def roller(rng: Rng) -> Roller:
    """Check a source of dice, and return a function like `roll` for it.

    For `Seeded` that is a quicker one, which does not check the face.
    """
    if type(rng) is Seeded:
        return seeded_face
    check_rng(rng)
    return roll


def shuffled(things: Iterable[T], rng: Rng, ply: int, first: int = 0) -> tuple[T, ...]:
    """Return the items after a Fisher-Yates shuffle, which goes from the last item down.

    Its rolls have the indexes from ``first`` on.
    """
    items = list(things)
    sizes = range(len(items), 1, -1)
    if type(rng) is Seeded and not first:
        picks: Iterable[int] = map(mod, outputs(rng, ply, len(sizes)), sizes)
    else:
        picks = [roll(rng, size, ply, index) - 1 for index, size in enumerate(sizes, first)]
    last = len(items)
    for pick in picks:
        last -= 1
        items[last], items[pick] = items[pick], items[last]
    return tuple(items)


class KeptDice:
    """Dice that keep the faces of a move, so that it can be tried again with `again`."""

    def __init__(self, source: Rng) -> None:
        self.source, self.is_replay = source, is_replay(source)
        self.faces: dict[tuple[int, int], int] = {}

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        """Return the face that the source gives."""
        face = self.faces[sides, index] = self.source.roll(sides, ply, index)
        return face

    def again(self) -> Rng:
        """Return dice that give the same faces. Any other roll gets a fixed, seeded face."""

        def roll(sides: int, ply: int, index: int, /) -> int:
            return self.faces.get((sides, index)) or seeded_face(Seeded(0), sides, 0, index)

        return SimpleNamespace(roll=roll, is_replay=True)


def is_replay(rng: Rng) -> bool:
    """Return whether dice repeat a move that was made before, which is not checked for leaks."""
    return getattr(rng, "is_replay", False)


def unseen_coins(rng: Rng) -> Coins | None:
    """Return the stand-in for crawl's coins, if these are the dice of an exact answer."""
    if isinstance(rng, KeptDice):
        return unseen_coins(rng.source)
    return rng.coins if isinstance(rng, Branching) else None


def check_fair(rng: Rng, coins: Coins) -> bool:
    """Raise if a wrapper's own dice would choose unseen coins. Return whether the move is real."""
    if unseen_coins(rng) is not coins and not is_replay(rng):
        raise coins._watch.record(
            InvalidArgumentError(
                "There is no exact answer, since a coin is flipped or a level is dealt with other "
                "dice than those of the move. Pass rng itself to step, or use simulate."
            )
        )
    return not is_replay(rng)


class Branching:
    """The base of dice that try every result in turn.

    A referee tells them what it rolls for, so that they can try equal results only once.

    Attributes:
        coins: If it is set, crawl deals this stand-in in place of shuffled coins.
    """

    coins: Coins | None = None

    def throw(self, dice: int, sides: int, sort: bool, ply: int, index: int, event: int) -> Faces:
        """Return the faces of a throw, which will be event number ``event`` of its move."""
        raise NotImplementedError

    def draw(self, pile: Sequence[object], ply: int, index: int) -> int:
        """Return the face that chooses an item of a pile."""
        raise NotImplementedError

    def deal(self, things: Iterable[T], ply: int, index: int) -> tuple[T, ...]:
        """Return cards or coins after a shuffle."""
        return shuffled(things, cast("Rng", self), ply, index)
