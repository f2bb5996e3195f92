"""The strip in every picture that shows the last throw, what came of it, and what is going on."""

from dicegames import Rolled
from dicegames.render._icons import die
from dicegames.render._lettering import fitted, wrapped
from dicegames.render._scene import S, Scene, clipped
from dicegames.render._shapes import at, panel
from dicegames.render._theme import GOLD, PAPER

BANNER = 76
_DIE, _MOST_DICE = 52, 3
_TEXT_LEFT, _NEWS_SIZE = 64, 17


def banner(
    scene: Scene[S], width: float, sign: str, status: str, pending: int | None = None
) -> str:
    """Draw the strip. It is as high without events as with them, so that a page does not jump."""
    throws = [event.faces for event in scene.events if isinstance(event, Rolled)]
    faces = [face for throw in throws for face in throw[:_MOST_DICE]][:_MOST_DICE]
    if not faces and pending:
        faces = [pending]
    dice_left = width - 10 - len(faces) * _DIE
    room = dice_left - _TEXT_LEFT - 6
    parts = [panel(width, BANNER), at(34, BANNER / 2, sign)]
    parts += [
        die(dice_left + (number + 0.5) * _DIE, BANNER / 2, face, _DIE - 2)
        for number, face in enumerate(faces)
    ]
    news = wrapped(clipped(scene.news or " ".join(scene.throws)), room / _NEWS_SIZE)
    baseline = BANNER / 2 + 7 - 11 * len(news)
    for row in news:
        parts.append(fitted(_TEXT_LEFT, baseline - 2, row, _NEWS_SIZE, PAPER, room))
        baseline += 22
    return "".join([*parts, fitted(_TEXT_LEFT, baseline, status, 19, GOLD, room)])
