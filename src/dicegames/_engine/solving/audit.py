"""The audit, which tests the assumptions of an exact answer by playing real games.

A solver makes moves from one view for each position. Its answer is right only if the game is pure,
nothing reads the ply, no seat knows what another does not, and a move from a view has the same
chances as one from the full state. The audit plays seeded games from full states, at their real
plies, and compares each move with the same move as the solver made it.
"""

import time
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import Generic

import attrs

from dicegames._core.caches import MIB, Cache
from dicegames._core.errors import InvalidArgumentError
from dicegames._core.messages import printable
from dicegames._core.protocols import A, Bot, E, Game, S
from dicegames._core.seeded import Seeded
from dicegames._core.states import BaseState
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.arguments import AnyGame
from dicegames._engine.games.base import Variant
from dicegames._engine.games.lookup import built_in
from dicegames._engine.odometer import impure
from dicegames._engine.solving.chances import Chances, Result, step_of, without_throws
from dicegames._engine.solving.graph import Amounts
from dicegames._engine.solving.outcomes import Step, answers, movers_view
from dicegames._engine.solving.peeking import Peeking
from dicegames._engine.solving.positions import position

GAMES, STEPS, SECONDS = 1_000, 20_000, 0.9  # The audit ends at the first of these limits.
SHARE = 1 / 5  # A long solve adds this share of its own steps and seconds to them.
MOVES_IN_A_GAME = 1_000
SEED = 0  # Every run plays the same games.
# A move that gave two results is repeated this often, to tell a rule that reads the ply from one
# that is not pure.
REPEATS = 20
DECIMALS = 9  # A measure is compared to this many decimals, to ignore rounding errors.

# The processor time of this thread, so that a busy machine does not shorten the audit.
# Pyodide has no such clock.
clock: Callable[[], float] = getattr(time, "thread_time", time.perf_counter)

_PEEKS = "a rule lets the players know something about a coin that is still face down"
_READS_A_SECRET = (
    "The measure or property reads something that a view of {} hides. The exact tools give it only "
    "views, so this answer does not hold for full states. Use simulate or testing.steps for those."
)
_ENTRY_BYTES = 10_000
_passed: Cache[object, bool] = Cache(4 * MIB)


class _FaultError(Exception):
    """Wraps the error for a broken assumption, so that it is not taken for an error of the game."""


class _Dice:
    """The dice of one move, which give the same faces at any ply."""

    def __init__(self, source: Random) -> None:
        self.source = source
        self.faces: dict[int, int] = {}
        self.shares: dict[int, float] = {}

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        if index not in self.shares:
            self.shares[index] = self.source.random()
        face = int(self.shares[index] * sides) + 1
        self.faces.setdefault(index, face)
        return face


