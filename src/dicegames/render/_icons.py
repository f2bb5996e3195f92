"""The palette, and icons in a square from 0 to 100. They are paths, so they need no emoji font."""

from dicegames.render._lettering import centred, words
from dicegames.render._shapes import Attribute, box, disc, line, numbers, shape, tag

INK, PAPER, GOLD, MUTED = "#2b2233", "#fdf4de", "#ffcf4d", "#b9b3d0"
_WHITE, _WOOD, _STEEL, _RED = "#fff", "#a8652e", "#aeb9cc", "#e5484d"
_LEFT_OF_HEART = "M50 90C20 68 6 52 6 34C6 10 38 4 50 28"
_HEART = f"{_LEFT_OF_HEART}C62 4 94 10 94 34C94 52 80 68 50 90Z"
_PIPS = {
    1: [(50, 50)],
    2: [(29, 71), (71, 29)],
    4: [(x, y) for x in (29, 71) for y in (29, 71)],
    6: [(x, y) for x in (31, 69) for y in (27, 50, 73)],
}


def _solid(path: str, fill: str) -> str:
    return shape(path, fill, stroke=INK, stroke_width=4)


def _rod(path: str, colour: str, width: float) -> str:
    return line(path, INK, width + 8) + line(path, colour, width)


def _eyes(apart: float, y: float, radius: float, fill: str = INK) -> str:
    return disc(50 - apart, y, radius, fill) + disc(50 + apart, y, radius, fill)


# The eight animals go on a disc of their seat's colour.
_ICONS = {
    "key": _rod("M41 41L84 84M66 66L55 77M80 80L69 91M41 41A17 17 0 1 0 40 42", GOLD, 9),
    "door": _solid("M12 94V44A38 38 0 0 1 88 44V94Z", _STEEL)
    + _solid("M24 94V45A26 26 0 0 1 76 45V94Z", _WOOD)
    + line("M41 23V92M59 23V92", "#70401b", 3)
    + line("M26 46H42M26 76H42", INK, 6)
    + disc(66, 62, 5, GOLD),
    "book": _solid("M4 28H96V84H60Q50 92 40 84H4Z", "#5b5bd6")
    + _solid("M50 26Q32 12 11 19V73Q32 68 50 80Q68 68 89 73V19Q68 12 50 26V80Z", _WHITE)
    + line("M21 33Q31 32 41 37M21 45Q31 44 41 49M21 57Q31 56 41 61", "#8d8aa8", 3)
    + shape("M70 30L74 42L84 46L74 50L70 62L66 50L56 46L66 42Z", "#f0a500"),
    "heart": _solid(_HEART, _RED) + line("M18 34Q19 23 29 22", "#ffc9c9", 6),
    "meat": _rod("M50 50L22 78M22 78L12 77M22 78L23 88", _WHITE, 11)
    + _solid("M33 55C32 30 50 6 72 8C92 12 98 38 84 54C74 64 58 68 45 67Z", "#c4622d")
    + line("M52 32Q58 21 69 20", "#f2b184", 6),
    "skull": _solid("M28 72C-4 54 8 8 50 8S104 54 72 72V90H28Z", _WHITE)
    + _eyes(17, 46, 11)
    + shape("M50 57L57 69H43Z", INK)
    + line("M42 79V89M58 79V89", INK, 4),
    "potion": _solid("M39 16H61V37A30 30 0 1 1 39 37Z", "#e4f4f7")
    + shape("M26 58Q38 52 50 58T74 58A25 25 0 1 1 26 58Z", "#58b72c")
    + _solid("M36 6H64V18H36Z", _WOOD)
    + line("M42 67L58 81M58 67L42 81", _WHITE, 5),
    "monster": _solid("M22 40Q4 26 12 6Q22 22 38 24ZM78 40Q96 26 88 6Q78 22 62 24Z", PAPER)
    + _solid("M12 60C12 6 88 6 88 60C88 104 12 104 12 60Z", "#6db33f")
    + _solid("M24 40L45 49Q28 62 24 40ZM76 40L55 49Q72 62 76 40Z", GOLD)
    + shape("M26 65H74Q70 86 50 86T26 65Z", INK)
    + shape("M32 66H44L38 79ZM56 66H68L62 79Z", _WHITE),
    "trap": _solid("M8 76L22 26L36 76L50 10L64 76L78 26L92 76Z", _STEEL)
    + shape("M50 14L55 37H45Z", _RED)
    + _solid("M5 74H95V90H5Z", _WOOD),
    "empty": disc(50, 50, 32, "none", stroke=_STEEL, stroke_width=7, stroke_dasharray="9 16.1"),
    "own": _solid("M50 8L62 37L94 39L69 60L77 91L50 74L23 91L31 60L6 39L38 37Z", "#b9a5f5"),
    "shield": _solid("M50 6Q68 18 88 18C90 56 78 80 50 95C22 80 10 56 12 18Q32 18 50 6Z", _STEEL)
    + shape("M50 70C20 50 30 26 50 40C70 26 80 50 50 70Z", _RED),
    "lock": line("M33 48V34A17 17 0 0 1 67 34V48", INK, 10)
    + box(20, 45, 60, 45, INK, rx=9)
    + line("M50 61V74", "#8a7650", 9),
    "crown": _solid("M14 84L6 26L32 48L50 14L68 48L94 26L86 84Z", GOLD) + disc(50, 64, 7, _RED),
    "castle": _solid("M50 32V4L74 12L50 20", _RED)
    + _solid("M34 94V30H66V94Z", "#d9dfea")
    + _solid("M6 94V40H16V49H24V40H34V60H66V40H76V49H84V40H94V94Z", _STEEL)
    + shape("M39 94V81A11 11 0 0 1 61 81V94Z", INK)
    + line("M20 63V72M80 63V72M50 41V49", INK, 6),
    "ladder": _rod("M24 92L40 8M62 92L78 8M37 27H73M32 50H69M28 73H64", "#dfa55c", 6),
    "pit": _solid("M4 56A46 30 0 1 1 96 56A46 30 0 1 1 4 56Z", "#94705a")
    + shape("M13 63A37 21 0 1 1 87 63A37 21 0 1 1 13 63Z", "#140f1a"),
    "octopus": line(
        "M35 55Q28 72 16 63M44 58Q44 84 30 81M56 58Q56 84 70 81M65 55Q72 72 84 63", _WHITE, 9
    )
    + shape("M30 58C12 4 88 4 70 58Q50 68 30 58Z", _WHITE)
    + _eyes(9, 43, 4.5),
    "fox": shape("M23 18L42 34H58L77 18L78 46L86 56L50 86L14 56L22 46Z", _WHITE)
    + shape("M28 29L42 40H58L72 29L73 48L58 60L50 77L42 60L27 48Z", "#f59a42")
    + _eyes(12, 52, 4)
    + disc(50, 78, 5.5, INK),
    "turtle": line("M28 60L25 73M57 60L60 73M20 58L12 61M66 56L78 45", _WHITE, 11)
    + disc(79, 43, 10, _WHITE)
    + shape("M16 61C16 16 70 16 70 61Z", "#c5ec9a", stroke="#0a5546", stroke_width=3)
    + line("M30 60L34 45H52L56 60M34 45L29 34M52 45L57 34", "#0a5546", 3)
    + disc(82, 41, 3, INK),
    "eagle": shape("M20 76C22 50 22 20 50 20Q68 20 72 36L62 58L68 80L54 74L46 86L36 74Z", _WHITE)
    + shape("M68 35Q92 36 88 62Q80 52 58 54Z", GOLD)
    + line("M46 33L62 39", INK, 4)
    + disc(54, 41, 4.5, INK),
    "crab": line(
        "M30 58L14 62M34 68L22 79M70 58L86 62M66 68L78 79M34 52L25 38M66 52L75 38", _WHITE, 7
    )
    + shape("M25 16V30L36 22A13 13 0 1 1 25 16ZM75 16V30L64 22A13 13 0 1 0 75 16Z", _WHITE)
    + shape("M24 60A26 18 0 1 1 76 60A26 18 0 1 1 24 60Z", _WHITE)
    + _eyes(9, 56, 4),
    "whale": shape(
        "M12 60C12 30 54 32 62 54Q72 56 72 46L62 34L76 37L90 32L83 47C82 90 12 88 12 60Z", _WHITE
    )
    + line("M36 30Q35 19 27 20M36 30Q37 19 45 20", _WHITE, 5)
    + disc(29, 57, 4.5, INK),
    "rabbit": line("M40 46L35 20M60 46L65 20", _WHITE, 15)
    + disc(50, 63, 24, _WHITE)
    + _eyes(10, 59, 4)
    + disc(50, 71, 4.5, _RED),
    "panda": _eyes(23, 29, 12)
    + disc(50, 54, 31, _WHITE)
    + _eyes(13, 51, 9)
    + _eyes(12, 50, 3, _WHITE)
    + disc(50, 68, 5, INK),
}


