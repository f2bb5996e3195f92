"""Duel's table, as the solvers see it. This file holds no rule."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import product
from typing import cast

from dicegames._core.shared import Roll
from dicegames._core.unchecked import evolve_unchecked
from dicegames._core.unknown import Unknown, UnknownTuple
from dicegames._engine.games.table import (
    PICKED,
    Chosen,
    NotMergedError,
    Pieces,
    Position,
    Table,
    Trial,
    reader,
)
from dicegames.duel._events import Pick
from dicegames.duel._odds import reach
from dicegames.duel._referee import Referee
from dicegames.duel._rules import Card
from dicegames.duel._state import Player, State

_table, _player = reader(State, "ply", "players"), reader(Player, "taken")


class _Guard(Referee):
    """If nothing can see the two dice of a count, they are not thrown: `reach` has the chances."""

    __slots__ = ()
    _trial: Trial

    def act(self, action: object) -> None:
        is_a_count = isinstance(action, Roll) and self.phase in ("turn", "book")
        self._trial.skips_throw = is_a_count and not self._trial.sees_dice
        super().act(action)

    def throw(self, dice: int = 1, sides: int = 6, *, sort: bool = False) -> tuple[int, ...]:
        return () if self._trial.skips_throw else super().throw(dice, sides, sort=sort)

    def count(self, total: int) -> int:
        skipped, self._trial.skips_throw = self._trial.skips_throw, False
        return cast("int", self._trial.slot((self.seat, None if skipped else total)))

    def _lift(self, slot: int) -> Card:
        self._trial.take(slot)
        return self._trial.openly(super()._lift, 0)

    def _has_cards(self) -> bool:
        return self._trial.openly(super()._has_cards)

    def _copy_from(self, state: State) -> None:
        self._trial.openly(super()._copy_from, state)

    def _copy_into(self, fields: dict[str, object]) -> None:
        self._trial.openly(super()._copy_into, fields)


class _Taken(UnknownTuple):
    """The cards that a player has taken. More can be added."""

    __slots__ = ()

    def __add__(self, more: object) -> "_Taken":
        return _Taken(self._watch, self._error, self._message)


class Cards(Table[State]):
    """The cards in their order, without gaps. A piece is a card, and whether it is the last."""

    promise, taking, way, decider, guard = "the cards taken", Pick, PICKED, "count", _Guard

    def position(self, state: State) -> Position:
        red, blue = state.players
        return _table(state) + _player(red) + _player(blue)

    def watched(self, state: State, trial: Trial) -> State:
        players = [
            evolve_unchecked(player, taken=_Taken(trial, NotMergedError, "{} reads taken"))
            for player in state.players
        ]
        return evolve_unchecked(state, players=tuple(players))

    def stand_ins(self, trial: Trial, holder: object) -> dict[str, Unknown]:
        return {"cards": trial.unknown("cards")} if trial.is_factored else {}

    def offers(self, state: State) -> range:
        return range(0)

    def pieces(self, state: State) -> tuple[int, Pieces]:
        return 0, tuple(filter(None, state.cards))

    def cleared(self, state: State, piece: Hashable = None) -> State:
        if piece is None:
            return evolve_unchecked(state, cards=(Card.SKULL,) * any(state.cards))
        card, is_last = cast("tuple[Card, bool]", piece)
        return evolve_unchecked(state, cards=(card,) if is_last else (card, Card.SKULL))

    def draws(self, pieces: Pieces, way: Hashable) -> Iterator[tuple[Hashable, int, float]]:
        left = len(pieces)
        slots: Iterable[tuple[int, float]] = product(range(left), [1.0])
        if isinstance(way, Chosen):
            slots = way.chances[left - 1]
        elif isinstance(way, tuple):
            slots = reach(way[0], left, way[1])
        return (((pieces[slot], left == 1), slot, chance) for slot, chance in slots)

    def piles(self, pieces: Pieces) -> int:
        ending_in: dict[Hashable, int] = {}  # The distinct subsequences, by their last card.
        for card in pieces:
            ending_in[card] = sum(ending_in.values()) + 1
        return sum(ending_in.values()) + 1
