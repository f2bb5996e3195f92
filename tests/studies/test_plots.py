import sys

import pytest

from dicegames import InvalidArgumentError, Option, Referee, crawl, make_game, study, sweep, variant
from tests.studies.games import for_points, long_shot


def test_a_study_shows_its_rates_its_lengths_and_its_events():
    found = study(variant(long_shot, name=r"$\nonsense$"), games=30)
    figure = found.plot()
    wins, lengths, events = figure.axes
    assert [bar.get_height() for bar in wins.patches] == [each.value for each in found.rates]
    assert sum(bar.get_height() for bar in lengths.patches) == 30
    assert [label.get_text() for label in events.get_yticklabels()] == list(found.events)
    assert figure._repr_png_().startswith(b"\x89PNG")  # A name that was read as a formula raises.


def test_one_option_gives_curves_with_bands_and_the_even_share():
    found = sweep(long_shot, {"easy": [3], "players": [3, 2]}, games=20)
    [axes] = found.plot().axes
    lines = {line.get_label(): line.get_xydata().tolist() for line in axes.lines}
    rates = {seats: found[3, seats].rates for seats in (2, 3)}
    assert lines["seat 0"] == [[2, rates[2][0].value], [3, rates[3][0].value]]
    assert lines["even share"][0] == [2, 0.5]
    band = axes.collections[0].get_paths()[0].vertices.tolist()
    assert [2, rates[2][0].low] in band
    assert [3, rates[3][0].high] in band
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("players", "Win rate")


def test_values_that_are_no_numbers_are_labels():
    rules = crawl.Rules(levels=1, monsters=1)
    [axes] = sweep(crawl, {"refill": [False, True]}, rules, games=3).plot().axes
    assert [label.get_text() for label in axes.get_xticklabels()] == ["False", "True"]


def test_two_options_give_a_heat_map():
    found = sweep(long_shot, {"easy": [0, 2, 9], "players": [2, 3]}, games=20)
    axes = found.plot().axes[0]
    grid, texts = (
        axes.images[0].get_array(),
        {each.get_position(): each.get_text() for each in axes.texts},
    )
    assert (axes.get_xlabel(), axes.get_ylabel(), grid.shape) == ("easy", "players", (2, 3))
    assert grid[0, 2] == pytest.approx(found[9, 2].rates[0].value - 0.5)
    assert texts[1, 1].startswith(f"{found[2, 3].rates[0].value:.0%}\n")
    assert texts[0, 1] == "refused"


class Lifeboat(Referee):
    need = Option(4, low=1, high=6)

    def every_action(self):
        return ["roll"]

    def act(self, action):
        if self.throw()[0] >= self.need:
            self.win(*range(self.seats))
        self.end()


class Plank(Lifeboat):
    def win(self, *seats):
        super().win(self.draw(seats))


@pytest.mark.parametrize(("referee", "players"), [(Lifeboat, [2, 3]), (Plank, [1, 2])])
def test_a_heat_map_has_plain_rates_if_some_cells_have_no_rivals(referee, players):
    game = make_game(referee, name="boat", seats=range(1, 4))
    found = sweep(game, {"need": [2, 5], "players": players}, games=30)
    rates = [[found[need, seats].rates[0].value for need in (2, 5)] for seats in players]
    assert found.plot().axes[0].images[0].get_array().tolist() == rates


def test_a_large_heat_map_has_no_room_for_intervals_and_promises_none():
    figure = sweep(long_shot, {"easy": range(4, 11), "players": [2, 3]}, games=2).plot()
    assert {each.get_text() for each in figure.axes[0].texts} <= {"0%", "50%", "100%"}
    assert figure.get_suptitle() == "long shot: 2 games by bots.optimal(long shot)"


def test_a_game_for_points_shows_scores_and_no_even_share():
    found = sweep(for_points, {"easy": [2, 9]}, games=20)
    for axes in found.plot().axes[0], found[(2,)].plot().axes[0]:
        assert axes.get_ylabel() == "Mean score"
        assert "even share" not in [line.get_label() for line in axes.lines]


def test_what_cannot_be_drawn_is_named(monkeypatch):
    with pytest.raises(InvalidArgumentError, match="one or two varied options, not 3"):
        sweep(crawl, dict.fromkeys(["life", "meat", "traps"], (-1, -2))).plot()
    refused = sweep(long_shot, {"easy": [0]})
    with pytest.raises(InvalidArgumentError, match="every combination was refused"):
        refused.plot()
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    for result in refused, study(long_shot, games=1):
        with pytest.raises(ModuleNotFoundError, match=r"pip install 'dicegames\[plot\]'"):
            result.plot()
