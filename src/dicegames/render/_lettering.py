"""Text in an SVG picture, which cannot measure, wrap or cut it by itself."""

from html import escape
from unicodedata import category, east_asian_width

from dicegames.render._shapes import Attribute, tag

_SMALLEST_SHARE = 0.75  # Of its size, to which text shrinks before it is cut.


def words(x: float, y: float, content: object, size: float, fill: str, **more: Attribute) -> str:
    return tag("text", escape(str(content)), x=x, y=y, font_size=size, fill=fill, **more)


def centred(x: float, y: float, content: object, size: float, fill: str) -> str:
    return words(x, y, content, size, fill, text_anchor="middle")


def fitted(
    x: float, y: float, content: str, size: float, fill: str, room: float, **more: Attribute
) -> str:
    """Write text that keeps within a width: smaller if need be, and then cut short."""
    smallest = size * _SMALLEST_SHARE
    if ems(content) * smallest > room:
        kept, used = "", ems("…")
        for char in content:
            used += ems(char)
            if used * smallest > room:
                break
            kept += char
        content = kept.rstrip() + "…"
    if ems(content) * size > room:
        size = room / ems(content)
    return words(x, y, content, size, fill, **more)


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
    """Break a sentence in the middle if it is wider than so many ems."""
    spaces = [index for index, char in enumerate(sentence) if char == " "]
    if ems(sentence) <= room or not spaces:
        return [sentence] if sentence else []
    middle = min(spaces, key=lambda index: abs(2 * index - len(sentence)))
    return [sentence[:middle], sentence[middle + 1 :]]
