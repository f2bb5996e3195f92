"""Exact odds for duel, by recursion over the cards that are left.

To learn what a card does and which card a count reaches, it runs the referee on a small table and
caches the result. Only the comparison of two dice, for first move and in the showdown, repeats a
rule of the referee. The tests compare all of it with ``step``.
"""

from collections import Counter
from functools import lru_cache
from itertools import product, starmap
from operator import attrgetter, gt, lt
from typing import NamedTuple

from dicegames._core.best import best, certain
from dicegames._core.copying import opened
from dicegames._core.enums import is_own
from dicegames._core.errors import LimitError
from dicegames._core.guards import check_for_odds
from dicegames._core.unchecked import build_unchecked, evolve_unchecked
from dicegames.duel._events import Action
from dicegames.duel._referee import Referee
from dicegames.duel._rules import Card, Rules
from dicegames.duel._state import Phase, Player, State

MAX_POSITIONS = 200_000

_Odds = tuple[float, ...]
_Cards = tuple[Card, ...]
_Holdings = tuple[int, int, bool, bool]  # A player's life, shields, key and door.
_holdings = attrgetter("life", "shields", "has_key", "has_door")
_FACES = range(1, 7)
_TOTALS = Counter(map(sum, product(_FACES, repeat=2)))  # The number of ways to throw each total.
_KNOWN = frozenset([*Card, None])
_ANY_STATE = State(rules=Rules(), cards=(), players=(Player(life=1), Player(life=1)))


class _Turn(NamedTuple):
    """Everything that the odds depend on, except the cards on the table."""

    seat: int
    picks: bool  # Whether a book lets the seat pick, in place of a count.
    red: _Holdings
    blue: _Holdings


def odds(state: State) -> tuple[float, ...]:
    """Calculate each player's exact chance to win under best play.

    Args:
        state: A state or a view of the game.

    Returns:
        Red's chance and blue's chance. 1 minus their sum is the chance that nobody wins.

    Raises:
        LimitError: The table leads to more than 200,000 positions or has a card of your own, or
            only a house rule can lead to this state.
        InvalidArgumentError: ``state`` is not a state of duel.

    Example:
        >>> from dicegames import Seeded, duel
        >>> [round(chance, 3) for chance in duel.odds(duel.new(None, Seeded(7)))]
        [0.422, 0.261]
    """
    check_for_odds(state, State)
    if state.over:
        return certain(2, state.winner)
    if not _KNOWN.issuperset(state.cards):
        raise LimitError(
            f"duel.odds cannot know what the card {next(filter(is_own, state.cards))!r} does. "
            "Use solve with the variant, or simulate for an estimate."
        )
    if state.phase is Phase.SHOWDOWN:
        return _contest(state.to_move, state.pending)
    if state.phase is not Phase.LOT:
        return _solve(state, state.to_move)[0]
    red_first, blue_first = _contest(state.to_move, state.pending)
    # After a tie they roll again, and each is equally likely to move first.
    red_first += (1 - red_first - blue_first) / 2
    return tuple(
        red_first * after_red + (1 - red_first) * after_blue
        for after_red, after_blue in zip(_solve(state, 0)[0], _solve(state, 1)[0], strict=True)
    )


def best_action(state: State, actions: tuple[Action, ...]) -> Action:
    """Return what ``advice`` puts first, with one search for all the picks."""
    if state.phase is not Phase.BOOK:
        return actions[0]
    odds(state)  # This raises for a state that cannot be solved.
    return actions[_solve(state, state.to_move)[1]]


def _contest(seat: int, pending: int | None) -> _Odds:
    """Return each seat's chance to throw the higher die, when ``seat`` throws next."""
    throws = list(product(_FACES, _FACES if pending is None else [pending]))
    mine, theirs = (sum(starmap(beats, throws)) / len(throws) for beats in (gt, lt))
    return (theirs, mine) if seat else (mine, theirs)


