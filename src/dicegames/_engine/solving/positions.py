"""Positions, which are the keys by which the solver identifies states.

A position is a state without its ply. Under ``merge`` it also leaves out what the caller has
promised that no rule reads. ``MERGING``, at the end of this file, says what that is in each game.
"""

from collections.abc import Callable, Collection, Hashable, Sequence
from functools import lru_cache
from math import prod
from operator import attrgetter
from typing import Any, NamedTuple

import attrs

from dicegames import crawl, duel
from dicegames._core.best import ending_of
from dicegames._core.errors import InvalidArgumentError
from dicegames._core.protocols import A, GameState

Position = tuple[Hashable, ...]
_Reader = Callable[[Any], Position]


def position(state: GameState, merge: bool = False) -> Position:
    """Return the key of a state: its class, its rules and its other fields, or only its ending."""
    return ending_of(state) if state.over else _reader(type(state), merge)(state)


def spelling(position: Position) -> str:
    """Return a text to sort positions by. It leaves out the rules, which may be long."""
    return repr(position[2:])


def alike(state: GameState, actions: Sequence[A]) -> list[A]:
    """Return the actions that count as one under ``merge``, which are crawl's flips."""
    merging = MERGING.get(type(state))
    return [each for each in actions if type(each) is merging.alike] if merging else []


def distinct(state: GameState, actions: Sequence[A], merge: bool) -> Sequence[A]:
    """Return the actions that must be valued: under ``merge``, only the first of `alike` ones."""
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
        """Estimate the number of positions that can follow ``start``, from a sample of them.

        The estimate is the number of possible piles, times the positions for each pile in the
        sample. Nearly every subset of the cards or coins can occur as a pile. The whole game has
        several times as many positions for each pile as an early sample does, so the estimate is
        too low rather than too high.
        """
        return self.piles(start) * len(sample) // max(len(set(map(self.pile, sample))), 1)


MERGING: dict[type, Merging] = {
    duel.State: Merging("the cards taken", _duel_position, attrgetter("cards"), _duel_piles),
    crawl.State: Merging(
        "which slot is which", _crawl_position, attrgetter("level", "bag"), _crawl_piles, crawl.Flip
    ),
}
