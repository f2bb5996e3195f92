"""What holds in all three games, under any valid rules."""

import gc
import pickle
import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicegames import (
    Dice,
    IllegalActionError,
    InvalidRollError,
    Roll,
    Rolled,
    Seeded,
    advice,
    bots,
    crawl,
    duel,
    outcomes,
    solve,
    testing,
    tower,
)
from dicegames._core.caches import Cache

each_game = pytest.mark.parametrize("game", [tower, duel, crawl], ids=lambda game: game.name)
ACTIONS = {
    tower: [Roll()],
    duel: [Roll(), *map(duel.Pick, range(-1, 18))],
    crawl: [Roll(), *map(crawl.Flip, range(-1, 31)), crawl.Eat()],
}
seeds = st.integers(0, 2**64 - 1)


class Watched:
    """Seeded dice that note what they are asked."""

    def __init__(self, seed):
        self.rng, self.asked = Seeded(seed), []

    def roll(self, sides, ply, index, /):
        self.asked.append((sides, ply, index))
        return self.rng.roll(sides, ply, index)


def whole_game(game, state, seed):
    """Play on at random, and yield ``(before, action, after, events)`` for each step."""
    chooser = random.Random(seed)
    while not state.over:
        action = chooser.choice(game.legal_actions(state))
        after, events = game.step(state, action, Seeded(seed))
        yield state, action, after, events
        state = after


def games(game):
    """Return a strategy for the steps of a whole game."""
    return st.builds(
        lambda rules, seed: list(whole_game(game, game.new(rules, Seeded(seed)), seed)),
        testing.rules(game),
        seeds,
    )


@each_game
def test_a_game_keeps_the_whole_contract(game):
    testing.check_game(game)


@each_game
@given(data=st.data(), seed=seeds)
def test_a_step_leaves_its_input_unchanged_repeats_itself_and_carries_extra(game, data, seed):
    before, action, _, _ = data.draw(testing.steps(game))
    before = attrs.evolve(before, extra=("mine", 1))
    copy = pickle.loads(pickle.dumps(before))
    after, events = game.step(before, action, Seeded(seed))
    assert before == copy
    assert game.step(copy, action, Seeded(seed)) == (after, events)
    assert (after.ply, after.rules) == (before.ply + 1, before.rules)
    assert after.extra == game.view(after).extra == ("mine", 1)


@each_game
@given(data=st.data())
def test_every_listed_action_is_accepted_and_every_other_refused_before_any_roll(game, data):
    state = data.draw(testing.states(game))
    accepted = []
    for action in ACTIONS[game]:
        dice = Watched(1)
        try:
            game.step(state, action, dice)
            accepted.append(action)
        except IllegalActionError:
            assert not dice.asked
    assert game.legal_actions(state) == tuple(accepted)
    assert state.over == (not accepted)


def dice_due(before, action, after):
    """Return the sides of each roll that the manual gives for a step."""
    match before, action:
        case tower.State(rules=rules), _:
            return [rules.sides] * rules.dice
        case duel.State(phase=phase), _:
            return {"turn": [6, 6], "book": []}.get(phase, [6])
        case crawl.State(coins=None), crawl.Flip():
            return [len(before.face_down)]
        case _, crawl.Flip():
            return list(range(len(after.face_down), 1, -1)) if after.level > before.level else []
    return [6]


@each_game
@given(data=st.data())
@settings(max_examples=30)
def test_a_step_makes_the_documented_rolls_in_order_and_reports_those_thrown(game, data):
    for state, action, _, _ in data.draw(games(game)):
        for before in {state, game.view(state)}:
            dice = Watched(1)
            after, events = game.step(before, action, dice)
            due = enumerate(dice_due(before, action, after))
            assert dice.asked == [(sides, before.ply, index) for index, sides in due]
            faces = tuple(Seeded(1).roll(*place) for place in dice.asked)
            thrown = [Rolled(before.to_move, faces)] if str(action) in ("roll", "eat") else []
            assert [event for event in events if isinstance(event, Rolled)] == thrown


@each_game
@given(data=st.data())
def test_a_game_is_won_at_most_once_and_ended_by_its_last_event(game, data):
    steps = data.draw(games(game))
    events = [event for *_, each in steps for event in each]
    before, _, last, _ = steps[-1]
    won = [] if last.winner is None else [game.Won(last.winner)]
    ends = [event for event in events if isinstance(event, game.Won | game.Ended)]
    assert ends == [*won, game.Ended(last.winner)]
    assert (events[-1], last.to_move) == (ends[-1], before.to_move)


