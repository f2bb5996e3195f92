"""Events, actions, reasons and seats in a chosen language."""

import dataclasses
import re
from collections.abc import Sequence
from typing import get_args

import attrs

from dicegames import (
    Answer,
    Answered,
    Ended,
    Resign,
    Resigned,
    Roll,
    Rolled,
    Seeded,
    Won,
    crawl,
    duel,
    options,
    tower,
)
from dicegames._frontend import (
    Playable,
    PlayState,
    must_be,
    printable,
    root_of,
    scores_of,
    state_class,
)
from dicegames.render._checks import A, S, check_names, check_one, checked_game
from dicegames.render._games import LOOKS
from dicegames.render._language import Language, catalogue, isolated
from dicegames.render._phrases import Catalogue
from dicegames.render._scene import why_nobody_won

# The key of a built-in event or action is the name by which it is imported.
_KEYS: dict[type, str] = {
    kind: f"{look.game.name}.{kind.__name__}"
    for look in LOOKS.values()
    if look.game
    for kind in get_args(look.game.Event | look.game.Action)
} | {
    kind: f"dicegames.{kind.__name__}"
    for kind in (Roll, Rolled, Won, Ended, Answer, Answered, Resign, Resigned)
}
_COMMAND = re.compile(r"[a-z_]+(:\w+)*")  # An action's text for parse_action, such as "peek:3".


def names(game: Playable[S, A, object], lang: str | Catalogue = "en") -> tuple[str, ...]:
    """Return the names that pictures give to a game's seats.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.
        lang: ``"en"``, ``"ru"``, or a `catalogue` of your own.

    Returns:
        A name for each seat. Tower always has eight, and a variant has those of its base. Any other
        game gets "Player 1", "Player 2" and so on: for the most seats that `~dicegames.make_game`
        allows it, or else for the seats of its default rules.

    Raises:
        InvalidArgumentError: ``game`` is not a game, or the language is unknown.

    Example:
        >>> from dicegames import duel, render
        >>> render.names(duel)
        ('Red', 'Blue')
    """
    language = Language(lang)
    look = LOOKS.get(state_class(checked_game(game)))
    if look and look.game:
        return tuple(language.seat(look.game.name, seat) for seat in range(look.most_seats))
    name, seats = game.name, game.new(None, Seeded(0)).seats
    if look:  # The game is from make_game, or is a variant of such a game.
        name, players = root_of(game).name, options(game).get("players")
        seats = (players and players.high) or seats
    return tuple(language.seat(name, seat) for seat in range(seats))


def narrate(
    event: object,
    lang: str | Catalogue = "en",
    *,
    names: Sequence[str] | None = None,
    state: PlayState | None = None,
) -> str:
    """Describe an event in one sentence.

    For an event of your own, it uses the catalogue's phrase whose key is the name of the class. If
    there is none, it uses the event's ``__str__``, or else its class name and fields.

    Args:
        event: One event of any game.
        lang: ``"en"``, ``"ru"``, or a `catalogue` of your own.
        names: A name for each seat. With ``None``, seat 0 is "Player 1". Control characters in a
            name are written as escapes.
        state: The state after the move. With it, the sentence for a duel that nobody won says
            whether it was a draw or both players died, and `~dicegames.Ended` gives any scores.

    Returns:
        The sentence, as one line of plain text.

    Raises:
        InvalidArgumentError: ``event`` is not a single event, its seat has no name, the language is
            unknown, or a phrase of your catalogue fails.

    Example:
        >>> from dicegames import render, tower
        >>> render.narrate(tower.Climbed(1, 4, 23), names=render.names(tower))
        'Fox climbs a ladder from 4 to 23.'
    """
    language = Language(lang)
    check_one("event", event)
    if state is not None and not hasattr(state, "to_move"):
        raise must_be("state", "a game's state", state)
    if names is not None:
        check_names(names, seat_of(event))
    words = sentence(event, language, names, state)
    if type(event) is Ended and state and (scores := scores_of(state)):
        names = names or [language.seat("", seat) for seat in range(len(scores))]
        check_names(names, len(scores) - 1)
        words += f" {language.scores([*map(isolated, names)], scores)}."
    return words


def label(action: object, lang: str | Catalogue = "en") -> str:
    """Name an action in a few words, for a button.

    For an action of your own, it uses the catalogue's phrase whose key is the name of the class. If
    there is none, it uses the action's ``__str__``, or else its class name and fields. For a str
    such as ``"hold"``, the key is ``action.hold``.

    Args:
        action: One action of any game.
        lang: ``"en"``, ``"ru"``, or a `catalogue` of your own.

    Returns:
        The words, as one line of plain text.

    Raises:
        InvalidArgumentError: ``action`` is not a single action, or the language is unknown.

    Example:
        >>> from dicegames import crawl, render
        >>> render.label(crawl.Flip(17))
        'Flip coin 17'
    """
    language = Language(lang)
    check_one("action", action)
    if isinstance(action, str):
        return language.own(f"action.{action}", action or repr(action))
    if key := language.find(*_keys(action)):
        return language.say(key, **_worded(action, language) | _fields(action))
    words = _plain(action, "", "", language)
    if _COMMAND.fullmatch(words):
        return re.sub("[_:]", " ", words[0].upper() + words[1:])
    return words


