"""Valid rules of the games with a referee and of house rules, made from a stream of numbers.

Hypothesis supplies the numbers for the strategies, and a seeded generator for `check_game`. Low
numbers give small, plain rules, which is what a failure shrinks to.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NamedTuple, TypeVar

import attrs

from dicegames import InvalidRulesError, Option, Variant, crawl, duel, tower
from dicegames._core.fields import MismatchError
from dicegames._core.limits import MAX_SEATS
from dicegames._engine.arguments import AnyGame
from dicegames._engine.games.lookup import default_rules, refereed_of
from dicegames._engine.games.own import Rules as OwnRules
from dicegames._engine.games.refereed import Refereed

T = TypeVar("T")
Pick = Callable[[int, int], int]  # Returns a number between two, both included.


def _one(pick: Pick, *options: T) -> T:
    return options[pick(0, len(options) - 1)]


def _tower(pick: Pick) -> tower.Rules:
    size, dice = pick(4, 30), pick(1, 2)
    overshoot: Literal["finish", "stay", "bounce"] = _one(pick, "finish", "stay", "bounce")
    width = _one(pick, 10, 1, 2, 3, 5, 7)
    # Two dice cannot total 1. So if a token must land exactly, the cell below the top needs a
    # ladder.
    fixed = {size - 1: size} if overshoot == "stay" and dice == 2 else {}
    rules = tower.Rules(
        players=_one(pick, 2, 2, 3, 3, 4, 4, 5, MAX_SEATS),  # Mostly few, so that games are short.
        board=tower.Board(fixed, size, width),
        start=_one(pick, 1, 0, *range(2, size - len(fixed))),
        overshoot=overshoot,
        sides=pick(2, min(8, size // dice if overshoot == "bounce" else size)),
        dice=dice,
        extra_roll=_one(pick, False, True),
        chain=_one(pick, False, True),
        play_on=_one(pick, False, True),
    )
    for _ in range(_one(pick, 0, 1, 2, 3, 4, 6, 8, 12)):
        cell = _one(pick, *(cell for cell in range(1, size) if cell != rules.start))
        end = _one(pick, *(end for end in range(1, size + 1) if end != cell))
        jumps = {cell: end} | dict(rules.board.jumps)
        # A jump is kept only if the game stays valid, and short enough for a test.
        with suppress(InvalidRulesError):
            longer = attrs.evolve(rules, board=tower.Board(jumps, size, width))
            if tower.expected_turns(longer) < 60:
                rules = longer
    return rules


def _duel(pick: Pick) -> duel.Rules:
    return duel.Rules(
        skulls=pick(0, 6),
        potions=pick(0, 2),
        meat=pick(0, 3),
        hearts=pick(0, 2),
        books=pick(0, 3),
        life=_one(pick, 1, 1, 2, 2, 3, 4),  # Mostly low, so that players die.
        survivor_wins=_one(pick, False, True),
        late_showdown=_one(pick, False, True),
    )


def _crawl(pick: Pick) -> crawl.Rules:
    life = pick(1, 4)
    return crawl.Rules(
        levels=pick(1, 3),
        life=life,
        max_life=life + pick(0, 3),
        monsters=pick(0, 3),
        traps=pick(0, 3),
        meat=pick(0, 4),
        hearts=pick(0, 3),
        empty=pick(0, 4),
        layout=_one(pick, "ordered", "chaotic"),
        columns=_one(pick, 6, 3, 4, 5, 2, 1),
        trap_up_to=_one(pick, 2, 0, 1, 3, 4, 5, 6),
        ties=_one(pick, "reroll", "traveller", "dungeon"),
        refill=_one(pick, False, True),
    )


class Family(NamedTuple):
    """The rules of a game with a referee, and of its variants."""

    make: Callable[[Pick], object]
    presets: tuple[object, ...]


FAMILIES: dict[type, Family] = {
    tower.Rules: Family(_tower, (tower.Rules(), tower.CLASSIC)),
    duel.Rules: Family(_duel, (duel.Rules(),)),
    crawl.Rules: Family(_crawl, (crawl.Rules(), crawl.EVEN)),
}


def family(game: AnyGame) -> Family | None:
    rules, refereed = default_rules(game), refereed_of(game)
    if refereed and (seats := refereed._kit.seats) and isinstance(rules, OwnRules):
        return Family(lambda pick: attrs.evolve(rules, players=_one(pick, *seats)), (rules,))
    return FAMILIES.get(type(rules))


def with_own_options(game: AnyGame, rules: object, pick: Pick) -> object:
    """Give a value to each option of a game's house rules."""
    if not (isinstance(game, Variant) and (own := game._own_options())):
        return rules
    return game.Rules(rules, **{name: _value(option, pick) for name, option in own.items()})


def _value(option: Option[object], pick: Pick) -> object:
    if option.low is None or option.high is None:
        return _one(pick, option.default, *(option.choices or (False, True)))
    if isinstance(option.default, tuple):
        drawn = tuple(pick(option.low, option.high) for _ in range(pick(0, 4)))
        return _one(pick, option.default, drawn, drawn)
    # Bugs are most likely at the bounds, so choose those often.
    between = pick(option.low, option.high)
    return _one(pick, option.default, between, between, option.low, option.high)


def is_refusal(game: AnyGame, error: BaseException | None) -> bool:
    """Return whether ``new`` rejected the rules on purpose, and not by a house rule's mistake."""
    if not isinstance(error, InvalidRulesError):
        return False
    return not (isinstance(game, Refereed) and isinstance(error.__context__, MismatchError))
