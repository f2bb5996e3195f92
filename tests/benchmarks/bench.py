"""Measure the library beside its peers: `python -m tests.benchmarks.bench [WORD ...]`.

Timings on a shared machine vary twofold, so each row runs both sides in turn, many times, and
compares the best of each. A word picks the rows that have it in their name.
"""

import json
import os
import platform
import random
import subprocess
import sys
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from time import perf_counter

from dicegames import Seeded, bots, crawl, duel, dumps, loads, play, simulate, solve, tower, variant
from dicegames._core.caches import Cache
from docs.examples.crawl_rules import SecretTrap
from docs.examples.pig import pig
from docs.examples.tower_rules import Bump, ThreeSixes
from tests.benchmarks import peers
from tests.examples.wrappers.bump import bump
from tests.examples.wrappers.loot import Looted, loot
from tests.examples.wrappers.three_sixes import three_sixes

ROUNDS = 30
SEEDS = count()  # No round repeats a game, which would flatter the caches.


class Loot(crawl.Referee):
    def slay(self):
        super().slay()
        if self.throw() >= (5,):
            self.meat += 1
            self.tell(Looted(self.meat))


BUMP = variant(tower, Bump, name="bump")
THREE_SIXES = variant(tower, ThreeSixes, name="three sixes")
LOOT = variant(crawl, Loot, name="loot")


def seconds_each(*sides, rounds=ROUNDS):
    """Return the best time for one unit of work of each side. A side returns its units."""
    best = [float("inf")] * len(sides)
    for _ in range(rounds):
        for index, side in enumerate(sides):
            began = perf_counter()
            units = side()
            best[index] = min(best[index], (perf_counter() - began) / units)
    return best


def bare_loop(game, games):
    step, legal_actions, steps = game.step, game.legal_actions, 0
    for _ in range(games):
        rng = Seeded(next(SEEDS))
        state = game.new(None, rng)
        while not state.over:
            state, _ = step(state, random.choice(legal_actions(state)), rng)
        steps += state.ply
    return steps


def simulated(game, games, bot=bots.random, executor=None):
    summary = simulate(game, bot, games, next(SEEDS), executor=executor)
    return sum(plies * times for plies, times in summary.lengths.items())


def cold(function):
    """Wrap a call so that it starts with all the library's caches empty."""
    caches = [
        value.clear if isinstance(value, Cache) else value.cache_clear
        for name, module in sys.modules.items()
        if name.startswith("dicegames.")
        for value in vars(module).values()
        if isinstance(value, Cache) or hasattr(value, "cache_clear")
    ]

    def side():
        for clear in caches:
            clear()
        function()
        return 1

    return side


def repeated(function, times):
    return lambda: len([function() for _ in range(times)])


def speed(ours, theirs, rounds=ROUNDS):
    ours, theirs = seconds_each(ours, theirs, rounds=rounds)
    return f"{theirs / ours:.2f}x the speed ({duration(ours)} against {duration(theirs)})"


def cost(ours, theirs):
    return f"{ours / theirs:.2f}x the time ({duration(ours)} against {duration(theirs)})"


def duration(seconds):
    return f"{seconds * 1e6:.2f} µs" if seconds < 1e-3 else f"{seconds * 1e3:.1f} ms"


def exact_turns():
    ours = partial(tower.expected_turns, tower.CLASSIC, exact=True)
    assert ours() == peers.icepool_turns()
    return speed(cold(ours), repeated(peers.icepool_turns, 1))


def crawl_odds():
    ours = partial(crawl.odds, crawl.new(None, Seeded(0)))
    assert abs(ours()[0] - peers.plain_crawl_odds()) < 1e-12
    return speed(cold(ours), repeated(peers.plain_crawl_odds, 1))


def pig_odds():
    ours = partial(solve, pig, pig.new(pig.Rules(goal=20)))
    theirs = partial(peers.openspiel_pig_odds, 20)
    assert abs(ours()[0] - theirs()) < 1e-9
    return speed(repeated(ours, 1), repeated(theirs, 1), rounds=3)


