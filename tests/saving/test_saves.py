import contextlib
import dataclasses
import json
import operator
import sys
import typing
from http import HTTPMethod
from itertools import count
from random import Random
from types import SimpleNamespace

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from loot import loot

from dicegames import (
    Dice,
    InvalidArgumentError,
    InvalidDataError,
    Keyed,
    LimitError,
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
    render,
    testing,
    to_data,
    tower,
    variant,
)
from tests.examples import plain_pig as pig
from tests.examples.wrappers.three_sixes import three_sixes
from tests.saves.samples import ALL, COUNTING, CRAWL, DUEL, FIGHT, TOWER, VALUES, damaged, places

MIB_16 = 16 * 2**20
BOOK = VALUES["duel.jsonl"][1]
each_game = pytest.mark.parametrize("game", [tower, duel, crawl], ids=lambda game: game.name)
each_variant = pytest.mark.parametrize("game", [loot, three_sixes, pig], ids=lambda game: game.name)


def with_extra(extra):
    return attrs.evolve(tower.new(), extra=extra)


def nested(depth, bottom):
    for _ in range(depth):
        bottom = (bottom,)
    return bottom


# Round trips


@each_game
@settings(max_examples=30)
@given(data=st.data())
def test_every_value_of_a_game_comes_back_equal(game, data):
    record = data.draw(testing.records(game))
    state, actions = record.state, [move.action for move in record.moves]
    for value in {record, state, game.view(state), state.rules, *actions, *record.events}:
        text = dumps(value)
        assert loads(text, type(value)) == from_data(to_data(value)) == value
        assert json.loads(text) == to_data(value)
        assert dumps(loads(text.encode())) == text


@given(testing.rules(tower), st.integers() | st.text())
def test_boards_and_seeds_come_back_equal(rules, seed):
    assert loads(dumps(rules.board)) == rules.board
    assert loads(dumps(Seeded(seed))) == Seeded(seed)


def test_strings_come_back_as_members_of_their_enums():
    state = loads(dumps(FIGHT))
    assert state.phase is crawl.Phase.FIGHT
    assert state.coins[0] is crawl.Coin.KEY
    assert type(to_data(state)["phase"]) is str


def test_equal_values_made_in_different_ways_give_the_same_text():
    assert dumps(tower.Board({9: 2, 3: 7})) == dumps(tower.Board([(3, 7), (9, 2)]))


def test_data_shares_nothing_with_later_saves():
    before = dumps(tower.new())
    to_data(tower.new())["rules"]["board"]["jumps"].clear()
    assert dumps(tower.new()) == before


def test_spaces_the_order_of_keys_and_a_byte_order_mark_do_not_matter():
    text = json.dumps(to_data(FIGHT), indent=2, sort_keys=True)
    assert loads(text.encode("utf-8-sig")) == FIGHT


def test_a_saved_view_does_not_depend_on_the_coins():
    assert len({dumps(crawl.view(crawl.new(None, Seeded(seed)))) for seed in range(5)}) == 1


@each_game
@settings(max_examples=20)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_a_game_saved_at_any_ply_goes_on_as_the_unsaved_one(game, data, seed):
    whole = play(game, bots.random, Seeded(seed), data.draw(testing.rules(game)))
    rng = loads(dumps(Seeded(seed)))
    for move, following in zip(whole.moves, whole.moves[1:100], strict=False):
        after = game.step(loads(dumps(move.state)), following.action, rng)
        assert after == (following.state, following.events)
    cut = whole.undo(data.draw(st.integers(0, len(whole.moves))))
    assert loads(dumps(cut)).play(bots.random, rng) == whole


def test_a_record_that_starts_from_a_view_comes_back_equal():
    start = crawl.view(crawl.new(crawl.EVEN, Seeded(0)))
    record = Record(crawl, start).play(bots.random, Keyed(bytes(16)))
    assert loads(dumps(record)) == record


# extra

EXTRAS = st.recursive(
    st.none() | st.booleans() | st.integers() | st.integers(2**53 - 2, 2**53 + 1) | st.text(),
    lambda inner: st.lists(inner, max_size=4).map(tuple),
)