def explain(reason: str, lang: str | Catalogue = "en") -> str:
    """Tell a player why an action is not allowed.

    Args:
        reason: What `~dicegames.why_not` returned, or the ``reason`` of an
            `~dicegames.IllegalActionError`. For a mistyped move, pass ``"invalid_action"``, which
            is the ``code`` of an `~dicegames.InvalidActionError`.
        lang: ``"en"``, ``"ru"``, or a `catalogue` of your own.

    Returns:
        One or two short sentences, as one line of plain text.

    Raises:
        InvalidArgumentError: The reason or the language is unknown.

    Example:
        >>> from dicegames import render
        >>> render.explain("not_your_turn")
        'It is not your turn.'
    """
    language = Language(lang)
    if isinstance(reason, str) and (key := language.find(f"reason.{reason}")):
        return language.say(key)
    known = [key.removeprefix("reason.") for key in catalogue() if key.startswith("reason.")]
    raise must_be("reason", f"one of {', '.join(known)}", reason)


def seat_of(event: object) -> int | None:
    """Return the seat that an event is about, if it is about one."""
    if isinstance(event, Ended):
        return event.winner
    # Crawl's own events have no seat, because they are all about the traveller.
    seat = getattr(event, "seat", 0 if isinstance(event, get_args(crawl.Event)) else None)
    return seat if type(seat) is int else None


def sentence(
    event: object, language: Language, names: Sequence[str] | None, state: PlayState | None
) -> str:
    """Do the work of `narrate`, with checked arguments."""
    who = ""
    if (seat := seat_of(event)) is not None:
        who = language.seat("", seat) if names is None else isolated(names[seat])
    general, case = _keys(event), _case(event, state)
    special = [] if case is None else [f"{key}.{case}" for key in general]
    if key := language.find(*special, *general):
        return language.say(key, **{"who": who} | _worded(event, language) | _fields(event))
    return _plain(event, who, ".", language)


def _keys(value: object) -> list[str]:
    """Return the keys of an event or action: that of its class, then those of built-in bases."""
    kind = type(value)
    own = [] if kind in _KEYS else [kind.__name__]
    return own + [_KEYS[base] for base in kind.__mro__ if base in _KEYS]


def _case(event: object, state: PlayState | None) -> object:
    """Return the end of the key for a special case of an event, as in ``duel.Hurt.last``."""
    match event:
        case Ended(None):
            return why_nobody_won(state)
        case tower.Moved(_, start, end, path) if max(path, default=0) > max(start, end):
            return "bounce"
        case Answered(value=None):
            return "secret"
        case tower.Finished(_, place):
            return place
        case duel.Hurt(life=0) | crawl.Hurt(life=0):
            return "last"
        case crawl.Ate(poisoned=True):
            return "poisoned"
    return _piece_in(event)


def _worded(event: object, language: Language) -> dict[str, object]:
    """Return the extra fields that a phrase gets, such as ``lives``, already put into words."""
    match event:
        case Rolled(_, faces):
            return {"dice": language.listed([*map(str, faces)])}
        case Answer(question, value) | Answered(_, question, value):
            topic = language.own(f"topic.{question}", question.replace("_", " ").capitalize())
            return {"topic": topic, "answer": language.answer(question, value)}
        case tower.Moved(_, start, end):
            return {"cells": language.say("count.cells", number=abs(end - start))}
        case duel.Hurt(_, life) | duel.Healed(_, life):
            return {"hearts": language.say("count.hearts", number=life)}
        case crawl.Hurt(life) | crawl.Healed(life):
            return {"lives": language.say("count.lives", number=life)}
        case crawl.LevelBegan(_, size):
            return {"coins": language.say("count.coins", number=size)}
    if piece := _piece_in(event):
        return {"piece": language.piece(piece), "object": language.piece_as_object(piece)}
    return {}


def _piece_in(event: object) -> str | None:
    pieces = (each for each in _fields(event).values() if isinstance(each, duel.Card | crawl.Coin))
    return next(pieces, None)


def _fields(value: object) -> dict[str, object]:
    kind = type(value)
    if attrs.has(kind):
        fields = list(attrs.fields_dict(kind))
    elif dataclasses.is_dataclass(kind):
        fields = [field.name for field in dataclasses.fields(kind)]
    else:
        fields = list(getattr(kind, "__match_args__", ()))
    return {field: getattr(value, field) for field in fields if hasattr(value, field)}


def _plain(value: object, who: str, stop: str, language: Language) -> str:
    """Write ``SentHome(seat=1, cell=7)`` as "Fox: sent home (cell 7)."."""
    kind = type(value)
    built_in = kind.__module__ == "builtins" and not hasattr(kind, "__match_args__")
    if built_in or kind.__str__ is not object.__str__:
        return printable(str(value) or repr(value))
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", kind.__name__).lower()
    details = ", ".join(
        f"{field.replace('_', ' ')} "
        + (language.piece(each) if isinstance(each, duel.Card | crawl.Coin) else str(each))
        for field, each in _fields(value).items()
        if not who or field != "seat"
    )
    head = f"{who}: {words}" if who else words.capitalize()
    return printable(f"{head} ({details}){stop}" if details else head + stop)