def saves():
    text, rng = dumps(tower.new()), Seeded(1)
    ours = repeated(lambda: dumps(tower.step(loads(text), tower.Roll(), rng)[0]), 200)
    return cost(*seconds_each(ours, repeated(lambda: json.dumps(json.loads(text)), 1000)))


def beliefs():
    game = variant(crawl, SecretTrap, name="secret trap", rules=crawl.EVEN)
    whole_game = partial(play, game, bots.random, Seeded(3))
    sides = repeated(whole_game().view(0).beliefs, 1), repeated(whole_game, 10)
    return cost(*seconds_each(*sides, rounds=10))


def two_processes():
    with ProcessPoolExecutor(2) as pool:
        side = partial(simulated, tower, 20_000)
        return speed(partial(side, executor=pool), side)


def child(code):
    # Bytecode is cached as in an installed package, whatever the environment says.
    env = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    return float(subprocess.check_output([sys.executable, "-c", code], env=env))


def imports(statement):
    code = "from time import perf_counter as now; began = now(); {}; print(now() - began)".format
    times = [(child(code(statement)), child(code("import attrs"))) for _ in range(ROUNDS)]
    return cost(*map(min, zip(*times, strict=True)))


def state_size(game):
    """Measure what one more state takes while the earlier ones of its game are kept."""
    records = [play(game, bots.random, Seeded(seed)) for seed in range(200)]
    states = [move.state for record in records for move in record.moves]
    kept = []
    tracemalloc.start()
    for seed, record in enumerate(records):
        state = record.start
        for move in record.moves:
            kept.append(state := game.step(state, move.action, Seeded(seed))[0])
    size = tracemalloc.get_traced_memory()[0] // len(states)
    tracemalloc.stop()
    return f"{size} bytes in memory, {len(dumps(states[0]))} as JSON"


def peak_memory(games):
    peak = child(
        "from dicegames import bots, duel, simulate\n"
        f"simulate(duel, bots.random, {games}, 0)\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    return f"{peak / 1024:.1f} MiB"


def rows():
    sizes = {tower: 150, duel: 400, crawl: 200}
    for game, games in sizes.items():
        bare = partial(bare_loop, game, games)
        yield (
            f"{game.name} steps, against OpenSpiel's pig",
            partial(speed, bare, peers.openspiel_pig),
        )
    for game, games in sizes.items():
        sides = partial(simulated, game, games), partial(bare_loop, game, games)
        yield f"{game.name} through simulate, against the bare loop", partial(speed, *sides)
    yield (
        "crawl with bots.optimal, against bots.random",
        partial(
            speed,
            partial(simulated, crawl, 200, bots.optimal(crawl)),
            partial(simulated, crawl, 200),
        ),
    )
    yield (
        "tower steps, against PettingZoo's tictactoe",
        partial(speed, partial(bare_loop, tower, 150), peers.tictactoe),
    )
    for wrapper, game, games in (bump, BUMP, 20), (three_sixes, THREE_SIXES, 20), (loot, LOOT, 100):
        sides = partial(bare_loop, game, games), partial(bare_loop, wrapper, games)
        yield f"{game.name} as a house rule, against its wrapper", partial(speed, *sides)
    yield "exact expected_turns, against icepool", exact_turns
    yield "first crawl.odds, against plain recursion", crawl_odds
    yield "solve for Pig to 20, against OpenSpiel's value_iteration", pig_odds
    yield "loads, step and dumps, against json", saves
    yield "beliefs after a game of SecretTrap, against playing it", beliefs
    yield "two processes, against one", two_processes
    yield "import dicegames, against import attrs", partial(imports, "import dicegames")
    yield "import of every name, against import attrs", partial(imports, "from dicegames import *")
    for game in sizes:
        yield f"size of a {game.name} state", partial(state_size, game)
    for games in (10**4, 10**6) if sys.platform == "linux" else ():
        yield f"peak memory for {games:,} duels", partial(peak_memory, games)


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for name, measure in rows():
        if not sys.argv[1:] or any(word in name for word in sys.argv[1:]):
            print(f"{name}: {measure()}", flush=True)
