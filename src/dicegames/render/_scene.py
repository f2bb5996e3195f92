"""What the text and the SVG pictures both need to know."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Generic

import attrs

from dicegames import (
    InvalidArgumentError,
    Memory,
    PerSeat,
    Roll,
    Rolled,
    Seeded,
    crawl,
    duel,
    tower,
)
from dicegames._frontend import (
    OwnState,
    Playable,
    PlayState,
    ask_referee,
    scores_of,
    spans,
    winners_of,
)
from dicegames.render._checks import S
from dicegames.render._language import Language

_LONGEST_PHRASE = 120
_MOST_NUMBERS = 10  # More answers than this are written as ranges: 0-29.
_HIGHEST_TALLY = 999
_TWO_DICE = range(2, 13)
_LONGEST_WAY = 200  # Two dice of 100 sides.


@attrs.frozen
class Scene(Generic[S]):
    """All that a picture may show."""

    has_seat_table: ClassVar[bool] = False  # Whether each PerSeat is a column of its own.

    view: S  # The state, without what the viewer may not know.
    game: Playable[S, object, object]  # The game, which may be a variant.
    language: Language
    names: Sequence[str]  # A short, printable one for each seat.
    events: Sequence[object]  # The events of the last move.
    throws: Sequence[str]  # A sentence for each throw among them.
    news: str  # A sentence for the last event that is not a throw or the end of the game, or "".
    subject: int  # The seat that the events are about, or else the seat to move.
    viewer: int | None  # The seat whose view it is, or None for a spectator.

    def say(self, key: str, /, **fields: object) -> str:
        return clipped(self.language.say(key, **fields))

    def piece(self, piece: str) -> str:
        return clipped(self.language.piece(piece))

    def is_due(self, seat: int) -> bool:
        return seat == self.view.to_move and not self.view.over

    def status(self, doing: str) -> str:
        """Say who has won, or else what the seat that is to move must do."""
        view = self.view
        if not view.over:
            doing = "question" if self.question() else doing
            return self.say(f"status.{doing}", who=self.names[view.to_move])
        if not (winners := [self.names[seat] for seat in winners_of(view)]):
            return self.say(f"status.{why_nobody_won(view)}")
        key = "status.won_together" if winners[1:] else "status.won"
        return self.say(key, who=self.language.listed(winners))

    def notes(self) -> list[str]:
        """Return the lines that every picture has below its table: the memories and the scores."""
        scores = scores_of(self.view)
        line = [self.language.scores(self.names, scores)] if scores else []
        return [*self.memories(), *line]

    def question(self) -> list[str]:
        """Return the prompt of the open question and a line with its answers, or nothing."""
        asked = getattr(self.view, "question", None)
        if asked is None:
            return []
        words = [self.language.answer(asked.name, each) for each in asked.answers]
        are_numbers = all(type(each) is int and each >= 0 for each in asked.answers)
        is_a_long_list = len(words) > _MOST_NUMBERS and words == list(map(str, asked.answers))
        answers = spans(asked.answers) if are_numbers and is_a_long_list else " / ".join(words)
        prompt = self.language.own(f"question.{asked.name}", asked.prompt)
        return [clipped(prompt), clipped(answers)]

    def labelled(self) -> list[tuple[str, Memory[object]]]:
        """Return each memory that has a label, after that label in the picture's language."""
        return [
            (self.language.own(f"memory.{name}", memory.label), memory)
            for name, memory in getattr(self.game, "memories", {}).items()
            if memory.label is not None
        ]

    def memories(self) -> list[str]:
        """Return each memory that has a label, with its value: "Gold 3", or "Bid 1 / ?" by seat."""
        shown = []
        for label, memory in self.labelled():
            if not isinstance(memory, PerSeat):
                shown.append(f"{label} {self.language.value(memory.of(self.view))}")
            elif not self.has_seat_table:
                entries = map(self.language.value, memory.of(self.view))
                shown.append(f"{label} {' / '.join(entries)}")
        return [*map(clipped, shown)]

    def faces(self) -> list[int]:
        return [face for event in self.events if isinstance(event, Rolled) for face in event.faces]

    def actions(self, view: S) -> Sequence[object]:
        """Return the legal actions. Return none during a question, or if they are secret."""
        try:
            return () if getattr(view, "question", None) else self.game.legal_actions(view)
        except InvalidArgumentError:
            return ()

    def slots(self, view: S) -> set[int]:
        """Return the slots of the cards or coins that the mover may take in a view."""
        actions = self.actions(view)
        return {action.slot for action in actions if isinstance(action, duel.Pick | crawl.Flip)}

    def numbered(self, filled: Iterable[int]) -> set[int]:
        """Return the slots that show their numbers. An open question may be about any of them."""
        return set(filled) if self.question() else self.slots(self.view)