@given(EXTRAS)
def test_extra_comes_back_with_its_types_and_survives_javascript(extra):
    text = dumps(with_extra(extra))
    in_doubles = json.loads(text, parse_int=lambda digits: int(float(digits)))
    assert repr(from_data(in_doubles).extra) == repr(loads(text).extra) == repr(extra)


def test_the_games_enums_in_extra_come_back_as_they_were():
    words = duel.Card.KEY, crawl.Coin.KEY, duel.Card("x-back"), crawl.Phase.TRAP, "key"
    loaded = loads(dumps(with_extra(words))).extra
    assert all(map(operator.is_, loaded[:4], words))
    assert (type(loaded[4]), loaded[4]) == (str, "key")


def test_true_in_extra_is_not_saved_as_the_1_that_it_equals():
    assert [repr(loads(dumps(with_extra(each))).extra) for each in (1, True)] == ["1", "True"]


@pytest.mark.parametrize(
    "item",
    [1.0, b"x", frozenset(), Roll(), HTTPMethod.GET, tower.TOKENS[0], "\ud83d\ude00", 10**4000],
    ids=lambda item: type(item).__name__,
)
def test_anything_else_in_extra_is_refused_with_its_place_and_type(item):
    with pytest.raises(InvalidArgumentError, match=rf"extra\[1\] .* {type(item).__name__}\.$"):
        dumps(with_extra((0, item)))


@pytest.mark.parametrize(
    "data",
    [1.0, 2**53, {}, {"int": "7"}, {"int": 2**60}, {"int": f"0{2**60}"}, {"int": "9" * 4001}],
    ids=range(7),
)
def test_extra_has_one_spelling(data):
    with pytest.raises(InvalidDataError, match=r"extra\[0\] must be"):
        from_data(to_data(tower.new()) | {"extra": [data]})


# What cannot be saved


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (Keyed(b"a secret of the server"), "holds a secret"),
        ((Roll(),), "one by one"),
        (None, "None cannot be saved"),
        (Roll, "cannot be saved"),
        (pig.new(), "any Record"),
        (crawl.Flip(2**53), "slot .* JavaScript"),
        (with_extra([]), "extra must be hashable"),
        (attrs.evolve(FIGHT, life=0), "life must be 1 or more"),
    ],
)
def test_dumps_refuses_what_loads_could_not_return(value, message):
    with pytest.raises(InvalidArgumentError, match=message) as caught:
        dumps(value)
    assert "of the server" not in str(caught.value)


# Strict loading


@pytest.mark.parametrize(
    ("value", "old", "new", "message"),
    [
        (BOOK, '"life":2', '"life":"2"', r"players\[1\]\.life must be a whole number"),
        (BOOK, '"life":2', '"life":101', r"players\[1\]\.life .* from 0 to 100, not 101"),
        (BOOK, '"life":2,', "", r"players\[1\]\.life is missing"),
        (BOOK, '"life":2', '"life":2,"luck":1', r"players\[1\] has the unknown key 'luck'"),
        (BOOK, '"life":2', '"life":2,"life":2', "'life' is repeated"),
        (BOOK, '"life":2', '"life":NaN', "NaN"),
        (BOOK, '"life":2', '"life":' + "9" * 5000, "thousands of digits"),
        (BOOK, '"life":2', '"life":', "line 1, column"),
        (BOOK, '"door"', '"DOOR"', r"cards\[4\] must be one of 'key'"),
        (BOOK, '"phase":"book"', '"phase":"over"', "phase cannot be 'over'"),
        (BOOK, '["heart"]', '"heart"', r"players\[1\]\.taken must be an array"),
        (BOOK, '"to_move":0', '"to_move":2', "to_move must be a seat from 0 to 1"),
        (BOOK, '"ply":5', f'"ply":{2**53}', "ply .* JavaScript"),
        (BOOK, '"format":1', '"format":2', "format 2, which is newer.*Upgrade"),
        (BOOK, '"format":1', '"format":0', "format must be 1, not 0"),
        (BOOK, '"format":1,', "", "keys 'type' and 'format'"),
        (BOOK, "duel.State", "pathlib.Path", "type must be a known tag"),
        (TOWER, "[3,11]", "[3,21]", "board is not a valid tower.Board: .* 3 to 21"),
        (Seeded(1), '"1"', "1", "seed must be a number below 2"),
        (Seeded(1), '"1"', f'"{2**64}"', "seed must be a number below 2"),
        (Seeded(1), '"1"', '"1\\n"', "seed must be a number below 2"),
    ],
    ids=count(),
)
def test_a_fault_is_named_with_its_path(value, old, new, message):
    with pytest.raises(InvalidDataError, match=message):
        loads(dumps(value).replace(old, new))


