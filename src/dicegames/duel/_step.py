"""The rules of duel.

    lot       red rolls, then blue     a tie: lot; otherwise turn
    turn      roll two dice and count  a book: book; key and door split: showdown; or turn, or over
    book      pick a card              as after a turn
    showdown  red rolls, then blue     over

While the game runs, the key and the door are each on the table or with a living player. So the
table cannot run out before the game is decided or a showdown begins.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import SupportsIndex

from dicegames._core.errors import InvalidArgumentError, InvalidRulesError, spans
from dicegames._core.fields import check_int
from dicegames._core.guards import by_hand, check_rules, check_seat, check_state, refuse
from dicegames._core.protocols import Rng
from dicegames._core.rolling import check_rng, roller, shuffled
from dicegames._core.shared import Ended, Roll, Rolled, Won
from dicegames._core.values import build_unchecked, evolve_unchecked
from dicegames.duel._events import (
    Action,
    Died,
    Event,
    Healed,
    Hurt,
    Inherited,
    Pick,
    Shielded,
    ShowdownBegan,
    Tied,
    Took,
    Wasted,
    WonLot,
)
from dicegames.duel._rules import DEFAULT, Card, Rules, deck
from dicegames.duel._state import Ending, Kit, Kits, Phase, Player, State

_Step = tuple[State, tuple[Event, ...]]
_ROLL = (Roll(),)
_pick: Callable[[int], Pick] = lru_cache(maxsize=128)(Pick)


def new(
    rules: Rules | None = None,
    rng: Rng | None = None,
    *,
    cards: Iterable[Card | str] | None = None,
    first: SupportsIndex | None = None,
) -> State:
    """Return the first state of a duel.

    Args:
        rules: The options, or ``None`` for the default ones.
        rng: The dice that shuffle the deck. Not needed with ``cards``.
        cards: The table by slot, in place of a shuffle. It must hold the rules' deck.
        first: The seat that moves first, in place of the opening lot.
    """
    rules = check_rules(rules, DEFAULT)
    if rng is not None or cards is None:
        check_rng(rng)
    state = _unshuffled(rules)
    if first is not None:
        first = check_int("first", first, 0, 1, InvalidRulesError)
        state = evolve_unchecked(state, phase=Phase.TURN, to_move=first)
    if cards is None:
        return build_unchecked(State, {**state.__dict__, "cards": shuffled(state.cards, rng, -1)})  # type: ignore[arg-type]
    return evolve_unchecked(state, cards=by_hand("cards", cards, deck(rules)))


@lru_cache(maxsize=32)
def _unshuffled(rules: Rules) -> State:
    player = Player(life=rules.life)
    state = State(rules=rules, cards=deck(rules), players=(player, player))
    check_state(state, State)
    return state


def legal_actions(state: State) -> tuple[Action, ...]:
    """Return a ``Pick`` for each card after a book, else ``(Roll(),)``, or nothing at the end."""
    if type(state) is not State or not state._sound:
        check_state(state, State)
    if state.over:
        return ()
    return tuple(map(_pick, state._slots)) if state.phase == "book" else _ROLL


def view(state: State, seat: int | None = None) -> State:
    """Return the state itself: the cards lie face up."""
    check_state(state, State)
    check_seat(state, seat)
    return state


def target(state: State, total: SupportsIndex, seat: int | None = None) -> int:
    """Return the slot that a count of ``total`` reaches for a seat, by default the one to move."""
    check_state(state, State)
    total, seat = check_int("total", total, 1), check_seat(state, seat)
    slots = state._slots
    if not slots:
        raise InvalidArgumentError(f"A count of {total} reaches nothing: the table is empty.")
    return slots[count(state.to_move if seat is None else seat, total, len(slots))]


def count(seat: int, total: int, left: int) -> int:
    """Return which of the cards left a count reaches. Red counts up, and blue counts down."""
    number = (total - 1) % left
    return number if seat == 0 else left - 1 - number


def step(state: State, action: Action, rng: Rng) -> _Step:
    """Take an action for the seat that is due, and return the next state and the events.

    Raises:
        InvalidActionError: The action is neither a ``Roll`` nor a ``Pick``.
        IllegalActionError: The action is not among the legal ones.
    """
    if type(state) is not State or not state._sound:
        check_state(state, State)
    seat, ply, phase = state.to_move, state.ply, state.phase

    if phase == "book":
        slots = state._slots
        if type(action) is not Pick or action.slot not in slots or state.over:
            reason = f"the book calls for a Pick of a card on the table. Slots: {spans(slots)}."
            refuse(state, action, (Roll, Pick), reason)
        check_rng(rng)
        return _take(state, slots.index(action.slot), ())

    if type(action) is not Roll or state.over:
        refuse(state, action, (Roll, Pick), "only a book allows a Pick. Roll() is due.")
    roll = roller(rng)

    if phase == "turn":
        number, rolled = _throw(seat, roll(rng, 6, ply, 0), roll(rng, 6, ply, 1), len(state._slots))
        return _take(state, number, rolled)

    changes, events = _contest(phase, seat, state.pending, roll(rng, 6, ply, 0))
    return build_unchecked(State, {**state.__dict__, **changes, "ply": ply + 1}), events


@lru_cache(maxsize=8192)
def _throw(seat: int, first: int, second: int, left: int) -> tuple[int, tuple[Event, ...]]:
    return count(seat, first + second, left), (Rolled(seat, (first, second)),)


@lru_cache(maxsize=256)
def _contest(
    phase: Phase, seat: int, pending: int | None, face: int
) -> tuple[dict[str, object], tuple[Event, ...]]:
    """Return what one die of the lot or of the showdown changes, and the events."""
    rolled = Rolled(seat, (face,))
    if pending is None:
        return {"pending": face, "to_move": 1 - seat}, (rolled,)
    higher = None if face == pending else seat if face > pending else 1 - seat
    match phase, higher:
        case Phase.LOT, None:
            return {"pending": None, "to_move": 1 - seat}, (rolled, Tied())
        case Phase.LOT, int(first):
            return {"pending": None, "to_move": first, "phase": Phase.TURN}, (rolled, WonLot(first))
        case _, None:
            changes, events = _end(None, Ending.DRAW)
            return changes, (rolled, Tied(), *events)
        case _:
            changes, events = _end(higher, Ending.SHOWDOWN)
            return changes, (rolled, *events)


def _end(winner: int | None, ending: Ending) -> tuple[dict[str, object], tuple[Event, ...]]:
    changes = {
        "over": True,
        "phase": Phase.OVER,
        "pending": None,
        "winner": winner,
        "ending": ending,
    }
    return changes, (Ended(None),) if winner is None else (Won(winner), Ended(winner))


def _take(state: State, number: int, rolled: tuple[Event, ...]) -> _Step:
    """Move one of the cards left to the seat that is due, with all that follows."""
    seat, cards, slots, players = state.to_move, [*state.cards], [*state._slots], state.players
    slot = slots.pop(number)
    card, cards[slot] = cards[slot], None
    kits, changes, sequel = state._memo[resolve, seat, card, state._kits, not slots]

    taker = {**players[seat].__dict__}
    taker["life"], taker["shields"], taker["has_key"], taker["has_door"] = kits[seat]
    taker["taken"] += (card,)
    player, rival = build_unchecked(Player, taker), players[1 - seat]
    if not player.life and kits[1 - seat] != state._kits[1 - seat]:
        rival = evolve_unchecked(rival, has_key=kits[1 - seat][2], has_door=kits[1 - seat][3])

    after = {**state.__dict__, **changes}
    after["ply"], after["cards"] = state.ply + 1, tuple(cards)
    after["players"] = (rival, player) if seat else (player, rival)
    after["_slots"], after["_kits"] = slots, kits
    return build_unchecked(State, after), rolled + _took(seat, slot, card) + sequel


@lru_cache(maxsize=2048)
def _took(seat: int, slot: int, card: Card) -> tuple[Event, ...]:
    return (Took(seat, slot, card),)


def resolve(
    rules: Rules, seat: int, card: Card, kits: Kits, last: bool
) -> tuple[Kits, dict[str, object], tuple[Event, ...]]:
    """Return both kits after a seat takes a card, the changes to the state, and the events."""
    other = 1 - seat
    theirs = Kit(*kits[other])
    mine, events = _effect(rules, seat, card, Kit(*kits[seat]), last)

    if not mine.life:
        events.append(Died(seat))
        if theirs.life and mine.has_key:
            theirs = theirs._replace(has_key=True)
            events.append(Inherited(other, Card.KEY))
        if theirs.life and mine.has_door:
            theirs = theirs._replace(has_door=True)
            events.append(Inherited(other, Card.DOOR))
        mine = mine._replace(has_key=False, has_door=False)

    split = theirs.life and (
        (mine.has_key and theirs.has_door) or (mine.has_door and theirs.has_key)
    )
    if mine.has_key and mine.has_door:
        changes, closing = _end(seat, Ending.ESCAPE)
    elif theirs.life and theirs.has_key and theirs.has_door:
        changes, closing = _end(other, Ending.ESCAPE)
    elif not mine.life and not theirs.life:
        changes, closing = _end(None, Ending.BOTH_DEAD)
    elif not mine.life and rules.survivor_wins:
        changes, closing = _end(other, Ending.SURVIVOR)
    elif split and (last or not rules.late_showdown):
        changes, closing = {"phase": Phase.SHOWDOWN, "to_move": 0}, (ShowdownBegan(),)
    elif card is Card.BOOK:
        changes, closing = {"phase": Phase.BOOK, "to_move": seat}, ()
    else:
        changes, closing = {"phase": Phase.TURN, "to_move": other if theirs.life else seat}, ()
    red, blue = (theirs, mine) if seat else (mine, theirs)
    return ((*red,), (*blue,)), changes, (*events, *closing)


def _effect(rules: Rules, seat: int, card: Card, kit: Kit, last: bool) -> tuple[Kit, list[Event]]:
    match card:
        case Card.SKULL | Card.POTION if kit.shields:
            return kit._replace(shields=kit.shields - 1), [Shielded(seat)]
        case Card.SKULL | Card.POTION:
            return kit._replace(life=kit.life - 1), [Hurt(seat, kit.life - 1)]
        case Card.MEAT if kit.life < rules.life:
            return kit._replace(life=kit.life + 1), [Healed(seat, kit.life + 1)]
        case Card.MEAT:
            return kit, [Wasted(seat, card)]
        case Card.HEART:
            return kit._replace(shields=kit.shields + 1), []
        case Card.BOOK:
            return kit, [Wasted(seat, card)] if last else []
        case Card.KEY:
            return kit._replace(has_key=True), []
        case Card.DOOR:
            return kit._replace(has_door=True), []
