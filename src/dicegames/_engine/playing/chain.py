"""An immutable sequence that grows without copying."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, SupportsIndex, TypeVar, overload

T = TypeVar("T")

# A node is (length, item, parent, skip). The skips have skew-binary lengths (1, 3, 7, 15...),
# so the tail is reached at once and any item in O(log n).
# Nodes are tuples because CPython frees deeply nested tuples without recursion.
_Node = tuple[int, Any, Any, Any]
_ROOT: _Node = (0, None, None, (0, None, None, None))


def _grown(node: _Node, item: object) -> _Node:
    skip = node[3]
    far = skip[3] is not None and node[0] - skip[0] == skip[0] - skip[3][0]
    return node[0] + 1, item, node, skip[3] if far else node


class Chain(Sequence[T]):
    """A sequence that shares all earlier items with the one that it grew from."""

    __slots__ = ("_last",)

    def __init__(self, items: Iterable[T] = (), last: _Node = _ROOT) -> None:
        for item in items:
            last = _grown(last, item)
        self._last = last

    def plus(self, item: T) -> "Chain[T]":
        return Chain((item,), self._last)

    def first(self, length: int) -> "Chain[T]":
        node = self._last
        while node[0] > length:
            node = node[3] if node[3][0] >= length else node[2]
        return Chain((), node)

    def __len__(self) -> int:
        return self._last[0]

    @overload
    def __getitem__(self, index: SupportsIndex) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> T | tuple[T, ...]:
        if isinstance(index, slice):
            return tuple(self[each] for each in range(len(self))[index])
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"index {index} is out of range: there are {len(self)} moves")
        item: T = self.first(range(len(self))[index] + 1)._last[1]
        return item

    def __reversed__(self) -> Iterator[T]:
        node = self._last
        while node[0]:
            yield node[1]
            node = node[2]

    def __iter__(self) -> Iterator[T]:
        return reversed(list(reversed(self)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Chain | tuple):
            return NotImplemented
        return len(self) == len(other) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"<{len(self)} moves>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Chain, (tuple(self),)
