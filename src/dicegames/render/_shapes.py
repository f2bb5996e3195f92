"""SVG elements.

No picture has an id, a class or a style sheet, so any number of them can sit in one page. Apart
from their ``data-`` attributes they keep to SVG 1.1, which is all that many libraries can draw.
"""

from html import escape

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
