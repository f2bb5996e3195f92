"""The attributes of duel's referee, and how they are copied from a state and back."""

from typing import Any

from dicegames._core.fields import must_be
from dicegames._core.referee import BaseReferee
from dicegames._core.values import DictBacked, build_unchecked
from dicegames.duel._events import Died
from dicegames.duel._rules import Card, Rules
from dicegames.duel._state import Ending, Phase, Player, State


class WorkingPlayer(DictBacked):
    """A `Player` whose attributes can be set."""

    life: int
    shields: int
    has_key: bool
    has_door: bool
    taken: tuple[Card, ...]


class WorkingCopy(BaseReferee[Rules]):
    """A state of duel that can be changed."""

    phase: Phase
    pending: int | None
    ending: Ending | None
    cards: list[Card | None]
    players: list[WorkingPlayer]

    @property
    def me(self) -> WorkingPlayer:
        """The player who makes this step."""
        return self.players[self.seat]

    @property
    def rival(self) -> WorkingPlayer:
        """The other player."""
        return self.players[1 - self.seat]

    def _lift(self, slot: int) -> Card:
        """Take a card off the table."""
        card = self.cards[slot] if 0 <= slot < len(self.cards) else None
        if card is None:
            raise must_be("given a slot that holds a card", slot).under("take")
        self.cards[slot] = None
        return card

    def _someone_just_died(self) -> bool:
        """Tell a death in this step from one in a position that was set by hand."""
        red, blue = self.players
        return not (red.life and blue.life) and Died in map(type, self._told)

    @staticmethod
    def _thaw(fields: dict[str, Any]) -> None:
        red, blue = fields["players"]
        fields["cards"] = [*fields["cards"]]
        fields["players"] = [
            build_unchecked(WorkingPlayer, {**red.__dict__}),
            build_unchecked(WorkingPlayer, {**blue.__dict__}),
        ]

    @staticmethod
    def _freeze(fields: dict[str, Any]) -> None:
        red, blue = fields["players"]
        fields["cards"] = tuple(fields["cards"])
        fields["players"] = (
            build_unchecked(Player, red.__dict__),
            build_unchecked(Player, blue.__dict__),
        )

    @staticmethod
    def _parts(before: State, after: State) -> list[tuple[str, Player, Player]]:
        return [
            ("players[0].", before.players[0], after.players[0]),
            ("players[1].", before.players[1], after.players[1]),
        ]

    def _clear_up(self) -> None:
        self.phase, self.pending = Phase.OVER, None
