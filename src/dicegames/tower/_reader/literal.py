"""JSON, and literals of Python, JavaScript and TypeScript, read as data. Nothing is run."""

import json
import re
from itertools import count

from dicegames._core.documents import too_deep
from dicegames._core.errors import InvalidDataError
from dicegames._core.limits import MAX_DEPTH
from dicegames._core.messages import show
from dicegames.tower._reader.draft import check_words, fault, line_at

# Spaces, comments, and keywords that do not change the data. A keyword before "=" is a name.
_SKIPPED = re.compile(
    r"\s++|(?:#|//).*+|/\*(?s:.*?)\*/"
    r"|(?:export|default|const|let|var|as|new|dict|Object\.freeze|Map)\b(?! *+=)(?:<[\w, ]*+>)?"
)
_STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+){0,10000}"'  # Bounded, as each escape takes memory.
_ATOM = "|".join([_STRING, _STRING.replace('"', "'"), r"[-+.\w]++"])
_KEY = rf"""({_ATOM})\s*+(?:: *+[^=\n\d"'#/]{{1,200}}+=|[:=])"""  # "a: Type =", "a:" or "a =".
_CLOSERS = {"[": r"\]", "{": r"\}", "(": r"\)"}


class Literal:
    """A parser of literals. Any brackets give a dict if their items have keys, or else a list."""

    def __init__(self, text: str) -> None:
        self.text, self.at, self.words = text, 0, count(1)

    def items(self, closer: str = r"\Z", depth: int = 0) -> object:
        """Read items up to a closing bracket. Depth 0 is the whole file, which needs no commas."""
        keyed: dict[str, object] = {}
        listed: list[object] = []
        while not self.take(closer):
            if not listed and (match := self.take(_KEY)):
                if (key := str(_decode(match[1]))) in keyed:
                    raise self.error(f"the key {show(key)} is repeated. Keep one")
                keyed[key] = self.value(depth)
            elif keyed or not (depth or self.take(r"(?=[\[{(])")):  # Such as "package main".
                raise self.unexpected()
            else:
                listed.append(self.value(depth))
            comma = self.take("," if depth else "[,;]")
            if depth and not (comma or self.take(f"(?={closer})")):
                raise self.unexpected()
        # As in Python, (x) is x itself and (x,) is a list. A file with one value is that value.
        only_wraps = len(listed) == 1 and (not depth or (closer == _CLOSERS["("] and not comma))
        return listed[0] if only_wraps else keyed or listed

    def value(self, depth: int) -> object:
        check_words(next(self.words))
        if not (match := self.take(rf"[\[{{(]|{_ATOM}")):
            raise self.unexpected()
        if match[0] not in _CLOSERS:
            return _decode(match[0])
        if depth == MAX_DEPTH:
            raise too_deep()
        return self.items(_CLOSERS[match[0]], depth + 1)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Skip spaces, comments and keywords. Then consume the pattern, if it comes next."""
        while skipped := _SKIPPED.match(self.text, self.at):
            self.at = skipped.end()
            if not skipped[0].isspace():
                check_words(next(self.words))
        if match := re.compile(pattern).match(self.text, self.at):
            self.at = match.end()
        return match

    def error(self, problem: str) -> InvalidDataError:
        return fault(line_at(self.text, self.at), problem)

    def unexpected(self) -> InvalidDataError:
        found = show(rest) if (rest := self.text[self.at :].partition("\n")[0]) else "the end"
        is_json = self.text.lstrip().startswith(("[", "{")) and "=" not in self.text
        advice = "Paste only the data, such as ladders = {5: 27}, and check its commas and brackets"
        return self.error(f"{found} is not {'valid JSON' if is_json else 'data'}. {advice}")


def _decode(atom: str) -> object:
    try:
        return json.loads(atom)
    except ValueError:  # A bare word, or a string in single quotes.
        return atom.strip("'")
