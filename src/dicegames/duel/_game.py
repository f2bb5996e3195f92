"""The functions that make duel a game. Each asks the referee."""

from collections.abc import Iterable
from functools import lru_cache
from typing import SupportsIndex

from dicegames._core.errors import InvalidArgumentError, InvalidRulesError, show, spans
from dicegames._core.fields import check_int
from dicegames._core.guards import by_hand, check_rules, check_seat, check_state
from dicegames._core.protocols import Rng
from dicegames._core.rulebook import Legal, Rulebook
from dicegames._core.shared import Resigned, Roll
from dicegames._core.values import evolve_unchecked
from dicegames.duel._events import Action, Event, Pick
from dicegames.duel._referee import Referee
from dicegames.duel._rules import DEFAULT, Card, Rules
from dicegames.duel._state import Phase, Player, State


def _explain(state: State, action: object, legal: Legal) -> tuple[str, str]:
    if state.phase is not Phase.BOOK:
        return "roll_due", "only a book allows a Pick. Roll() is due."
    slots = spans(each.slot for each in legal if isinstance(each, Pick))
    sentence = f"the book calls for a Pick of a card on the table. Slots: {slots}."
    return "empty_slot" if isinstance(action, Pick) else "pick_due", sentence


RULEBOOK = Rulebook(Referee, State, (Roll, Pick), _explain)


@lru_cache(maxsize=16)
def _blank(rules: Rules) -> State:
    player = Player(life=rules.life)
    return evolve_unchecked(State(rules=rules, cards=(), players=(player, player)), _sound=True)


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
    return start(RULEBOOK, rules, rng, cards=cards, first=first)


def start(
    rulebook: Rulebook[State, Referee],
    rules: Rules | None,
    rng: Rng | None,
    *,
    cards: object = None,
    first: object = None,
) -> State:
    """Do what `new` does, under any referee."""
    blank = _blank(check_rules(rules, DEFAULT))
    if first is not None:
        first = check_int("first", first, 0, 1, InvalidRulesError)
        blank = evolve_unchecked(blank, phase=Phase.TURN, to_move=first)

    def lay_table(referee: Referee) -> None:
        deck = referee.deck()
        laid = referee._shuffled(deck) if cards is None else by_hand("cards", cards, Card, deck)
        referee.cards = [*laid]

    return rulebook.new(blank, rng, lay_table)


def legal_actions(state: State) -> tuple[Action, ...]:
    """Return a ``Pick`` for each card after a book, else ``(Roll(),)``, or nothing at the end."""
    return RULEBOOK.legal_actions(state)


def step(state: State, action: Action, rng: Rng) -> tuple[State, tuple[Event, ...]]:
    """Take an action for the seat that is due, and return the next state and the events.

    Raises:
        InvalidActionError: The action is neither a ``Roll`` nor a ``Pick``.
        IllegalActionError: The action is not among the legal ones.
    """
    return RULEBOOK.step(state, action, rng)


def resign(state: State, seat: SupportsIndex) -> tuple[State, tuple[Event | Resigned, ...]]:
    """Let a player give up, so that the other wins.

    A seat may resign at any time, also when another is to move. It takes one ply, and no dice.

    Raises:
        IllegalActionError: The game is over, or the seat is no longer playing.
    """
    return RULEBOOK.resign(state, seat)


def view(state: State, seat: int | None = None) -> State:
    """Return the state itself: the cards lie face up."""
    return RULEBOOK.view(state, seat)


def target(state: State, total: SupportsIndex, seat: int | None = None) -> int:
    """Return the slot that a count of ``total`` reaches for a seat, by default the one to move."""
    check_state(state, State)
    total, seat = check_int("total", total, 1), check_seat(state, seat)
    if not any(state.cards):
        raise InvalidArgumentError(f"A count of {show(total)} reaches nothing: the table is empty.")
    referee = RULEBOOK.open(state)
    referee.seat = state.to_move if seat is None else seat
    return referee.count(total)
