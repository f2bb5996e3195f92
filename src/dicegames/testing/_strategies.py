"""Strategies that play whole games with fair dice, and cut them at an interesting step."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from operator import attrgetter
from typing import Any

from hypothesis import currently_in_test_context, note, reject
from hypothesis import strategies as st

from dicegames import InvalidArgumentError, InvalidRulesError, Record, Seeded
from dicegames._core.messages import printable
from dicegames._core.protocols import A, E, Playable, S
from dicegames._engine.arguments import AnyGame, check_is_game
from dicegames._engine.solving.outcomes import Step
from dicegames.testing._rules import family, is_refusal, with_own_options
from dicegames.testing._sample import DiceOfPly, Made, Sample
from dicegames.testing._trace import Trace

MADE_TO_A_PRESET = 6  # Generated rules are drawn this many times as often as each preset.

# Hypothesis prefers low numbers, so dice that it drew would not be fair. It draws a *plan* instead:
# bytes that give a seed, where to cut the game, and which moves to leave out. The plan is one draw,
# because with several draws Hypothesis spends most examples on recombining a few values. A failure
# shrinks towards bytes of 0, so 0 always means a shorter game.
_CUT, _SALT, _SEED = 0, slice(1, 3), slice(3, 6)
# A switch is two bytes of the plan. If both are 0, its moves are left out.
_SWITCHES = range(6, 206, 2)
_PLANS = st.binary(min_size=_SWITCHES.stop, max_size=_SWITCHES.stop)


def rules(game: AnyGame) -> st.SearchStrategy[Any]:
    """Make a Hypothesis strategy for valid rules of a game that has a referee.

    It varies every option, also tower's board and the options of house rules. Most of the rules
    give a small game, and some are the presets.

    Args:
        game: A built-in game, a game from `~dicegames.make_game`, or a variant of one.

    Returns:
        A strategy that draws instances of the game's ``Rules``.

    Raises:
        InvalidArgumentError: The game has its own class of rules, whose options are unknown here.

    Example:
        >>> from hypothesis import given, settings
        >>> from dicegames import Seeded, duel, testing
        >>> @settings(max_examples=10, deadline=None)
        ... @given(testing.rules(duel))
        ... def test_the_deck_has_one_key(rules):
        ...     assert duel.new(rules, Seeded(7)).cards.count("key") == 1
        >>> test_the_deck_has_one_key()
    """
    check_is_game(game)
    known = family(game)
    if known is None:
        raise InvalidArgumentError(
            f"{printable(game.name)} has rules of its own. Write a strategy for them, such as "
            "st.builds(Rules, ...), and pass it as rules to states, steps, records or check_game."
        )

    @st.composite
    def valid_rules(draw: st.DrawFn) -> object:
        def pick(low: int, high: int) -> int:
            return draw(st.integers(low, high))

        # The rules are generated even when a preset is chosen. Otherwise a preset would need fewer
        # draws, and Hypothesis would shrink towards it and not towards small rules.
        mostly_made = [known.make(pick)] * MADE_TO_A_PRESET + list(known.presets)
        return with_own_options(game, mostly_made[pick(0, len(mostly_made) - 1)], pick)

    return valid_rules()


def records(game: Playable[S, A, E], rules: object = None) -> st.SearchStrategy[Record[S, A, E]]:
    """Make a Hypothesis strategy for records. About half are whole games, and the rest stop early.

    When a test fails, the game is printed as lines of Python that replay it.

    Args:
        game: A built-in game, a variant or a game of your own.
        rules: The rules, or a strategy for them. With ``None``, they are drawn from `rules`. A game
            without a referee then gets its default rules.

    Returns:
        A strategy that draws instances of `~dicegames.Record`.

    Raises:
        InvalidArgumentError: ``game`` is not a game.
        InvalidRulesError: ``rules`` do not fit the game.

    Example:
        >>> from hypothesis import given, settings
        >>> from dicegames import duel, dumps, loads, testing
        >>> @settings(max_examples=10, deadline=None)
        ... @given(testing.records(duel))
        ... def test_a_record_can_be_saved(record):
        ...     assert loads(dumps(record)) == record
        >>> test_a_record_can_be_saved()
    """
    return _games(game, rules, whole_games=True)


def states(game: Playable[S, A, E], rules: object = None) -> st.SearchStrategy[S]:
    """Make a Hypothesis strategy for states that play can reach.

    Args:
        game: A built-in game, a variant or a game of your own.
        rules: The rules, a strategy for them, or ``None``, as in `records`.

    Returns:
        A strategy that draws full states, of games that are running or over.

    Raises:
        InvalidArgumentError: ``game`` is not a game.
        InvalidRulesError: ``rules`` do not fit the game.

    Example:
        >>> from hypothesis import given, settings
        >>> from dicegames import crawl, testing
        >>> @settings(max_examples=10, deadline=None)
        ... @given(testing.states(crawl))
        ... def test_life_has_a_limit(state):
        ...     assert state.life <= state.rules.max_life
        >>> test_life_has_a_limit()
    """
    return _games(game, rules, whole_games=False).map(attrgetter("state"))


def steps(game: Playable[S, A, E], rules: object = None) -> st.SearchStrategy[Step[S, A, E]]:
    """Make a Hypothesis strategy for single moves that play can reach.

    Args:
        game: A built-in game, a variant or a game of your own.
        rules: The rules, a strategy for them, or ``None``, as in `records`.

    Returns:
        A strategy that draws named tuples ``(before, action, after, events)``, in which ``before``
        and ``after`` are full states.

    Raises:
        InvalidArgumentError: ``game`` is not a game.
        InvalidRulesError: ``rules`` do not fit the game.

    Example:
        >>> from hypothesis import given, settings
        >>> from dicegames import crawl, testing
        >>> @settings(max_examples=10, deadline=None)
        ... @given(testing.steps(crawl))
        ... def test_the_traveller_never_goes_back(step):
        ...     assert step.after.level >= step.before.level
        >>> test_the_traveller_never_goes_back()
    """
    return _games(game, rules, whole_games=False, least=1).map(_last_step)


def _last_step(record: Record[S, A, E]) -> Step[S, A, E]:
    move = record.moves[-1]
    return Step(record.undo().state, move.action, move.state, move.events)


def _games(
    game: Playable[S, A, E], given: object, *, whole_games: bool, least: int = 0
) -> st.SearchStrategy[Record[S, A, E]]:
    """Return a strategy for games under the given rules, of at least ``least`` moves."""
    check_is_game(game)
    if isinstance(given, st.SearchStrategy):
        some_rules = given
    elif given is None and family(game):
        some_rules = rules(game)
    else:
        game.new(given, Seeded(0))  # Bad rules fail here, with the game's own error.
        some_rules = st.just(given)

    @st.composite
    @_untraced()
    def played(draw: st.DrawFn) -> Record[S, A, E]:
        chosen_rules, plan = draw(some_rules), draw(_PLANS)
        trace, cut = Trace(game, chosen_rules, int.from_bytes(plan[_SEED])), plan[_CUT]
        try:
            try:
                game.new(trace.rules, Seeded(trace.seed))
            except InvalidRulesError as error:
                if given is None and is_refusal(game, error):
                    reject()
                raise
            sample = Sample(game, trace.rules, trace.seed)
            if not (whole_games and cut % 2):
                sample = sample.cut(plan[_SALT].hex(), shortest=cut == 0, first=cut < 64)
            trace.seed = sample.seed
            return _replay(game, trace, _some_of(plan, sample.moves) or sample.moves[:least], least)
        finally:
            if currently_in_test_context():
                note(str(trace))

    return played()


@contextmanager
def _untraced() -> Iterator[None]:
    """Pause the tracer that Hypothesis starts after a failure, but no other, such as a debugger's.

    On Python 3.11 it follows every line of the games that are played to shrink the failure, which
    makes them about five times as slow.
    """
    tracer = sys.gettrace()
    if pause := getattr(tracer, "__module__", "").startswith("hypothesis."):
        sys.settrace(None)
    try:
        yield
    finally:
        if pause:
            sys.settrace(tracer)


def _some_of(plan: bytes, moves: list[Made]) -> list[Made]:
    """Return the moves whose switch is on. That is nearly always all, until Hypothesis shrinks."""
    size = -(-len(moves) // len(_SWITCHES))  # In a long game, a switch stands for several moves.
    kept = [any(plan[at : at + 2]) for at in _SWITCHES]
    return [move for number, move in enumerate(moves) if kept[number // size]]


def _replay(
    game: Playable[S, A, E], trace: Trace[A], moves: list[Made], least: int
) -> Record[S, A, E]:
    """Make those of the moves that are still legal, each with the dice that it had."""
    record = Record(game, game.new(trace.rules, Seeded(trace.seed)))
    for move in moves:
        for action in game.legal_actions(record.state):
            if action == move.action:
                dice = DiceOfPly(Seeded(trace.seed), move.ply)
                trace.moves.append((action, dice.faces))
                record = record.step(action, dice)
                break
    return record if len(record.moves) >= least else reject()
