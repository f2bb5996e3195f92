"""The state of a duel."""

from typing import Annotated, Any, final

import attrs

from dicegames._core.enums import Word, is_own
from dicegames._core.fields import MismatchError, Range, must_be
from dicegames._core.limits import MAX_CARDS, MAX_LIFE
from dicegames._core.values import (
    BaseState,
    Count,
    DictBacked,
    Face,
    check_rule_fields,
    short_repr,
)
from dicegames.duel._rules import Card, Rules


class Phase(Word):
    """What the next action is for."""

    LOT = "lot"
    TURN = "turn"
    BOOK = "book"
    SHOWDOWN = "showdown"
    OVER = "over"


class Ending(Word):
    """How a duel ended."""

    ESCAPE = "escape"
    SHOWDOWN = "showdown"
    DRAW = "draw"
    BOTH_DEAD = "both_dead"
    SURVIVOR = "survivor"


@final
@attrs.frozen(kw_only=True, slots=False, field_transformer=check_rule_fields)
class Player(DictBacked):
    """One side of the table.

    Attributes:
        life: In half hearts. At 0 the player is dead.
        shields: The hearts that are not spent yet.
        has_key: Whether the player holds the key.
        has_door: Whether the player holds the door.
        taken: Every card taken, in order, spent ones too.
    """

    life: Annotated[int, Range(0, MAX_LIFE)]
    shields: Count = 0
    has_key: bool = False
    has_door: bool = False
    taken: tuple[Card, ...] = attrs.field(default=(), repr=short_repr)


@final
@attrs.frozen(kw_only=True, slots=False, field_transformer=check_rule_fields)
class State(BaseState):
    """A position in duel, with the attributes of every `~dicegames.GameState`.

    Attributes:
        phase: What the next action is for.
        pending: Red's die while blue's is due, in the lot or the showdown.
        cards: The table by slot, with ``None`` where a card was taken.
        players: Red, then blue.
        ending: How the game ended, once it has.
    """

    rules: Rules
    ply: Count = 0
    to_move: Count = 0
    winner: Count | None = None
    over: bool = False
    phase: Phase = Phase.LOT
    pending: Face | None = None
    cards: tuple[Card | None, ...] = attrs.field(repr=short_repr)
    players: tuple[Player, Player]
    ending: Ending | None = None
    extra: Any = None

    @property
    def seats(self) -> int:
        """How many seats there are: always 2."""
        return 2

    def _check(self) -> None:
        if len(self.cards) > MAX_CARDS:
            raise must_be(f"at most {MAX_CARDS} slots", len(self.cards)).under("cards")
        if self.over:
            return
        if self.phase is Phase.OVER:
            raise MismatchError("cannot be 'over' while over is False", "phase")
        both_roll = self.phase in (Phase.LOT, Phase.SHOWDOWN)
        if self.pending is not None and not both_roll:
            raise must_be(f"None in the phase {self.phase!r}", self.pending).under("pending")
        for seat in (0, 1) if both_roll else (self.to_move,):
            if not self.players[seat].life:
                raise must_be("1 or more for a seat that is due", 0).under(f"players[{seat}].life")
        if self.phase is Phase.SHOWDOWN:
            return
        if not any(self.cards):
            raise MismatchError(f"must hold a card to take in the phase {self.phase!r}", "cards")
        red, blue = self.players
        held_key = (red.life and red.has_key) or (blue.life and blue.has_key)
        held_door = (red.life and red.has_door) or (blue.life and blue.has_door)
        missing = [
            card
            for card, held in (("key", held_key), ("door", held_door))
            if not held and card not in self.cards
        ]
        # A card of one's own may stand for either, so that a view can show the backs of cards.
        if missing and sum(map(is_own, self.cards)) < len(missing):
            raise MismatchError(f"must hold the {missing[0]}, which no living player has", "cards")
