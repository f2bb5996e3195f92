"""Combining house rules into one referee class."""

import inspect
from typing import NoReturn

from dicegames._core.checksums import checksum, is_plain_data
from dicegames._core.errors import InvalidArgumentError
from dicegames._core.fields import CallError
from dicegames._core.marks import Mark, Pairs
from dicegames._core.questions import declaration_of
from dicegames._core.referee import Referee
from dicegames._engine.games.constants import Constants
from dicegames._engine.games.fitting import check_fit, check_secrets_kept
from dicegames._engine.games.kit import Kit
from dicegames._engine.games.members import members, names_of
from dicegames._engine.games.memory import Memory, PerSeat
from dicegames._engine.games.mistakes import READ_ONLY, watched
from dicegames._engine.games.option import Option


class Stack:
    """A game's referee under some house rules, and what they declare.

    Attributes:
        rules: The classes that a user wrote, in the order in which they are called. In a game of
            one's own, its referee is the last.
        beneath: The library's own referee, which they are all based on.
        referee: The class that combines them.
        hides: Whether one of them overrides ``hide``.
        has_plain_actions: Whether the library's own ``actions`` lists the legal actions.
        has_secrets: Whether one of them declares a secret memory or question.
        constants: Their class attributes, which no move may change.
    """

    def __init__(self, kit: Kit, house_rules: tuple[type, ...]) -> None:
        self.kit = kit
        # Each class that a user wrote, and the referee that it changes.
        layers = [(rule, kit.referee) for rule in house_rules]
        self.beneath = Referee if kit.seats else kit.referee
        if kit.seats:
            check_fit((kit.referee,), Referee, kit)
            layers.append((kit.referee, Referee))
        check_fit(house_rules, kit.referee, kit)
        self.rules = tuple(rule for rule, _ in layers)
        self.referee = self._combined(layers) if layers else kit.referee
        check_secrets_kept(self.referee)

        names = [name for rule, plain in layers for name in members(rule, plain)]
        own = {name: inspect.getattr_static(self.referee, name) for name in names}
        self.memories = {name: each for name, each in own.items() if isinstance(each, Memory)}
        self.options = {name: each for name, each in own.items() if isinstance(each, Option)}
        self.questions = {name: it for name, each in own.items() if (it := declaration_of(each))}
        self.per_seat = {n: each for n, each in self.memories.items() if isinstance(each, PerSeat)}
        self.secrets = {name: each for name, each in self.memories.items() if each._is_secret}
        self.hides = self.overrides("hide")
        self.has_plain_actions = not (kit.seats or self.overrides("actions"))
        self.asks_in_secret = any(it.secret for it in self.questions.values())
        self.has_secrets = bool(self.secrets) or self.asks_in_secret
        self.constants = Constants(self.referee, self.beneath)

    def overrides(self, name: str) -> bool:
        """Return whether a user's class replaces one of the library's methods."""
        return getattr(self.referee, name, None) is not getattr(self.beneath, name, None)

    def mark(self, name: str, version: int, bases: Pairs) -> Mark:
        """Return the mark of a game that has these rules."""
        defaults = {name: each.default for name, each in self.memories.items()}
        plain = {name: each for name, each in defaults.items() if is_plain_data(each)}
        return Mark(
            name=name,
            version=version,
            bases=bases,
            memories=tuple(pair for pair in plain.items() if pair[0] not in self.per_seat),
            per_seat=tuple(pair for pair in plain.items() if pair[0] in self.per_seat),
            options=tuple((name, it._stored(it.default)) for name, it in self.options.items()),
            checksums=tuple((n, checksum(each)) for n, each in defaults.items() if n not in plain),
            secrets=tuple(self.secrets),
            hides=self.hides,
        )

    def _combined(self, layers: list[tuple[type, type[Referee]]]) -> type[Referee]:
        taken = {name for rule in self.rules for name in members(rule, self.beneath)}
        properties = inspect.getmembers(self.beneath, lambda each: isinstance(each, property))
        read_only = {name: _read_only(name, it) for name, it in properties if name not in taken}
        try:
            return type(
                "Referee", (*(watched(*layer) for layer in layers), self.beneath), read_only
            )
        except TypeError as error:
            raise InvalidArgumentError(
                f"The house rules {names_of(self.rules)} cannot be combined in this order: {error}"
            ) from None


def _read_only(name: str, attribute: property) -> property:
    """Give a property a setter whose error can name the rule that called it."""

    def refuse(referee: object, value: object) -> NoReturn:
        raise CallError(READ_ONLY, name)

    return attribute.setter(refuse)
