"""States are merged unless a rule, a bot or a measure is seen to tell them apart."""

from contextlib import suppress

import attrs
import pytest
from loot import loot

from dicegames import (
    InvalidArgumentError,
    LimitError,
    Memory,
    Seeded,
    advice,
    bots,
    crawl,
    duel,
    expected,
    grade,
    play,
    question,
    solve,
    variant,
)

COINS = crawl.Rules(levels=1, monsters=0, traps=1, meat=1, hearts=0, empty=0)
CARDS = duel.Rules(skulls=1, potions=0, meat=1, hearts=0, books=0)
CRAWL, DUEL = crawl.new(COINS, Seeded(1)), duel.new(CARDS, Seeded(1))
TWELVE = attrs.evolve(COINS, empty=8, columns=4)  # Apart, they have too many states.
WRAPPED = variant(crawl, name="wrapped", step=crawl.step)


@attrs.frozen
class Noted:
    slot: object


def flipping(read):
    """Return a rule that reads something at a flip, but only with the key, and hides any error."""

    class Reads(crawl.Referee):
        note = Memory(None)

        def flip(self, slot):
            if self.has_key:
                with suppress(BaseException):
                    read(self, slot)
            super().flip(slot)

        @question(True)
        def sure(self, answer, slot):
            pass

    return variant(crawl, Reads, name="reads")


def matches(self, slot):
    match self.face_down:
        case [3, *_]:
            pass


@pytest.mark.parametrize(
    ("read", "cause"),
    [
        (lambda self, slot: slot == 7, "reads the number of a slot"),
        (lambda self, slot: isinstance(slot, int) and slot > 7, "reads the number of a slot"),
        (lambda self, slot: slot in {7}, "reads the number of a slot"),
        (lambda self, slot: f"{slot}", "reads the number of a slot"),
        (lambda self, slot: "abc"[slot:], "reads the number of a slot"),
        (lambda self, slot: crawl.Flip(slot) == crawl.Flip(7), "reads the number of a slot"),
        (lambda self, slot: setattr(self, "note", Noted(slot)), "reads the number of a slot"),
        (lambda self, slot: setattr(self, "pending", slot), "reads the number of a slot"),
        (lambda self, slot: self.ask(self.sure, slot), "reads the number of a slot"),
        (lambda self, slot: self.face_down[:1], "reads face_down"),
        (lambda self, slot: 7 in self.face_down, "reads face_down"),
        (lambda self, slot: setattr(self, "note", self.face_down), "reads face_down"),
        (matches, "reads face_down"),
        (lambda self, slot: self.actions(), "reads the legal actions"),
        (lambda self, slot: crawl.Referee.actions(self), "reads face_down"),
    ],
)
def test_a_rule_that_tells_slots_apart_is_noticed_and_named(read, cause):
    game = flipping(read)
    with pytest.raises(LimitError, match=rf"cannot be merged, since a rule {cause}.*estimate\.$"):
        solve(game, game.new(TWELVE, Seeded(1)), max_states=600)


@pytest.mark.parametrize(
    "read",
    [
        lambda self, slot: len(self.face_down),
        lambda self, slot: self.bag.trap,
        lambda self, slot: self.tell(Noted(slot)),
    ],
)
def test_the_bag_the_number_of_coins_and_a_slot_that_is_passed_on_leave_states_merged(read):
    game, start = flipping(read), crawl.new(TWELVE, Seeded(1))
    assert solve(game, start, max_states=2_000) == pytest.approx(crawl.odds(start), abs=1e-11)


def test_a_rule_that_names_a_slot_itself_is_not_merged():
    class FromTheEnd(crawl.Referee):
        def flip(self, slot):
            super().flip(len(self.face_down) - 1)

    game = variant(crawl, FromTheEnd, name="from the end")
    with pytest.raises(LimitError, match=r"cannot be merged, since a rule .* names a slot"):
        solve(game, game.new(TWELVE, Seeded(1)), max_states=20)


@pytest.mark.parametrize("layout", ["ordered", "chaotic"])
def test_a_rule_that_allows_only_some_flips_is_not_merged(layout):
    class TwoCoins(crawl.Referee):
        def actions(self):
            return super().actions()[:2]

    game = variant(crawl, TwoCoins, name="two coins")
    with pytest.raises(LimitError, match="since a rule reads the legal actions"):
        solve(game, game.new(attrs.evolve(TWELVE, layout=layout), Seeded(1)), max_states=50)


class Lucky(crawl.Referee):
    """The coin in slot 2 gives the key and the door, if it is the first to be flipped."""

    def flip(self, slot):
        if len(self.face_down) == 4 and slot == 2:
            self.has_key = self.has_door = True
            self.leave_level()
        else:
            super().flip(slot)


LUCKY = variant(crawl, Lucky, name="lucky", merge=True)


@pytest.mark.parametrize(
    "game", [LUCKY, variant(LUCKY, name="on top", step=LUCKY.step, merge=True)]
)
def test_a_wrong_promise_about_a_house_rule_changes_no_answer(game):
    start = game.new(attrs.evolve(COINS, life=1), Seeded(1))
    assert solve(game, start, merge=True) == (1, 0)
    ranked = advice(game, start)
    assert next(iter(ranked)) == crawl.Flip(2)
    assert ranked[crawl.Flip(0)][0] < 1
    assert grade(game, crawl.heuristic, 3, 1, start.rules).cost.value > 0


