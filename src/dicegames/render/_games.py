"""The table of the games that can be drawn."""

from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple

from dicegames import crawl, duel, tower
from dicegames.render import _crawl_svg, _duel_svg, _text, _tower_svg
from dicegames.render._scene import CrawlScene, DuelScene, Scene, TowerScene


class Look(NamedTuple):
    """A built-in game, its kind of scene, and how that is drawn as lines of text and as SVG."""

    game: ModuleType
    most_seats: int
    scene: type[Scene[Any]]
    text: Callable[..., list[str]]
    svg: Callable[..., str]


LOOKS: dict[type, Look] = {
    tower.State: Look(tower, len(tower.TOKENS), TowerScene, _text.draw_tower, _tower_svg.draw),
    duel.State: Look(duel, 2, DuelScene, _text.draw_duel, _duel_svg.draw),
    crawl.State: Look(crawl, 2, CrawlScene, _text.draw_crawl, _crawl_svg.draw),
}
