"""`HIDDEN`, which a view has in place of a secret."""

from enum import Enum
from typing import Final, NoReturn

from dicegames._core.errors import InvalidArgumentError


class Hidden(Enum):
    """The class of `HIDDEN`."""

    HIDDEN = "?"

    def __repr__(self) -> str:
        return "HIDDEN"

    def __str__(self) -> str:
        return "?"

    def __bool__(self) -> NoReturn:
        raise InvalidArgumentError(
            "HIDDEN stands for a secret, so it is neither true nor false. Test for it with "
            "'is HIDDEN'."
        )


HIDDEN: Final = Hidden.HIDDEN


def is_hidden(value: object) -> bool:
    """Return whether a value is `HIDDEN`, or is a tuple that holds it at any depth."""
    return value is HIDDEN or (type(value) is tuple and any(map(is_hidden, value)))
