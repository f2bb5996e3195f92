"""JSON, and literals of Python, JavaScript and TypeScript, read as data. Nothing is run."""

import json
import re

from dicegames._core.documents import too_deep
from dicegames._core.errors import InvalidDataError, show
from dicegames._core.limits import MAX_DEPTH
from dicegames.tower._reader.draft import check_words, fault

# A comment, a word of a program that leaves a value as it is, or else only spaces.
_SKIPPED = re.compile(
    r"\s*+((?:#|//).*+|/\*(?s:.*?)\*/"
    r"|(?:export|default|const|let|var|as|new|dict|Object\.freeze|Map)\b(?:<[\w, ]*+>)?)?"
)
_STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+){0,10000}"'  # Bounded, as each escape takes memory.
_ATOM = "|".join([_STRING, _STRING.replace('"', "'"), r"[-+.\w]++"])
_KEY = rf"""({_ATOM})\s*+(?:: *+[^=\n\d"'#/]{{1,200}}+=|[:=])"""  # "a: Type =", "a:" or "a =".
_CLOSERS = {"[": r"\]", "{": r"\}", "(": r"\)"}


class Literal:
    """A place in a text. Brackets of any shape hold a dict if they have keys, or else a list."""

    def __init__(self, text: str) -> None:
        self.text, self.at, self.words = text, 0, 0

    def items(self, closer: str = r"\Z", depth: int = 0) -> object:
        """Read up to a closing bracket. The whole file is the outermost, and needs no commas."""
        keyed: dict[str, object] = {}
        listed: list[object] = []
        comma = None
        while not self.take(closer):
            if depth and (keyed or listed) and not comma:
                raise self.unexpected()
            if not listed and (match := self.take(_KEY)):
                if (key := str(_decode(match[1]))) in keyed:
                    raise fault(self.where(), f"the key {show(key)} is repeated. Keep one")
                keyed[key] = self.value(depth)
            elif keyed:
                raise self.unexpected()
            else:
                listed.append(self.value(depth))
            comma = self.take("," if depth else "[,;]")
        only_wraps = len(listed) == 1 and (not depth or (closer == _CLOSERS["("] and not comma))
        return listed[0] if only_wraps else keyed or listed

    def value(self, depth: int) -> object:
        self.count_word()
        if not (match := self.take(rf"[\[{{(]|{_ATOM}")):
            raise self.unexpected()
        if match[0] not in _CLOSERS:
            return _decode(match[0])
        if depth == MAX_DEPTH:
            raise too_deep()
        return self.items(_CLOSERS[match[0]], depth + 1)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Step over what means nothing, and then over the pattern if it comes next."""
        while skipped := _SKIPPED.match(self.text, self.at):
            self.at = skipped.end()
            if not skipped[1]:
                break
            self.count_word()
        if match := re.compile(pattern).match(self.text, self.at):
            self.at = match.end()
        return match

    def count_word(self) -> None:
        self.words += 1
        check_words(self.words)

    def where(self) -> str:
        return "line " + str(self.text.count("\n", 0, self.at) + 1)

    def unexpected(self) -> InvalidDataError:
        rest = self.text[self.at :].partition("\n")[0]
        return fault(
            self.where(),
            f"{show(rest) if rest else 'the end'} is not valid JSON here, nor a plain literal. "
            "Check the commas and brackets, and keep only data, such as ladders = {5: 27}",
        )


def _decode(atom: str) -> object:
    try:
        return json.loads(atom)
    except ValueError:  # A bare word, or a string in single quotes.
        return atom.strip("'")
