"""The sources of dice that take their faces from the caller."""

from collections.abc import Iterable
from random import Random
from typing import Annotated, SupportsIndex, final

import attrs

from dicegames._core.errors import InvalidArgumentError, InvalidRollError
from dicegames._core.fields import Range, converter
from dicegames._core.messages import show
from dicegames._core.protocols import Rng
from dicegames._core.rolling import check_face, check_rng
from dicegames._core.seeded import place

_Faces = tuple[Annotated[int, Range(1)], ...]
_check_faces = converter("faces", _Faces, InvalidRollError)


@final
@attrs.frozen(init=False, repr=False)
class Dice:
    """A source of dice that holds the faces for one move, from real dice or from a test.

    Args:
        *faces: The face of each roll that the move makes, in order.

    Raises:
        InvalidRollError: A face is not an int of 1 or more.

    Example:
        >>> from dicegames import Dice, Roll, tower
        >>> state, _ = tower.step(tower.new(), Roll(), Dice(5))
        >>> state.cells
        (6, 1)
    """

    faces: tuple[int, ...]

    def __init__(self, *faces: SupportsIndex) -> None:
        self.__attrs_init__(_check_faces(faces))

    def __repr__(self) -> str:
        return f"Dice({', '.join(map(show, self.faces))})"

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        """Return one of the given faces.

        Args:
            sides: The number of sides of the die, 1 or more.
            ply: The number of moves made before this one. It does not change the result.
            index: Which face to return, counted from 0.

        Returns:
            The face at ``index``.

        Raises:
            InvalidRollError: There is no face at ``index``, or it is higher than ``sides``.

        Example:
            >>> from dicegames import Dice
            >>> Dice(3, 2).roll(6, 0, 1)
            2
        """
        sides, ply, index = place(sides, ply, index)
        if not 0 <= index < len(self.faces):
            raise InvalidRollError(
                f"{show(self)} has too few faces: ply {show(ply)} needs face number "
                f"{show(index + 1)}, of a die with {show(sides)} sides. Give a face for each die, "
                "or Seeded(...) for a shuffle."
            )
        return check_face(self.faces[index], sides)


@final
@attrs.frozen(init=False, repr=False)
class Script:
    """A source of dice that holds the faces for a whole game, for a test.

    Args:
        *plies: One entry for each move, in order. An entry is a face, a tuple of faces, or ``()``
            for a move that throws nothing.
        then: The source for the rolls that have no entry: the first shuffle, a move whose entry is
            ``()``, and the moves after the last entry.

    Raises:
        InvalidRollError: A face is not an int of 1 or more.
        InvalidArgumentError: ``then`` is not a source of dice.

    Example:
        >>> from dicegames import Record, Roll, Script, tower
        >>> dice = Script(5, 2)
        >>> Record(tower, tower.new()).step(Roll(), dice).step(Roll(), dice).state.cells
        (6, 3)
    """

    plies: tuple[tuple[int, ...], ...]
    then: Rng | None

    def __init__(
        self, *plies: SupportsIndex | Iterable[SupportsIndex], then: Rng | None = None
    ) -> None:
        if then is not None:
            check_rng(then, "then")
        entries = [entry if isinstance(entry, Iterable) else (entry,) for entry in plies]
        convert = converter("plies", tuple[_Faces, ...], InvalidRollError)
        self.__attrs_init__(convert(entries), then)

    def __repr__(self) -> str:
        parts = [repr(faces[0] if len(faces) == 1 else faces) for faces in self.plies]
        if self.then is not None:
            parts.append(f"then={self.then!r}")
        return f"Script({', '.join(parts)})"

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        """Return the face that the script gives for one roll.

        Args:
            sides: The number of sides of the die, 1 or more.
            ply: The number of moves made before this one. It is -1 for the rolls of ``new``.
            index: The number of the roll within that move, from 0. The roll -1 seeds a bot.

        Returns:
            The face from the entry number ``ply``, or else from ``then``. A negative index gives 1.

        Raises:
            InvalidRollError: The entry has too few faces, the face is higher than ``sides``, or
                there is neither an entry nor ``then``.

        Example:
            >>> from dicegames import Script
            >>> Script(4, (3, 2)).roll(6, 1, 0)
            3
        """
        sides, ply, index = place(sides, ply, index)
        if index < 0:
            return 1
        faces = self.plies[ply] if 0 <= ply < len(self.plies) else ()
        if index < len(faces):
            return check_face(faces[index], sides)
        if faces:
            raise InvalidRollError(
                f"The Script has too few faces for ply {ply}: it gives {show(faces)}, and the "
                f"step needs face number {show(index + 1)}. Give a tuple with a face for each die."
            )
        if self.then is None:
            where = "the opening shuffle" if ply < 0 else f"ply {show(ply)}"
            raise InvalidRollError(
                f"The Script has no faces for {where}. Add them, or pass then=Seeded(...)."
            )
        return check_face(self.then.roll(sides, ply, index), sides)


@final
@attrs.frozen
class FromRandom:
    """A source of dice that draws from a `random.Random`.

    This is the only source that is not pure: a move that is made again gets new faces.

    Args:
        source: The generator, which each roll advances.

    Raises:
        InvalidArgumentError: ``source`` is not a `random.Random`.

    Example:
        >>> from random import Random
        >>> from dicegames import FromRandom, bots, play, tower
        >>> play(tower, bots.random, FromRandom(Random())).state.over
        True
    """

    source: Random

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.source, Random):
            raise InvalidArgumentError(f"source must be a random.Random, not {show(self.source)}.")

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        """Return the generator's next face.

        Args:
            sides: The number of sides of the die, 1 or more.
            ply: The number of moves made before this one. It does not change the result.
            index: The number of the roll within that move. It does not change the result.

        Returns:
            A face from 1 to ``sides``.

        Raises:
            InvalidArgumentError: An argument is not an int, or ``sides`` is below 1.

        Example:
            >>> from random import Random
            >>> from dicegames import FromRandom
            >>> FromRandom(Random(1)).roll(6, 0, 0) == Random(1).randint(1, 6)
            True
        """
        return self.source.randint(1, place(sides, ply, index)[0])
