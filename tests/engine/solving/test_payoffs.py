"""Teams and scores, in every tool that reports results."""

import pickle
from functools import cache
from random import Random

import attrs
import pytest

from dicegames import (
    Dice,
    InvalidArgumentError,
    Record,
    Seeded,
    advice,
    bots,
    compare,
    expected,
    grade,
    play,
    review,
    simulate,
    solve,
)
from tests.engine.solving.mazes import Maze, Spot


@attrs.frozen
class End:
    winners: tuple = ()
    scores: tuple | None = None


@attrs.frozen
class Place(Spot):
    """A state of `Table`. A place that is an `End` ends the game."""

    rules = extra = None
    winners = property(lambda self: self.place.winners if self.over else ())
    scores = property(lambda self: self.place.scores if self.over else None)
    winner = property(lambda self: next(iter(self.winners), None))


class Table(Maze):
    def __init__(self, seats=2, payoff="win", **table):
        super().__init__(seats, **table)
        self.payoff = payoff

    def new(self, rules=None, rng=None):
        return Place(*attrs.astuple(super().new(), recurse=False))

    def step(self, state, action, rng):
        return Place(*attrs.astuple(super().step(state, action, rng)[0], recurse=False)), ()


def won(*seats):
    return End(seats)


def scored(*scores):
    return End((), scores)


def random_table(seed, payoff):
    rng = Random(seed)
    seats = rng.randint(1, 4)

    def end():
        winners = tuple(seat for seat in range(seats) if rng.random() < 0.5)
        scores = tuple(rng.randint(-9, 9) for _ in range(seats))
        return End(winners, scores if payoff == "score" and rng.random() < 0.8 else None)

    def faces(later):
        return rng.choices([*later, *later, end(), end()], k=rng.randint(1, 4))

    table = {
        place: (rng.randrange(seats), {action: faces("abcde"[n + 1 :]) for action in "xyz"})
        for n, place in enumerate("abcde")
    }
    return Table(seats, payoff, **table)


def recursion(game):
    """Return each action's means and lead at the start, from the chance of each whole ending."""
    seats = range(game.seats)

    def mean(ends, seat):
        if game.payoff == "score":
            return sum(chance * end.scores[seat] for end, chance in ends if end.scores)
        return sum(chance for end, chance in ends if seat in end.winners)

    def lead(ends, seat):
        without = [(end, chance) for end, chance in ends if seat not in end.winners]
        rivals = max(mean(without, rival) for rival in seats) if game.payoff == "win" else 0
        return mean(ends, seat) - rivals

    def after(faces):
        return [(end, chance / len(faces)) for face in faces for end, chance in endings(face)]

    @cache
    def endings(place):
        if isinstance(place, End):
            return [(place, 1)]
        seat, actions = game.table[place]
        return max(
            map(after, actions.values()),
            key=lambda ends: (round(lead(ends, seat), 9), round(mean(ends, seat), 9)),
        )

    mover, actions = game.table["a"]
    options = {action: after(faces) for action, faces in actions.items()}
    return (
        [mean(endings("a"), seat) for seat in seats],
        {action: [mean(ends, seat) for seat in seats] for action, ends in options.items()},
        {action: lead(ends, mover) for action, ends in options.items()},
    )


@pytest.mark.parametrize("payoff", ["win", "score"])
def test_solve_advice_and_review_equal_a_plain_recursion(payoff):
    for seed in range(150):
        game = random_table(seed, payoff)
        odds, means, leads = recursion(game)
        assert solve(game, game.new()) == pytest.approx(odds), seed
        ranked = advice(game, game.new())
        assert ranked == {action: pytest.approx(each) for action, each in means.items()}
        assert [leads[each] for each in ranked] == pytest.approx(sorted(leads.values())[::-1])
        (verdict,) = review(Record(game, game.new()).step("y", Dice(1)))
        assert verdict.cost == pytest.approx(max(leads.values()) - leads["y"])
        pairs = zip(verdict.odds, verdict.luck, strict=True)
        assert [after - luck for after, luck in pairs] == pytest.approx(means["y"])


# By its own chance minus the highest other chance, seat 0 would take "alone".
TEAM = Table(3, a=(0, {"alone": [won(0), won(), won()], "team": [won(0, 2)] * 3 + [won(1)]}))
# The highest score is not the likeliest win.
POINTS = Table(
    2,
    "score",
    a=(0, {"safe": [End((0,), (2, 1))], "bold": [End((0,), (30, 0)), End((1,), (-10, 5))]}),
)


def first(state, actions, rng):
    return actions[0]


@pytest.mark.parametrize(("game", "action"), [(TEAM, "team"), (POINTS, "bold")])
def test_the_bots_and_expected_play_for_the_payoff(game, action):
    for bot in bots.optimal(game), bots.monte_carlo(game):
        assert play(game, bot, Seeded(1)).moves[0].action == action
    assert expected(game, game.new(), lambda step: step.action == action) == pytest.approx(1)


