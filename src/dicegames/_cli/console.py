"""The standard streams, whatever they are attached to."""

import io
import os
import re
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from getpass import getpass

from dicegames._frontend import printable

_BAR_WIDTH = 30
BOLD, RED, GREEN, YELLOW, BLUE, PURPLE, CYAN = "1", "31", "32", "33", "34", "35", "36"
GREY, PINK = "90", "95"
END_OF_INPUT = "\x1a"  # Ctrl-Z, which Windows may hand over as a character.


class CommandError(Exception):
    """An error that ends the command. Its message is printed without a traceback."""


def prepare_streams() -> None:
    """Keep a closed stream, or a character outside the console's encoding, from raising."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, errors="replace"))  # noqa: SIM115
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            stream.reconfigure(errors="replace")


def check_language(lang: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    if lang == "ru" and not "я".encode(encoding, "ignore"):
        warn(f"This console's encoding, {encoding}, has no Russian. Set PYTHONIOENCODING=utf-8.")


def show(*lines: str, colour: str = "") -> None:
    """Print lines that may hold a user's text."""
    for line in lines:
        print(painted(printable(line), colour), flush=True)


def painted(text: str, colour: str) -> str:
    """Colour a text on a terminal. ``FORCE_COLOR`` always does so, unless ``NO_COLOR`` is set."""
    # The old console of Windows has no colours. Windows Terminal has, and it sets WT_SESSION.
    can = sys.stdout.isatty() and (sys.platform != "win32" or "WT_SESSION" in os.environ)
    wanted = os.environ.get("FORCE_COLOR") or (can and os.environ.get("TERM") != "dumb")
    is_on = text and colour and wanted and not os.environ.get("NO_COLOR")
    return f"\x1b[{colour}m{text}\x1b[0m" if is_on else text


def ask(prompt: str, *, secret: bool = False) -> str:
    """Read a line. A terminal does not show a secret one as it is typed."""
    read = getpass if secret and sys.stdin.isatty() else input
    try:
        typed = read(f"{printable(prompt)} ").strip()
    except EOFError:
        print()
        return END_OF_INPUT
    if not sys.stdin.isatty():  # No terminal has echoed the end of the line.
        print()
    return typed


def warn(message: str) -> None:
    print("dicegames:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)


def quoted(word: str) -> str:
    """Write one argument as it must be typed in this system's shell."""
    if sys.platform != "win32":
        return shlex.quote(word)
    if re.fullmatch(r"[\w.:=/\\-]+", word):
        return word
    # cmd knows only double quotes. Backslashes are doubled only where a quote follows them.
    escaped = re.sub(r'(\\*)"', r'\1\1\\"', word)
    return '"' + re.sub(r"(\\+)$", r"\1\1", escaped) + '"'


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """Yield a ``progress`` function that draws on a terminal, and wipe its line at the end."""
    if not sys.stderr.isatty():
        yield None
        return
    shown = ""

    def draw(done: int, total: int) -> None:
        nonlocal shown
        shown = f"[{'#' * (_BAR_WIDTH * done // total):.<{_BAR_WIDTH}}] {done:,} of {total:,}"
        print(f"\r{shown}", end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
