"""Checking the bots of a game, and calling a bot for its action."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from dicegames._core.errors import IllegalActionError, InvalidArgumentError
from dicegames._core.fields import title
from dicegames._core.messages import printable, show
from dicegames._core.protocols import A, Bot, E, Playable, Rng, S
from dicegames._core.reprs import PrintsItsRepr
from dicegames._core.rolling import roller
from dicegames._core.seeded import GAMMA, mix
from dicegames._engine.arguments import AnyGame, takes
from dicegames._engine.games.lookup import refusal
from dicegames._engine.playing.moves import Move
from dicegames._engine.playing.seen import Past

if TYPE_CHECKING:
    from _typeshed import SupportsLenAndGetItem

T = TypeVar("T")


class BotRandom(Random):
    """A `random.Random` that uses the SplitMix64 generator.

    Every call of a bot needs a newly seeded generator, and seeding Python's own takes longer than a
    whole move. This class also has its own ``choice``, so that a seed gives the same game in every
    version of Python.
    """

    gauss_next: float | None = None

    def __init__(self, counter: int = 0) -> None:
        self._counter = counter

    def seed(self, a: object = None, version: int = 2) -> None:
        self._counter, self.gauss_next = Random(a).getrandbits(64), None  # type: ignore[arg-type]

    def getstate(self) -> tuple[Any, ...]:
        return self._counter, self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._counter, self.gauss_next = state

    def _next(self) -> int:
        self._counter += GAMMA
        return mix(self._counter)

    def random(self) -> float:
        return (self._next() >> 11) / 2**53

    def getrandbits(self, k: int, /) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        return sum(self._next() << shift for shift in range(0, k, 64)) >> -k % 64

    def choice(self, seq: "SupportsLenAndGetItem[T]") -> T:
        if not len(seq):
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._next() % len(seq)]


def bot_name(bot: object) -> str:
    """Name a bot as users write it: ``my_bot``, ``duel.heuristic``."""
    return title(bot) if inspect.isfunction(bot) else show(bot)


def seated(game: AnyGame, players: object, seats: int, *, people: bool) -> Sequence[Any]:
    """Return one entry for each seat: a bot or, if ``people`` is true, ``None`` for a person."""
    if callable(players):
        players = (players,) * seats
    if not isinstance(players, Sequence) or isinstance(players, str) or len(players) != seats:
        raise InvalidArgumentError(
            f"players must be one bot, or a list with an entry for each of the {seats} seats, "
            f"not {show(players)}."
        )
    for seat, bot in enumerate(players):
        if bot is None and not people:
            raise InvalidArgumentError(
                f"players[{seat}] must be a bot, not None. To seat a person, use Record.play."
            )
        if bot is not None:
            check_bot(game, f"players[{seat}]", bot)
    return tuple(players)


def check_bot(game: AnyGame, name: str, bot: object) -> None:
    if not callable(bot):
        raise InvalidArgumentError(
            f"{name} must be a bot, a function of (state, actions, rng), not {show(bot)}."
        )
    if isinstance(bot, SearchBot) and bot.game.name != game.name:
        raise InvalidArgumentError(
            f"{name} is {show(bot)}, which looks ahead under rules other than those of "
            f"{printable(game.name)}. Make it from that game, or wrap it in a function if you "
            "mean this."
        )


class SearchBot(PrintsItsRepr):
    """The base of the bots that are made for one game."""

    __slots__ = ()
    game: AnyGame

    @property
    def needs(self) -> str | None:
        return None


@attrs.frozen(repr=False)
class LooksBack:
    """A bot that is also given the past of its game. ``needs`` is "events" or "history"."""

    function: Callable[..., object]
    needs: str

    def __repr__(self) -> str:
        return f"bots.with_{self.needs}({bot_name(self.function)})"

    def __call__(self, state: object, actions: object, rng: Random, past: object = None) -> Any:
        if past is None:
            raise InvalidArgumentError(
                f"{self!r} needs the {self.needs} of a game, so it has no exact answer. Seat it in "
                f"play, simulate, compare or grade, or pass the {self.needs} as a fourth argument."
            )
        return self.function(state, actions, rng, past)


def needs(bot: object) -> str | None:
    """Return the method of `Past` whose result is a bot's fourth argument, if it takes one."""
    return bot.needs if isinstance(bot, LooksBack | SearchBot) else None


def past_for(
    bots: Iterable[object], game: Playable[S, A, E], start: S, moves: Sequence[Move[S, A, E]] = ()
) -> Past[S, A, E] | None:
    """Return what keeps the past of a game, if any of its bots looks back."""
    return Past(game, start, moves) if any(map(needs, bots)) else None


def choose(
    game: Playable[S, A, E],
    state: S,
    bot: Bot[S, A],
    rng: Rng,
    past: Past[S, A, E] | None = None,
) -> A:
    """Return the action of the seat to move. Its bot is asked only if there is a choice."""
    actions = game.legal_actions(state)
    if len(actions) == 1:
        return actions[0]
    ply = state.ply
    generator = BotRandom(ply << 32 | roller(rng)(rng, 2**32, ply, -1) - 1)
    return ask(game, state, actions, bot, generator, past)


def ask(
    game: Playable[S, A, E],
    state: S,
    actions: tuple[A, ...],
    bot: Bot[S, A],
    rng: Random,
    past: Past[S, A, E] | None = None,
) -> A:
    seat, ply = state.to_move, state.ply
    if not actions:
        raise InvalidArgumentError(
            f"{printable(game.name)} offers no action at ply {show(ply)}, but is not over."
        )
    try:
        view = game.view(state, seat)
        more = [getattr(past, what)(seat)] if past and (what := needs(bot)) else []
        answer = bot(view, actions, rng, *more)
    except Exception as error:
        if not takes(bot, 3):
            raise InvalidArgumentError(
                f"{bot_name(bot)} in seat {seat} does not take (state, actions, rng). If it makes "
                "a bot, as bots.optimal does, call it with the game first."
            ) from error
        error.add_note(f"The bot {bot_name(bot)} in seat {seat} raised this at ply {show(ply)}.")
        raise
    for action in actions:  # Identity first, since comparing attrs values is slow.
        if action is answer:
            return action
    for action in actions:
        if type(action) is type(answer) and action == answer:
            return action
    if inspect.isawaitable(answer):
        # Close a coroutine, or Python warns that it was never awaited.
        if hasattr(answer, "close"):
            answer.close()
        raise InvalidArgumentError(
            f"The bot {bot_name(bot)} in seat {seat} is async, and the library cannot await it. "
            "Seat None in its place, await it yourself, and pass its action to Record.step. "
            'The manual shows how, in "Embedding", under "Async bots".'
        )
    cause = refusal(game, state, answer, actions)
    raise IllegalActionError(
        f"The bot {bot_name(bot)} in seat {seat} answered {show(answer)} at ply {show(ply)}. "
        f"It must return one of the actions that it is given: {show(actions)}. {cause}",
        reason=cause.reason if isinstance(cause, IllegalActionError) else "not_allowed",
    )
