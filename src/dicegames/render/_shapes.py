"""SVG elements, and the colours that the pictures share.

No picture has an id, a class or a style sheet, so any number of them can sit in one page. Apart
from their ``data-`` attributes they keep to SVG 1.1, which is all that many libraries can draw.
"""

from html import escape
from unicodedata import category, east_asian_width

INK, PAPER, GOLD, MUTED = "#2b2233", "#fdf4de", "#ffcf4d", "#b9b3d0"
NIGHT, PANEL = "#1c1b33", "#2e2c4f"
MARGIN, GAP = 14, 12
_SMALLEST_SHARE = 0.75  # Of its size, to which text shrinks before it is cut.

Attribute = str | float


def tag(name: str, *children: str, **attributes: Attribute) -> str:
    """Write an element. An underscore in an attribute's name stands for a hyphen."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else numbers(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def numbers(*values: float) -> str:
    return " ".join(f"{value:.2f}".rstrip("0").rstrip(".") for value in values)


def at(x: float, y: float, *children: str, **attributes: Attribute) -> str:
    return tag("g", *children, **attributes, transform=f"translate({numbers(x, y)})")


def box(x: float, y: float, width: float, height: float, fill: str, **more: Attribute) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **more)


def disc(x: float, y: float, radius: float, fill: str, **more: Attribute) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **more)


def shape(path: str, fill: str, **more: Attribute) -> str:
    return tag("path", d=path, fill=fill, **more)


def line(path: str, colour: str, width: float, **more: Attribute) -> str:
    return shape(path, "none", stroke=colour, stroke_width=width, **more)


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
    return words(x, y, content, min(size, room / max(ems(content), 1)), fill, **more)


def ems(content: str) -> float:
    """Estimate the width of bold text in units of its size, since SVG cannot measure it."""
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


def tooltip(content: str) -> str:
    return tag("title", escape(content))


def panel(width: float, height: float, *, lit: bool = False) -> str:
    """Draw the plate behind a player or a caption. The one that is due has a frame."""
    return box(0, 0, width, height, PANEL, rx=12, stroke=GOLD if lit else "none", stroke_width=3)


def picture(title: str, width: float, height: float, *children: str) -> str:
    """Write the root element, with a child on each line."""
    return tag(
        "svg",
        "\n".join(["", tooltip(title), box(0, 0, width, height, NIGHT, rx=18), *children, ""]),
        xmlns="http://www.w3.org/2000/svg",
        version="1.1",
        viewBox=numbers(0, 0, width, height),
        width=width,
        height=height,
        font_family="Verdana,'DejaVu Sans',sans-serif",
        font_weight="bold",
        stroke_linecap="round",
        stroke_linejoin="round",
    )
