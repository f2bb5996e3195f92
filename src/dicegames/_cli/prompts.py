"""What a person may type, and what it means."""

import re
import sys
from collections.abc import Sequence

from dicegames import Roll, crawl, render
from dicegames._cli.console import printable
from dicegames._cli.phrases import ANSWERS, PHRASES

_MOST_IN_MENU = 8


def ask(prompt: str) -> str | None:
    """Return a line of input, or ``None`` at its end."""
    try:
        typed = input(f"{printable(prompt)} ").strip()
    except EOFError:
        print()
        return None
    if not sys.stdin.isatty():  # No terminal has echoed the end of the line.
        print()
    return typed


def command(typed: str | None) -> str | None:
    """Return the meaning of a word such as ``q`` or ``да``, if it has one."""
    return "quit" if typed is None else ANSWERS.get(typed.casefold())


class Menu:
    """The legal actions of one turn, as a person types them.

    Attributes:
        answers: The shortest answer for each action.
        text: What the prompt shows.
    """

    def __init__(self, actions: Sequence[object], slot_verb: str | None, lang: str) -> None:
        say = PHRASES[lang]
        self._slot_verb, self._texts = slot_verb, {str(action).casefold() for action in actions}
        self.answers: list[str] = []
        entries = []
        for action in actions:
            verb, _, slot = str(action).partition(":")
            if verb == slot_verb and slot.isdecimal():
                answer, entry = slot, getattr(say, verb)
            elif isinstance(action, Roll | crawl.Eat):
                answer = "Enter" if isinstance(action, Roll) else say.eat
                entry = f"{answer}: {render.label(action, lang).lower()}"
            else:
                answer = entry = str(action)
            self.answers.append(answer)
            entries.append(entry)
        entries = list(dict.fromkeys(entries))
        if len(entries) > _MOST_IN_MENU:
            entries[_MOST_IN_MENU - 1 :] = ["..."]
        self.text = "; ".join(entries)

    def offers(self, typed: str | None) -> bool:
        """Tell whether this is an action's very text, which goes before any short answer."""
        return typed is not None and typed.casefold() in self._texts

    def action_text(self, typed: str) -> str:
        """Return the text of the action that an answer means, legal or not."""
        if self.offers(typed):
            return typed
        slot = re.fullmatch(r"(?:(?:pick|flip)[\s:]*)?([0-9]{1,9})", typed.casefold())
        if slot and self._slot_verb:
            return f"{self._slot_verb}:{int(slot[1])}"
        return command(typed) or ":".join(typed.split()) or "roll"
