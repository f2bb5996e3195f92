from itertools import count

import pandas as pd
import pytest
from pig import pig

from dicegames import (
    InvalidArgumentError,
    InvalidRulesError,
    LimitError,
    Option,
    bots,
    crawl,
    study,
    sweep,
    tower,
    variant,
)
from dicegames._studies import planning, training
from tests.studies.games import LongShot, long_shot


def test_each_combination_is_a_study_on_the_same_dice():
    calls = []
    found = sweep(
        long_shot,
        {"easy": [2, 9, 2], "players": range(2, 4)},
        games=20,
        seed="a",
        progress=lambda *both: calls.append(both),
    )
    assert list(found) == [(2, 2), (2, 3), (9, 2), (9, 3)]
    assert found[9, 3] == study(long_shot, long_shot.Rules(easy=9, players=3), games=20, seed="a")
    assert calls == sorted(set(calls))
    assert calls[-1] == (80, 80)


def test_a_refused_combination_is_a_row_that_says_why():
    found = sweep(crawl, {"life": [0, 1]}, crawl.Rules(levels=1, monsters=1), games=5)
    first, second = found.rows()
    assert (
        first["refused"]
        == found.refused[(0,)]
        == "life must be a whole number from 1 to 100, not 0."
    )
    assert (first["rate_0"], second["refused"], list(first)) == (None, None, list(second))
    assert str(found).splitlines()[1].split() == ["0", "refused"]
    assert str(found).endswith(f"Refused 0: {first['refused']}")
    assert "Refused 0" in str(sweep(long_shot, {"easy": [0]}))


def test_rows_make_a_data_frame_in_which_an_unseen_event_has_the_share_0():
    boards = [tower.Board({}, size=9), tower.Board({3: 7}, size=9)]
    found = sweep(tower, {"board": boards, "players": [2, 3]}, games=20)
    frame = pd.DataFrame(found.rows())
    assert (frame["event_Climbed"] > 0).tolist() == [False, False, True, True]
    assert frame["rate_2"].isna().tolist() == [True, False, True, False]
    assert (
        tuple(frame.loc[3, ["length", "length_low", "length_high"]]) == found[boards[1], 3].length
    )


def test_an_option_does_not_lose_its_column_to_a_figure():
    class Named(LongShot):
        length = Option(7, low=0, high=9)

        def set_up(self):
            self.target = self.length

    [row] = sweep(variant(long_shot, Named, name="named"), {"length": [9]}, games=5).rows()
    assert row["option_length"] == 9 > row["length"]


def test_one_bot_plays_all_combinations_though_only_some_can_be_solved(monkeypatch):
    monkeypatch.setattr(planning, "MAX_STATES", 30)
    monkeypatch.setattr(training, "WORK", 10_000)
    found = sweep(pig, {"goal": [2, 8]}, games=2)
    assert [each.lead_changes is None for each in found.values()] == [False, True]
    assert found[(2,)].bot == found[(8,)].bot
    assert "trained" in found[(2,)].bot
    assert sweep(pig, {"goal": [2]}, games=2, bot=bots.random)[(2,)].bot == "bots.random"


@pytest.mark.parametrize(
    ("values", "error", "message"),
    [
        ({"life": count(1)}, LimitError, "at most 1,000 combinations"),
        ({"life": range(40), "meat": range(40)}, LimitError, "at most 1,000 combinations"),
        ({"lives": [1]}, InvalidArgumentError, "no option 'lives'. Its options are: .*life"),
        ({"life": 3}, InvalidArgumentError, "values of life must be a list"),
        ({"layout": "ordered"}, InvalidArgumentError, "values of layout must be a list"),
        ({"life": []}, InvalidArgumentError, "values of life must be a list"),
        ({"life": [[1]]}, InvalidArgumentError, "hashable"),
        (["life"], InvalidArgumentError, "values must be a dict"),
    ],
)
def test_bad_values_are_refused_at_once(values, error, message):
    with pytest.raises(error, match=message):
        sweep(crawl, values)


def test_the_rules_of_another_game_are_an_error_and_not_a_row():
    with pytest.raises(InvalidRulesError, match="rules must be"):
        sweep(crawl, {"life": [1]}, tower.Rules())
