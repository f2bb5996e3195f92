"""The search for a game that breaks the contract.

It plays seeded games, and not games that Hypothesis draws. They are many times faster, so they
reach late and rare states, and the result depends on nothing but the game.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle
from random import Random
from typing import Generic

from hypothesis import HealthCheck, Phase, currently_in_test_context, given, settings
from hypothesis.strategies import SearchStrategy

from dicegames import Record, Seeded, Variant
from dicegames._core.limits import MAX_PLIES
from dicegames._core.messages import printable
from dicegames._core.protocols import A, E, Playable, S
from dicegames._engine.arguments import AnyGame, check_is_game
from dicegames._engine.games.refereed import Refereed
from dicegames._engine.solving.outcomes import Step
from dicegames.testing._contract import BrokenError, Contract, WatchedDice, call, require
from dicegames.testing._house import HouseRules
from dicegames.testing._rules import family, is_refusal, with_own_options
from dicegames.testing._trace import Trace
from dicegames.testing._views import Views

STEPS = 40_000
MAX_GAMES = 3_000
SHORTENING_GAMES = 60  # After a failure, this many more are played to find a shorter one.
CHECKED_PLIES = 2_000  # After this many moves, the only check is that the game ends.
GAMES_WITH_ODDS = 8  # Odds are slow, so they are checked in the first games only.
DRAWN_RULES = 100


def check_game(game: AnyGame, rules: object = None) -> None:
    """Play hundreds of games, and check the whole contract of a `~dicegames.Game` at every move.

    It takes a few seconds, needs no test runner, and returns nothing if the game passes. The result
    is the same on every run, unless ``rules`` is a strategy: what Hypothesis draws depends on its
    version and on your imports.

    Args:
        game: A built-in game, a variant or a game of your own.
        rules: The rules to test, or a Hypothesis strategy for them. With ``None``, it tests the
            default rules and, for a game that has a referee, also the presets and random rules.

    Raises:
        AssertionError: The game breaks a clause of the contract, or it crashed. The message names
            the clause, and has lines of Python that replay the shortest such game that was found.

    Example:
        This house rule forgets to return the result of ``walk``.

        >>> from dicegames import testing, tower, variant
        >>> class Fast(tower.Referee):
        ...     def walk(self, steps):
        ...         super().walk(steps + 1)
        >>> testing.check_game(variant(tower, Fast, name="fast"))
        Traceback (most recent call last):
        AssertionError: fast breaks the clause 'crash': ...
    """
    try:
        check_is_game(game)
    except Exception as error:
        raise AssertionError(printable(f"This breaks the clause 'protocol': {error}")) from None
    failure = _Search(game, with_views=True).run(rules)
    if failure and failure[0].clause == "views":
        # The fault may be in the rules, and only have shown in a view first. If it also shows
        # without views, report that, which names the right clause.
        failure = _Search(game, with_views=False).run(rules) or failure
    if failure:
        broken, trace = failure
        verdict = f"{game.name} breaks the clause {broken.clause!r}: {broken.seen.rstrip('.')}."
        raise AssertionError(f"{printable(verdict)}\n{trace}") from broken.__cause__


class _Search(Generic[S, A, E]):
    def __init__(self, game: Playable[S, A, E], with_views: bool) -> None:
        self.game, self.contract = game, Contract(game)
        self.started = False  # Whether any game has begun.
        self.views = Views(self.contract) if with_views else None
        self.house = HouseRules(game) if isinstance(game, Refereed) else None

    def run(self, rules: object) -> tuple[BrokenError, Trace[A]] | None:
        """Return the first clause found broken, with the shortest game found that breaks it."""
        failure, limit, last = None, MAX_PLIES, MAX_GAMES
        # A variant of a built-in game may raise for some of the generated rules.
        may_refuse = rules is None and isinstance(self.game, Variant)
        for seed, tried in enumerate(_trials(self.game, rules)):
            trace = Trace(self.game, tried, seed)
            try:
                call("crash", "the game", self._play, trace, limit, may_refuse)
            except BrokenError as broken:
                if not failure or broken.clause == failure[0].clause:
                    failure, limit = (broken, trace), len(trace.moves) - 1
                    last = min(last, seed + SHORTENING_GAMES)
            if self.contract.steps > STEPS or limit < 0 or seed == last:
                break
        if not failure and not self.started:
            seen = "new refused all the rules that were tried. Pass rules that it accepts"
            return BrokenError("crash", seen), Trace(self.game, None, 0)
        try:
            self.contract.pickles()
        except BrokenError as broken:
            return failure or (broken, Trace(self.game, trace.rules, 0))
        return failure

    def _play(self, trace: Trace[A], limit: int, may_refuse: bool) -> None:
        """Play one game of at most ``limit`` plies. A failure ends the trace where it showed."""
        game, contract, chooser = self.game, self.contract, Random(trace.seed)
        try:
            start = state = contract.new(trace.rules, trace.seed)
        except BrokenError as broken:
            if may_refuse and is_refusal(game, broken.__cause__):
                return
            raise
        self.started = True
        if self.house:  # Other rules may have other actions, so forget those of earlier games.
            contract.actions = dict.fromkeys(self.house.start(start))
        played: list[tuple[S, tuple[E, ...]]] = []
        self._look_at(state, (), chooser)
        while not state.over and state.ply < min(limit, CHECKED_PLIES):
            # Test three moves from this state. The game goes on from the last, which has its own
            # seed.
            actions, before = game.legal_actions(state), state
            for seed in chooser.getrandbits(32), chooser.getrandbits(32), trace.seed:
                action, dice = chooser.choice(actions), WatchedDice(seed, before.ply)
                trace.moves[len(played) :] = [(action, dice.faces)]
                state, events = contract.step(before, action, dice)
            played.append((state, events))
            self._look_at(state, events, chooser)
            if self.views:
                step = Step(before, action, state, events)
                call("views", "the last move, made from a view,", self.views.compare, step, dice)

        record = Record(game, start)
        for action, _ in trace.moves:
            record = call("replay", "a replay", record.step, action, Seeded(trace.seed))
        replayed = [(move.state, move.events) for move in record.moves]
        require(replayed == played, "replay", "the same actions and dice gave another game")

        if hasattr(game, "odds") and trace.seed < GAMES_WITH_ODDS:
            for back in range(min(len(played), 2) + 1):
                call("odds", "odds", contract.odds, record.undo(back).state)
        if limit == MAX_PLIES and not state.over:
            self._run_on(trace, state, chooser)

    def _look_at(self, state: S, events: tuple[E, ...], chooser: Random) -> None:
        """Check a state that the game has reached, given the events that led to it."""
        if self.house:
            self.house.actions(state)
        self.contract.choices(state, chooser)
        if self.views:
            self.views.state(state, chooser)
            if self.house:  # Drawing a picture calls view, so it is tested only with the views.
                self.house.state(state, events)

    def _run_on(self, trace: Trace[A], state: S, chooser: Random) -> None:
        game, rng = self.game, Seeded(trace.seed)
        for _ in range(MAX_PLIES - state.ply):
            state = game.step(state, chooser.choice(game.legal_actions(state)), rng)[0]
            self.contract.steps += 1
            if state.over:
                return
        del trace.moves[20:]
        raise BrokenError(
            "ending",
            f"a game of random moves did not end in {MAX_PLIES:,} plies. It starts as below",
        )


def _trials(game: AnyGame, rules: object) -> Iterator[object]:
    """Yield the rules of each game to play, without end."""
    if isinstance(rules, SearchStrategy):
        yield from cycle(_examples(rules))
    yield rules  # If this game fails at once, nothing below is run.
    known = None if rules is not None else family(game)
    for number in count():
        if known is None or number % 4 == 0:
            yield rules
        else:
            pick = Random(number).randint
            plain = known.presets[-1] if number % 4 == 2 else known.make(pick)
            yield with_own_options(game, plain, pick)


def _examples(strategy: SearchStrategy[object]) -> list[object]:
    if currently_in_test_context():
        # Hypothesis does not allow a test inside a test, but it checks only the current thread.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(_examples, strategy).result()
    found: list[object] = []

    @settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=DRAWN_RULES,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def collect(rules: object) -> None:
        found.append(rules)

    collect()
    return found
