"""The clauses of the contract that every game keeps, as checks of one state or one step."""

import copy
import pickle
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from random import Random
from typing import Any, Generic, ParamSpec, TypeVar, cast

import attrs

from dicegames import Ended, Rolled, Seeded, Won, advice
from dicegames._core.best import certain, winners_of
from dicegames._core.errors import IllegalActionError, InvalidActionError, LimitError
from dicegames._core.messages import show
from dicegames._core.protocols import A, E, GameWithOdds, Playable, PlayState, S
from dicegames._engine.games.lookup import own_referee

P = ParamSpec("P")
T = TypeVar("T")

MAX_ROLLS = 20_000
_ATTRIBUTES = "rules", "seats", "ply", "to_move", "winner", "over", "extra"
_UNKNOWN_NOW = (
    "next, step with {0} raised InvalidActionError, though that is an action at other times. "
    "Have a house rule list it in every_action in every state, or begin your step with: "
    "if isinstance(action, {1}) and action not in legal_actions(state): raise IllegalActionError"
)


class BrokenError(Exception):
    """A clause of the contract is broken. ``seen`` describes what the game did."""

    def __init__(self, clause: str, seen: str) -> None:
        super().__init__(clause, seen)
        self.clause, self.seen = clause, seen


def require(holds: object, clause: str, seen: str, *values: object) -> None:
    """Raise `BrokenError` unless ``holds`` is true. Only then is ``seen`` formatted with values."""
    if not holds:
        raise BrokenError(clause, seen.format(*map(show, values)))


