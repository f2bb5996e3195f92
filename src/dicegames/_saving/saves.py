"""Saves: a value's data under a type tag and a format version."""

import json
import re
from collections.abc import Iterable
from dataclasses import is_dataclass
from types import UnionType
from typing import TYPE_CHECKING, Any, TypeVar, Union, cast, get_args, get_origin, overload

import attrs

from dicegames._core.documents import FORMAT, check_size, read_json
from dicegames._core.errors import (
    InvalidArgumentError,
    InvalidDataError,
    LimitError,
    RulesChangedError,
)
from dicegames._core.fields import MismatchError, must_be
from dicegames._core.hidden import HIDDEN
from dicegames._core.limits import MAX_BYTES
from dicegames._core.messages import show
from dicegames._core.protocols import PlayState
from dicegames._core.questions import Answer
from dicegames._core.seeded import MASK, Keyed, Seeded
from dicegames._core.shared import Resign
from dicegames._core.states import BaseState
from dicegames._engine.arguments import AnyGame, check_is_game
from dicegames._engine.games.admission import check_version
from dicegames._engine.playing.record import AnyRecord, Record
from dicegames._engine.playing.seen import RecordView
from dicegames._saving.codec import check_keys, decoder, encode_own, encoder, own_fields
from dicegames._saving.games import BUILT_IN, VALUES
from dicegames._saving.replay import Games, ReplayError, record_data, replayed, version_of

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")
_Games = Iterable[AnyGame]

CLASSES = VALUES | {kind.__name__: kind for kind in (Answer, Resign, Record, Seeded)}
_TAGS = {kind: tag for tag, kind in CLASSES.items()}
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def to_data(value: object) -> dict[str, Any]:
    """Convert a value to the data that `dumps` writes, to put inside other JSON.

    Args:
        value: Anything that `dumps` takes. It may also be an event or an action of your own attrs
            class, for a client to read. Its ``type`` is then ``x-`` and the name of the class, and
            `from_data` cannot read it back. It also takes a `RecordView`, for a client to read.

    Returns:
        A dict with the keys ``type`` and ``format``, and then the value's fields. It holds only
        dicts, lists, strs, numbers, bools and ``None``.

    Raises:
        InvalidArgumentError: The value, or its ``extra``, cannot be saved.
        LimitError: The value is nested too deeply, or is a record that takes too much work to
            replay.

    Example:
        >>> from dicegames import Rolled, to_data
        >>> to_data(Rolled(0, (3, 4)))
        {'type': 'Rolled', 'format': 1, 'seat': 0, 'faces': [3, 4]}
    """
    kind = type(value)
    if isinstance(value, RecordView):
        return _seen_data(value)
    if attrs.has(kind) and kind.__module__.partition(".")[0] != "dicegames":
        return _own_data(value)
    return _saved_data(value)


def _seen_data(seen: RecordView[PlayState, object, object]) -> dict[str, object]:
    moves = [
        {
            "seat": move.seat,
            "action": encode_own(HIDDEN) if move.action is HIDDEN else str(move.action),
            "events": [*map(to_data, move.events)],
            "state": to_data(move.state),
        }
        for move in seen.moves
    ]
    return {
        **{"type": "RecordView", "format": FORMAT, "game": seen.game.name, "seat": seen.seat},
        **{"start": to_data(seen.start), "state": to_data(seen.state), "moves": moves},
        **{"actions": [*map(str, seen.actions)], "events": [*map(to_data, seen.events)]},
    }


def _own_data(value: object) -> dict[str, object]:
    head = {"type": f"x-{type(value).__name__}", "format": FORMAT}
    try:
        fields = own_fields(value)
        for name in head.keys() & fields.keys():
            raise MismatchError("is a key that every save has. Rename that field", name)
    except MismatchError as mismatch:
        raise InvalidArgumentError(
            f"This {type(value).__name__} cannot be written: {mismatch}"
        ) from None
    return {**head, **fields}


def _saved_data(value: object) -> dict[str, object]:
    tag = _TAGS.get(type(value))
    if tag is None:
        raise InvalidArgumentError(_cannot_save(value))
    try:
        if isinstance(value, Record):
            fields = record_data(value)
        elif isinstance(value, Seeded):
            fields = {"seed": str(value.seed)}
        else:
            fields = encoder(CLASSES[tag])(value)
    except MismatchError as mismatch:
        raise InvalidArgumentError(f"This {tag} cannot be saved: {mismatch}") from None
    return {"type": tag, "format": FORMAT, **fields}


