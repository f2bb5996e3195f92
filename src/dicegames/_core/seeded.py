"""The sources of dice that calculate their faces. Their formulas are the same in every release."""

import hashlib
import hmac
import struct
from functools import lru_cache
from typing import SupportsIndex, final

import attrs

from dicegames._core.errors import InvalidArgumentError
from dicegames._core.fields import check_int
from dicegames._core.integrations import Saved
from dicegames._core.messages import show

GAMMA = 0x9E3779B97F4A7C15
MASK = 2**64 - 1


def mix(z: int, mask: int = MASK) -> int:
    """Apply SplitMix64's output function to a 64-bit number.

    ``z`` may also hold several such numbers side by side. ``mask`` then selects the bits of each.
    """
    z &= mask
    z = ((z ^ z >> 30) & mask) * 0xBF58476D1CE4E5B9 & mask
    z = ((z ^ z >> 27) & mask) * 0x94D049BB133111EB & mask
    return (z ^ z >> 31) & mask


def place(sides: int, ply: int, index: int) -> tuple[int, int, int]:
    """Check the arguments of a roll, and return them as plain ints."""
    if type(sides) is type(ply) is type(index) is int and sides > 0:
        return sides, ply, index
    return check_int("sides", sides, 1), check_int("ply", ply), check_int("index", index)


def _int_or_str(name: str, value: object) -> int | str:
    if type(value) is int:
        return value
    try:
        return value.encode().decode() if isinstance(value, str) else check_int(name, value)
    except ValueError:
        raise InvalidArgumentError(
            f"{name} must be an int or a str of valid Unicode, not {show(value)}."
        ) from None


def _tagged(label: object) -> str:
    """Write a label after a letter for its type, so that 7 and "7" differ."""
    label = _int_or_str("label", label)
    try:
        return f"s{label}" if isinstance(label, str) else f"i{label}"
    except ValueError:
        raise InvalidArgumentError(f"label is {show(label)}: pass a shorter one.") from None


def _seed(seed: SupportsIndex | str) -> int:
    value = seed if type(seed) is int else _int_or_str("seed", seed)
    if isinstance(value, str):
        return int.from_bytes(hashlib.sha256(value.encode()).digest()[:8], "big")
    return value & MASK


@final
@attrs.frozen
class Seeded(Saved):
    """A source of dice that a seed fixes: the same seed gives the same game, in every release.

    A player who guesses the seed knows every roll. For online play, use `Keyed`.

    Args:
        seed: Any int, taken modulo 2⁶⁴, or any str.

    Raises:
        InvalidArgumentError: ``seed`` is neither an int nor a str.

    Example:
        >>> from dicegames import Seeded, duel
        >>> duel.new(None, Seeded("friday")) == duel.new(None, Seeded("friday"))
        True
    """

    seed: int = attrs.field(converter=_seed)

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        """Return the face of one roll. The same arguments always give the same face.

        Args:
            sides: The number of sides of the die, 1 or more.
            ply: The number of moves made before this one. It is -1 for the rolls of ``new``.
            index: The number of the roll within that move, from 0. The roll -1 seeds a bot.

        Returns:
            A face from 1 to ``sides``.

        Raises:
            InvalidArgumentError: An argument is not an int, or ``sides`` is below 1.

        Example:
            >>> from dicegames import Seeded
            >>> [Seeded(7).roll(6, ply, 0) for ply in range(5)]
            [4, 1, 1, 4, 5]
        """
        return seeded_face(self, *place(sides, ply, index))

    def fork(self, label: SupportsIndex | str) -> "Seeded":
        """Derive another source of dice from this one, such as one for each game of a series.

        Args:
            label: An int or a str. The labels ``7`` and ``"7"`` are different.

        Returns:
            Dice that depend only on this seed and the label. Their rolls are independent of this
            source's, and of those under any other label.

        Raises:
            InvalidArgumentError: ``label`` is neither an int nor a str.

        Example:
            >>> from dicegames import Seeded
            >>> Seeded(7).fork(0) == Seeded(7).fork(0), Seeded(7).fork(0) == Seeded(7).fork(1)
            (True, False)
        """
        return Seeded(f"{self.seed}/{_tagged(label)}")


