"""Each worked house rule as a game, and for each base all of them at once."""

from crawl_rules import Fleeing, Sword, Tough
from duel_rules import FaceDown, Thief
from tower_rules import Bump, SecondChance, SixToEnter, ThreeSixes

from dicegames import crawl, duel, tower, variant

_RULES = {
    tower: (SecondChance, SixToEnter, ThreeSixes, Bump),
    duel: (FaceDown, Thief),
    crawl: (Fleeing, Tough, Sword),
}
_GAMES = [
    *(variant(base, rule, name=rule.__name__) for base, rules in _RULES.items() for rule in rules),
    *(variant(base, *rules, name=f"{base.name} stack") for base, rules in _RULES.items()),
]
HOUSE_GAMES = {game.name: game for game in _GAMES}
