"""The table of the games that can be drawn."""

from collections.abc import Callable
from types import ModuleType
from typing import Any, Generic

import attrs

from dicegames import crawl, duel, tower
from dicegames.render import _crawl_svg, _duel_svg, _text, _tower_svg
from dicegames.render._scene import S, Scene


@attrs.frozen
class Look(Generic[S]):
    """A built-in game, and how a scene of it is drawn as lines of text and as SVG."""

    game: ModuleType
    most_seats: int
    text: Callable[[Scene[S]], list[str]]
    svg: Callable[[Scene[S]], str]


LOOKS: dict[type, Look[Any]] = {
    tower.State: Look(tower, len(tower.TOKENS), _text.draw_tower, _tower_svg.draw),
    duel.State: Look(duel, 2, _text.draw_duel, _duel_svg.draw),
    crawl.State: Look(crawl, 2, _text.draw_crawl, _crawl_svg.draw),
}
