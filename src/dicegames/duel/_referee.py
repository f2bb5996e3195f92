"""The rules of duel, in the order in which a game uses them.

Phase     What happens             Next phase
lot       red rolls, then blue     lot after a tie; otherwise turn
turn      roll two dice and count  turn, book, showdown or over, as ``settle`` decides
book      pick a card              the same as after a turn
showdown  red rolls, then blue     over
"""

from collections.abc import Sequence

from dicegames._core.shared import ROLL, Roll
from dicegames.duel._events import (
    PICKS,
    Died,
    Healed,
    Hurt,
    Inherited,
    Pick,
    Shielded,
    ShowdownBegan,
    Tied,
    Took,
    Wasted,
    WonLot,
)
from dicegames.duel._rules import Card
from dicegames.duel._state import Ending, Phase
from dicegames.duel._working_copy import WorkingCopy, WorkingPlayer, filled

RED, BLUE = 0, 1


class Referee(WorkingCopy):
    """The rules of duel. A house rule is a subclass that overrides some of the methods.

    Pass the subclass to `~dicegames.variant`, which makes a new referee for each move.

    Attributes:
        rules: The rules in force. They can only be read.
        seat: The seat that makes this move, which is called the mover. It can only be read.
        to_move: The seat that makes the next move.
        winner: The seat that has won, or ``None``.
        over: Whether the game has ended.
        phase: The stage of the game, which decides what the next action does.
        pending: The number that red rolled, kept until blue has rolled. Otherwise ``None``.
        ending: How the game ended, or ``None`` while it runs.
        cards: The card in each slot, as a list, with ``None`` where a card was taken.
        players: Red and blue. Each has the attributes of a `Player`, and they can be set.
    """

    __slots__ = ()

    def deck(self) -> list[Card]:
        """Return the cards as they lie before the shuffle."""
        return (
            [Card.KEY, Card.DOOR]
            + [Card.BOOK] * self.rules.books
            + [Card.HEART] * self.rules.hearts
            + [Card.MEAT] * self.rules.meat
            + [Card.SKULL] * self.rules.skulls
            + [Card.POTION] * self.rules.potions
        )

    def lay_out(self) -> list[Card]:
        """Return the cards as they are laid out on the table: the deck, shuffled."""
        return [*self._shuffled(self.deck())]

    def actions(self) -> Sequence[object]:
        """Allow a pick of any card after a book, and otherwise a roll."""
        if self.phase == "book":
            return [PICKS[slot] for slot in filled(self.cards)]
        return [ROLL]

    def every_action(self) -> Sequence[object]:
        """Return every action that can ever be legal: a pick for each slot, and then the roll."""
        slots = range(max(len(self.cards), len(self.deck())))
        return [*map(Pick, slots), ROLL]

    def act(self, action: object) -> None:
        """Carry out a roll or a pick."""
        if isinstance(action, Pick):
            self.take(action.slot)
            self.then(self.settle)
        elif isinstance(action, Roll) and self.phase in ("turn", "book"):
            self.take(self.count(sum(self.throw(2))))
            self.then(self.settle)
        elif isinstance(action, Roll):
            self.contest(sum(self.throw()))
        else:
            super().act(action)

    def contest(self, face: int) -> None:
        """Play one die of the roll for first move, or of the showdown. The higher die wins."""
        if self.pending is None:
            self.pending, self.to_move = face, 1 - self.seat
            return
        earlier, self.pending = self.pending, None
        higher = self.seat if face > earlier else 1 - self.seat
        if face == earlier:
            self.tell(Tied())
            if self.phase == "lot":
                self.to_move = 1 - self.seat
            else:
                self._end_with(None, Ending.DRAW)
        elif self.phase == "lot":
            self.tell(WonLot(higher))
            self.phase, self.to_move = Phase.TURN, higher
        else:
            self._end_with(higher, Ending.SHOWDOWN)

    def count(self, total: int) -> int:
        """Count ``total`` cards, skipping gaps and starting over at the end. Return the slot."""
        slots = filled(self.cards)
        if self.seat == BLUE:
            slots.reverse()  # Blue sits opposite, and counts from the other end.
        return slots[(total - 1) % len(slots)]

    def take(self, slot: int) -> None:
        """Give the card in a slot to the mover, with its effect."""
        card = self._lift(slot)
        self.me.taken += (card,)
        self.tell(Took(self.seat, slot, card))
        self.phase = Phase.TURN
        self.apply(card)

    def apply(self, card: Card) -> None:
        """Do what a card does to the player who took it."""
        match card:
            case "skull" | "potion":
                self.hurt(self.seat)
            case "meat":
                self.heal(self.seat)
            case "heart":
                self.me.shields += 1
            case "key":
                self.me.has_key = True
            case "door":
                self.me.has_door = True
            case "book" if self._has_cards():
                self.phase = Phase.BOOK
            case "book":
                self.tell(Wasted(self.seat, card))

    def hurt(self, seat: int) -> None:
        """Take half a heart from a living player, or a shield if there is one."""
        player = self.players[seat]
        if not player.life:
            return
        if player.shields:
            player.shields -= 1
            self.tell(Shielded(seat))
            return
        player.life -= 1
        self.tell(Hurt(seat, player.life))
        if not player.life:
            self.die(seat)

    def heal(self, seat: int) -> None:
        """Give half a heart to a living player, up to the starting life."""
        player = self.players[seat]
        if not player.life:
            return
        if player.life < self.rules.life:
            player.life += 1
            self.tell(Healed(seat, player.life))
        else:
            self.tell(Wasted(seat, Card.MEAT))

    def die(self, seat: int) -> None:
        """Let a player die. If the other is alive, that one gets the dead player's key or door."""
        dead, heir = self.players[seat], self.players[1 - seat]
        dead.life = 0
        self.tell(Died(seat))
        if heir.life and dead.has_key:
            heir.has_key = True
            self.tell(Inherited(1 - seat, Card.KEY))
        if heir.life and dead.has_door:
            heir.has_door = True
            self.tell(Inherited(1 - seat, Card.DOOR))
        dead.has_key = dead.has_door = False

    def settle(self) -> None:
        """After a card is taken, decide what comes next: an ending, a showdown or a turn."""
        if self.over:
            return
        me, rival, other = self.me, self.rival, 1 - self.seat
        cards_left = self._has_cards()
        if me.life and me.has_key and me.has_door:
            self._end_with(self.seat, Ending.ESCAPE)
        elif rival.life and rival.has_key and rival.has_door:
            self._end_with(other, Ending.ESCAPE)
        elif not me.life and not rival.life:
            self._end_with(None, Ending.BOTH_DEAD)
        elif self.rules.survivor_wins and self._someone_just_died():
            self._end_with(self.seat if me.life else other, Ending.SURVIVOR)
        elif _split(me, rival) and not (self.rules.late_showdown and cards_left):
            self.phase, self.to_move = Phase.SHOWDOWN, RED
            self.tell(ShowdownBegan())
        elif not cards_left:  # Only if a house rule has removed the key or the door.
            self._end_with(None, Ending.DRAW)
        elif self.phase == "book" and me.life:
            self.to_move = self.seat
        else:
            self.phase, self.to_move = Phase.TURN, other if rival.life else self.seat

    def resign(self, seat: int) -> None:
        """Let a player resign, so that the other wins.

        Args:
            seat: The seat that resigns. It need not be the seat to move.

        Example:
            >>> from dicegames import Seeded, duel, variant
            >>> class Fatal(duel.Referee):
            ...     def resign(self, seat):
            ...         self.die(seat)
            ...         super().resign(seat)
            >>> game = variant(duel, Fatal, name="fatal")
            >>> game.resign(game.new(None, Seeded(7)), 0)[1]
            (Resigned(seat=0), Died(seat=0), Won(seat=1), Ended(winner=1))
        """
        self.ending = Ending.RESIGNED
        if self.winner is None:
            self.win(1 - seat)
        self.end()

    def _end_with(self, winner: int | None, ending: Ending) -> None:
        self.ending = ending
        if winner is None:
            self.winner, self._other_winners = None, ()
        else:
            self.win(winner)
        self.end()


def _split(one: WorkingPlayer, other: WorkingPlayer) -> bool:
    """Return whether both players are alive, and one has the key and the other the door."""
    both_live = one.life > 0 and other.life > 0
    return both_live and ((one.has_key and other.has_door) or (one.has_door and other.has_key))
