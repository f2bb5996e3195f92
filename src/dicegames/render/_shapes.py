"""SVG elements.

No picture has an id, a class or a style sheet, so any number of them can sit in one page. Apart
from their ``data-`` attributes they keep to SVG 1.1, which is all that many libraries can draw.
"""

from html import escape

from dicegames.render._theme import GOLD, NIGHT, PANEL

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
