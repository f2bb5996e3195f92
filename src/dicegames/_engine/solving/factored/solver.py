"""When the factored solver applies, its limits, and what it remembers."""

from threading import RLock
from typing import Any

from dicegames._core.best import payoff_of, tidied
from dicegames._core.errors import LimitError
from dicegames._core.messages import printable
from dicegames._engine.arguments import AnyGame
from dicegames._engine.games.base import Variant
from dicegames._engine.games.lookup import refereed_of
from dicegames._engine.games.wrapped import replaces_a_function
from dicegames._engine.solving.audit import Audit
from dicegames._engine.solving.effort import MAX_STATES, Effort
from dicegames._engine.solving.factored.cycles import odds_in
from dicegames._engine.solving.factored.guards import NotFactoredError
from dicegames._engine.solving.factored.model import POSITIONS_PER_PILE, Model
from dicegames._engine.solving.factored.nodes import ROUNDING, IdleMattersError
from dicegames._engine.solving.factored.probe import Probe
from dicegames._engine.solving.factored.situations import Situations
from dicegames._engine.solving.factored.tables import TABLES
from dicegames._engine.solving.outcomes import movers_view
from dicegames._engine.solving.remembered import Answer

# The positions allowed for each state that max_states allows. A position takes about 65 bytes.
POSITIONS_PER_STATE = 30
DEFAULT_LIMIT = POSITIONS_PER_STATE * MAX_STATES
STATES_PER_SITUATION = 2  # A situation takes as long as this many states in walk.py.
SPARE_SLOTS = 4  # A later level may have this many more coins than the first.
POSITIONS_PER_REPORT = 20_000
# A table with too many piles is refused only after this many positions, because a short game
# reaches few of its piles.
POSITIONS_TO_FORESEE = 50_000
MAX_KEPT = 16  # The most solvers that are cached. `_make_room` also limits their total size.

_solvers: dict[object, "_Solver"] = {}  # The last used comes last.
_lock, _is_solving = RLock(), False


class _TooLargeError(Exception):
    """The number of positions is over the limit, or is certain to go over it."""


def answer(game: AnyGame, state: Any, effort: Effort | None = None) -> Answer:
    """Return the odds and the best action in a running game that keeps the promise of ``merge``.

    With an ``effort``, solve it anew within those limits. Without one, use the cached solver.

    Raises:
        NotFactoredError: This solver does not apply, so the caller must list every state.
        LimitError: The game is too large even for this solver.
    """
    global _is_solving
    view = movers_view(game, state)
    game.legal_actions(view)  # This raises for a state of another game.
    key = game._token if isinstance(game, Variant) else game.name, view.rules
    with _lock:
        if _is_solving:  # A rule or a progress function is calling. The cache is half written.
            raise NotFactoredError("it is solved during another solve")
        try:
            _is_solving, solver = True, _solvers.pop(key, None)
            if solver is None or effort is not None:
                solver = _Solver(game, state)
            _solvers[key] = solver
            return solver.answer(view, effort)
        finally:
            _is_solving = False


def _make_room(in_use: "_Solver") -> None:
    """Forget the solvers that were used longest ago, so that all of them fit in memory."""
    while len(_solvers) > 1 and (
        len(_solvers) > MAX_KEPT
        or sum(each.model.size for each in _solvers.values()) > max(in_use.limit, DEFAULT_LIMIT)
    ):
        _solvers.pop(next(iter(_solvers))).model.forget()


class _Solver:
    """The model of one variant under one set of rules, within its limits."""

    def __init__(self, game: AnyGame, state: Any) -> None:
        house = refereed_of(game)
        if house is None or replaces_a_function(game):
            raise NotFactoredError("it is made of functions, and not of house rules")
        if payoff_of(game) != "win":
            raise NotFactoredError("its payoff is the score")
        table = TABLES[type(state)]
        slots = sum(
            type(each) is table.taking
            for each in (game if isinstance(game, Variant) else house).every_action(state)
        )
        situations = Situations(Probe(house, table, slots + SPARE_SLOTS))
        self.name, self.limit = printable(game.name), 0
        self.model = Model(situations, without_idle=table.idle is not None)
        # If no house rule overrides hide, the only secret is the table. The guarded referee lets no
        # rule read that, so the audit need not test the views.
        Audit(
            game,
            state,
            lambda view: 0,
            trust_views=not (house._stack.hides or house._stack.has_secrets),
        ).run()

    def answer(self, view: Any, effort: Effort | None) -> Answer:
        if effort or self.limit < DEFAULT_LIMIT:  # A larger limit stays for later calls.
            max_states = effort.max_states if effort else MAX_STATES
            self.limit = POSITIONS_PER_STATE * max_states
            self.model.situations.limit = max(max_states, MAX_STATES) // STATES_PER_SITUATION
        try:
            value, chosen = self._choose(view, effort)
        except (_TooLargeError, OverflowError) as error:
            self.model.forget()
            raise LimitError(
                f"{self.name} is too large to work out from this state: it {error}. "
                "Try smaller rules or a larger max_states, or use simulate for an estimate."
            ) from None
        first, second = odds_in(value)
        # Seat 1's chance is found by subtracting, which leaves some rounding in place of 0.
        return Answer(tidied([first, second if second > ROUNDING else 0.0]), chosen)

    def _choose(self, view: Any, effort: Effort | None) -> tuple[complex, int]:
        while True:
            model = self.model
            report = _Report(self, view, effort)
            try:
                return model.choose(view, report)
            except _TooLargeError:
                if not report.earlier:
                    raise
                # The values from earlier solves used up the limit, so retry without them.
                model.forget()
                self.model = Model(model.situations, model.piles.left_out is not None)
            except IdleMattersError:
                model.forget()
                self.model = Model(model.situations, without_idle=False)


class _Report:
    """Raises if a solve passes its limit while positions are listed, and shows its progress."""

    def __init__(self, solver: _Solver, view: Any, effort: Effort | None) -> None:
        self.solver, self.view, self.show = solver, view, effort.progress if effort else None
        self.earlier, self.reported = solver.model.size, -POSITIONS_PER_REPORT
        self.is_vast = False

    def __call__(self, done: int, found: int) -> None:
        model, limit = self.solver.model, self.solver.limit
        if self.reported < 0:
            deals_left, pieces = model.table.pieces(self.view)
            piles = model.table.piles(model.piles.of(pieces).pieces)
            self.is_vast = POSITIONS_PER_PILE * piles * (deals_left + 1) > max(limit, DEFAULT_LIMIT)
        if self.is_vast and found > POSITIONS_TO_FORESEE:
            raise _TooLargeError(f"would have more than {limit:,} positions")
        if self.earlier + found > limit:
            raise _TooLargeError(f"has more than {limit:,} positions")
        # Listing a position takes about as long as valuing it, so each counts as half.
        if found + done >= self.reported + POSITIONS_PER_REPORT or done == found:
            self.reported = found + done
            _make_room(self.solver)
            if self.show and (done or not self.is_vast):
                self.show(found + done, 2 * found)
