"""The layout that the SVG pictures share: a column of horizontal bands.

One band, the banner, shows the last move and the status.
"""

from textwrap import wrap

from dicegames.render._checks import S
from dicegames.render._icons import GOLD, PAPER, die
from dicegames.render._lettering import ems, words, wrapped
from dicegames.render._scene import Scene, clipped
from dicegames.render._shapes import Attribute, at, box, numbers, tag, tooltip

_NIGHT, _PANEL = "#1c1b33", "#2e2c4f"
_MARGIN, _GAP = 14, 12
_BANNER, _DIE = 76, 52
_TEXT_LEFT, _NEWS_SIZE = 64, 17
_LETTER = 11  # About the width of a letter of that size.


class Sheet:
    """A picture that is being drawn from the top down, in bands of one width."""

    def __init__(self, width: float) -> None:
        self.width = width
        self._top: float = 0  # Of the last band.
        self._bottom: float = _MARGIN - _GAP
        self._elements: list[str] = []

    def band(self, height: float, *children: str, **attributes: Attribute) -> None:
        """Begin the next band, with children that are drawn from its top left corner."""
        self._top, self._bottom = self._bottom + _GAP, self._bottom + _GAP + height
        self.put(0, 0, *children, **attributes)

    def put(self, x: float, y: float, *children: str, **attributes: Attribute) -> None:
        """Add a group to the band. It is a child of the root, so its transform is its position."""
        self._elements.append(at(_MARGIN + x, self._top + y, *children, **attributes))

    def svg(self, title: str) -> str:
        width, height = self.width + 2 * _MARGIN, self._bottom + _MARGIN
        ground = box(0, 0, width, height, _NIGHT, rx=18)
        return tag(
            "svg",
            "\n".join(["", tooltip(title), ground, *self._elements, ""]),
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


def panel(width: float, height: float, *, lit: bool = False) -> str:
    """Draw the background of a player or a caption. With ``lit`` it has a gold frame."""
    return box(0, 0, width, height, _PANEL, rx=12, stroke=GOLD if lit else "none", stroke_width=3)


def banner(
    sheet: Sheet, scene: Scene[S], sign: str, status: str, pending: int = 0, most_dice: int = 3
) -> None:
    """Add the throw, its result and the status. The height is fixed, so a page does not jump."""
    faces = scene.faces()[:most_dice]
    if not faces and pending:
        faces = [pending]
    dice_left = sheet.width - 10 - len(faces) * _DIE
    room = dice_left - _TEXT_LEFT - 6
    parts = [panel(sheet.width, _BANNER), at(34, _BANNER / 2, sign)]
    for number, face in enumerate(faces):
        parts.append(die(dice_left + (number + 0.5) * _DIE, _BANNER / 2, face, _DIE - 2))
    news = wrapped(clipped(scene.news or " ".join(scene.throws)), room / _NEWS_SIZE)
    baseline = _BANNER / 2 + 7 - 11 * len(news)
    for row in news:
        parts.append(words(_TEXT_LEFT, baseline - 2, row, _NEWS_SIZE, PAPER, room))
        baseline += 22
    sheet.band(_BANNER, *parts, words(_TEXT_LEFT, baseline, status, 19, GOLD, room))
    _house_rules(sheet, scene)


def _house_rules(sheet: Sheet, scene: Scene[S]) -> None:
    """Add a band for the open question, and one for the memories and the scores."""
    room = sheet.width - 32
    if question := scene.question():
        rows = [(row, PAPER) for row in wrapped(question[0], room / _NEWS_SIZE)]
        _rows(sheet, [*rows, (question[1], GOLD)], lit=True)
    if notes := scene.notes():
        lines = ["  ·  ".join(notes)]
        if ems(lines[0]) * _NEWS_SIZE > room:
            lines = [row for note in notes for row in wrap(note, int(room / _LETTER))]
        _rows(sheet, [(row, PAPER) for row in lines])


def _rows(sheet: Sheet, rows: list[tuple[str, str]], *, lit: bool = False) -> None:
    height, room = 24 * len(rows) + 16, sheet.width - 32
    lines = (
        words(16, 26 + 24 * n, row, _NEWS_SIZE, ink, room) for n, (row, ink) in enumerate(rows)
    )
    sheet.band(height, panel(sheet.width, height, lit=lit), *lines)
