"""What check_game asks of a game of house rules."""

import attrs
import pytest
from crawl_rules import Flee, Fleeing, Sword, Tough
from duel_rules import FaceDown, Thief
from tower_rules import Bump, SecondChance, SixToEnter, ThreeSixes

from dicegames import InvalidRulesError, Memory, Option, crawl, duel, testing, tower, variant


def verdict(game):
    with pytest.raises(AssertionError) as caught:
        testing.check_game(game)
    return str(caught.value)


class RemembersASet(tower.Referee):
    fallen = Memory(frozenset())

    def land(self):
        if self.cells[self.seat] == 99:
            self.fallen |= {self.seat}
        super().land()


class ShowsAFloat(duel.Referee):
    risk = Memory(0)

    def hide(self, seat):
        self.risk = 0.5


@attrs.frozen
class Cheered:
    seat: int

    def __str__(self):
        return f"cheers for {self.player}"


class TellsWhatCannotBeWorded(tower.Referee):
    def pass_turn(self):
        if self.cells[self.seat] == 23:
            self.tell(Cheered(self.seat))
        super().pass_turn()


class ForgetsToListFlee(Fleeing):
    every_action = crawl.Referee.every_action


class ListsFleeOnlyInAFight(Fleeing):
    def every_action(self):
        return [each for each in super().every_action() if each != Flee() or self.phase == "fight"]


class SlipsInSetUp(tower.Referee):
    lead = Option(0, low=0, high=1)

    def set_up(self):
        self.cells[0] += 1000 * self.lead


@pytest.mark.parametrize(
    ("base", "rule", "start"),
    [
        (tower, RemembersASet, "'saves': saving the state raised"),
        (duel, ShowsAFloat, "'saves': saving its view raised"),
        (tower, TellsWhatCannotBeWorded, "'pictures': render.svg raised"),
        (crawl, ForgetsToListFlee, "'every action': Flee() is legal"),
        (crawl, ListsFleeOnlyInAFight, "'every action': Flee() is legal"),
        (tower, SlipsInSetUp, "'crash': new raised InvalidRulesError: The house rule SlipsInSetUp"),
    ],
)
def test_a_house_rule_that_would_break_a_tool_is_caught(base, rule, start):
    assert verdict(variant(base, rule, name="x")).startswith(f"x breaks the clause {start}")


def test_a_fault_under_one_option_is_found_and_its_lines_replay_it():
    class Fragile(crawl.Referee):
        def act(self, action):
            if action == Flee() and self.armed and self.blows == 4:
                raise ZeroDivisionError
            super().act(action)

    game = variant(crawl, Fragile, Fleeing, Tough, Sword, name="hard")
    lines = verdict(game).partition("\n")[2]
    assert "rules = game.Rules(crawl.Rules(" in lines
    with pytest.raises(ZeroDivisionError):
        exec(lines, {"game": game})


class FleesIfAllowed(Fleeing):
    allowed = Option(True)

    def set_up(self):
        if self.rules.levels == 2:
            raise InvalidRulesError("Any number of levels but two.")

    def actions(self):
        return [each for each in super().actions() if self.allowed or each != Flee()]

    def every_action(self):
        return [each for each in super().every_action() if self.allowed or each != Flee()]


@pytest.mark.usefixtures("short_search")
@pytest.mark.parametrize(
    "parts",
    [
        (tower, SixToEnter, ThreeSixes, Bump, SecondChance),
        (duel, Thief, FaceDown),
        (crawl, Fleeing, Tough, Sword),
        (crawl, FleesIfAllowed),
    ],
    ids=lambda parts: parts[1].__name__,
)
def test_sound_house_rules_pass(parts):
    testing.check_game(variant(*parts, name="sound"))
