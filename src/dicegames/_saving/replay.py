"""A record as data: its first state, and the action and rolls of each move.

The events and the later states are not saved. Loading makes the moves again to get them.
"""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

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
from dicegames._engine.playing.moves import Move
from dicegames._engine.playing.record import AnyRecord, Record
from dicegames._saving.codec import cause, check_array, check_keys, decoder, encoder
from dicegames._saving.games import BUILT_IN
from dicegames._saving.migrations import as_first_saved, split_off_settings

T = TypeVar("T")
Games = Mapping[tuple[str, int], AnyGame]  # By name and version.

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


class ReplayError(MismatchError):
    """A move of a sound save goes otherwise under the present rules of its game."""


def record_data(record: AnyRecord) -> dict[str, object]:
    game, rolls = record.game, encoder(tuple[int, ...])
    data: dict[str, object] = {
        "game": _at(".game", encoder(str), game.name),
        **({} if version_of(game) == 1 else {"version": version_of(game)}),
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
        games = {(game.name, version_of(game)): game}
        if replayed(read_json(json.dumps(data)), games)[0] != record:
            raise MismatchError(
                "do not replay as they were played. The game must be pure, and each legal action "
                "must have a str of its own",
                ".moves",
            )
        sums = Checksums(as_first_saved)
        data["checksums"] = "".join(sums.of(move.before, move.state) for move in record.moves)
    else:
        _Budget(data, record).spend(sum(len(move.events) for move in record.moves))
    return data


def version_of(game: AnyGame) -> int:
    """Return the version of a variant. Any other game has the version 1."""
    return game.version if isinstance(game, Variant) else 1


def _text(move: Move[Any, Any, Any]) -> str:
    # The text is not just "resign", because a house rule may have an action with that text.
    return f"seat {move.seat} resigns" if type(move.action) is Resign else str(move.action)


def replayed(data: dict[str, object], games: Games) -> tuple[AnyRecord, object]:
    """Return the record of a save, and the settings that the terminal keeps beside it, if any."""
    data, sums = {**data}, Checksums(as_first_saved)
    settings, saved_sums, version = None, "", 1
    if "terminal" in data:
        settings = _at(".terminal", _settings, data.pop("terminal"))
    if not any(data.get("game") == name for name in BUILT_IN):
        saved_sums = _at(".checksums", _check_sums, data.pop("checksums", ""))
        version = _at(".version", decoder(int), data.pop("version", 1))
    check_keys(data, {"game": str, "start": dict, "moves": list})
    name = _at(".game", decoder(str), data["game"])
    if not (versions := [each for known, each in games if known == name]):
        raise MismatchError(
            f"is a record of {show(name)}, which is not built in. Pass that game in variants=[...]"
        )
    check_version(name, version, *versions)
    game = games[name, version]
    start = _at(".start", _for_states(game, decoder), data["start"])
    start, old_settings, with_settings = split_off_settings(start)
    moves = _at(".moves", check_array, data["moves"])

    def as_saved(state: Any) -> object:
        """Write a state as the save would have it: for the defaults of that time."""
        if isinstance(start, BaseState) and start.variant not in (None, state.variant):
            state = rebased(state, state.variant, start.variant)
        return with_settings(state)

    where, is_replaying = ".start", False
    try:
        record = Record(game, start)
        budget, met = _Budget(data, record), dict[str, object]()
        for number, move in enumerate(moves):
            where, before, is_replaying = f".moves[{number}]", record.state, False
            text, *rolls = _checked_move(move)
            is_replaying = not built_in(game)
            record = _replay_move(record, text, rolls, met)
            budget.spend(len(record.moves[-1].events))
            saved = saved_sums[DIGITS * number : DIGITS * (number + 1)]
            if saved and saved != sums.of(as_saved(before), as_saved(record.state)):
                raise MismatchError(_CHANGED.format(show(name)))
    except (LimitError, RulesChangedError):
        raise
    except Exception as error:  # A variant may crash on a state that it never makes itself.
        is_ours = isinstance(error, MismatchError)
        fault = error if is_ours else MismatchError(f"cannot be replayed: {cause(error)}")
        fault = cast("MismatchError", fault).under(where)
        raise (ReplayError if is_replaying else MismatchError)(fault.problem, fault.path) from (
            None if is_ours else error
        )
    return record, settings or old_settings


def _settings(data: object) -> dict[str, object]:
    fields = check_keys(data, {"seed": object, "humans": int, "lang": str})
    return {name: decoder(object)(value) for name, value in fields.items()}


def _checked_move(move: object) -> list[Any]:
    if not isinstance(move, list) or not move or not isinstance(move[0], str):
        raise must_be("an array of an action's text and then its rolls", move)
    if not all(type(face) is int and face > 0 for face in move[1:]):
        raise must_be("the text of an action and then faces, which are 1 or more", move)
    return move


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


def _at(path: str, convert: Callable[[object], T], value: object) -> T:
    try:
        return convert(value)
    except MismatchError as mismatch:
        raise mismatch.under(path) from None