def dumps(value: object) -> str:
    """Save a value as JSON text.

    Args:
        value: A `Record` of any game, a `Seeded`, or the rules, a board, a state, a view, an action
            or an event of a built-in game.

    Returns:
        The JSON. The same value always gives the same text, and `loads` can read it.

    Raises:
        InvalidArgumentError: The value, or its ``extra``, cannot be saved.
        LimitError: The text would be over 16 MiB or nested too deeply, or the record takes too much
            work to replay.

    Example:
        >>> from dicegames import crawl, dumps
        >>> dumps(crawl.Flip(3))
        '{"type":"crawl.Flip","format":1,"slot":3}'
    """
    return _text(_saved_data(value))


def dumps_for_terminal(record: AnyRecord, settings: dict[str, object]) -> str:
    """Save a record, with the terminal's settings beside it."""
    kept = {name: encoder(object)(value) for name, value in settings.items()}
    return _text(_saved_data(record) | {"terminal": kept})


def loads_for_terminal(text: bytes, variants: _Games) -> tuple[AnyRecord, object]:
    """Return the record of a save, and the terminal's settings or ``None``."""
    record, settings = _read(_parsed(text), Record, variants)
    return cast("AnyRecord", record), settings


def _text(data: dict[str, object]) -> str:
    text = _ENCODER.encode(data)
    if len(text) > MAX_BYTES:
        raise LimitError(
            f"The save would be {len(text):,} bytes, and the limit is 16 MiB. "
            "Save the state without its record, or keep less in extra."
        )
    return text


def _cannot_save(value: object) -> str:
    if isinstance(value, Keyed):
        return "A Keyed holds a secret, so it is never saved. Store its label, and make it again."
    if isinstance(value, RecordView):
        return "A RecordView is for a client to read. Use to_data for it, and save the Record."
    hint = " Save the items one by one." if isinstance(value, tuple | list) else ""
    hint += " To send a client an event of your own, use to_data." * attrs.has(type(value))
    hint += " to_data takes an event of your own if it is of an attrs class." * is_dataclass(value)
    return (
        f"{show(value)} cannot be saved. What can: any Record, a Seeded, and the built-in games' "
        f"rules, boards, states, actions and events.{hint}"
    )


@overload
def from_data(data: object, expect: None = None, *, variants: _Games = ()) -> Any: ...
@overload
def from_data(data: object, expect: type[AnyRecord], *, variants: _Games = ()) -> AnyRecord: ...
@overload
def from_data(data: object, expect: type[T], *, variants: _Games = ()) -> T: ...
@overload
def from_data(data: object, expect: "TypeForm[T]", *, variants: _Games = ()) -> T: ...
@overload
def from_data(data: object, expect: object, *, variants: _Games = ()) -> Any: ...
def from_data(data: object, expect: object = None, *, variants: _Games = ()) -> object:
    """Read a value from JSON that is already parsed. It makes the same checks as `loads`.

    Args:
        data: A dict, as `to_data` returns it.
        expect: The class that the value must have, or a union such as ``duel.Action``. With
            ``None``, any class is accepted.
        variants: The variants and games of your own that a saved record may belong to.

    Returns:
        The value.

    Raises:
        RulesChangedError: The data was made under another version of its variant, or replays
            differently under the present rules.
        InvalidDataError: The data cannot be read, or has another class than ``expect``. The message
            gives the path to the fault.
        LimitError: The data is nested too deeply, or its record takes too much work to replay.
        InvalidArgumentError: ``expect`` is not a class that can be saved, or ``variants`` is not a
            list of games with different names or versions.

    Example:
        >>> from dicegames import crawl, from_data
        >>> from_data({"type": "crawl.Flip", "format": 1, "slot": 3}, crawl.Action)
        Flip(slot=3)
    """
    return _read(data, expect, variants)[0]


def _read(data: object, expect: object, variants: _Games) -> tuple[object, object]:
    """Return the value of a save, and the settings that the terminal keeps beside a record."""
    wanted, games = _wanted(expect), _games(variants)
    try:
        tag, fields = _opened(data)
        kind = CLASSES[tag]
        if wanted and kind not in wanted:
            raise must_be(" or ".join(_TAGS[each] for each in wanted), tag).under(".type")
        if kind is Record:
            return replayed(fields, games)
        value = _seeded(fields) if kind is Seeded else decoder(kind)(fields)
    except MismatchError as mismatch:
        where = "The save cannot be read: " if mismatch.path else "The save"
        error = RulesChangedError if isinstance(mismatch, ReplayError) else InvalidDataError
        raise error(f"{where}{mismatch}") from mismatch.__cause__
    mark = value.variant if isinstance(value, BaseState) else None
    if mark and (versions := [version for name, version in games if name == mark.name]):
        check_version(mark.name, mark.version, *versions)
    return value, None


