"""The options, and the boards that come with the game."""

from functools import cached_property
from typing import Annotated, Literal, final

import attrs

from dicegames._core.errors import InvalidRulesError
from dicegames._core.extras import OwnOptions, own_options
from dicegames._core.fields import Range, check_int
from dicegames._core.integrations import Saved
from dicegames._core.limits import MAX_CELLS, MAX_SEATS
from dicegames._core.reprs import rules_repr
from dicegames._core.states import check_rule_fields
from dicegames._core.unchecked import DictBacked
from dicegames.tower._board import Board
from dicegames.tower._track import dead_end_fault, track_of

TOWER_BOARD = Board(
    {4: 23, 16: 47, 22: 41, 35: 64, 46: 65, 54: 88, 66: 87, 74: 93}
    | {26: 8, 42: 17, 52: 32, 61: 38, 77: 56, 84: 63, 91: 70, 99: 81}
)


@final
@attrs.frozen(
    kw_only=True, repr=False, slots=False, cache_hash=True, field_transformer=check_rule_fields
)
class Rules(DictBacked, Saved):
    """The options of tower.

    The constructor raises `~dicegames.InvalidRulesError` if a value is out of range, or if a token
    could reach a cell from which it can never finish.

    Example:
        >>> from dicegames import tower
        >>> tower.new(tower.Rules(players=4, start=0)).cells
        (0, 0, 0, 0)

    Attributes:
        players: The game has this many players, from 2 to 8.
        board: The tokens race on this board.
        start: The tokens start on this cell, which must be below the top. Cell 0 is off the board.
        overshoot: This decides what a token does when its throw would take it past the top. With
            ``"finish"`` it finishes, with ``"stay"`` it does not move, and with ``"bounce"`` it
            walks back from the top by the rest of the throw.
        sides: Each die has this many sides, from 2 to 100, and no more than the board has cells.
        dice: A player throws this many dice, 1 or 2. The token moves by their sum.
        extra_roll: If this is true, a player throws again after the highest face of one die, or
            after a double of two dice.
        chain: If this is true, a token also takes a ladder or pit that starts where another has
            brought it.
        play_on: If this is true, the game goes on after the win, until every token has finished.
        extra: This holds the options of house rules. A variant's ``Rules`` sets it.
    """

    players: Annotated[int, Range(2, MAX_SEATS)] = 2
    board: Board = TOWER_BOARD
    start: Annotated[int, Range(0, MAX_CELLS - 1)] = 1
    overshoot: Literal["finish", "stay", "bounce"] = "finish"
    sides: Annotated[int, Range(2, 100)] = 6
    dice: Annotated[int, Range(1, 2)] = 1
    extra_roll: bool = False
    chain: bool = False
    play_on: bool = False
    extra: OwnOptions = attrs.field(default=(), converter=own_options)

    __repr__ = rules_repr

    def __attrs_post_init__(self) -> None:
        top, most = self.board.size, self.dice * self.sides
        check_int(f"On a board of {top} cells, start", self.start, 0, top - 1, InvalidRulesError)
        check_int(f"On a board of {top} cells, sides", self.sides, 2, top, InvalidRulesError)
        if self.start in self.board._ends:
            remedy = "Pass start=0 to begin off the board" if self.start == 1 else "Start elsewhere"
            raise InvalidRulesError(
                f"A jump starts on cell {self.start}, where the tokens start. {remedy}."
            )
        if self.overshoot == "bounce" and most > top:
            raise InvalidRulesError(
                f"A throw of {most} from cell {top - 1} would bounce off the board. "
                f"Use dice that total at most {top}, or another overshoot."
            )
        if fault := dead_end_fault(self, self.start):
            raise InvalidRulesError(
                f"Under these rules {fault}. Change the pits above it, the dice or the overshoot."
            )

    @cached_property
    def _has_dead_ends(self) -> bool:
        return bool(track_of(self).dead_ends)

    @cached_property
    def _fingerprint(self) -> str:
        """A short key for caches. With the rules as the key, each hit would compare two boards."""
        options = attrs.asdict(self, recurse=False)
        return repr([*(options | {"board": self.board._fingerprint, "extra": None}).values()])


DEFAULT = Rules()

CLASSIC = Rules(
    board=Board(
        {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
        | {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
    ),
    start=0,
    overshoot="stay",
)
