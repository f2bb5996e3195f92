"""The errors."""

from typing import ClassVar


class DiceGamesError(ValueError):
    """The base class of the library's errors. It is a ``ValueError``.

    Attributes:
        code: A string that names the class of the error, and is the same in every release.
        game: In an error from `simulate`, `compare` or `grade`, the number of the game that failed.
            Otherwise ``None``.
        seat: In such an error, the seat that was to move, if the game had begun.
    """

    code: ClassVar[str] = "error"
    game: int | None = None
    seat: int | None = None


class InvalidRulesError(DiceGamesError):
    """Rules, a board or a state with which no game can be played, or a mistake in a house rule."""

    code = "invalid_rules"


class InvalidActionError(DiceGamesError):
    """A value or a text that is not an action of this game in any state."""

    code = "invalid_action"


class IllegalActionError(DiceGamesError):
    """An action of this game that is not allowed in this state.

    Attributes:
        reason: Why, as a string that is the same in every release, such as ``"not_your_turn"``.
            `~dicegames.render.explain` turns it into a sentence for a player.
    """

    code = "illegal_action"
    reason: str = "not_allowed"

    def __init__(self, *args: object, reason: str = "not_allowed") -> None:
        super().__init__(*args)
        self.reason = reason


class InvalidRollError(DiceGamesError):
    """A face that the die does not have, or too few or too many faces for a move."""

    code = "invalid_roll"


class InvalidDataError(DiceGamesError):
    """A save or a board file that cannot be read."""

    code = "invalid_data"


class RulesChangedError(InvalidDataError):
    """A valid save that was made under another version of a game, or replays differently."""

    code = "rules_changed"


class InvalidArgumentError(DiceGamesError):
    """An argument of the wrong type or value, where no other error applies."""

    code = "invalid_argument"


class LimitError(DiceGamesError):
    """The data is larger, or the work is longer, than one of the library's limits allows."""

    code = "limit"


# Tracebacks and pickles then give the name by which an error is imported.
for _error in DiceGamesError, RulesChangedError, *DiceGamesError.__subclasses__():
    _error.__module__ = "dicegames"
