import itertools
import re
from collections import Counter
from fractions import Fraction

import pytest

from dicegames import Dice, InvalidArgumentError, tower
from dicegames.tower import Board, Ended, Finished, Rules


def after(cells, *faces, **options):
    state = tower.new(Rules(players=len(cells), board=Board({}), **options), cells=cells)
    for face in faces:
        state, _ = tower.step(state, tower.Roll(), Dice(face))
    return state


def test_each_seat_has_its_own_token_and_colour():
    names = "octopus fox turtle eagle crab whale rabbit panda"
    assert " ".join(token.name for token in tower.TOKENS) == names
    assert "".join(token.emoji for token in tower.TOKENS) == "🐙🦊🐢🦅🦀🐳🐰🐼"
    assert len({token.colour for token in tower.TOKENS}) == 8
    assert all(re.fullmatch("#[0-9a-f]{6}", token.colour) for token in tower.TOKENS)


def test_standings_put_the_highest_token_first_and_group_ties():
    assert tower.standings(after([5, 40, 5, 7])) == ((1,), (3,), (0, 2))
    assert tower.standings(tower.new()) == ((0, 1),)


def test_finished_seats_stand_in_the_order_in_which_they_finished():
    state = after([98, 10, 99, 50], 1, 1, 1, 1, 1, play_on=True)
    assert tower.standings(state) == ((2,), (0,), (3,), (1,))


def test_the_next_seat_is_the_next_one_that_has_not_finished():
    assert tower.next_seat(after([1, 1, 1])) == 1
    assert tower.next_seat(after([1, 1, 1], 1, 1)) == 0
    assert tower.next_seat(after([99, 1, 1], 1, 1, play_on=True)) == 1


def test_the_last_seat_in_the_race_follows_itself():
    assert tower.next_seat(after([99, 99], 1, play_on=True)) == 1
    assert tower.next_seat(after([99, 99], 1, 1, play_on=True)) == 1


def test_play_on_reopens_a_won_game_as_if_the_option_had_been_set():
    state = tower.play_on(after([50, 99, 60], 1, 1))
    assert (state.over, state.winner, state.to_move, state.ply) == (False, 1, 2, 2)
    assert state == after([50, 99, 60], 1, 1, play_on=True)


def test_the_winner_stays_the_winner_when_the_others_play_on():
    state, events = tower.step(tower.play_on(after([99, 99], 1)), tower.Roll(), Dice(1))
    assert (state.over, state.winner, events[2:]) == (True, 0, (Finished(1, 2), Ended(0)))


def test_play_on_needs_a_won_game_with_tokens_left():
    with pytest.raises(InvalidArgumentError, match="still running"):
        tower.play_on(tower.new())
    with pytest.raises(InvalidArgumentError, match="everyone has finished"):
        tower.play_on(after([99, 99], 1, 1, play_on=True))


def test_ahead_gives_each_total_its_chance_its_stop_and_its_end():
    sixth = Fraction(1, 6)
    assert tower.ahead(Rules(), 21) == (
        (1, sixth, 22, 41),
        (2, sixth, 23, 23),
        (3, sixth, 24, 24),
        (4, sixth, 25, 25),
        (5, sixth, 26, 8),
        (6, sixth, 27, 27),
    )


def test_nothing_lies_ahead_of_the_top():
    assert tower.ahead(Rules(), 100) == ()


@pytest.mark.parametrize("overshoot", ["finish", "stay", "bounce"])
@pytest.mark.parametrize("chain", [False, True])
@pytest.mark.parametrize("dice", [1, 2])
def test_ahead_foretells_the_step_from_every_cell(overshoot, chain, dice):
    board = Board({2: 5, 5: 8, 7: 3, 6: 10, 9: 7}, size=10)
    rules = Rules(board=board, sides=3, dice=dice, overshoot=overshoot, chain=chain)
    for cell in range(9 if (overshoot, dice) == ("stay", 2) else 10):  # 9 would be a dead end.
        seen = Counter()
        for faces in itertools.product((1, 2, 3), repeat=dice):
            start = tower.new(rules, cells=[cell, 1])
            state, (_, walk, *_) = tower.step(start, tower.Roll(), Dice(*faces))
            seen[sum(faces), getattr(walk, "end", cell), state.cells[0]] += Fraction(1, 3**dice)
        ahead = tower.ahead(rules, cell)
        assert {(each.total, each.stop, each.end): each.chance for each in ahead} == seen


@pytest.mark.parametrize("cell", [-1, 101, None, 1.0])
def test_ahead_needs_a_cell_of_the_board(cell):
    with pytest.raises(InvalidArgumentError, match="cell"):
        tower.ahead(Rules(), cell)
