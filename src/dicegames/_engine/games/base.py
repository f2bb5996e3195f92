"""What all variants offer, whether house rules or functions made them."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Generic, Protocol, SupportsIndex, TypeVar, cast

import attrs

from dicegames._core.errors import InvalidArgumentError, InvalidRulesError
from dicegames._core.guards import check_rules
from dicegames._core.messages import printable, show
from dicegames._core.protocols import A, E, Rng, S
from dicegames._core.reprs import PrintsItsRepr
from dicegames._core.rulebook import AnyRulebook
from dicegames._core.seeded import Seeded
from dicegames._core.states import BaseState
from dicegames._engine.arguments import AnyGame, check_is_game, resign
from dicegames._engine.builtin import built_in
from dicegames._engine.games.house import House
from dicegames._engine.games.memory import Memory
from dicegames._engine.games.option import Option, field_options

R = TypeVar("R")
R_co = TypeVar("R_co", covariant=True)


class _HasRules(Protocol[R_co]):
    @property
    def rules(self) -> R_co: ...


class _MakesStates(Protocol[R_co]):
    """Lets a type checker find the class of a variant's rules, through the class of its states."""

    def new(self) -> _HasRules[R_co]: ...


class Variant(PrintsItsRepr, Generic[S, A, E]):
    """A `Game` that `variant` made. Do not call this class yourself.

    It has no ``odds``, because those of its base would be wrong. Use `solve`.

    Attributes:
        base: The game that it was made from.
        name: Its name.
        merge: The value of ``merge`` that `variant` was given.
    """

    __slots__ = ()

    base: AnyGame
    name: str
    merge: bool
    _defaults: object  # What variant was given for rules.
    # Identifies it in caches. Each call of variant gives a new one, since a rule may have been
    # edited.
    _token: bytes

    def __repr__(self) -> str:
        return f"<variant {self.name!r} of {printable(self.base.name)}>"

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
            InvalidRulesError: The state has options, memories or a question that this variant does
                not know, or a house rule made a mistake.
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
            ...     trap = Memory(0)
            ...
            ...     def set_up(self):
            ...         self.trap = self.roll(99)
            ...
            ...     def hide(self, seat):
            ...         self.trap = 0
            >>> game = variant(tower, HiddenTrap, name="hidden trap")
            >>> state = game.new(None, Seeded(7))
            >>> HiddenTrap.trap.of(state), HiddenTrap.trap.of(game.view(state, 0))
            (74, 0)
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
        after, events = resign(self.base, state, seat)
        return self._marked(after), events

    def _marked(self, state: S) -> S:
        """Store this variant on a state, so that a notebook draws it with the variant's view."""
        if isinstance(state, BaseState):
            state.__dict__["_variant"] = self
        return state

    def every_action(self, state: S) -> tuple[A, ...]:
        """List every action that can ever be legal, as an environment needs to number them.

        Args:
            state: A state of the game. The size of its table decides how many slots are listed.

        Returns:
            What the referee's ``every_action`` returns, and then every answer to every question.

        Raises:
            InvalidArgumentError: The variant is not based on a built-in game, and so has no
                referee.

        Example:
            >>> from dicegames import Seeded, crawl, variant
            >>> game = variant(crawl, name="even", rules=crawl.EVEN)
            >>> game.every_action(game.new(None, Seeded(7)))[-3:]
            (Flip(slot=29), Roll(), Eat())
        """
        if self._rulebook is None:
            raise InvalidArgumentError(f"{show(self)} has no referee to list its actions.")
        return self._rulebook.every_action(state)

    @property
    def house_rules(self) -> tuple[type, ...]:
        """The house rules, with those of the base, in the order in which they are called."""
        return self._rulebook.rules if isinstance(self._rulebook, House) else ()

    @property
    def memories(self) -> Mapping[str, Memory[object]]:
        """Each `Memory` of the house rules, by name."""
        house = self._rulebook
        return MappingProxyType(house.memories if isinstance(house, House) else {})

    @property
    def State(self) -> type[S]:  # noqa: N802 (it stands for a class, as in a game's module)
        """The class of its states."""
        return cast("type[S]", state_class(self))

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
        game = cast("Variant[Any, Any, Any]", self)
        given: Any = check_rules(rules, default_rules(game))
        own, fields = game._own_options(), getattr(given, "__attrs_attrs__", ())
        known = [*(field.alias for field in fields if field.name != "extra"), *own]
        for name in options:
            if name not in known:
                raise InvalidRulesError(
                    f"{printable(game.name)} has no option {show(name)}. "
                    f"Its options are: {', '.join(known) or 'none'}."
                )
        if own:
            values = dict(given.extra)
            values |= {name: own[name]._checked(options.pop(name)) for name in own & options.keys()}
            options["extra"] = tuple(
                (name, value)
                for name, value in values.items()
                if name not in own or value != own[name].default
            )
        return cast("R", attrs.evolve(given, **options) if options else given)

    @property
    def _rulebook(self) -> AnyRulebook | None:
        return rulebook_of(self.base)

    def _sample(self) -> S | None:
        """Return a first state if ``new`` is replaced, and otherwise ``None``.

        A replaced ``new`` may have other states and default rules than the base, and only calling
        it can show them.
        """
        return None

    def _knows(self, state: S, action: A) -> bool:
        """Return whether a value that no referee lists is still an action of this game."""
        return False

    def _own_options(self) -> Mapping[str, Option[object]]:
        return self._rulebook.options if isinstance(self._rulebook, House) else {}


