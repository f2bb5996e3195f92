"""Stand-ins for the values that an exact answer leaves out, such as the ply and crawl's coins.

A rule can pass a stand-in on. Any use that depends on its value raises an error. The error is also
recorded in a `Watch`, so a rule that catches it cannot hide the use.
"""

from collections.abc import Callable, Sequence
from operator import eq, ge, gt, le, lt, ne
from typing import NoReturn, Self

from dicegames._core.errors import DiceGamesError, InvalidArgumentError

_READS_PLY = (
    "Exact answers ignore ply, but {} reads it. Count the moves in extra, with a Memory, or use "
    "simulate for an estimate."
)
_HASHES_PLY = " To hash a state of your own class, declare its ply with attrs.field(hash=False)."
_READS_COINS = (
    "There is no exact answer, since {} reads the coins that are face down, or calls reveal for "
    "one that is not being taken. Read bag, which everyone knows, or use simulate for an estimate."
)


class Watch:
    """Records the first use of its stand-ins. A ``with`` block raises that error when it ends.

    Attributes:
        who: Whose code is running, in words for a message.
    """

    def __init__(self) -> None:
        self.who, self.ply, self.coins = "a rule", Ply(self, 0), Coins(self)
        self.error: Exception | None = None
        self._is_only_printed = True

    def record(self, error: Exception, *, is_printed: bool = False) -> Exception:
        """Note a use, and return the error for the first one."""
        self.error = self.error or error
        self._is_only_printed &= is_printed and isinstance(error, DiceGamesError)
        return self.error

    def check(self) -> None:
        """Raise if a stand-in has been used."""
        if self.error:
            raise self.record(self.error)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        # A message that quotes a state prints its ply. That is no reason to hide the message.
        is_a_message = self._is_only_printed and isinstance(error, DiceGamesError | AssertionError)
        if isinstance(error, Exception | None) and error is not self.error and not is_a_message:
            self.check()


class Unknown:
    """A stand-in for a value of the class ``kind``. A use raises ``error(message)``."""

    __slots__ = ("_error", "_kind", "_message", "_watch")

    def __init__(self, watch: Watch, kind: type, error: type[Exception], message: str) -> None:
        self._watch, self._kind, self._error, self._message = watch, kind, error, message

    def _fault(self, more: str = "") -> Exception:
        return self._error(self._message.format(self._watch.who) + more)

    def _read(self, *_: object) -> NoReturn:
        raise self._watch.record(self._fault())

    def _print(self, *_: object) -> str:
        self._watch.record(self._fault(), is_printed=True)
        return "?"

    def _same(self, *_: object) -> Self:
        return self

    __repr__ = __str__ = __format__ = _print
    __copy__ = __deepcopy__ = _same
    # isinstance gives what it gives for the value itself.
    __class__ = property(lambda self: self._kind)


_OPERATORS = "add sub mul truediv floordiv mod divmod pow lshift rshift and or xor"
_USES = (
    "eq ne lt le gt ge hash bool index int float complex round trunc floor ceil neg pos abs invert "
    "len iter reversed contains getitem getattr reduce_ex"
)
for _use in f"{_USES} {_OPERATORS} r{_OPERATORS.replace(' ', ' r')}".split():
    setattr(Unknown, f"__{_use}__", Unknown._read)


@Sequence.register  # So that a sequence pattern of ``match`` reads it too.
class UnknownTuple(Unknown):
    """A stand-in for a tuple."""

    __slots__ = ()

    def __init__(self, watch: Watch, error: type[Exception], message: str) -> None:
        super().__init__(watch, tuple, error, message)


class Coins(UnknownTuple):
    """The faces of crawl's coins.

    Attributes:
        _drawn: The slots whose faces have been drawn in this move.
    """

    __slots__ = ("_drawn",)
    __hash__ = Unknown._read

    def __init__(self, watch: Watch) -> None:
        super().__init__(watch, InvalidArgumentError, _READS_COINS)
        self._drawn: list[int] = []

    def __eq__(self, other: object) -> bool:
        return other is self if type(other) is Coins else self._read()

    def __ne__(self, other: object) -> bool:
        return not self == other


def _comparison(compare: Callable[[int, int], bool]) -> Callable[["Ply", object], bool]:
    def method(self: "Ply", other: object) -> bool:
        if type(other) is Ply and other._watch is self._watch:
            return compare(self._offset, other._offset)
        # A user's cache may still hold a state of an earlier solve.
        return compare is ne if type(other) is Ply and compare in (eq, ne) else self._read()

    return method


class Ply(Unknown):
    """The ply of a move, plus an offset. Two of them can be compared and subtracted."""

    __slots__ = ("_next", "_offset")

    def __init__(self, watch: Watch, offset: int) -> None:
        super().__init__(watch, int, InvalidArgumentError, _READS_PLY)
        self._offset = offset
        self._next: dict[int, Ply] = {}  # Every move adds 1, so the sums are kept.

    def __add__(self, other: int) -> "Ply":
        if type(other) is not int and type(other) is not bool:
            self._read()
        if other not in self._next:
            self._next[other] = Ply(self._watch, self._offset + other)
        return self._next[other]

    def __sub__(self, other: "int | Ply") -> "int | Ply":
        return self._offset - other._offset if isinstance(other, Ply) else self + -other

    def __hash__(self) -> NoReturn:
        raise self._watch.record(self._fault(_HASHES_PLY))

    __radd__ = __add__
    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(_comparison, (eq, ne, lt, le, gt, ge))
