"""What a seat may believe about the secrets of a game, by Bayes' rule.

Its history is played again from every state that is still possible, with every secret answer and
every secret roll. A branch stays if the seat would have seen the same events and the same view.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import suppress
from fractions import Fraction
from typing import Any, TypeVar, cast

from dicegames._core.caches import MIB, Cache
from dicegames._core.errors import InvalidArgumentError, LimitError, RulesChangedError
from dicegames._core.extras import pairs_in, without_notes
from dicegames._core.hidden import HIDDEN
from dicegames._core.identity import state_identity
from dicegames._core.messages import printable
from dicegames._core.protocols import A, E, Playable, S
from dicegames._core.rolling import Faces
from dicegames._core.shared import Resign, Rolled
from dicegames._core.states import BaseState, with_coins
from dicegames._core.unchecked import evolve_unchecked
from dicegames._core.unknown import Coins, Watch
from dicegames._engine.arguments import resign
from dicegames._engine.games.base import Variant
from dicegames._engine.games.kit import is_among
from dicegames._engine.games.lookup import refereed_of
from dicegames._engine.games.secrets import hides_something
from dicegames._engine.games.wrapped import replaces_a_function
from dicegames._engine.odometer import MAX_ROLLS, Odometer, orders, runs
from dicegames._engine.playing.moves import SeenMove

T = TypeVar("T")

MAX_BELIEFS = 10_000
BYTES_PER_START = 1_000

AnyVariant = Variant[Any, object, object]
_Weights = defaultdict[BaseState, Fraction]
# The results of ``new``, by what a seat sees of them. A bot asks for them again in every move.
_starts: Cache[object, dict[BaseState, _Weights]] = Cache(64 * MIB)


class _OtherEventsError(BaseException):
    """Ends a run that makes a throw which the seat has not seen. No rule's ``except`` takes it."""


class _Guesses(Odometer):
    """Dice that try every secret roll, and take the open throws from the events of the move."""

    is_replay = True

    def __init__(self, events: Sequence[object] | None) -> None:
        super().__init__("a move", cut=False)
        self.events = events

    def throw(self, dice: int, sides: int, sort: bool, ply: int, index: int, event: int) -> Faces:
        if self.events is None:
            return super().throw(dice, sides, sort, ply, index, event)
        seen = self.events[event] if event < len(self.events) else None
        if not isinstance(seen, Rolled) or len(seen.faces) != dice or max(seen.faces) > sides:
            raise _OtherEventsError
        self.product *= Fraction(sides**dice, orders(seen.faces) if sort else 1)
        return seen.faces


class _FirstGuesses(_Guesses):
    """Dice for ``new``. The first shuffle of the cards that lie on the table gives their order."""

    def __init__(self, table: Sequence[object] | None, coins: Coins) -> None:
        super().__init__(None)
        self.table, self.has_dealt, self.coins = table, False, coins

    def deal(self, things: Iterable[T], ply: int, index: int) -> tuple[T, ...]:
        stock = tuple(things)
        if self.table is None or self.has_dealt or Counter(self.table) != Counter(stock):
            return super().deal(stock, ply, index)
        self.has_dealt = True
        return cast("tuple[T, ...]", tuple(self.table))

    def _too_many(self) -> LimitError:
        return LimitError(
            f"beliefs tries every way in which the game can start, and that takes more than "
            f"{MAX_ROLLS:,} rolls. Deal fewer secret dice, or use a bot that needs no beliefs."
        )


def beliefs(
    game: Playable[S, A, E], seat: int | None, start: S, moves: Sequence[SeenMove[S, A, E]]
) -> dict[S, Fraction]:
    """Return the chance of each state that agrees with a seat's views and the events."""
    house = refereed_of(game)
    if house is None or not isinstance(start, BaseState) or (start.variant and start.variant.hides):
        raise InvalidArgumentError(
            f"beliefs needs declared secrets, but {printable(game.name)} makes its views itself. "
            "Delete its hide or view, and use Memory(seen_by=...) or PerSeat(secret=True)."
        )
    if not (isinstance(game, Variant) and house._stack.has_secrets):
        return {moves[-1].state if moves else start: Fraction(1)}
    chances: dict[Any, Fraction] = {start: Fraction(1)}
    # A throw is at a known place among the events, unless a rule or a wrapper changes them.
    are_plain = not (replaces_a_function(game) or house._stack.overrides("tell"))
    # The states have no coins. A stand-in for them raises if a rule reads one.
    with Watch() as watch:
        if hides_something(start, seat, house._stack):
            chances = _first_states(game, seat, start, watch.coins)
        elif start._secret:  # set_up may have read a coin, and shown it to this seat.
            for dice in runs(_FirstGuesses(None, watch.coins)):
                game.new(start.rules, dice)
        chances = {with_coins(state, watch.coins): chance for state, chance in chances.items()}
        for move in moves:
            chances = _merged(_after(game, seat, chances, move, are_plain))
            if not chances:
                raise _no_state()
    return {with_coins(state, None): chance for state, chance in chances.items()}


def _merged(branches: Iterable[tuple[S, Fraction]]) -> dict[S, Fraction]:
    weights: dict[S, Fraction] = defaultdict(Fraction)
    identities: dict[S, object] = {}
    for state, weight in branches:
        _add(weights, identities, state, weight)
        _check_size(weights)
    total = sum(weights.values())
    return {state: weight / total for state, weight in weights.items()}


