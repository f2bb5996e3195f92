"""Draw the manual's pictures again: `python docs/examples/pictures.py`.

The PNG, which shows the three games side by side, needs the program rsvg-convert.
"""

import re
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from dicegames import Game, Seeded, bots, crawl, duel, play, render, tower

FOLDER = Path(__file__).resolve().parent.parent / "pictures"
HEIGHT, GAP = 500, 14


def pictures() -> dict[str, str]:
    """Return the SVG of a moment in each game, by file name."""
    moments: list[tuple[Game[Any, Any, object], object, int, int]] = [
        (tower, tower.Rules(players=4), 5, 27),
        (duel, None, 113, 8),
        (crawl, crawl.EVEN, 0, 30),
    ]
    drawn = {}
    for game, rules, seed, ply in moments:
        move = play(game, bots.random, Seeded(seed), rules).moves[ply - 1]
        drawn[f"{game.name}.svg"] = render.svg(move.state, events=move.events) + "\n"
    return drawn


def side_by_side(svgs: Iterable[str]) -> str:
    """Return one SVG that holds the others in a row, at the same height."""
    parts, left = [], 0
    for svg in svgs:
        width, height = map(float, re.findall(r'viewBox="0 0 (\S+) (\S+)"', svg)[0])
        parts.append(f'<g transform="translate({left}) scale({HEIGHT / height})">{svg}</g>')
        left += round(width * HEIGHT / height) + GAP
    size = f'width="{left - GAP}" height="{HEIGHT}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(parts)}</svg>'


if __name__ == "__main__":
    drawn = pictures()
    for name, svg in drawn.items():
        (FOLDER / name).write_text(svg, encoding="utf-8", newline="\n")
    row = side_by_side(drawn.values()).encode()
    subprocess.run(["rsvg-convert", "--output", FOLDER / "games.png"], input=row, check=True)
