"""The state of a race."""

from typing import final

import attrs

from dicegames._core.fields import MismatchError, must_be
from dicegames._core.reprs import short_repr
from dicegames._core.states import BaseState, Count, state_fields
from dicegames.tower._rules import Rules
from dicegames.tower._track import dead_end_fault


@final
@attrs.frozen(kw_only=True, slots=False, repr=False, field_transformer=state_fields)
class State(BaseState):
    """A state of tower. It also has the attributes of every `~dicegames.GameState`.

    Attributes:
        cells: The cell of each seat's token.
        finished: The seats that have reached the top, in order.
        resigned: The seats that have resigned, in order. Their tokens have left the race.
    """

    rules: Rules = attrs.field(repr=short_repr)
    cells: tuple[Count, ...]
    finished: tuple[Count, ...] = ()
    resigned: tuple[Count, ...] = ()

    @property
    def seats(self) -> int:
        """How many seats there are."""
        return self.rules.players

    def _check(self) -> None:
        top, seats, gone = self.rules.board.size, self.rules.players, self.finished + self.resigned
        if len(self.cells) != seats:
            raise must_be(f"{seats} cells, one for each player", self.cells).under("cells")
        if gone and (max(gone) >= seats or len(set(gone)) < len(gone)):
            name = "finished and resigned" if self.resigned else "finished"
            raise must_be("different seats of this game", gone).under(name)
        for cell in self.cells:
            if cell > top:
                seat = self.cells.index(cell)
                raise must_be(f"a cell from 0 to {top}", cell).under(f"cells[{seat}]")
        if self.over or self.question is not None:
            return
        if len(gone) == seats:
            raise MismatchError("must leave a token in the race. Call end()", "finished")
        if self.to_move in self.resigned:
            raise must_be("a seat that has not resigned", self.to_move).under("to_move")
        if not self.rules._has_dead_ends:
            return
        for seat, cell in enumerate(self.cells):
            if seat not in gone and (fault := dead_end_fault(self.rules, cell)):
                raise MismatchError(f"must be another cell: {fault}", f"cells[{seat}]")

    def _is_usual(self) -> bool:
        on_top = [seat for seat, cell in enumerate(self.cells) if cell == self.rules.board.size]
        return not any(map(self._is_playing, on_top))

    def _by_hand(self) -> dict[str, object]:
        return super()._by_hand() | {"cells": self.cells}

    def _is_playing(self, seat: int) -> bool:
        return seat not in self.finished and seat not in self.resigned
