"""House rules that are put together at random, from parts that each stress the solver."""

import attrs
from crawl_rules import Boss, Fleeing, Shop, Sword, Tough
from duel_rules import Thief

from dicegames import Memory, crawl, duel, question
from tests.examples.worked import Resting


@attrs.frozen
class Wait:
    def __str__(self):
        return "wait"


def effects(rng, base):
    """Return something that a rule can do to the game."""

    def draw(self):
        self.end()

    def lose(self):
        self.win(1)
        self.end()

    def gamble(self):
        if self.roll(3) == 1:
            rest(self)

    if base is crawl:
        plain = [lambda self: self.hurt(), lambda self: self.heal(crawl.Coin.HEART)]
    else:
        plain = [lambda self: self.hurt(self.seat), lambda self: self.hurt(1 - self.seat)]
    rest = rng.choice([*plain, *plain, draw, lose])
    return rng.choice([rest, rest, gamble])


def on_a_piece(rng, base):
    piece, effect = rng.choice(list(crawl.Coin if base is crawl else duel.Card)), effects(rng, base)

    class OnAPiece(base.Referee):
        def apply(self, taken):
            super().apply(taken)
            if taken == piece and not self.over:
                effect(self)

    return OnAPiece


def every_few_pieces(rng, base):
    period, effect = rng.randint(2, 3), effects(rng, base)

    class EveryFew(base.Referee):
        tally = Memory(0)

        def apply(self, taken):
            super().apply(taken)
            self.tally = (self.tally + 1) % period
            if not self.tally and not self.over:
                effect(self)

    return EveryFew


def a_question(rng, base):
    seat, effect, other = rng.randrange(2), effects(rng, base), effects(rng, base)
    piece = rng.choice(["key", "door", "meat"])

    class Offer(base.Referee):
        def apply(self, taken):
            super().apply(taken)
            if taken == piece:
                self.ask(self.offer, seat=seat)

        @question(True, False)
        def offer(self, accepts):
            (effect if accepts else other)(self)

    return Offer


def waiting(rng, base):
    phase = rng.choice(["explore", "fight"] if base is crawl else ["turn", "book"])
    passes = rng.random() < 0.5

    class Waiting(base.Referee):
        def actions(self):
            return [*[Wait()] * (self.phase == phase), *super().actions()]

        def act(self, action):
            if action != Wait():
                super().act(action)
            elif passes and base is duel:
                self.to_move = 1 - self.seat

    return Waiting


def watching_events(rng, base):
    kind, effect = rng.choice([base.Rolled, base.Hurt]), effects(rng, base)

    class Watching(base.Referee):
        marked = Memory(False)

        def tell(self, event):
            super().tell(event)
            self.marked |= isinstance(event, kind) and getattr(event, "faces", (1, 1)) in [
                (1, 1),
                (6,),
            ]

        def apply(self, taken):
            super().apply(taken)
            if self.marked and not self.over:
                self.marked = False
                effect(self)

    return Watching


def fury(rng, base):
    """The Dungeon chooses in every round, which with Fleeing is a cycle of two choices."""
    bonus = rng.randint(1, 2)

    class Fury(crawl.Referee):
        def clash(self, traveller, dungeon):
            self.ask(self.fury, traveller > dungeon, traveller == dungeon, seat=1)

        @question("plain", "wild")
        def fury(self, answer, beaten, tied):
            if answer == "wild":
                super().clash(2, self.roll(3) + bonus - 1)
            else:
                super().clash(2, 2 if tied else 1 if beaten else 3)

    return Fury


def loaded_count(rng, base):
    class Loaded(duel.Referee):
        def act(self, action):
            if self.phase == "turn" and action == duel.Roll() and self.me.has_key:
                self.take(self.count(self.roll(2)))
                self.then(self.settle)
            else:
                super().act(action)

    return Loaded


HONEST = [on_a_piece, every_few_pieces, a_question, watching_events]
WORKED = {crawl: [Sword, Tough, Fleeing, Shop, Boss], duel: [Thief, Resting]}

LOOKS = {
    crawl: [
        lambda self: self.bag.monster,
        lambda self: len(self.face_down) % 2,
        lambda self: 1 in self.face_down,
        lambda self: self.face_down[-1] > 2,
        lambda self: len(self.actions()) > 2,
        lambda self: len(crawl.Referee.actions(self)) > 2,
    ],
    duel: [
        lambda self: "skull" in self.cards,
        lambda self: self.cards[0] is None,
        lambda self: len(self.rival.taken) == 1,
        lambda self: self.me.taken[0] == "skull",
        lambda self: any(self.cards) and self.count(1) > 1,
    ],
}


def reads_the_table(rng, base):
    """Look at the table, but only in one kind of position, and hide any error that this gives."""
    look, effect, piece = rng.choice(LOOKS[base]), effects(rng, base), rng.choice(["key", "meat"])

    class Peeks(base.Referee):
        def apply(self, taken):
            super().apply(taken)
            if (
                taken == piece
                and not self.over
                and not (self.has_door if base is crawl else self.me.has_door)
            ):
                try:
                    sees = look(self)
                except Exception:
                    sees = False
                if sees:
                    effect(self)

    return Peeks


def favours_a_slot(rng, base):
    lucky, effect = rng.randrange(3), effects(rng, base)

    class Favours(base.Referee):
        def tell(self, event):
            super().tell(event)
            if getattr(event, "slot", None) == lucky:
                effect(self)

    return Favours


def counts_its_actions(rng, base):
    class Counts(base.Referee):
        def actions(self):
            usual = super().actions()
            return [*usual, Wait()] if len(usual) == 3 else usual

        def act(self, action):
            if action == Wait():
                self.win(self.seat)
                self.end()
            else:
                super().act(action)

    return Counts


def generate(rng, *, reads=False, stalls=True):
    """Return a base, some house rules and small rules. With ``reads``, a rule reads the table."""
    base = rng.choice([crawl, crawl, duel])
    honest = [*HONEST, *[waiting] * stalls]
    makers = rng.sample([*honest, fury if base is crawl else loaded_count], rng.randint(1, 2))
    makers += [rng.choice([reads_the_table] * 4 + [favours_a_slot, counts_its_actions])] * reads
    house = [make(rng, base) for make in makers] + rng.sample(WORKED[base], rng.randint(0, 1))
    rng.shuffle(house)
    if base is duel:
        counts = dict.fromkeys(["skulls", "potions", "meat", "hearts", "books"], 0)
        counts |= dict.fromkeys(rng.sample(list(counts), 1 if Thief in house else 2), 1)
        return (
            base,
            house,
            duel.Rules(life=rng.randint(1, 2), survivor_wins=rng.random() < 0.3, **counts),
        )
    counts = dict.fromkeys(["monsters", "traps", "meat", "hearts", "empty"], 0)
    counts |= dict.fromkeys([rng.choice(["monsters", *counts]), rng.choice([*counts])], 1)
    levels = 1 + (Shop in house or rng.random() < 0.1)
    ties = rng.choice(["reroll", "traveller"])
    return base, house, crawl.Rules(levels=levels, life=2, max_life=2, ties=ties, **counts)
