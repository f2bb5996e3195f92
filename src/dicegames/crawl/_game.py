"""The functions that make crawl a game. The rules that they follow are in the referee."""

from collections.abc import Callable, Iterable
from typing import SupportsIndex

from dicegames._core.guards import by_hand
from dicegames._core.messages import spans
from dicegames._core.protocols import Rng
from dicegames._core.shared import Roll
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.games.kit import Kit, Legal
from dicegames._engine.games.refereed import Refereed
from dicegames.crawl._events import Action, Eat, Event, Flip
from dicegames.crawl._odds import best_action
from dicegames.crawl._referee import Referee
from dicegames.crawl._rules import DEFAULT, Coin, Rules
from dicegames.crawl._state import Bag, Phase, State
from dicegames.crawl._table import Coins


def _explain(state: State, action: object, legal: Legal) -> tuple[str, str]:
    free = f"Free slots: {spans(each.slot for each in legal if isinstance(each, Flip))}."
    match action:
        case _ if state.phase is Phase.FIGHT:
            return "in_fight", "the fight needs a Roll()."
        case Eat():
            return "no_meat", "the traveller has no meat."
        case _ if state.phase is Phase.TRAP:
            return "roll_due", "the trap needs a Roll() first."
        case Flip(slot) if slot in state.face_down:
            return "enclosed", f"in the ordered layout that coin is enclosed. {free}"
        case Flip():
            return "empty_slot", f"there is no coin in that slot. {free}"
        case _:
            return (
                "flip_due",
                f"there is nothing to roll for, so only a Flip is legal. {free}",
            )


_BLANK = State(rules=DEFAULT, life=1, face_down=(), bag=Bag(), coins=())


def _opening(rules: Rules, *, coins: object = None) -> tuple[State, Callable[[Referee], None]]:
    def deal(referee: Referee) -> None:
        stock = referee.stock()
        referee._deal(stock, None if coins is None else by_hand("coins", coins, Coin, stock))

    return evolve_unchecked(_BLANK, rules=rules, life=rules.life), deal


GAME: Refereed[State, Action, Event] = Refereed(
    Kit(Referee, State, DEFAULT, _opening, (Flip, Roll, Eat), _explain, best_action, Coins()),
    "crawl",
)


def new(
    rules: Rules | None = None, rng: Rng | None = None, *, coins: Iterable[Coin | str] | None = None
) -> State:
    """Start a game of crawl.

    Args:
        rules: The game's ``Rules``, or ``None`` for the default rules.
        rng: The source of dice that shuffles the coins. It is not needed with ``coins``.
        coins: The face of the coin in each slot of the first level, or ``None`` to shuffle. They
            must be exactly the coins that the rules give a level, in any order.

    Returns:
        The first state. It holds the hidden faces, so show players only its `view`.

    Raises:
        InvalidRulesError: ``rules`` are not crawl's, or ``coins`` do not match them.
        InvalidArgumentError: There is neither a source of dice nor ``coins``.

    Example:
        >>> from dicegames import Seeded, crawl
        >>> state = crawl.new(crawl.EVEN, Seeded(7))
        >>> state.level, state.life, len(state.face_down)
        (1, 6, 30)
    """
    return GAME.new(rules, rng, coins=coins)


def legal_actions(state: State) -> tuple[Action, ...]:
    """List the actions that the seat to move may take.

    Args:
        state: A state or a view of the game.

    Returns:
        At a trap or in a fight ``Roll()``, and otherwise a `Flip` for each coin that the layout
        allows. ``Eat()`` comes last, if the traveller has meat and is not in a fight. The tuple is
        empty if the game is over.

    Raises:
        InvalidArgumentError: ``state`` is not a state of crawl.

    Example:
        >>> from dicegames import Seeded, crawl
        >>> crawl.legal_actions(crawl.new(None, Seeded(7)))[:3]
        (Flip(slot=0), Flip(slot=1), Flip(slot=2))
    """
    return GAME.legal_actions(state)


def step(state: State, action: Action, rng: Rng) -> tuple[State, tuple[Event, ...]]:
    """Make one move for the seat that is to move.

    Args:
        state: A state or a view. In a view, the face of a flipped coin is drawn from ``bag``, with
            one roll.
        action: One of the legal actions: ``Flip(slot)``, ``Roll()`` or ``Eat()``.
        rng: The source of dice, such as ``Seeded(7)``. It also shuffles each new level.

    Returns:
        The next state, and the events of the move in order.

    Raises:
        InvalidActionError: The action is not a ``Flip``, a ``Roll`` or an ``Eat``.
        IllegalActionError: The action is not legal in this state.
        InvalidRollError: ``rng`` has too few faces, or gives one that the die does not have.
        InvalidArgumentError: ``state`` is not a state of crawl, or ``rng`` is not a source of dice.

    Example:
        >>> from dicegames import Seeded, crawl
        >>> dice = Seeded(7)
        >>> state, events = crawl.step(crawl.new(None, dice), crawl.Flip(0), dice)
        >>> events
        (Flipped(slot=0, coin='empty'),)
    """
    return GAME.step(state, action, rng)


def resign(state: State, seat: SupportsIndex) -> tuple[State, tuple[Event, ...]]:
    """Let a seat resign, so that the other wins. It counts as one move, and uses no dice.

    Args:
        state: A state or a view of the game.
        seat: 0 for the traveller, or 1 for the Dungeon. It need not be the seat to move.

    Returns:
        The last state, and the events. The first event is `~dicegames.Resigned`.

    Raises:
        IllegalActionError: The game is over.
        InvalidArgumentError: ``seat`` is not 0 or 1, or ``state`` is not a state of crawl.

    Example:
        >>> from dicegames import Seeded, crawl
        >>> crawl.resign(crawl.new(None, Seeded(7)), 0)[1]
        (Resigned(seat=0), Won(seat=1), Ended(winner=1))
    """
    return GAME.resign(state, seat)


def view(state: State, seat: int | None = None) -> State:
    """Remove the faces of the coins from a state. Neither seat may know them.

    Args:
        state: A state or a view of the game.
        seat: A seat, or ``None`` for a spectator. All of them get the same view.

    Returns:
        The state with ``coins=None``. Every function of the game accepts it, `step` too.

    Raises:
        InvalidArgumentError: The game has no such seat, or ``state`` is not a state of crawl.

    Example:
        >>> from dicegames import Seeded, crawl
        >>> view = crawl.view(crawl.new(None, Seeded(7)))
        >>> view.coins is None, view.bag.monster
        (True, 6)
    """
    return GAME.view(state, seat)
