"""A referee that plays without a table, and notices any house rule that tries to read the table.

In the method resolution order, the house rules are between two more classes. The class before them
stops a house rule that uses an attribute of the table. The class after them, ``Below``, gives them
slots whose numbers cannot be read, and takes the piece that the solver has chosen.
"""

import sys
from collections.abc import Callable, Hashable, Sequence
from copy import copy
from typing import Any, NoReturn

import attrs

from dicegames._core.copying import opened
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.games.stack import Stack
from dicegames._engine.solving.factored.tables import PICKED, Table
from dicegames.duel._working_copy import WorkingPlayer

_BASE_RULES = {
    f"dicegames.{game}.{module}"
    for game in ("duel", "crawl")
    for module in ("_referee", "_working_copy")
}
# The results of these base methods depend on the table, so they may not read it either.
_REVEALING = "actions", "every_action", "count", "reveal"

# These causes show that a rule reads what ``merge`` leaves out, and so may break its promise.
READS_A_SLOT, READS_TAKEN = "a house rule reads the number of a slot", "a house rule uses taken"


class NotFactoredError(Exception):
    """The game cannot be solved without its table. The message says why."""


class TakenError(Exception):
    """Stops a move at the point where it takes a piece, if the solver has not chosen one yet."""


@attrs.define
class Trial:
    """The inputs and the outputs of one run of the guarded referee.

    Attributes:
        state: The state that the referee was made from.
        piece: The piece that it finds in any slot that it takes, or ``None`` to stop the move
            there.
        takes: The actions that take a piece, for ``actions`` to list. It is ``None`` during a move.
        way: How a piece was taken, if one was. ``tables.py`` lists the ways.
        dealt: Whether a new table was dealt.
        blind: Whether duel's two dice were not rolled, because no house rule can see them. The
            chances of their totals are then applied later, to each pile.
        fault: Why the game cannot be factored. It is kept here, since a rule may catch the error.
    """

    state: Any = None
    piece: Any = None
    takes: Sequence[object] | None = None
    way: Hashable = None
    dealt: bool = False
    blind: bool = False
    fault: str | None = None

    def stop(self, fault: str) -> NoReturn:
        self.fault = self.fault or fault
        raise NotFactoredError(self.fault)


def _sealed(trial: Trial) -> type:
    """Return a class of slots that a rule can pass on, but not read."""

    def read(*_: object) -> NoReturn:
        trial.stop(READS_A_SLOT)

    def remember(self: Any, way: Hashable) -> None:
        self._way = way

    uses = "eq lt le gt ge hash bool index int float str repr format neg add radd sub rsub mul rmul"
    members = {
        f"__{use}__": read for use in [*uses.split(), "mod", "floordiv", "truediv", "divmod"]
    }
    return type("Slot", (), {**members, "__class__": property(read), "__init__": remember})


def _guarded(trial: Trial, name: str, attribute: Any) -> property:
    """Wrap an attribute, so that only the base rules can use it."""

    def check_caller() -> None:
        # Base rules and house rules call each other, so only the frame tells which is running.
        frame = sys._getframe(2)
        is_ours = frame.f_globals.get("__name__") in _BASE_RULES
        if not is_ours or frame.f_code.co_name in _REVEALING:
            trial.stop(f"a house rule uses {name}")

    def get(owner: object) -> object:
        check_caller()
        return attribute.__get__(owner)

    def put(owner: object, value: object) -> None:
        check_caller()
        attribute.__set__(owner, value)

    return property(get, put)


def with_slot(value: Any, slot: object) -> object:
    """Return a copy of an action or an event with another slot, which need not be an int."""
    twin = copy(value)
    object.__setattr__(twin, "slot", slot)
    return twin


def guarded_referee(stack: Stack, table: Table, trial: Trial) -> tuple[type, type]:
    """Return the class of the guarded referee, and that of its slots."""
    stacked, slot_class = stack.referee, _sealed(trial)
    plain: Any = stack.kit.referee

    def overridden(*names: str) -> list[str]:
        return [name for name in names if getattr(stacked, name) is not getattr(plain, name)]

    for name in overridden(*table.not_overridable):
        raise NotFactoredError(f"a house rule overrides {name}")
    dice_are_seen = bool(overridden("roll", "throw", "tell"))

    def taking(method: Callable[[Any, int], None]) -> Callable[[Any, Any], None]:
        def take(self: Any, slot: Any) -> None:
            if not issubclass(type(slot), slot_class) or trial.way or trial.dealt:
                trial.stop("a house rule takes a second piece in one step, or names a slot itself")
            trial.way = slot._way
            if trial.piece is None:
                raise TakenError
            method(self, 0)

        return take

    class Below(plain):  # type: ignore[misc]
        __slots__ = ()

        def actions(self) -> Sequence[object]:
            if trial.takes is None:
                trial.stop("a house rule asks for the legal actions during a step")
            shown = {name: getattr(self, name) for name in ("phase", "meat") if hasattr(self, name)}
            usual = opened(plain, evolve_unchecked(trial.state, **shown)).actions()
            others = [action for action in usual if type(action) is not table.taking]
            return others if len(others) == len(usual) else [*trial.takes, *others]

        def throw(self, dice: int = 1, sides: int = 6, *, sort: bool = False) -> tuple[int, ...]:
            is_a_count = dice == 2 and sys._getframe(1).f_code is plain.act.__code__
            trial.blind = is_a_count and not dice_are_seen
            return (1, 1) if trial.blind else tuple(super().throw(dice, sides, sort=sort))

        def _deal(self, *args: object) -> None:
            trial.dealt = True
            super()._deal(*args)

        def _copy_from(self, state: object) -> None:
            super()._copy_from(state)
            for player in self._parts().get("players", ()):
                player.__class__ = GuardedPlayer

    def count(self: Any, total: int) -> object:
        blind, trial.blind = trial.blind, False
        return slot_class((self.seat, None if blind else total))

    def reveal(self: Any, slot: object) -> object:
        if sys._getframe(1).f_code is not plain.flip.__code__ or not trial.way:
            trial.stop("a house rule calls reveal")
        return trial.piece

    def tell(self: Any, event: object) -> None:
        is_ours = type(event).__module__.startswith("dicegames.") and hasattr(event, "slot")
        stacked.tell(self, with_slot(event, slot_class(None)) if is_ours else event)

    class GuardedPlayer(WorkingPlayer):
        __slots__ = ()
        taken = _guarded(trial, "taken", WorkingPlayer.taken)  # type: ignore[misc]

    if table.way == PICKED:
        Below.count, Below.take = count, taking(plain.take)
    else:
        Below.reveal, Below.flip = reveal, taking(plain.flip)
    above: dict[str, object] = {"tell": tell} if overridden("tell") else {}
    above |= {name: _guarded(trial, name, getattr(stacked, name)) for name in table.unreadable}
    return type("Referee", (Below,) if stacked is plain else (stacked, Below), above), slot_class
