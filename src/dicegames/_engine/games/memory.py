"""`Memory`, which declares a value that a house rule keeps from move to move."""

from typing import TYPE_CHECKING, Generic, Self, TypeVar, cast, final, overload

from dicegames._core.errors import InvalidArgumentError, InvalidRulesError
from dicegames._core.extras import is_hashable, pairs_in
from dicegames._core.fields import converter
from dicegames._core.messages import show
from dicegames._core.protocols import GameState

T = TypeVar("T")


@final
class Memory(Generic[T]):
    """An attribute of a house rule that lasts from move to move.

    Declare it in the class, and then read and set it like any other attribute. Between moves it is
    kept in ``state.extra``.

    Args:
        default: The value at the start of a game. This and all later values must be hashable. To be
            saved, they must be made of ``None``, bools, ints, strs, the games' enums and tuples.
        label: If it is given, pictures and ``dicegames play`` show the value after this word.

    Raises:
        InvalidArgumentError: ``default`` is not hashable, or ``label`` is not a str.

    Example:
        >>> from dicegames import Dice, Memory, Roll, tower, variant
        >>> class CountSteps(tower.Referee):
        ...     walked = Memory(0, label="Steps")
        ...
        ...     def walk(self, steps):
        ...         self.walked += steps
        ...         return super().walk(steps)
        >>> game = variant(tower, CountSteps, name="count steps")
        >>> game.step(game.new(), Roll(), Dice(5))[0].extra
        (('walked', 5),)
    """

    def __init__(self, default: T, label: str | None = None) -> None:
        if not is_hashable(default):
            raise InvalidArgumentError(
                f"A Memory's default must be hashable, like a tuple, not {show(default)}."
            )
        self.default, self._name = default, ""
        self.label: str | None = converter("label", str | None, InvalidArgumentError)(label)

    def __set_name__(self, rule: type, name: str) -> None:
        self._name = self._name or name

    def __repr__(self) -> str:
        label = "" if self.label is None else f", label={self.label!r}"
        return f"Memory({self.default!r}{label})"

    @overload
    def __get__(self, referee: None, rule: type | None = None) -> Self: ...
    @overload
    def __get__(self, referee: object, rule: type | None = None) -> T: ...
    def __get__(self, referee: object, rule: type | None = None) -> Self | T:
        # A value that was set is in the referee's __dict__. Python looks there first, because this
        # class has no __set__ at run time.
        return self if referee is None else self.default

    if TYPE_CHECKING:

        def __set__(self, referee: object, value: T) -> None: ...

    def of(self, state: GameState) -> T:
        """Read this memory from a state, outside the house rule.

        Args:
            state: A state or a view of the game.

        Returns:
            Its value in that state, which is the default if the rule has not changed it.

        Raises:
            InvalidArgumentError: ``state`` is not a state.
            InvalidRulesError: The state's ``extra`` was not written by house rules.

        Example:
            >>> from dicegames import Memory, tower, variant
            >>> class Purse(tower.Referee):
            ...     gold = Memory(0)
            ...
            ...     def set_up(self):
            ...         self.gold = 3
            >>> Purse.gold.of(variant(tower, Purse, name="purse").new())
            3
        """
        if not hasattr(state, "to_move"):
            raise InvalidArgumentError(f"state must be a state of a game, not {show(state)}.")
        pairs = pairs_in(state.extra)
        if pairs is None:
            raise InvalidRulesError(
                f"The memory {self._name} cannot be read from extra={show(state.extra)}, which no "
                "house rule wrote."
            )
        return cast("T", pairs.get(self._name, self.default))
