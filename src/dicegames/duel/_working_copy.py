"""The attributes of duel's referee, and how they are copied from a state and back."""

from collections.abc import Sequence
from itertools import compress, count

from dicegames._core.fields import must_be
from dicegames._core.questions import Answered
from dicegames._core.referee import Referee
from dicegames._core.unchecked import build_unchecked
from dicegames.duel._events import Died
from dicegames.duel._rules import Card, Rules
from dicegames.duel._state import Ending, Phase, Player, State


class WorkingPlayer:
    """A `Player` whose attributes can be set."""

    __slots__ = ("__dict__", "_was", "has_door", "has_key", "life", "shields", "taken")

    def __init__(self, player: Player) -> None:
        self._was = player
        self.life = player.life
        self.shields = player.shields
        self.has_key = player.has_key
        self.has_door = player.has_door
        self.taken = player.taken

    def _frozen(self) -> Player:
        was = self._was
        if (
            self.taken is was.taken
            and self.life is was.life
            and self.shields is was.shields
            and self.has_key is was.has_key
            and self.has_door is was.has_door
        ):
            return was
        fields = {
            "life": self.life,
            "shields": self.shields,
            "has_key": self.has_key,
            "has_door": self.has_door,
            "taken": self.taken,
        }
        return build_unchecked(Player, fields)


class WorkingCopy(Referee):
    """A state of duel that can be changed."""

    __slots__ = ("cards", "ending", "pending", "phase", "players")

    _seat_total, _seats_gone = 2, ()

    rules: Rules
    phase: Phase
    pending: int | None
    ending: Ending | None
    cards: list[Card | None]
    players: list[WorkingPlayer]

    def _copy_from(self, state: State) -> None:
        red, blue = state.players
        self.phase = state.phase
        self.pending = state.pending
        self.ending = state.ending
        self.cards = [*state.cards]
        self.players = [WorkingPlayer(red), WorkingPlayer(blue)]

    def _copy_into(self, fields: dict[str, object]) -> None:
        red, blue = self.players
        fields["phase"] = self.phase
        fields["pending"] = self.pending
        fields["ending"] = self.ending
        fields["cards"] = tuple(self.cards)
        fields["players"] = red._frozen(), blue._frozen()

    def _parts(self) -> dict[str, list[WorkingPlayer]]:
        return {"players": self.players}

    def _close(self) -> None:
        super()._close()
        self.phase, self.pending = Phase.OVER, None

    @property
    def me(self) -> WorkingPlayer:
        """The mover's entry in ``players``."""
        return self.players[self.seat]

    @property
    def rival(self) -> WorkingPlayer:
        """The other seat's entry in ``players``."""
        return self.players[1 - self.seat]

    def _has_cards(self) -> bool:
        return any(self.cards)

    def _lift(self, slot: int) -> Card:
        """Take a card off the table."""
        card = self.cards[slot] if 0 <= slot < len(self.cards) else None
        if card is None:
            raise must_be("given a slot that holds a card", slot).under("take")
        self.cards[slot] = None
        return card

    def _someone_just_died(self) -> bool:
        """Return whether a player died in this move, and not in an earlier one.

        If a question interrupted the move, the event of the death may have come before the answer.
        So in a move that is an answer, any dead player counts.
        """
        red, blue = self.players
        return not (red.life and blue.life) and not {Died, Answered}.isdisjoint(
            map(type, self._told)
        )


def filled(cards: Sequence[Card | None]) -> list[int]:
    """Return the slots that hold a card."""
    return [*compress(count(), cards)]
