"""A pool of processes that never outlives the command."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager

from dicegames._cli.console import CommandError

MAX_JOBS = 61  # The most that a process pool takes on Windows.
_GRACE_SECONDS = 0.5


@contextmanager
def workers(count: int) -> Iterator[Executor | None]:
    if count == 1:
        yield None
        return
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, initializer=_follow_parent)

    def kill() -> None:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()

    try:
        yield pool
    except BrokenExecutor:
        raise CommandError("A worker process was ended from outside. Try fewer --jobs.") from None
    finally:
        # One game between slow bots can take minutes, so busy workers are killed. The short delay
        # lets the pool drop its cancelled work first. Without it, Python 3.11 raises an error.
        timer = threading.Timer(_GRACE_SECONDS, kill)
        timer.start()
        pool.shutdown(cancel_futures=True)
        timer.cancel()


def _follow_parent() -> None:
    """Ignore Ctrl-C, which the parent handles. Exit if the parent is killed, and do not wait."""

    def exit_after_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_after_parent, daemon=True).start()
