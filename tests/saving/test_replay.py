"""What loading a record notices, and what it may cost."""

import gc
import tracemalloc
from types import SimpleNamespace

import attrs
import pytest

from dicegames import (
    Dice,
    InvalidDataError,
    LimitError,
    Memory,
    Record,
    Roll,
    Seeded,
    bots,
    crawl,
    duel,
    dumps,
    from_data,
    loads,
    play,
    to_data,
    tower,
    variant,
)

EDITS = {
    tower: ("walk", lambda self, steps: tower.Referee.walk(self, steps + 1)),
    duel: ("hurt", lambda self, seat: None),
    crawl: ("heal", lambda self, coin: setattr(self, "meat", self.meat + 1)),
}


def ours(base, **methods):
    return variant(
        base, type("Ours", (base.Referee,), {"set_up": lambda _: None} | methods), name="ours"
    )


@pytest.mark.parametrize("base", EDITS, ids=lambda base: base.name)
def test_a_record_does_not_replay_under_changed_rules(base):
    record = play(ours(base), bots.random, Seeded(3), crawl.EVEN if base is crawl else None)
    assert loads(dumps(record), variants=[ours(base)]).state == record.state
    with pytest.raises(InvalidDataError, match=r"moves\[\d+\] gives another state.*'ours'"):
        loads(dumps(record), variants=[ours(base, **dict([EDITS[base]]))])


def test_a_record_may_be_cut_or_lose_its_checksums():
    game = ours(tower)
    record = play(game, bots.random, Seeded(1))
    data = to_data(record)
    assert from_data(data | {"moves": data["moves"][:-2]}, variants=[game]) == record.undo(2)
    del data["checksums"]
    assert from_data(data, variants=[game]) == record


def test_a_memory_that_cannot_be_saved_does_not_stop_a_record():
    seen = Memory(frozenset())
    game = ours(
        tower, seen=seen, land=lambda self: setattr(self, "seen", self.seen | {str(self.cells)})
    )
    record = play(game, bots.random, Seeded(1))
    assert loads(dumps(record), variants=[game]) == record


def down_a_chain(game, pits, moves):
    """Return a save in which every move falls down all the pits."""
    jumps = {cell: cell - 1 for cell in range(10, pits + 10)} | {2: pits + 9, 9: 1}
    start = game.new(tower.Rules(board=tower.Board(jumps | {8: pits + 20}, pits + 20), chain=True))
    data = to_data(Record(game, start))
    return data | {"moves": [["roll", 1]] * moves}


def test_moves_down_a_long_chain_share_their_events():
    record = from_data(down_a_chain(tower, 2_000, 100))
    assert len(record.moves[0].events) > 2_000
    assert record.moves[0].events is record.moves[98].events


@pytest.mark.parametrize("game", [tower, ours(tower)], ids=["built in", "variant"])
def test_a_save_that_would_cost_far_more_than_its_size_is_refused(game):
    with pytest.raises(LimitError, match="events for each byte"):
        from_data(down_a_chain(game, 2_000, 4_000), variants=[game])


def test_such_a_record_is_not_saved_either():
    record = from_data(down_a_chain(tower, 3_000, 0))
    for _ in range(3_000):
        record = record.step(Roll(), Dice(1))
    with pytest.raises(LimitError, match="Save the state without its record"):
        dumps(record)


def test_thousands_of_notes_over_thousands_of_moves_are_refused():
    game = ours(tower, kept=Memory(0))
    notes = tuple((f"note {number}", 0) for number in range(3_000))
    record = Record(game, attrs.evolve(game.new(), extra=notes)).step(Roll(), Dice(1))
    assert loads(dumps(record), variants=[game]) == record
    with pytest.raises(LimitError, match="each pair in extra"):
        from_data(to_data(record) | {"moves": [["roll", 1]] * 3_000}, variants=[game])


def test_cards_with_huge_names_leave_nothing_in_the_caches():
    tracemalloc.start()
    for number in range(10):
        cards = (f"x-{number}" + "a" * 100_000, "key", "door")
        state = attrs.evolve(duel.new(None, Seeded(1)), cards=cards, phase="book")
        duel.step(state, duel.Pick(0), Seeded(1))
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 400_000


@attrs.frozen
class Table:
    players: tuple["Player", ...]
    to_move = ply = 0
    over, winner = True, None


@attrs.frozen
class Player:
    gold: int


def test_a_state_may_name_a_class_that_is_defined_after_it():
    state = Table((Player(3),))
    game = SimpleNamespace(
        name="own", new=lambda rules, rng: state, legal_actions=lambda _: (), step=print, view=print
    )
    assert loads(dumps(Record(game, state)), variants=[game]).state == state
