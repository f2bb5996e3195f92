"""The table of the games that can be drawn."""

from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple

from dicegames import crawl, duel, tower
from dicegames._frontend import MAX_SEATS, OwnState
from dicegames.render import _crawl_svg, _duel_svg, _own_svg, _text, _tower_svg
from dicegames.render._scene import CrawlScene, DuelScene, OwnScene, Scene, TowerScene


class Look(NamedTuple):
    """A kind of state, its kind of scene, and how that is drawn as lines of text and as SVG."""

    game: ModuleType | None  # None stands for all the games that make_game makes.
    most_seats: int
    scene: type[Scene[Any]]
    text: Callable[..., list[str]]
    svg: Callable[..., str]


LOOKS: dict[type, Look] = {
    tower.State: Look(tower, len(tower.TOKENS), TowerScene, _text.draw_tower, _tower_svg.draw),
    duel.State: Look(duel, 2, DuelScene, _text.draw_duel, _duel_svg.draw),
    crawl.State: Look(crawl, 2, CrawlScene, _text.draw_crawl, _crawl_svg.draw),
    OwnState: Look(None, MAX_SEATS, OwnScene, _text.draw_own, _own_svg.draw),
}
