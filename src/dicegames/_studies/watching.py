"""What a study notes of one game."""

from collections.abc import Hashable

import attrs

from dicegames import bots
from dicegames._core.best import Ending, Payoff, payoff_of, tie
from dicegames._core.errors import LimitError
from dicegames._core.protocols import A, E, S
from dicegames._engine.simulating.series import Series
from dicegames._engine.solving.analysis import odds_of
from dicegames._engine.solving.outcomes import Step

FAR_BEHIND = 0.25  # A comeback starts below this part of an even share.


@attrs.define
class Notes:
    """The facts of one game. ``lead_changes`` is ``None`` if its odds were not followed."""

    lead_changes: int | None
    favourites: set[int]
    lowest: tuple[float, ...] = ()  # Each seat's lowest odds so far.
    events: set[str] = attrs.Factory(set)
    choices: int = 0
    choosers: set[int] = attrs.Factory(set)
    ending: Ending | None = None
    plies: int = 0
    skill: float = 0.0
    unfinished_replays: int = 0

    def follow(self, odds: tuple[float, ...]) -> None:
        """Note the next odds. A favourite remains so until a rival has better odds."""
        ahead = {seat for seat, each in enumerate(odds) if each >= max(odds) - tie(max(odds))}
        self.lead_changes = (self.lead_changes or 0) + ahead.isdisjoint(self.favourites)
        self.favourites = self.favourites & ahead or ahead
        self.lowest = tuple(map(min, self.lowest or odds, odds))

    def is_a_comeback(self) -> bool:
        """Return whether a winner was far behind. A team's even share is its part of the seats."""
        winners = self.ending[0] if self.ending and self.lowest else ()
        return any(self.lowest[it] < FAR_BEHIND * len(winners) / len(self.lowest) for it in winners)


def watch(series: Series[S, A, E], with_odds: float, number: int) -> Notes:
    """Play a game, and then play it again with a random bot in each seat that had a choice."""
    game, seats = series.game, range(len(series.bots))
    notes = Notes(0 if number < with_odds else None, {*seats})

    def note(step: Step[S, A, E]) -> dict[Hashable, float]:
        notes.events.update(type(event).__name__ for event in step.events)
        if len(game.legal_actions(step.before)) > 1:
            notes.choices += 1
            notes.choosers.add(step.before.to_move)
        try:
            if notes.lead_changes is not None:
                for state in (step.after,) if step.before.ply else (step.before, step.after):
                    notes.follow(odds_of(game, state))
        except LimitError:
            notes.lead_changes = None
        return {}

    notes.ending, notes.plies, *_ = attrs.evolve(series, measure=note).result(number)
    gains = Payoff(len(seats), payoff_of(game)).at
    for seat in notes.choosers:
        players = [bots.random if each == seat else series.bots[each] for each in seats]
        other = attrs.evolve(series, bots=players).result(number)[0]
        mine, theirs = (gains(each or ((), None))[seat] for each in (notes.ending, other))
        notes.skill += mine - theirs
        notes.unfinished_replays += other is None
    notes.skill /= len(seats)
    return notes
