"""One random game, and the choice of a move in it that is worth testing."""

from collections import defaultdict
from collections.abc import Hashable
from math import log, sqrt
from random import Random
from typing import NamedTuple

import attrs

from dicegames import Rng, Seeded
from dicegames._engine.arguments import AnyGame

MAX_MOVES = 2_000
OTHER_GAMES = 40  # How many are searched for a shorter game with the same kind of step.

_CRASH = "crash"


class Made(NamedTuple):
    """A move that was made.

    Attributes:
        action: Its action.
        ply: Its ply in the original game, which fixes its dice.
        kind: An outline of its action and events. Moves with equal outlines are of one *kind*.
    """

    action: object
    ply: int
    kind: Hashable


class DiceOfPly:
    """The dice of one ply, which keep their faces when the move is made at another ply."""

    def __init__(self, source: Rng, ply: int) -> None:
        self.source, self.ply = source, ply
        self.faces: dict[int, int] = {}

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        face = self.faces[index] = self.source.roll(sides, self.ply, index)
        return face


class Sample:
    """A game with seeded dice and random choices, played to its end or to a limit."""

    def __init__(self, game: AnyGame, rules: object, seed: int, limit: int = MAX_MOVES) -> None:
        self.game, self.rules, self.seed = game, rules, seed
        self.moves: list[Made] = []
        rng, chooser = Seeded(seed), Random(seed)
        state, by_class = game.new(rules, rng), chooser.random() < 1 / 4
        while not state.over and len(self.moves) < limit:
            actions, ply = game.legal_actions(state), state.ply
            if by_class:  # In these games, one Eat is as likely as all thirty Flips.
                chosen = chooser.choice([*dict.fromkeys(map(type, actions))])
                actions = tuple(each for each in actions if type(each) is chosen)
            action = chooser.choice(actions)
            try:
                state, events = game.step(state, action, rng)
                game.legal_actions(state)
            # The error is raised again when the moves are replayed, where Hypothesis can shrink it.
            except Exception:
                self.moves.append(Made(action, ply, _CRASH))
                return
            self.moves.append(Made(action, ply, tuple(map(_outline, (action, *events)))))

    def cut(self, salt: str, *, shortest: bool, first: bool) -> "Sample":
        """Choose a kind of step, and return a game that ends with one.

        Args:
            salt: Decides the kind. The same salt tends to choose the same kind in another game.
            shortest: Whether to look in other games for an earlier step of that kind.
            first: Whether to cut at the first step of that kind, in place of any.
        """
        places = defaultdict(list)
        for length, move in enumerate(self.moves, 1):
            places[move.kind].append(length)
        if not places:
            return self

        def rank(kind: Hashable) -> float:
            """Draw a random number. The lowest wins, and a rare kind tends to be lower."""
            return -log(1 - Random(f"{salt} {kind}").random()) * sqrt(len(places[kind]))

        kind = _CRASH if _CRASH in places else min(places, key=rank)
        del self.moves[places[kind][0] if first else Random(salt).choice(places[kind]) :]
        best = self
        for seed in range(OTHER_GAMES if shortest else 0):
            other = Sample(self.game, self.rules, seed, len(best.moves) - 1)
            if kind in (kinds := [move.kind for move in other.moves]):
                del other.moves[kinds.index(kind) + 1 :]
                best = other
        return best


def _outline(value: object) -> tuple[object, ...]:
    """Describe an action or an event by its class and its words, and not by its numbers."""
    kind = type(value)
    parts = [getattr(value, it.name) for it in attrs.fields(kind)] if attrs.has(kind) else [value]
    return kind.__name__, *[each for each in parts if isinstance(each, str | bool)]
