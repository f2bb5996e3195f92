"""The table of the games whose values can be saved."""

from typing import get_args

from dicegames import crawl, duel, tower
from dicegames._core.fields import title
from dicegames._engine.arguments import AnyGame
from dicegames._engine.games import own

BUILT_IN: dict[str, AnyGame] = {game.name: game for game in (tower, duel, crawl)}

# The tags are part of the save format, so these classes must never be renamed.
VALUES: dict[str, type] = {
    title(kind): kind
    for game in (tower, duel, crawl)
    for kind in (game.Rules, game.State, *get_args(game.Action | game.Event))
} | {title(kind): kind for kind in (tower.Board, own.Rules, own.State)}

ENUMS = {
    title(kind): kind for kind in (duel.Card, duel.Phase, duel.Ending, crawl.Coin, crawl.Phase)
}