def call(clause: str, what: str, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a function of the game, and turn any error into a `BrokenError` for this clause."""
    try:
        return function(*args, **kwargs)
    except BrokenError:
        raise
    except (Exception, SystemExit) as error:
        raise BrokenError(clause, f"{what} raised {type(error).__name__}: {error}") from error


def _out_of_range(action: Any) -> Iterator[object]:
    """Yield an action with each of its numbers far too low or too high, if it can be made."""
    for field in attrs.fields(type(action)) if attrs.has(type(action)) else ():
        if type(getattr(action, field.name)) is int:
            for number in -1, 10**6:
                with suppress(ValueError, TypeError):
                    yield attrs.evolve(action, **{field.alias: number})


class WatchedDice:
    """Seeded dice that check the ``ply`` and the ``index`` of each roll of one move."""

    def __init__(self, seed: int, ply: int, forbidden: bool = False) -> None:
        self.dice, self.ply, self.forbidden = Seeded(seed), ply, forbidden
        self.faces: dict[int, int] = {}

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        faces = self.faces
        require(not self.forbidden, "refusals", "step rolled before it refused the action")
        require(ply == self.ply, "rolls", "a roll passed ply {}, not {}", ply, self.ply)
        require(index not in faces, "rolls", "roll index {} was used twice in one step", index)
        last = next(reversed(faces), -1)
        require(index > last, "rolls", "roll index {} is out of order: they count up from 0", index)
        require(len(faces) < MAX_ROLLS, "rolls", "a step made {} rolls, with no bound", MAX_ROLLS)
        faces[index] = self.dice.roll(sides, ply, index)
        return faces[index]


class Contract(Generic[S, A, E]):
    """The checks of one game. It counts the steps that they take."""

    def __init__(self, game: Playable[S, A, E]) -> None:
        self.game, self.steps = game, 0
        self.samples: dict[type, list[object]] = {}  # The first and the last value of each class.
        # The actions seen so far, to try in states where they are illegal.
        self.actions: dict[A, None] = {}

    def value(self, value: object) -> None:
        call("values", f"Values must be hashable, but hash({type(value).__name__})", hash, value)
        kind = type(value)
        if kind in self.samples or (isinstance(value, str | int) and own_referee(self.game)):
            self.samples.setdefault(kind, [value, value])[1] = value
            return
        if not attrs.has(kind):
            raise BrokenError("values", f"{show(value)} is not of a frozen attrs class")
        twin = copy.copy(value)
        require(twin == value, "values", "{} does not equal a copy of itself", value)
        for field in attrs.fields(kind):
            try:
                setattr(twin, field.name, getattr(twin, field.name))
            except AttributeError:
                continue
            raise BrokenError("values", f"{kind.__name__} is not frozen")
        self.samples[kind] = [value, value]

    def pickles(self) -> None:
        for value in chain(*self.samples.values()):
            what = f"pickling {show(value)}"
            twin = call("values", what, pickle.loads, call("values", what, pickle.dumps, value))
            require(twin == value, "values", "{} changes when it is pickled", value)

    def state(self, state: S, ply: int) -> None:
        for name in _ATTRIBUTES:
            require(hasattr(state, name), "values", "the state {} has no {}", state, name)
        self.value(state)
        counted = type(state.ply) is int and state.ply == ply
        require(counted, "ply", "ply is {}, not {}", state.ply, ply)
        require(type(state.over) is bool, "values", "over is {}, not a bool", state.over)
        for name in ["to_move"] if state.winner is None else ["to_move", "winner"]:
            seat = getattr(state, name)
            in_range = type(seat) is int and 0 <= seat < state.seats
            require(in_range, "seats", name + " is {}, with {} seats", seat, state.seats)
        actions = call("crash", "legal_actions", self.game.legal_actions, state)
        require(type(actions) is tuple, "legal actions", "they must be a tuple, not {}", actions)
        require(
            bool(actions) != state.over,
            "legal actions",
            "they must be empty exactly when the game is over, but are {} with over={}",
            actions,
            state.over,
        )

    def new(self, rules: object, seed: int) -> S:
        state = call("crash", "new", self.game.new, rules, WatchedDice(seed, -1))
        self.state(state, 0)
        if state.rules is not None:
            self.value(state.rules)
        again = call("purity", "a second new", self.game.new, rules, Seeded(seed))
        require(again == state, "purity", "new gave two different states for the same dice")
        return state

    def step(self, state: S, action: A, dice: WatchedDice) -> tuple[S, tuple[E, ...]]:
        """Check one legal step, and return its result."""
        self.steps += 1
        before, code = copy.copy(state), hash(state)
        try:
            result = call("crash", "step", self.game.step, state, action, dice)
        except BrokenError as broken:
            if isinstance(broken.__cause__, IllegalActionError | InvalidActionError):
                seen = f"a listed action was refused: {broken.__cause__}"
                raise BrokenError("legal actions", seen) from broken.__cause__
            raise
        require(state == before and hash(state) == code, "purity", "step changed its input")
        require(
            type(result) is tuple and len(result) == 2 and type(result[0]) is type(state),
            "values",
            "step must return (state, events), not {}",
            result,
        )
        after, events = result
        require(type(events) is tuple, "events", "they must be a tuple, not {}", events)
        for event in events:
            self.value(event)
        self.state(after, state.ply + 1)
        require(after.seats == state.seats, "seats", "their number changed to {}", after.seats)
        require(
            not after.over or after.to_move == state.to_move,
            "seats",
            "once the game is over, to_move must be the seat that moved last, not {}",
            after.to_move,
        )
        _check_events(state, after, events)
        again = call("purity", "a second step", self.game.step, state, action, dice.dice)
        require(again == result, "purity", "the same state, action and dice gave two results")
        return after, events

    def choices(self, state: S, chooser: Random) -> None:
        """Check the legal actions, and that ``step`` raises for some actions that are not legal."""
        actions = self.game.legal_actions(state)
        for action in actions:
            self.value(action)
        legal = dict.fromkeys(actions)
        require(len(legal) == len(actions), "legal actions", "one is listed twice in {}", actions)
        again = self.game.legal_actions(state)
        require(again == actions, "purity", "legal_actions changes its answer")
        texts = set(map(str, actions))
        require(len(texts) == len(actions), "legal actions", "two have the same str in {}", actions)
        self.actions |= legal
        others = [action for action in self.actions if action not in legal]
        for action in chooser.sample(others, min(len(others), 3)):
            self._refused(state, action, IllegalActionError)
        if actions:
            for wild in _out_of_range(chooser.choice(actions)):
                if wild not in legal:
                    self._refused(state, wild, IllegalActionError, InvalidActionError)
            text = str(actions[0]) if attrs.has(type(actions[0])) else (actions[0],)
            junk = chooser.choice([None, text, type(actions[0])])
            self._refused(state, junk, InvalidActionError)

    def _refused(self, state: S, action: Any, *errors: type[Exception]) -> None:
        self.steps += 1
        try:
            self.game.step(state, action, WatchedDice(0, state.ply, forbidden=True))
        except errors:
            return
        except BrokenError:
            seen = "rolled, where it must first raise"
        except Exception as other:
            if isinstance(other, InvalidActionError):
                remedy = _UNKNOWN_NOW.format(show(action), type(action).__name__)
                raise BrokenError("refusals", remedy) from other
            seen = f"raised {other!r}, where it must raise"
        else:
            seen = "was accepted, where it must raise"
        raise BrokenError("refusals", f"next, step with {show(action)} {seen} {errors[0].__name__}")

    def odds(self, state: S) -> None:
        """Check that a game's own odds are those after its best action."""
        game = cast("GameWithOdds[S, A, E]", self.game)
        try:
            odds = game.odds(state)
            wanted = next(iter(advice(game, state).values()), certain(state.seats, state.winner))
        except LimitError:
            return
        agree = len(odds) == len(wanted) and all(
            abs(a - b) < 1e-9 for a, b in zip(odds, wanted, strict=True)
        )
        require(agree, "odds", "they are {}, but step leads to {}", odds, wanted)


def _check_events(before: PlayState, after: PlayState, events: tuple[object, ...]) -> None:
    require(
        [event for event in events if type(event) is Ended] == [Ended(after.winner)] * after.over
        and (not after.over or type(events[-1]) is Ended),
        "events",
        "Ended(winner) must come last in a game and only there, but over={}, "
        "winner={} came with {}",
        after.over,
        after.winner,
        events[-3:],
    )
    for event in events:
        seated = type(event) is not Rolled or 0 <= event.seat < before.seats
        require(seated, "events", "{} names no seat of this game", event)
    winners = winners_of(after)
    stays = winners_of(before) in ((), winners)
    require(stays, "events", "seat {} had won, but now winner={}", before.winner, after.winner)
    wins = [event for event in events if type(event) is Won]
    require(
        wins == ([] if winners == winners_of(before) else [*map(Won, winners)]),
        "events",
        "Won(winner) must be told once for each winner, by the step that sets winner. This step "
        "took winner from {} to {}, and told {}",
        before.winner,
        after.winner,
        wins,
    )
