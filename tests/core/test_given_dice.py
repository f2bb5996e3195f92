import random

import numpy as np
import pytest

from dicegames import (
    Dice,
    FromRandom,
    InvalidArgumentError,
    InvalidRollError,
    Script,
    Seeded,
    crawl,
    duel,
    tower,
)


def test_dice_give_their_faces_by_index_at_any_ply_and_are_not_used_up():
    dice = Dice(3, 2)
    assert [dice.roll(6, ply, index) for ply in (0, 9) for index in (1, 0)] == [2, 3, 2, 3]


@pytest.mark.parametrize("index", [2, -1])
def test_dice_have_no_face_beyond_those_given(index):
    with pytest.raises(InvalidRollError, match=r"Dice\(3, 2\) has too few"):
        Dice(3, 2).roll(6, 0, index)


@pytest.mark.parametrize("source", [Dice, Script])
def test_a_fed_99_is_no_face_of_a_six_sided_die(source):
    with pytest.raises(InvalidRollError, match="1 to 6, not 99"):
        tower.step(tower.new(), tower.Roll(), source(99))


@pytest.mark.parametrize("source", [Dice, Script])
@pytest.mark.parametrize("face", [0, -1, True, 2.0, "2", None, [[1]]])
def test_a_fed_face_is_a_whole_number_from_1(source, face):
    with pytest.raises(InvalidRollError):
        source(face)


def test_fed_numpy_faces_are_stored_as_ints():
    assert repr(Dice(np.int64(3), np.uint8(2))) == "Dice(3, 2)"
    assert repr(Script(np.int64(4), np.array([3, 2]))) == "Script(4, (3, 2))"


def test_dice_that_meet_a_shuffle_point_to_a_seeded_source():
    state = crawl.new(crawl.Rules(monsters=0, traps=0, meat=0, hearts=0, empty=0), Seeded(1))
    state, _ = crawl.step(state, crawl.Flip(0), Dice())
    with pytest.raises(InvalidRollError, match="Seeded"):
        crawl.step(state, crawl.Flip(1), Dice())


def test_a_script_has_one_entry_a_ply():
    script = Script(4, (3, 2), (), [5])
    places = [(3, 0), (1, 1), (1, 0), (0, 0)]
    assert [script.roll(6, ply, index) for ply, index in places] == [5, 2, 3, 4]


@pytest.mark.parametrize(("ply", "where"), [(-1, "shuffle"), (1, "ply 1"), (2, "ply 2")])
def test_a_script_hands_shuffles_and_later_plies_to_then(ply, where):
    assert Script(4, (), then=Seeded(1)).roll(10**9, ply, 3) == Seeded(1).roll(10**9, ply, 3)
    with pytest.raises(InvalidRollError, match=f"{where}.*then="):
        Script(4, ()).roll(6, ply, 0)


def test_a_script_deals_as_its_then_does():
    assert duel.new(None, Script(4, then=Seeded(1))) == duel.new(None, Seeded(1))


def test_an_entry_that_is_a_die_short_is_not_made_up_by_then():
    with pytest.raises(InvalidRollError, match="too few faces for ply 0"):
        tower.step(tower.new(tower.Rules(dice=2)), tower.Roll(), Script(4, then=Seeded(1)))


def test_a_script_answers_a_negative_index_with_1():
    assert Script(4, then=Seeded(1)).roll(2**32, 0, -1) == Script().roll(2**32, 5, -1) == 1


def test_then_must_be_a_source_of_dice():
    with pytest.raises(InvalidArgumentError, match=r"then .*Seeded\(7\)"):
        Script(4, then=7)


def test_a_scripts_repr_is_the_call_that_makes_it():
    assert repr(Script(4, [3, 2], (), then=Dice(1))) == "Script(4, (3, 2), (), then=Dice(1))"


def test_from_random_advances_its_generator_wherever_it_is_asked():
    rng, twin = FromRandom(random.Random(1)), random.Random(1)
    faces = [rng.roll(6, 0, 0) for _ in range(60)]
    assert faces == [twin.randint(1, 6) for _ in range(60)]
    assert set(faces) == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("source", [None, 7, random, random.Random, np.random.default_rng(1)])
def test_from_random_wraps_only_a_random(source):
    with pytest.raises(InvalidArgumentError, match=r"random\.Random"):
        FromRandom(source)
