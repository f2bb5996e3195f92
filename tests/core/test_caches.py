import gc
import tracemalloc

import pytest

from dicegames import (
    Record,
    Roll,
    Seeded,
    bots,
    dumps,
    loads,
    simulate,
    tower,
)
from dicegames._core.caches import MIB, Cache


def test_a_cache_starts_afresh_at_its_size():
    cache = Cache(100)
    assert [cache.keep(key, -key, 40) for key in range(5)] == [0, -1, -2, -3, -4]
    assert cache == {4: -4}


def test_equal_boards_are_not_compared_on_each_step(monkeypatch):
    board = tower.Board({cell: cell + 1 for cell in range(2, 200, 2)}, size=300)
    first = simulate(tower, bots.random, 3, 1, tower.Rules(board=board))
    twin = loads(dumps(board))
    monkeypatch.setattr(tower.Board, "__eq__", lambda *_: pytest.fail("Boards were compared."))
    assert simulate(tower, bots.random, 3, 1, tower.Rules(board=twin)) == first


def test_a_long_chain_costs_a_pointer_a_jump():
    pits = {cell: cell - 1 for cell in range(31, 1030)}
    ladders = dict.fromkeys(range(2, 30), 1029)
    board = tower.Board(pits | ladders | {30: 1, 29: 1100}, size=1100)
    record = Record(
        tower, tower.new(tower.Rules(board=board, chain=True, dice=2, sides=14, start=0))
    )
    tracemalloc.start()
    while not record.state.over and len(record.moves) < 100:
        record = record.step(Roll(), Seeded(1))
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert len(record.events) > 80_000
    assert size < 24 * len(record.events)


def test_what_large_boards_leave_in_the_caches_is_bounded(monkeypatch):
    caches = [each for each in gc.get_objects() if type(each) is Cache]
    for cache in caches:
        cache.clear()
        monkeypatch.setattr(cache, "max_bytes", MIB // 4)
    tracemalloc.start()
    for size in range(1000, 1004):
        rules = tower.Rules(board=tower.Board({}, size=size), dice=2, sides=40)
        simulate(tower, bots.random, 15, 1, rules)
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 2 * MIB
