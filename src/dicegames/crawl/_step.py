"""The rules of crawl.

    explore  flip a coin, or eat                    a trap: trap; a monster: fight; or explore
    trap     roll, or eat first                     explore
    fight    the traveller rolls, then the Dungeon  the monster dies: explore; or fight

A death, or the end of the last level, leads from any of them to over. Only `_flip` reads
``coins``, after the action is checked, and only at the slot that it turns over.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NoReturn

from dicegames._core.errors import spans
from dicegames._core.guards import by_hand, check_rules, check_seat, check_state, refuse
from dicegames._core.limits import MAX_COINS
from dicegames._core.protocols import Rng
from dicegames._core.rolling import check_rng, roller, shuffled
from dicegames._core.shared import Ended, Roll, Rolled, Won
from dicegames._core.values import build_unchecked, evolve_unchecked
from dicegames.crawl._events import (
    Action,
    Ate,
    Died,
    Eat,
    Event,
    Flip,
    Flipped,
    Healed,
    Hurt,
    LevelBegan,
    Slew,
    Tied,
    TrapFired,
    TrapMissed,
    Wasted,
)
from dicegames.crawl._layout import flips_of, free_slots
from dicegames.crawl._rules import DEFAULT, Coin, Rules
from dicegames.crawl._state import Bag, Phase, State, contents

TRAVELLER, DUNGEON = 0, 1
POISON_UP_TO = 3

_Step = tuple[State, tuple[Event, ...]]
_Effect = tuple[dict[str, object], tuple[Event, ...]]  # Changes to the state, and the events.
_ROLL, _EAT = (Roll(),), (Eat(),)


def new(
    rules: Rules | None = None, rng: Rng | None = None, *, coins: Iterable[Coin | str] | None = None
) -> State:
    """Return the first state of a crawl.

    Args:
        rules: The options, or ``None`` for the default ones.
        rng: The dice that shuffle the coins. Not needed with ``coins``.
        coins: The first level's faces by slot, in place of a shuffle. They must match the
            rules' counts.
    """
    rules = check_rules(rules, DEFAULT)
    if rng is not None or coins is None:
        check_rng(rng)
    state, stock = _undealt(rules)
    if coins is None:
        return evolve_unchecked(state, coins=shuffled(stock, rng, -1))  # type: ignore[arg-type]
    return evolve_unchecked(state, coins=by_hand("coins", coins, stock))


@lru_cache(maxsize=32)
def _undealt(rules: Rules) -> tuple[State, tuple[Coin, ...]]:
    bag, stock = _level(rules, rules.life, 0)
    state = State(rules=rules, life=rules.life, face_down=tuple(range(len(stock))), bag=bag)
    check_state(state, State)
    return state, stock


@lru_cache(maxsize=256)
def _level(rules: Rules, life: int, held: int) -> tuple[Bag, tuple[Coin, ...]]:
    """Return the coins of a level that the traveller enters with this life and meat."""
    meat, hearts = supplies(rules, life, held)
    bag = Bag(
        key=1,
        door=1,
        monster=rules.monsters,
        trap=rules.traps,
        meat=meat,
        heart=hearts,
        empty=rules.empty,
    )
    return bag, contents(bag)


def supplies(rules: Rules, life: int, held: int) -> tuple[int, int]:
    """Return how much meat and how many hearts are left over for a level."""
    if rules.refill:
        return rules.meat, rules.hearts
    return max(rules.meat - held, 0), max(rules.hearts - max(life - rules.life, 0), 0)


def legal_actions(state: State) -> tuple[Action, ...]:
    """Return a ``Flip`` for each free coin or else ``Roll()``, then ``Eat()`` if it is allowed."""
    if type(state) is not State or not state._sound:
        check_state(state, State)
    if state.over:
        return ()
    phase = state.phase
    actions: tuple[Action, ...] = flips_of(free_slots(state)) if phase == "explore" else _ROLL
    return actions + _EAT if state.meat and phase != "fight" else actions


def view(state: State, seat: int | None = None) -> State:
    """Return the state without ``coins``, which neither seat may know. A view can be stepped."""
    check_state(state, State)
    check_seat(state, seat)
    return build_unchecked(State, {**state.__dict__, "coins": None})


def step(state: State, action: Action, rng: Rng) -> _Step:
    """Take an action for the seat that is due, and return the next state and the events.

    Raises:
        InvalidActionError: The action is not a ``Flip``, a ``Roll`` or an ``Eat``.
        IllegalActionError: The action is not among the legal ones.
    """
    if type(state) is not State or not state._sound:
        check_state(state, State)
    rules, ply, phase = state.rules, state.ply, state.phase
    if type(action) is Flip:
        allowed = (
            phase == "explore"
            and 0 <= action.slot < MAX_COINS
            and free_slots(state) >> action.slot & 1 == 1
        )
    elif type(action) is Roll:
        allowed = phase != "explore"
    else:
        allowed = type(action) is Eat and state.meat > 0 and phase != "fight"
    if not allowed or state.over:
        _refuse(state, action)
    roll = roller(rng)

    if type(action) is Flip:
        return _flip(state, action.slot, rng)
    face = roll(rng, 6, ply, 0)
    if type(action) is Eat:
        changes, events = _eat(state.life, rules.max_life, state.meat, face)
    elif phase == "trap":
        changes, events = _trap(rules.trap_up_to, state.life, face)
    else:
        changes, events = _fight(rules.ties, state.life, state.pending, face)
    return build_unchecked(State, {**state.__dict__, **changes, "ply": ply + 1}), events


def _refuse(state: State, action: Action) -> NoReturn:
    free = f"Free slots: {spans(flip.slot for flip in flips_of(free_slots(state)))}."
    match action:
        case _ if state.phase is Phase.FIGHT:
            reason = "a fight is on, so only Roll() is."
        case Eat():
            reason = "the traveller has no meat."
        case _ if state.phase is Phase.TRAP:
            reason = "the trap calls for a Roll() first."
        case Flip(slot) if slot in state.face_down:
            reason = f"in the ordered layout that coin is enclosed. {free}"
        case Flip():
            reason = f"there is no coin in that slot. {free}"
        case _:
            reason = f"there is nothing to roll for, so a Flip is due. {free}"
    refuse(state, action, (Flip, Roll, Eat), reason)


def _flip(state: State, slot: int, rng: Rng) -> _Step:
    if state.coins is None:
        stock = contents(state.bag)
        coin = stock[roller(rng)(rng, len(stock), state.ply, 0) - 1]
    else:
        coin = state.coins[slot]
    face_down, bag = [*state.face_down], {**state.bag.__dict__}
    face_down.remove(slot)
    bag[str(coin)] -= 1

    changes, events = _effect(coin, state.life, state.rules.max_life, state.meat)
    after = {**state.__dict__, **changes}
    after["ply"], after["bag"] = state.ply + 1, build_unchecked(Bag, bag)
    after["face_down"], after["_down"] = tuple(face_down), state._down ^ 1 << slot
    state, events = build_unchecked(State, after), _flipped(slot, coin) + events
    if state.has_key and state.has_door and coin in (Coin.KEY, Coin.DOOR):
        return _end_level(state, events, rng)
    return state, events


@lru_cache(maxsize=1024)
def _flipped(slot: int, coin: Coin) -> tuple[Event, ...]:
    return (Flipped(slot, coin),)


@lru_cache(maxsize=1024)
def _effect(coin: Coin, life: int, max_life: int, meat: int) -> _Effect:
    match coin:
        case Coin.EMPTY:
            return {}, ()
        case Coin.HEART:
            return _heal(life, max_life, coin)
        case Coin.MEAT:
            return {"meat": meat + 1}, ()
        case Coin.TRAP:
            return {"phase": Phase.TRAP}, ()
        case Coin.MONSTER:
            return {"phase": Phase.FIGHT}, ()
        case Coin.KEY:
            return {"has_key": True}, ()
        case Coin.DOOR:
            return {"has_door": True}, ()


def _end_level(state: State, events: tuple[Event, ...], rng: Rng) -> _Step:
    if state.level == state.rules.levels:
        changes, closing = _end(TRAVELLER)
        return evolve_unchecked(state, **changes), events + closing
    bag, stock = _level(state.rules, state.life, state.meat)
    state = evolve_unchecked(
        state,
        level=state.level + 1,
        has_key=False,
        has_door=False,
        face_down=tuple(range(len(stock))),
        _down=(1 << len(stock)) - 1,
        bag=bag,
        coins=None if state.coins is None else shuffled(stock, rng, state.ply - 1),
    )
    return state, (*events, LevelBegan(state.level, len(stock)))


@lru_cache(maxsize=1024)
def _eat(life: int, max_life: int, meat: int, face: int) -> _Effect:
    poisoned = face <= POISON_UP_TO
    changes, events = _hurt(life) if poisoned else _heal(life, max_life, Coin.MEAT)
    return {"meat": meat - 1, **changes}, (Rolled(TRAVELLER, (face,)), Ate(poisoned), *events)


@lru_cache(maxsize=1024)
def _trap(up_to: int, life: int, face: int) -> _Effect:
    rolled = Rolled(TRAVELLER, (face,))
    if face > up_to:
        return {"phase": Phase.EXPLORE}, (rolled, TrapMissed())
    changes, events = _hurt(life)
    return {"phase": Phase.EXPLORE, **changes}, (rolled, TrapFired(), *events)


@lru_cache(maxsize=1024)
def _fight(ties: str, life: int, pending: int | None, face: int) -> _Effect:
    if pending is None:
        return {"pending": face, "to_move": DUNGEON}, (Rolled(TRAVELLER, (face,)),)
    opening: tuple[Event, ...] = (Rolled(DUNGEON, (face,)),)
    if face == pending:
        opening += (Tied(),)
    next_round = {"pending": None, "to_move": TRAVELLER}
    match round_winner(ties, pending, face):
        case "traveller":
            return {**next_round, "phase": Phase.EXPLORE}, (*opening, Slew())
        case "dungeon":
            changes, events = _hurt(life)
            return {**next_round, **changes} if life > 1 else changes, (*opening, *events)
        case _:
            return {**next_round}, opening


def round_winner(ties: str, traveller: int, dungeon: int) -> str:
    """Return who wins a round with these faces: "traveller", "dungeon" or "reroll"."""
    if traveller == dungeon:
        return ties
    return "traveller" if traveller > dungeon else "dungeon"


def _heal(life: int, max_life: int, coin: Coin) -> _Effect:
    if life >= max_life:
        return {}, (Wasted(coin),)
    return {"life": life + 1}, (Healed(life + 1),)


def _hurt(life: int) -> _Effect:
    if life > 1:
        return {"life": life - 1}, (Hurt(life - 1),)
    changes, closing = _end(DUNGEON)
    return {"life": 0, **changes}, (Hurt(0), Died(), *closing)


def _end(winner: int) -> _Effect:
    changes = {"over": True, "phase": Phase.OVER, "pending": None, "winner": winner}
    return changes, (Won(winner), Ended(winner))