def seeded_face(dice: Seeded, sides: int, ply: int, index: int) -> int:
    """Roll, with arguments that are known to be valid.

    The lines of `mix` are repeated here to save a call, because no other code runs as often.
    """
    z = dice.seed + GAMMA * (ply + 1 + (index << 32) if index else ply + 1) & MASK
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
    return (z ^ z >> 31) % sides + 1


@lru_cache(maxsize=64)
def _lanes(count: int) -> tuple[int, int, int, struct.Struct]:
    ones = sum(1 << 128 * index for index in range(count))
    offsets = sum((GAMMA * (index << 32) & MASK) << 128 * index for index in range(count))
    return ones, offsets, ones * MASK, struct.Struct("<" + "Q8x" * count)


def outputs(dice: Seeded, ply: int, count: int) -> tuple[int, ...]:
    """Return the 64-bit numbers from which the first ``count`` rolls of a ply are made.

    A shuffle is most of the work in a short game, so its numbers are calculated together, side by
    side in one long int. Each has a *lane* of 128 bits there, which leaves room for a product.
    """
    ones, offsets, mask, layout = _lanes(count)
    lanes = mix((dice.seed + GAMMA * (ply + 1) & MASK) * ones + offsets, mask)
    return layout.unpack(lanes.to_bytes(layout.size, "little"))


def _key(key: bytes | bytearray) -> bytes:
    # The message describes the key and never quotes it: it may be a real secret.
    if not isinstance(key, bytes | bytearray):
        fault = f"of type {type(key).__name__}"
    elif len(key) < 16:
        fault = f"{len(key)} bytes long"
    else:
        return bytes(key)
    raise InvalidArgumentError(
        f"key must be 16 bytes or more, but it is {fault}. Make one with secrets.token_bytes(32)."
    )


def _label(label: SupportsIndex | str) -> int | str:
    _tagged(label)
    return _int_or_str("label", label)


@final
@attrs.frozen
class Keyed:
    """A source of dice for online play, whose rolls nobody can predict without the key.

    Args:
        key: The server's secret, of 16 bytes or more. It is left out of the repr, and is never
            saved.
        label: An int or a str. Use a different one for each game that is played with the key.

    Raises:
        InvalidArgumentError: The key is not bytes or is too short, or the label is neither an int
            nor a str.

    Example:
        >>> import secrets
        >>> from dicegames import Keyed
        >>> Keyed(secrets.token_bytes(32), "game 17")
        Keyed(label='game 17')
    """

    _key: bytes = attrs.field(converter=_key, repr=False)
    label: int | str = attrs.field(default=0, converter=_label)

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        """Return the face of one roll. The same key, label and arguments give the same face.

        Args:
            sides: The number of sides of the die, 1 or more.
            ply: The number of moves made before this one. It is -1 for the rolls of ``new``.
            index: The number of the roll within that move, from 0. The roll -1 seeds a bot.

        Returns:
            A face from 1 to ``sides``.

        Raises:
            InvalidArgumentError: An argument is not an int, or ``sides`` is below 1.

        Example:
            >>> from dicegames import Keyed
            >>> Keyed(b"only for this example", "game 17").roll(6, 0, 0)
            4
        """
        sides, ply, index = place(sides, ply, index)
        label = _tagged(self.label)
        try:
            message = f"{ply}/{index}/{label}".encode()
        except ValueError:  # Python refuses to print an int of thousands of digits.
            raise InvalidArgumentError(
                f"ply and index must be short enough to print, not {show(ply)} and {show(index)}."
            ) from None
        return int.from_bytes(hmac.digest(self._key, message, "sha256"), "big") % sides + 1