def rulebook_of(game: AnyGame) -> AnyRulebook | None:
    """Return the rulebook of a game, or else of its nearest base. A user's game has none."""
    if isinstance(game, Variant):
        return game._rulebook
    known = built_in(game)
    return known.rulebook if known else None


def is_wrapper(game: AnyGame) -> bool:
    """Return whether a game is a variant that adds no house rule to those of its base."""
    return isinstance(game, Variant) and game._rulebook is rulebook_of(game.base)


def state_class(game: AnyGame) -> type:
    """Return the class of a game's states.

    It calls ``new`` only if it must, because a house rule may raise for the default rules.
    """
    if isinstance(game, Variant):
        sample = game._sample()
        return state_class(game.base) if sample is None else type(sample)
    known = built_in(game)
    return known.rulebook.state if known else type(game.new(None, Seeded(0)))


def default_rules(game: AnyGame) -> Any:
    """Return the rules that ``None`` stands for, whether or not a house rule accepts them."""
    if isinstance(game, Variant):
        if game._defaults is not None:
            return game._defaults
        sample = game._sample()
        return default_rules(game.base) if sample is None else sample.rules
    known = built_in(game)
    return known.game.Rules() if known else game.new(None, Seeded(0)).rules


def root_of(game: AnyGame) -> AnyGame:
    """Return the game that a variant is based on, through any number of variants."""
    return root_of(game.base) if isinstance(game, Variant) else game


def options(game: AnyGame) -> dict[str, Option[Any]]:
    """Describe the options of a game, for example to build a form for them.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.

    Returns:
        A dict from each option's name to its `Option`. Those of the base game come before those of
        the house rules. An option of the base that is not a bool, an int or a choice of strs, such
        as tower's ``board``, is left out.

    Raises:
        InvalidArgumentError: ``game`` is not a game.

    Example:
        >>> from dicegames import options, tower
        >>> players = options(tower)["players"]
        >>> players.default, players.low, players.high
        (2, 2, 4)
    """
    check_is_game(game)
    own = game._own_options() if isinstance(game, Variant) else {}
    defaults = default_rules(game)
    own = {name: option._defaulting_to(option.of(defaults)) for name, option in own.items()}
    return {**field_options(defaults), **own}
