"""How a language is chosen, and how a phrase is found in it and filled in."""

import re
from collections.abc import Mapping
from reprlib import repr as brief

from dicegames import InvalidArgumentError
from dicegames.render._checks import must_be
from dicegames.render._english import ENGLISH
from dicegames.render._phrases import Catalogue, Phrase
from dicegames.render._russian import RUSSIAN

_CATALOGUES = {"en": ENGLISH, "ru": RUSSIAN}
# What would break a line, steer a terminal, reverse the text, or fail to encode or to be XML.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def catalogue(lang: str | Catalogue = "en") -> dict[str, Phrase]:
    """Return every phrase of a language, by key, in a new dict that you may change.

    A phrase is a ``str.format`` template, or a function of a mapping of the same fields.

    Args:
        lang: ``"en"``, ``"ru"``, a tag such as ``"ru-RU"``, or a catalogue of your own. What a
            catalogue lacks comes from English.
    """
    return {**ENGLISH, **Language(lang).phrases}


class Language:
    """A checked catalogue, with English behind it."""

    def __init__(self, lang: str | Catalogue) -> None:
        self.phrases = _checked(lang) if isinstance(lang, Mapping) else _built_in(lang)

    def find(self, *keys: str) -> str | None:
        """Return the first key that has a phrase. Any in this language beats one in English."""
        return next((key for each in (self.phrases, ENGLISH) for key in keys if key in each), None)

    def say(self, key: str, /, **fields: object) -> str:
        """Return a phrase with its fields filled in, as one line that is safe to print."""
        phrase = self.phrases[key] if key in self.phrases else ENGLISH[key]
        try:
            words = phrase.format(**fields) if isinstance(phrase, str) else phrase(fields)
        except Exception as error:  # A function of the user's may raise anything.
            cause = f"{type(error).__name__}: {one_line(str(error)[:200])}"
            known = f"Its fields are: {', '.join(fields) or 'none'}."
            raise InvalidArgumentError(f"The phrase {key!r} fails with {cause}. {known}") from error
        if not isinstance(words, str):
            raise InvalidArgumentError(f"The phrase {key!r} must give a str, not {brief(words)}.")
        return one_line(words)

    def seat(self, game_name: str, seat: int) -> str:
        return self.say(self.find(f"seat.{game_name}.{seat}") or "seat.other", number=seat + 1)

    def piece(self, piece: str) -> str:
        """Return the name of a card or coin. By default ``x-old_map`` is "old map"."""
        key = self.find(f"piece.{piece}") or "piece.other"
        return self.say(key, piece=piece.removeprefix("x-").replace("_", " "))

    def piece_as_object(self, piece: str) -> str:
        """Return a card or coin as the object of a verb: "the key", "a skull"."""
        key = self.find(f"object.{piece}") or "object.other"
        return self.say(key, piece=self.piece(piece))


def one_line(words: str) -> str:
    """Write control characters as escapes."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], words)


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
                f"not {brief(key)} to {brief(phrase)}."
            )
    return phrases
