import attrs
import pytest
from crawl_rules import Fleeing, Sword
from duel_rules import FaceDown
from loot import loot

from dicegames import (
    InvalidArgumentError,
    LimitError,
    Seeded,
    advice,
    bots,
    crawl,
    duel,
    expected,
    play,
    solve,
    tower,
    variant,
)
from dicegames._engine.solving import effort

COINS = crawl.Rules(levels=1, monsters=1, traps=1, meat=1, hearts=0, empty=0)
CARDS = duel.Rules(skulls=1, potions=0, meat=1, hearts=0)
CRAWL, DUEL = crawl.new(COINS, Seeded(1)), duel.new(CARDS, Seeded(1))


HARD = variant(crawl, Fleeing, Sword, name="hard")
WRAPPED = variant(crawl, name="wrapped", step=crawl.step)  # It cannot be factored.
BLIND = variant(duel, FaceDown, name="blind")


def glutton(state, actions, rng):
    return actions[-1]


@pytest.mark.parametrize(
    ("game", "state", "players"),
    [
        (duel, duel.new(attrs.evolve(CARDS, meat=0), Seeded(1)), None),
        (duel, DUEL, [duel.heuristic, bots.random]),
        (crawl, crawl.new(attrs.evolve(COINS, monsters=0), Seeded(1)), None),
        (crawl, CRAWL, glutton),
        (loot, crawl.new(attrs.evolve(COINS, levels=2, meat=0, traps=0), Seeded(1)), None),
        (HARD, HARD.new(attrs.evolve(COINS, traps=0, meat=0), Seeded(1)), None),
        (BLIND, BLIND.new(attrs.evolve(CARDS, books=0, meat=0), Seeded(1)), None),
        (tower, tower.new(tower.Rules(board=tower.Board({7: 2}, size=10))), None),
    ],
)
def test_merge_changes_no_result(game, state, players):
    def measure(step):
        return {"plies": 1, f"winner {step.after.winner}": step.after.over}

    apart = expected(game, state, measure, players=players)
    assert expected(game, state, measure, players=players, merge=True) == pytest.approx(apart)
    odds = apart["winner 0"], apart["winner 1"]
    assert solve(game, state, players=players, merge=True) == pytest.approx(odds, abs=1e-11)


def test_merged_crawl_has_its_own_odds_where_an_enclosed_coin_comes_free():
    rules = attrs.evolve(COINS, monsters=0, empty=5, columns=3)
    state = crawl.new(rules, Seeded(1))
    assert crawl.Flip(4) not in crawl.legal_actions(state)
    assert solve(crawl, state, merge=True) == pytest.approx(crawl.odds(state), abs=1e-11)


@pytest.mark.parametrize(("game", "state"), [(crawl, CRAWL), (duel, DUEL)])
def test_merge_needs_fewer_states(game, state):
    solve(game, state, merge=True, max_states=500)
    with pytest.raises(LimitError, match="merge=True"):
        solve(game, state, max_states=500)


def test_a_merged_game_that_is_too_large_is_not_told_to_merge():
    with pytest.raises(LimitError, match=r"max_states.*simulate for an estimate\.$"):
        solve(WRAPPED, CRAWL, merge=True, max_states=50)


def test_a_merged_game_that_is_far_too_large_is_refused_early(monkeypatch):
    monkeypatch.setattr(effort, "SHARE_OF_STEPS_TO_FORESEE", 1 / 200)  # To save time.
    with pytest.raises(LimitError, match="would have more than max_states=200,000"):
        solve(WRAPPED, crawl.new(None, Seeded(1)), merge=True)


def meat_under(slot):
    def step(state, action, rng):
        after, events = crawl.step(state, action, rng)
        return attrs.evolve(after, meat=after.meat + (action == crawl.Flip(slot))), events

    return step


@pytest.mark.parametrize("slot", range(5))
def test_a_rule_that_looks_at_the_slot_flipped_is_refused(slot):
    with pytest.raises(InvalidArgumentError, match="which slot is which"):
        solve(variant(crawl, name="larder", step=meat_under(slot)), CRAWL, merge=True)


