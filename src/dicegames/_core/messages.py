"""Writing values into messages."""

import re
import reprlib
from collections.abc import Iterable
from itertools import groupby

from dicegames._core.unknown import Unknown

_BRIEF = reprlib.Repr()
_BRIEF.maxlevel, _BRIEF.maxstring, _BRIEF.maxother = 3, 60, 80


def show(value: object) -> str:
    """Quote a caller's value in a message: briefly, and with control characters escaped."""
    try:
        return "?" if isinstance(value, Unknown) else _BRIEF.repr(value)
    except ValueError:  # Python refuses to print an int of thousands of digits.
        return f"a huge {type(value).__name__}"


# The characters that would break a line, control a terminal or reverse the direction of the text,
# and those that are not valid in UTF-8 or in XML.
_CONTROL = r"\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff"
# A closed pair of bidirectional isolates affects only the text between them, so it may stay.
_UNSAFE = re.compile(rf"([\u2066-\u2068][^{_CONTROL}]*\u2069)|[{_CONTROL}]")


def printable(text: str) -> str:
    """Write the control characters in a user's text as escapes, which leaves one safe line."""
    return _UNSAFE.sub(lambda found: found[1] or ascii(found[0])[1:-1], text)


def percent(share: float, digits: int = 2, *, sign: str = "") -> str:
    """Write a share as a percentage. Only exactly 0 and 1 come out as 0% and 100%."""
    step, size = 10.0 ** -(digits + 2), abs(share)
    if 0 < size < step:
        return f"{100 * share:{sign}.2g}%"
    if 1 - step < size < 1:
        return f">{1 - step:{sign}.{digits}%}" if share > 0 else f"<{step - 1:.{digits}%}"
    return f"{share:{sign}.{digits}%}"


def spans(numbers: Iterable[int]) -> str:
    """Write ascending numbers as ``0-6, 11, 12, 23-29``."""
    parts: list[str] = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    return ", ".join(parts) or "none"
