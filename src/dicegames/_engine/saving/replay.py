"""A record as data: its start, and each move's action and rolls. The rest is replayed."""

import json
from collections.abc import Callable, Mapping
from typing import TypeVar

from dicegames._core.documents import read_json
from dicegames._core.errors import InvalidRollError, show
from dicegames._core.fields import Check, MismatchError, must_be, title
from dicegames._core.seeded import Seeded
from dicegames._engine.builtin import BUILT_IN, built_in
from dicegames._engine.games import AnyGame
from dicegames._engine.playing.record import AnyRecord, Record
from dicegames._engine.saving.codec import cause, check_array, check_keys, decoder, encoder

T = TypeVar("T")


def record_data(record: AnyRecord) -> dict[str, object]:
    game, rolls = record.game, encoder(tuple[int, ...])
    data: dict[str, object] = {
        "game": _at(".game", encoder(str), game.name),
        "start": _at(".start", _for_states(game, encoder), record.start),
        "moves": [
            [str(move.action), *_at(f".moves[{number}]", rolls, move.rolls)]
            for number, move in enumerate(record.moves)
        ],
    }
    if not built_in(game):
        if game.name in BUILT_IN:
            raise must_be("a name that no built-in game has", game.name).under(".game")
        # Nothing is known of this game's classes and functions, so try what `loads` will do.
        if replayed(read_json(json.dumps(data)), {game.name: game}) != record:
            raise MismatchError(
                "do not replay as they were played. The game must be pure, and each legal action "
                "must have a str of its own",
                ".moves",
            )
    return data


def replayed(data: dict[str, object], games: Mapping[str, AnyGame]) -> AnyRecord:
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
        for number, move in enumerate(moves):
            where = f".moves[{number}]"
            record = _replay_move(record, move)
    except MismatchError as mismatch:
        raise mismatch.under(where) from None
    except Exception as error:  # A variant may crash on a state that it never makes itself.
        raise MismatchError(f"cannot be replayed: {cause(error)}", where) from error
    return record


class _SavedRolls:
    """Dice that give their faces in the order asked, which is how a `Move` keeps them."""

    def __init__(self, faces: list[int]) -> None:
        self.left = faces[::-1]

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        if not self.left:
            raise InvalidRollError("it has too few rolls.")
        return self.left.pop()


def _replay_move(record: AnyRecord, move: object) -> AnyRecord:
    if not isinstance(move, list) or not move or not isinstance(move[0], str):
        raise must_be("an array of an action's text and then its rolls", move)
    legal = record.game.legal_actions(record.state)
    action = next((action for action in legal if str(action) == move[0]), None)
    if action is None:
        choices = show([str(action) for action in legal])
        raise must_be(f"an action that is legal then, one of {choices}", move[0])
    dice = _SavedRolls(move[1:])
    record = record.step(action, dice)
    if dice.left:
        raise MismatchError(f"has more rolls than the step makes: {show(dice.left[::-1])} is spare")
    return record


def _for_states(game: AnyGame, make: Callable[[object], Check]) -> Check:
    """Make the encoder or decoder of a game's states. The class never comes from the data."""
    try:
        kind = type(game.new(None, Seeded(0)))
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
