"""The attributes of tower's referee, and how they are copied from a state and back."""

from typing import TYPE_CHECKING, Any

from dicegames._core.referee import BaseReferee

if TYPE_CHECKING:
    from dicegames.tower._rules import Rules  # noqa: F401 (it is named in a string)


class WorkingCopy(BaseReferee["Rules"]):
    """A state of tower that can be changed."""

    cells: list[int]
    finished: list[int]

    @staticmethod
    def _thaw(fields: dict[str, Any]) -> None:
        fields["cells"], fields["finished"] = [*fields["cells"]], [*fields["finished"]]

    @staticmethod
    def _freeze(fields: dict[str, Any]) -> None:
        fields["cells"], fields["finished"] = tuple(fields["cells"]), tuple(fields["finished"])
