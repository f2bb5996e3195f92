"""The assumptions of an exact answer that no stand-in covers: no secrets, and pure functions."""

import random
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeVar

from dicegames._core.errors import InvalidArgumentError
from dicegames._core.messages import printable
from dicegames._core.protocols import A, E, Playable, PlayState, S
from dicegames._core.states import BaseState
from dicegames._core.unknown import Coins, Watch
from dicegames._engine.arguments import AnyGame
from dicegames._engine.games.lookup import built_in, refereed_of
from dicegames._engine.games.wrapped import Wrapped
from dicegames._engine.odometer import MAX_ROLLS, Odometer, every_way, impure
from dicegames._engine.solving.positions import position

T = TypeVar("T")

MAX_OPENINGS, SEEDS = 200_000, 500  # If new has more results, this many seeds stand for them.
# The first calls and one in every 50 are made again. In a small game that is done up to 20 times,
# for 2,000 steps in all.
FIRST_CALLS, CALLS_PER_REPEAT, MOST_ROUNDS, REPEATED_STEPS = 100, 50, 20, 2_000
TRIES = 20  # Another thread does not use the module random during so many calls in a row.


class RandomDice(Odometer):
    """Dice that take one way at random, where an `Odometer` tries all.

    The first roll of a move gives only a ``share`` of the faces, from the share ``first`` on.
    """

    def __init__(self, source: random.Random) -> None:
        super().__init__("a move", cut=True)
        self.source, self.first, self.share = source, 0.0, 1.0

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        self.product, share = 1, self.share if index == 0 else 1.0
        return int((self.first + self.source.random() * share) % 1 * sides) + 1


def check_no_secrets(game: AnyGame) -> None:
    """Refuse a game that declares a secret, or makes its views itself."""
    if isinstance(game, Wrapped):
        if game._view:
            raise _hides(game, "it has a view of its own")
        check_no_secrets(game.base)
    elif (house := refereed_of(game)) and (house._stack.has_secrets or house._stack.hides):
        raise _hides(game, "it overrides hide" if house._stack.hides else "it declares a secret")


def check_views(game: AnyGame, state: PlayState) -> None:
    """Refuse a running game of a user's own functions, if a view of it hides anything."""
    for seat in () if state.over else (*range(state.seats), None):
        view = game.view(state, seat)
        if view is not state and position(view) != position(state):
            raise _hides(game, "a view differs from its state")
        if isinstance(view, BaseState) and view._holds_a_secret():
            raise _hides(game, "a view shows the coins")


def _hides(game: AnyGame, cause: str) -> InvalidArgumentError:
    return InvalidArgumentError(
        f"There is no exact answer for {printable(game.name)}, since {cause}: it may be that "
        "one seat knows what another does not. If nobody knows the secret, draw it only when it "
        "is shown. Otherwise use simulate for an estimate, or envs.open_spiel for the methods of "
        'OpenSpiel. See "Secrets" in the manual.'
    )


def step_over_coins(
    game: Playable[S, A, E], state: S, action: A, dice: Odometer, coins: Coins
) -> tuple[S, tuple[E, ...]]:
    """Make a move of crawl from a state whose coins are the stand-in ``coins``."""
    dice.coins = coins
    coins._drawn.clear()
    after, events = game.step(state, action, dice)
    check_coins(after)
    if isinstance(after, BaseState) and after._has_kept(state, coins._drawn):
        coins._read()  # A wrapper has tried a flip, and taken it back.
    return after, events


def check_coins(state: PlayState) -> None:
    """Refuse a state in which a wrapper has laid out crawl's coins itself."""
    if isinstance(state, BaseState) and type(vars(state).get(state._secret or "")) is tuple:
        raise InvalidArgumentError(
            "There is no exact answer, since a function lays out the coins itself, so that they "
            "may be known. Let the game shuffle them, or use simulate for an estimate."
        )


def check_openings(game: AnyGame, state: PlayState) -> None:
    """Refuse a game whose ``new`` can hide something, or reads crawl's coins."""
    is_refereed = refereed_of(game) is not None
    if not is_refereed:
        check_views(game, state)
    if built_in(game) or (is_refereed and not getattr(state, "_secret", None)):
        return
    with Watch() as watch:
        for dice in _openings():
            dice.coins = watch.coins
            try:
                first = game.new(getattr(state, "rules", None), dice)
            except Exception:  # The state may be made by hand, with rules that new does not take.
                watch.check()
                continue
            check_coins(first)
            if not is_refereed:
                check_views(game, first)


def _openings() -> Iterator[Odometer]:
    for dice in islice(every_way("new"), MAX_OPENINGS):
        yield dice
        if dice.ways() > MAX_OPENINGS * 10 or dice.rolls > MAX_ROLLS:
            break
    else:
        if not dice.faces:
            return
    source = random.Random(0)
    yield from (RandomDice(source) for _ in range(SEEDS))


class Purity:
    """Makes the calls of one solve, and later makes some again to see that they give the same."""

    def __init__(self, steps: Callable[[], int], *, is_known: bool) -> None:
        self._is_known, self._rounds = is_known, MOST_ROUNDS
        self._steps, self._calls, self._random = steps, 0, random.getstate()
        self._kept: list[tuple[Callable[[], object], object]] = []
        self._recent: list[Callable[[], object]] = []

    def run(self, call: Callable[[], T], digest: Callable[[T], object] = lambda it: it) -> T:
        """Make a call. Two of its results count as equal if their digests are."""
        result = call()
        if self._is_known:
            return result
        self._recent.append(call)
        if len(self._recent) == CALLS_PER_REPEAT:
            self.check_random()
        if self._calls < FIRST_CALLS or self._calls % CALLS_PER_REPEAT == 0:
            self._kept.append((lambda: digest(call()), digest(result)))
        self._calls += 1
        return result

    def check_random(self) -> None:
        """Raise if one of the last calls uses the module random."""
        recent, self._recent = self._recent, []
        for call in recent if self._used_random() else ():
            if all([call(), self._used_random()][1] for _ in range(TRIES)):
                raise impure(_ANYONE)

    def _used_random(self) -> bool:
        was, self._random = self._random, random.getstate()
        return was != self._random

    def repeat(self) -> None:
        """Raise unless the calls that were kept since the last time give the same again."""
        self.check_random()
        kept, self._kept, enough = self._kept, [], self._steps() + REPEATED_STEPS
        rounds, self._rounds = self._rounds, 1  # A solver that is kept calls this many times.
        for number, (call, result) in enumerate(kept * rounds):
            if number >= len(kept) and self._steps() > enough:
                return
            if call() != result:
                raise impure(_ANYONE)


_ANYONE = "a rule, a bot or the measure"
