"""A house rule's own state."""

from typing import TYPE_CHECKING, Generic, Self, TypeVar, cast, final, overload

from dicegames._core.errors import InvalidArgumentError, InvalidRulesError, show
from dicegames._core.fields import converter
from dicegames._core.protocols import GameState
from dicegames._core.values import is_hashable, pairs_in

T = TypeVar("T")


@final
class Memory(Generic[T]):
    """An attribute of a house rule that lasts from step to step: ``armed = Memory(False)``.

    The rule reads and sets it like any other. Between steps it is kept in ``state.extra``.

    Args:
        default: The value at the start of a game. This and all later values must be hashable.
        label: If given, pictures and ``dicegames play`` show the value after this word.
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
        # Any other value stands in the referee's own dict, where Python looks first.
        return self if referee is None else self.default

    if TYPE_CHECKING:

        def __set__(self, referee: object, value: T) -> None: ...

    def of(self, state: GameState) -> T:
        """Return the value in a state: ``Sword.armed.of(state)``."""
        if not hasattr(state, "to_move"):
            raise InvalidArgumentError(f"state must be a state of a game, not {show(state)}.")
        pairs = pairs_in(state.extra)
        if pairs is None:
            raise InvalidRulesError(
                f"The memory {self._name} cannot be read from extra={show(state.extra)}, which no "
                "house rule wrote."
            )
        return cast("T", pairs.get(self._name, self.default))
