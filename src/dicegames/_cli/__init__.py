"""The ``dicegames`` command. It holds no rules."""

import errno
import os
import signal
import sys
import traceback
from collections.abc import Sequence
from typing import NoReturn

from dicegames import DiceGamesError
from dicegames._cli.arguments import parser
from dicegames._cli.console import CommandError, prepare_streams, warn

# As a shell reports a program that SIGINT or SIGPIPE has ended.
INTERRUPTED, PIPE_CLOSED = 130, 141


def run() -> NoReturn:
    """Run the command that started this process, and exit."""
    status = main()
    if status == INTERRUPTED and sys.platform != "win32":
        # A shell stops a loop only if the program was ended by the signal itself.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
    sys.exit(status)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    prepare_streams()
    try:
        try:
            args = parser().parse_args(argv)
            args.run(args)
        finally:
            sys.stdout.flush()
    except (DiceGamesError, CommandError) as error:
        # These two messages advise a Python argument. Give the command line's flag in its place.
        message = str(error).replace("Pass start=0", "Pass --rule start=0")
        warn(message.replace("in variants=[...]", "as module:name (to review it, after --game)"))
        return 1
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    except Exception as error:
        if isinstance(error, OSError) and error.errno and error.filename is None:
            return _stream_failed(error)
        warn(traceback.format_exc().rstrip())  # The author of a game needs to see where it broke.
        return 1
    return 0


def _stream_failed(error: OSError) -> int:
    # Python flushes once more as it exits, and would report the same failure.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL
    if isinstance(error, BrokenPipeError) or windows_pipe:
        return PIPE_CLOSED
    warn(f"{error.strerror}.")
    return 1
