"""House rules for duel."""

import attrs

from dicegames import Memory, duel, question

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
    """The cards lie face down. A view shows their backs, and knows which cards are left."""

    unseen = Memory[tuple[duel.Card, ...]](())

    def hide(self, seat: int | None) -> None:
        super().hide(seat)
        faces = [card for card in self.cards if card and card != BACK]
        self.unseen = tuple(sorted([*self.unseen, *faces]))
        self.cards = [BACK if card else None for card in self.cards]

    def take(self, slot: int) -> None:
        if self.cards[slot] == BACK:  # Only in a view, where the dice say which card it is.
            unseen = list(self.unseen)
            self.cards[slot] = unseen.pop(self.roll(len(unseen)) - 1)
            self.unseen = tuple(unseen)
        super().take(slot)


class SecretBid(duel.Referee):
    """Before the showdown, both bid life in secret. Each half heart adds 1 to the bidder's die."""

    bids = Memory((0, 0))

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
        self.bids = (self.bids[0], life) if self.seat else (life, self.bids[1])

    def contest(self, face: int) -> None:
        self.me.life -= self.bids[self.seat]
        super().contest(face + self.bids[self.seat])

    def hide(self, seat: int | None) -> None:
        super().hide(seat)
        self.bids = (self.bids[0] if seat == 0 else 0, self.bids[1] if seat == 1 else 0)
