"""A record as data: its first state, and the action and rolls of each move.

The events and the later states are not saved. Loading makes the moves again to get them.
"""

import json
import re
from collections.abc import Callable, Mapping
from typing import NoReturn

from dicegames._core.checksums import DIGITS, Checksums
from dicegames._core.documents import read_json
from dicegames._core.errors import InvalidRollError, LimitError, RulesChangedError
from dicegames._core.fields import Check, MismatchError, must_be, title
from dicegames._core.messages import show
from dicegames._core.shared import Resign
from dicegames._core.states import BaseState
from dicegames._engine.arguments import AnyGame
from dicegames._engine.games.admission import check_version, rebased
from dicegames._engine.games.base import Variant
from dicegames._engine.games.lookup import built_in, state_class
from dicegames._engine.playing.record import AnyRecord, Record
from dicegames._saving.codec import at, cause, check_array, check_keys, decoder, encoder
from dicegames._saving.games import BUILT_IN
from dicegames._saving.migrations import as_first_played, as_first_saved, split_off_settings

Games = Mapping[tuple[str, int], AnyGame]  # By name and version.

# A small save must not cause a long replay, so the number of events is limited for each byte of the
# save. An ordinary record has about one event for every five bytes. The built-in games reuse their
# event objects, which makes an event much cheaper there than in a variant.
EVENTS_PER_BYTE, VARIANT_EVENTS_PER_BYTE, FREE_EVENTS = 80, 10, 100_000
# In a game with memories every move copies extra. This many bytes of it count as one event.
EXTRA_BYTES_PER_EVENT = 20

_KEYS = "game", "start", "moves"
_RESIGNS = "seat (0|[1-9][0-9]{0,8}) resigns"
_CHANGED = (
    "gives another state than it did when it was saved. Either the rules of {} have changed, or "
    "the save was edited. To replay it under the present rules, remove its key 'checksums'"
)


class ReplayError(MismatchError):
    """A saved move is well formed, but has another result under the present rules of its game."""


def record_data(record: AnyRecord) -> dict[str, object]:
    """Return the fields of a record's save. Raise if `replayed` could not read them."""
    game, rolls, version = record.game, encoder(tuple[int, ...]), version_of(record.game)
    data: dict[str, object] = {
        "game": at(".game", encoder(str), game.name),
        **({} if version == 1 else {"version": version}),
        "start": at(".start", _for_states(game, encoder), record.start),
        "moves": [
            [_text(move.seat, move.action), *at(f".moves[{number}]", rolls, move.rolls)]
            for number, move in enumerate(record.moves)
        ],
    }
    if built_in(game):
        _Budget(data, record).spend(sum(len(move.events) for move in record.moves))
        return data
    if game.name in BUILT_IN:
        raise must_be("a name that no built-in game has", game.name).under(".game")
    # A user's game may be impure, so replay it now as `loads` will.
    if replayed(read_json(json.dumps(data)), {(game.name, version): game})[0] != record:
        raise MismatchError(
            "do not replay as they were played. The game must be pure, and each legal action "
            "must have a str of its own",
            ".moves",
        )
    sums = Checksums(as_first_saved)
    return data | {"checksums": "".join(sums.of(move.before, move.state) for move in record.moves)}


def version_of(game: AnyGame) -> int:
    """Return the version of a variant. All other games have the version 1."""
    return game.version if isinstance(game, Variant) else 1


def _text(seat: int, action: object) -> str:
    # The text is not just "resign", because a house rule may have an action with that text.
    return f"seat {seat} resigns" if type(action) is Resign else str(action)


def replayed(data: dict[str, object], games: Games) -> tuple[AnyRecord, object]:
    """Return the record of a save, and the settings that the terminal keeps beside it, if any."""
    is_built_in = data.get("game") in [*BUILT_IN]
    optional = ["terminal"] if is_built_in else ["terminal", "version", "checksums"]
    check_keys({key: data[key] for key in data if key not in optional}, _KEYS)
    game = _game_of(data, games)
    saved_sums = at(".checksums", _split_sums, data.get("checksums", ""))
    saved_start = at(".start", _for_states(game, decoder), data["start"])
    start, settings, with_settings = split_off_settings(saved_start)
    if "terminal" in data:
        settings = at(".terminal", _settings, data["terminal"])

    try:
        record = Record(game, start)
    except Exception as error:
        _fail(error, ".start", MismatchError)
    budget, actions, sums = _Budget(data, record), dict[str, object](), Checksums(as_first_saved)

    def last_checksum(record: AnyRecord) -> str:
        last = record.moves[-1]
        return sums.of(*[with_settings(_as_saved(it, start)) for it in (last.before, last.state)])

    with as_first_played(start):
        for number, move in enumerate(at(".moves", check_array, data["moves"])):
            text, rolls = at(f".moves[{number}]", _split_move, move)
            try:
                record = _replay_move(record, text, rolls, actions)
                budget.spend(len(record.moves[-1].events))
                if number < len(saved_sums) and last_checksum(record) != saved_sums[number]:
                    raise MismatchError(_CHANGED.format(show(game.name)))
            except Exception as error:
                _fail(error, f".moves[{number}]", MismatchError if is_built_in else ReplayError)
    return record, settings


