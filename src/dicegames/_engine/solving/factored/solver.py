"""When the factored solver applies, its limits, and what it remembers."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

from dicegames._core.best import payoff_of, tidied
from dicegames._core.errors import LimitError
from dicegames._core.states import BaseState
from dicegames._engine.arguments import AnyGame
from dicegames._engine.games.lookup import AnyRefereed
from dicegames._engine.games.table import AnyTable, NotFactoredError
from dicegames._engine.solving.effort import MAX_STATES, Effort
from dicegames._engine.solving.factored.cycles import odds_in
from dicegames._engine.solving.factored.flow import Flow
from dicegames._engine.solving.factored.model import POSITIONS_PER_PILE, Model
from dicegames._engine.solving.factored.nodes import ROUNDING, IdleMattersError
from dicegames._engine.solving.factored.probe import Probe
from dicegames._engine.solving.factored.situations import Situations
from dicegames._engine.solving.graph import Amounts
from dicegames._engine.solving.moves import AnyTask
from dicegames._engine.solving.remembered import Answer, game_key
from dicegames._engine.solving.size import REMEDY, too_large

# The positions allowed for each state that max_states allows. A position takes about 65 bytes.
POSITIONS_PER_STATE = 30
MEASURED_PER_POSITION = 3  # `Flow` may pass more positions, since it holds few at a time.
DEFAULT_LIMIT = POSITIONS_PER_STATE * MAX_STATES
# A situation counts as 2 to 10 states against max_states: more with many piles.
LEAST_COST, MOST_COST, PILES_PER_COST = 2, 10, 200
POSITIONS_PER_REPORT = 20_000
# A table with too many piles is refused only after this many positions, because a short game
# reaches few of its piles.
POSITIONS_TO_FORESEE = 50_000
MAX_KEPT = 16  # The most solvers that are cached. `_make_room` also limits their total size.

_solvers: dict[object, "_Solver"] = {}  # The last used comes last.
_lock = RLock()


def answer(task: AnyTask, house: AnyRefereed, table: AnyTable) -> Answer:
    """Solve a running game anew. What is found about best play is kept for `recall`.

    Raises:
        NotFactoredError: This solver does not apply, so the caller must list the states.
        LimitError: The game is too large even for this solver.
    """
    solver = _Solver(task, house, table)
    if task.bots:
        return solver.answer(task.start, task.effort)
    with _lock:
        _solvers.pop(key := (game_key(task.game), task.start.rules), None)
        return _kept(key, solver, task.start, task.effort)


def recall(game: AnyGame, view: BaseState) -> Answer | None:
    """Return the answer from the solver that is kept for a game, if it has one that applies."""
    with _lock:
        solver = _solvers.pop(key := (game_key(game), view.rules), None)
        try:
            return _kept(key, solver, view, None) if solver else None
        except LimitError:
            raise
        except Exception:  # The caller starts again, and finds the cause.
            return None


def _kept(key: object, solver: "_Solver", view: BaseState, effort: Effort | None) -> Answer:
    """Keep a solver only if it succeeds. Until then, a call from one of its rules cannot get it."""
    found = solver.answer(view, effort)
    _solvers[key] = solver
    return found


def means(task: AnyTask, house: AnyRefereed, table: AnyTable) -> Amounts:
    """Return the mean sum of a task's measure."""
    solver = _Solver(task, house, table)
    solver.answer(task.start, task.effort)
    with solver.working():
        return Flow(solver.model, MEASURED_PER_POSITION * solver.limit).means(task.start)


def _make_room(in_use: "_Solver") -> None:
    """Forget the solvers that were used longest ago, so that all of them fit in memory."""
    room = max(in_use.limit, DEFAULT_LIMIT) - in_use.model.size
    with _lock:
        while _solvers and (
            len(_solvers) >= MAX_KEPT or sum(each.model.size for each in _solvers.values()) > room
        ):
            _solvers.pop(next(iter(_solvers))).model.forget()


class _Solver:
    """The model of one variant under one set of rules, within its limits."""

    def __init__(self, task: AnyTask, house: AnyRefereed, table: AnyTable) -> None:
        if payoff_of(task.game) != "win":
            raise NotFactoredError("its payoff is the score")
        self.probe, self.limit = Probe(task, house, table), 0
        self.model = Model(Situations(self.probe), without_idle=table.idle is not None)

    def answer(self, view: BaseState, effort: Effort | None) -> Answer:
        if effort or self.limit < DEFAULT_LIMIT:  # A larger limit stays for later calls.
            max_states = effort.max_states if effort else MAX_STATES
            self.limit = POSITIONS_PER_STATE * max_states
            piles = self.probe.table.piles(self.model.piles.of(self.probe.pieces(view)[1]).pieces)
            cost = min(max(piles // PILES_PER_COST, LEAST_COST), MOST_COST)
            self.model.situations.limit = max(max_states, MAX_STATES) // cost
        with self.working():
            value, chosen = self._choose(view, effort)
        first, second = odds_in(value)
        # Seat 1's chance is found by subtracting, which leaves some rounding in place of 0.
        return Answer(
            tidied([first, second if second > ROUNDING else 0.0]), chosen, self.probe.table
        )

    @contextmanager
    def working(self) -> Iterator[None]:
        """Raise for a stand-in that was read, a rule that is not pure or a limit that is passed."""
        try:
            with self.probe.trial:
                yield
                self.probe.purity.repeat()
        except OverflowError as error:
            self.model.forget()
            states = [each.state for each in self.model.situations.known.values()]
            raise too_large(self.probe.game, str(error), states, REMEDY) from None

    def _choose(self, view: BaseState, effort: Effort | None) -> tuple[complex, int]:
        while True:
            model = self.model
            report = _Report(self, view, effort)
            try:
                return model.choose(view, report)
            except OverflowError:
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

    def __init__(self, solver: _Solver, view: BaseState, effort: Effort | None) -> None:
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
            raise OverflowError(f"would have more than {limit:,} positions")
        if self.earlier + found > limit:
            raise OverflowError(f"has more than {limit:,} positions")
        # Listing a position takes about as long as valuing it, so each counts as half.
        if found + done >= self.reported + POSITIONS_PER_REPORT or done == found:
            self.reported = found + done
            _make_room(self.solver)
            if self.show and (done or not self.is_vast):
                self.show(found + done, 2 * found)
