"""The worked house rules, by game, and a stack of three for each."""

import attrs
from crawl_rules import Boss, Fleeing, SecretTrap, Shop, Sword, Tough
from duel_rules import FaceDown, SecretBid, Thief
from tower_rules import Bump, OptionalLadder, SecondChance, SixToEnter, Swamps, ThreeSixes

from dicegames import Dice, Memory, Option, Record, crawl, duel, tower, variant


@attrs.frozen
class Rest:
    def __str__(self):
        return "rest"


class Resting(duel.Referee):
    """A third rule for duel: a wounded player may rest, in place of a turn."""

    rests = Option(1, low=0, high=2, help="The rests that the players have between them.")
    rested = Memory(0)

    def actions(self):
        may_rest = self.phase == "turn" and self.me.life < self.rules.life
        return [*super().actions(), *[Rest()] * (may_rest and self.rested < self.rests)]

    def every_action(self):
        return [*super().every_action(), Rest()]

    def act(self, action):
        if action == Rest():
            self.rested += 1
            self.heal(self.seat)
            self.settle()
        else:
            super().act(action)


RULES = {
    tower: [SixToEnter, ThreeSixes, Bump, SecondChance, OptionalLadder, Swamps],
    duel: [Thief, FaceDown, Resting, SecretBid],
    crawl: [Sword, Tough, Fleeing, Shop, Boss, SecretTrap],
}
tower_stack = variant(tower, SecondChance, ThreeSixes, Bump, name="tower_stack")
duel_stack = variant(duel, Thief, FaceDown, Resting, name="duel_stack")
crawl_stack = variant(crawl, Sword, Tough, Fleeing, name="crawl_stack")
STACKS = [tower_stack, duel_stack, crawl_stack]

six_to_enter = variant(tower, SixToEnter, name="six_to_enter")
three_sixes = variant(tower, ThreeSixes, name="three_sixes")
bump = variant(tower, Bump, name="bump")
second_chance = variant(tower, SecondChance, name="second_chance")
thief = variant(duel, Thief, name="thief")
face_down = variant(duel, FaceDown, name="face_down")
sword = variant(crawl, Sword, name="sword")
tough = variant(crawl, Tough, name="tough")
fleeing = variant(crawl, Fleeing, name="fleeing")
SINGLES = [six_to_enter, three_sixes, bump, second_chance, thief, face_down, sword, tough, fleeing]
optional_ladder = variant(tower, OptionalLadder, name="optional_ladder")
swamps = variant(tower, Swamps, name="swamps")
secret_bid = variant(duel, SecretBid, name="secret_bid")
shop = variant(crawl, Shop, name="shop", rules=crawl.EVEN)
boss = variant(crawl, Boss, name="boss")
secret_trap = variant(crawl, SecretTrap, name="secret_trap")
SINGLES += [optional_ladder, swamps, secret_bid, shop, boss, secret_trap]


def submitted(record, text, rng):
    return record.submit(text, rng, seat=record.state.to_move, ply=record.state.ply)


def played(game, start, *moves):
    """Play moves such as "flip:3", or "roll 3 2" with the faces of its dice."""
    record = Record(game, start)
    for move in moves:
        text, *faces = move.split()
        record = submitted(record, text, Dice(*map(int, faces)))
    return record
