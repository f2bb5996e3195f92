"""Views and actions as numbers: those of the base game, and then those of its house rules."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from zlib import crc32

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from dicegames import HIDDEN, Answer, Memory, PerSeat, Seeded, Variant
from dicegames._frontend import OwnState, PlayState, show, winners_of
from dicegames.envs._games import BASES, DEALS, AnyGame, Part, cannot, one_hot

# The highest count in a variant's observation. A house rule may exceed the limits of the options.
_ROOM = 10_000
_EXTRAS = 4  # The numbers that extra, or the arguments of a question, may hold.
_ITEMS = 16  # The items that a tuple in a game of one's own may hold, unless it starts with more.

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]


class Encoding:
    """The numbering of one game's actions, and the layout of its observations.

    It holds no game, which may be a module, so that it pickles and copies.
    """

    def __init__(self, game: AnyGame, rules: object, view: PlayState) -> None:
        self._kind, self._rules = type(view), view.rules
        base = BASES[self._kind]
        # A variant's name goes into the id, in the characters that the registries accept.
        own = "" if game is base.game else re.sub(r"[^A-Za-z0-9]+", "_", game.name) + "."
        self.label = own + base.label
        # A variant's first state may have more or fewer slots than the base game would deal.
        usual = base.game.new(view.rules, Seeded(0)) if base.game else view
        self._slots = max(base.slots(view), base.slots(usual))
        self._pieces: list[str] | None = None  # The pieces that house rules add.
        self._memories: Mapping[str, Memory[object]] = {}
        self._questions: list[str] = []
        listed = []
        if isinstance(game, Variant) and (game.house_rules or not base.game):
            listed = self._survey(game, rules)
        self.actions = tuple(dict.fromkeys([*base.actions(self._slots), *listed]))
        if not self.actions:
            raise cannot(f"the actions of {show(game.name)}", "a referee with every_action")
        self._numbers = {action: number for number, action in enumerate(self.actions)}

        self.fields: dict[str, slice] = {}
        self._low: list[int] = []
        self._high: list[int] = []
        for name, (values, most, least) in self._parts(view, 0).items():
            self.fields[name] = slice(len(self._high), len(self._high) + len(values))
            high = 1 if most is None else max(most, 1 if game is base.game else _ROOM)
            self._low += [least] * len(values)
            self._high += [high] * len(values)

    def _survey(self, game: "Variant[PlayState, object, object]", rules: object) -> list[object]:
        """Find the slots, pieces, memories and questions of house rules, and return their actions.

        House rules do not declare their pieces. So this deals several games, and looks at each
        state and at every seat's view of it.
        """
        base = BASES[self._kind]
        tables = [game.new(rules, Seeded(seed)) for seed in range(DEALS)]
        tables += base.later_tables(game, tables[0])
        listed = [action for table in tables for action in game.every_action(table)]
        views = [game.view(table, seat) for table in tables for seat in range(table.seats)]
        kinds = set(map(type, base.actions(1)))
        reach = [getattr(action, "slot", -1) + 1 for action in listed if type(action) in kinds]
        self._slots = max(self._slots, *reach, *map(base.slots, views))
        self._pieces = sorted(set().union(*map(self._own_pieces, tables + views)))
        self._memories = dict(sorted(game.memories.items()))
        self._questions = sorted({each.question for each in listed if isinstance(each, Answer)})
        return listed

    def space(self, copies: int = 1) -> Space[Observation]:
        low, high = np.array([self._low * copies, self._high * copies], np.float32)
        return Box(low, high, dtype=np.float32)

    def mask(self, legal: Iterable[object]) -> Mask:
        mask = np.zeros(len(self.actions), np.int8)
        for action in legal:
            if action not in self._numbers:
                raise cannot(
                    f"the action {show(action)}",
                    "only the actions of its base game, and those that its house rules list in "
                    "every_action from the start",
                )
            mask[self._numbers[action]] = 1
        return mask

    def observe(self, view: PlayState, seat: int) -> Observation:
        if type(view) is not self._kind or view.rules != self._rules:
            raise cannot("a change of rules", "the same rules in every state of every game")
        if (slots := BASES[self._kind].slots(view)) > self._slots:
            raise cannot(
                f"a table of {slots} slots",
                f"at most {self._slots}, or a house rule whose every_action lists them all",
            )
        numbers: list[object] = []
        for name, part in self._parts(view, seat).items():
            low, high = self._low[len(numbers)], self._high[len(numbers)]
            for value in set(part.values):
                if not (isinstance(value, int) and low <= value <= high):
                    need = f"a whole number from {low:,} to {high:,} there"
                    raise cannot(f"{name}={show(value)}", need)
            numbers += part.values
        return np.array(numbers, np.float32)

    def _parts(self, view: PlayState, seat: int) -> dict[str, Part]:
        seats = range(view.seats)
        parts = {
            "seat": one_hot(seat, seats),
            "to_move": one_hot(view.to_move, seats),
            "winner": Part([each in winners_of(view) for each in seats]),
            "over": Part([view.over]),
            **BASES[self._kind].fields(view, self._slots),
            "extra": _extra(None if self._memories else view.extra),
            **self._piece_parts(view),
        }
        if self._questions:
            asked = getattr(view, "question", None)
            numbers = [*islice(_numbers_in(asked and asked.args), _EXTRAS), *[0] * _EXTRAS]
            parts["question"] = one_hot(asked and asked.name, self._questions)
            parts["question_args"] = Part(numbers[:_EXTRAS], _ROOM, -_ROOM)
        for name, memory in self._memories.items():
            is_a_count = isinstance(memory.default, int) and abs(memory.default) <= _ROOM
            if not (is_a_count or self._kind is OwnState):
                continue
            entries = memory.of(view) if isinstance(memory, PerSeat) else [memory.of(view)]
            if is_a_count:
                values = [0 if each is HIDDEN else each for each in entries]
            else:
                values = [n for each in entries for n in _padded(name, each, memory.default)]
            field = name
            while field in parts:
                field += "_"
            is_flag = isinstance(memory.default, bool)
            parts[field] = Part(values) if is_flag else Part(values, _ROOM, -_ROOM)
            if memory._is_secret:
                parts[f"{field}.hidden"] = Part([each is HIDDEN for each in entries])
        return parts

    def _piece_parts(self, view: PlayState) -> dict[str, Part]:
        locate, present = BASES[self._kind].locate, self._own_pieces(view)
        if locate is None or self._pieces is None:
            if present:
                raise cannot(f"the piece {min(present)!r}", "house rules, to add pieces")
            return {}
        # Pieces that _survey did not find share one field, so that a rare one does not raise an
        # error in the middle of a long training run.
        groups = {piece: {piece} for piece in self._pieces}
        groups["other_pieces"] = present.difference(self._pieces)
        return {name: locate(view, self._slots, group) for name, group in groups.items()}

    def _own_pieces(self, state: PlayState) -> set[str]:
        pieces = BASES[self._kind].pieces(state)
        return {str(piece) for piece in pieces if piece and piece.startswith("x-")}


def _numbers_in(value: object) -> Iterator[int]:
    """Yield the ints in some nested tuples, cut to the range of an observation."""
    if isinstance(value, int):
        yield min(max(value, -_ROOM), _ROOM)
    for item in value if isinstance(value, tuple) else ():
        yield from _numbers_in(item)


def _items(value: object) -> list[object]:
    """Return the numbers that stand for a memory's value. A str becomes its checksum."""
    if isinstance(value, tuple):
        return [number for item in value for number in _items(item) or [0]]
    if isinstance(value, str):
        return [crc32(value.encode("utf-8", "replace")) % _ROOM]
    return [] if value is None or value is HIDDEN else [value]  # observe checks that it is an int.


def _padded(name: str, value: object, default: object) -> list[object]:
    """Encode any value of a memory as the count of its items, the items, and zeros."""
    items, room = _items(value), max(_ITEMS, len(_items(default)))
    if len(items) > room:
        raise cannot(
            f"{name} with {len(items)} items", f"at most {room} there, or a longer default"
        )
    return [len(items), *items, *[0] * (room - len(items))]


def _extra(extra: object) -> Part:
    """Encode an ``extra``. Each number is raised by 1, so that 0 can mean ``None`` or no number."""
    items = extra if isinstance(extra, tuple) else (extra,)
    if len(items) > _EXTRAS or not all(
        item is None or (isinstance(item, int) and 0 <= item < _ROOM) for item in items
    ):
        raise cannot(
            f"extra={show(extra)}",
            f"None, a bool, an int from 0 to {_ROOM - 1:,}, or a tuple of up to {_EXTRAS} of those",
        )
    values = [0 if item is None else item + 1 for item in items]
    return Part(values + [0] * (_EXTRAS - len(values)), 0)