def takes_bool_and_int(data, parent, key):
    """Return whether a place holds a user's own value: in `extra`, or in a question."""
    asked = data["question"] if isinstance(data.get("question"), dict) else {}
    calls = [asked, *asked.get("waiting", [])]
    lists = [data.get("extra"), *(call.get(name) for call in calls for name in ("args", "answers"))]
    lists += [each for call in calls for each in call.get("args", [])]
    return any(parent is each for each in lists) or (key == "value" and "question" in parent)


def test_no_number_or_bool_is_taken_for_another_type_that_equals_it():
    for value in ALL:
        data = to_data(value)
        if data["type"] in ("State", "Rules"):
            continue  # Their numbers are all in pairs, which hold bools and ints alike.
        for parent, key in places(data):
            original = parent[key]
            if not isinstance(original, int) or takes_bool_and_int(data, parent, key):
                continue
            for fake in float(original), int(original), bool(original):
                if fake == original and type(fake) is not type(original):
                    assert from_data(data, variants=[COUNTING]) == value  # This warms any cache.
                    parent[key] = fake
                    with pytest.raises(InvalidDataError):
                        from_data(data, variants=[COUNTING])
                    parent[key] = original


def test_data_must_have_lists_where_json_has_arrays():
    with pytest.raises(InvalidDataError, match="cells must be an array"):
        from_data(to_data(tower.new()) | {"cells": range(1, 3)})


@pytest.mark.parametrize("expect", [duel.Pick, duel.Action, typing.Union[Roll, duel.Pick]])  # noqa: UP007
def test_expect_accepts_its_own_kind_and_no_other(expect):
    assert loads(dumps(duel.Pick(1)), expect) == duel.Pick(1)
    with pytest.raises(InvalidDataError, match=r"type must be .*duel\.Pick, not 'crawl\.Flip'"):
        loads(dumps(crawl.Flip(1)), expect)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"text": None}, "text must be a str or bytes"),
        ({"expect": duel}, "expect must be a class"),
        ({"expect": dict}, "expect must be a class"),
        ({"variants": loot}, "variants must be a list"),
        ({"variants": ["loot"]}, "must be a Game"),
        ({"variants": [loot, variant(duel, name="loot")]}, "Two games are named 'loot'"),
    ],
)
def test_a_bad_argument_is_not_blamed_on_the_save(arguments, message):
    with pytest.raises(InvalidArgumentError, match=message):
        loads(**{"text": dumps(Roll())} | arguments)


# Records


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (["roll", 7], "cannot be replayed: .* from 1 to 6, not 7"),
        (["roll"], "cannot be replayed: it has too few rolls"),
        (["roll", 1, 2], r"has more rolls than the step makes: \[2\]"),
        (["pick:1"], r"must be an action that is legal then, one of \['roll'\]"),
        ("roll", "must be an array"),
    ],
)
def test_a_record_is_checked_by_replaying_it(move, message):
    data = to_data(Record(tower, tower.new())) | {"moves": [["roll", 1], move]}
    with pytest.raises(InvalidDataError, match=rf"moves\[1\] {message}"):
        from_data(data)


def test_a_move_after_the_end_is_refused():
    data = to_data(play(duel, bots.random, Seeded(0)))
    with pytest.raises(InvalidDataError, match="legal then"):
        from_data(data | {"moves": [*data["moves"], ["roll", 1]]})


@each_variant
@settings(max_examples=10)
@given(data=st.data())
def test_a_record_of_another_game_loads_only_when_that_game_is_passed(game, data):
    record = data.draw(testing.records(game))
    assert loads(dumps(record), Record, variants=[COUNTING, game]) == record
    with pytest.raises(InvalidDataError, match=f"record of '{game.name}'.*variants="):
        loads(dumps(record), variants=[COUNTING])


def test_a_variant_that_crashes_in_the_replay_gives_our_error():
    data = to_data(VALUES["variants.jsonl"][1])
    data["start"]["extra"] = "no number"
    with pytest.raises(InvalidDataError, match=r"moves\[0\] cannot be replayed: TypeError"):
        from_data(data, variants=[COUNTING])


