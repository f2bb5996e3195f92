"""The house rules of the games in release-0.3.0/. Like those saves, they never change."""

import attrs

from dicegames import Memory, Option, crawl, duel, question, tower, variant


class Ladders(tower.Referee):
    """Asks in land, in finish and after walk, so that each part of a move has to wait."""

    climbs = Memory(0)
    bonus = Option(1, low=0, high=3)

    def walk(self, steps):
        moved = super().walk(steps)
        if steps == 6:
            self.ask(self.cheer, seat=(self.seat + 1) % self.rules.players)
            self.then(self.gust)
        return moved

    def gust(self):
        super().walk(self.roll(2))

    def land(self):
        if self.cells[self.seat] in dict(self.rules.board.ladders):
            self.ask(self.ladder, self.bonus)
        else:
            super().land()

    def finish(self):
        self.ask(self.cheer)
        super().finish()

    @question("climb", "stay")
    def ladder(self, answer, bonus):
        """Will you take the ladder?"""
        if answer == "climb":
            self.climbs += bonus
            super().land()

    @question(True, False)
    def cheer(self, answer):
        """Will you cheer?"""


class Gift(tower.Referee):
    """A call waits in set_up."""

    def set_up(self):
        self.ask(self.ready, seat=2)
        self.then(self.give)

    @question(True)
    def ready(self, answer):
        pass

    def give(self):
        self.cells[1] = self.cells[2] = 5


class SecretBid(duel.Referee):
    bids = Memory((0, 0))

    def settle(self):
        super().settle()
        self.then(self.take_bids)

    def take_bids(self):
        if self.phase == duel.Phase.SHOWDOWN:
            for seat, player in enumerate(self.players):
                self.ask(self.bid, among=range(min(player.life, 4)), seat=seat)

    @question(0, 1, 2, 3, secret=True)
    def bid(self, life):
        """How many half hearts will you bid?"""
        self.bids = (self.bids[0], life) if self.seat else (life, self.bids[1])

    def contest(self, face):
        self.me.life -= self.bids[self.seat]
        super().contest(face + self.bids[self.seat])

    def hide(self, seat):
        super().hide(seat)
        self.bids = (self.bids[0] if seat == 0 else 0, self.bids[1] if seat == 1 else 0)


BACK = duel.Card("x-back")


class FaceDown(duel.Referee):
    unseen = Memory(())

    def hide(self, seat):
        super().hide(seat)
        faces = [card for card in self.cards if card and card != BACK]
        self.unseen = tuple(sorted([*self.unseen, *faces]))
        self.cards = [BACK if card else None for card in self.cards]

    def take(self, slot):
        if self.cards[slot] == BACK:
            unseen = list(self.unseen)
            self.cards[slot] = unseen.pop(self.roll(len(unseen)) - 1)
            self.unseen = tuple(unseen)
        super().take(slot)


class Decline(duel.Referee):
    def apply(self, card):
        self.ask(self.use, card)

    @question("use", "drop")
    def use(self, answer, card):
        """Will you use the card?"""
        if answer == "use" or card in ("key", "door"):
            super().apply(card)


class Toll(crawl.Referee):
    """Asks in apply and in leave_level, so that each part of a move has to wait."""

    gold = Memory(2, label="Gold")

    def apply(self, coin):
        super().apply(coin)
        if coin in ("key", "door"):
            self.ask(self.tip)

    def leave_level(self):
        self.ask(self.leave, seat=0)

    @question(0, 1)
    def tip(self, gold):
        """How much will you tip?"""
        self.gold -= min(gold, self.gold)

    @question("go", "wait")
    def leave(self, answer):
        """Will you go on?"""
        if answer == "go" or not self.face_down:
            super().leave_level()


@attrs.frozen
class Snared:
    pass


class SecretTrap(crawl.Referee):
    snare = Memory(None)

    def set_up(self):
        super().set_up()
        self.ask(self.plant, among=self.face_down, seat=1)

    @question(*range(64), secret=True)
    def plant(self, slot):
        """Under which coin will you plant the trap?"""
        self.snare = slot

    def flip(self, slot):
        guessed = self.snare == -1 and self.roll(len(self.face_down)) == 1
        if self.level == 1 and (slot == self.snare or guessed):
            self.snare = None
            self.tell(Snared())
            self.hurt()
        if not self.over:
            super().flip(slot)

    def hide(self, seat):
        super().hide(seat)
        if seat != 1 and self.snare is not None:
            self.snare = -1


RACE = tower.Rules(players=3, board=tower.Board({3: 11, 5: 9, 17: 6}, size=20), play_on=True)
SHORT = crawl.Rules(levels=2, life=4, monsters=1, traps=1, meat=1, hearts=1, empty=2)

ladders = variant(tower, Ladders, name="ladders", rules=RACE)
gift = variant(tower, Gift, name="gift", rules=RACE)
secret_bid = variant(duel, SecretBid, name="secret_bid", rules=duel.Rules(life=4))
face_down = variant(duel, FaceDown, name="face_down")
decline = variant(duel, Decline, name="decline")
toll = variant(crawl, Toll, name="toll", rules=SHORT)
secret_trap = variant(crawl, SecretTrap, name="secret_trap", rules=SHORT)
GAMES = [ladders, gift, secret_bid, face_down, decline, toll, secret_trap]
