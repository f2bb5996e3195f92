"""`Memory` and `PerSeat`, which declare the values that a rule keeps from move to move."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, Generic, Self, TypeVar, cast, final, overload

from dicegames._core.checksums import checksum
from dicegames._core.errors import InvalidArgumentError, InvalidRulesError
from dicegames._core.extras import is_hashable, pairs_in
from dicegames._core.fields import Range, converter
from dicegames._core.hidden import HIDDEN
from dicegames._core.limits import MAX_SEATS
from dicegames._core.messages import show
from dicegames._core.protocols import PlayState
from dicegames._core.states import BaseState

T = TypeVar("T")

_check_seats = converter(
    "seen_by", tuple[Annotated[int, Range(0, MAX_SEATS - 1)], ...] | None, InvalidArgumentError
)


class Memory(Generic[T]):
    """An attribute of a house rule that lasts from move to move.

    Declare it in the class, and then read and set it like any other attribute. Between moves it is
    kept in ``state.extra``.

    Args:
        default: The value at the start of a game. This and all later values must be hashable. To be
            saved, they must be made of ``None``, bools, ints, strs, the games' enums and tuples.
        label: If it is given, pictures and ``dicegames play`` show the value after this word.
        seen_by: The seats that see it, such as ``[1]``, or ``[]`` for nobody. All other views have
            `HIDDEN` in its place, also after the game. With ``None``, everybody sees it.

    Raises:
        InvalidArgumentError: ``default`` is not hashable, ``label`` is not a str, or ``seen_by`` is
            not a list of seats.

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

    def __init__(
        self, default: T, label: str | None = None, *, seen_by: Sequence[int] | None = None
    ) -> None:
        if not is_hashable(default):
            raise InvalidArgumentError(
                f"A Memory's default must be hashable, like a tuple, not {show(default)}."
            )
        self.default, self._name = default, ""
        self.label: str | None = converter("label", str | None, InvalidArgumentError)(label)
        self.seen_by: tuple[int, ...] | None = _check_seats(seen_by)
        self._is_secret = seen_by is not None

    def __set_name__(self, rule: type, name: str) -> None:
        self._name = self._name or name

    def __repr__(self) -> str:
        label = "" if self.label is None else f", label={self.label!r}"
        seen_by = "" if self.seen_by is None else f", seen_by={list(self.seen_by)}"
        return f"Memory({self.default!r}{label}{seen_by})"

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

    def of(self, state: PlayState) -> T:
        """Read this memory from a state, outside the house rule.

        Args:
            state: A state or a view of the game.

        Returns:
            Its value in that state, which is the default if the rule has not changed it. In a
            view, it is `HIDDEN` if that seat may not see it.

        Raises:
            InvalidArgumentError: ``state`` is not a state.
            InvalidRulesError: The state's ``extra`` was not written by house rules.
            RulesChangedError: The state had another default, of a kind that a save cannot hold.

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
        if self._name in pairs:
            return cast("T", pairs[self._name])
        mark = state.variant if isinstance(state, BaseState) else None
        saved = mark._defaults(state.seats) if mark else {}
        if mark and (old := dict(mark.checksums).get(self._name)) and old != checksum(self.default):
            raise mark._lost_default(self._name)
        return cast("T", saved.get(self._name, self._default_for(state.seats)))

    def _default_for(self, seats: int) -> object:
        return self.default

    def _seen(self, value: Any, seat: int | None) -> object:
        """Return what a seat sees of a value of this memory, which is secret."""
        return value if seat in (self.seen_by or ()) else HIDDEN


@final
class PerSeat(Memory[Any], Generic[T]):
    """A `Memory` with one entry for each seat. In the referee it is a list.

    Args:
        default: Each seat's entry at the start of a game. Entries must be hashable.
        label: If it is given, pictures and ``dicegames play`` show the entries after this word.
        secret: Whether each seat sees only its own entry. Its view has `HIDDEN` for the others.

    Raises:
        InvalidArgumentError: ``default`` is not hashable, ``label`` is not a str, or ``secret`` is
            not a bool.

    Example:
        >>> from dicegames import Dice, PerSeat, Roll, tower, variant
        >>> class CountSteps(tower.Referee):
        ...     walked = PerSeat(0, secret=True)
        ...
        ...     def walk(self, steps):
        ...         self.walked[self.seat] += steps
        ...         return super().walk(steps)
        >>> game = variant(tower, CountSteps, name="count steps")
        >>> state, _ = game.step(game.new(), Roll(), Dice(5))
        >>> CountSteps.walked.of(state), CountSteps.walked.of(game.view(state, 1))
        ((5, 0), (HIDDEN, 0))
    """

    def __init__(self, default: T, label: str | None = None, *, secret: bool = False) -> None:
        super().__init__(default, label)
        self.secret: bool = converter("secret", bool, InvalidArgumentError)(secret)
        self._is_secret = self.secret

    def __repr__(self) -> str:
        arguments = super().__repr__().removeprefix("Memory(").removesuffix(")")
        return f"PerSeat({arguments}{', secret=True' * self.secret})"

    if TYPE_CHECKING:

        @overload
        def __get__(self, referee: None, rule: type | None = None) -> Self: ...
        @overload
        def __get__(self, referee: object, rule: type | None = None) -> list[T]: ...
        def __get__(self, referee: object, rule: type | None = None) -> Self | list[T]: ...
        def __set__(self, referee: object, value: Sequence[T]) -> None: ...
        def of(self, state: PlayState) -> tuple[T, ...]: ...

    def _default_for(self, seats: int) -> object:
        return (self.default,) * seats

    def _seen(self, value: Sequence[object], seat: int | None) -> object:
        # A state leaves the memory out if all entries equal the default. An entry that is only
        # equal to it, as False is to 0, would show that some other entry is not.
        own = (self.default if entry == self.default else entry for entry in value)
        return tuple(entry if each == seat else HIDDEN for each, entry in enumerate(own))
