"""Everything that one step can lead to, or one bot can answer, found by trying every roll."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Generic, NamedTuple, NoReturn

from dicegames._core.errors import InvalidArgumentError
from dicegames._core.identity import identity, state_identity
from dicegames._core.messages import show
from dicegames._core.protocols import A, Bot, E, Playable, S
from dicegames._core.states import BaseState, with_coins
from dicegames._core.unknown import Watch
from dicegames._engine.arguments import check_is_game, check_is_state, takes
from dicegames._engine.games.lookup import built_in
from dicegames._engine.odometer import Odometer, every_way
from dicegames._engine.playing.asking import BotRandom, ask, bot_name
from dicegames._engine.solving.assumptions import Purity, step_over_coins


class Outcome(NamedTuple, Generic[S, E]):
    """One possible result of a move. It is a named tuple.

    Attributes:
        chance: Its exact probability.
        state: The next state.
        events: The events of the move.
    """

    chance: Fraction
    state: S
    events: tuple[E, ...]


class Step(NamedTuple, Generic[S, A, E]):
    """One move of a game, as a measure or a test gets it.

    Attributes:
        before: The state before the move.
        action: The action.
        after: The state after the move.
        events: The events of the move.
    """

    before: S
    action: A
    after: S
    events: tuple[E, ...]


def check_of_a_step(name: str, function: object) -> None:
    """Check that an argument is a function of one step."""
    if not takes(function, 1):
        raise InvalidArgumentError(
            f"{name} must be a function of one step, which has before, action, after and events, "
            f"not {show(function)}."
        )


def outcomes(game: Playable[S, A, E], state: S, action: A) -> tuple[Outcome[S, E], ...]:
    """List every possible result of one action, by trying every roll.

    The moves are made from the mover's view, so the results hold no secret.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.
        state: A state or a view of the game.
        action: One of the legal actions.

    Returns:
        An `Outcome` for each different pair of a next state and events. Their chances add up to
        exactly 1.

    Raises:
        LimitError: Trying every sequence of faces takes more than 500,000 rolls, or the rolls have
            no bound, as in "roll again on a 1".
        IllegalActionError: The action is not legal in this state.
        InvalidActionError: ``action`` is not an action of this game.
        InvalidArgumentError: ``game`` is not a game, or ``state`` is not one of its states.
            Or a rule reads crawl's ``coins``, or uses the module ``random``.

    Example:
        >>> from dicegames import Roll, outcomes, tower
        >>> for chance, state, events in outcomes(tower, tower.new(tower.Rules(sides=3)), Roll()):
        ...     print(chance, state.cells)
        1/3 (2, 1)
        1/3 (3, 1)
        1/3 (23, 1)
    """
    check_is_game(game)
    purity = Purity(lambda: 0, is_known=bool(built_in(game)))
    found = purity.run(partial(_tried, game, movers_view(game, state), action))
    purity.check_random()
    return found


def _tried(game: Playable[S, A, E], view: S, action: A) -> tuple[Outcome[S, E], ...]:
    chances: defaultdict[tuple[S, tuple[E, ...], object], Fraction] = defaultdict(Fraction)
    # If a game makes its own views, its rules decide what a move from a view does.
    has_coins = (
        isinstance(view, BaseState) and view._secret and not (view.variant and view.variant.hides)
    )
    with Watch() as watch:
        start = with_coins(view, watch.coins) if has_coins else view
        for dice in every_way(action, cut=False):
            if has_coins:
                after, events = step_over_coins(game, start, action, dice, watch.coins)
                after = with_coins(after, None)
            else:
                after, events = game.step(start, action, dice)
            identities = state_identity(after), identity(events)
            chances[after, events, identities] += Fraction(1, dice.ways())
    return tuple(Outcome(chance, *result[:2]) for result, chance in chances.items())


def movers_view(game: Playable[S, A, E], state: S) -> S:
    """Return what the seat that is to move may know of a state."""
    check_is_state(game, state)
    return game.view(state, state.to_move)


class _EveryDraw(BotRandom):
    """A bot's generator whose ``choice`` rolls an `Odometer`, and whose other methods raise."""

    def __init__(self, dice: Odometer) -> None:
        self.dice, self.is_misused = dice, False

    def choice(self, seq: Sequence[A]) -> A:  # type: ignore[override]
        if not len(seq):
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self.dice.roll(len(seq), 0, len(self.dice.sides)) - 1]

    def _next(self, *_: object, **__: object) -> NoReturn:
        self.is_misused = True
        raise InvalidArgumentError(
            f"{bot_name(self.dice.subject)} must draw no random numbers but with rng.choice, "
            "for an exact answer. Use simulate for an estimate."
        )

    seed = getstate = setstate = _next


def answers(
    game: Playable[S, A, object], state: S, actions: tuple[A, ...], bot: Bot[S, A]
) -> list[tuple[A, float]]:
    """Return the action that a bot takes on each sequence of draws, with that sequence's chance."""
    found = []
    for dice in every_way(bot):
        found.append((ask(game, state, actions, bot, draws := _EveryDraw(dice)), dice.chance()))
        if draws.is_misused:  # The bot has caught the error.
            draws._next()
    return found