def test_a_record_of_an_impure_game_is_not_saved():
    def step(state, action, rng, calls=count()):  # noqa: B008
        return attrs.evolve(state, extra=next(calls)), ()

    record = Record(variant(tower, name="impure", step=step), tower.new()).step(Roll(), Seeded(0))
    with pytest.raises(InvalidArgumentError, match="must be pure"):
        dumps(record)


def unplayed(start, **members):
    """Return a record, with no moves, of a game that has this one state."""
    game = {"name": "own", "new": lambda rules, rng: start, "legal_actions": lambda state: ()}
    return Record(SimpleNamespace(**game | members, step=print, view=print), start)


class Seated:
    to_move = 0


@attrs.frozen
class Purse(Seated):
    _gold: "int"
    label: str | None = None
    notes: tuple[tuple[object, ...], ...] = ()

    def __attrs_post_init__(self):
        assert self._gold >= 0


@attrs.frozen
class Weighed(Seated):
    weight: float


@dataclasses.dataclass(frozen=True)
class NotAttrs(Seated):
    pass


def test_a_state_of_a_users_own_class_is_built_and_checked_by_that_class():
    record = unplayed(Purse(3, "mine", ((1, "x"),)))
    assert loads(dumps(record), variants=[record.game]) == record
    with pytest.raises(InvalidDataError, match="start is not a valid Purse: AssertionError"):
        loads(dumps(record).replace(":3", ":-3"), variants=[record.game])


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (unplayed(Weighed(0.5)), "does not fit: <class 'float'>"),
        (unplayed(NotAttrs()), "must be an attrs class"),
        (unplayed(Purse(3.0)), r"start\._gold must be a whole number"),
        (unplayed(Purse(3), name="duel"), "no built-in game has"),
        (unplayed(Purse(3), new=lambda rules, rng: rules.gold), "must have default rules"),
    ],
    ids=count(),
)
def test_a_record_that_would_not_load_is_not_saved(record, message):
    with pytest.raises(InvalidArgumentError, match=message):
        dumps(record)


# Damage


def bare(data):
    """Leave out the keys that are empty or null. An answer is saved as a plain str."""
    if isinstance(data, dict):
        kept = {key: bare(value) for key, value in data.items() if value not in ([], None)}
        return kept.get("crawl.Coin", kept)
    return [*map(bare, data)] if isinstance(data, list) else data


def test_damaged_data_raises_only_our_error_or_loads_as_what_it_says():
    rng, refused = Random(0), 0
    for value in ALL * 100:
        data = damaged(to_data(value), rng)
        try:
            loaded = loads(json.dumps(data), variants=[COUNTING])
        except InvalidDataError:
            refused += 1
        else:  # Only the order of a board's jumps may change, and what is optional comes back.
            again = json.loads(dumps(loaded))
            assert again.pop("checksums", "").startswith(
                data.pop("checksums", "")[: 4 * len(data.get("moves", ()))]
            )
            if data["type"] == "Record" and not data["start"].get("variant"):
                again["start"].pop("variant", None), data["start"].pop("variant", None)
            assert sorted(json.dumps(bare(again))) == sorted(json.dumps(bare(data)))
    assert len(ALL) * 80 < refused < len(ALL) * 100


def test_damaged_bytes_raise_only_our_error():
    rng, refused = Random(0), 0
    for text in [dumps(value) for value in ALL] * 100:
        raw, at = bytearray(text.encode()), rng.randrange(len(text))
        raw[at : at + rng.choice([0, 1, 1, 9, 999])] = rng.choices(
            b'01-.e"\\[]{},:\0\xff', k=rng.randrange(3)
        )
        try:
            loads(bytes(raw), variants=[COUNTING])
        except InvalidDataError:
            refused += 1
    assert refused > len(ALL) * 80


