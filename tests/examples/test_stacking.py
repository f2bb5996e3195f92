"""A worked rule gives the same games when a rule beneath it stops to ask a question."""

import attrs
import pytest

from dicegames import Answer, Record, Seeded, crawl, duel, question, tower, variant
from tests.examples.worked import RULES

PAUSED = {
    tower: ["land", "pass_turn"],
    duel: ["settle"],
    crawl: ["slay", "leave_level"],
}
RULES_OF = {tower: tower.Rules(players=3), duel: duel.Rules(life=4), crawl: crawl.EVEN}


def pausing(base, name):
    """Return a rule that asks before it does what the base's method does."""

    class Pause(base.Referee):
        @question("go")
        def pause(self, answer):
            getattr(super(), name)()

    return type("Pausing", (Pause,), {name: lambda self: self.ask(self.pause)})


@attrs.define
class InOrder:
    """Dice that ignore the ply, which the pauses change."""

    dice: Seeded
    count: int = 0

    def roll(self, sides, ply, index):
        self.count += 1
        return self.dice.roll(sides, self.count, 0)


def story(game, rules, seed):
    rng, told = InOrder(Seeded(seed)), []
    record = Record(game, game.new(rules, rng))
    while not record.state.over:
        action = game.legal_actions(record.state)[0]
        record = record.step(action, rng)
        told += record.moves[-1].events[action == Answer("pause", "go") :]
    return told


@pytest.mark.parametrize(
    ("base", "rule", "name"),
    [(base, rule, name) for base in RULES for rule in RULES[base] for name in PAUSED[base]],
    ids=lambda value: getattr(value, "__name__", value),
)
def test_a_question_beneath_a_rule_changes_no_event(base, rule, name):
    alone = variant(base, rule, name="alone")
    stacked = variant(base, rule, pausing(base, name), name="stacked")
    for seed in range(12):
        assert story(stacked, RULES_OF[base], seed) == story(alone, RULES_OF[base], seed)
