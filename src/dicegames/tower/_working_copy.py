"""The attributes of tower's referee, and how they are copied from a state and back."""

from dicegames._core.referee import Referee
from dicegames.tower._rules import Rules
from dicegames.tower._state import State


class WorkingCopy(Referee):
    """A state of tower that can be changed."""

    __slots__ = ("cells", "finished")

    rules: Rules
    cells: list[int]
    finished: list[int]

    def _copy_from(self, state: State) -> None:
        self.cells, self.finished = [*state.cells], [*state.finished]
        self._seats_gone = state.resigned

    def _copy_into(self, fields: dict[str, object]) -> None:
        fields["cells"], fields["finished"] = tuple(self.cells), tuple(self.finished)
        fields["resigned"] = self._seats_gone
