"""The attributes of tower's referee, and how they are copied from a state and back."""

from dicegames._core.referee import BaseReferee
from dicegames.tower._rules import Rules
from dicegames.tower._state import State


class WorkingCopy(BaseReferee[Rules]):
    """A state of tower that can be changed."""

    __slots__ = ("__resigned__", "cells", "finished")

    cells: list[int]
    finished: list[int]
    # A house rule for an earlier release may use the name "resigned" for something else.
    __resigned__: tuple[int, ...]

    @property
    def resigned(self) -> tuple[int, ...]:
        """The seats that have resigned, in order."""
        return self.__resigned__

    def _copy_from(self, state: State) -> None:
        self.cells = [*state.cells]
        self.finished = [*state.finished]
        self.__resigned__ = state.resigned

    def _copy_into(self, fields: dict[str, object]) -> None:
        fields["cells"] = tuple(self.cells)
        fields["finished"] = tuple(self.finished)
        fields["resigned"] = self.__resigned__
