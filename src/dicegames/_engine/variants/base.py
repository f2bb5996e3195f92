"""What all variants offer, whether house rules or functions made them."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Generic, Protocol, SupportsIndex, TypeVar, cast

import attrs

from dicegames._core.errors import InvalidArgumentError, InvalidRulesError, printable, show
from dicegames._core.guards import check_rules
from dicegames._core.protocols import A, E, Rng, S
from dicegames._core.rulebook import AnyRulebook
from dicegames._core.seeded import Seeded
from dicegames._core.values import BaseState
from dicegames._engine.builtin import built_in
from dicegames._engine.games import AnyGame, HoldsGame, check_is_game, resign
from dicegames._engine.variants.house import House
from dicegames._engine.variants.memory import Memory
from dicegames._engine.variants.option import Option, field_options

R = TypeVar("R")
R_co = TypeVar("R_co", covariant=True)


class _HasRules(Protocol[R_co]):
    @property
    def rules(self) -> R_co: ...


class _MakesStates(Protocol[R_co]):
    """Lets a type checker find the class of a variant's rules, through the class of its states."""

    def new(self) -> _HasRules[R_co]: ...


class Variant(HoldsGame, Generic[S, A, E]):
    """A `Game` that `variant` made. It has no ``odds``, as those of its base would be wrong.

    Attributes:
        base: The game that it was made from.
        name: Its name.
        merge: What `variant` was given for ``merge``.
    """

    __slots__ = ()

    base: AnyGame
    name: str
    merge: bool
    _defaults: object  # What variant was given for rules.
    _token: bytes  # Each call of variant gives a new one, since a rule may have been edited.

    def __repr__(self) -> str:
        return f"<variant {self.name!r} of {printable(self.base.name)}>"

    def new(self, rules: object = None, rng: Rng | None = None, **by_hand: object) -> S:
        """Return the first state. It takes the same arguments as the base's ``new``."""
        raise NotImplementedError

    def legal_actions(self, state: S) -> tuple[A, ...]:
        """Return the actions allowed now."""
        raise NotImplementedError

    def step(self, state: S, action: A, rng: Rng) -> tuple[S, tuple[E, ...]]:
        """Check the action, then return the next state and the events."""
        raise NotImplementedError

    def view(self, state: S, seat: int | None = None) -> S:
        """Return the state without what ``seat`` may not know."""
        raise NotImplementedError

    def resign(self, state: S, seat: SupportsIndex) -> tuple[S, tuple[E, ...]]:
        """Let a seat give up, and return the next state and the events. See ``tower.resign``."""
        after, events = resign(self.base, state, seat)
        return self._marked(after), events

    def _marked(self, state: S) -> S:
        """Note on a state that this variant made it."""
        if isinstance(state, BaseState):
            state.__dict__["_variant"] = self
        return state

    def every_action(self, state: S) -> tuple[A, ...]:
        """Return what the referee's ``every_action`` lists: the game's actions, then the rules'."""
        if self._rulebook is None:
            raise InvalidArgumentError(f"{show(self)} has no referee to list its actions.")
        return self._rulebook.every_action(state)

    @property
    def house_rules(self) -> tuple[type, ...]:
        """The house rules in force, with those of the base, in the order of their calls."""
        return self._rulebook.rules if isinstance(self._rulebook, House) else ()

    @property
    def memories(self) -> Mapping[str, Memory[object]]:
        """Each `Memory` of those rules, by name."""
        house = self._rulebook
        return MappingProxyType(house.memories if isinstance(house, House) else {})

    @property
    def State(self) -> type[S]:  # noqa: N802 (it stands for a class, as in a game's module)
        """The class of its states."""
        return cast("type[S]", state_class(self))

    def Rules(self: _MakesStates[R], rules: object = None, /, **options: object) -> R:  # noqa: N802
        """Return the given rules, or else the default ones, with these options set.

        The options may be those of the base game, and those of the house rules.

        Raises:
            InvalidRulesError: An option is unknown, or its value does not fit.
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
        """Return a first state, if only that can show the class of states or the default rules."""
        return None

    def _knows(self, state: S, action: A) -> bool:
        """Tell whether something is an action of the game, though no referee has listed it."""
        return False

    def _own_options(self) -> Mapping[str, Option[object]]:
        return self._rulebook.options if isinstance(self._rulebook, House) else {}


def rulebook_of(game: AnyGame) -> AnyRulebook | None:
    """Return the rulebook of a game, or the nearest one beneath it. A user's game has none."""
    if isinstance(game, Variant):
        return game._rulebook
    known = built_in(game)
    return known.rulebook if known else None


def is_wrapper(game: AnyGame) -> bool:
    """Tell whether a game is a variant that adds no house rule to those of its base."""
    return isinstance(game, Variant) and game._rulebook is rulebook_of(game.base)


def state_class(game: AnyGame) -> type:
    """Return the class of a game's states. A house rule may refuse the default rules."""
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
    """Return the game that lies beneath all variants."""
    return root_of(game.base) if isinstance(game, Variant) else game


def options(game: AnyGame) -> dict[str, Option[Any]]:
    """Map the name of each option of a game to its `Option`: the base game's, then the rules'.

    An option that is no bool, int or choice of strs, such as tower's ``board``, is left out.
    """
    check_is_game(game)
    own = game._own_options() if isinstance(game, Variant) else {}
    return {**field_options(default_rules(game)), **own}
