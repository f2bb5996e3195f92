"""The review of a finished game, as data for JSON: what luck and the person's choices did."""

from operator import itemgetter, sub

from narrator import Narrator, rounds
from table import PERSON, AnyVerdict, Table

from dicegames import advice, crawl

MOST_LISTED = 3  # Of each kind of move.
LEAST_LISTED = 0.005  # A cost or a luck below half a point gets no row.

Json = dict[str, object]


class Summary:
    """What the page shows of a table's verdicts."""

    def __init__(self, table: Table, narrator: Narrator) -> None:
        self.game, self.record, self.verdicts = table.game, table.record, table.verdicts
        self.narrator = narrator

    def data(self) -> Json:
        choices = [verdict for verdict in self.verdicts if self.was_choice(verdict)]
        costly = sorted(filter(self.was_costly, choices), key=lambda verdict: -verdict.cost)
        listed, totals = costly[:MOST_LISTED], self.totals()
        return {
            "totals": totals,
            "chose": bool(choices),
            "flawless": not any(verdict.cost for verdict in choices),
            "names": self.narrator.marked,
            "costly": [self.choice(each) for each in listed],
            "otherChoices": totals["choices"] - sum(self.changes(each)[PERSON] for each in listed),
            **self.luck(),
        }

    def totals(self) -> dict[str, float]:
        """Split the person's chance at the end into the chance at the start, luck and choices.

        The bots play best, so their choices change nobody's chance.
        """
        start = self.game.odds(self.game.view(self.record.start, PERSON))[PERSON]
        luck = sum(verdict.luck[PERSON] for verdict in self.verdicts)
        end = self.verdicts[-1].odds[PERSON]
        return {"start": start, "luck": luck, "choices": end - start - luck, "end": end}

    def label(self, action: object, state: object) -> str | None:
        """Name an action. Every flip gets ``None``, since all face-down coins are equally good."""
        return None if isinstance(action, crawl.Flip) else self.narrator.label(action, state)

    def was_choice(self, verdict: AnyVerdict) -> bool:
        actions = self.game.legal_actions(verdict.before) if verdict.move.seat == PERSON else ()
        return len({self.label(action, verdict.before) for action in actions}) > 1

    def changes(self, verdict: AnyVerdict) -> list[float]:
        """Return what a choice did to each seat's chance, compared with the best choice."""
        odds = advice(self.game, verdict.before)
        return list(map(sub, odds[verdict.move.action], odds[verdict.best]))

    def was_costly(self, verdict: AnyVerdict) -> bool:
        """A verdict's cost counts both the mover's loss and the rival's gain, so check each too."""
        return verdict.cost >= LEAST_LISTED and max(map(abs, self.changes(verdict))) >= LEAST_LISTED

    def choice(self, verdict: AnyVerdict) -> Json:
        """Give the odds after the chosen action and after the best one, before any dice."""
        before, odds = verdict.before, advice(self.game, verdict.before)
        chosen, better = (
            {"label": self.label(action, before), "odds": odds[action]}
            for action in (verdict.move.action, verdict.best)
        )
        return {
            "move": verdict.move.state.ply,
            "situation": self.narrator.situation(before),
            "change": self.changes(verdict)[PERSON],
            "chosen": chosen,
            "better": better,
        }

    def luck(self) -> Json:
        """List the luckiest and the unluckiest moves, and add up the luck of all the others."""
        rows: list[tuple[float, Json]] = []
        first = 0
        for move in rounds(self.record.moves):
            last = move.state.ply
            luck = sum(verdict.luck[PERSON] for verdict in self.verdicts[first:last])
            rows.append((luck, {"move": last, "text": self.narrator.in_brief(move), "luck": luck}))
            first = last
        rows.sort(key=itemgetter(0))
        lucky = [row for luck, row in rows[::-1][:MOST_LISTED] if luck >= LEAST_LISTED]
        unlucky = [row for luck, row in rows[:MOST_LISTED] if luck <= -LEAST_LISTED]
        rest = sum(luck for luck, row in rows if row not in lucky + unlucky)
        return {"lucky": lucky, "unlucky": unlucky, "otherLuck": rest}