@overload
def loads(text: str | bytes, expect: None = None, *, variants: _Games = ()) -> Any: ...
@overload
def loads(text: str | bytes, expect: type[AnyRecord], *, variants: _Games = ()) -> AnyRecord: ...
@overload
def loads(text: str | bytes, expect: type[T], *, variants: _Games = ()) -> T: ...
@overload
def loads(text: str | bytes, expect: "TypeForm[T]", *, variants: _Games = ()) -> T: ...
@overload
def loads(text: str | bytes, expect: object, *, variants: _Games = ()) -> Any: ...
def loads(text: str | bytes, expect: object = None, *, variants: _Games = ()) -> object:
    """Read the JSON text that `dumps` wrote.

    No value is converted to another type: ``"3"`` is not accepted for ``3``. A record is checked by
    replaying its moves.

    Args:
        text: The JSON, as a str or as bytes in UTF-8.
        expect: The class that the value must have, or a union such as ``duel.Action``. With
            ``None``, any class is accepted.
        variants: The variants and games of your own that a saved record may belong to.

    Returns:
        The value, equal to the one that was saved.

    Raises:
        RulesChangedError: The save was made under another version of its variant, or replays
            differently under the present rules.
        InvalidDataError: The save cannot be read, or has another class than ``expect``. The message
            gives the path to the fault.
        LimitError: The text is over 16 MiB or nested more than 32 levels deep, or its record takes
            too much work to replay.
        InvalidArgumentError: ``text`` is neither a str nor bytes, ``expect`` is not a class that
            can be saved, or ``variants`` is not a list of games with different names or versions.

    Example:
        >>> from dicegames import Record, Seeded, bots, duel, dumps, loads, play
        >>> record = play(duel, bots.random, Seeded(7))
        >>> loads(dumps(record), Record) == record
        True
    """
    return from_data(_parsed(text), expect, variants=variants)


def _parsed(text: str | bytes) -> object:
    """Return the JSON data of a save."""
    check_size(text, "text")
    if not isinstance(text, str):
        try:
            text = text.decode()
        except UnicodeDecodeError as error:
            raise InvalidDataError(f"The save is not UTF-8, at byte {error.start}.") from None
    if not (text := text.removeprefix("\ufeff")).strip():
        raise InvalidDataError("The save is empty.")
    return read_json(text)


def _wanted(expect: object) -> tuple[type, ...]:
    if expect is None:
        return ()
    origin = get_origin(expect)
    kinds = get_args(expect) if origin in (Union, UnionType) else (origin or expect,)
    if not all(isinstance(kind, type) and kind in _TAGS for kind in kinds):
        raise InvalidArgumentError(
            f"expect must be a class that can be saved, such as duel.State, not {show(expect)}."
        )
    return cast("tuple[type, ...]", kinds)


def _games(variants: Iterable[AnyGame]) -> Games:
    if not isinstance(variants, Iterable):
        raise InvalidArgumentError(f"variants must be a list of games, not {show(variants)}.")
    games = {(name, 1): game for name, game in BUILT_IN.items()}
    for game in variants:
        check_is_game(game, "Each of variants")
        if games.setdefault((game.name, version_of(game)), game) != game:
            raise InvalidArgumentError(
                f"Two games are named {show(game.name)}. Rename one, or give it another version."
            )
    return games


def _opened(data: object) -> tuple[str, dict[str, object]]:
    if not isinstance(data, dict) or not data.keys() >= {"type", "format"}:
        raise must_be("an object with the keys 'type' and 'format'", data)
    fields = dict(data)
    tag, version = fields.pop("type"), fields.pop("format")
    if type(version) is int and version > FORMAT:
        raise MismatchError(
            f"is in format {show(version)}, which is newer than this dicegames reads ({FORMAT}). "
            "Upgrade dicegames"
        )
    if type(version) is not int or version != FORMAT:
        raise must_be(FORMAT, version).under(".format")
    if not isinstance(tag, str) or tag not in CLASSES:
        raise must_be("a known tag, such as 'tower.State' or 'Record'", tag).under(".type")
    return tag, fields


def _seeded(fields: dict[str, object]) -> Seeded:
    check_keys(fields, ["seed"])
    seed = fields["seed"]
    if not (
        isinstance(seed, str) and re.fullmatch("0|[1-9][0-9]{0,19}", seed) and int(seed) <= MASK
    ):
        raise must_be("a number below 2**64, in a string", seed).under(".seed")
    return Seeded(int(seed))
