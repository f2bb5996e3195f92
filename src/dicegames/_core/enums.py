"""The enums of the games: strings with a name, of which a house rule may add some."""

import re
from enum import StrEnum
from typing import Self
from weakref import WeakValueDictionary

from dicegames._core.errors import InvalidArgumentError, show

OWN_PIECE = "x-[a-z0-9_]+"

# Weak, so that the names met in saves are forgotten with the states that hold them.
_own_pieces: "WeakValueDictionary[tuple[type, str], Piece]" = WeakValueDictionary()


class Word(StrEnum):
    """A `StrEnum` that prints as its string, which is accepted wherever it is."""

    def __repr__(self) -> str:
        return repr(str(self))


class Piece(Word):
    """The kinds of card or coin. A name such as ``"x-sword"`` makes a piece of one's own."""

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
        return type(self), (str(self),)  # Some Pythons pickle by name, which finds no own piece.


def is_own(piece: str | None) -> bool:
    return piece is not None and piece.startswith("x-")
