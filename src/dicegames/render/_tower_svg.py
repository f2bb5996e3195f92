"""The picture of tower: a track up a wall, with the players beneath it."""

from collections.abc import Iterable
from math import atan2, degrees, hypot

from dicegames import tower
from dicegames.render._icons import GOLD, INK, MUTED, PAPER, icon
from dicegames.render._lettering import words
from dicegames.render._scene import TowerScene
from dicegames.render._shapes import at, box, disc, line, numbers, shape, tag, tooltip
from dicegames.render._sheet import Sheet, banner, panel

_STEP, _TILE, _TOP, _PLAYERS = 58, 50, 26, 58
_LEAST_WIDTH = 592
_STONE, _ROAD, _GREEN, _RED = "#4b4870", "#d9bf8c", "#17803d", "#cc2936"
# Where tokens stand within a cell, by how many share it.
_SPOTS = {
    1: [(7, 11)],
    2: [(-14, 12), (14, 12)],
    3: [(-14, 14), (14, 14), (14, -13)],
    4: [(-14, -13), (14, -13), (-14, 14), (14, 14)],
}
_CROWD = [(x, y) for y in (19, 1, -17) for x in (18, 0, -18)]  # For more tokens than that.
_RADII = {1: 17, 2: 13, 3: 13, 4: 13}
_PLAYERS_IN_A_ROW = 4

_Point = tuple[float, float]


def draw(scene: TowerScene) -> str:
    view, board = scene.view, scene.view.rules.board
    jumps, jumped = scene.jumps(), scene.jumps_taken()
    in_use = view.rules.start, *view.cells, *jumps, *jumps.values()
    porch = _STEP if 0 in in_use else 0  # Room for cell 0.
    wall, tall = min(board.width, board.size) * _STEP, board.rows * _STEP
    width = max(wall + porch + 12, _LEAST_WIDTH)
    left = (width - wall + porch) / 2
    centres = {
        cell: (left + (column + 0.5) * _STEP, _TOP + tall - (row + 0.5) * _STEP)
        for cell in range(0 if porch else 1, board.size + 1)
        for row, column in [board.position(cell)]
    }
    paints = {cell: _paint(view.rules, cell, jumps.get(cell)) for cell in centres}
    tiles = [_tile(*centres[cell], *paints[cell]) for cell in centres]
    road = line(_through(centres.values()), _ROAD, 22)

    sheet = Sheet(width)
    sheet.band(_TOP + tall + 6, _wall(left, wall, tall), road, *tiles)
    for seat, way in scene.walks():
        if steps := [centres[cell] for cell in way if cell in centres]:
            sheet.put(0, 0, *_way(seat, steps))
    for start, end in jumps.items():
        arrow = _arrow(centres[start], centres[end], up=end > start, taken=(start, end) in jumped)
        sheet.put(*centres[start], arrow)
    for cell, (x, y) in centres.items():
        sheet.put(x, y, *_cell(scene, cell, jumps.get(cell), paints[cell][0]), data_cell=cell)
    for seat, cell in enumerate(view.cells):
        if seat not in (sharing := scene.tokens_on(cell)):
            continue
        (x, y), spots = centres[cell], _SPOTS.get(len(sharing), _CROWD)
        across, down = spots[sharing.index(seat)]
        token = _token(seat, _RADII.get(len(sharing), 9), own=seat == scene.viewer)
        sheet.put(x + across, y + down, token, data_seat=seat, pointer_events="none")
    banner(sheet, scene, _token(scene.subject, 20), scene.status("move"))
    seats = range(view.seats)
    for first in seats[::_PLAYERS_IN_A_ROW]:
        row = seats[first : first + _PLAYERS_IN_A_ROW]
        sheet.band(_PLAYERS, *(_player(scene, seat, width) for seat in row))
    return sheet.svg(scene.say("title.tower"))


def _through(points: Iterable[_Point]) -> str:
    return "M" + "L".join(numbers(*point) for point in points)


def _wall(left: float, width: int, height: int) -> str:
    battlements = "".join(
        box(left + start + 9, _TOP - 28, _STEP - 18, 30, _STONE, rx=4)
        for start in range(0, width, _STEP)
    )
    return battlements + box(left - 6, _TOP - 8, width + 12, height + 14, _STONE, rx=8)


