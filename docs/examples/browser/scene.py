"""What the page shows of a table, as data for JSON. All of it comes from the library."""

from collections.abc import Sequence
from itertools import takewhile

import attrs
from narrator import Narrator, rounds
from summary import Json, Summary
from table import PERSON, Table

from dicegames import GameState, crawl, duel, dumps, outcomes, render, tower, variant

ROUNDING = 1e-9  # Odds whose sum is this close to 1 leave no chance that nobody wins.


class Scene:
    """A table in one language. ``you`` is the word that marks the person's name."""

    def __init__(self, table: Table, lang: str, you: str) -> None:
        self.table, self.game, self.record, self.lang = table, table.game, table.record, lang
        self.view = self.game.view(self.record.state, PERSON)
        self.narrator = Narrator(table, lang, you)
        self.names, self.marked = self.narrator.names, self.narrator.marked
        self.rounds = rounds(self.record.moves)
        self.due = self.view.to_move == PERSON and not table.halted
        self.legal = self.game.legal_actions(self.view) if self.due else ()

    def data(self) -> Json:
        table, view = self.table, self.view
        slots = [action for action in self.legal if isinstance(action, duel.Pick | crawl.Flip)]
        return {
            "game": self.game.name,
            "title": self.narrator.say(f"title.{self.game.name}"),
            "rules": render.rules(view.rules, self.lang),
            "ply": view.ply,
            "due": self.due,
            "mover": self.names[view.to_move],
            "picture": self.picture(),
            "buttons": [self.button(action) for action in table.setup.buttons],
            "choices": {action.slot: self.narrator.label(action, view) for action in slots},
            "refusal": table.refusal and render.explain(table.refusal, self.lang),
            "recap": self.recap(),
            "feed": [self.narrator.in_full(move) for move in self.record.moves],
            "odds": self.odds(),
            "results": self.results() if table.halted else None,
            "save": {
                "table": table.name,
                "seed": table.seed,
                "record": dumps(self.record),
                "playingOn": table.playing_on,
            },
        }

    def picture(self) -> str:
        state = self.record.state
        if self.table.halted:  # Draw the pause after a win as an end, with nobody to move.
            state = attrs.evolve(state, over=True)
        names = self.marked if state.seats == 2 else self.names  # Four leave no room for a word.
        events = (*self.encounter(), *self.rounds[-1].events) if self.rounds else ()
        # A picture marks the pieces that the next move can take. Mark them for the person only.
        game = variant(self.game, name="shown", legal_actions=self.own_actions)
        return render.svg(state, self.lang, names=names, events=events, game=game, seat=PERSON)

    def encounter(self) -> list[crawl.Flipped]:
        """Return the earlier flip of a monster or trap that is still there, so that it is drawn."""
        if not isinstance(self.view, crawl.State):
            return []
        moves = takewhile(lambda move: move.state.phase != crawl.Phase.EXPLORE, self.rounds[::-1])
        earlier = (event for move in list(moves)[1:] for event in move.events)
        return [event for event in earlier if isinstance(event, crawl.Flipped)]

    def own_actions(self, state: GameState) -> tuple[object, ...]:
        return self.game.legal_actions(state) if state.to_move == PERSON else ()

    def button(self, action: object) -> Json:
        """Describe a button. What eating risks and gains is read from its outcomes."""
        legal = action in self.legal
        ends = outcomes(self.game, self.view, action) if legal and action == crawl.Eat() else ()
        possible = {type(event) for end in ends for event in end.events}
        risk = "poison" if crawl.Healed in possible else "noGain"
        return {
            "text": str(action),
            "label": self.narrator.label(action, self.view),
            "legal": legal,
            "poison": float(sum(end.chance for end in ends if crawl.Ate(True) in end.events)),
            "risk": "deadly" if crawl.Died in possible else risk,
        }

    def recap(self) -> str | None:
        """Describe the person's last move, since a bot's soon replaces it in the picture."""
        own = (move for move in reversed(self.rounds) if move.seat == PERSON)
        return next(map(self.narrator.in_brief, own), None)

    def odds(self) -> list[tuple[str | None, float]]:
        """Pair each name with its chance to win, and ``None`` with nobody's if the game has one."""
        odds = self.game.odds(self.view)
        named: list[tuple[str | None, float]] = [*zip(self.marked, odds, strict=True)]
        if 1 - sum(self.game.odds(self.record.start)) > ROUNDING:
            named.append((None, max(1 - sum(odds), 0)))
        return named

    def results(self) -> Json:
        view = self.view
        judged = len(self.table.verdicts) == len(self.record.moves)
        return {
            "winner": None if view.winner is None else self.names[view.winner],
            "won": view.winner == PERSON,
            "ending": self.narrator.in_full(self.rounds[-1]),
            "places": places(view, self.marked) if isinstance(view, tower.State) else [],
            "paused": not view.over,
            "review": Summary(self.table, self.narrator).data() if judged else None,
        }


def places(state: tower.State, names: Sequence[str]) -> list[tuple[int, str]]:
    """Pair each name with its place. After two in second place comes the fourth."""
    placed: list[tuple[int, str]] = []
    for tied in tower.standings(state):
        placed += [(len(placed) + 1, names[seat]) for seat in tied]
    return placed