def _game_of(data: dict[str, object], games: Games) -> AnyGame:
    name = at(".game", decoder(str), data["game"])
    version = at(".version", decoder(int), data.get("version", 1))
    if not (versions := [each for known, each in games if known == name]):
        raise MismatchError(
            f"is a record of {show(name)}, which is not built in. Pass that game in variants=[...]"
        )
    check_version(name, version, *versions)
    return games[name, version]


def _as_saved(state: object, start: object) -> object:
    """Write a state for the defaults of a saved first state, which the checksums were made with."""
    if not (isinstance(state, BaseState) and isinstance(start, BaseState)):
        return state
    now, then = state.variant, start.variant
    return rebased(state, now, then) if now and then and now != then else state


def _fail(error: Exception, where: str, kind: type[MismatchError]) -> NoReturn:
    """Report an error of a replay. A variant may raise anything for a state that it never makes."""
    if isinstance(error, LimitError | RulesChangedError):
        raise error
    if isinstance(error, MismatchError):
        raise kind(error.problem, where + error.path) from None
    raise kind(f"cannot be replayed: {cause(error)}", where) from error


def _settings(data: object) -> dict[str, object]:
    fields = check_keys(data, ("seed", "humans", "lang"))
    return {name: decoder(object)(value) for name, value in fields.items()}


def _split_move(move: object) -> tuple[str, list[int]]:
    if not isinstance(move, list) or not move or not isinstance(move[0], str):
        raise must_be("an array of an action's text and then its rolls", move)
    if not all(type(face) is int and face > 0 for face in move[1:]):
        raise must_be("the text of an action and then faces, which are 1 or more", move)
    return move[0], move[1:]


def _split_sums(text: object) -> list[str]:
    if not (isinstance(text, str) and re.fullmatch("[0-9a-f]*", text) and len(text) % DIGITS == 0):
        raise must_be(f"{DIGITS} hexadecimal digits for each move", text)
    return [text[first : first + DIGITS] for first in range(0, len(text), DIGITS)]


class _Budget:
    """The limit on the work of replaying a record, in proportion to the size of its save."""

    def __init__(self, data: dict[str, object], record: AnyRecord) -> None:
        self.rate = EVENTS_PER_BYTE if built_in(record.game) else VARIANT_EVENTS_PER_BYTE
        self.left = FREE_EVENTS + self.rate * len(repr([data["start"], data["moves"]]))
        extra = record.start.extra if isinstance(record.game, Variant) else None
        if isinstance(extra, tuple) and getattr(record.game, "memories", None):
            each_move = len(extra) + len(repr(extra)) // EXTRA_BYTES_PER_EVENT
            self.spend(each_move * len(at(".moves", check_array, data["moves"])))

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

    is_replay = True

    def __init__(self, faces: list[int]) -> None:
        self.left = faces[::-1]

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        if not self.left:
            raise InvalidRollError("it has too few rolls.")
        return self.left.pop()


def _replay_move(
    record: AnyRecord, text: str, rolls: list[int], met: dict[str, object]
) -> AnyRecord:
    """Make a saved move.

    ``met`` caches the actions by their text, because a state may have a thousand legal ones.
    """
    legal = record.game.legal_actions(record.state)
    action = met.get(text)
    if id(action) not in map(id, legal):
        action = met[text] = next((each for each in legal if str(each) == text), None)
    if action is None and not rolls and (found := re.fullmatch(_RESIGNS, text)):
        return record.resign(int(found[1]))
    if action is None:
        choices = show([str(action) for action in legal])
        raise must_be(f"an action that is legal then, one of {choices}", text)
    dice = _SavedRolls(rolls)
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
