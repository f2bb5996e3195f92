"""House rules for duel."""

import attrs

from dicegames import Memory, PerSeat, duel, question

THIEF = duel.Card("x-thief")


@attrs.frozen
class StoleKey:
    seat: int


class Thief(duel.Referee):
    """One more card: a thief, who steals the key from the rival."""

    def deck(self) -> list[duel.Card]:
        return [*super().deck(), THIEF]

    def apply(self, card: duel.Card) -> None:
        if card == THIEF and self.rival.has_key:
            self.rival.has_key, self.me.has_key = False, True
            self.tell(StoleKey(self.seat))
        super().apply(card)


BACK = duel.Card("x-back")


class FaceDown(duel.Referee):
    """The cards lie face down. Nobody knows them, so each is drawn only when it is taken."""

    unseen = Memory[tuple[duel.Card, ...]](())

    def lay_out(self) -> list[duel.Card]:
        self.unseen = tuple(sorted(self.deck()))
        return [BACK] * len(self.unseen)

    def take(self, slot: int) -> None:
        if self.cards[slot] == BACK:  # Cards that were given to new by hand lie face up.
            unseen = list(self.unseen)
            self.cards[slot] = card = self.draw(unseen)
            unseen.remove(card)
            self.unseen = tuple(unseen)
        super().take(slot)


class SecretBid(duel.Referee):
    """Before the showdown, both bid life in secret. Each half heart adds 1 to the bidder's die."""

    bids = PerSeat(0, label="Bid", secret=True)

    def settle(self) -> None:
        super().settle()
        self.then(self.take_bids)

    def take_bids(self) -> None:
        if self.phase == duel.Phase.SHOWDOWN:
            for seat, player in enumerate(self.players):
                self.ask(self.bid, among=range(min(player.life, 4)), seat=seat)

    @question(0, 1, 2, 3, secret=True)
    def bid(self, life: int) -> None:
        """How many half hearts will you bid?"""
        self.bids[self.seat] = life

    def contest(self, face: int) -> None:
        for _ in range(self.bids[self.seat]):  # A shield does not pay a bid, so this is not hurt.
            self.me.life -= 1
            self.tell(duel.Hurt(self.seat, self.me.life))
        super().contest(face + self.bids[self.seat])
