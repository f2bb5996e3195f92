"""A game between one person and bots, and all that the page can do to it."""

from collections.abc import Callable, Sequence
from typing import Any

import attrs

from dicegames import (
    DiceGamesError,
    GameState,
    GameWithOdds,
    IllegalActionError,
    Move,
    Record,
    Roll,
    Seeded,
    Verdict,
    Won,
    bots,
    crawl,
    duel,
    loads,
    review,
    tower,
)

PERSON = 0  # The person's seat.
JUDGED_AT_ONCE = 4

AnyMove = Move[Any, object, object]
AnyRecord = Record[Any, object, object]
AnyVerdict = Verdict[Any, object, object]


@attrs.frozen
class Setup:
    """A game with its options, the actions that have a button, and that of a card or coin."""

    game: GameWithOdds[Any, Any, object]
    rules: object = None
    buttons: Sequence[object] = (Roll(),)
    on_slot: Callable[[int], object] | None = None


CRAWL = Setup(crawl, buttons=(Roll(), crawl.Eat()), on_slot=crawl.Flip)
SETUPS = {
    "tower": Setup(tower, tower.Rules(play_on=True)),
    "tower-four": Setup(tower, tower.Rules(players=4, play_on=True)),
    "duel": Setup(duel, on_slot=duel.Pick),
    "crawl": CRAWL,
    "crawl-even": attrs.evolve(CRAWL, rules=crawl.EVEN),
    "crawl-scattered": attrs.evolve(CRAWL, rules=crawl.Rules(layout="chaotic")),
}


def wins(move: AnyMove) -> bool:
    return any(isinstance(event, Won) for event in move.events)


class Table:
    def __init__(self, name: str, seed: str) -> None:
        self.name, self.seed, self.setup = name, seed, SETUPS[name]
        self.game = self.setup.game
        try:
            self.rng = Seeded(int(seed))
        except ValueError:
            self.rng = Seeded(seed)
        self.record = Record(self.game, self.game.new(self.setup.rules, self.rng))
        self.verdicts: list[AnyVerdict] = []
        self.playing_on = False
        self.refusal: str | None = None

    def resume(self, save: str, playing_on: bool) -> bool:
        """Take up a saved record. Return false if it is broken, or not of this table and seed."""
        try:
            saved: AnyRecord = loads(save, Record)
            replayed = self.replay(self.record.start, saved.moves)
        except DiceGamesError:
            return False
        if replayed == saved:
            self.record, self.playing_on = saved, playing_on
        return replayed == saved

    def replay(self, start: GameState, moves: Sequence[AnyMove]) -> AnyRecord:
        """Make moves again. Seeded dice roll as they did."""
        record = Record(self.game, start)
        for move in moves:
            record = record.step(move.action, self.rng)
        return record

    @property
    def halted(self) -> bool:
        """Whether the game is over, or won and the person has not asked to play on for places."""
        state = self.record.state
        return bool(state.over or (state.winner is not None and not self.playing_on))

    def submit(self, text: str, ply: int) -> None:
        if not self.halted:
            try:
                self.record = self.record.submit(text, self.rng, seat=PERSON, ply=ply)
                self.refusal = None
            except IllegalActionError as error:
                self.refusal = error.reason

    def choose(self, slot: int, ply: int) -> None:
        if self.setup.on_slot:
            self.submit(str(self.setup.on_slot(slot)), ply)

    def let_bots_move(self, fast: bool) -> None:
        """Make one move of a bot or, if fast, all up to the person's turn or the win."""
        if not self.halted:
            seats = range(self.record.state.seats)
            players = [None if seat == PERSON else bots.optimal(self.game) for seat in seats]
            self.record = self.record.play(
                players, self.rng, until=wins if fast else lambda _: True
            )
            self.refusal = None

    def play_on(self) -> None:
        self.playing_on = self.record.state.winner is not None

    def judge(self) -> None:
        """Review a few more moves. All at once could take seconds, and keep a click waiting."""
        first, moves = len(self.verdicts), self.record.moves
        start = moves[first - 1].state if first else self.record.start
        self.verdicts += review(self.replay(start, moves[first : first + JUDGED_AT_ONCE]))