@pytest.mark.parametrize(
    ("face_down", "slot", "coin"),
    [((0, 2), 2, "trap"), ((1, 3, 4), 3, "meat"), ((0, 1, 2, 4), 1, "monster"), ((3,), 3, "key")],
)
def test_in_a_small_game_a_rule_for_one_flip_on_one_table_is_refused(face_down, slot, coin):
    def step(state, action, rng):
        after, events = crawl.step(state, action, rng)
        rare = state.face_down == face_down and crawl.Flipped(slot, coin) in events
        return attrs.evolve(after, extra="found") if rare else after, events

    def found(step):
        return step.after.extra != step.before.extra

    with pytest.raises(InvalidArgumentError, match="which slot is which"):
        expected(variant(crawl, name="rare", step=step), CRAWL, found, merge=True)


def test_the_refusal_names_two_flips_that_differ():
    with pytest.raises(InvalidArgumentError, match=r"Flip\(slot=0\) and Flip\(slot=1\) go diff"):
        solve(variant(crawl, name="larder", step=meat_under(0)), CRAWL, merge=True)


def test_a_rule_that_looks_at_the_slots_left_is_refused_with_both_states():
    def step(state, action, rng):
        after, events = crawl.step(state, action, rng)
        if crawl.Slew() in events and 2 in state.face_down:
            after = attrs.evolve(after, meat=after.meat + 1)
        return after, events

    with pytest.raises(InvalidArgumentError, match="two states") as refusal:
        solve(variant(crawl, name="corner", step=step), CRAWL, merge=True)
    _, one, other = str(refusal.value).splitlines()
    assert one != other
    assert "pending=" in one and "pending=None" not in one + other  # noqa: PT018


def test_a_rule_that_looks_at_the_cards_taken_is_refused():
    def step(state, action, rng):
        after, events = duel.step(state, action, rng)
        if not after.over and after.players[state.to_move].taken[-2:] == ("meat", "key"):
            after = attrs.evolve(after, to_move=state.to_move)
        return after, events

    again = variant(duel, name="again", step=step)
    with pytest.raises(InvalidArgumentError, match=r"the cards taken.*\n.*taken=.*\n.*taken="):
        solve(again, DUEL, merge=True)


@pytest.mark.parametrize(
    ("game", "state", "bot"),
    [
        (crawl, CRAWL, lambda state, actions, rng: actions[-(3 in state.face_down)]),
        (
            duel,
            duel.new(attrs.evolve(CARDS, meat=3, skulls=0), Seeded(1)),
            lambda state, actions, rng: actions[-(state.players[0].taken[:1] == ("meat",))],
        ),
    ],
)
def test_a_bot_that_breaks_the_promise_is_refused(game, state, bot):
    with pytest.raises(InvalidArgumentError, match="merge=True promises"):
        solve(game, state, players=bot, merge=True)


@pytest.mark.parametrize(
    ("game", "state", "measure"),
    [
        (crawl, CRAWL, lambda step: step.action == crawl.Flip(3)),
        (duel, DUEL, lambda step: step.after.over and len(step.after.players[0].taken)),
    ],
)
def test_a_measure_that_breaks_the_promise_is_refused(game, state, measure):
    with pytest.raises(InvalidArgumentError, match="merge=True promises"):
        expected(game, state, measure, merge=True)


def test_a_bot_that_draws_is_refused_in_merged_crawl():
    with pytest.raises(InvalidArgumentError, match="how many coins are free"):
        solve(crawl, CRAWL, players=bots.random, merge=True)


def test_a_variants_merge_holds_for_solve_advice_and_the_optimal_bot():
    merged = variant(crawl, name="merged", merge=True)
    assert solve(merged, CRAWL, max_states=500) == pytest.approx(crawl.odds(CRAWL))
    # Apart, twelve coins have too many states.
    rules = attrs.evolve(COINS, monsters=0, empty=8, columns=4)
    for seed in range(5):
        record = play(merged, bots.optimal(merged), Seeded(seed), rules)
        assert record.moves == play(crawl, bots.optimal(crawl), Seeded(seed), rules).moves
        for move in record.moves:
            found, wanted = (
                advice(merged, move.state),
                advice(crawl, attrs.evolve(move.state, variant=None)),
            )
            assert list(found) == list(wanted)
            assert all(found[action] == pytest.approx(wanted[action]) for action in wanted)


def test_a_variant_of_a_merging_variant_does_not_merge():
    larder = variant(variant(crawl, name="merged", merge=True), name="larder", step=meat_under(2))
    state = crawl.new(attrs.evolve(COINS, monsters=0), Seeded(1))
    assert set(advice(larder, state)) == set(crawl.legal_actions(state))
    with pytest.raises(InvalidArgumentError, match="merge=True promises"):
        advice(variant(larder, name="rash", merge=True), state)
