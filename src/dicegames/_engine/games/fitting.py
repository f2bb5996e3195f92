"""The checks that house rules fit their game and each other, before any move is made."""

import inspect
from difflib import get_close_matches

from dicegames._core.errors import InvalidArgumentError
from dicegames._core.fields import title
from dicegames._core.questions import declaration_of
from dicegames._core.referee import Referee
from dicegames._engine.arguments import takes
from dicegames._engine.games.kit import Kit
from dicegames._engine.games.members import code_in, members, methods_of, noun_for, unused_helpers
from dicegames._engine.games.memory import Memory
from dicegames._engine.games.option import Option

NEAR = 0.8  # How similar a name must be to a method's, to count as a misspelling of it.
# The functions of a game, and the methods of a referee that do their work.
_OF_A_GAME = {"new": "set_up", "legal_actions": "actions", "step": "act", "view": "hide"}


def check_fit(rules: tuple[type, ...], plain: type, kit: Kit) -> None:
    """Raise `InvalidArgumentError` unless the rules can be stacked on the referee ``plain``."""
    for rule in rules:
        _check_class(rule, plain, rules)
    _check_names(rules, plain, kit)
    for rule in rules:
        _check_overrides(rule, plain, rules)


def check_secrets_kept(referee: type) -> None:
    """Raise if an open memory or question has replaced a secret one of the same name."""
    for kind in referee.__mro__:
        for name, member in vars(kind).items():
            if _secrecy(member) and _secrecy(inspect.getattr_static(referee, name)) is False:
                other = next(each for each in referee.__mro__ if name in vars(each))
                raise InvalidArgumentError(
                    f"{name} is a secret in {kind.__name__}, but {other.__name__} declares it "
                    "again for all seats to see. Repeat its secret=True or its seen_by. To have "
                    "both forms, let the subclass be the one with the secret."
                )


def _secrecy(member: object) -> bool | None:
    """Return whether a memory or a question is secret, or ``None`` for anything else."""
    if isinstance(member, Memory):
        return member._is_secret
    return declared.secret if (declared := declaration_of(member)) else None


def _check_class(rule: type, plain: type, rules: tuple[type, ...]) -> None:
    if not issubclass(rule, plain):
        others = [title(each) for each in rule.__mro__ if title(each).endswith(".Referee")]
        game = title(plain).removesuffix(".Referee")
        what = f"a house rule for {others[0].partition('.')[0]}" if others else "no house rule"
        raise InvalidArgumentError(
            f"{rule.__name__} is {what}. One for {game} is a subclass of {title(plain)}."
        )
    if rule is not plain and sum(issubclass(each, rule) for each in rules) > 1:
        raise InvalidArgumentError(
            f"The {noun_for(plain)} {rule.__name__} is given twice, or beside a subclass. Keep one."
        )
    if rule.__init__ is not Referee.__init__:
        raise InvalidArgumentError(
            f"The {noun_for(plain)} {rule.__name__} cannot have __init__, since a referee lives "
            "for one step. Declare a Memory or an Option, or override set_up."
        )


def _check_names(rules: tuple[type, ...], plain: type, kit: Kit) -> None:
    """Check that no house rule defines a name that the game or another house rule already uses."""
    first: dict[str, tuple[type, object]] = {}
    methods, free = methods_of(plain), unused_helpers(plain)
    own = members(plain, Referee) if kit.seats else {}  # A user's referee may be changed at will.
    for rule in rules:
        for name, member in members(rule, plain).items():
            other, rival = first.setdefault(name, (rule, member))
            # Look it up on the class, since a descriptor such as partialmethod is not callable
            # itself.
            is_a_method = callable(getattr(rule, name))
            old = own.get(name, ...)
            was_a_constant = name in own and not hasattr(old, "__get__")
            replaces = (
                (name in methods and is_a_method) or was_a_constant or type(old) is type(member)
            )
            taken = (hasattr(plain, name) and name not in free) or name in ("ply", "extra")
            # Rules that inherit a method from one class can share it through super().
            inherited = any(name in vars(each) for each in rule.__mro__ if issubclass(other, each))
            shared = inherited and is_a_method and callable(getattr(other, name))
            declares = isinstance(member, Memory | Option)
            if isinstance(old, Memory | Option) and not replaces:
                raise InvalidArgumentError(
                    f"{name} is declared in {plain.__name__} with {type(old).__name__}(...). To "
                    f"change its default, declare it in the same way in {rule.__name__}."
                )
            if (taken and not replaces) or (declares and hasattr(kit.rules, name)):
                fault = f"{title(plain).removesuffix('.Referee')} has taken that name"
            elif rival is not member and not shared:
                fault = f"{other.__name__} has taken that name"
            elif isinstance(member, Memory | Option) and member._name != name:
                fault = f"it is the very same as {member._name or 'one made outside a class'}"
            else:
                continue
            raise InvalidArgumentError(
                f"The {noun_for(plain)} {rule.__name__} cannot have {name}: {fault}. Rename it."
            )


def _check_overrides(rule: type, plain: type, rules: tuple[type, ...]) -> None:
    own, methods = members(rule, plain), methods_of(plain)
    if not own.keys() & {*methods, *members(plain, Referee)}:
        guesses = [
            f" Did you mean {guess} for {name}?"
            for name in own
            for guess in get_close_matches(name, methods, n=1)
        ]
        raise InvalidArgumentError(
            f"The {noun_for(plain)} {title(rule)} overrides nothing, so it would change nothing."
            f"{''.join(guesses[:1])} The methods of {title(plain)} are: {', '.join(methods)}."
        )
    everything = [pair for each in rules for pair in members(each, plain).items()]
    for name, member in own.items():
        is_plain = inspect.isfunction(member)
        if name[0] == "_" or not (is_plain or isinstance(member, staticmethod | classmethod)):
            continue
        if is_plain and name in methods and not _can_replace(member, getattr(plain, name)):
            raise InvalidArgumentError(
                f"The {noun_for(plain)} {rule.__name__} overrides {name}, so that method must "
                f"take the arguments of {title(plain)}.{name}. If it is a helper of your own, "
                "rename it."
            )
        others = code_in(each for other, each in everything if other != name)
        meant = None if hasattr(plain, name) else _misspelt(name, methods)
        if meant and not any(name in code.co_names for code in others):
            raise InvalidArgumentError(
                f"The {noun_for(plain)} {rule.__name__} has the method {name}, which nothing "
                f"calls. Did you mean {meant}? If not, start its name with an underscore."
            )


def _can_replace(override: object, method: object) -> bool:
    """Return whether some call fits both functions."""
    return any(takes(override, count) and takes(method, count) for count in range(1, 9))


def _misspelt(name: str, methods: list[str]) -> str | None:
    """Return the method of which a name is probably a misspelling."""
    if name in _OF_A_GAME:
        return _OF_A_GAME[name]
    # Two swapped letters make a short name less similar than NEAR.
    swaps = {name[:n] + name[n + 1] + name[n] + name[n + 2 :] for n in range(len(name) - 1)}
    near = get_close_matches(name.lower(), methods, n=1, cutoff=NEAR)
    return next(iter(near or sorted(swaps.intersection(methods))), None)
