"""The worked rules for teams, scores and moving pieces, each against a plain recursion."""

from functools import cache

import pytest
from crawl_rules import DungeonChooses, Points
from tower_rules import Clock, MovingLadders, Push, Teams

from dicegames import Dice, Roll, crawl, solve, tower, variant

FACES = 1, 2, 3
CELLAR = crawl.Rules(levels=1, life=2, monsters=1, traps=1, meat=0, hearts=0, empty=1)


def start(rule, jumps, top, **options):
    game = variant(tower, rule, name="worked")
    return game, game.new(game.Rules(board=tower.Board(jumps, top), sides=3, **options))


def put(cells, seat, cell):
    return (*cells[:seat], cell, *cells[seat + 1 :])


def test_teams():
    @cache
    def even_wins(cells, seat):
        total = 0
        for face in FACES:
            cell = {2: 4}.get(cells[seat] + face, cells[seat] + face)
            total += (
                seat % 2 == 0 if cell >= 6 else even_wins(put(cells, seat, cell), (seat + 1) % 4)
            )
        return total / 3

    even = even_wins((1, 1, 1, 1), 0)
    assert solve(*start(Teams, {2: 4}, 6, players=4)) == pytest.approx((even, 1 - even) * 2)


def test_a_team_wins_without_the_seat_that_has_resigned():
    game, state = start(Teams, {}, 4, players=4)
    state, _ = game.resign(state, 2)
    assert game.step(state, Roll(), Dice(3))[0].winners == (0,)


def test_clock():
    @cache
    def all_win(cells, seat, throws):
        if min(cells) >= 7 or not throws:
            return min(cells) >= 7
        if cells[seat] >= 7:
            return all_win(cells, 1 - seat, throws)
        ends = ({5: 2}.get(cells[seat] + face, cells[seat] + face) for face in FACES)
        return sum(all_win(put(cells, seat, end), 1 - seat, throws - 1) for end in ends) / 3

    chance = all_win((1, 1), 0, 7)
    assert 0.1 < chance < 0.9
    assert solve(*start(Clock, {5: 2}, 7, throws=7)) == pytest.approx((chance, chance))


def test_moving_ladders():
    @cache
    def first_wins(cells, turn):
        seat, total = turn % 3, 0
        for face in FACES:
            cell = 6 if cells[seat] + face == 2 + turn % 2 else cells[seat] + face
            total += seat == 0 if cell >= 8 else first_wins(put(cells, seat, cell), turn + 1)
        return total / 3

    odds = solve(*start(MovingLadders, {2: 6}, 8, players=3))
    assert odds[0] == pytest.approx(first_wins((1, 1, 1), 0))


def test_push():
    jumps = {2: 5}

    @cache
    def mover_wins(mine, theirs, turns_left):
        total = 0
        for face in FACES if turns_left else ():
            cell = jumps.get(mine + face, mine + face)
            rival = jumps.get(max(theirs - 2, 1), max(theirs - 2, 1)) if cell == theirs else theirs
            total += 1 if cell >= 8 else 1 - mover_wins(rival, cell, turns_left - 1)
        return total / 3

    assert solve(*start(Push, jumps, 8))[0] == pytest.approx(mover_wins(1, 1, 100), abs=1e-12)


def fight(life, won, dead):
    """Return the value of a fight. With ties rolled again, each round is an even chance."""
    return (won(life) + fight(life - 1, won, dead)) / 2 if life else dead


def after_flip(coin, left, life, points, value):
    """Return the mean of ``value(left, life, points)`` after a coin's effect."""
    left = left - {coin}
    if coin == "monster":
        return fight(life, lambda rest: value(left, rest, points + 1), value(left, 0, points))
    if coin == "trap":
        return (value(left, life - 1, points) + 2 * value(left, life, points)) / 3
    return value(left, life, points)


COINS = frozenset(["key", "door", "monster", "trap", "empty"])


def test_points():
    def score(left, life, points):
        if not life or not left & {"key", "door"}:
            return points + 5 * bool(life)
        return sum(after_flip(coin, left, life, points, score) for coin in left) / len(left)

    game = variant(crawl, Points, name="points", payoff="score")
    state = game.view(game.new(CELLAR, coins=sorted(COINS)))
    assert solve(game, state) == pytest.approx((score(COINS, 2, 0), 0))


def test_the_dungeon_chooses():
    def escapes(left, life, points):
        if not life or not left & {"key", "door"}:
            return bool(life)
        return min(after_flip(coin, left, life, points, escapes) for coin in left)

    game = variant(crawl, DungeonChooses, name="chosen")
    chance = escapes(COINS, 2, 0)
    assert solve(game, game.new(CELLAR, coins=sorted(COINS))) == pytest.approx((chance, 1 - chance))
