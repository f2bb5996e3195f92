"""An immutable sequence that grows without copying all that it holds."""

import operator
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import SupportsIndex, TypeVar, overload

T = TypeVar("T")

_PAGE = 256


class History(Sequence[T]):
    """A sequence that is stored as full pages of equal size, and then a ``rest`` of up to one page.

    A longer history shares the pages of the one that it grew from, so adding an item copies little.
    ``rest`` is empty only if the whole history is, so it always holds the last item.
    """

    __slots__ = ("_pages", "rest")

    def __init__(self, pages: tuple[tuple[T, ...], ...] = (), rest: tuple[T, ...] = ()) -> None:
        self._pages, self.rest = pages, rest

    def plus(self, *items: T) -> "History[T]":
        rest = self.rest + items
        if len(rest) <= _PAGE:
            return History(self._pages, rest)
        *pages, rest = (rest[at : at + _PAGE] for at in range(0, len(rest), _PAGE))
        return History((*self._pages, *pages), rest)

    def first(self, length: int) -> "History[T]":
        full = max(length - 1, 0) // _PAGE
        return History(self._pages[:full], self._page(full)[: length - full * _PAGE])

    def _page(self, number: int) -> tuple[T, ...]:
        return self._pages[number] if number < len(self._pages) else self.rest

    def __len__(self) -> int:
        return len(self._pages) * _PAGE + len(self.rest)

    @overload
    def __getitem__(self, index: SupportsIndex) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> T | tuple[T, ...]:
        length = len(self)
        if isinstance(index, slice):
            return tuple(self[each] for each in range(length)[index])
        if not -length <= operator.index(index) < length:
            raise IndexError(f"index {index} is out of range: there are {length} items")
        page, line = divmod(operator.index(index) % length, _PAGE)
        return self._page(page)[line]

    def __iter__(self) -> Iterator[T]:
        return chain(*self._pages, self.rest)

    def __reversed__(self) -> Iterator[T]:
        return chain.from_iterable(map(reversed, chain([self.rest], reversed(self._pages))))

    def __add__(self, other: tuple[T, ...]) -> tuple[T, ...]:
        return (*self, *other)

    def __radd__(self, other: tuple[T, ...]) -> tuple[T, ...]:
        return (*other, *self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, History | tuple):
            return NotImplemented
        return len(self) == len(other) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"<{len(self)} items>"

    def __reduce__(self) -> tuple[object, ...]:
        return History, (self._pages, self.rest)
