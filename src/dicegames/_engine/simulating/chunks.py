"""Running numbered games in chunks, here or through an executor."""

import pickle
import traceback
from collections import Counter, deque
from collections.abc import Callable, Hashable, Mapping
from concurrent import futures
from concurrent.futures import Executor, Future
from time import perf_counter
from typing import Any

from dicegames._core.errors import DiceGamesError, InvalidArgumentError, show
from dicegames._engine.games import takes

IN_FLIGHT = 64
CHUNK_SECONDS = 0.1

Job = Callable[[int], Hashable]
Progress = Callable[[int, int], object]


def _run_chunk(job: Job, numbers: range) -> tuple[Counter[Any], float]:
    began = perf_counter()
    return Counter(map(job, numbers)), perf_counter() - began


def _run_elsewhere(job: Job | bytes, numbers: range) -> tuple[Counter[Any], float]:
    """Run a chunk in a worker. An error's cause may not survive pickling, so it goes as text."""
    try:
        return _run_chunk(_unpickled(job) if isinstance(job, bytes) else job, numbers)
    except DiceGamesError as error:
        bare = type(error)(*error.args)
        bare.add_note("".join(traceback.format_exception(error.__cause__ or error)))
    raise bare


def _unpickled(job: bytes) -> Any:
    try:
        return pickle.loads(job)
    except (AttributeError, ImportError) as error:
        raise InvalidArgumentError(
            f"A worker process cannot find a bot or game that was pickled for it: {error}. "
            "Define it in a module file, not at a prompt or in a notebook."
        ) from error


def tally(
    job: Job,
    total: int,
    parts: Mapping[str, object],
    executor: Executor | None,
    progress: Progress | None,
) -> Counter[Any]:
    """Count the results of ``job`` for the numbers below ``total``.

    Counts add up alike however the work is cut, so chunks are sized by the clock: long enough to
    be worth sending, and short enough for progress to show and Ctrl-C to act. They are collected
    in order, so that the error raised is that of the first game that fails.

    ``parts`` names what the job holds, so that an error can say which of them does not pickle.
    """
    if isinstance(executor, type) or not (executor is None or hasattr(executor, "submit")):
        raise InvalidArgumentError(
            f"executor must be a concurrent.futures.Executor or None, not {show(executor)}."
        )
    if progress is not None and not (callable(progress) and takes(progress, 2)):
        raise InvalidArgumentError(
            f"progress must be a function of (done, total) or None, not {show(progress)}. "
            "For a tqdm bar, pass: lambda done, total: bar.update(done - bar.n)"
        )
    parcel: Job | bytes = job
    if executor is not None and isinstance(executor, futures.ProcessPoolExecutor):
        # Such a pool hangs on work that it cannot pickle, and breaks on what it cannot unpickle.
        _check_pickles(parts)
        parcel = pickle.dumps(job)

    counts: Counter[Any] = Counter()
    pending: deque[Future[tuple[Counter[Any], float]]] = deque()
    sent, done, size = 0, 0, 1
    try:
        while done < total:
            if executor is None:
                chunk, seconds = _run_chunk(job, range(done, min(done + size, total)))
            else:
                # A few single games go first, to learn how long one takes.
                while sent < total and len(pending) < (IN_FLIGHT if done else 4):
                    numbers = range(sent, min(sent + size, total))
                    pending.append(executor.submit(_run_elsewhere, parcel, numbers))
                    sent = numbers.stop
                chunk, seconds = pending[0].result()
                pending.popleft()
            counts.update(chunk)
            done += chunk.total()
            fitting = int(chunk.total() * CHUNK_SECONDS / max(seconds, 1e-6))
            size = max(min(fitting, total // IN_FLIGHT), 1)
            if progress is not None:
                progress(done, total)
    except (pickle.PickleError, TypeError, AttributeError):
        # Other executors have their own ways to send work, so pickling is only now a suspect.
        if (
            executor is not None
            and not done
            and not isinstance(executor, futures.ThreadPoolExecutor)
        ):
            _check_pickles(parts)
        raise
    finally:
        for future in pending:
            future.cancel()
    return counts


def _check_pickles(parts: Mapping[str, object]) -> None:
    for name, part in parts.items():
        try:
            pickle.dumps(part)
        except Exception as error:
            raise InvalidArgumentError(
                f"{name} cannot be pickled, so it cannot be sent to another process: {error}. "
                "Define it at the top level of a module, or run without an executor."
            ) from error
