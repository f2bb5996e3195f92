"""House rules for duel."""

import attrs

from dicegames import Memory, duel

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
