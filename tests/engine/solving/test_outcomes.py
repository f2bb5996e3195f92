"""Dice with no bound."""

import pytest

from dicegames import (
    LimitError,
    Roll,
    Seeded,
    advice,
    bots,
    crawl,
    expected,
    outcomes,
    play,
    review,
    solve,
    testing,
    tower,
    variant,
)

SMALL = tower.Rules(board=tower.Board({5: 2}, size=7))


class Reroll(tower.Referee):
    def act(self, action):
        while (faces := self.throw()) == (1,):
            pass
        self.move(faces)


class FiveFaces(tower.Referee):
    def act(self, action):
        self.move((1 + self.roll(5),))


class Exploding(tower.Referee):
    """A six is thrown again and added. A total above 12 counts as 1."""

    def act(self, action):
        total = 0
        while (face := self.roll(6)) == 6:
            total += 6
        self.move((total + face if total < 12 else 1,))


class TwoThrows(tower.Referee):
    def act(self, action):
        total = face = self.roll(6)
        if face == 6:
            total += (face := self.roll(6))
        self.move((1 if face == 6 else total,))


def game_of(rule):
    return variant(tower, rule, name=rule.__name__, rules=SMALL)


@pytest.mark.parametrize(("loop", "plain"), [(Reroll, FiveFaces), (Exploding, TwoThrows)])
def test_a_loop_of_rolls_has_the_odds_of_the_die_that_it_amounts_to(loop, plain):
    def results(game):
        start = game.new()
        turns = expected(game, start, lambda step: 1)
        return [*solve(game, start), *advice(game, start)[Roll()], turns]

    assert results(game_of(loop)) == pytest.approx(results(game_of(plain)), abs=1e-12)


def test_the_rolls_of_a_loop_can_be_counted_and_reviewed():
    game = game_of(Reroll)
    means = expected(game, game.new(), lambda step: {"moves": 1, "throws": len(throws(step))})
    assert means["throws"] == pytest.approx(means["moves"] * 6 / 5, rel=1e-12)
    assert {verdict.cost for verdict in review(play(game, bots.random, Seeded(1)))} == {0}


def throws(step):
    return [event for event in step.events if hasattr(event, "faces")]


def test_the_factored_solver_cuts_a_loop_too():
    class Patient(crawl.Referee):
        def throw(self, dice=1, sides=6):
            while self.roll(6) == 1:
                pass
            return super().throw(dice, sides)

    rules = crawl.Rules(levels=1, monsters=1, traps=1, meat=1, hearts=0, empty=0)
    game = variant(crawl, Patient, name="patient", merge=True)
    wanted = crawl.odds(crawl.new(rules, Seeded(1)))
    assert solve(game, game.new(rules, Seeded(1))) == pytest.approx(wanted, abs=1e-12)


@pytest.mark.parametrize("rule", [Reroll, Exploding])
def test_exact_fractions_and_proofs_cut_nothing(rule):
    game = game_of(rule)
    with pytest.raises(LimitError, match="no bound"):
        outcomes(game, game.new(), Roll())
    with pytest.raises(LimitError, match="no bound"):
        testing.prove(game, game.new(), lambda step: True)


def test_a_proof_covers_a_bounded_sequence_that_solve_would_cut():
    class Lucky(tower.Referee):
        def act(self, action):
            self.move((2 if all(self.roll(6) == 6 for _ in range(30)) else 1,))

    game = game_of(Lucky)
    assert min(outcomes(game, game.new(), Roll()))[0] * 6**30 == 1
    with pytest.raises(AssertionError):
        testing.prove(game, game.new(), lambda step: step.after.cells != (3, 1))


def test_a_loop_that_never_ends_is_refused():
    class Endless(tower.Referee):
        def act(self, action):
            while self.roll(6):
                pass

    game = game_of(Endless)
    with pytest.raises(LimitError, match="500,000 rolls"):
        solve(game, game.new())
