import pytest

from dicegames import (
    Dice,
    IllegalActionError,
    InvalidActionError,
    InvalidRollError,
    InvalidRulesError,
    Script,
    Seeded,
    crawl,
    duel,
    tower,
)
from dicegames.tower import (
    Board,
    Climbed,
    Ended,
    Fell,
    Finished,
    Moved,
    Roll,
    Rolled,
    Rules,
    Stayed,
    Won,
)


def race(*cells, jumps=(), first=None, **options):
    """Put tokens on a track of 100 cells that has only the given jumps."""
    rules = Rules(players=len(cells), board=Board(jumps), **options)
    return tower.new(rules, cells=cells, first=first)


def roll(state, *faces):
    return tower.step(state, Roll(), Dice(*faces))


def test_two_tokens_start_on_the_door_and_seat_0_is_due():
    state = tower.new()
    assert (state.rules, state.seats, state.cells, state.finished) == (Rules(), 2, (1, 1), ())
    assert (state.ply, state.to_move, state.winner, state.over) == (0, 0, None, False)
    assert tower.legal_actions(state) == (Roll(),)


def test_a_new_race_rolls_nothing():
    assert tower.new(None, Dice()) == tower.new(None, Seeded(5)) == tower.new()


@pytest.mark.parametrize("start", [0, 7, 98])
def test_all_tokens_begin_on_the_start_cell(start):
    assert tower.new(Rules(players=4, start=start)).cells == (start,) * 4


def test_a_position_can_be_set_by_hand():
    state = tower.new(Rules(players=3), cells=[0, 50, 99], first=2)
    assert (state.cells, state.to_move, state.ply) == ((0, 50, 99), 2, 0)


@pytest.mark.parametrize("first", [-1, 2, True, 1.0, "1"])
def test_the_first_seat_must_be_at_the_table(first):
    with pytest.raises(InvalidRulesError, match=r"first .* 0 to 1"):
        tower.new(first=first)


def test_a_token_moves_as_many_cells_as_the_die_shows():
    state, events = roll(race(10, 1), 3)
    assert (state.cells, state.ply, state.to_move) == ((13, 1), 1, 1)
    assert events == (Rolled(0, (3,)), Moved(0, 10, 13, (11, 12, 13)))


def test_a_token_enters_the_board_from_cell_0():
    assert roll(race(0, 0, start=0), 2)[1][1] == Moved(0, 0, 2, (1, 2))


@pytest.mark.parametrize(
    ("players", "order"), [(2, [0, 1, 0, 1, 0]), (3, [0, 1, 2, 0, 1]), (4, [0, 1, 2, 3, 0])]
)
def test_turns_go_round_the_table(players, order):
    state = race(*[1] * players)
    for seat in order:
        assert state.to_move == seat
        state, events = roll(state, 1)
        assert {event.seat for event in events} == {seat}


def test_tokens_may_share_a_cell():
    assert roll(race(10, 12), 2)[0].cells == (12, 12)


def test_a_six_gives_no_extra_roll():
    assert roll(race(1, 1), 6)[0].to_move == 1


def test_a_token_that_stops_at_a_ladder_climbs_it_at_once():
    state, events = roll(tower.new(first=1), 3)
    assert state.cells == (1, 23)
    assert events == (Rolled(1, (3,)), Moved(1, 1, 4, (2, 3, 4)), Climbed(1, 4, 23))


def test_a_token_that_stops_on_a_pit_drops():
    state, events = roll(tower.new(cells=[1, 24], first=1), 2)
    assert state.cells == (1, 8)
    assert events == (Rolled(1, (2,)), Moved(1, 24, 26, (25, 26)), Fell(1, 26, 8))


def test_a_token_walks_over_ladders_and_pits():
    assert roll(race(10, 1, jumps={11: 50, 12: 2}), 3)[0].cells == (13, 1)


@pytest.mark.parametrize("jump", [{5: 12}, {50: 12}])
def test_a_jump_works_in_one_direction(jump):
    assert roll(race(10, 1, jumps=jump), 2)[0].cells == (12, 1)


