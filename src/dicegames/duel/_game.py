"""The functions that make duel a game. The rules that they follow are in the referee."""

from collections.abc import Callable, Iterable
from typing import SupportsIndex

from dicegames._core.copying import opened
from dicegames._core.errors import InvalidArgumentError, InvalidRulesError
from dicegames._core.fields import check_int
from dicegames._core.guards import by_hand, check_seat, check_state
from dicegames._core.messages import show, spans
from dicegames._core.protocols import Rng
from dicegames._core.shared import Roll
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.games.kit import Kit, Legal
from dicegames._engine.games.refereed import Refereed
from dicegames.duel._events import Action, Event, Pick
from dicegames.duel._odds import best_action
from dicegames.duel._referee import Referee
from dicegames.duel._rules import DEFAULT, Card, Rules
from dicegames.duel._state import Phase, Player, State
from dicegames.duel._table import Cards


def _explain(state: State, action: object, legal: Legal) -> tuple[str, str]:
    if state.phase is not Phase.BOOK:
        return "roll_due", "only a book allows a Pick. The next action must be Roll()."
    slots = spans(each.slot for each in legal if isinstance(each, Pick))
    sentence = f"the book needs a Pick of a card on the table. Slots: {slots}."
    return "empty_slot" if isinstance(action, Pick) else "pick_due", sentence


_BLANK = State(rules=DEFAULT, cards=(), players=(Player(life=1), Player(life=1)))


def _opening(
    rules: Rules, *, cards: object = None, first: object = None
) -> tuple[State, Callable[[Referee], None]]:
    player = evolve_unchecked(_BLANK.players[0], life=rules.life)
    blank = evolve_unchecked(_BLANK, rules=rules, players=(player, player))
    if first is not None:
        first = check_int("first", first, 0, 1, InvalidRulesError)
        blank = evolve_unchecked(blank, phase=Phase.TURN, to_move=first)

    def deal(referee: Referee) -> None:
        laid = referee.lay_out() if cards is None else by_hand("cards", cards, Card, referee.deck())
        referee.cards = [*laid]

    return blank, deal


GAME: Refereed[State, Action, Event] = Refereed(
    Kit(Referee, State, DEFAULT, _opening, (Roll, Pick), _explain, best_action, Cards()), "duel"
)


def new(
    rules: Rules | None = None,
    rng: Rng | None = None,
    *,
    cards: Iterable[Card | str] | None = None,
    first: SupportsIndex | None = None,
) -> State:
    """Start a game of duel.

    Args:
        rules: The game's ``Rules``, or ``None`` for the default rules.
        rng: The source of dice that shuffles the deck. It is not needed with ``cards``.
        cards: The card in each slot, or ``None`` to shuffle. They must be exactly the cards of the
            rules' deck, in any order.
        first: The seat that moves first, or ``None`` to begin with the roll for first move.

    Returns:
        The first state.

    Raises:
        InvalidRulesError: ``rules`` are not duel's, ``cards`` do not match the deck, or ``first``
            is not 0 or 1.
        InvalidArgumentError: There is neither a source of dice nor ``cards``.

    Example:
        >>> from dicegames import Seeded, duel
        >>> state = duel.new(None, Seeded(7))
        >>> state.phase, state.cards[:4]
        ('lot', ('potion', 'skull', 'potion', 'skull'))
    """
    return GAME.new(rules, rng, cards=cards, first=first)


def legal_actions(state: State) -> tuple[Action, ...]:
    """List the actions that the seat to move may take.

    Args:
        state: A state or a view of the game.

    Returns:
        After a book, a `Pick` for each card on the table. Otherwise ``(Roll(),)``, or an empty
        tuple if the game is over.

    Raises:
        InvalidArgumentError: ``state`` is not a state of duel.

    Example:
        >>> from dicegames import Seeded, duel
        >>> duel.legal_actions(duel.new(None, Seeded(7)))
        (Roll(),)
    """
    return GAME.legal_actions(state)


def step(state: State, action: Action, rng: Rng) -> tuple[State, tuple[Event, ...]]:
    """Make one move for the seat that is to move.

    Args:
        state: A state or a view of the game.
        action: One of the legal actions: ``Roll()``, or after a book ``Pick(slot)``.
        rng: The source of dice, such as ``Seeded(7)``.

    Returns:
        The next state, and the events of the move in order.

    Raises:
        InvalidActionError: The action is neither a ``Roll`` nor a ``Pick``.
        IllegalActionError: The action is not legal in this state.
        InvalidRollError: ``rng`` has too few faces, or gives one that the die does not have.
        InvalidArgumentError: ``state`` is not a state of duel, or ``rng`` is not a source of dice.

    Example:
        >>> from dicegames import Dice, Seeded, duel
        >>> state, events = duel.step(duel.new(None, Seeded(7), first=0), duel.Roll(), Dice(1, 2))
        >>> events[:2]
        (Rolled(seat=0, faces=(1, 2)), Took(seat=0, slot=2, card='potion'))
    """
    return GAME.step(state, action, rng)


def resign(state: State, seat: SupportsIndex) -> tuple[State, tuple[Event, ...]]:
    """Let a player resign, so that the other wins. It counts as one move, and uses no dice.

    Args:
        state: A state or a view of the game.
        seat: 0 or 1. It need not be the seat to move.

    Returns:
        The last state, and the events. The first event is `~dicegames.Resigned`.

    Raises:
        IllegalActionError: The game is over.
        InvalidArgumentError: ``seat`` is not 0 or 1, or ``state`` is not a state of duel.

    Example:
        >>> from dicegames import Seeded, duel
        >>> state, events = duel.resign(duel.new(None, Seeded(7)), 0)
        >>> state.winner, state.ending
        (1, 'resigned')
    """
    return GAME.resign(state, seat)


def view(state: State, seat: int | None = None) -> State:
    """Return what a seat may know of a state. That is everything, because the cards lie face up.

    Args:
        state: A state or a view of the game.
        seat: A seat, or ``None`` for a spectator.

    Returns:
        The state itself.

    Raises:
        InvalidArgumentError: The game has no such seat, or ``state`` is not a state of duel.

    Example:
        >>> from dicegames import Seeded, duel
        >>> state = duel.new(None, Seeded(7))
        >>> duel.view(state, 0) is state
        True
    """
    return GAME.view(state, seat)


def target(state: State, total: SupportsIndex, seat: int | None = None) -> int:
    """Find the card that a player would take with a total of the dice.

    Red counts up from the lowest slot, and blue counts down from the highest. The count skips empty
    slots, and after the last card it goes on from the player's first.

    Args:
        state: A state or a view of the game.
        total: The sum of the dice, 1 or more.
        seat: The seat that counts, or ``None`` for the seat to move.

    Returns:
        The slot of the card, which is its index in ``state.cards``.

    Raises:
        InvalidArgumentError: The table is empty, ``total`` is below 1, or there is no such seat.

    Example:
        >>> from dicegames import Seeded, duel
        >>> state = duel.new(None, Seeded(7))
        >>> duel.target(state, 3, seat=0), duel.target(state, 3, seat=1)
        (2, 9)
    """
    check_state(state, State)
    total, seat = check_int("total", total, 1), check_seat(state, seat)
    if not any(state.cards):
        raise InvalidArgumentError(f"A count of {show(total)} reaches nothing: the table is empty.")
    referee = opened(Referee, state)
    referee.seat = state.to_move if seat is None else seat
    return referee.count(total)
