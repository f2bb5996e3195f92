"""A house rule for tower: a six earns another roll, but the third in a row loses the whole turn."""

import attrs

from dicegames import tower, variant


@attrs.frozen
class LostTurn:
    seat: int
    cell: int


def new(rules=None, rng=None):
    return tower.new(attrs.evolve(rules or tower.Rules(), extra_roll=True), rng)


def step(state, action, rng):
    after, events = tower.step(state, action, rng)
    seat, rolled = state.to_move, events[0]
    # Between the rolls of a turn, extra is the sixes so far and the cell where the turn began.
    sixes, home = state.extra or (0, state.cells[seat])
    if rolled.faces != (6,):
        return attrs.evolve(after, extra=None), events
    if sixes < 2:
        goes_on = not after.over and after.to_move == seat
        return attrs.evolve(after, extra=(sixes + 1, home) if goes_on else None), events
    cells = [home if each == seat else cell for each, cell in enumerate(state.cells)]
    lost = attrs.evolve(
        state, ply=after.ply, cells=cells, to_move=tower.next_seat(state), extra=None
    )
    return lost, (rolled, LostTurn(seat, home))


three_sixes = variant(tower, name="three_sixes", new=new, step=step)