@each_game
@given(data=st.data())
@settings(max_examples=30)
def test_every_state_that_a_step_makes_passes_the_checks_of_a_hand_made_one(game, data):
    for _, _, state, _ in data.draw(games(game)):
        rebuilt = attrs.evolve(state)
        assert (rebuilt, game.legal_actions(rebuilt)) == (state, game.legal_actions(state))
        assert list(map(type, attrs.astuple(rebuilt))) == list(map(type, attrs.astuple(state)))


@given(games(duel))
def test_duel_conserves_its_cards_and_keeps_life_in_bounds(steps):
    deck, highest = Counter(steps[0][0].cards), steps[0][0].rules.life
    for _, _, state, _ in steps:
        red, blue = state.players
        assert Counter(filter(None, state.cards + red.taken + blue.taken)) == deck
        assert all(0 <= player.life <= highest for player in state.players)
        assert all(player.shields <= player.taken.count("heart") for player in state.players)
        if red.life or blue.life:
            assert state.cards.count("key") + red.has_key + blue.has_key == 1
            assert state.cards.count("door") + red.has_door + blue.has_door == 1


@given(games(crawl))
def test_crawl_conserves_its_coins_and_keeps_life_in_bounds(steps):
    for before, action, state, _ in steps:
        rules, bag = state.rules, state.bag
        assert Counter(state.coins[slot] for slot in state.face_down) == Counter(attrs.asdict(bag))
        assert (bag.key + state.has_key, bag.door + state.has_door) == (1, 1)
        assert 0 <= state.life <= rules.max_life
        assert (state.life == 0) == (state.winner == 1)
        if state.level == before.level:
            taken = {action.slot} if isinstance(action, crawl.Flip) else set()
            assert state.coins == before.coins
            assert set(state.face_down) ^ set(before.face_down) == taken
        elif not rules.refill:
            assert bag.meat + state.meat == rules.meat


@given(games(tower))
def test_a_tower_display_kept_from_the_events_alone_matches_the_state(steps):
    cells, finished = list(steps[0][0].cells), []
    for _, _, state, events in steps:
        for event in events:
            match event:
                case tower.Moved(seat, start, end, path):
                    assert cells[seat] == start
                    for cell in path:
                        assert abs(cell - cells[seat]) == 1
                        cells[seat] = cell
                    assert cells[seat] == end
                case tower.Climbed(seat, start, end) | tower.Fell(seat, start, end):
                    assert cells[seat] == start
                    cells[seat] = end
                case tower.Finished(seat, place):
                    finished.append(seat)
                    assert place == len(finished)
        assert (tuple(cells), tuple(finished)) == (state.cells, state.finished)


@given(games(duel))
def test_a_duel_display_kept_from_the_events_alone_matches_the_state(steps):
    cards = list(steps[0][0].cards)
    players = [attrs.asdict(player) for player in steps[0][0].players]
    for _, _, state, events in steps:
        for event in events:
            if isinstance(event, duel.Took):
                assert cards[event.slot] == event.card
                cards[event.slot] = None
                players[event.seat]["taken"] = (*players[event.seat]["taken"], event.card)
            match event:
                case duel.Took(seat, _, "heart"):
                    players[seat]["shields"] += 1
                case duel.Shielded(seat):
                    players[seat]["shields"] -= 1
                case duel.Took(seat, _, "key" | "door" as card) | duel.Inherited(seat, card):
                    players[seat][f"has_{card}"] = True
                case duel.Hurt(seat, life) | duel.Healed(seat, life):
                    players[seat]["life"] = life
                case duel.Died(seat):
                    players[seat] |= {"has_key": False, "has_door": False}
        assert tuple(cards) == state.cards
        assert tuple(duel.Player(**player) for player in players) == state.players


@given(games(crawl))
def test_a_crawl_display_kept_from_the_events_alone_matches_the_state(steps):
    names = ["phase", "level", "life", "meat", "has_key", "has_door", "face_down"]
    shown = {name: getattr(steps[0][0], name) for name in names}
    for _, _, state, events in steps:
        for event in events:
            match event:
                case crawl.Flipped(slot, coin):
                    shown["face_down"] = tuple(each for each in shown["face_down"] if each != slot)
                    shown["phase"] = {"trap": "trap", "monster": "fight"}.get(coin, "explore")
                    shown["meat"] += coin == "meat"
                    shown["has_key"] |= coin == "key"
                    shown["has_door"] |= coin == "door"
                case crawl.Ate():
                    shown["meat"] -= 1
                case crawl.Hurt(life) | crawl.Healed(life):
                    shown["life"] = life
                case crawl.TrapFired() | crawl.TrapMissed() | crawl.Slew():
                    shown["phase"] = "explore"
                case crawl.LevelBegan(level, size):
                    shown |= {"level": level, "has_key": False, "has_door": False}
                    shown["face_down"] = tuple(range(size))
                case crawl.Ended():
                    shown["phase"] = "over"
        assert shown == {name: getattr(state, name) for name in names}


