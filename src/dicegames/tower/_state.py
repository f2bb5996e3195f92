"""The state of a race."""

from typing import Any, final

import attrs

from dicegames._core.fields import MismatchError, must_be
from dicegames._core.values import BaseState, Count, check_rule_fields, short_repr
from dicegames.tower._rules import Rules
from dicegames.tower._track import dead_end_fault, track_of


@final
@attrs.frozen(kw_only=True, slots=False, field_transformer=check_rule_fields)
class State(BaseState):
    """A position in tower, with the attributes of every `~dicegames.GameState`.

    Attributes:
        cells: Where each seat's token stands.
        finished: The seats that have reached the top, in order.
    """

    rules: Rules = attrs.field(repr=short_repr)
    ply: Count = 0
    to_move: Count = 0
    winner: Count | None = None
    over: bool = False
    cells: tuple[Count, ...]
    finished: tuple[Count, ...] = ()
    extra: Any = None

    @property
    def seats(self) -> int:
        """How many seats there are."""
        return self.rules.players

    def _check(self) -> None:
        top, seats, finished = self.rules.board.size, self.rules.players, self.finished
        if len(self.cells) != seats:
            raise must_be(f"{seats} cells, one for each player", self.cells).under("cells")
        if finished and (max(finished) >= seats or len(set(finished)) < len(finished)):
            raise must_be("different seats of this game", finished).under("finished")
        if self.to_move in finished and not self.over:
            raise must_be("a seat that has not finished", self.to_move).under("to_move")
        dead_ends = track_of(self.rules).dead_ends
        for seat, cell in enumerate(self.cells):
            racing = not self.over and seat not in finished
            if cell > top or (racing and cell == top):
                what = f"a cell below the top, {top}" if racing else f"a cell from 0 to {top}"
                raise must_be(what, cell).under(f"cells[{seat}]")
            if racing and cell in dead_ends:
                fault = dead_end_fault(self.rules, cell)
                raise MismatchError(f"must be another cell: {fault}", f"cells[{seat}]")
