"""`Variant`, the public face of both kinds of game."""

from collections.abc import Mapping
from difflib import get_close_matches
from random import SystemRandom
from types import MappingProxyType
from typing import Any, Generic, Protocol, SupportsIndex, TypeVar, cast

import attrs

from dicegames._core.errors import DiceGamesError, InvalidRulesError
from dicegames._core.fields import check_int
from dicegames._core.guards import check_rules
from dicegames._core.marks import Mark
from dicegames._core.messages import printable, show
from dicegames._core.protocols import A, E, Rng, S
from dicegames._core.reprs import PrintsItsRepr
from dicegames._engine.arguments import AnyGame
from dicegames._engine.games.kit import Legal
from dicegames._engine.games.memory import Memory
from dicegames._engine.games.option import Option
from dicegames._engine.games.stack import Stack

R = TypeVar("R")
R_co = TypeVar("R_co", covariant=True)


class _HasRules(Protocol[R_co]):
    @property
    def rules(self) -> R_co: ...


class _MakesStates(Protocol[R_co]):
    """Lets a type checker find the class of a variant's rules, through the class of its states."""

    def new(self) -> _HasRules[R_co]: ...


class Variant(PrintsItsRepr, Generic[S, A, E]):
    """A `Game` that `variant` or `make_game` made. Do not call this class yourself.

    It has no ``odds``, because those of its base would be wrong. Use `solve`.

    Attributes:
        base: The game that it was made from, or ``None`` if `make_game` made it.
        name: Its name.
        version: Its version, which saves hold beside the name.
        payoff: What a player wants: ``"win"`` or ``"score"``.
        house_rules: The house rules, with those of the base, in the order in which they are called.
        merge: The value of ``merge`` that `variant` was given.
    """

    __slots__ = ()

    base: AnyGame | None
    name: str
    version: int
    payoff: str
    house_rules: tuple[type, ...]
    merge: bool
    _defaults: object  # What variant was given for rules.
    _stack: Stack | None  # The rules of its referee, or of the nearest one beneath it.
    _mark: Mark | None
    # Identifies it in caches. Each call of variant gives a new one, since a rule may have been
    # edited. Its unpickled copies keep it.
    _token: bytes

    def __repr__(self) -> str:
        if self.base is None:
            return f"<game {self.name!r}>"
        return f"<variant {self.name!r} of {printable(self.base.name)}>"

    def __reduce__(self: attrs.AttrsInstance) -> tuple[object, ...]:
        return type(self), attrs.astuple(self, recurse=False, filter=lambda field, _: field.init)

    def new(self, rules: object = None, rng: Rng | None = None, **by_hand: object) -> S:
        """Start a game.

        Args:
            rules: The rules, such as `Rules` returns, or ``None`` for the variant's default rules.
            rng: The source of dice. It is needed if the game shuffles or rolls at the start.
            **by_hand: The other arguments of the base's ``new``, such as tower's ``cells``.

        Returns:
            The first state.

        Raises:
            InvalidRulesError: The rules or ``by_hand`` do not fit the game, or a house rule made a
                mistake.
            InvalidArgumentError: The game needs a source of dice, and ``rng`` is not one.

        Example:
            >>> from dicegames import tower, variant
            >>> game = variant(tower, name="three", rules=tower.Rules(players=3))
            >>> game.new().cells, game.new(cells=[5, 6, 7]).cells
            ((1, 1, 1), (5, 6, 7))
        """
        raise NotImplementedError

    def legal_actions(self, state: S) -> tuple[A, ...]:
        """List the actions that the seat to move may take.

        Args:
            state: A state or a view of the game.

        Returns:
            The actions, in a fixed order. While a question is open, they are its answers. The tuple
            is empty if the game is over.

        Raises:
            InvalidRulesError: The state belongs to another variant, or a house rule made a mistake.
            RulesChangedError: The state belongs to another version of this variant.
            InvalidArgumentError: ``state`` is not a state of the base's game.

        Example:
            >>> from dicegames import Seeded, crawl, variant
            >>> class TwoCoins(crawl.Referee):
            ...     def actions(self):
            ...         return super().actions()[:2]
            >>> game = variant(crawl, TwoCoins, name="two coins")
            >>> game.legal_actions(game.new(None, Seeded(7)))
            (Flip(slot=0), Flip(slot=1))
        """
        raise NotImplementedError

    def step(self, state: S, action: A, rng: Rng) -> tuple[S, tuple[E, ...]]:
        """Make one move for the seat that is to move.

        Args:
            state: A state or a view of the game.
            action: One of the legal actions.
            rng: The source of dice, such as ``Seeded(7)``.

        Returns:
            The next state, and the events of the move in order.

        Raises:
            InvalidActionError: ``action`` is not an action of this game.
            IllegalActionError: The action is not legal in this state.
            InvalidRulesError: A house rule made a mistake, such as leaving a state that cannot be
                played.

        Example:
            >>> from dicegames import Dice, Roll, tower, variant
            >>> class NoJumps(tower.Referee):
            ...     def land(self):
            ...         pass
            >>> game = variant(tower, NoJumps, name="no jumps")
            >>> game.step(game.new(), Roll(), Dice(3))[0].cells
            (4, 1)
        """
        raise NotImplementedError

    def view(self, state: S, seat: int | None = None) -> S:
        """Remove from a state what one seat may not know.

        Args:
            state: A state or a view of the game.
            seat: The seat that will see the result, or ``None`` for a spectator.

        Returns:
            The view, which has the class of a state.

        Raises:
            InvalidArgumentError: The game has no such seat, or ``state`` is not one of its states.

        Example:
            >>> from dicegames import Memory, Seeded, tower, variant
            >>> class HiddenTrap(tower.Referee):
            ...     trap = Memory(0, seen_by=[1])
            ...
            ...     def set_up(self):
            ...         self.trap = self.roll(99)
            >>> game = variant(tower, HiddenTrap, name="hidden trap")
            >>> state = game.new(None, Seeded(7))
            >>> HiddenTrap.trap.of(state), HiddenTrap.trap.of(game.view(state, 0))
            (74, HIDDEN)
        """
        raise NotImplementedError

    def resign(self, state: S, seat: SupportsIndex) -> tuple[S, tuple[E, ...]]:
        """Let a seat resign. It counts as one move, and uses no dice.

        Args:
            state: A state or a view of the game.
            seat: Any seat that is still playing. It need not be the seat to move.

        Returns:
            The next state, and the events. The first event is `Resigned`.

        Raises:
            IllegalActionError: The game is over, or the seat has finished or resigned already.
            InvalidArgumentError: The game has no such seat, or the base has no function ``resign``.

        Example:
            >>> from dicegames import tower, variant
            >>> game = variant(tower, name="classic", rules=tower.CLASSIC)
            >>> game.resign(game.new(), 0)[1]
            (Resigned(seat=0), Won(seat=1), Ended(winner=1))
        """
        raise NotImplementedError

    def every_action(self, state: S) -> tuple[A, ...]:
        """List every action that can ever be legal, as an environment needs to number them.

        Args:
            state: A state of the game. The size of its table decides how many slots are listed.

        Returns:
            What the referee's ``every_action`` returns, and then every answer to every question.

        Raises:
            InvalidArgumentError: The variant is a wrapper of a game that has no referee.

        Example:
            >>> from dicegames import Seeded, crawl, variant
            >>> game = variant(crawl, name="even", rules=crawl.EVEN)
            >>> game.every_action(game.new(None, Seeded(7)))[-3:]
            (Flip(slot=29), Roll(), Eat())
        """
        raise NotImplementedError

    @property
    def memories(self) -> Mapping[str, Memory[object]]:
        """Each `Memory` of the house rules, by name."""
        return MappingProxyType(self._stack.memories if self._stack else {})

    @property
    def State(self) -> type[S]:  # noqa: N802 (it stands for a class, as in a game's module)
        """The class of its states."""
        return cast("type[S]", self._classes()[0])

    def Rules(self: _MakesStates[R], rules: object = None, /, **options: object) -> R:  # noqa: N802
        """Make rules for this variant. Only this method can set the options of house rules.

        Args:
            rules: The rules to start from, or ``None`` for the variant's default rules.
            **options: The values to change. Each is an option of the base game or of a house rule.

        Returns:
            An instance of the base game's ``Rules``, to pass to `new`.

        Raises:
            InvalidRulesError: An option is unknown, its value does not fit, or ``rules`` belong to
                another game.

        Example:
            >>> from dicegames import Option, tower, variant
            >>> class Fast(tower.Referee):
            ...     bonus = Option(1, low=0, high=5)
            ...
            ...     def walk(self, steps):
            ...         return super().walk(steps + self.bonus)
            >>> variant(tower, Fast, name="fast").Rules(players=3, bonus=2)
            Rules(players=3, extra=(('bonus', 2),))
        """
        game = cast("Variant[S, A, E]", self)
        given: Any = check_rules(rules, game._classes()[1])
        own, fields = game._own_options(), getattr(given, "__attrs_attrs__", ())
        seats = game._stack and game._stack.kit.seats
        fixed = ("extra", "players") if seats and len(seats) == 1 else ("extra",)
        known = [*(field.alias for field in fields if field.name not in fixed), *own]
        for name in options:
            if name not in known:
                guess = "".join(f" Did you mean {it}?" for it in get_close_matches(name, known, 1))
                raise InvalidRulesError(
                    f"{printable(game.name)} has no option {show(name)}. "
                    f"Its options are: {', '.join(known) or 'none'}.{guess}"
                )
        if seats and "players" in options:
            check_int("players", options["players"], seats[0], seats[-1], InvalidRulesError)
        if own:
            values = dict(given.extra)
            values |= {name: own[name]._checked(options.pop(name)) for name in own & options.keys()}
            options["extra"] = tuple(
                (name, value)
                for name, value in values.items()
                if name not in own or value != own[name].default
            )
        return cast("R", attrs.evolve(given, **options) if options else given)

    def _admitted(self, state: S) -> S:
        """Return a state with this game's mark. Raise if it is of another game."""
        raise NotImplementedError

    def _classes(self) -> tuple[type, object]:
        """Return the class of its states, and the rules that ``None`` stands for."""
        raise NotImplementedError

    def _refusal(self, state: S, action: object, legal: Legal) -> DiceGamesError:
        """Return the error for an action that is not among the legal ones."""
        raise NotImplementedError

    def _own_options(self) -> Mapping[str, Option[object]]:
        return self._stack.options if self._stack else {}


def versions_of(base: AnyGame | None) -> tuple[tuple[str, object], ...]:
    """Return the name and the version of a variant, and of each variant beneath it."""
    mark = base._mark if isinstance(base, Variant) else None
    return ((mark.name, mark.version), *mark.bases) if mark else ()


def new_token() -> bytes:
    """Return a random id. An object and its unpickled copies share it, and so can share a cache."""
    return SystemRandom().randbytes(16)
