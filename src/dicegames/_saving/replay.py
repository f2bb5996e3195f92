"""A record as data: its first state, and the action and rolls of each move.

The events and the later states are not saved. Loading makes the moves again to get them.
"""

import json
import re
from collections.abc import Callable, Mapping
from itertools import pairwise, starmap
from typing import Any, TypeVar

from dicegames._core.documents import read_json
from dicegames._core.errors import InvalidRollError, LimitError
from dicegames._core.fields import Check, MismatchError, must_be, title
from dicegames._core.messages import show
from dicegames._core.shared import Resign
from dicegames._engine.arguments import AnyGame
from dicegames._engine.builtin import BUILT_IN, built_in
from dicegames._engine.games.base import Variant, state_class
from dicegames._engine.playing.record import AnyRecord, Move, Record
from dicegames._saving.checksums import DIGITS, Checksums
from dicegames._saving.codec import cause, check_array, check_keys, decoder, encoder

T = TypeVar("T")

# A small save must not cause a long replay, so the number of events is limited for each byte of the
# save. An ordinary record has about one event for every five bytes. The built-in games reuse their
# event objects, which makes an event much cheaper there than in a variant.
EVENTS_PER_BYTE, VARIANT_EVENTS_PER_BYTE, FREE_EVENTS = 80, 10, 100_000
# In a game with memories every move copies extra. This many bytes of it count as one event.
EXTRA_BYTES_PER_EVENT = 20

_RESIGNS = "seat (0|[1-9][0-9]{0,8}) resigns"
_CHANGED = (
    "gives another state than it did when it was saved. Either the rules of {} have changed, or "
    "the save was edited. To replay it under the present rules, remove its key 'checksums'"
)


def record_data(record: AnyRecord) -> dict[str, object]:
    game, rolls = record.game, encoder(tuple[int, ...])
    data: dict[str, object] = {
        "game": _at(".game", encoder(str), game.name),
        "start": _at(".start", _for_states(game, encoder), record.start),
        "moves": [
            [_text(move), *_at(f".moves[{number}]", rolls, move.rolls)]
            for number, move in enumerate(record.moves)
        ],
    }
    if not built_in(game):
        if game.name in BUILT_IN:
            raise must_be("a name that no built-in game has", game.name).under(".game")
        # This game is the user's, and may not replay correctly. Replay it now as `loads` will, so
        # that a save that cannot be loaded is never written.
        if replayed(read_json(json.dumps(data)), {game.name: game}) != record:
            raise MismatchError(
                "do not replay as they were played. The game must be pure, and each legal action "
                "must have a str of its own",
                ".moves",
            )
        states = [record.start, *(move.state for move in record.moves)]
        data["checksums"] = "".join(starmap(Checksums().of, pairwise(states)))
    else:
        _Budget(data, record).spend(sum(len(move.events) for move in record.moves))
    return data


def _text(move: Move[Any, Any, Any]) -> str:
    # The text is not just "resign", because a house rule may have an action with that text.
    return f"seat {move.seat} resigns" if type(move.action) is Resign else str(move.action)


def replayed(data: dict[str, object], games: Mapping[str, AnyGame]) -> AnyRecord:
    data, sums = {**data}, Checksums()
    may_have_sums = not any(data.get("game") == name for name in BUILT_IN)
    saved_sums = _at(".checksums", _check_sums, data.pop("checksums", "") if may_have_sums else "")
    check_keys(data, {"game": str, "start": dict, "moves": list})
    name = _at(".game", decoder(str), data["game"])
    if name not in games:
        raise MismatchError(
            f"is a record of {show(name)}, which is not built in. Pass that game in variants=[...]"
        )
    game = games[name]
    start = _at(".start", _for_states(game, decoder), data["start"])
    moves = _at(".moves", check_array, data["moves"])
    where = ".start"
    try:
        record = Record(game, start)
        budget, met = _Budget(data, record), dict[str, object]()
        for number, move in enumerate(moves):
            where, before = f".moves[{number}]", record.state
            record = _replay_move(record, move, met)
            budget.spend(len(record.moves[-1].events))
            saved = saved_sums[DIGITS * number : DIGITS * (number + 1)]
            if saved and saved != sums.of(before, record.state):
                raise MismatchError(_CHANGED.format(show(name)))
    except MismatchError as mismatch:
        raise mismatch.under(where) from None
    except LimitError:
        raise
    except Exception as error:  # A variant may crash on a state that it never makes itself.
        raise MismatchError(f"cannot be replayed: {cause(error)}", where) from error
    return record


