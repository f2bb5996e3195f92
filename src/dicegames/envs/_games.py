"""The table of games: what an environment numbers and observes in each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from types import ModuleType
from typing import Any, Generic, NamedTuple, TypeVar

import attrs

from dicegames import InvalidArgumentError, Roll, Seeded, crawl, duel, tower
from dicegames._frontend import OwnState, Playable, PlayState, payoff_of, scores_of, winners_of

# The version in the environments' ids. Raise it if an existing action number or field changes.
VERSION = 0
RENDER_MODES = ("ansi", "human", "rgb_array")
METADATA: dict[str, object] = {"render_modes": list(RENDER_MODES), "render_fps": 2}
DEALS = 16  # How many deals are searched for the pieces and actions of house rules.
_HIGHEST_FACE = 6

S = TypeVar("S", bound=PlayState)
A = TypeVar("A")
AnyGame = Playable[PlayState, object, object]


class Part(NamedTuple):
    """The numbers of one field."""

    values: Sequence[object]  # An observation checks that each is an int.
    most: int | None = None  # The highest count that the rules allow. Flags have none.
    least: int = 0


@attrs.frozen
class Base(Generic[S]):
    """How an environment encodes one class of states. The defaults suit a game without slots.

    Attributes:
        game: The built-in game, or ``None`` for all the games that ``make_game`` makes.
        fields: The parts of a view, given the number of slots.
        actions: The actions in order, given the number of slots.
        slots: How many slots a state needs.
        pieces: The cards or coins on a state's table, if the game has any.
        locate: The part that shows some of those pieces.
        later_tables: The tables that a game of house rules may lay after this first one.
    """

    game: ModuleType | None
    fields: Callable[[S, int], dict[str, Part]]
    actions: Callable[[int], tuple[object, ...]]
    slots: Callable[[S], int] = lambda state: 0
    pieces: Callable[[S], Iterable[str | None]] = lambda state: ()
    locate: Callable[[S, int, set[str]], Part] | None = None
    later_tables: Callable[[AnyGame, S], Iterable[PlayState]] = lambda game, first: ()

    @property
    def label(self) -> str:
        return f"{self.game.name if self.game else 'own'}-v{VERSION}"


def reward(game: object, state: PlayState, seat: int) -> float:
    """Return a seat's score if that is the payoff. Else return 1 for a win and -1 for a loss."""
    if payoff_of(game) == "score":
        return float(scores[seat] if (scores := scores_of(state)) else 0)
    if not (winners := winners_of(state)):
        return 0.0
    return 1.0 if seat in winners else -1.0


def one_hot(value: object, choices: Iterable[object]) -> Part:
    return Part([value == choice for choice in choices])


def _tower_fields(view: tower.State, slots: int) -> dict[str, Part]:
    places = {seat: place for place, seat in enumerate(view.finished, 1)}
    return {
        "cells": Part(view.cells, view.rules.board.size),
        "places": Part([places.get(seat, 0) for seat in range(view.seats)], view.seats),
    }


def _cards(view: duel.State, slots: int) -> tuple[duel.Card | None, ...]:
    return view.cards + (None,) * (slots - len(view.cards))


def _duel_fields(view: duel.State, slots: int) -> dict[str, Part]:
    kinds = tuple(duel.Card)
    return {
        "phase": one_hot(view.phase, duel.Phase),
        "pending": Part([view.pending or 0], _HIGHEST_FACE),
        "life": Part([player.life for player in view.players], view.rules.life),
        "shields": Part([player.shields for player in view.players], view.rules.hearts),
        "has_key": Part([player.has_key for player in view.players]),
        "has_door": Part([player.has_door for player in view.players]),
        "cards": Part([card is kind for card in _cards(view, slots) for kind in kinds]),
    }


def _crawl_fields(view: crawl.State, slots: int) -> dict[str, Part]:
    rules, face_down = view.rules, set(view.face_down)
    commonest = max(rules.monsters, rules.traps, rules.meat, rules.hearts, rules.empty)
    return {
        "phase": one_hot(view.phase, crawl.Phase),
        "pending": Part([view.pending or 0], _HIGHEST_FACE),
        "level": Part([view.level], rules.levels),
        "life": Part([view.life], rules.max_life),
        "meat": Part([view.meat], rules.meat * (rules.levels if rules.refill else 1)),
        "has_key": Part([view.has_key]),
        "has_door": Part([view.has_door]),
        "bag": Part(attrs.astuple(view.bag), commonest),
        "face_down": Part([slot in face_down for slot in range(slots)]),
    }


def _later_levels(game: AnyGame, first: crawl.State) -> Iterator[PlayState]:
    """Yield the start of each later level, by flipping the door in a state that holds the key."""
    door = crawl.Bag(door=1)
    last = attrs.evolve(first, has_key=True, face_down=(0,), bag=door, own_coins=(), coins=None)
    for level in range(1, first.rules.levels):
        # This state is made up, so a house rule may raise any error for it.
        with suppress(Exception):
            yield game.step(attrs.evolve(last, level=level), crawl.Flip(0), Seeded(0))[0]


def cannot(what: str, need: str) -> InvalidArgumentError:
    return InvalidArgumentError(f"An environment cannot encode {what}. The game must have {need}.")


BASES: dict[type, Base[Any]] = {
    tower.State: Base(tower, _tower_fields, actions=lambda slots: (Roll(),)),
    duel.State: Base(
        duel,
        _duel_fields,
        actions=lambda slots: (*map(duel.Pick, range(slots)), Roll()),
        slots=lambda state: len(state.cards),
        pieces=lambda state: state.cards,
        locate=lambda view, slots, pieces: Part([card in pieces for card in _cards(view, slots)]),
    ),
    crawl.State: Base(
        crawl,
        _crawl_fields,
        actions=lambda slots: (*map(crawl.Flip, range(slots)), Roll(), crawl.Eat()),
        slots=lambda state: max(state.face_down, default=-1) + 1,
        pieces=lambda state: state.own_coins,
        locate=lambda view, slots, pieces: Part([sum(map(view.own_coins.count, pieces))], slots),
        later_tables=_later_levels,
    ),
    OwnState: Base(None, fields=lambda view, slots: {}, actions=lambda slots: ()),
}
NAMED = {base.game.name: base.game for base in BASES.values() if base.game}