@attrs.define
class Audit(Generic[S, A, E]):
    """The audit of one exact answer.

    Attributes:
        state: The state that was asked about, which may be a full one.
        ply_of: Gives the ply at which the solver stepped a view, or ``None`` if it never met it.
        bots: For each seat, the bot that the solver asked, or ``None``.
        measure: What the solver called on each step.
        trust_views: Whether a move from a view is already known to have the true chances.
    """

    game: Game[S, A, E]
    state: S
    ply_of: Callable[[S], int | None]
    bots: Sequence[Bot[S, A] | None] | None = None
    measure: Callable[[Step[S, A, E]], Amounts] | None = None
    trust_views: bool = False

    games: int = attrs.field(init=False, default=0)
    _last_view: tuple[S, S] | None = attrs.field(init=False, default=None)
    _steps: int = attrs.field(init=False, default=0)
    _chooser: Random = attrs.field(init=False, factory=lambda: Random(SEED))
    # Whether a pass holds for all states under these rules, and not only for this answer.
    _is_general: bool = attrs.field(init=False, default=False)
    _peeking: Peeking = attrs.field(init=False)
    _amounts: Chances[S, A, E] | None = attrs.field(init=False)  # Compares the measure's results.

    def run(self, steps: float = 0, seconds: float = 0) -> None:
        """Raise `InvalidArgumentError` if an assumption is broken.

        ``steps`` and ``seconds`` are the work of the solve itself. A longer solve gets a longer
        audit.
        """
        game, rules = self.game, getattr(self.state, "rules", None)
        rules_only = self.bots is None and self.measure is None
        key = None
        if isinstance(game, Variant) and rules_only:
            key = game._token, rules, self.trust_views
        if self.state.over or (rules_only and built_in(game)) or _passed.get(key):
            return
        # A measure must be tried on full states, even in a built-in game.
        self.trust_views |= built_in(game) is not None and self.measure is None
        self._is_general, self._peeking = key is not None, Peeking(game, Random(SEED))
        self._amounts = Chances(game, self._measured) if self.measure else None
        chances, deadline = Chances(game, self._learned), clock() + SECONDS + SHARE * seconds

        def may_go_on() -> bool:
            return self._steps + chances.steps < STEPS + SHARE * steps and clock() < deadline

        try:
            while self.games < GAMES and may_go_on():
                self._play_one(rules, chances, may_go_on)
                self.games += 1
        except _FaultError as fault:
            raise fault.args[0] from None
        if self._is_general:
            _passed.keep(key, True, _ENTRY_BYTES)

    def _play_one(
        self, rules: object, chances: Chances[S, A, E], may_go_on: Callable[[], bool]
    ) -> None:
        """Play from a new deal, which has new secrets, or from the state that was asked about."""
        game, state, dealt = self.game, self.state, None
        if self.games and (self._is_general or not self.trust_views):
            with suppress(Exception):  # The state may have rules that new does not accept.
                dealt = game.new(rules, Seeded(self._chooser.getrandbits(64)))
        if dealt is not None and self._peeking.in_set_up(dealt):
            raise _FaultError(_wrong_view(game, _PEEKS))
        if dealt is not None and self.games % 2 == 0 and not self._is_the_start(dealt):
            dealt = None
        state = state if dealt is None else dealt
        state = movers_view(game, state) if self.trust_views else state
        for _ in range(MOVES_IN_A_GAME):
            if state.over or not may_go_on():
                return
            try:
                state = self._move(state, chances, count=dealt is not None)
            except _FaultError:
                raise
            except Exception:
                is_covered = self.ply_of(movers_view(game, state)) is not None
                if dealt is None or (is_covered and not self.trust_views):
                    raise
                return  # A crash in a part of the game that the answer does not cover.

    def _is_the_start(self, dealt: S) -> bool:
        return movers_view(self.game, dealt) == movers_view(self.game, self.state)

    def _move(self, state: S, chances: Chances[S, A, E], count: bool) -> S:
        game, view, chooser = self.game, self._view(state), self._chooser
        ply, actions = self.ply_of(view), game.legal_actions(state)
        bot = self.bots[state.to_move] if self.bots else None
        if bot is not None and ply is not None and len(actions) > 1:
            plan = answers(game, view, actions, bot)
            self._compare("a bot", lambda at: answers(game, at, actions, bot), view, plan, ply)
            action = chooser.choices(*zip(*plan, strict=True))[0]
            self._steps += len(plan)
        else:
            action = chooser.choice(actions)

        dice = _Dice(chooser)
        real = imagined = step_of(game, state, action, dice)
        faces, self._steps = {**dice.faces}, self._steps + 1
        if view is not state and view != state:
            if game.legal_actions(view) != actions:
                raise _FaultError(_wrong_view(game, "the mover's view has other legal actions"))
            imagined, self._steps = step_of(game, view, action, dice), self._steps + 1
        if ply is not None:
            self._repeat(imagined, actions, ply, dice)
        elif self._is_general:
            try:
                self._repeat(imagined, actions, 0, dice)
            except _FaultError:  # It does not change this answer, but it could change a later one.
                self._is_general = False
        if not self.trust_views:
            if secret := secret_in(game, state, real.after, self._view(real.after)):
                raise _FaultError(secret)
            if imagined is not real and (fault := chances.fault(real, imagined, faces, count)):
                raise _FaultError(_wrong_view(game, fault))
            if self._peeking.in_move(real, dice):
                raise _FaultError(_wrong_view(game, _PEEKS))
        amounts = self._amounts if ply is not None and imagined is not real else None
        if amounts and amounts.fault(real, imagined, faces, count):
            self._amounts = None
            warnings.warn(_READS_A_SECRET.format(printable(game.name)), stacklevel=2)
        return real.after

    def _repeat(self, step: Step[S, A, E], actions: tuple[A, ...], ply: int, dice: _Dice) -> None:
        """Make a step again at the solver's ply, and see that it goes the same way."""
        game, measure, action = self.game, self.measure, step.action

        def played(view: S) -> object:
            legal = game.legal_actions(view)
            return legal, action in legal and position(game.step(view, action, dice)[0])

        def measured(view: S) -> object:
            return _rounded(measure(step_of(game, view, action, dice)) if measure else {})

        self._compare("a rule", played, step.before, (actions, position(step.after)), ply)
        if measure:
            self._compare("the measure", measured, step.before, measured(step.before), ply)

    def _compare(
        self, who: str, function: Callable[[S], object], view: S, result: object, ply: int
    ) -> None:
        """Raise unless a function that gave ``result`` for a view gives the same at another ply."""
        twin, self._steps = at_ply(view, ply), self._steps + 1
        if (other := function(twin)) != result:
            steady = ply != view.ply and all(
                function(view) == result and function(twin) == other for _ in range(REPEATS)
            )
            raise _FaultError(reads_ply(self.game, who) if steady else impure(who))

    def _learned(self, step: Step[S, A, E]) -> Result:
        """Return the part of a move's result that the answer depends on.

        Without a measure, the events do not matter.
        """
        last, after = self._last_view, step.after
        view = last[1] if last and last[0] is after else self.game.view(after, after.to_move)
        if self.measure:
            return Result(view, without_throws(step.events))
        return Result(position(after) if after.over else view)

    def _measured(self, step: Step[S, A, E]) -> Result:
        try:
            return Result(_rounded(self.measure(step) if self.measure else {}))
        except Exception:  # It passed on every view, so it fails only on a full state.
            return Result(None)

    def _view(self, state: S) -> S:
        """Return the mover's view of a real state. Each is needed three times."""
        if self._last_view is None or self._last_view[0] is not state:
            self._last_view = state, self.game.view(state, state.to_move)
        return self._last_view[1]


