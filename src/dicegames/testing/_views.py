"""The clauses on views: a view is a state, shows no secret, and steps as the state does."""

import pickle
from random import Random
from typing import Generic

from dicegames import HIDDEN, PerSeat, crawl
from dicegames._core.messages import show
from dicegames._core.protocols import A, E, S
from dicegames._core.states import BaseState
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.games.lookup import refereed_of
from dicegames._engine.games.secrets import hides_something
from dicegames._engine.solving.outcomes import Step
from dicegames.testing._chances import Chances
from dicegames.testing._contract import BrokenError, Contract, WatchedDice, call, require


class Views(Generic[S, A, E]):
    """The checks of one game's views."""

    def __init__(self, contract: Contract[S, A, E]) -> None:
        self.contract, self.game = contract, contract.game
        self.chances = Chances(self.game)
        self.house = refereed_of(self.game)
        # The values that each secret memory has had, by its name and the number of seats.
        self.values: dict[tuple[str, int], list[object]] = {}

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
        lacks_a_secret = self._lacks_a_secret(view, seat)
        if lacks_a_secret:
            self._other_secrets(state, view, seat, chooser)
            if seat != state.to_move:  # The legal actions may depend on the mover's secrets.
                return
        actions = call("views", "legal_actions on a view", game.legal_actions, view)
        same = seat != state.to_move or actions == game.legal_actions(state)
        require(same, "views", "the mover's view has other legal actions: {}", actions)
        if actions and view is not state and not lacks_a_secret:
            action = chooser.choice(actions)
            try:
                self.contract.step(view, action, WatchedDice(chooser.getrandbits(32), view.ply))
            except BrokenError as broken:
                seen = f"next, stepping a view with {show(action)}: {broken.seen}"
                raise BrokenError("views", seen) from broken.__cause__

    def compare(self, step: Step[S, A, E], dice: WatchedDice) -> None:
        """Make the same step from the mover's view, with the same dice, and compare."""
        view = self.game.view(step.before, step.before.to_move)
        if view != step.before and not self._lacks_a_secret(view, view.to_move):
            self.chances.compare(step, view, dice)

    def _lacks_a_secret(self, view: S, seat: int | None) -> bool:
        """Return whether a view lacks a declared secret, so that it cannot be stepped."""
        house = self.house
        return bool(
            house and isinstance(view, BaseState) and hides_something(view, seat, house._stack)
        )

    def _other_secrets(self, state: S, view: S, seat: int | None, chooser: Random) -> None:
        """Change the secrets that a seat may not see, and check that it sees no change."""
        memories = dict(state.extra or ())
        for name, memory in self.house._stack.secrets.items() if self.house else ():
            values = self.values.setdefault((name, state.seats), [])
            values.append(memory.of(state))
            other = chooser.choice(values)
            if isinstance(memory, PerSeat) and isinstance(other, tuple):
                pairs = zip(memory.of(view), other, strict=True)
                memories[name] = tuple(new if seen is HIDDEN else seen for seen, new in pairs)
            elif memory.of(view) is HIDDEN:
                memories[name] = other
        twin = evolve_unchecked(state, extra=tuple(sorted(memories.items())) or None)
        ours, theirs = (call("secrets", "a view", self._shown, it, seat) for it in (state, twin))
        for what in ours:
            problem = f"{what} depends on a secret that seat {seat} may not see"
            require(ours[what] == theirs[what], "secrets", problem)

    def _shown(self, state: S, seat: int | None) -> dict[str, object]:
        """Return what reaches a seat. Pictures, prompts and observations are made from its view."""
        return {
            "the view": pickle.dumps(self.game.view(state, seat)),
            "the list of legal actions": seat == state.to_move and self.game.legal_actions(state),
        }