def _placed(drawing: str, x: float, y: float, size: float, **more: Attribute) -> str:
    place = f"translate({numbers(x - size / 2, y - size / 2)}) scale({numbers(size / 100)})"
    return tag("g", drawing, transform=place, **more)


def icon(name: str, x: float, y: float, size: float) -> str:
    """Draw an icon with its centre at a point. A house rule's own piece is a star."""
    return _placed(_ICONS["own" if name.startswith("x-") else name], x, y, size)


def pocket(name: str, x: float, y: float, *, held: bool) -> str:
    """Draw the place for the key or the door: a dashed outline until it is held."""
    if held:
        return box(x - 21, y - 21, 42, 42, PAPER, rx=9) + icon(name, x, y, 34)
    outline = box(x - 21, y - 21, 42, 42, "none", rx=9, stroke="#77739c", stroke_dasharray="4 4")
    return outline + _placed(_ICONS[name], x, y, 28, opacity=0.2)


def hearts(x: float, y: float, life: int, most: int, colour: str, caption: str) -> str:
    """Draw ``life``, in half hearts, as up to six hearts. For more, draw one and the caption."""
    if max(life, most) > 12:
        return _heart(x, y, 2 if life else 0, colour) + words(x + 20, y + 6, caption, 17, PAPER)
    return "".join(
        _heart(x + 15 * start, y, life - start, colour) for start in range(0, max(life, most), 2)
    )


def _heart(x: float, y: float, halves: int, colour: str) -> str:
    filled = shape(_HEART if halves > 1 else _LEFT_OF_HEART, colour) if halves > 0 else ""
    return _placed(filled + line(_HEART, PAPER if filled else "#77739c", 6), x, y, 28)


def die(x: float, y: float, face: int, size: float) -> str:
    """Draw a die, with a numeral for a face that has no pattern of pips."""
    if 1 <= face <= 6:
        pips = _PIPS.get(face) or _PIPS[face - 1] + _PIPS[1]
        marks = "".join(disc(*pip, 9, INK) for pip in pips)
    else:
        marks = centred(50, 65, face if 0 <= face <= 999 else "?", 50 if face < 100 else 38, INK)
    return _placed(box(4, 4, 92, 92, _WHITE, rx=20) + marks, x, y, size)
