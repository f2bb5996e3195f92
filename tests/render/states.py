"""States to draw: those of real games, and the farthest that the rules allow."""

import attrs

from dicegames import Seeded, bots, crawl, duel, play, tower

RULES = [
    (tower, tower.Rules(players=4, play_on=True)),
    (tower, tower.CLASSIC),
    (duel, duel.Rules()),
    (duel, duel.Rules(skulls=0, potions=0, meat=0, hearts=0, books=0)),
    (crawl, crawl.EVEN),
    (crawl, crawl.Rules(layout="chaotic", life=3)),
]
MOVES = [
    move
    for game, rules in RULES
    for seed in range(3)
    for moves in [play(game, bots.random, Seeded(seed), rules).moves]
    for move in list(moves)[:: -1 - len(moves) // 12]
]
PLAYED = [move.state for move in MOVES]
SOME_MOVES = MOVES[::4]

CARDS = [
    "skull",
    "key",
    "book",
    "potion",
    "skull",
    "door",
    "meat",
    "meat",
    "heart",
    "potion",
    "skull",
    "skull",
]
DUEL = duel.new(rng=Seeded(0))
CRAWL = crawl.new(rng=Seeded(0))
EXTREME = [
    tower.new(tower.Rules(board=tower.Board({2: 10_000, 9_999: 3}, size=10_000, width=100))),
    tower.new(tower.Rules(board=tower.Board({2: 3}, size=9, width=1), players=4, start=0)),
    tower.new(tower.Rules(board=tower.Board({}, size=2, width=10_000), sides=2)),
    tower.new(cells=[0, 99]),
    duel.new(duel.Rules(skulls=92, life=100), Seeded(0)),
    attrs.evolve(DUEL, over=True, cards=()),
    attrs.evolve(DUEL, players=(duel.Player(life=99, shields=50, taken=("key",) * 99),) * 2),
    crawl.new(crawl.Rules(empty=976, life=100, max_life=100, columns=1), Seeded(0)),
    crawl.new(crawl.Rules(empty=976, layout="chaotic"), Seeded(0)),
    crawl.new(crawl.Rules(columns=1000), Seeded(0)),
    attrs.evolve(CRAWL, life=9, coins=None, face_down=(*range(29), 999)),
    attrs.evolve(CRAWL, over=True, phase="fight", pending=3, face_down=(), bag=crawl.Bag()),
]