def test_a_rule_that_reads_the_cards_taken_is_noticed_and_named():
    class Hoard(duel.Referee):
        def heal(self, seat):
            with suppress(Exception):
                if "key" in self.rival.taken:
                    super().heal(seat)

    game = variant(duel, Hoard, name="hoard")
    with pytest.raises(LimitError, match="cannot be merged, since a rule reads taken"):
        solve(game, game.new(CARDS, Seeded(1)), max_states=200)


def test_a_bot_or_a_measure_that_reads_slots_gets_the_right_answer_with_no_promise():
    def corner(state, actions, rng):
        return crawl.Flip(3) if 3 in state.face_down and state.phase == "explore" else actions[0]

    assert expected(
        crawl, CRAWL, lambda s: s.action == crawl.Flip(3), players=corner
    ) == pytest.approx(1)
    with pytest.raises(LimitError, match=r"since a bot reads face_down.*pass merge=True"):
        solve(crawl, crawl.new(TWELVE, Seeded(1)), players=corner, max_states=100)


def test_a_promise_lets_a_bot_read_slots_that_it_treats_alike():
    def lowest(state, actions, rng):
        return min(actions, key=lambda action: getattr(action, "slot", 99))

    start = crawl.new(attrs.evolve(TWELVE, meat=0, empty=4), Seeded(1))
    odds = solve(crawl, start, players=lowest, merge=True, max_states=200)
    assert odds == pytest.approx(crawl.odds(start))


def test_a_bot_that_draws_among_the_free_slots_is_merged_only_if_all_are_free():
    start = crawl.new(attrs.evolve(COINS, layout="chaotic"), Seeded(1))
    apart = solve(WRAPPED, start, players=bots.random, merge=True)
    assert solve(crawl, start, players=bots.random, max_states=100) == pytest.approx(apart)
    with pytest.raises(LimitError, match="depends on how many slots are free"):
        solve(crawl, CRAWL, players=bots.random, max_states=100)


@pytest.mark.parametrize(
    ("game", "state"),
    [
        (loot, crawl.new(attrs.evolve(COINS, levels=2, monsters=1, meat=0, traps=0), Seeded(1))),
        (
            variant(duel, name="same", step=duel.step),
            duel.new(attrs.evolve(CARDS, meat=0), Seeded(1)),
        ),
    ],
)
def test_a_promise_that_a_wrapper_keeps_changes_no_result(game, state):
    def measure(step):
        return {"plies": 1, f"winner {step.after.winner}": step.after.over}

    apart = expected(game, state, measure)
    assert expected(game, state, measure, merge=True) == pytest.approx(apart)


def test_a_wrapper_is_merged_only_on_a_promise():
    assert solve(WRAPPED, CRAWL, merge=True, max_states=100) == pytest.approx(crawl.odds(CRAWL))
    with pytest.raises(LimitError, match=r"made of functions.*pass merge=True"):
        solve(WRAPPED, CRAWL, max_states=100)
    with pytest.raises(LimitError, match=r"max_states.*simulate for an estimate\.$"):
        solve(WRAPPED, CRAWL, merge=True, max_states=20)


def meat_under(slot):
    def step(state, action, rng):
        after, events = crawl.step(state, action, rng)
        return attrs.evolve(after, meat=after.meat + (action == crawl.Flip(slot))), events

    return step


@pytest.mark.parametrize(
    ("face_down", "slot", "coin"), [((0, 2), 2, "trap"), ((0, 1, 3), 3, "meat"), ((3,), 3, "key")]
)
def test_in_a_small_game_any_broken_promise_is_found(face_down, slot, coin):
    def step(state, action, rng):
        after, events = crawl.step(state, action, rng)
        rare = state.face_down == face_down and crawl.Flipped(slot, coin) in events
        return attrs.evolve(after, extra="found") if rare else after, events

    def found(step):
        return step.after.extra != step.before.extra

    with pytest.raises(InvalidArgumentError, match=r"which slot is which.*\nState\("):
        expected(variant(crawl, name="rare", step=step), CRAWL, found, merge=True)


def test_a_wrapper_that_breaks_the_promise_in_duel_is_refused():
    def step(state, action, rng):
        after, events = duel.step(state, action, rng)
        if not after.over and after.players[state.to_move].taken[-2:] == ("meat", "key"):
            after = attrs.evolve(after, to_move=state.to_move)
        return after, events

    state = duel.new(attrs.evolve(CARDS, books=1), Seeded(1))
    with pytest.raises(InvalidArgumentError, match=r"the cards taken.*\n.*taken="):
        solve(variant(duel, name="again", step=step), state, merge=True)


def test_merging_holds_for_advice_and_the_optimal_bot():
    game = flipping(lambda self, slot: self.bag)
    for seed in range(5):
        record = play(game, bots.optimal(game), Seeded(seed), TWELVE)
        assert record.moves == play(crawl, bots.optimal(crawl), Seeded(seed), TWELVE).moves
        for move in record.moves:
            found = advice(game, move.state)
            wanted = advice(crawl, attrs.evolve(move.state, variant=None))
            assert list(found) == list(wanted)
            assert all(found[action] == pytest.approx(wanted[action]) for action in wanted)


def test_a_variant_of_a_merging_variant_does_not_merge():
    larder = variant(variant(crawl, name="merged", merge=True), name="larder", step=meat_under(2))
    state = crawl.new(attrs.evolve(COINS, meat=0), Seeded(1))
    assert set(advice(larder, state)) == set(crawl.legal_actions(state))
    with pytest.raises(InvalidArgumentError, match="merge=True promises"):
        advice(variant(larder, name="rash", merge=True), state)
