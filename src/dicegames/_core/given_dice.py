"""The dice sources that take their faces from the caller."""

from collections.abc import Iterable
from random import Random
from typing import Annotated, SupportsIndex, final

import attrs

from dicegames._core.errors import InvalidArgumentError, InvalidRollError, show
from dicegames._core.fields import Range, converter
from dicegames._core.protocols import Rng
from dicegames._core.rolling import check_face, check_rng
from dicegames._core.seeded import place

_Faces = tuple[Annotated[int, Range(1)], ...]
_check_faces = converter("faces", _Faces, InvalidRollError)


@final
@attrs.frozen(init=False, repr=False)
class Dice:
    """The faces for one step, from real dice or from a test: ``Dice(3, 2)``."""

    faces: tuple[int, ...]

    def __init__(self, *faces: SupportsIndex) -> None:
        self.__attrs_init__(_check_faces(faces))

    def __repr__(self) -> str:
        return f"Dice({', '.join(map(show, self.faces))})"

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        """Return face number ``index``."""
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
    """The dice of a whole game, for a test: ``Script(4, (3, 2), ())``.

    Args:
        *plies: One entry a ply: a face, a tuple of faces, or ``()`` where nothing is thrown.
        then: The source for shuffles, and for plies past the end.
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
        """Return the scripted face. A negative index, which seeds a bot, gives 1."""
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
    """Dice drawn from a `random.Random`. This is the one source that is not pure.

    Args:
        source: The generator, which each roll advances.
    """

    source: Random

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.source, Random):
            raise InvalidArgumentError(f"source must be a random.Random, not {show(self.source)}.")

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        """Return the generator's next face, whatever the place in the game."""
        return self.source.randint(1, place(sides, ply, index)[0])