def test_a_team_does_not_put_off_its_win_for_ever():
    game = Table(a=(0, {"wait": "b", "go": [won(0, 1), won()]}), b=(1, {"wait": "a"}))
    assert solve(game, game.new(), players=bots.optimal(game)) == (0.5, 0.5)


def test_endless_play_scores_nothing_which_is_better_than_a_likely_loss():
    for scores, mean in ((-5, 1), 0), ((5, 5), 5):
        game = Table(1, "score", a=(0, {"stop": [*map(scored, scores)], "wait": "a"}))
        assert solve(game, game.new()) == (mean,)


def ring(seats, payoff, *ends):
    """Return a cycle too large to be solved directly. Each place leaves it once in ten moves."""
    places = ["a", *map(str, range(1, 120))]
    table = {
        place: (0, {"r": [ends[n % len(ends)], *[places[n - 1]] * 9]})
        for n, place in enumerate(places)
    }
    return Table(seats, payoff, **table)


def test_a_large_cycle_gives_teams_and_large_scores_their_means():
    teams = ring(4, "win", won(0, 2), won(1, 3))
    assert solve(teams, teams.new()) == pytest.approx([10 / 19, 9 / 19] * 2, abs=2e-13)
    points = ring(2, "score", scored(19 * 10**9, 7), scored(-19 * 10**9, 7))
    assert solve(points, points.new()) == pytest.approx((10**9, 7), rel=1e-11)


def test_a_finished_game_gives_its_result():
    assert solve(TEAM, Place(won(0, 2), seats=3)) == (1, 0, 1)
    assert solve(POINTS, Place(scored(3, -4))) == (3, -4)
    assert solve(POINTS, Place(won(0))) == (0, 0)


def test_scores_that_nobody_can_win_with_point_to_payoff():
    game = Table(1, a=(0, {"on": "b"}), b=(0, {"low": [scored(1)], "high": [scored(2)]}))
    for state in game.new(), Place("b", seats=1, ply=1):
        for tool in solve, advice:
            with pytest.raises(InvalidArgumentError, match='payoff="score"'):
                tool(game, state)


def test_a_sure_draw_late_in_a_game_with_scores_has_odds():
    game = Table(a=(0, {"r": [End((0,), (1, 0)), "b"]}), b=(1, {"r": [scored(1, 1)]}))
    assert solve(game, Place("b", 1, ply=1)) == (0, 0)


def test_simulate_counts_a_win_for_each_winner():
    summary = simulate(TEAM, bots.optimal(TEAM), 200, 1)
    assert summary.wins[0] == summary.wins[2] == 200 - summary.wins[1]
    assert summary.rate(2).low < 3 / 4 < summary.rate(2).high
    assert f"{summary.rate(2).value:.2%}" in str(summary).splitlines()[3]


def test_simulate_estimates_the_scores():
    bot = bots.optimal(POINTS)
    summary = simulate(POINTS, bot, 200, 1)
    ends = [play(POINTS, bot, Seeded(1).fork(n)).state for n in range(200)]
    for seat, mean in enumerate([10, 2.5]):
        value, low, high = summary.score(seat)
        assert value == pytest.approx(sum(end.scores[seat] for end in ends) / 200)
        assert low < mean < high
    assert "score of seat 1" in str(summary)
    assert "%" not in str(summary.score(0))
    with pytest.raises(InvalidArgumentError, match="seat"):
        summary.score(2)


def test_compare_counts_a_shared_win_for_both():
    game = Table(a=(0, {"alone": [won(0)], "together": [won(0, 1)]}))
    result = compare(game, first, lambda state, actions, rng: "together", 10, 1)
    assert (result.wins, result.no_winner, result.difference.value) == ((20, 10), 0, 0.5)
    assert "100.00%" in str(result).splitlines()[1]


def test_grade_follows_the_payoff():
    team, points = grade(TEAM, first, 20, 1), grade(POINTS, first, 20, 1, by=lambda _: "all")
    assert (team.rate.value, team.cost.value) == pytest.approx((1 / 3, 1 / 2 - 1 / 3))
    assert (points.rate.value, points.cost.value, points.costs["all"].value) == (2, 8, 8)
    assert "mean score" in str(points)
    assert str(points).count("%") == 1  # In the heading.


def test_a_review_of_scores_shows_no_percentages():
    verdicts = review(play(POINTS, first, Seeded(1)))
    assert str(verdicts).splitlines()[1].split() == ["1", "0", "safe", "bold", "8.00", "2.00"]
    assert str(pickle.loads(pickle.dumps(verdicts))) == str(verdicts)
