import attrs
import pytest
from crawl_rules import Fled, Fleeing, Sword, Tough
from duel_rules import FaceDown
from tower_rules import Bump, Bumped

from dicegames import (
    InvalidArgumentError,
    LimitError,
    Seeded,
    bots,
    crawl,
    duel,
    parse_action,
    play,
    tower,
    variant,
)
from dicegames.testing import prove
from tests.examples import plain_pig as pig

RACE = tower.new(tower.Rules(board=tower.Board({3: 11, 17: 6}, size=20)))
COINS = crawl.Rules(levels=2, monsters=1, traps=0, meat=1, hearts=0, empty=0)
CARDS = duel.Rules(skulls=2, potions=0, meat=0, hearts=0)


def replayed(text, **names):
    """Run the lines of a failure, and return their last step."""
    exec(text[text.index("from dicegames import") :], names)
    return (
        names["before"],
        parse_action(names["game"], names["before"], names["action"]),
        names["state"],
        names["events"],
    )


def failure(game, start, holds, /, **names):
    """Return the step that refutes a property, having seen that the lines get to that very step."""
    steps = []
    with pytest.raises(AssertionError) as refuted:
        prove(game, start, lambda step: steps.append(step) or holds(step))
    before, action, after, events = replayed(str(refuted.value), **names)
    step = steps[-1]
    assert (action, events) == (step.action, step.events)
    for real, seen in (before, step.before), (after, step.after):
        assert real == game.view(attrs.evolve(seen, ply=real.ply), real.to_move)
    return step._replace(before=before, after=after)


def test_every_step_of_every_deal_is_tried():
    seen = set()

    def at_ply_0(state):
        return attrs.evolve(crawl.view(state), ply=0)

    def note(step):
        seen.add((at_ply_0(step.before), step.action, at_ply_0(step.after)))

    prove(crawl, crawl.new(COINS, Seeded(0)), note)
    for seed in range(50):
        record = play(crawl, bots.random, Seeded(seed), COINS)
        for before, move in zip([record.start, *(m.state for m in record.moves)], record.moves):  # noqa: B905
            assert (at_ply_0(before), move.action, at_ply_0(move.state)) in seen


def test_the_game_that_refutes_is_a_shortest_one():
    # A 2 climbs to 11, the rival moves, a 6 reaches the pit at 17.
    step = failure(tower, RACE, lambda step: tower.Fell(0, 17, 6) not in step.events)
    assert step.after.ply == 3


def test_the_lines_replay_the_coins_drawn_on_a_later_level():
    def holds(step):
        assert not (step.after.level == 2 and crawl.Slew() in step.events and step.after.meat)

    step = failure(crawl, crawl.new(COINS, Seeded(5)), holds)
    assert step.after.ply == 6


def test_the_lines_replay_a_deal_of_duel_from_the_middle_of_a_game():
    start = play(duel, bots.random, Seeded(4), CARDS).moves[0].state
    assert failure(duel, start, lambda step: step.after.ending != "showdown")


def test_the_lines_replay_a_variant():
    bump = variant(tower, Bump, name="bump")
    assert failure(bump, RACE, lambda step: Bumped(0) not in step.events, game=bump)


def test_the_lines_replay_a_game_whose_states_cannot_be_saved():
    start = attrs.evolve(pig.new(pig.Rules(goal=9)), banked=(3, 0))
    step = failure(pig, start, lambda step: step.after.banked[1] < 8, game=pig, state=start)
    assert step.action == pig.Hold()


def test_the_lines_replay_views_whose_cards_are_drawn_by_the_dice():
    game = variant(duel, FaceDown, name="face down")
    start = game.new(CARDS, Seeded(2), first=0)
    step = failure(game, start, lambda step: step.after.phase != "showdown", game=game)
    assert step.after.ply == 2


def test_the_lines_replay_the_options_coins_and_actions_of_house_rules():
    def holds(step):
        return not (Fled() in step.events and Sword.armed.of(step.after) and step.before.life == 2)

    game = variant(crawl, Fleeing, Tough, Sword, name="hard")
    start = game.new(game.Rules(COINS, blows=3, life=2), Seeded(1))
    assert failure(game, start, holds, game=game).after.ply == 3


@pytest.mark.parametrize("verdict", [False, 0, "", []])
def test_anything_false_but_none_refutes(verdict):
    prove(tower, RACE, lambda step: None)
    with pytest.raises(AssertionError, match="holds returned"):
        prove(tower, RACE, lambda step: verdict)


def test_an_error_in_holds_refutes_and_is_the_cause():
    with pytest.raises(AssertionError, match="ZeroDivisionError") as refuted:
        prove(tower, RACE, lambda step: 1 / (step.after.cells[1] - 11))
    assert isinstance(refuted.value.__cause__, ZeroDivisionError)


def test_an_error_in_the_game_comes_with_the_way_there():
    def step(state, action, rng):
        if state.cells == (19, 19):
            raise KeyError("a rare crash")
        return tower.step(state, action, rng)

    game = variant(tower, name="brittle", step=step)
    with pytest.raises(KeyError) as crash:
        prove(game, RACE, lambda step: True)
    assert replayed(crash.value.__notes__[0], game=game)[2].cells == (19, 19)


def test_a_property_may_count_plies_but_not_read_them():
    prove(tower, RACE, lambda step: step.after.ply == step.before.ply + 1)
    with pytest.raises(InvalidArgumentError, match="ignore ply, but the property reads it"):
        prove(tower, RACE, lambda step: step.after.ply < 1000)


def test_a_game_that_is_over_has_no_steps():
    prove(tower, play(tower, bots.random, Seeded(1)).state, lambda step: False)


def test_a_game_that_is_too_large_is_refused_with_what_would_help():
    with pytest.raises(LimitError, match=r"max_states=50 .*testing\.steps\.$"):
        prove(crawl, crawl.new(COINS, Seeded(1)), lambda step: True, max_states=50)


def test_holds_must_take_one_step():
    with pytest.raises(InvalidArgumentError, match="holds must be a function of one step"):
        prove(tower, RACE, lambda before, after: True)
