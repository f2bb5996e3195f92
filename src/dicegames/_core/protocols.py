"""What a game, its states, a source of dice and a bot must offer."""

from collections.abc import Callable, Hashable
from random import Random
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar, runtime_checkable

from dicegames._core.questions import Question


class Rng(Protocol):
    """The protocol of a source of dice: any object with this ``roll`` method.

    A roll is identified by its move and by its number within that move. So a source needs no state
    of its own, and a move that is undone and made again gets the same faces.
    """

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        """Return the face of one roll.

        Args:
            sides: The number of sides of the die, 1 or more.
            ply: The number of moves made before this one. It is -1 for the rolls of ``new``.
            index: The number of the roll within that move, from 0. The roll -1 seeds a bot.

        Returns:
            A face from 1 to ``sides``.

        Example:
            >>> from dicegames import Roll, tower
            >>> class AlwaysHighest:
            ...     def roll(self, sides, ply, index):
            ...         return sides
            >>> tower.step(tower.new(), Roll(), AlwaysHighest())[0].cells
            (7, 1)
        """
        ...


class PlayState(Protocol):
    """What the tools need of a state."""

    @property
    def rules(self) -> Hashable:
        """The rules in force."""
        ...

    @property
    def seats(self) -> int:
        """The number of seats. They are counted from 0."""
        ...

    @property
    def ply(self) -> int:
        """The number of moves made so far."""
        ...

    @property
    def to_move(self) -> int:
        """The seat that is to move. Once the game is over, the seat that moved last."""
        ...

    @property
    def winner(self) -> int | None:
        """The seat that has won, if any has."""
        ...

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        ...

    @property
    def extra(self) -> Any:
        """A hashable value for a variant's own use, which the game carries unchanged."""
        ...


class GameState(PlayState, Protocol):
    """The protocol of a state. The tools also take a state of your own that has no ``question``."""

    @property
    def question(self) -> Question | None:
        """The open question of a house rule, or ``None``."""
        ...


S = TypeVar("S", bound=PlayState)
A = TypeVar("A")
E = TypeVar("E")
E_co = TypeVar("E_co", covariant=True)


@runtime_checkable
class Playable(Protocol[S, A, E_co]):
    """What the tools need of a game: a name and four pure functions."""

    @property
    def name(self) -> str:
        """The name of the game, as saves and messages give it."""
        ...

    def new(self, rules: Any = None, rng: Rng | None = None) -> S:
        """Start a game.

        Args:
            rules: The game's ``Rules``, or ``None`` for the default rules.
            rng: The source of dice. Only a game that shuffles or rolls at the start needs it.

        Returns:
            The first state, whose ``ply`` is 0.

        Raises:
            InvalidRulesError: The game cannot be played with these rules.

        Example:
            >>> from dicegames import Seeded, crawl, duel, tower
            >>> [game.new(None, Seeded(7)).ply for game in (tower, duel, crawl)]
            [0, 0, 0]
        """
        ...

    def legal_actions(self, state: S, /) -> tuple[A, ...]:
        """List the actions that the seat to move may take.

        Args:
            state: A state or a view of the game.

        Returns:
            The actions, in a fixed order. The tuple is empty exactly when the game is over.

        Example:
            >>> from dicegames import tower
            >>> tower.legal_actions(tower.new())
            (Roll(),)
        """
        ...

    def step(self, state: S, action: A, rng: Rng, /) -> tuple[S, tuple[E_co, ...]]:
        """Make one move for the seat that is to move. The given state does not change.

        Args:
            state: A state or a view of the game.
            action: One of the legal actions.
            rng: The source of dice, such as ``Seeded(7)``.

        Returns:
            The next state, and the events of the move in order.

        Raises:
            InvalidActionError: ``action`` is not an action of this game.
            IllegalActionError: ``action`` is not legal in this state.

        Example:
            >>> from dicegames import Dice, Roll, tower
            >>> state, events = tower.step(tower.new(), Roll(), Dice(5))
            >>> state.ply, events[0]
            (1, Rolled(seat=0, faces=(5,)))
        """
        ...

    def view(self, state: S, seat: int | None = None, /) -> S:
        """Remove from a state what one seat may not know.

        Args:
            state: A state or a view of the game.
            seat: The seat that will see the result, or ``None`` for a spectator.

        Returns:
            The view. It has the class of a state, and the other functions accept it.

        Example:
            >>> from dicegames import Seeded, crawl
            >>> print(crawl.view(crawl.new(None, Seeded(7)), 0).coins)
            None
        """
        ...


@runtime_checkable
class Game(Playable[S, A, E_co], Protocol[S, A, E_co]):
    """The protocol of a game: a name, four pure functions, and ``resign(state, seat)``.

    The modules ``tower``, ``duel`` and ``crawl`` are games, and so is any module or object with
    these members. The tools and ``isinstance`` also take a game of your own that has no ``resign``.
    The type is generic: ``Game[State, Action, Event]``.
    """

    if TYPE_CHECKING:

        def resign(self, state: S, seat: int, /) -> tuple[S, tuple[E_co, ...]]:
            """Let a seat resign. Return the next state and the events."""
            ...


@runtime_checkable
class GameWithOdds(Game[S, A, E_co], Protocol[S, A, E_co]):
    """The protocol of a `Game` that calculates its own exact odds, as the built-in games do."""

    def odds(self, state: S, /) -> tuple[float, ...]:
        """Calculate each seat's chance to win under best play.

        Args:
            state: A state or a view of the game.

        Returns:
            A chance for each seat. They add up to less than 1 if the game can end with no winner.

        Raises:
            LimitError: The game is too large to solve.

        Example:
            >>> from dicegames import GameWithOdds, tower
            >>> isinstance(tower, GameWithOdds), round(tower.odds(tower.new())[0], 3)
            (True, 0.512)
        """
        ...


Bot: TypeAlias = Callable[[S, tuple[A, ...], Random], A]
"""A function of a view, the legal actions and a `random.Random` that returns an action."""
