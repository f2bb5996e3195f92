import tracemalloc
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from math import inf

import pytest
from liars_dice import game as liars_dice
from pig import pig

from dicegames import (
    Estimate,
    InvalidArgumentError,
    LimitError,
    Memory,
    Option,
    Referee,
    Seeded,
    bots,
    crawl,
    duel,
    expected,
    make_game,
    simulate,
    solve,
    study,
    sweep,
    tower,
    variant,
)
from tests.studies.games import LongShot, Lucky, for_points, long_shot

SMALL_CRAWL = crawl.Rules(levels=1, monsters=1, traps=1, meat=1, hearts=0, empty=0)
SMALL_TOWER = tower.Rules(board=tower.Board({3: 11, 17: 6}, size=20))


def holds(estimate, truth):
    return estimate.low <= truth <= estimate.high


def exact_skill(game, start, bot):
    both = solve(game, start, players=bot)
    first, second = (
        solve(game, start, players=two) for two in [(bots.random, bot), (bot, bots.random)]
    )
    return (both[0] - first[0] + both[1] - second[1]) / 2


def test_the_intervals_cover_the_exact_values_and_are_not_much_too_wide():
    start, best = long_shot.new(), bots.optimal(long_shot)
    # After the toss, seat 0 has 1/10 or 8/9. So it starts just behind, at 89/180.
    truths = {
        "rate": solve(long_shot, start)[0],
        "length": expected(long_shot, start, lambda step: 1),
        "choices": expected(long_shot, start, lambda step: LongShot.target.of(step.before) > 0),
        "skill": exact_skill(long_shot, start, best),
        "event": expected(long_shot, start, lambda step: Lucky() in step.events),
        "lead_changes": (1 / 10 + 1 + 1 / 9) / 2,
        "comebacks": (1 / 10 + 1 / 9) / 2,  # Both are under an eighth.
    }
    covered, covered_by_half = Counter(), Counter()
    for seed in range(100):
        found = study(long_shot, games=100, seed=seed)
        named = {"rate": found.rates[0], "event": found.events["Lucky"]}
        for name, truth in truths.items():
            value, low, high = named.get(name) or getattr(found, name)
            covered[name] += low <= truth <= high
            covered_by_half[name] += (value + low) / 2 <= truth <= (value + high) / 2
    assert min(covered.values()) >= 90, covered
    assert max(covered_by_half.values()) <= 92, covered_by_half


def test_a_built_in_game_agrees_with_the_solvers_and_plays_the_games_of_simulate():
    found, bot = study(crawl, SMALL_CRAWL, games=400, seed=3), crawl.heuristic
    start, summary = crawl.new(SMALL_CRAWL, Seeded(0)), simulate(crawl, bot, 400, 3, SMALL_CRAWL)
    assert (found.bot, found.rates[0], found.lengths) == (
        "crawl.heuristic",
        summary.rate(0),
        summary.lengths,
    )
    assert holds(found.rates[0], solve(crawl, start, players=bot)[0])
    assert holds(found.skill, exact_skill(crawl, start, bot))
    slain = expected(crawl, start, lambda step: crawl.Slew() in step.events, players=bot)
    assert holds(found.events["Slew"], slain)


def test_tower_has_no_choices_and_no_skill():
    found = study(tower, SMALL_TOWER, games=210)
    assert (found.choices.value, found.skill.value, found.games_with_odds) == (0, 0, 200)
    assert str(found).endswith("The favourite was followed in the first 200")


def test_games_that_nobody_wins_are_counted_apart_from_unfinished_ones():
    rules = duel.Rules(skulls=2, potions=0, meat=0, hearts=0)
    found = study(duel, rules, games=200, max_plies=9)
    summary = simulate(duel, duel.heuristic, 200, 0, rules, max_plies=9)
    assert found.no_winner.value == summary.no_winner / 200 > 0
    assert found.unfinished == summary.unfinished > 0
    assert f"200 played by duel.heuristic, {found.unfinished} unfinished" in str(found)


class FirstSix(Referee):
    def every_action(self):
        return ["roll"]

    def act(self, action):
        if self.throw() == (6,):
            self.win(*range(self.seat % 2, self.seats, 2))
            self.end()
        self.pass_turn()


def test_quantiles_are_those_of_the_geometric_distribution():
    found = study(make_game(FirstSix, name="first six"), games=400)
    for q, truth in (0.1, 1), (0.5, 4), (0.9, 13):
        assert holds(found.quantile(q), truth)
        assert found.quantile(q).high - found.quantile(q).low <= truth / 2
    assert found.quantile(0) == (1, 0, 1)
    assert found.quantile(1) == (max(found.lengths), max(found.lengths), inf)


def test_a_team_is_one_favourite_and_wins_together():
    found = study(make_game(FirstSix, name="teams", seats=4), games=50)
    assert found.rates[0] == found.rates[2] != found.rates[1]
    # The team that is to move is always the favourite.
    assert found.lead_changes.value == pytest.approx(found.length.value - 1)