@pytest.mark.parametrize("face", [2, 3, 6])
def test_a_roll_that_reaches_or_passes_the_top_wins(face):
    state, events = roll(race(5, 98, first=1), face)
    assert (state.cells, state.finished, state.ply) == ((5, 100), (1,), 1)
    assert (state.winner, state.over, state.to_move) == (1, True, 1)
    assert events == (
        Rolled(1, (face,)),
        Moved(1, 98, 100, (99, 100)),
        Finished(1, 1),
        Won(1),
        Ended(1),
    )


def test_a_roll_one_short_of_the_top_does_not_win():
    state, _ = roll(race(97, 1), 2)
    assert (state.cells, state.over, state.winner) == ((99, 1), False, None)


def test_a_ladder_to_the_top_wins():
    state, events = roll(tower.new(tower.CLASSIC, cells=[79, 0]), 1)
    assert (state.winner, state.over) == (0, True)
    assert events[2:] == (Climbed(0, 80, 100), Finished(0, 1), Won(0), Ended(0))


def test_the_top_is_the_last_cell_of_any_board():
    state = tower.new(Rules(board=Board({}, size=7)))
    assert not roll(state, 5)[0].over
    assert roll(state, 6)[0].winner == 0


@pytest.mark.parametrize("overshoot", ["finish", "stay", "bounce"])
def test_an_exact_roll_finishes_under_every_overshoot(overshoot):
    state, events = roll(race(97, 1, overshoot=overshoot), 3)
    assert state.winner == 0
    assert events[1] == Moved(0, 97, 100, (98, 99, 100))


def test_under_stay_a_roll_past_the_top_loses_the_turn():
    state, events = roll(race(1, 97, first=1, overshoot="stay"), 4)
    assert (state.cells, state.to_move, state.ply) == ((1, 97), 0, 1)
    assert events == (Rolled(1, (4,)), Stayed(1, 97))


def test_a_token_that_stays_takes_no_jump():
    state = race(89, 1, jumps={90: 98, 98: 50}, overshoot="stay")
    for face in 1, 1, 6:
        state, _ = roll(state, face)
    assert state.cells == (98, 2)


def test_under_bounce_a_token_walks_back_by_the_excess():
    state, events = roll(race(98, 1, overshoot="bounce"), 5)
    assert (state.cells, state.over) == ((97, 1), False)
    assert events[1:] == (Moved(0, 98, 97, (99, 100, 99, 98, 97)),)


def test_a_bounce_can_end_where_it_began():
    assert roll(race(99, 1, overshoot="bounce"), 2)[1][1:] == (Moved(0, 99, 99, (100, 99)),)


def test_a_token_takes_a_jump_where_its_bounce_stops():
    state, events = roll(race(99, 1, jumps={97: 40}, overshoot="bounce"), 4)
    assert (state.cells[0], events[-1]) == (40, Fell(0, 97, 40))
    assert roll(race(99, 1, jumps={97: 100}, overshoot="bounce"), 4)[0].winner == 0


def test_a_die_has_as_many_sides_as_the_rules_say():
    assert roll(race(1, 1, sides=20), 20)[0].cells == (21, 1)
    with pytest.raises(InvalidRollError, match="1 to 4"):
        roll(race(1, 1, sides=4), 5)


def test_two_dice_move_a_token_by_their_sum():
    state, events = roll(race(1, 1, jumps={2: 50, 3: 60}, dice=2), 2, 1)
    assert state.cells == (4, 1)
    assert events == (Rolled(0, (2, 1)), Moved(0, 1, 4, (2, 3, 4)))


@pytest.mark.parametrize(
    ("options", "faces", "due"),
    [
        ({}, (6,), 0),
        ({}, (5,), 1),
        ({}, (1,), 1),
        ({"sides": 8}, (8,), 0),
        ({"sides": 8}, (6,), 1),
        ({"dice": 2}, (1, 1), 0),
        ({"dice": 2}, (6, 6), 0),
        ({"dice": 2}, (6, 5), 1),
        ({"dice": 2}, (2, 4), 1),
    ],
)
def test_the_highest_face_or_a_double_earns_an_extra_roll(options, faces, due):
    assert roll(race(1, 1, extra_roll=True, **options), *faces)[0].to_move == due


