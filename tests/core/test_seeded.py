from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicegames import InvalidArgumentError, InvalidDataError, Keyed, Seeded, duel, dumps

KEY = b"0123456789abcdef"
# The first outputs of SplitMix64 for the seed 1234567, from Rosetta Code's task
# "Pseudo-random numbers/Splitmix64".
PUBLISHED = [
    6457827717110365317,
    3203168211198807973,
    9817491932198370423,
    4593380528125082431,
    16408922859458223821,
]


def stream(rng, count=40):
    return [rng.roll(6, ply, 0) for ply in range(count)]


def test_index_0_is_the_published_splitmix64_stream():
    assert [Seeded(1234567).roll(2**64, ply, 0) - 1 for ply in range(5)] == PUBLISHED
    assert stream(Seeded(1234567), 3) == [4, 2, 4]


@given(st.integers(), st.integers(1, 2**64), st.integers(-1, 10**6), st.integers(-1, 1000))
def test_a_seeded_roll_follows_the_formula(seed, sides, ply, index):
    z = (seed + 0x9E3779B97F4A7C15 * (ply + 1 + (index << 32))) % 2**64
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB % 2**64
    assert Seeded(seed).roll(sides, ply, index) == (z ^ (z >> 31)) % sides + 1


def test_seed_0_is_a_seed_like_any_other():
    assert stream(Seeded(0)) == stream(Seeded(0)) != stream(Seeded(1))
    assert duel.new(None, Seeded(0)) == duel.new(None, Seeded(0)) != duel.new(None, Seeded(1))
    assert Seeded(0).roll(2**64, 0, 0) - 1 == 0xE220A8397B1DCDAF


def test_an_int_seed_counts_modulo_2_to_the_64():
    assert Seeded(2**64 + 5) == Seeded(5)
    assert Seeded(-1) == Seeded(2**64 - 1)
    assert repr(Seeded(np.uint64(2**64 - 1))) == repr(Seeded(np.int8(-1))) == repr(Seeded(-1))


@pytest.mark.parametrize(
    ("text", "seed"),  # The digests are from sha256sum.
    [("hello", 0x2CF24DBA5FB0A30E), ("башня", 0x1070FE6A1A3B5923), ("", 0xE3B0C44298FC1C14)],
)
def test_a_str_seed_is_the_start_of_its_sha256(text, seed):
    assert Seeded(text) == Seeded(seed)


def test_a_fork_is_named_by_the_seed_and_the_label():
    assert Seeded(42).fork(7) == Seeded(42).fork(np.int64(7)) == Seeded("42/i7")
    assert Seeded(42).fork("7") == Seeded("42/s7") != Seeded("42/i7")
    assert Seeded(-1).fork(0) == Seeded(f"{2**64 - 1}/i0")


@pytest.mark.parametrize("bad", [None, True, 2.0, b"7", (1,), "\ud800", Seeded(1)])
@pytest.mark.parametrize("make", [Seeded, Seeded(1).fork, lambda label: Keyed(KEY, label)])
def test_a_seed_or_label_is_an_int_or_a_str(make, bad):
    with pytest.raises(InvalidArgumentError, match=r"int or a str"):
        make(bad)


@pytest.mark.parametrize(
    ("label", "ply", "index", "digest"),  # The digests are from openssl dgst -sha256 -hmac.
    [
        (0, 0, 0, "b9cc37fe34acd6aba3001b8b3e2cf4f3e8a2c4f4423b3b61f4eb1f646904049c"),
        (0, 1, 0, "ad77bfd02f65bd4da4fc2b0d26d00ef310c2d96c9c72d6e2a29a6cbdb683132f"),
        (0, -1, 0, "136ab00501b061357999f2016b80f0bbca94df29d4834191c4af43575e450509"),
        (0, 0, 1, "ce69f2b480bcdfc62d8f7eea7725ba70ce657c4dac3f576a9fe30bffad898e7c"),
        (7, 0, 0, "2a97586cf95e652e3abece72dea177bdd0f928028c3af8e7dd993d6f542fde5d"),
        ("7", 0, 0, "8d7718f1956825c99d4c8d85d9cf61326727dcfc9b8163c3c6cf26e63f033153"),
    ],
)
def test_a_keyed_roll_is_the_hmac_of_its_place_and_label(label, ply, index, digest):
    for sides in 6, 2**256:
        assert Keyed(KEY, label).roll(sides, ply, index) == int(digest, 16) % sides + 1


def test_keyed_dice_depend_on_the_key_and_have_the_label_0_by_default():
    assert Keyed(KEY) == Keyed(bytearray(KEY), label=0) != Keyed(KEY + b"!")
    assert stream(Keyed(KEY)) != stream(Keyed(KEY + b"!"))


@pytest.mark.parametrize("key", [KEY[:15], KEY.decode(), int(KEY[:10]), None])
def test_a_key_is_16_bytes_or_more_and_a_bad_one_is_not_quoted(key):
    with pytest.raises(InvalidArgumentError, match="16 bytes") as caught:
        Keyed(key)
    assert "23456" not in str(caught.value)


def test_the_key_stays_out_of_reprs_and_saves():
    rng = Keyed(KEY, "game 7")
    with pytest.raises((InvalidArgumentError, InvalidDataError)) as caught:
        dumps(rng)
    assert repr(rng) == str(rng) == "Keyed(label='game 7')"
    assert "23456" not in str(caught.value)


@pytest.mark.parametrize("rng", [Seeded(0), Seeded(0).fork(1), Keyed(KEY)])
def test_the_two_dice_of_a_step_are_fair_and_independent(rng):
    throws = Counter((rng.roll(6, ply, 0), rng.roll(6, ply, 1)) for ply in range(3600))
    assert len(throws) == 36
    # Chi-squared with 35 degrees of freedom passes 66.6 once in a thousand times.
    assert sum((count - 100) ** 2 / 100 for count in throws.values()) < 66.6


def test_keyed_dice_refuse_a_ply_of_thousands_of_digits():
    with pytest.raises(InvalidArgumentError, match="ply and index must be short"):
        Keyed(bytes(16)).roll(6, 10**5000, 0)
