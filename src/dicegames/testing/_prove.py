"""A property, tried on every step that a game can reach."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic, SupportsIndex

from dicegames import Dice, DiceGamesError, LimitError, Seeded, dumps
from dicegames._core.messages import printable, show
from dicegames._core.protocols import A, E, Playable, S
from dicegames._engine.arguments import check_is_game
from dicegames._engine.games.table import Position
from dicegames._engine.odometer import every_way
from dicegames._engine.playing.moves import Recorder
from dicegames._engine.solving.assumptions import check_no_secrets, check_openings
from dicegames._engine.solving.effort import MAX_STATES, Effort
from dicegames._engine.solving.graph import Amounts
from dicegames._engine.solving.moves import Moves, Task
from dicegames._engine.solving.outcomes import Step, check_of_a_step, movers_view
from dicegames._engine.solving.positions import position
from dicegames._engine.solving.walk import Walk
from dicegames.testing._trace import in_order, preamble

_REMEDY = "Try smaller rules or a larger max_states, or test a sample with testing.steps."


def prove(
    game: Playable[S, A, E],
    state: S,
    holds: Callable[[Step[S, A, E]], object],
    *,
    max_states: SupportsIndex = MAX_STATES,
) -> None:
    """Check a property on every move that can be reached from the mover's view of a state.

    That covers every deal of crawl, whose coins are hidden, and one deal of duel. States that
    differ only in ``ply`` count as one. The function returns nothing if the property always holds.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.
        state: The state or view to start from.
        holds: Called for each move with a named tuple ``(before, action, after, events)``. It
            passes if it returns a true value or ``None``, so it may use ``assert``.
        max_states: The most states that may be listed.

    Raises:
        AssertionError: ``holds`` raised, or returned a false value other than ``None``. The message
            has lines of Python that replay a shortest game to that move.
        LimitError: The game has more than ``max_states`` states, or takes too much work to list.
            Or a move has no bound on its rolls, so that not all of them can be tried.
        InvalidArgumentError: ``holds`` reads ``ply`` or crawl's ``coins``, or the game has no exact
            answer. See `~dicegames.solve`.

    Example:
        >>> from dicegames import Seeded, crawl, testing
        >>> rules = crawl.Rules(levels=1, monsters=1, traps=1, meat=0, hearts=0, empty=0)
        >>> def loses_at_most_one_life(step):
        ...     return step.after.life >= step.before.life - 1
        >>> testing.prove(crawl, crawl.new(rules, Seeded(7)), loses_at_most_one_life)
    """
    check_is_game(game)
    check_of_a_step("holds", holds)
    check_no_secrets(game)
    start = movers_view(game, state)
    check_openings(game, start)
    proof = _Proof(game, start, holds, Effort(max_states))
    walk = Walk(proof.moves, _REMEDY, cut=False)
    try:
        walk.run()
    except _RefutedError as refuted:
        raise AssertionError(*refuted.args) from refuted.__cause__
    except LimitError:
        raise
    except Exception as error:
        with suppress(DiceGamesError):  # A move on the way may not be pure.
            error.add_note(
                f"It came up in the state that these lines reach.\n{proof.lines(walk.state)}"
            )
        raise


class _RefutedError(AssertionError):
    """A failure of ``holds``, which is not to be taken for an error of the game."""


class _Proof(Generic[S, A, E]):
    def __init__(
        self,
        game: Playable[S, A, E],
        start: S,
        holds: Callable[[Step[S, A, E]], object],
        effort: Effort,
    ) -> None:
        self.game, self.start, self.holds = game, start, holds
        self.moves = Moves(Task(game, start, effort, measure=self.check))
        # The walk is breadth first, so the first step into a position ends a shortest way there.
        self.came_by: dict[Position, Step[S, A, E] | None] = {position(start): None}

    def check(self, step: Step[S, A, E]) -> Amounts:
        watch = self.moves.watch
        watch.who = "a rule"
        self.came_by.setdefault(position(step.after), step)
        watch.check()
        watch.who = "the property"
        try:
            verdict = self.holds(step)
        except Exception as error:
            if not isinstance(error, AssertionError):  # Only its message may quote the ply.
                watch.check()
            raise self._refuted(step, f"raised {error!r}") from error
        if verdict is not None and not verdict:
            watch.check()
            raise self._refuted(step, f"returned {show(verdict)}")
        return {}

    def _refuted(self, step: Step[S, A, E], what: str) -> _RefutedError:
        return _RefutedError(
            f"holds {what} on the last step of this shortest game of {printable(self.game.name)}.\n"
            f"{self.lines(step.before, step)}"
        )

    def lines(self, view: S, *more: Step[S, A, E]) -> str:
        """Return lines that play a shortest game to a view, and then any more steps."""
        steps = list(more)
        while last := self.came_by[position(view)]:
            steps.append(last)
            view = last.before
        moves = [(str(step.action), self._dice(step)) for step in reversed(steps)]
        return "\n".join(
            [
                *preamble(self.game, self.start.rules, "Dice, Seeded, loads, parse_action"),
                self._first_state(),
                "for action, dice in [",
                *(f"    {move!r}," for move in moves),
                "]:",
                "    before = game.view(state, state.to_move)",
                "    state, events = game.step(before, parse_action(game, before, action), dice)",
            ]
        )

    def _first_state(self) -> str:
        game, start = self.game, self.start
        with suppress(DiceGamesError):
            if movers_view(game, game.new(start.rules, Seeded(0))) == start:
                return "state = game.new(rules, Seeded(0))"
        with suppress(DiceGamesError):
            return f"state = loads({dumps(start)!r})"
        return "# state is the one that you gave to prove."

    def _dice(self, step: Step[S, A, E]) -> Dice:
        """Find the faces of a step again."""
        for way in every_way(step.action, cut=False):
            dice = Recorder(way)
            dice.is_replay = True  # So that they may draw a coin.
            if self.game.step(step.before, step.action, dice) == (step.after, step.events):
                break
        return Dice(*in_order(dice.faces))