def test_a_double_earns_nothing_without_the_option():
    assert roll(race(1, 1, dice=2), 6, 6)[0].to_move == 1


def test_extra_rolls_go_on_while_sixes_do():
    state, dice = race(1, 1, extra_roll=True), Script(6, 6, 6, 2)
    for _ in range(4):
        state, _ = tower.step(state, Roll(), dice)
    assert (state.cells, state.to_move, state.ply) == ((21, 1), 1, 4)


def test_a_token_that_stays_or_falls_keeps_its_extra_roll():
    assert roll(race(97, 1, extra_roll=True, overshoot="stay"), 6)[0].to_move == 0
    assert roll(race(10, 1, extra_roll=True, jumps={16: 2}), 6)[0].to_move == 0


def test_a_token_that_finishes_gets_no_extra_roll():
    assert roll(race(94, 1, extra_roll=True, play_on=True), 6)[0].to_move == 1


def test_a_roll_takes_one_jump():
    state, events = roll(race(1, 1, jumps={3: 20, 20: 40}), 2)
    assert (state.cells[0], events[2:]) == (20, (Climbed(0, 3, 20),))


def test_a_token_left_on_the_foot_of_a_jump_walks_on_from_there():
    assert roll(race(20, 1, jumps={3: 20, 20: 40}), 1)[0].cells == (21, 1)


def test_under_chain_a_jump_that_ends_where_another_starts_goes_on():
    state, events = roll(race(1, 1, jumps={3: 40, 40: 20, 20: 60}, chain=True), 2)
    assert state.cells[0] == 60
    assert events[2:] == (Climbed(0, 3, 40), Fell(0, 40, 20), Climbed(0, 20, 60))


def test_a_chain_to_the_top_wins():
    assert roll(race(1, 1, jumps={3: 40, 40: 100}, chain=True), 2)[0].winner == 0


def test_under_play_on_the_first_to_finish_wins_and_the_game_goes_on():
    state, events = roll(race(1, 99, 1, first=1, play_on=True), 1)
    assert (state.winner, state.over, state.to_move) == (1, False, 2)
    assert events[2:] == (Finished(1, 1), Won(1))


def test_under_play_on_finished_seats_are_skipped_until_all_have_finished():
    state, movers, closing = race(97, 99, 99, 98, play_on=True), [], []
    for _ in range(7):
        movers.append(state.to_move)
        state, events = roll(state, 1)
        closing += events[2:]
    assert movers == [0, 1, 2, 3, 0, 3, 0]
    assert closing == [
        Finished(1, 1),
        Won(1),
        Finished(2, 2),
        Finished(3, 3),
        Finished(0, 4),
        Ended(1),
    ]
    assert (state.finished, state.winner, state.over, state.to_move) == ((1, 2, 3, 0), 1, True, 0)


def test_under_play_on_the_last_token_rolls_alone_until_it_finishes():
    state, _ = roll(race(99, 90, play_on=True), 1)
    state, _ = roll(state, 1)
    assert (state.to_move, state.over, state.winner) == (1, False, 0)


def test_no_action_is_legal_once_the_game_is_over():
    state, _ = roll(race(99, 1), 1)
    assert tower.legal_actions(state) == ()
    with pytest.raises(IllegalActionError, match="over"):
        roll(state)


@pytest.mark.parametrize("action", [duel.Pick(0), crawl.Flip(0), crawl.Eat()])
def test_another_games_action_is_no_action_here(action):
    with pytest.raises(InvalidActionError, match=r"Roll\(\)"):
        tower.step(tower.new(), action, Dice())


def test_tower_hides_nothing():
    state = race(5, 9)
    assert [tower.view(state, seat) for seat in (None, 0, 1)] == [state] * 3