@pytest.mark.parametrize(
    ("game", "rules"),
    [(tower, TOWER), (duel, DUEL), (crawl, CRAWL)],
    ids=["tower", "duel", "crawl"],
)
def test_every_state_that_loads_can_be_drawn_solved_and_played_to_its_end(game, rules):
    """Cross real states, a few values at a time: that makes odd ones that pass the type checks."""
    rng, loaded = Random(0), set()
    moves = [move for n in range(20) for move in play(game, bots.random, Seeded(n), rules).moves]
    for _ in range(600):
        data, other = (to_data(rng.choice(moves).state) for _ in range(2))
        data |= {key: other[key] for key in rng.sample(list(data), rng.randrange(4))}
        numbers = [place for place in places(data) if isinstance(place[0][place[1]], int)]
        for parent, key in rng.sample(numbers, rng.randrange(3)):
            flag = isinstance(parent[key], bool)
            parent[key] = not parent[key] if flag else rng.choice([0, 0, 1, 2, 3, 9, 2**53 - 1])
        with contextlib.suppress(InvalidDataError):
            loaded.add(from_data(data))

    assert len(loaded - {move.state for move in moves}) > 100
    for state in loaded:
        assert render.text(state)
        assert render.svg(state).endswith(("</svg>", "</svg>\n"))
        with contextlib.suppress(LimitError):
            assert 0 <= sum(game.odds(state)) <= 1 + 1e-9
        end = Record(game, state).play(bots.random, Seeded(0)).state
        assert end.over
        with contextlib.suppress(InvalidArgumentError):  # A count may have grown past 2**53.
            assert loads(dumps(end)) == end


# Limits


def test_a_save_of_16_mib_loads_and_one_more_byte_is_neither_written_nor_read():
    room = MIB_16 - len(dumps(with_extra("")))
    text = dumps(with_extra("x" * room))
    assert len(loads(text).extra) == room
    with pytest.raises(LimitError, match="16 MiB"):
        dumps(with_extra("x" * (room + 1)))
    with pytest.raises(LimitError, match="16 MiB"):
        loads(text + " ")


def test_the_deepest_extra_loads_even_in_a_record_and_a_deeper_one_is_not_written():
    record = Record(tower, with_extra(nested(29, 2**53)))
    assert loads(dumps(record)) == record
    with pytest.raises(LimitError, match="29 levels"):
        dumps(with_extra(nested(30, 0)))


def test_a_users_state_that_is_nested_too_deeply_is_not_written():
    with pytest.raises(LimitError, match="32 levels"):
        dumps(unplayed(Purse(0, notes=nested(31, 0))))


def test_data_that_holds_itself_is_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(LimitError, match="levels"):
        from_data(to_data(tower.new()) | {"extra": loop})


def test_brackets_in_strings_are_not_nesting():
    state = with_extra(("[" * 99, '\\"' + "{" * 99, "\\"))
    assert loads(dumps(state)) == state


def work(function, *arguments):
    """Count the calls of functions that one call makes."""
    calls, profiler = count(), sys.getprofile()
    sys.setprofile(lambda *_: next(calls))
    try:
        function(*arguments)
    finally:
        sys.setprofile(profiler)
    return next(calls)


@pytest.mark.parametrize(("piece", "times"), [(" ", MIB_16 + 1), ("[", 10**6), ('{"a":', 10**6)])
def test_input_past_a_limit_is_refused_before_it_is_parsed(piece, times):
    def refuse(text):
        with pytest.raises(LimitError):
            loads(text)

    assert work(refuse, piece * times) < 500


def endless(moves):
    """Return a record in which both tokens fall down the same pit again and again."""
    record, one = Record(tower, tower.new(tower.Rules(board=tower.Board({3: 2})))), Dice(1)
    for _ in range(moves):
        record = record.step(Roll(), one)
    return record


def test_ten_times_the_moves_cost_ten_times_the_work():
    short, long = endless(200), endless(2000)
    loads(dumps(short))
    assert 7 < work(dumps, long) / work(dumps, short) < 10.5
    assert 7 < work(loads, dumps(long)) / work(loads, dumps(short)) < 10.5


def test_a_record_of_100_000_moves_fits():
    data = to_data(endless(0)) | {"moves": [["roll", 1]] * 100_000}
    record = loads(json.dumps(data))
    assert record.state.ply == 100_000
    assert json.loads(dumps(record)) == data


@pytest.mark.parametrize("text", ["", b"", " \n", "\ufeff"])
def test_an_empty_save_is_called_empty(text):
    with pytest.raises(InvalidDataError, match="The save is empty"):
        loads(text)