def _paint(rules: tower.Rules, cell: int, jump: int | None) -> tuple[str, str]:
    """Return the colours of a cell and of its frame."""
    if jump is not None:
        return ("#d5f2d0", "#2fae5b") if jump > cell else ("#ffd9d2", "#ee4b55")
    if cell in (0, rules.start, rules.board.size):
        return GOLD, "none"
    return PAPER if cell % 2 else "#f3e2b8", "none"


def _tile(x: float, y: float, fill: str, frame: str) -> str:
    return box(x - _TILE / 2, y - _TILE / 2, _TILE, _TILE, fill, rx=8, stroke=frame, stroke_width=4)


def _way(seat: int, centres: list[_Point]) -> list[str]:
    """Draw a token's walk as a line from a ring, with a dot for each step."""
    colour = tower.TOKENS[seat].colour
    points = [(x + _SPOTS[1][0][0], y + _SPOTS[1][0][1]) for x, y in centres]
    ring = disc(*points[0], 9, PAPER, stroke=colour, stroke_width=5)
    return [line(_through(points), colour, 6), *(disc(*dot, 7, colour) for dot in points[1:]), ring]


def _cell(scene: TowerScene, cell: int, jump: int | None, fill: str) -> list[str]:
    """Draw what lies above the arrows: a cell's number and its icon, and an area to click."""
    rules, digits = scene.view.rules, len(str(cell))
    size = min(16, 60 / digits)
    parts = [
        box(-_TILE / 2, -_TILE / 2, _TILE, _TILE, "none", rx=8, pointer_events="all"),
        box(-22, -22, 0.7 * size * digits + 2, 16, fill, rx=5),
        words(-21, -8, cell, size, INK),
    ]
    if jump is not None:
        kind = "ladder" if jump > cell else "pit"
        parts += [icon(kind, 6, 9, 28), tooltip(scene.say(f"picture.{kind}", start=cell, end=jump))]
    elif cell in (rules.start, rules.board.size):
        parts.append(icon("door" if cell == rules.start else "castle", 6, 9, 30))
    return parts


def _arrow(start: _Point, end: _Point, *, up: bool, taken: bool) -> str:
    """Draw an arc along the x axis, and turn it to its end. It is dashed unless just taken."""
    across, down = end[0] - start[0], end[1] - start[1]
    tip, colour = hypot(across, down) - 10, _GREEN if up else _RED
    bend = min(tip / 7, 24)
    arc = f"M16 0Q{numbers(tip / 2 + 8, bend, tip, 0)}"
    slope = numbers(degrees(atan2(-bend, tip / 2 - 8)))
    head = f"translate({numbers(tip)}) rotate({slope})"
    return tag(
        "g",
        line(arc, PAPER, 11 if taken else 6, opacity=0.7),
        line(arc, colour, 7) if taken else line(arc, colour, 3.5, stroke_dasharray="7 7"),
        shape("M11 0L-5 8L-2 0L-5 -8Z", colour, stroke=PAPER, transform=head),
        # It starts beside the icon, and clear of the number.
        transform=f"translate(4 8) rotate({numbers(degrees(atan2(down, across)))})",
    )


def _token(seat: int, radius: float, *, own: bool = False) -> str:
    token = tower.TOKENS[seat]
    base = disc(0, 0, radius, token.colour, stroke="#fff", stroke_width=2)
    if own:
        base = disc(0, 0, radius + 5, GOLD, stroke=INK, stroke_width=2) + base
    return disc(0, 1.5, radius + 2, INK, opacity=0.5) + base + icon(token.name, 0, 0, 1.9 * radius)


def _player(scene: TowerScene, seat: int, width: float) -> str:
    share, due = (width + 8) / min(scene.view.seats, _PLAYERS_IN_A_ROW), scene.is_due(seat)
    parts = [
        panel(share - 8, _PLAYERS, lit=due),
        at(25, _PLAYERS / 2, _token(seat, 16, own=seat == scene.viewer)),
        icon("crown", 25, 7, 24) if seat in scene.view.winners else "",
        words(48, 26, scene.names[seat], 17, PAPER, share - 62),
        words(48, 46, scene.whereabouts(seat), 16, GOLD if due else MUTED, share - 62),
    ]
    return at(seat % _PLAYERS_IN_A_ROW * share, 0, *parts)