class TowerScene(Scene[tower.State]):
    def whereabouts(self, seat: int) -> str:
        if seat in self.view.resigned:
            return self.say("picture.resigned")
        if seat in self.view.finished:
            return self.say("picture.place", place=self.view.finished.index(seat) + 1)
        return self.say("picture.cell", cell=self.view.cells[seat])

    def jumps(self) -> dict[int, int]:
        """Return the ladders and pits in force, as far as the viewer knows them."""
        try:
            jumps = ask_referee(self.game, self.view, "jumps_in_force")
        except InvalidArgumentError:  # They depend on a secret.
            jumps = None
        board = self.view.rules.board
        cells, pairs = range(board.size + 1), dict(board.jumps if jumps is None else jumps).items()
        return {start: end for start, end in pairs if start in cells and end in cells}

    def tokens_on(self, cell: int) -> list[int]:
        """Return the seats whose tokens stand on a cell. Those that have resigned are gone."""
        view = self.view
        return [
            seat for seat, at in enumerate(view.cells) if at == cell and seat not in view.resigned
        ]

    def walks(self) -> list[tuple[int, list[int]]]:
        """Return each seat that has just walked, with the cells of its way from the start on."""
        moves = [event for event in self.events if isinstance(event, tower.Moved)]
        return [(move.seat, [move.start, *move.path[:_LONGEST_WAY]]) for move in moves]

    def jumps_taken(self) -> set[tuple[int, int]]:
        jumps = [event for event in self.events if isinstance(event, tower.Climbed | tower.Fell)]
        return {(jump.start, jump.end) for jump in jumps}


class DuelScene(Scene[duel.State]):
    def columns(self) -> int:
        """Return how many cards lie in a row: 4 as on the usual table, more for a large deck."""
        return max(4, round(len(self.view.cards) ** 0.5))

    def doing(self) -> str:
        """Return the key of the status: the phase, or "move" in a turn that shows no totals."""
        phase = self.view.phase
        return "move" if phase is duel.Phase.TURN and not self.totals() else phase

    def totals(self) -> dict[int, list[int]]:
        """Return, by slot, the totals of the coming throw that reach its card."""
        if self.view.phase is not duel.Phase.TURN or Roll() not in self.actions(self.view):
            return {}
        # duel.target knows only the base game's count. If a house rule changes it, show no totals,
        # because they could be wrong.
        house_rules = getattr(self.game, "house_rules", ())
        if any(rule.count is not duel.Referee.count for rule in house_rules):
            return {}
        return _targets(self.view, self.view.to_move, _TWO_DICE)

    def took(self) -> duel.Took | None:
        """Return the event of the card that has just left the table, if one has."""
        gaps = [slot for slot, card in enumerate(self.view.cards) if not card]
        events = reversed(self.events)
        return next((it for it in events if isinstance(it, duel.Took) and it.slot in gaps), None)

    def count(self, took: duel.Took) -> dict[int, list[int]]:
        """Return, for each slot, the numbers that fell on it in the count that took a card.

        The result is empty if the card was not taken by a count of two dice.
        """
        total = next((sum(event.faces) for event in self.events if isinstance(event, Rolled)), 0)
        if total not in _TWO_DICE:
            return {}
        # Put the card back, to count again. With over=True, the table and the phase are not
        # checked.
        cards = [*self.view.cards]
        cards[took.slot] = took.card
        before = attrs.evolve(self.view, cards=tuple(cards), over=True, question=None)
        count = _targets(before, took.seat, range(1, total + 1))
        return count if total in count.get(took.slot, ()) else {}


class CrawlScene(Scene[crawl.State]):
    def size(self) -> int:
        """Return how many slots to draw: a full level's, so that the table keeps its size."""
        full = self.game.new(self.view.rules, Seeded(0)).face_down
        return max(full + self.view.face_down) + 1

    def found(self) -> dict[int, crawl.Coin]:
        """Return, by slot, the coins just flipped, unless a new level has covered them."""
        if any(isinstance(event, crawl.LevelBegan) for event in self.events):
            return {}
        return {event.slot: event.coin for event in self.events if isinstance(event, crawl.Flipped)}


class OwnScene(Scene[OwnState]):
    has_seat_table = True

    def title(self) -> str:
        return clipped(self.language.own(f"title.{self.game.name}", self.game.name))

    def table(self) -> list[list[str]]:
        """Return the headings, and a row for each seat with its entry of each `PerSeat`."""
        view, seats = self.view, range(self.view.seats)
        columns = [["", *self.names]]
        for label, memory in self.labelled():
            if isinstance(memory, PerSeat):
                columns.append([label, *map(self.language.value, memory.of(view))])
        gone = self.say("picture.resigned")
        columns.append(["", *(gone * (seat in view.resigned) for seat in seats)])
        return [[*map(clipped, row)] for row in zip(*columns, strict=True)]


def clipped(words: str, longest: int = _LONGEST_PHRASE) -> str:
    return words if len(words) <= longest else words[: longest - 1] + "…"


def tally(number: int) -> str:
    """Write a count that has no upper limit in at most four characters."""
    return str(number) if number <= _HIGHEST_TALLY else f"{_HIGHEST_TALLY}+"


def why_nobody_won(state: PlayState | None) -> str:
    if state and state.seats == 1 and scores_of(state):
        return "scored"
    ending = state.ending if isinstance(state, duel.State) else None
    return str(ending) if ending in (duel.Ending.DRAW, duel.Ending.BOTH_DEAD) else "nobody"


def _targets(view: duel.State, seat: int, totals: range) -> dict[int, list[int]]:
    view = attrs.evolve(view, variant=None)
    slots: dict[int, list[int]] = {}
    for total in totals:
        slots.setdefault(duel.target(view, total, seat), []).append(total)
    return slots
