"""The test that a view of crawl tells nothing about the coins that are still face down.

A move from a view draws each coin from the bag. That has the true chances only while the players
know nothing about any one slot. So the test shuffles the face-down coins of a full state, and does
the same thing again. The view afterwards must not change. Only things that roll no dice are tested,
because a rule may honestly look at a coin that a secret roll has chosen.
"""

from collections.abc import Callable
from random import Random
from typing import Any

from dicegames._core.given_dice import Dice
from dicegames._core.values import evolve_unchecked
from dicegames._engine.games import AnyGame
from dicegames._engine.solving.outcomes import Step
from dicegames._engine.variants.base import rulebook_of
from dicegames._engine.variants.house import House
from dicegames._engine.variants.wrapped import replaces_a_function


class Peeking:
    """The test for one game. It passes any game whose views may draw coins in another way."""

    def __init__(self, game: AnyGame, chooser: Random) -> None:
        self.game, self.chooser, house = game, chooser, rulebook_of(game)
        self.applies = (
            isinstance(house, House)
            and not replaces_a_function(game)
            and all(
                getattr(house.referee, name, None) is getattr(house.plain.referee, name, False)
                for name in ("reveal", "roll")
            )
        )

    def in_set_up(self, first: Any) -> bool:
        """Return whether the view of a first state depends on its face-down coins."""
        new: Callable[..., Any] = self.game.new
        return self._depends(first, first, lambda coins: new(first.rules, Dice(), coins=coins))

    def in_move(self, step: Step[Any, Any, Any]) -> bool:
        """Return whether the view after a move without rolls depends on its face-down coins."""

        def again(coins: object) -> Any:
            before = evolve_unchecked(step.before, coins=coins)
            return self.game.step(before, step.action, Dice())[0]

        return self._depends(step.before, step.after, again)

    def _depends(self, before: Any, after: Any, again: Callable[[object], Any]) -> bool:
        if not self.applies or before.coins is None or after.over:
            return False
        slots = after.face_down
        source = dict(zip(slots, self.chooser.sample(slots, len(slots)), strict=True))
        try:
            twin = again(tuple(before.coins[source.get(n, n)] for n in range(len(before.coins))))
        except Exception:  # It needed a roll, or these rules do not accept a deal by hand.
            return False
        seat = after.to_move
        return not twin.over and self.game.view(twin, seat) != self.game.view(after, seat)
