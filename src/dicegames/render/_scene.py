"""What the text and the SVG pictures both need to know."""

from collections.abc import Sequence
from typing import Generic, TypeVar

import attrs

from dicegames import Game, GameState, Roll, Rolled, Seeded, crawl, duel, tower
from dicegames.render._language import Language

S = TypeVar("S", bound=GameState)
T = TypeVar("T")

_LONGEST_PHRASE = 120
_HIGHEST_TALLY = 999
_TWO_DICE = range(2, 13)
_LONGEST_WAY = 200  # Two dice of 100 sides.


@attrs.frozen(kw_only=True)
class Scene(Generic[S]):
    """All that a picture may show.

    Attributes:
        view: The state, without what the viewer may not know.
        game: The game that is played, which may be a variant.
        actions: Those that are legal in that game.
        language: The language of the picture.
        names: A short, printable name for each seat.
        events: Those of the last step.
        throws: A sentence for each throw among them.
        news: A sentence for what they came to, or nothing.
        subject: The seat that the last of them is about, or else the one that is due.
    """

    view: S
    game: Game[S, object, object]
    actions: Sequence[object]
    language: Language
    names: Sequence[str]
    events: Sequence[object]
    throws: Sequence[str]
    news: str
    subject: int

    def say(self, key: str, /, **fields: object) -> str:
        return clipped(self.language.say(key, **fields))

    def last(self, kind: type[T]) -> T | None:
        """Return the last event of a kind, if there is one."""
        return next((event for event in reversed(self.events) if isinstance(event, kind)), None)

    def is_due(self, seat: int) -> bool:
        return seat == self.view.to_move and not self.view.over

    def status(self, doing: str) -> str:
        """Say who has won, or else what the seat that is due is doing."""
        view = self.view
        if not view.over:
            return self.say(f"status.{doing}", who=self.names[view.to_move])
        if view.winner is None:
            return self.say(f"status.{why_nobody_won(view)}")
        return self.say("status.won", who=self.names[view.winner])


def clipped(words: str, longest: int = _LONGEST_PHRASE) -> str:
    return words if len(words) <= longest else words[: longest - 1] + "…"


def tally(number: int) -> str:
    """Write a count that the rules do not bound."""
    return str(number) if number <= _HIGHEST_TALLY else f"{_HIGHEST_TALLY}+"


def why_nobody_won(state: GameState | None) -> str:
    ending = state.ending if isinstance(state, duel.State) else None
    return str(ending) if ending in (duel.Ending.DRAW, duel.Ending.BOTH_DEAD) else "nobody"


def whereabouts(scene: Scene[tower.State], seat: int) -> str:
    view = scene.view
    if seat in view.finished:
        return scene.say("picture.place", place=view.finished.index(seat) + 1)
    return scene.say("picture.cell", cell=view.cells[seat])


def walks(scene: Scene[tower.State]) -> list[tuple[int, list[int]]]:
    """Return each seat that has just walked, with the cells of its way from the start on."""
    board = range(scene.view.rules.board.size + 1)
    ways = [
        (event.seat, [event.start, *event.path[:_LONGEST_WAY]])
        for event in scene.events
        if isinstance(event, tower.Moved)
    ]
    return [(seat, way) for seat, way in ways if all(cell in board for cell in way)]


def card_columns(view: duel.State) -> int:
    """Return how many cards lie in a row: 4 as on the usual table, more for a large deck."""
    return max(4, round(len(view.cards) ** 0.5))


def picks(scene: Scene[duel.State]) -> set[int]:
    return {action.slot for action in scene.actions if isinstance(action, duel.Pick)}


def totals_ahead(scene: Scene[duel.State]) -> dict[int, list[int]]:
    """Return, by slot, the totals of the coming throw that reach its card."""
    if scene.view.phase is not duel.Phase.TURN or Roll() not in scene.actions:
        return {}
    # duel.target knows the base game's count only, and no totals are better than wrong ones.
    if any(rule.count is not duel.Referee.count for rule in getattr(scene.game, "house_rules", ())):
        return {}
    return _targets(scene.view, scene.view.to_move, _TWO_DICE)


def card_taken(scene: Scene[duel.State]) -> duel.Took | None:
    """Return the event of the card that has just left the table, if one has."""
    took, cards = scene.last(duel.Took), scene.view.cards
    return took if took and took.slot in range(len(cards)) and not cards[took.slot] else None


def count_made(scene: Scene[duel.State]) -> dict[int, list[int]]:
    """Return, by slot, the numbers said in the count that has just reached a card."""
    took = card_taken(scene)
    throw = next((event for event in scene.events if isinstance(event, Rolled)), None)
    if not took or not throw or (total := sum(throw.faces)) not in _TWO_DICE:
        return {}
    # Put the card back to count again. A game that is over may have any table.
    cards = [*scene.view.cards]
    cards[took.slot] = took.card
    before = attrs.evolve(scene.view, cards=tuple(cards), over=True)
    count = _targets(before, took.seat, range(1, total + 1))
    return count if total in count.get(took.slot, ()) else {}


def _targets(view: duel.State, seat: int, totals: range) -> dict[int, list[int]]:
    slots: dict[int, list[int]] = {}
    for total in totals:
        slots.setdefault(duel.target(view, total, seat), []).append(total)
    return slots


def coin_slots(scene: Scene[crawl.State]) -> int:
    """Return how many slots to draw: those of a full level, so that the table keeps its size."""
    full = scene.game.new(scene.view.rules, Seeded(0)).face_down
    return max(full + scene.view.face_down) + 1


def free_coins(scene: Scene[crawl.State]) -> set[int]:
    return {action.slot for action in scene.actions if isinstance(action, crawl.Flip)}


def coins_found(scene: Scene[crawl.State]) -> dict[int, crawl.Coin]:
    """Return, by slot, the coins that were just flipped, unless a new level has covered them."""
    flips = [event for event in scene.events if isinstance(event, crawl.Flipped)]
    return {} if scene.last(crawl.LevelBegan) else {flip.slot: flip.coin for flip in flips}
