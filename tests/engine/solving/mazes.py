"""Small games that are written as tables, cycles and all."""

from random import Random

import attrs


@attrs.frozen
class Spot:
    """A state of `Maze`. The places 0, 1, 2 and None end the game with that winner."""

    place: object
    to_move: int = 0
    seats: int = 2
    ply: int = 0

    over = property(lambda self: not isinstance(self.place, str))
    winner = property(lambda self: self.place if self.over else None)


class Maze:
    """A game from a table of place: (seat, {action: the place for each face of a die})."""

    name = "maze"

    def __init__(self, seats=2, **table):
        self.seats, self.table = seats, table

    def new(self, rules=None, rng=None):
        return Spot("a", self.table["a"][0], self.seats)

    def legal_actions(self, state):
        return () if state.over else tuple(self.table[state.place][1])

    def view(self, state, seat=None):
        return state

    def step(self, state, action, rng):
        places = self.table[state.place][1][action]
        place = places[rng.roll(len(places), state.ply, 0) - 1]
        return Spot(place, self.table.get(place, [0])[0], self.seats, state.ply + 1), ()


def random_maze(seed):
    rng = Random(seed)
    places = "abcd"[: rng.randint(1, 4)]
    ends = [*places, *places, 0, 1, None]
    return {
        place: (
            rng.randrange(2),
            {name: rng.choices(ends, k=rng.randint(1, 3)) for name in "xyz"[: rng.randint(1, 3)]},
        )
        for place in places
    }
