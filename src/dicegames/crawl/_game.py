"""The functions that make crawl a game. Each asks the referee."""

from collections.abc import Iterable
from typing import SupportsIndex

from dicegames._core.errors import spans
from dicegames._core.guards import by_hand, check_rules, check_seat, check_state
from dicegames._core.protocols import Rng
from dicegames._core.rulebook import Legal, Rulebook
from dicegames._core.shared import Resigned, Roll
from dicegames._core.values import evolve_unchecked
from dicegames.crawl._events import Action, Eat, Event, Flip
from dicegames.crawl._referee import Referee, leave_if_free
from dicegames.crawl._rules import DEFAULT, Coin, Rules
from dicegames.crawl._state import Bag, Phase, State


def _explain(state: State, action: object, legal: Legal) -> tuple[str, str]:
    free = f"Free slots: {spans(each.slot for each in legal if isinstance(each, Flip))}."
    match action:
        case _ if state.phase is Phase.FIGHT:
            return "in_fight", "a fight is on, and calls for a Roll()."
        case Eat():
            return "no_meat", "the traveller has no meat."
        case _ if state.phase is Phase.TRAP:
            return "roll_due", "the trap calls for a Roll() first."
        case Flip(slot) if slot in state.face_down:
            return "enclosed", f"in the ordered layout that coin is enclosed. {free}"
        case Flip():
            return "empty_slot", f"there is no coin in that slot. {free}"
        case _:
            return "flip_due", f"there is nothing to roll for, so a Flip is due. {free}"


RULEBOOK = Rulebook(Referee, State, (Flip, Roll, Eat), _explain, leave_if_free)
_BLANK = State(rules=DEFAULT, life=1, face_down=(), bag=Bag(), coins=())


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
    return start(RULEBOOK, rules, rng, coins=coins)


def start(
    rulebook: Rulebook[State, Referee],
    rules: Rules | None,
    rng: Rng | None,
    *,
    coins: object = None,
) -> State:
    """Do what `new` does, under any referee."""
    rules = check_rules(rules, DEFAULT)
    blank = evolve_unchecked(_BLANK, rules=rules, life=rules.life, _sound=True)

    def lay_table(referee: Referee) -> None:
        stock = referee.stock()
        referee._deal(stock, None if coins is None else by_hand("coins", coins, Coin, stock))

    return rulebook.new(blank, rng, lay_table)


def legal_actions(state: State) -> tuple[Action, ...]:
    """Return a ``Flip`` for each free coin or else ``Roll()``, then ``Eat()`` if it is allowed."""
    return RULEBOOK.legal_actions(state)


def step(state: State, action: Action, rng: Rng) -> tuple[State, tuple[Event, ...]]:
    """Take an action for the seat that is due, and return the next state and the events.

    Raises:
        InvalidActionError: The action is not a ``Flip``, a ``Roll`` or an ``Eat``.
        IllegalActionError: The action is not among the legal ones.
    """
    return RULEBOOK.step(state, action, rng)


def resign(state: State, seat: SupportsIndex) -> tuple[State, tuple[Event | Resigned, ...]]:
    """Let the traveller or the Dungeon give up, so that the other wins.

    A seat may resign at any time, also when another is to move. It takes one ply, and no dice.

    Raises:
        IllegalActionError: The game is over, or the seat is no longer playing.
    """
    return RULEBOOK.resign(state, seat)


def view(state: State, seat: int | None = None) -> State:
    """Return the state without ``coins``, which neither seat may know. A view can be stepped."""
    check_state(state, State)
    check_seat(state, seat)
    return state if state.coins is None else RULEBOOK.view(state, seat)
