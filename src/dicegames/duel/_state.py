"""The state of a duel."""

from typing import Annotated, final

import attrs

from dicegames._core.enums import Word
from dicegames._core.fields import MismatchError, Range, must_be
from dicegames._core.limits import MAX_CARDS, MAX_LIFE
from dicegames._core.reprs import short_repr
from dicegames._core.states import BaseState, Count, check_rule_fields, state_fields
from dicegames._core.unchecked import DictBacked
from dicegames.duel._rules import Card, Rules


class Phase(Word):
    """The stage of a duel, which decides what the next action does. Each member equals its str.

    Attributes:
        LOT: ``"lot"``. Each player throws one die, and the higher moves first.
        TURN: ``"turn"``. The mover throws two dice, and counts that many cards.
        BOOK: ``"book"``. The mover has taken a book, and picks any card.
        SHOWDOWN: ``"showdown"``. Each player throws one die, and the higher wins the game.
        OVER: ``"over"``. The game has ended.
    """

    LOT = "lot"
    TURN = "turn"
    BOOK = "book"
    SHOWDOWN = "showdown"
    OVER = "over"


class Ending(Word):
    """How a duel ended. Each member equals its str.

    Attributes:
        ESCAPE: ``"escape"``. The winner held both the key and the door.
        SHOWDOWN: ``"showdown"``. The winner threw the higher die in the showdown.
        DRAW: ``"draw"``. The showdown was tied, or a house rule left no card that could decide.
        BOTH_DEAD: ``"both_dead"``. Both players died, and nobody won.
        SURVIVOR: ``"survivor"``. One player died, under the option ``survivor_wins``.
        RESIGNED: ``"resigned"``. The loser resigned.
    """

    ESCAPE = "escape"
    SHOWDOWN = "showdown"
    DRAW = "draw"
    BOTH_DEAD = "both_dead"
    SURVIVOR = "survivor"
    RESIGNED = "resigned"


@final
@attrs.frozen(kw_only=True, slots=False, field_transformer=check_rule_fields)
class Player(DictBacked):
    """The life and the cards of one player.

    Attributes:
        life: The player's life, in half hearts. At 0 the player is dead.
        shields: The number of heart cards not yet used. Each stops one skull or potion.
        has_key: Whether the player holds the key.
        has_door: Whether the player holds the door.
        taken: Every card that the player has taken, in order. Used cards stay in it.
    """

    life: Annotated[int, Range(0, MAX_LIFE)]
    shields: Count = 0
    has_key: bool = False
    has_door: bool = False
    taken: tuple[Card, ...] = attrs.field(default=(), repr=short_repr)


@final
@attrs.frozen(kw_only=True, slots=False, repr=False, field_transformer=state_fields)
class State(BaseState):
    """A state of duel. It also has the attributes of every `~dicegames.GameState`.

    Attributes:
        phase: The stage of the game, which decides what the next action does.
        pending: The number that red rolled, kept until blue has rolled, in the roll for first move
            or in the showdown. Otherwise ``None``.
        cards: The card in each slot of the table, with ``None`` where a card was taken.
        players: Red, then blue.
        ending: How the game ended, or ``None`` while it runs.
    """

    rules: Rules
    phase: Phase = Phase.LOT
    pending: int | None = None
    cards: tuple[Card | None, ...] = attrs.field(repr=short_repr)
    players: tuple[Player, Player]
    ending: Ending | None = None

    @property
    def seats(self) -> int:
        """How many seats there are: always 2."""
        return 2

    def _check(self) -> None:
        if len(self.cards) > MAX_CARDS:
            raise must_be(f"at most {MAX_CARDS} slots", len(self.cards)).under("cards")
        if self.over:
            return
        if self.phase == "over":
            raise MismatchError("cannot be 'over' while over is False. Call end()", "phase")
        if self.question is None and not any(self.cards) and self.phase != "showdown":
            problem = f"must hold a card to take in the phase {self.phase!r}"
            raise MismatchError(f"{problem}. Call settle() after the last is taken", "cards")

    def _is_usual(self) -> bool:
        return self.pending is None or self.phase in (Phase.LOT, Phase.SHOWDOWN)

    def _open_table(self) -> tuple[object, ...]:
        return self.cards
