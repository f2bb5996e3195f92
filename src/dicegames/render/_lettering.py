"""Text in an SVG picture. SVG cannot wrap or shorten text, so its width is estimated here."""

from html import escape
from itertools import accumulate
from math import inf
from unicodedata import category, east_asian_width

from dicegames.render._shapes import Attribute, tag

_SMALLEST_SHARE = 0.75  # Text that is too wide shrinks to this share of its size, and is then cut.


def words(
    x: float, y: float, text: object, size: float, fill: str, room: float = inf, **more: Attribute
) -> str:
    """Write text that keeps within a width: smaller if need be, and then cut short."""
    text, most = str(text), room / (size * _SMALLEST_SHARE)
    if ems(text) > most:
        kept = sum(used + ems("…") <= most for used in accumulate(map(_em, text)))
        text = text[:kept].rstrip() + "…"
        # Close the bidirectional isolate of a name that was cut.
        text += "\u2069" * (text.count("\u2068") - text.count("\u2069"))
    if ems(text) * size > room:
        size = room / ems(text)
    return tag("text", escape(text), x=x, y=y, font_size=size, fill=fill, **more)


def centred(x: float, y: float, content: object, size: float, fill: str, room: float = inf) -> str:
    return words(x, y, content, size, fill, room, text_anchor="middle")


def ems(content: str) -> float:
    """Estimate the width of bold text in units of its size."""
    return sum(map(_em, content))


def _em(char: str) -> float:
    if category(char) in ("Mn", "Me", "Cf"):
        return 0
    if char in " .,:;!'ijlI":
        return 0.37
    if char in "frt":
        return 0.48
    if east_asian_width(char) in ("W", "F") or char in "WЖШЩЮ":
        return 1.25
    if char in "mwMжшщюфыФЫМД@%…":
        return 1.03
    return 0.8 if char.isupper() else 0.7


def wrapped(sentence: str, room: float) -> list[str]:
    """Break a sentence in the middle if it is wider than the given number of ems."""
    spaces = [index for index, char in enumerate(sentence) if char == " "]
    if ems(sentence) <= room or not spaces:
        return [sentence] if sentence else []
    middle = min(spaces, key=lambda index: abs(2 * index - len(sentence)))
    return [sentence[:middle], sentence[middle + 1 :]]
