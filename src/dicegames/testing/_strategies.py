"""Strategies that play real games, with every die and choice drawn through Hypothesis."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from hypothesis import currently_in_test_context, note, reject
from hypothesis import strategies as st

from dicegames import InvalidArgumentError, InvalidRulesError, Record, Seeded
from dicegames._core.errors import printable
from dicegames._core.protocols import A, E, Game, S
from dicegames._engine.games import AnyGame, check_is_game
from dicegames._engine.solving.outcomes import Step
from dicegames.testing._rules import family, is_refusal, with_own_options
from dicegames.testing._trace import Trace

MAX_DRAWN_MOVES = 200
MADE_TO_A_PRESET = 6  # How many rules are made up for each time that a preset is taken.
DRAWN_ROLLS = 8  # In one step. More are a shuffle, which would crowd out the rest of the game.


def rules(game: AnyGame) -> st.SearchStrategy[Any]:
    """Return a strategy for valid rules of a built-in game or a variant of one.

    It varies every option, boards and those of house rules included. Most rules are small, and
    some are the presets.

    Raises:
        InvalidArgumentError: The game has rules of its own, whose options are unknown here.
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

        # Made even when a preset is taken, or a preset would count as the simpler example.
        mostly_made = [known.make(pick)] * MADE_TO_A_PRESET + list(known.presets)
        return with_own_options(game, mostly_made[pick(0, len(mostly_made) - 1)], pick)

    return valid_rules()


def records(game: Game[S, A, E], rules: object = None) -> st.SearchStrategy[Record[S, A, E]]:
    """Return a strategy for records of up to 200 moves: some finished, and some not.

    When a test fails, the game is printed as lines that replay it.

    Args:
        game: A built-in game, a variant or a game of your own.
        rules: Rules, or a strategy for them. ``None`` stands for all that `rules` makes, or for
            the default rules of a game that is not based on a built-in one.
    """
    return _games(game, rules, lambda record: [len(record.moves)])


def states(game: Game[S, A, E], rules: object = None) -> st.SearchStrategy[S]:
    """Return a strategy for states that play can reach. The arguments are those of `records`."""
    return _games(game, rules, lambda record: [*_cuts(record), 0]).map(attrgetter("state"))


def steps(game: Game[S, A, E], rules: object = None) -> st.SearchStrategy[Step[S, A, E]]:
    """Return a strategy for ``(before, action, after, events)``. See `records`."""
    return _games(game, rules, _cuts).map(_last_step)


def _last_step(record: Record[S, A, E]) -> Step[S, A, E]:
    move = record.moves[-1]
    return Step(record.undo().state, move.action, move.state, move.events)


def _cuts(record: Record[S, A, E]) -> list[int]:
    """List where to cut a game to end on each kind of step, so that rare events come up often."""
    kinds = {tuple(map(type, move.events)): n for n, move in enumerate(record.moves, 1)}
    return sorted(kinds.values(), reverse=True)


class _DrawnDice:
    def __init__(self, draw: st.DrawFn, rest: Seeded) -> None:
        self.draw, self.rest = draw, rest
        self.faces: dict[int, int] = {}

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        drawn = len(self.faces) < DRAWN_ROLLS
        face = self.draw(st.integers(1, sides)) if drawn else self.rest.roll(sides, ply, index)
        self.faces[index] = face
        return face


def _games(
    game: Game[S, A, E], given: object, cuts: Callable[[Record[S, A, E]], list[int]]
) -> st.SearchStrategy[Record[S, A, E]]:
    """Return a strategy for games under the given rules, each cut to a length from ``cuts``."""
    check_is_game(game)
    if isinstance(given, st.SearchStrategy):
        some_rules = given
    elif given is None and family(game):
        some_rules = rules(game)
    else:
        game.new(given, Seeded(0))  # Bad rules fail here, with the game's own error.
        some_rules = st.just(given)

    @st.composite
    def played(draw: st.DrawFn) -> Record[S, A, E]:
        trace = Trace(game, draw(some_rules), draw(st.integers(0, 127)))
        try:
            record = _play(draw, game, trace, may_refuse=given is None)
            del trace.moves[draw(st.sampled_from(cuts(record) or reject())) :]
            return record.undo(len(record.moves) - len(trace.moves))
        finally:
            if currently_in_test_context():
                note(str(trace))

    return played()


def _play(
    draw: st.DrawFn, game: Game[S, A, E], trace: Trace[A], may_refuse: bool
) -> Record[S, A, E]:
    # Whether to go on is drawn before each move, so that shrinking can delete any of them. Left
    # at that, most games would stop at once, so some first moves are forced.
    forced = draw(st.sampled_from([0, 2, 8, 16, 32, 64, 128, MAX_DRAWN_MOVES]))
    try:
        record = Record(game, game.new(trace.rules, Seeded(trace.seed)))
    except InvalidRulesError as error:
        if may_refuse and is_refusal(game, error):
            reject()
        raise
    while not record.state.over and len(trace.moves) < MAX_DRAWN_MOVES:
        if not draw(st.integers(int(len(trace.moves) < forced), 7)):
            break
        actions = game.legal_actions(record.state)
        # The kind comes first, so that one Eat is not lost among thirty Flips.
        kind = draw(st.sampled_from(list(dict.fromkeys(map(type, actions)))))
        action = draw(st.sampled_from([each for each in actions if type(each) is kind]))
        dice = _DrawnDice(draw, Seeded(trace.seed))
        trace.moves.append((action, dice.faces))
        record = record.step(action, dice)
    return record
