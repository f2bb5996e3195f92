"""`make_game`, and the rules and states that all games of one's own share."""

from typing import Annotated, Any, final

import attrs

from dicegames._core.errors import InvalidArgumentError, InvalidRulesError
from dicegames._core.extras import OwnOptions, own_options
from dicegames._core.fields import Range, check_int, must_be
from dicegames._core.integrations import Saved
from dicegames._core.limits import MAX_SEATS
from dicegames._core.messages import show
from dicegames._core.referee import Referee
from dicegames._core.reprs import rules_repr
from dicegames._core.states import BaseState, Count, check_rule_fields, state_fields
from dicegames._engine.games.base import Variant
from dicegames._engine.games.kit import Kit
from dicegames._engine.games.refereed import Refereed
from dicegames._engine.games.variant import Payoff, check_identity


@final
@attrs.frozen(kw_only=True, repr=False, cache_hash=True, field_transformer=check_rule_fields)
class Rules(Saved):
    """The options of a game of one's own. Its ``Rules(...)`` makes them.

    Attributes:
        players: The game has this many players.
        extra: This holds the options that the referee declares.
    """

    players: Annotated[int, Range(1, MAX_SEATS)]
    extra: OwnOptions = attrs.field(default=(), converter=own_options)

    __repr__ = rules_repr


@final
@attrs.frozen(kw_only=True, slots=False, repr=False, field_transformer=state_fields)
class State(BaseState):
    """A state of a game of one's own. The referee's memories are in ``extra``.

    Attributes:
        resigned: The seats that have resigned, in order.
    """

    rules: Rules
    resigned: tuple[Count, ...] = ()

    @property
    def seats(self) -> int:
        """How many seats there are."""
        return self.rules.players

    def _check(self) -> None:
        if not self.resigned:
            return
        if len({*self.resigned} & {*range(self.seats)}) < len(self.resigned):
            raise must_be("different seats of this game", self.resigned).under("resigned")
        if self.to_move in self.resigned and not (self.over or self.question):
            raise must_be("a seat that has not resigned", self.to_move).under("to_move")

    def _repr_svg_(self) -> str | None:
        # A state from a save has met no game yet, and there is no base game to draw it.
        return None if self._game is None else super()._repr_svg_()

    def _is_playing(self, seat: int) -> bool:
        return seat not in self.resigned


def _opening(rules: Rules, *, first: object = 0, **others: object) -> tuple[State, None]:
    for name in others:
        raise InvalidRulesError(f"new has no {show(name)}. For an option, pass game.Rules(...).")
    seat = check_int("first", first, 0, rules.players - 1, InvalidRulesError)
    return State(rules=rules, to_move=seat), None


def make_game(
    referee: type[Referee],
    *,
    name: str,
    seats: int | range = 2,
    version: int = 1,
    payoff: Payoff = "win",
) -> Variant[State, Any, Any]:
    """Make a game of your own from its referee.

    Args:
        referee: A subclass of `Referee` that overrides ``act``, and ``every_action`` or
            ``actions``. An action is a str, an int or a frozen attrs value. The game's house rules
            are subclasses of this class.
        name: A name that no built-in game has. Saves hold it.
        seats: The number of seats, from 1 to 8. A range gives the game the option ``players``,
            whose default is the lowest number.
        version: An int that you raise when the rules change, as in `variant`.
        payoff: What a player wants: ``"win"``, or ``"score"`` for the highest score.

    Returns:
        A game that every tool takes. Its ``new`` also takes ``first``, the seat that moves first.

    Raises:
        InvalidArgumentError: An argument is not valid, or the referee cannot be used: it lacks a
            method, misspells one, or uses a name that is taken.

    Example:
        >>> from dicegames import Referee, make_game, solve
        >>> class FirstSix(Referee):
        ...     def every_action(self):
        ...         return ["roll"]
        ...
        ...     def act(self, action):
        ...         if self.throw() == (6,):
        ...             self.win(self.seat)
        ...             self.end()
        ...         self.pass_turn()
        >>> game = make_game(FirstSix, name="first six")
        >>> [round(chance, 3) for chance in solve(game, game.new())]
        [0.545, 0.455]
    """
    version, payoff = check_identity(name, version, payoff)
    if not (isinstance(referee, type) and issubclass(referee, Referee)):
        raise InvalidArgumentError(f"referee must be a subclass of Referee, not {show(referee)}.")
    if referee._copy_from is not Referee._copy_from:
        raise InvalidArgumentError(
            f"{referee.__name__} is a house rule of a built-in game. Pass it to variant."
        )
    if not isinstance(seats, range):
        seats = range(number := check_int("seats", seats, 1, MAX_SEATS), number + 1)
    if not (seats and seats.step == 1 and seats[0] > 0 and seats[-1] <= MAX_SEATS):
        raise InvalidArgumentError(
            f"seats must be a range of numbers from 1 to {MAX_SEATS}, such as range(2, 5), not "
            f"{show(seats)}."
        )
    kit = Kit(referee, State, Rules(players=seats[0]), _opening, seats=seats)
    game: Refereed[State, object, object] = Refereed(kit, name, version=version, payoff=payoff)
    overrides = game._stack.overrides
    if not (overrides("act") and (overrides("every_action") or overrides("actions"))):
        raise InvalidArgumentError(
            f"{referee.__name__} needs the methods every_action, which lists the actions, and act, "
            "which carries one out."
        )
    return game
