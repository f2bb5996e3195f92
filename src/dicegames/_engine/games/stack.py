"""Combining house rules into one referee class, and checking that they can be combined."""

import inspect
from difflib import get_close_matches
from typing import NoReturn

from dicegames._core.errors import InvalidArgumentError
from dicegames._core.fields import CallError, annotations, title
from dicegames._core.questions import declaration_of
from dicegames._engine.builtin import BUILT_IN, BuiltIn
from dicegames._engine.games.members import code_in, members, methods_of, names_of
from dicegames._engine.games.memory import Memory
from dicegames._engine.games.mistakes import READ_ONLY, watchers
from dicegames._engine.games.option import Option

# A house rule that was written for an earlier release may use these names for something else. That
# is allowed, because the built-in referees do not use them.
ADDED_LATER = ("ask", "then", "question", "resign", "resigned")


def _read_only(name: str, attribute: property) -> property:
    """Give a property a setter whose error can name the rule that called it."""

    def refuse(referee: object, value: object) -> NoReturn:
        raise CallError(READ_ONLY, name)

    return attribute.setter(refuse)


def stack(base: BuiltIn, rules: tuple[type, ...]) -> type:
    """Combine house rules into a referee. The methods of the first are called first."""
    plain = base.rulebook.referee
    for rule in rules:
        _check_rule(base, rule, rules)
    _check_names(base, rules)
    _check_can_ask(plain, rules)
    properties = inspect.getmembers(plain, lambda member: isinstance(member, property))
    taken = {name for rule in rules for name in members(rule, plain)}
    read_only = {
        name: _read_only(name, attribute) for name, attribute in properties if name not in taken
    }
    try:
        stacked = type("Referee", (*rules, plain), read_only)
    except TypeError as error:
        raise InvalidArgumentError(
            f"The house rules {names_of(rules)} cannot be combined in this order: {error}"
        ) from None
    for name, watcher in watchers(stacked, rules, plain).items():
        setattr(stacked, name, watcher)
    return stacked


def _check_rule(base: BuiltIn, rule: type, rules: tuple[type, ...]) -> None:
    plain, game = base.rulebook.referee, base.game.name
    if not issubclass(rule, plain):
        others = [
            name for name, each in BUILT_IN.items() if issubclass(rule, each.rulebook.referee)
        ]
        what = f"a house rule for {others[0]}" if others else "no house rule"
        raise InvalidArgumentError(
            f"{rule.__name__} is {what}. One for {game} is a subclass of {game}.Referee."
        )
    if rule is not plain and sum(issubclass(each, rule) for each in rules) > 1:
        raise InvalidArgumentError(
            f"The house rule {rule.__name__} is given twice, or beside a subclass. Keep one."
        )
    if rule.__init__ is not plain.__init__:  # type: ignore[misc]
        raise InvalidArgumentError(
            f"The house rule {rule.__name__} cannot have __init__, since a referee lives for one "
            "step. Declare a Memory or an Option, or override set_up."
        )
    methods = methods_of(plain)
    if not members(rule, plain).keys() & methods:
        guesses = [
            f" Did you mean {guess} for {name}?"
            for name in members(rule, plain)
            for guess in get_close_matches(name, methods, n=1)
        ]
        raise InvalidArgumentError(
            f"The house rule {title(rule)} overrides nothing, so it would change nothing."
            f"{''.join(guesses[:1])} The methods of {game}.Referee are: {', '.join(methods)}."
        )


def _check_names(base: BuiltIn, rules: tuple[type, ...]) -> None:
    """Check that no house rule defines a name that the game or another house rule already uses."""
    plain, game = base.rulebook.referee, base.game
    first: dict[str, tuple[type, object]] = {}
    methods = methods_of(plain)
    for rule in rules:
        for name, member in members(rule, plain).items():
            other, rival = first.setdefault(name, (rule, member))
            declares = isinstance(member, Memory | Option)
            # Look it up on the class, since a descriptor such as partialmethod is not callable
            # itself.
            overrides = name in methods and callable(getattr(rule, name))
            taken = hasattr(plain, name) or name in annotations(game.State)
            taken &= name not in ADDED_LATER
            # Rules that inherit a method from one class can share it through super().
            inherited = any(name in vars(each) for each in rule.__mro__ if issubclass(other, each))
            both_methods = callable(getattr(rule, name)) and callable(getattr(other, name))
            if (taken and not overrides) or (declares and name in annotations(game.Rules)):
                fault = f"{game.name} has taken that name"
            elif rival is not member and not (inherited and both_methods):
                fault = f"{other.__name__} has taken that name"
            elif isinstance(member, Memory | Option) and member._name != name:
                fault = f"it is the very same as {member._name or 'one made outside a class'}"
            else:
                continue
            raise InvalidArgumentError(
                f"The house rule {rule.__name__} cannot have {name}: {fault}. Rename it."
            )


def _check_can_ask(plain: type, rules: tuple[type, ...]) -> None:
    """Check that no house rule redefines ``ask`` or ``then`` while one with a question calls it."""
    for rule in rules:
        own = members(rule, plain).values()
        used = {name for code in code_in(own) for name in code.co_names}
        for name in used & {"ask", "then"} if any(map(declaration_of, own)) else ():
            for other in rules:
                if name in members(other, plain):
                    raise InvalidArgumentError(
                        f"The house rule {other.__name__} cannot have {name}: {rule.__name__} "
                        f"needs the referee's own {name} for its questions. Rename it."
                    )
