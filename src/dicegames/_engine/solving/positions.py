"""Positions: what the solver tells states apart by.

A position is all of a state but its ply. Under ``merge`` it also leaves out what the caller has
promised that nothing looks at, and the table at the end says what that is for each game.
"""

from collections.abc import Callable, Collection, Hashable, Sequence
from functools import lru_cache
from math import prod
from operator import attrgetter
from typing import Any, NamedTuple

import attrs

from dicegames import crawl, duel
from dicegames._core.errors import InvalidArgumentError
from dicegames._core.protocols import A, GameState

Position = tuple[Hashable, ...]
_Reader = Callable[[Any], Position]


def position(state: GameState, merge: bool = False) -> Position:
    """Return a state's class, its rules and the rest of what counts, or at the end its winner."""
    return (state.winner,) if state.over else _reader(type(state), merge)(state)


def spelling(position: Position) -> str:
    """Return a text to sort positions by. It leaves out the rules, which may be long."""
    return repr(position[2:])


def alike(state: GameState, actions: Sequence[A]) -> list[A]:
    """Return those of the actions that merging takes as one."""
    merging = MERGING.get(type(state))
    return [each for each in actions if type(each) is merging.alike] if merging else []


def distinct(state: GameState, actions: Sequence[A], merge: bool) -> Sequence[A]:
    """Return the actions that need working out: under ``merge``, one for all that are alike."""
    same = alike(state, actions) if merge and len(actions) > 1 else ()
    if not same:
        return actions
    return [each for each in actions if each is same[0] or type(each) is not type(same[0])]


@lru_cache(maxsize=32)
def _reader(kind: type, merge: bool) -> _Reader:
    return MERGING[kind].position if merge and kind in MERGING else _state_without(kind)


def _state_without(kind: type, *left_out: str) -> _Reader:
    if not attrs.has(kind):
        raise InvalidArgumentError(f"solve needs frozen attrs states, not a {kind.__name__}.")
    rules = "rules" if "rules" in _fields(kind) else "__class__"
    return attrgetter("__class__", rules, *_fields(kind, "rules", "ply", *left_out))


def _fields(kind: type, *left_out: str) -> list[str]:
    return [field.name for field in attrs.fields(kind) if field.eq and field.name not in left_out]


_duel_table = _state_without(duel.State, "players")
_duel_player: _Reader = attrgetter(*_fields(duel.Player, "taken"))


def _duel_position(state: duel.State) -> Position:
    red, blue = state.players
    return _duel_table(state) + _duel_player(red) + _duel_player(blue)


def _duel_piles(state: duel.State) -> int:
    return prod(2 for card in state.cards if card)


_crawl_traveller = _state_without(crawl.State, "face_down", "bag")
_crawl_bag: _Reader = attrgetter(*_fields(crawl.Bag))


def _crawl_position(state: crawl.State) -> Position:
    return _crawl_traveller(state) + _crawl_bag(state.bag)


def _crawl_piles(state: crawl.State) -> int:
    levels_left = state.rules.levels - state.level + 1
    return levels_left * prod(coins + 1 for coins in attrs.astuple(state.bag))


class Merging(NamedTuple):
    """What ``merge`` does to one game's states. Other games have nothing to merge."""

    promise: str  # What nothing may look at, in words for a message.
    position: _Reader
    pile: Callable[[Any], Hashable]  # What is left to take.
    piles: Callable[[Any], int]  # How many different piles can follow a state.
    alike: type | None = None  # The class of the actions that count as one.

    def foresee(self, start: GameState, sample: Collection[GameState]) -> int:
        """Return a low estimate of the positions that follow a state, from some of them.

        Nearly any part of the cards or coins can be the pile that is left, and a pile goes with
        several times as many positions in the whole game as it does in an early sample.
        """
        return self.piles(start) * len(sample) // max(len(set(map(self.pile, sample))), 1)


MERGING: dict[type, Merging] = {
    duel.State: Merging("the cards taken", _duel_position, attrgetter("cards"), _duel_piles),
    crawl.State: Merging(
        "which slot is which", _crawl_position, attrgetter("level", "bag"), _crawl_piles, crawl.Flip
    ),
}
