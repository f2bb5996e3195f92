"""Reading boards and saves, and writing saves."""

import os
import shutil
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TypeVar

from dicegames import DiceGamesError
from dicegames._cli.console import CommandError
from dicegames._cli.games import AnyGame, AnyRecord
from dicegames._frontend import loads_for_terminal, printable

T = TypeVar("T")

_ENOUGH = 16 * 2**20 + 1  # One byte over the library's limit, which is enough to get its error.


def read(name: str) -> bytes:
    try:
        with open(name, "rb") as file:
            return file.read(_ENOUGH)
    except OSError as error:
        raise CommandError(f"Cannot read {name!r}: {error.strerror}.") from None


def parsed(name: str, data: bytes, parse: Callable[[bytes], T]) -> T:
    try:
        return parse(data)
    except DiceGamesError as error:
        raise CommandError(f"{printable(name)}: {error}") from None


def saved_record(name: str, data: bytes, game: AnyGame | None) -> tuple[AnyRecord, object]:
    """Open a save of a built-in game, or of the one that the user has named, with its settings."""
    variants = [] if game is None else [game]
    return parsed(name, data, lambda text: loads_for_terminal(text, variants))


class SaveFile:
    """Where a game is kept. It overwrites only what this process has read or written there.

    Args:
        name: The file's name as typed.
        resumed: The name of the file that the game came from, if any.
        data: What was read from that file.
    """

    def __init__(self, name: str, resumed: str | None, data: bytes) -> None:
        self.name, self._path, self._ours = name, Path(os.path.realpath(name)), b""
        # realpath turns even "missing/../notes.txt" and "notes.txt/" into the path of a file,
        # though those names are invalid. So check the name as it was typed first, and then check
        # the path that will be written.
        folder, last = os.path.split(name)
        if not os.path.isdir(folder or os.curdir):
            raise CommandError(f"Cannot save to {name!r}: there is no folder {folder!r}.")
        if last and not os.path.lexists(self._path):
            return
        if not (os.path.isfile(name) and os.access(self._path, os.W_OK)):
            raise CommandError(
                f"Cannot save to {name!r}: it is not a plain file that can be written. "
                "Pass --save with another name."
            )
        if resumed is not None and os.path.samefile(self._path, resumed):
            self._ours = data
        elif self._path.stat().st_size:
            raise CommandError(
                f"{name!r} already exists, and --save never overwrites a file. Choose another "
                "name, or pass --resume to go on with the game in it."
            )

    def write(self, text: str) -> None:
        """Replace the contents in one step, so that a crash leaves the old save or the new.

        If anything else has changed the file, leave it alone, and take a free name beside it.
        """
        data = text.encode()
        try:
            while not (self._holds(data) or self._replace(data)):
                self._take_a_free_name()
        except OSError as error:
            raise CommandError(f"Cannot save to {self.name!r}: {error.strerror}.") from None
        self._ours = data

    def _replace(self, data: bytes) -> bool:
        """Write a draft and rename it. Return False if the file is not ours to replace.

        A file's draft always has the same name, and only one process can create it. So no other
        ``play`` can write the file between our check and our rename.
        """
        draft = self._path.with_name(f".{self._path.name}.tmp")
        try:
            file = draft.open("xb")
        except FileExistsError:
            return False
        is_renamed = False
        try:
            with file:
                if self._path.is_file():
                    shutil.copymode(self._path, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if self._holds(self._ours) or not os.path.lexists(self._path):
                os.replace(draft, self._path)
                is_renamed = True
        finally:
            if not is_renamed:
                draft.unlink(missing_ok=True)
        return is_renamed

    def _holds(self, data: bytes) -> bool:
        path = self._path
        plain = path.is_file() and not path.is_symlink()
        return plain and path.stat().st_size == len(data) and path.read_bytes() == data

    def _take_a_free_name(self) -> None:
        beside = (self._path.with_stem(f"{self._path.stem}-{number}") for number in count(2))
        self._path = next(path for path in beside if not os.path.lexists(path))
        nearby = os.path.join(os.path.dirname(self.name), self._path.name)
        self.name = nearby if Path(nearby).resolve() == self._path else str(self._path)
