"""Reprs that stay short, and that tools cannot bypass."""

from typing import Protocol

import attrs

_MAX_REPR = 120


class Printer(Protocol):
    """What IPython and Hypothesis pass to ``_repr_pretty_``."""

    def text(self, text: str, /) -> None: ...


def rules_repr(rules: attrs.AttrsInstance) -> str:
    """Write rules as the shortest call that makes them."""
    options = [
        f"{field.name}={value!r}"
        for field in attrs.fields(type(rules))
        if (value := getattr(rules, field.name)) != field.default
    ]
    return f"Rules({', '.join(options)})"


def short_repr(value: object) -> str:
    """Shorten a repr, so that a state prints in a few lines under any rules."""
    text = repr(value)
    return text if len(text) <= _MAX_REPR + 10 else f"{text[:_MAX_REPR]}...)"


class _Unquoted(str):
    __repr__ = str.__str__


class PrintsItsRepr:
    """Makes Hypothesis, IPython and Rich print the repr, and not every field with its secrets."""

    __slots__ = ()

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        printer.text(repr(self))

    def __rich_repr__(self) -> list[str]:
        # Rich itself writes the name of the class, and brackets around these arguments.
        name, bracket, arguments = (text := repr(self)).partition("(")
        return [_Unquoted(arguments[:-1] if bracket and name.isidentifier() else text)]
