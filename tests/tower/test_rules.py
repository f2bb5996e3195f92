import itertools

import attrs
import pytest

from dicegames import Dice, InvalidRulesError, tower
from dicegames.tower import Board, Rules


def wall(first, last, end=2):
    """Return a run of pits."""
    return dict.fromkeys(range(first, last + 1), end)


def test_the_default_rules():
    assert attrs.asdict(Rules(), recurse=False) == {
        "players": 2,
        "board": tower.TOWER_BOARD,
        "start": 1,
        "overshoot": "finish",
        "sides": 6,
        "dice": 1,
        "extra_roll": False,
        "chain": False,
        "play_on": False,
        "extra": (),
    }


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("players", 1),
        ("players", 9),
        ("board", {4: 23}),
        ("start", -1),
        ("start", 100),
        ("overshoot", "wrap"),
        ("sides", 1),
        ("sides", 101),
        ("dice", 0),
        ("dice", 3),
    ],
)
def test_an_option_out_of_range_is_refused_by_name(name, value):
    with pytest.raises(InvalidRulesError, match=name) as caught:
        Rules(**{name: value})
    assert repr(value) in str(caught.value)


def test_a_die_has_at_most_as_many_sides_as_the_board_has_cells():
    assert Rules(board=Board({}, size=8), sides=8).sides == 8
    with pytest.raises(InvalidRulesError, match=r"sides .* 2 to 8"):
        Rules(board=Board({}, size=8), sides=9)


def test_the_smallest_and_the_largest_boards_can_be_played():
    for size, sides in (2, 2), (10_000, 100):
        state = tower.new(Rules(board=Board({}, size=size), sides=sides, start=size - 1))
        assert tower.step(state, tower.Roll(), Dice(sides))[0].winner == 0


def test_a_jump_from_the_start_is_refused():
    with pytest.raises(InvalidRulesError, match=r"cell 1\b.*start=0"):
        Rules(board=Board({1: 38}))
    with pytest.raises(InvalidRulesError, match=r"cell 26\b"):
        Rules(start=26)


@pytest.mark.parametrize(
    "jumps", [{10: 20, 20: 10}, {10: 20, 20: 30, 30: 10}, {5: 10, 10: 20, 20: 10}]
)
def test_a_loop_of_jumps_is_refused_only_under_chain(jumps):
    rules = Rules(board=Board(jumps))
    with pytest.raises(InvalidRulesError, match=r"cell 10\b.*chain=False"):
        attrs.evolve(rules, chain=True)


def test_chains_that_merge_are_no_loop():
    rules = Rules(board=Board({2: 20, 3: 20, 4: 2, 20: 30, 30: 40}), chain=True)
    assert [landing.end for landing in tower.ahead(rules, 1)] == [40, 40, 40, 5, 6, 7]


def test_a_bounce_that_could_leave_the_board_is_refused():
    state = tower.new(Rules(board=Board({}, size=12), dice=2, overshoot="bounce"), cells=[11, 1])
    assert tower.step(state, tower.Roll(), Dice(6, 6))[0].cells == (1, 1)
    with pytest.raises(InvalidRulesError, match=r"cell 10\b.*bounce"):
        Rules(board=Board({}, size=11), dice=2, overshoot="bounce")


def test_a_board_that_can_never_be_finished_is_refused():
    with pytest.raises(InvalidRulesError, match="cell 1 can never finish"):
        Rules(board=Board(wall(50, 55)))


@pytest.mark.parametrize(
    ("jumps", "options"),
    [
        (wall(50, 54), {}),
        (wall(50, 55), {"sides": 7}),
        (wall(50, 55), {"dice": 2}),
        (wall(50, 55), {"start": 56}),
        (wall(50, 55) | {10: 60}, {}),
    ],
)
def test_a_run_of_pits_is_allowed_when_there_is_a_way_past_it(jumps, options):
    assert not tower.new(Rules(board=Board(jumps), **options)).over


def test_one_pocket_that_a_token_can_fall_into_is_refused():
    pocket = wall(51, 56, end=50)
    with pytest.raises(InvalidRulesError, match=r"cell 60 can reach cell 50.*never finish"):
        Rules(board=Board(pocket | {70: 50}), start=60)


def test_two_dice_cannot_finish_from_just_below_the_top_under_stay():
    with pytest.raises(InvalidRulesError, match=r"cell 99\b.*never finish"):
        Rules(board=Board({}), dice=2, overshoot="stay")
    assert Rules(dice=2, overshoot="stay").dice == 2  # The tower board has a pit on 99.


@pytest.mark.parametrize("overshoot", ["finish", "stay", "bounce"])
@pytest.mark.parametrize("dice", [1, 2])
def test_small_boards_are_refused_exactly_when_a_token_can_be_stuck(overshoot, dice):
    top = 6

    def reachable(jumps, start):
        found = [start]
        for cell in found:
            for reach in range(cell + dice, cell + 2 * dice + 1) if cell < top else ():
                if reach > top and overshoot == "stay":
                    continue
                stop = min(reach, top if overshoot == "finish" else 2 * top - reach)
                if jumps.get(stop, stop) not in found:
                    found.append(jumps.get(stop, stop))
        return found

    for ends in itertools.product(range(1, top + 1), repeat=3):
        jumps = {start: end for start, end in zip((2, 4, 5), ends, strict=True) if start != end}
        sound = all(top in reachable(jumps, cell) for cell in reachable(jumps, 0))
        try:
            Rules(board=Board(jumps, size=top), start=0, sides=2, dice=dice, overshoot=overshoot)
        except InvalidRulesError:
            assert not sound, jumps
        else:
            assert sound, jumps