def _solve(state: State, seat: int) -> tuple[_Odds, int]:
    """Return the odds when a seat is to take a card, and which of its actions is best."""
    # A count skips empty slots, and a potion acts as a skull. Removing both differences lets many
    # tables share one cached result.
    cards = tuple(Card.SKULL if card is Card.POTION else card for card in state.cards if card)
    turn = _Turn(seat, state.phase is Phase.BOOK, *map(_holdings, state.players))
    return _search(state.rules, turn, cards)


@lru_cache(maxsize=4096)
def _search(rules: Rules, turn: _Turn, cards: _Cards) -> tuple[_Odds, int]:
    return _Search(rules).choose(turn, cards)


class _Search:
    """One recursion, which remembers each position that it meets."""

    def __init__(self, rules: Rules) -> None:
        self.sequels = _sequels(rules)
        self.known: dict[tuple[_Turn, _Cards], _Odds] = {}

    def choose(self, turn: _Turn, cards: _Cards) -> tuple[_Odds, int]:
        if turn.picks:
            picks = [self.take(turn, cards, slot) for slot in range(len(cards))]
            choice = best(turn.seat, picks)
            return picks[choice], choice
        red = blue = 0.0
        for slot, chance in reach(turn.seat, len(cards)):
            red_wins, blue_wins = self.take(turn, cards, slot)
            red, blue = red + chance * red_wins, blue + chance * blue_wins
        return (red, blue), 0

    def take(self, turn: _Turn, cards: _Cards, slot: int) -> _Odds:
        sequel = self.sequels[turn, cards[slot], len(cards) > 1]
        if not isinstance(sequel, _Turn):
            return sequel
        position = sequel, cards[:slot] + cards[slot + 1 :]
        result = self.known.get(position)
        if result is None:
            if len(self.known) > MAX_POSITIONS:
                raise LimitError(
                    f"This table leads to more than {MAX_POSITIONS:,} positions, too many to "
                    "work out exactly. Use simulate for an estimate."
                )
            result = self.known[position] = self.choose(*position)[0]
        return result


class _Sequels(dict[tuple[_Turn, Card, bool], _Turn | _Odds]):
    """A cache of what follows when a card is taken: the next `_Turn`, or the final odds.

    The key is the turn, the card, and whether other cards are left on the table.
    """

    MAX_ENTRIES = 16_384

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def __missing__(self, key: tuple[_Turn, Card, bool]) -> _Turn | _Odds:
        turn, card, others_left = key
        referee = _referee(
            rules=self.rules,
            to_move=turn.seat,
            cards=(card, Card.SKULL) if others_left else (card,),
            players=(_player(*turn.red), _player(*turn.blue)),
        )
        referee.take(0)
        referee.settle()
        if referee.over:
            sequel: _Turn | _Odds = certain(2, referee.winner)
        elif referee.phase is Phase.SHOWDOWN:
            sequel = _contest(referee.to_move, None)
        else:
            picks = referee.phase is Phase.BOOK
            sequel = _Turn(referee.to_move, picks, *map(_holdings, referee.players))
        if len(self) > self.MAX_ENTRIES:
            self.clear()
        self[key] = sequel
        return sequel


_sequels = lru_cache(maxsize=8)(_Sequels)


@lru_cache(maxsize=256)
def reach(seat: int, left: int, total: int | None = None) -> tuple[tuple[int, float], ...]:
    """Return each slot that a seat's count can reach on a table of ``left`` cards, and its chance.

    The table has no gaps. The seat counts to ``total`` or, if that is ``None``, to a throw of two
    dice.
    """
    referee = _referee(to_move=seat, cards=(Card.SKULL,) * left)
    ways: Counter[int] = Counter()
    for each, throws in (_TOTALS if total is None else {total: 1}).items():
        ways[referee.count(each)] += throws
    return tuple((slot, throws / ways.total()) for slot, throws in ways.items())


def _referee(**fields: object) -> Referee:
    return opened(Referee, evolve_unchecked(_ANY_STATE, **fields), told=[])


def _player(life: int, shields: int, has_key: bool, has_door: bool) -> Player:
    fields = {"life": life, "shields": shields, "has_key": has_key, "has_door": has_door}
    return build_unchecked(Player, {**fields, "taken": ()})
