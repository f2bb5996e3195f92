"""Bump, a house rule for tower: landing on a rival sends it back to the start."""

import attrs

from dicegames import tower, variant


@attrs.frozen
class Bumped:
    seat: int


def step(state, action, rng):
    after, events = tower.step(state, action, rng)
    mover, start = state.to_move, state.rules.start
    landed, cells = after.cells[mover], list(after.cells)
    if landed in (state.cells[mover], start, state.rules.board.size):
        return after, events
    for seat, cell in enumerate(after.cells):
        if seat != mover and cell == landed:
            cells[seat] = start
            events += (Bumped(seat),)
    return attrs.evolve(after, cells=cells), events


bump = variant(tower, name="bump", step=step)
