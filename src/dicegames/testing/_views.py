"""The clauses on views: a view is a state, and stepping it gives what stepping the state gives."""

from random import Random
from typing import Generic

from dicegames import crawl
from dicegames._core.messages import show
from dicegames._core.protocols import A, E, S
from dicegames._engine.solving.chances import Chances, Result, step_of, without_throws
from dicegames._engine.solving.outcomes import Step
from dicegames.testing._contract import BrokenError, Contract, WatchedDice, call, require


class Views(Generic[S, A, E]):
    """The checks of one game's views."""

    def __init__(self, contract: Contract[S, A, E]) -> None:
        self.contract, self.game = contract, contract.game
        self.chances = Chances(self.game, self._learned)

    def state(self, state: S, chooser: Random) -> None:
        """Check the view of one seat, or of a spectator."""
        game = self.game
        seat = chooser.choice([state.to_move, None, chooser.randrange(state.seats)])
        seats = [] if seat is None else [seat]  # A spectator's view needs no argument.
        view = call("views", f"view for seat {seat}", game.view, state, *seats)
        require(type(view) is type(state), "views", "a view must be a state, not {}", view)
        self.contract.value(view)
        for name in "seats", "ply", "to_move", "winner", "over":
            require(getattr(view, name) == getattr(state, name), "views", "it changes {}", name)
        shows_coins = isinstance(view, crawl.State) and view.coins is not None
        require(not shows_coins, "views", "coins must be None in a view of crawl")
        again = call("views", "a view of a view", game.view, view, seat)
        require(again == view, "views", "a view of a view differs from it")
        actions = call("views", "legal_actions on a view", game.legal_actions, view)
        same = seat != state.to_move or actions == game.legal_actions(state)
        require(same, "views", "the mover's view has other legal actions: {}", actions)
        if actions and view is not state:
            action = chooser.choice(actions)
            try:
                self.contract.step(view, action, WatchedDice(chooser.getrandbits(32), view.ply))
            except BrokenError as broken:
                seen = f"next, stepping a view with {show(action)}: {broken.seen}"
                raise BrokenError("views", seen) from broken.__cause__

    def compare(self, step: Step[S, A, E], dice: WatchedDice) -> None:
        """Make the same step from the mover's view, with the same dice, and compare."""
        view = self.game.view(step.before, step.before.to_move)
        if view != step.before:
            imagined = step_of(self.game, view, step.action, dice.dice)
            if fault := self.chances.fault(step, imagined, dice.faces, count=True):
                raise BrokenError("chances", fault)

    def _learned(self, step: Step[S, A, E]) -> Result:
        return Result(self.game.view(step.after, step.before.to_move), without_throws(step.events))