def test_a_game_for_points_has_scores_and_its_skill_is_in_points():
    found, start = study(for_points, games=400), for_points.new()
    assert holds(found.scores[0], solve(for_points, start)[0])
    assert holds(found.skill, exact_skill(for_points, start, bots.optimal(for_points)))
    assert found.skill.low > 0.5
    assert found.comebacks is None
    assert "skill: scores more" in str(found)


@pytest.mark.parametrize(
    ("game", "rules", "bot", "has_odds"),
    [
        (pig, pig.Rules(goal=5), "bots.optimal(pig)", True),
        (liars_dice, liars_dice.Rules(sides=2), "bots.monte_carlo(liars_dice, playouts=20)", False),
        (variant(duel, name="plain"), None, "bots.monte_carlo(plain, playouts=20)", False),
        (duel, duel.Rules(skulls=20), "duel.heuristic", False),
        (tower, tower.Rules(board=tower.Board({}, size=500)), "bots.random", False),
        (crawl, crawl.Rules(levels=50, monsters=100, traps=100), "crawl.heuristic", False),
    ],
)
def test_the_size_of_a_game_decides_the_bot_and_the_odds(game, rules, bot, has_odds):
    found = study(game, rules, games=2)
    assert (found.bot, found.lead_changes is not None) == (bot, has_odds)
    assert ("out of reach" in str(found)) != has_odds


def test_no_lead_is_reported_if_the_odds_of_one_game_fail(monkeypatch):
    def odds(state, real=tower.odds):
        if state.ply > 15:
            raise LimitError("Too large.")
        return real(state)

    monkeypatch.setattr(tower, "odds", odds)
    found = study(tower, SMALL_TOWER, games=30)
    assert min(found.lengths) < 15 < max(found.lengths)
    assert (found.lead_changes, found.comebacks, found.games_with_odds) == (None, None, 0)


@pytest.mark.parametrize("kind", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_the_result_is_the_same_with_any_executor(kind):
    with kind(2) as pool:
        for game, rules in (long_shot, None), (crawl, SMALL_CRAWL):
            assert study(game, rules, games=40, executor=pool) == study(game, rules, games=40)


def test_memory_does_not_grow_with_the_games():
    def kept(games):
        sizes = []
        tracemalloc.start()
        study(
            long_shot,
            games=games,
            progress=lambda *_: sizes.append(tracemalloc.get_traced_memory()[0]),
        )
        tracemalloc.stop()
        return sizes[-1] - sizes[len(sizes) // 4]

    assert kept(300) < 225 * 200  # The notes on one game take about 1,000 bytes.


def test_the_report_names_each_figure_and_a_rules_own_event():
    found = study(long_shot, games=50)
    assert all(isinstance(each, Estimate) for _, each in found._figures().values())
    for words in "seat 1 wins", "within which 90% end", "games with Lucky", "games with Rolled":
        assert words in str(found)
        assert words in found._repr_html_()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: study(long_shot, games=0), "games must be"),
        (lambda: study(long_shot, bot="random"), "bot must be a bot"),
        (lambda: study(long_shot, games=1).quantile(50), "q must be a number from 0 to 1, not 50"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(InvalidArgumentError, match=message):
        call()


class TeamToss(Referee):
    """A first die gives the even seats a chance of 1/10 or 9/10, and a second decides."""

    tenths = Memory(0)

    def every_action(self):
        return ["roll"]

    def act(self, action):
        if not self.tenths:
            self.tenths = self.draw([1, 9])
        else:
            self.win(*range(self.roll(10) > self.tenths, self.seats, 2))
            self.end()


@pytest.mark.parametrize("seats", [2, 4, 8])
def test_a_team_is_far_behind_at_the_same_chance_whatever_its_size(seats):
    assert holds(study(make_game(TeamToss, name="toss", seats=seats), games=300).comebacks, 0.1)


class Stall(Referee):
    """Waiting is all that a stuck player can do."""

    risk, stuck = Option(2, low=0, high=2), Memory(False)

    def set_up(self):
        self.stuck = self.roll(4) <= self.risk

    def every_action(self):
        return ["win", "wait"]

    def act(self, action):
        if action == "win" and not self.stuck:
            self.win(0)
            self.end()


stall = make_game(Stall, name="stall")


def eager(state, actions, rng):
    return "win"


def test_an_unfinished_game_is_not_reported_as_one_that_ended():
    found = study(stall, games=100, bot=eager, max_plies=3)
    assert (found.quantile(0.1), found.quantile(0.9)) == ((1, 1, 1), (inf, 3, inf))
    assert found.unfinished_replays > found.unfinished > 0
    assert f"Skill includes {found.unfinished_replays} unfinished games" in str(found)


def test_a_sweep_shows_the_share_of_unfinished_games_in_each_row_and_in_its_plot():
    found = sweep(stall, {"risk": [0, 2]}, games=100, bot=eager, max_plies=3)
    heading, without, *_ = str(found).splitlines()
    assert heading.endswith("unfinished")
    assert without.endswith("0.0% (0.0% to 3.7%)")
    figure = found.plot()
    assert f"({found[(2,)].unfinished} unfinished in all)" in figure.get_suptitle()
    assert "unfinished" in [line.get_label() for line in figure.axes[0].lines]
