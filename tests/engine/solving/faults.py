"""Rules that break what exact answers assume, in a share of the games that can be chosen."""

import random

import attrs

from dicegames import Memory, crawl, duel, tower, variant

SMALL = {
    tower: tower.Rules(board=tower.Board({3: 9}, size=12)),
    duel: duel.Rules(skulls=2, potions=0, meat=0, hearts=0, books=0),
    crawl: crawl.Rules(levels=1, monsters=0, traps=1, meat=0, hearts=0, empty=1),
}


def lost_secret(base, one_in=2):
    """In one game of so many, seat 1 wins on the first move. The view forgets that."""

    class Cursed(base.Referee):
        cursed = Memory(False)

        def set_up(self):
            self.cursed = self.roll(one_in) == one_in

        def hide(self, seat):
            super().hide(seat)
            self.cursed = False

        def act(self, action):
            if self.cursed:
                self.win(1)
                self.end()
            else:
                super().act(action)

    return variant(base, Cursed, name="faulty")


def _ending(base, when):
    def step(state, action, rng):
        after, events = base.step(state, action, rng)
        if not after.over and when(state, rng):
            after = attrs.evolve(after, over=True, winner=1)
        return after, events

    return variant(base, name="faulty", step=step)


def reads_ply(base, ply):
    """Seat 1 wins a game that goes on after this ply."""
    return _ending(base, lambda state, rng: state.ply == ply)


def impure(base, one_in):
    """Seat 1 wins at one step in so many, by dice that are not the game's."""
    outside = random.Random(one_in)
    return _ending(base, lambda state, rng: outside.randrange(one_in) == 0)
