"""The picture of a game of one's own: its name, the last throw, and a table of its memories."""

from dicegames import tower
from dicegames.render._icons import GOLD, MUTED, PAPER, die, icon
from dicegames.render._lettering import ems, words
from dicegames.render._scene import OwnScene
from dicegames.render._shapes import disc
from dicegames.render._sheet import Sheet, banner, panel

_LEAST_WIDTH, _LEFT, _ROW, _SIZE, _GAP = 592, 52, 40, 17, 24
_WIDEST_COLUMN = 300
_DIE, _MOST_DICE = 52, 11


def draw(scene: OwnScene) -> str:
    heading, *rows = table = scene.table()
    columns = zip(*table, strict=True)
    rooms = [min(max(map(ems, column)) * _SIZE + 1, _WIDEST_COLUMN) for column in columns]
    lefts = [_LEFT + sum(rooms[:number]) + _GAP * number for number in range(len(rooms) + 1)]

    def cells(row: list[str], y: float, ink: str) -> list[str]:
        places = zip(row, lefts, rooms, strict=False)
        return [words(x, y, cell, _SIZE, ink, room) for cell, x, room in places if cell]

    sheet = Sheet(max(lefts[-1], _LEAST_WIDTH))
    sheet.band(30, words(16, 24, scene.title(), 24, GOLD, sheet.width - 32))
    if any(heading):
        sheet.band(14, *cells(heading, 16, MUTED))
    for seat, row in enumerate(rows):
        crown = icon("crown", 26, 8, 24) if seat in scene.view.winners else ""
        ground = panel(sheet.width, _ROW, lit=scene.is_due(seat))
        sheet.band(
            _ROW, ground, _token(seat, 26, 20), crown, *cells(row, 26, PAPER), data_seat=seat
        )
    faces = enumerate(scene.faces()[:_MOST_DICE])
    sheet.band(_DIE, *(die((n + 0.5) * _DIE, _DIE / 2, face, _DIE - 2) for n, face in faces))
    banner(sheet, scene, _token(scene.subject, 0, 0), scene.status("move"), most_dice=0)
    return sheet.svg(scene.title())


def _token(seat: int, x: float, y: float) -> str:
    return disc(x, y, 12, tower.TOKENS[seat].colour, stroke=PAPER, stroke_width=2)