def _check_sums(text: object) -> str:
    if not (isinstance(text, str) and re.fullmatch("[0-9a-f]*", text) and len(text) % DIGITS == 0):
        raise must_be(f"{DIGITS} hexadecimal digits for each move", text)
    return text


class _Budget:
    """The limit on the work of replaying a record, in proportion to the size of its save."""

    def __init__(self, data: dict[str, object], record: AnyRecord) -> None:
        self.rate = EVENTS_PER_BYTE if built_in(record.game) else VARIANT_EVENTS_PER_BYTE
        self.left = FREE_EVENTS + self.rate * len(repr([data["start"], data["moves"]]))
        extra = record.start.extra if isinstance(record.game, Variant) else None
        if isinstance(extra, tuple) and getattr(record.game, "memories", None):
            each_move = len(extra) + len(repr(extra)) // EXTRA_BYTES_PER_EVENT
            self.spend(each_move * len(check_array(data["moves"])))

    def spend(self, events: int) -> None:
        self.left -= events
        if self.left < 0:
            raise LimitError(
                f"This record takes too much work to replay: the limit is {self.rate} events for "
                "each byte of its save, and each pair in extra counts as an event in every move. "
                "Save the state without its record."
            )


class _SavedRolls:
    """Dice that ignore the index and give their faces in order, as a `Move` stores them."""

    def __init__(self, faces: list[int]) -> None:
        self.left = faces[::-1]

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        if not self.left:
            raise InvalidRollError("it has too few rolls.")
        return self.left.pop()


def _replay_move(record: AnyRecord, move: object, met: dict[str, object]) -> AnyRecord:
    """Make a saved move.

    ``met`` caches the actions by their text, because a state may have a thousand legal ones.
    """
    if not isinstance(move, list) or not move or not isinstance(move[0], str):
        raise must_be("an array of an action's text and then its rolls", move)
    legal = record.game.legal_actions(record.state)
    action = met.get(move[0])
    if id(action) not in map(id, legal):
        action = met[move[0]] = next((each for each in legal if str(each) == move[0]), None)
    if action is None and len(move) == 1 and (found := re.fullmatch(_RESIGNS, move[0])):
        return record.resign(int(found[1]))
    if action is None:
        choices = show([str(action) for action in legal])
        raise must_be(f"an action that is legal then, one of {choices}", move[0])
    dice = _SavedRolls(move[1:])
    record = record.step(action, dice)
    if dice.left:
        raise MismatchError(f"has more rolls than the step makes: {show(dice.left[::-1])} is spare")
    return record


def _for_states(game: AnyGame, make: Callable[[object], Check]) -> Check:
    """Make the encoder or decoder of a game's states.

    Their class comes from the game and never from the data, so a save cannot choose a class.
    """
    try:
        kind = state_class(game)
    except Exception as error:
        raise MismatchError(
            f"must have default rules, but new(None, rng) raised {cause(error)}", ".game"
        ) from error
    try:
        return make(kind)
    except (TypeError, NameError, RecursionError) as error:
        raise MismatchError(
            f"is a {title(kind)}, which must be an attrs class made of ints, bools, strs, "
            f"StrEnums, None, tuples of one type and such classes. This does not fit: {error}",
            ".start",
        ) from None


def _at(path: str, convert: Callable[[object], T], value: object) -> T:
    try:
        return convert(value)
    except MismatchError as mismatch:
        raise mismatch.under(path) from None
