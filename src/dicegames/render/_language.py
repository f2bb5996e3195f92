"""How a language is chosen, and how a phrase is found in it and filled in."""

import re
from collections.abc import Mapping, Sequence
from unicodedata import bidirectional

from dicegames import HIDDEN, InvalidArgumentError
from dicegames._frontend import must_be, printable, show
from dicegames.render._english import ENGLISH
from dicegames.render._phrases import Catalogue, Phrase
from dicegames.render._russian import RUSSIAN

_CATALOGUES = {"en": ENGLISH, "ru": RUSSIAN}
_MOST_ITEMS = 100  # The most items of a tuple that are written. A picture has room for fewer.


def catalogue(lang: str | Catalogue = "en") -> dict[str, Phrase]:
    """Return every phrase of a language, to change some or to translate them.

    A catalogue is a mapping from keys to phrases. A phrase is a ``str.format`` template, or a
    function that takes a mapping of the same fields and returns a str. Every function of this
    module accepts a catalogue as ``lang``, and takes the phrases that it lacks from English.

    Args:
        lang: ``"en"``, ``"ru"``, a tag such as ``"ru-RU"``, or a catalogue of your own.

    Returns:
        A new dict, which you may change.

    Raises:
        InvalidArgumentError: The language is unknown, or the catalogue has a key that is not a str
            or a value that is not a phrase.

    Example:
        >>> from dicegames import Won, render
        >>> phrases = render.catalogue()
        >>> phrases["dicegames.Won"]
        '{who} wins!'
        >>> phrases["dicegames.Won"] = "Well played, {who}!"
        >>> render.narrate(Won(0), phrases)
        'Well played, Player 1!'
    """
    return {**ENGLISH, **Language(lang).phrases}


class Language:
    """A checked catalogue, which falls back on English for the phrases that it lacks."""

    def __init__(self, lang: str | Catalogue) -> None:
        self.phrases = _checked(lang) if isinstance(lang, Mapping) else _built_in(lang)

    def find(self, *keys: str) -> str | None:
        """Return the first key that this language has, or else the first that English has."""
        return next((key for each in (self.phrases, ENGLISH) for key in keys if key in each), None)

    def say(self, key: str, /, **fields: object) -> str:
        """Return a phrase with its fields filled in, as one line that is safe to print."""
        phrase = self.phrases[key] if key in self.phrases else ENGLISH[key]
        try:
            words = phrase.format(**fields) if isinstance(phrase, str) else phrase(fields)
        except Exception as error:  # A function of the user's may raise anything.
            cause = f"{type(error).__name__}: {printable(str(error)[:200])}"
            known = f"Its fields are: {', '.join(fields) or 'none'}."
            raise InvalidArgumentError(f"The phrase {key!r} fails with {cause}. {known}") from error
        if not isinstance(words, str):
            raise InvalidArgumentError(f"The phrase {key!r} must give a str, not {show(words)}.")
        return printable(words)

    def seat(self, game_name: str, seat: int) -> str:
        return self.say(self.find(f"seat.{game_name}.{seat}") or "seat.other", number=seat + 1)

    def listed(self, words: Sequence[str]) -> str:
        """Write words as a list: "6, 4 and 3"."""
        return f" {self.say('word.and')} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))

    def scores(self, names: Sequence[str], scores: Sequence[int]) -> str:
        pairs = (f"{name} ({show(score)})" for name, score in zip(names, scores, strict=False))
        return self.say("picture.scores", scores=", ".join(pairs))

    def piece(self, piece: str) -> str:
        """Return the name of a card or coin. By default ``x-old_map`` is "old map"."""
        key = self.find(f"piece.{piece}") or "piece.other"
        return self.say(key, piece=piece.removeprefix("x-").replace("_", " "))

    def own(self, key: str, otherwise: str) -> str:
        """Return the phrase for a house rule's question, answer or memory, or ``otherwise``."""
        return self.say(key) if self.find(key) else printable(otherwise)

    def value(self, value: object) -> str:
        """Write the value of a memory, or an answer, in words."""
        if value is HIDDEN:
            return "?"
        if isinstance(value, bool):
            return self.say("word.yes" if value else "word.no")
        if isinstance(value, tuple):
            return ", ".join(map(self.value, value[:_MOST_ITEMS])) or "-"
        if isinstance(value, str):
            is_a_piece = self.find(f"piece.{value}") or value.startswith("x-")
            return self.piece(value) if is_a_piece else printable(value)
        return "-" if value is None else show(value)

    def answer(self, question: str, value: object) -> str:
        return self.own(f"answer.{question}.{value}", self.value(value))

    def piece_as_object(self, piece: str) -> str:
        """Return a card or coin as the object of a verb: "the key", "a skull"."""
        key = self.find(f"object.{piece}") or "object.other"
        return self.say(key, piece=self.piece(piece))


def isolated(name: str) -> str:
    """Make a name safe to print. Isolate a right-to-left name, which would reorder its line."""
    name = printable(name)
    is_reversed = any(bidirectional(char) in ("R", "AL") for char in name)
    return f"\u2068{name}\u2069" if is_reversed and "\u2069" not in name else name


def _built_in(tag: object) -> Catalogue:
    code = re.split("[-_.]", tag, maxsplit=1)[0].lower() if isinstance(tag, str) else ""
    if code not in _CATALOGUES:
        advice = " For another language, pass a mapping like render.catalogue()."
        raise must_be("lang", " or ".join(map(repr, _CATALOGUES)), tag, advice)
    return _CATALOGUES[code]


def _checked(phrases: Catalogue) -> Catalogue:
    for key, phrase in phrases.items():
        if not isinstance(key, str) or not (isinstance(phrase, str) or callable(phrase)):
            raise InvalidArgumentError(
                "A catalogue must map each key, a str, to a template or a function, "
                f"not {show(key)} to {show(phrase)}."
            )
    return phrases
