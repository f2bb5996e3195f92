"""The base classes of the games' enums. A house rule may add its own cards and coins."""

import re
from enum import StrEnum
from typing import Self
from weakref import WeakValueDictionary

from dicegames._core.errors import InvalidArgumentError
from dicegames._core.messages import show

OWN_PIECE = "x-[a-z0-9_]+"

# The references are weak, so that a piece from a save is freed with the last state that holds it.
_own_pieces: "WeakValueDictionary[tuple[type, str], Piece]" = WeakValueDictionary()


class Word(StrEnum):
    """A `StrEnum` whose repr is that of its str. The str is accepted in place of the member."""

    def __repr__(self) -> str:
        return repr(str(self))


class Piece(Word):
    """The kinds of card or coin. A name such as ``"x-sword"`` makes a piece for a house rule."""

    @classmethod
    def _missing_(cls, value: object) -> "Piece":
        if not (isinstance(value, str) and re.fullmatch(OWN_PIECE, value)):
            raise InvalidArgumentError(
                f"{show(value)} is not a valid {cls.__name__}. Give one of "
                f"{', '.join(map(repr, cls))}, or for a piece of your own 'x-' and then "
                "lower-case letters, digits or '_'."
            )
        piece = str.__new__(cls, value)
        piece._name_ = piece._value_ = str(value)
        return _own_pieces.setdefault((cls, str(value)), piece)

    def __reduce_ex__(self, protocol: object) -> tuple[type[Self], tuple[str]]:
        # Pickle by value. Some versions of Python pickle by name, which fails for an "x-" piece.
        return type(self), (str(self),)


def is_own(piece: str | None) -> bool:
    return piece is not None and piece.startswith("x-")
