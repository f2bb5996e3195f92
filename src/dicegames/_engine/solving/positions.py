"""Positions, which are the keys by which the solver identifies states.

A position is a state without its ply, and without crawl's coins. A game's `Table` gives the
positions of merged states.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

import attrs

from dicegames._core.best import ending_of
from dicegames._core.errors import InvalidArgumentError
from dicegames._core.identity import state_identity
from dicegames._core.protocols import A, PlayState
from dicegames._core.states import BaseState
from dicegames._engine.arguments import AnyGame
from dicegames._engine.games.lookup import refereed_of
from dicegames._engine.games.table import DRAWN, AnyTable, Position, reader


def table_of(game: AnyGame, state: PlayState) -> AnyTable | None:
    """Return the table of a game whose states can be merged."""
    house = refereed_of(game)
    return house._kit.table if house and type(state) is house._kit.state else None


def position(state: PlayState, merging: AnyTable | None = None) -> Position:
    """Return the key of a state: its class, its rules and its other fields, or only its ending."""
    if state.over:
        return ending_of(state)
    key = merging.position(state) if merging else _reader(type(state))(state)
    return key if (parts := state_identity(state)) is None else (*key, parts)


def spelling(position: Position) -> str:
    """Return a text to sort positions by. It leaves out the rules, which may be long."""
    return repr(position[2:])


def alike(actions: Sequence[A], merging: AnyTable | None) -> list[A]:
    """Return the actions that count as one in merged states, which are crawl's flips."""
    kind = merging and merging.way == DRAWN and merging.taking
    return [each for each in actions if type(each) is kind]


def distinct(actions: Sequence[A], merging: AnyTable | None) -> Sequence[A]:
    """Return the actions that must be valued: of `alike` ones, only the first."""
    if not (same := merging and alike(actions, merging)):
        return actions
    return [each for each in actions if each is same[0] or type(each) is not type(same[0])]


@lru_cache(maxsize=32)
def _reader(kind: type) -> Callable[[object], Position]:
    if not attrs.has(kind):
        raise InvalidArgumentError(f"solve needs frozen attrs states, not a {kind.__name__}.")
    return reader(kind, "ply", (issubclass(kind, BaseState) and kind._secret) or "")
