"""How monte_carlo guesses secrets, and which actions it tries."""

from random import Random

import pytest
from crawl_rules import Sword

from dicegames import (
    Answer,
    InvalidArgumentError,
    LimitError,
    Memory,
    Record,
    Seeded,
    bots,
    crawl,
    play,
    question,
    simulate,
    tower,
    variant,
)
from dicegames._engine.playing import beliefs
from dicegames._engine.solving.search import MonteCarlo
from tests.examples.worked import played, secret_trap
from tests.saves import stored_rules


class Guess(tower.Referee):
    """Seat 0 sees a throw of a secret die, and wins if it then names the number of sides."""

    size = Memory(0, seen_by=[1])

    def set_up(self):
        self.size = self.draw([2, 20])

    def act(self, action):
        self.throw(1, self.size)
        self.ask(self.guess)

    @question(2, 20)
    def guess(self, size):
        self.win(int(size != self.size))
        self.end()


guess = variant(tower, Guess, name="guess")


def test_it_plays_from_what_its_seat_has_seen():
    for seed in range(20):
        record = play(guess, bots.monte_carlo(guess, 20), Seeded(seed))
        assert record.moves[1].action.value == (2 if record.events[0].faces[0] <= 2 else 20)
    assert simulate(guess, bots.monte_carlo(guess, 20), 100, 1).rate(0).low > 0.85


def test_with_no_history_or_too_many_beliefs_it_says_so(monkeypatch):
    record = played(guess, guess.new(None, Seeded(1)), "roll 1")
    bot, seen = bots.monte_carlo(guess), record.view(0)
    assert bot(seen.state, seen.actions, Random(0), seen) == Answer("guess", 2)
    with pytest.raises(InvalidArgumentError, match=r"needs the history.*record\.view"):
        bot(seen.state, seen.actions, Random(0))
    monkeypatch.setattr(beliefs, "MAX_BELIEFS", 1)
    with pytest.raises(LimitError, match="limit for beliefs"):
        record.play(bot, Seeded(1))


@pytest.mark.parametrize("game", [stored_rules.secret_trap, stored_rules.secret_bid])
def test_a_rule_with_its_own_hide_is_played_from_the_view(game):
    assert play(game, bots.monte_carlo(game, 1), Seeded(1)).state.over


@pytest.fixture
def tried(monkeypatch):
    actions, playout = set(), MonteCarlo._playout

    def noted(self, state, action, seed):
        actions.add(str(action))
        return playout(self, state, action, seed)

    monkeypatch.setattr(MonteCarlo, "_playout", noted)
    return actions


def choice(record, playouts=30):
    bot = bots.monte_carlo(record.game, playouts)
    return str(record.play(bot, Seeded(1), until=lambda move: True).moves[-1].action)


SMALL = crawl.Rules(levels=1, monsters=1, traps=1, meat=1, hearts=0, empty=0, layout="chaotic")


def test_equal_flips_are_tried_once_and_alone_they_are_not_tried(tried):
    game = variant(crawl, Sword, name="sword")
    start = game.new(SMALL, coins=["meat", "key", "door", "monster", "trap", "x-sword"])
    assert (choice(Record(game, start)), tried) == ("flip:0", set())
    choice(played(game, start, "flip:0"))
    assert tried == {"flip:1", "eat"}


def test_flips_are_equal_if_each_is_as_likely_to_hide_the_trap(tried):
    record = played(secret_trap, secret_trap.new(SMALL, Seeded(1)), "plant:3")
    assert (choice(record), tried) == ("flip:0", set())


class Charm(crawl.Referee):
    """A monster or a trap in slot 3 wins the game."""

    def flip(self, slot):
        super().flip(slot)
        if slot == 3 and self.phase != "explore":
            self.win(0)
            self.end()


class SlowPoison(crawl.Referee):
    """One of the first four coins is poisoned. That shows only at the door."""

    poison = Memory(0, seen_by=[])
    poisoned = Memory(False, seen_by=[])

    def set_up(self):
        self.poison = self.roll(4) - 1

    def flip(self, slot):
        self.poisoned |= slot == self.poison
        super().flip(slot)

    def leave_level(self):
        self.die() if self.poisoned else super().leave_level()


@pytest.mark.parametrize(("rule", "special"), [(Charm, "flip:3"), (SlowPoison, "flip:4")])
def test_a_flip_with_other_results_is_tried_too(rule, special, tried):
    game = variant(crawl, rule, name="special")
    assert choice(Record(game, game.new(SMALL, Seeded(1))), playouts=200) == special
    assert tried == {"flip:0", special}


def test_flips_with_too_many_results_to_compare_are_all_tried(tried):
    class Lottery(crawl.Referee):
        def flip(self, slot):
            self.roll(10**6)
            super().flip(slot)

    game = variant(crawl, Lottery, name="lottery")
    choice(Record(game, game.new(SMALL, Seeded(1))), playouts=1)
    assert len(tried) == 5
