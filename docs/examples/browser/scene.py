"""What the page shows of a table, as data for JSON. All of it comes from the library."""

from collections.abc import Sequence

import attrs
from table import PERSON, AnyMove, Table

from dicegames import crawl, duel, dumps, outcomes, render, tower

MOST_LISTED = 3  # Of each kind of move in a review.
LEAST_LUCK = 0.001  # Less is not worth a line.
ROUNDING = 1e-9  # Odds that fall short of 1 by no more than this leave nothing to nobody.

Json = dict[str, object]


class Scene:
    """A table in one language. ``you`` is the word that marks the person's name."""

    def __init__(self, table: Table, lang: str, you: str) -> None:
        self.table, self.game, self.record, self.lang = table, table.game, table.record, lang
        self.view = self.game.view(self.record.state, PERSON)
        self.words = render.catalogue(lang)
        self.names = render.names(self.game, lang)[: self.view.seats]
        self.marked = list(self.names)
        self.marked[PERSON] += f" ({you})"
        self.due = self.view.to_move == PERSON and not table.halted
        self.legal = self.game.legal_actions(self.view) if self.due else ()

    def data(self) -> Json:
        table, view = self.table, self.view
        slots = [action for action in self.legal if isinstance(action, duel.Pick | crawl.Flip)]
        return {
            "game": self.game.name,
            "title": self.words[f"title.{self.game.name}"],
            "ply": view.ply,
            "due": self.due,
            "mover": self.names[view.to_move],
            "picture": self.picture(),
            "buttons": [self.button(action) for action in table.setup.buttons],
            "choices": {action.slot: self.label(action, view) for action in slots},
            "refusal": table.refusal and render.explain(table.refusal, self.lang),
            "recap": self.recap(),
            "feed": [self.tell(move, move.events) for move in self.record.moves],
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
        state, moves = self.record.state, self.record.moves
        if self.table.halted:  # Draw the pause after a win as an end, with nobody to move.
            state = attrs.evolve(state, over=True)
        names = self.marked if state.seats == 2 else self.names  # Four leave no room for a mark.
        events = moves[-1].events if moves else ()
        return render.svg(state, self.lang, names=names, events=events, game=self.game, seat=PERSON)

    def label(self, action: object, state: object) -> str:
        label = render.label(action, self.lang)
        if isinstance(action, duel.Pick) and isinstance(state, duel.State):
            return f"{label} ({self.words[f'piece.{state.cards[action.slot]}']})"
        return label

    def button(self, action: object) -> Json:
        """Describe a button. What eating risks is read from its outcomes."""
        legal = action in self.legal
        ends = outcomes(self.game, self.view, action) if legal and action == crawl.Eat() else ()
        return {
            "text": str(action),
            "label": self.label(action, self.view),
            "legal": legal,
            "poison": float(sum(end.chance for end in ends if crawl.Ate(True) in end.events)),
            "deadly": any(crawl.Died() in end.events for end in ends),
        }

    def tell(self, move: AnyMove, events: Sequence[object]) -> str:
        return " ".join(
            render.narrate(event, self.lang, names=self.names, state=move.state) for event in events
        )

    def brief(self, move: AnyMove) -> str:
        """Tell a move in two sentences. A token's walk gives way to what it led to."""
        told = [event for event in move.events if not isinstance(event, tower.Moved)]
        return self.tell(move, told[:2] if len(told) > 1 else move.events)

    def recap(self) -> str | None:
        """Tell the person's last move, since a bot's soon replaces it in the picture."""
        own = (move for move in reversed(self.record.moves) if move.seat == PERSON)
        return next(map(self.brief, own), None)

    def odds(self) -> list[tuple[str | None, float]]:
        """Pair each name with its chance to win, and ``None`` with nobody's if the game has one."""
        odds = self.game.odds(self.view)
        named: list[tuple[str | None, float]] = [*zip(self.marked, odds, strict=True)]
        if 1 - sum(self.game.odds(self.record.start)) > ROUNDING:
            named.append((None, max(1 - sum(odds), 0)))
        return named

    def results(self) -> Json:
        view, last = self.view, self.record.moves[-1]
        judged = len(self.table.verdicts) == len(self.record.moves)
        return {
            "winner": None if view.winner is None else self.names[view.winner],
            "won": view.winner == PERSON,
            "ending": self.tell(last, last.events),
            "places": places(view, self.marked) if isinstance(view, tower.State) else [],
            "paused": not view.over,
            "review": self.review() if judged else None,
        }

    def review(self) -> Json:
        """List the person's costliest choices, and the moves that luck made best and worst."""
        costs: list[tuple[float, Json]] = []
        lucks: list[tuple[float, Json]] = []
        before = self.record.start
        for verdict in self.table.verdicts:
            move = verdict.move
            row: Json = {"move": move.state.ply, "text": self.brief(move)}
            if abs(verdict.luck[PERSON]) >= LEAST_LUCK:
                lucks.append((verdict.luck[PERSON], row))
            if move.seat == PERSON and len(self.game.legal_actions(before)) > 1:
                any_coin = isinstance(verdict.best, crawl.Flip)  # Face down, all are as good.
                best = None if any_coin else self.label(verdict.best, before)
                choice = {"text": self.label(move.action, before), "best": best}
                costs.append((-verdict.cost, row | choice))
            before = move.state
        return {
            "chose": bool(costs),
            "costly": greatest(costs, -1),
            "lucky": greatest(lucks, 1),
            "unlucky": greatest(lucks, -1),
        }


def greatest(changes: list[tuple[float, Json]], sign: int) -> list[Json]:
    """Return the rows with the greatest changes of one sign."""
    ranked = sorted(changes, key=lambda pair: -sign * pair[0])[:MOST_LISTED]
    return [row | {"change": change} for change, row in ranked if sign * change > 0]


def places(state: tower.State, names: Sequence[str]) -> list[tuple[int, str]]:
    """Pair each name with its place. After two in second place comes the fourth."""
    placed: list[tuple[int, str]] = []
    for tied in tower.standings(state):
        placed += [(len(placed) + 1, names[seat]) for seat in tied]
    return placed
