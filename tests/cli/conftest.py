import importlib
import io
import os
import signal
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest

from dicegames._cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def _in_an_empty_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def own_module(monkeypatch):
    """Write `mine.py` into the current directory, which is not on the path, and forget it after."""
    monkeypatch.setattr(sys, "path", [each for each in sys.path if each])

    def write(source):
        Path("mine.py").write_text(textwrap.dedent(source), "utf-8")
        importlib.invalidate_caches()

    yield write
    sys.modules.pop("mine", None)


@pytest.fixture
def run(capsys, monkeypatch):
    """Run a command in this process, with `typed` as its input."""

    def run(command, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        try:
            status = main(command.split() if isinstance(command, str) else command)
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def terminal():
    """Start a command on a real pseudo-terminal."""
    if os.name != "posix":
        pytest.skip("needs a pseudo-terminal")
    import pexpect

    children = []

    def start(command, encoding="utf-8"):
        child = pexpect.spawn(
            sys.executable,
            ["-m", "dicegames", *command.split()],
            env=os.environ | {"PYTHONIOENCODING": encoding},
            encoding="utf-8",
            timeout=60,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        child.delaybeforesend = None
        child.logfile_read = io.StringIO()

        def finish():
            child.expect(pexpect.EOF)
            child.wait()
            status = -child.signalstatus if child.signalstatus else child.exitstatus
            return status, child.logfile_read.getvalue()

        child.finish = finish
        children.append(child)
        return child

    yield start
    for child in children:
        child.close(force=True)
