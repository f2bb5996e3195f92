"""The state of a duel."""

from typing import Annotated, Any, final

import attrs

from dicegames._core.enums import Word
from dicegames._core.fields import MismatchError, Range, must_be
from dicegames._core.limits import MAX_CARDS, MAX_LIFE
from dicegames._core.questions import Question
from dicegames._core.values import (
    BaseState,
    Count,
    DictBacked,
    check_rule_fields,
    short_repr,
    state_repr,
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
    RESIGNED = "resigned"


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
@attrs.frozen(kw_only=True, slots=False, repr=False, field_transformer=check_rule_fields)
class State(BaseState):
    """A position in duel, with the attributes of every `~dicegames.GameState`.

    Attributes:
        phase: What the next action is for.
        pending: Red's die while blue's is due, in the lot or the showdown.
        cards: The table by slot, with ``None`` where a card was taken.
        players: Red, then blue.
        ending: How the game ended, once it has.
        question: The question of a house rule that is open, if one is.
    """

    rules: Rules
    ply: Count = 0
    to_move: Count = 0
    winner: Count | None = None
    over: bool = False
    phase: Phase = Phase.LOT
    pending: int | None = None
    cards: tuple[Card | None, ...] = attrs.field(repr=short_repr)
    players: tuple[Player, Player]
    ending: Ending | None = None
    question: Question | None = None
    extra: Any = None

    __repr__ = state_repr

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