def _add(
    weights: dict[S, Fraction], identities: dict[S, object], state: S, weight: Fraction
) -> None:
    """Add to a state's weight. A mapping cannot hold two states that are equal and yet differ."""
    if identities.setdefault(state, own := state_identity(state)) != own:
        raise InvalidArgumentError(
            "beliefs cannot list two states whose memories are equal and yet differ, as named "
            "tuples of two classes do. Use attrs classes in which == compares every field."
        )
    weights[state] += weight


def _check_size(states: Sized) -> None:
    if len(states) > MAX_BELIEFS:
        raise LimitError(
            f"More than {MAX_BELIEFS:,} states agree with what this seat has seen, which is the "
            "limit for beliefs. What nobody knows need not be a secret: draw it when it is "
            "turned up."
        )


def _no_state() -> InvalidArgumentError:
    return InvalidArgumentError(
        "beliefs cannot tell how this game began. If something is hidden in the first state, the "
        "record must start with the game's new, and set_up must leave the deal as it is."
    )


def _first_states(
    game: AnyVariant, seat: int | None, start: BaseState, coins: Coins
) -> dict[BaseState, Fraction]:
    """Return each result of ``new`` that looks like ``start``, with its chance."""
    table, bare = start._open_table(), evolve_unchecked(start, extra=without_notes(start.extra))
    known, arguments = dict(start.by_hand), _arguments_of_new(start)
    if table is not None:  # This raises if set_up hides or changes the order of the cards.
        next(_results_of_new(game, start, table[::-1], {}, coins))
    for by_hand in () if start.ply else ({}, arguments):
        key = game._token, seat, start.rules, table, bool(known), *by_hand.items()
        if (by_view := _starts.get(key)) is None:
            by_view = {bare: (agreeing := _Weights(Fraction))}
            identities: dict[BaseState, object] = {}
            for state, weight in _results_of_new(game, start, table, by_hand, coins):
                alike = by_view.setdefault(game.view(state, seat), _Weights(Fraction))
                _add(alike, identities, state, weight)
                _check_size(agreeing)
            _starts.keep(key, by_view, BYTES_PER_START * sum(map(len, by_view.values())))
        # A plain new may give the same view as first=1 does, but with other chances.
        if (found := by_view.get(bare)) and (by_hand or dict(next(iter(found)).by_hand) == known):
            return _merged((_with_notes(state, start), weight) for state, weight in found.items())
    raise _no_state()


def _arguments_of_new(start: BaseState) -> dict[str, object]:
    """Return the arguments that ``new`` was given. Guess from the state those that it lacks."""
    known, guesses = dict(start.by_hand), start._by_hand()
    if changed := pairs_in(known.get("defaults")):
        raise RulesChangedError(
            "beliefs cannot tell how this game began, since the default of "
            f"{printable(next(iter(changed)))} has changed. Load it with the variant as it was."
        )
    if known.keys() - guesses.keys():
        raise _no_state()
    given = {name: guesses[name] if value is None else value for name, value in known.items()}
    return given or guesses


def _results_of_new(
    game: AnyVariant,
    start: BaseState,
    table: Sequence[object] | None,
    by_hand: dict[str, object],
    coins: Coins,
) -> Iterator[tuple[BaseState, Fraction]]:
    """Yield each first state that has these open cards and these arguments, with its chance."""
    known = dict(start.by_hand)
    guessed = {(name, value) for name, value in by_hand.items() if known.get(name) is None}
    for dice in runs(_FirstGuesses(table, coins)):
        state = game.new(start.rules, dice, **by_hand)
        # If set_up changed what was given, other arguments could lead to the same start.
        is_as_dealt = not dice.has_dealt or state._open_table() == table
        if not (is_as_dealt and guessed <= state._by_hand().items()):
            raise _no_state()
        dice.has_dealt = False
        yield with_coins(state, None), Fraction(1, dice.ways())


def _with_notes(state: BaseState, start: BaseState) -> BaseState:
    """Give a state the notes that an app has put into the ``extra`` of ``start``."""
    notes = [pair for pair in (pairs_in(start.extra) or {}).items() if not pair[0].isidentifier()]
    if not notes:
        return state
    return evolve_unchecked(state, extra=tuple(sorted([*(state.extra or ()), *notes])))


def _after(
    game: Playable[S, A, E],
    seat: int | None,
    chances: dict[S, Fraction],
    move: SeenMove[S, A, E],
    are_plain: bool,
) -> Iterator[tuple[S, Fraction]]:
    """Yield each result of a move that agrees with what the seat saw of it, with its weight."""
    for state, chance in chances.items():
        if type(move.action) is Resign:
            after, events = resign(game, state, move.seat)
            if events == move.events and game.view(after, seat) == move.state:
                yield after, chance
            continue
        actions = game.legal_actions(state)
        if move.action is not HIDDEN:
            actions = (move.action,) if is_among(move.action, actions) else ()
        for action in actions:
            for dice in runs(_Guesses(move.events if are_plain else None)):
                with suppress(_OtherEventsError):
                    after, events = game.step(state, action, dice)
                    if events == move.events and game.view(after, seat) == move.state:
                        yield after, chance / len(actions) / dice.ways()
