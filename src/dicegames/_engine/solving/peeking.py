"""The test that a view of crawl tells nothing about the coins that are still face down.

A move from a view draws each coin from the bag. That has the true chances only while the players
know nothing about any one slot. So the test shuffles the face-down coins of a full state, and does
the same thing again with the same dice. The view afterwards should not change.

It may honestly change if a rule looks at a coin that a secret roll has chosen. So a difference is a
fault only if the views also have other chances, over all the ways in which the dice can fall.
"""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import Any

from dicegames._core.protocols import Rng
from dicegames._core.seeded import Seeded
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.arguments import AnyGame
from dicegames._engine.games.lookup import refereed_of
from dicegames._engine.games.wrapped import replaces_a_function
from dicegames._engine.odometer import every_way
from dicegames._engine.solving.outcomes import Step

MOST_WAYS = 500  # If the dice can fall in more ways, the test passes.

_Play = Callable[[object, Rng], Any]  # Gives the next full state from the coins and the dice.


class Peeking:
    """The test for one game. It passes any game whose views may draw coins in another way."""

    def __init__(self, game: AnyGame, chooser: Random) -> None:
        self.game, self.chooser, house = game, chooser, refereed_of(game)
        self.applies = (
            house is not None
            and hasattr(house._kit.referee, "reveal")
            and not replaces_a_function(game)
            and not any(map(house._stack.overrides, ("reveal", "roll")))
        )

    def in_set_up(self, first: Any) -> bool:
        """Return whether the view of a first state depends on its face-down coins."""
        new: Callable[..., Any] = self.game.new
        dice = Seeded(self.chooser.getrandbits(64))
        return self._depends(first, lambda coins, rng: new(first.rules, rng, coins=coins), dice)

    def in_move(self, step: Step[Any, Any, Any], dice: Rng) -> bool:
        """Return whether the view after a move depends on its face-down coins."""

        def play(coins: object, rng: Rng) -> Any:
            return self.game.step(evolve_unchecked(step.before, coins=coins), step.action, rng)[0]

        return self._depends(step.before, play, dice, step.after)

    def _depends(self, before: Any, play: _Play, dice: Rng, after: Any = None) -> bool:
        if not self.applies or before.coins is None:
            return False
        try:
            after = after or play(before.coins, dice)
            if after.over or after.level != before.level or self._seen(after).coins is not None:
                return False
            slots = after.face_down
            source = dict(zip(slots, self.chooser.sample(slots, len(slots)), strict=True))
            others = tuple(before.coins[source.get(n, n)] for n in range(len(before.coins)))
            if self._seen(play(others, dice)) == self._seen(after):
                return False
            one, other = (self._chances(play, each, after) for each in (before.coins, others))
        except Exception:  # These rules do not accept a deal by hand, or roll too many dice.
            return False
        return one != other

    def _chances(self, play: _Play, coins: object, like: Any) -> dict[object, Fraction]:
        """Return the chance of each view in which the same slots are face down as in ``like``."""
        chances: dict[object, Fraction] = defaultdict(Fraction)
        for number, dice in enumerate(every_way("a move")):
            if number == MOST_WAYS:
                raise OverflowError
            after = play(coins, dice)
            if not after.over and (after.level, after.face_down) == (like.level, like.face_down):
                chances[self._seen(after)] += Fraction(1, dice.ways())
        return chances

    def _seen(self, state: Any) -> Any:
        return self.game.view(state, state.to_move)