def _rounded(amounts: Amounts) -> object:
    return frozenset((name, round(amount, DECIMALS)) for name, amount in amounts.items() if amount)


def at_ply(state: S, ply: int) -> S:
    if isinstance(state, BaseState):
        return evolve_unchecked(state, ply=ply)
    return attrs.evolve(state, ply=ply)  # type: ignore[misc]  # position() saw that it is attrs.


def secret_in(game: Game[S, A, E], before: S, after: S, view: S) -> InvalidArgumentError | None:
    """Return an error if a move passes the turn between seats that know different things.

    ``view`` is what the next mover sees of ``after``.
    """
    if after.over or after.to_move == before.to_move:
        return None
    if game.view(after, before.to_move) == view:
        return None
    return InvalidArgumentError(
        f"There is no exact answer for {printable(game.name)}, in which one seat knows what "
        "another does not. Use simulate for an estimate."
    )


def reads_ply(game: AnyGame, who: str) -> InvalidArgumentError:
    return InvalidArgumentError(
        f"Exact answers ignore ply, but {who} reads it in {printable(game.name)}. "
        "Count the moves in extra, or use simulate."
    )


def _wrong_view(game: AnyGame, fault: str) -> InvalidArgumentError:
    return InvalidArgumentError(
        f"There is no exact answer for {printable(game.name)}, since {fault}. A step from a view "
        "must draw what the view hides, with the true chances. Use simulate for an estimate."
    )
