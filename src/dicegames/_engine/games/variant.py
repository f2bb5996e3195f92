"""`variant`, which checks what it is given and picks the kind of variant to make."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar, overload

from dicegames._core.errors import InvalidArgumentError
from dicegames._core.fields import check_int, converter
from dicegames._core.guards import check_rules
from dicegames._core.messages import show
from dicegames._core.protocols import A, E, Playable, Rng, S
from dicegames._core.referee import Referee
from dicegames._engine.arguments import AnyGame, check_is_game
from dicegames._engine.games.base import Variant
from dicegames._engine.games.lookup import default_rules, refereed_of
from dicegames._engine.games.members import names_of
from dicegames._engine.games.refereed import Refereed
from dicegames._engine.games.wrapped import Wrapped, replaces_a_function

Payoff = Literal["win", "score"]
_BUILT_IN = "tower", "duel", "crawl"

A2 = TypeVar("A2")
E2 = TypeVar("E2")
_Function = Callable[..., Any]


@overload
def variant(
    base: Playable[S, A, E],
    *,
    name: str,
    new: Callable[..., S] | None = None,
    legal_actions: Callable[[S], tuple[A, ...]] | None = None,
    step: None = None,
    view: Callable[[S, int | None], S] | None = None,
    merge: bool = False,
    rules: object = None,
    version: int = 1,
    payoff: Payoff | None = None,
) -> Variant[S, A, E]: ...
@overload
def variant(
    base: Playable[S, A, E],
    *,
    name: str,
    new: Callable[..., S] | None = None,
    legal_actions: Callable[[S], tuple[A2, ...]] | None = None,
    step: Callable[[S, A2, Rng], tuple[S, tuple[E2, ...]]],
    view: Callable[[S, int | None], S] | None = None,
    merge: bool = False,
    rules: object = None,
    version: int = 1,
    payoff: Payoff | None = None,
) -> Variant[S, A2, E2]: ...
@overload
def variant(
    base: Playable[S, A, E],
    *house_rules: type[Referee],
    name: str,
    merge: bool = False,
    rules: object = None,
    version: int = 1,
    payoff: Payoff | None = None,
) -> Variant[S, Any, Any]: ...
def variant(
    base: AnyGame,
    *house_rules: type,
    name: str,
    new: _Function | None = None,
    legal_actions: _Function | None = None,
    step: _Function | None = None,
    view: _Function | None = None,
    merge: bool = False,
    rules: object = None,
    version: int = 1,
    payoff: Payoff | None = None,
) -> AnyGame:
    """Make a new game from another, with house rules or with some of its functions replaced.

    One call cannot take both house rules and functions. Make the variant with the house rules
    first, and pass it as the base of a second call.

    Args:
        base: The game to start from, which may be a variant.
        *house_rules: Subclasses of the game's ``Referee``. The methods of the first are called
            first, and ``super()`` leads to the next. So list a rule that prevents something before
            a rule that reacts to it. The base's own house rules come last.
        name: A name that neither the base nor a built-in game has. A saved record holds it.
        new: A replacement, called as ``new(rules, rng)``.
        legal_actions: A replacement, called as ``legal_actions(state)``. The variant's ``step``
            then raises for any action that is not listed, so you need not replace it too.
        step: A replacement, called as ``step(state, action, rng)``.
        view: A replacement, called as ``view(state, seat)``.
        merge: Your promise that no function of this wrapper reads duel's ``taken``, or treats one
            slot of crawl differently from another. `solve` then has far fewer states. House rules
            need no promise.
        rules: The default rules, which ``new(None, rng)`` and ``Rules()`` start from. With
            ``None``, they are those of the base.
        version: An int that you raise when the rules change. Saves hold it, and `loads` picks the
            variant by its name and its version.
        payoff: What a player wants: ``"win"``, or ``"score"`` for the highest score. With ``None``,
            it is that of the base.

    Returns:
        A `Variant`. It can be pickled if its house rules or functions can.

    Raises:
        InvalidArgumentError: The name is taken, or a house rule cannot be used: it belongs to
            another game, overrides nothing, misspells an override, defines ``__init__``, uses a
            name that is taken, or is given together with a function.
        InvalidRulesError: ``rules`` are not those of the base's game.

    Example:
        >>> from dicegames import Dice, Roll, tower, variant
        >>> class DoubleSpeed(tower.Referee):
        ...     def walk(self, steps):
        ...         return super().walk(2 * steps)
        >>> game = variant(tower, DoubleSpeed, name="double speed")
        >>> state, _ = game.step(game.new(), Roll(), Dice(4))
        >>> state.cells
        (9, 1)
    """
    check_is_game(base, "base")
    payoff = getattr(base, "payoff", "win") if payoff is None else payoff
    version, payoff = check_identity(name, version, payoff, base.name)
    merge = converter("merge", bool, InvalidArgumentError)(merge)
    if rules is None:
        rules = base._defaults if isinstance(base, Variant) else None
    elif refereed_of(base):
        check_rules(rules, default_rules(base))
    functions = {"new": new, "legal_actions": legal_actions, "step": step, "view": view}
    for part, function in functions.items():
        if function is not None and not callable(function):
            raise InvalidArgumentError(f"{part} must be a function or None, not {show(function)}.")
    if not house_rules:
        return Wrapped(base, name, version, payoff, merge, rules, new, legal_actions, step, view)
    for rule in house_rules:
        if not isinstance(rule, type):
            raise InvalidArgumentError(
                f"A house rule must be a subclass of a game's Referee, not {show(rule)}."
            )
    if (beneath := refereed_of(base)) is None:
        fault = f"{show(base.name)} has no referee. To give it one, use make_game"
    elif given := [part for part in functions if functions[part]]:
        fault = (
            f"they cannot go with {given[0]}=, as one side would be lost. To wrap them, make "
            "a second variant with this one as its base"
        )
    elif replaces_a_function(base):
        fault = (
            f"{show(base.name)} replaces functions, which they would never call. Put the house "
            "rules beneath it"
        )
    else:
        stacked = (*house_rules, *beneath.house_rules)
        return Refereed(beneath._kit, name, base, stacked, version, payoff, merge, rules)
    raise InvalidArgumentError(f"The house rules {names_of(house_rules)} cannot be used: {fault}.")


def check_identity(
    name: object, version: object, payoff: object, *taken: str
) -> tuple[int, Payoff]:
    """Check the arguments that `variant` and `make_game` share."""
    if not isinstance(name, str) or not name or name in (*_BUILT_IN, *taken):
        raise InvalidArgumentError(
            f"name must be a str that no built-in game or the base has, not {show(name)}: "
            "saved records tell games apart by it."
        )
    check_payoff = converter("payoff", Payoff, InvalidArgumentError)
    return check_int("version", version, 1, 2**31), check_payoff(payoff)