def up_to(game, most):
    """Return a strategy for the game's rules, with at most so many of each card or coin."""

    def cut(rules):
        names = {"skulls", "potions", "books", "monsters", "traps", "meat", "hearts", "empty"}
        counts = {name: min(getattr(rules, name), most) for name in names if hasattr(rules, name)}
        return attrs.evolve(rules, **counts)

    return testing.rules(game).map(cut)


TINY = {
    tower: st.builds(
        tower.Rules,
        board=st.builds(
            tower.Board,
            st.fixed_dictionaries({2: st.integers(3, 7), 6: st.sampled_from([1, 3, 4, 7])}),
            size=st.just(7),
        ),
        start=st.integers(0, 1),
        overshoot=st.sampled_from(["finish", "stay", "bounce"]),
        sides=st.integers(2, 3),
        extra_roll=st.booleans(),
        play_on=st.booleans(),
    ),
    duel: up_to(duel, 1).map(lambda rules: attrs.evolve(rules, potions=0)),
    crawl: up_to(crawl, 1).map(lambda rules: attrs.evolve(rules, empty=0, levels=1)),
}


@each_game
@given(data=st.data())
@settings(max_examples=12)
def test_odds_equal_solve_on_small_rules(game, data):
    state = data.draw(testing.steps(game, TINY[game])).before
    assert game.odds(state) == pytest.approx(solve(game, state), abs=1e-9)


@each_game
@given(data=st.data())
@settings(max_examples=30)
def test_odds_are_the_mean_of_the_odds_after_the_best_action(game, data):
    state = data.draw(testing.steps(game, up_to(game, 2))).before
    actions, seat = game.legal_actions(state), state.to_move
    means = {}
    for action in actions:
        weighted = [
            [float(each.chance) * chance for chance in game.odds(each.state)]
            for each in outcomes(game, state, action)
        ]
        means[action] = [sum(column) for column in zip(*weighted, strict=True)]
    choice = bots.optimal(game)(game.view(state, seat), actions, random.Random(1))
    assert game.odds(state) == pytest.approx(means[choice], abs=1e-11)
    margins = {action: mean[seat] - mean[1 - seat] for action, mean in means.items()}
    assert margins[choice] >= max(margins.values()) - 1e-11


@pytest.mark.parametrize("game", [duel, crawl], ids=lambda game: game.name)
@given(data=st.data(), seed=seeds)
@settings(max_examples=20)
def test_the_optimal_bot_plays_what_advice_puts_first(game, data, seed):
    bot, first = bots.optimal(game), game.new(data.draw(up_to(game, 2)), Seeded(seed))
    for state, *_ in whole_game(game, first, seed):
        actions = game.legal_actions(state)
        if isinstance(actions[-1], duel.Pick | crawl.Eat):
            assert bot(game.view(state), actions, None) == next(iter(advice(game, state)))


def test_threads_that_share_the_caches_get_the_answers_of_one_thread():
    def states(width):
        for n in range(6):
            board = tower.Board({3: 9, 11: 2}, size=12 + n, width=width)
            yield tower, tower.new(tower.Rules(board=board, players=3))
            rules = crawl.Rules(monsters=2, traps=n, meat=2, hearts=1, columns=width)
            yield crawl, crawl.new(rules, Seeded(n))
            yield duel, duel.new(duel.Rules(skulls=1, meat=1, life=width), Seeded(n))

    def answers(width):
        return [game.odds(state) for game, state in states(width)]

    def forget():
        for cache in gc.get_objects():
            if type(cache) is Cache:
                cache.clear()

    forget()
    alone = answers(79)
    forget()  # Duel's caches are left, but other rules have other entries there.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(6) as pool:
            results = list(pool.map(answers, [77, 78, 77, 78, 77, 78]))
    finally:
        sys.setswitchinterval(interval)
    assert results == [alone] * 6


@each_game
def test_a_step_is_refused_when_it_is_fed_too_few_dice(game):
    state = game.view(game.new(None, Seeded(1)))
    with pytest.raises(InvalidRollError, match="too few"):
        game.step(state, game.legal_actions(state)[0], Dice())
