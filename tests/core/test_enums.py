import copy
import pickle

import attrs
import pytest

from dicegames import (
    Dice,
    InvalidDataError,
    InvalidRulesError,
    LimitError,
    Roll,
    Seeded,
    bots,
    crawl,
    duel,
    dumps,
    loads,
)

each_kind = pytest.mark.parametrize("kind", [duel.Card, crawl.Coin])


def table(*cards):
    return attrs.evolve(duel.new(None, Seeded(1), first=0), cards=cards)


def with_a_sword():
    return crawl.State(
        rules=crawl.Rules(),
        life=1,
        face_down=(0, 1, 2),
        bag=crawl.Bag(key=1, door=1),
        own_coins=["x-sword"],
        coins=["x-sword", "key", "door"],
    )


@each_kind
def test_a_piece_of_ones_own_is_a_member_that_iteration_leaves_out(kind):
    piece = kind("x-my_2nd")
    assert (type(piece), piece, piece.value, len(kind)) == (kind, "x-my_2nd", "x-my_2nd", 7)
    assert piece not in list(kind)
    assert kind("x-my_2nd") is pickle.loads(pickle.dumps(piece)) is copy.deepcopy(piece) is piece


@each_kind
@pytest.mark.parametrize("name", ["skul", "x-", "x-Thief", "x-a b", "x-é", "x-a\n", "y-a", 3])
def test_any_other_name_is_refused(kind, name):
    with pytest.raises(ValueError, match=f"is not a valid {kind.__name__}"):
        kind(name)
    with pytest.raises(InvalidRulesError, match=r"cards\[2\] must be one of"):
        table("key", "door", name)


def test_under_the_base_rules_it_does_nothing():
    state, events = duel.step(table("key", "x-thief", "door"), Roll(), Dice(1, 1))
    assert events[1:] == (duel.Took(0, 1, "x-thief"),)
    assert state.players[0] == duel.Player(life=2, taken=["x-thief"])
    state, events = crawl.step(with_a_sword(), crawl.Flip(0), Dice())
    assert (events, state.own_coins, state.bag) == (
        (crawl.Flipped(0, "x-sword"),),
        (),
        crawl.Bag(key=1, door=1),
    )


def test_a_view_draws_own_coins_after_the_bags():
    assert crawl.step(crawl.view(with_a_sword()), crawl.Flip(1), Dice(3))[1][0].coin == "x-sword"


def test_the_built_in_odds_refuse_it():
    book = attrs.evolve(table("key", "door", "x-thief"), phase="book")
    for call in (
        lambda: duel.odds(book),
        lambda: bots.optimal(duel)(book, duel.legal_actions(book), None),
        lambda: crawl.odds(with_a_sword()),
    ):
        with pytest.raises(LimitError, match=r"cannot know what the .* 'x-"):
            call()
    assert duel.heuristic(book, duel.legal_actions(book)[1:], None) == duel.Pick(1)


def test_a_table_that_runs_out_with_no_key_and_no_door_is_a_draw():
    state = table("x-back", "x-back")
    while not state.over:
        state, _ = duel.step(state, Roll(), Dice(1, 1))
    assert (state.ply, state.winner, state.ending) == (2, None, "draw")


@pytest.mark.parametrize("own", [(), ("key",), ("x-other",), ("x-sword", "x-axe")])
def test_own_coins_must_be_those_that_lie_face_down(own):
    with pytest.raises(InvalidRulesError):
        crawl.view(attrs.evolve(with_a_sword(), own_coins=own))


def test_it_saves_and_loads():
    for value in with_a_sword(), table("x-back", "x-back"), crawl.Flipped(0, "x-sword"):
        assert loads(dumps(value)) == value
    assert "own_coins=('x-sword',)" in repr(with_a_sword())
    with pytest.raises(InvalidDataError, match="own_coins"):
        loads(dumps(with_a_sword()).replace("x-sword", "x-Sword"))
