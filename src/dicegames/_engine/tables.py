"""Results that show themselves as tables: in a terminal, in a notebook and in pandas."""

import dataclasses
from collections.abc import Iterator, Mapping
from html import escape
from typing import TypeVar

import attrs

from dicegames._core.messages import printable
from dicegames._core.reprs import Printer

Rows = list[list[str]]
T = TypeVar("T", bound=type)


class Tabular:
    """The base of results that print as a table."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # IPython prefers the ``__repr__`` that attrs gives a class to an inherited method.
        cls._repr_pretty_ = Tabular._repr_pretty_  # type: ignore[method-assign]

    def _table(self) -> tuple[Rows, str]:
        """Return the rows, with the heading first, and a line to go below them."""
        raise NotImplementedError

    def __str__(self) -> str:
        rows, footer = self._table()
        rows = [[*map(printable, row)] for row in rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = [[row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows]
        return "\n".join([*("  ".join(line).rstrip() for line in lines), footer])

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        rows, footer = self._table()
        lines = [
            "".join(f"<{tag}>{escape(printable(cell))}</{tag}>" for cell in row)
            for tag, row in zip(["th"] + ["td"] * len(rows), rows, strict=False)
        ]
        return f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table><p>{escape(footer)}</p>"


class Row(Mapping[str, object]):
    """The base of attrs classes that are also mappings, so that pandas gives each field a column.

    Unlike `like_a_dataclass`, this leaves a dataclass in a field as it is.
    """

    __slots__ = ()

    def __getitem__(self, name: str) -> object:
        return getattr(self, attrs.fields_dict(type(self))[name].name)  # type: ignore[arg-type]

    def __iter__(self) -> Iterator[str]:
        return iter(attrs.fields_dict(type(self)))  # type: ignore[arg-type]

    def __len__(self) -> int:
        return len([*iter(self)])


def like_a_dataclass(kind: T) -> T:
    """Make an attrs class look like a dataclass, so that pandas gives each field a column."""
    twin = dataclasses.make_dataclass(kind.__name__, list(attrs.fields_dict(kind)), repr=False)
    for name in "__dataclass_fields__", "__dataclass_params__":
        setattr(kind, name, getattr(twin, name))
    return kind
