"""Running numbered games in chunks, in this thread or through an executor."""

import pickle
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent import futures
from concurrent.futures import Executor, Future
from contextlib import suppress
from time import perf_counter
from typing import TypeAlias, TypeVar

from dicegames._core.errors import DiceGamesError, InvalidArgumentError
from dicegames._core.messages import show
from dicegames._engine.solving.effort import Progress, check_progress

IN_FLIGHT = 64  # The most chunks that are submitted and not yet collected.
TRIAL_CHUNKS = 4  # The first chunks have one game each, to measure how long a game takes.
CHUNK_SECONDS = 0.1
CLOCK_TICK = 1e-6  # The seconds assumed for a chunk that was too quick for the clock.

T = TypeVar("T")
Error = TypeVar("Error", bound=DiceGamesError)
Job: TypeAlias = Callable[[int], T]


def run_in_chunks(
    job: Job[T],
    total: int,
    parts: Mapping[str, object],
    executor: Executor | None,
    progress: Progress | None,
) -> Iterator[T]:
    """Yield ``job(number)`` for each number below ``total``.

    The size of a chunk follows the measured time of a game. A chunk is long enough to be worth
    sending to a worker, and short enough that progress shows and Ctrl-C works. Results come in
    order. So their sums do not depend on the chunks, and an error is that of the first game that
    fails.

    ``parts`` names what the job holds, so that an error can say which of them does not pickle.
    """
    if isinstance(executor, type) or not (executor is None or hasattr(executor, "submit")):
        raise InvalidArgumentError(
            f"executor must be a concurrent.futures.Executor or None, not {show(executor)}."
        )
    check_progress(progress)
    parcel: Job[T] | bytes = job
    interpreters = getattr(futures, "InterpreterPoolExecutor", ())  # From Python 3.14 on.
    if executor is not None and isinstance(executor, (futures.ProcessPoolExecutor, interpreters)):
        # Such a pool hangs on work that it cannot pickle, and breaks on what it cannot unpickle.
        _check_pickles(parts)
        parcel = pickle.dumps(job)

    pending: deque[Future[tuple[list[T], float]]] = deque()
    sent, done, size = 0, 0, 1
    try:
        while done < total:
            if executor is None:
                results, seconds = _run_here(job, range(done, min(done + size, total)))
            else:
                while sent < total and len(pending) < (IN_FLIGHT if done else TRIAL_CHUNKS):
                    numbers = range(sent, min(sent + size, total))
                    pending.append(executor.submit(_run_elsewhere, parcel, numbers))
                    sent = numbers.stop
                results, seconds = _wait_for(pending[0])
                pending.popleft()
            yield from results
            done += len(results)
            fitting = int(len(results) * CHUNK_SECONDS / max(seconds, CLOCK_TICK))
            size = max(min(fitting, total // IN_FLIGHT), 1)
            if progress is not None:
                progress(done, total)
    except (pickle.PickleError, TypeError, AttributeError):
        # Other executors may not use pickle at all, so the parts are checked only after a failure
        # that pickling could have caused.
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


def _wait_for(future: Future[T]) -> T:
    # On Windows before Python 3.14, Ctrl-C cannot end a wait that has no timeout.
    while not future.done():
        with suppress(TimeoutError):
            return future.result(CHUNK_SECONDS)
    return future.result()


def _run_here(job: Job[T], numbers: range) -> tuple[list[T], float]:
    """Return a chunk's results, and the seconds that it took."""
    began = perf_counter()
    return [job(number) for number in numbers], perf_counter() - began


def _run_elsewhere(parcel: Job[T] | bytes, numbers: range) -> tuple[list[T], float]:
    """Run a chunk in a worker. An error's cause may not be picklable, so it is sent as a note."""
    try:
        return _run_here(_unpickled(parcel), numbers)
    except DiceGamesError as error:
        bare = reworded(error, str(error))
        bare.add_note("".join(traceback.format_exception(error.__cause__ or error)))
    raise bare


def reworded(error: Error, message: str) -> Error:
    """Return a copy of an error with another message, and without its notes and its cause."""
    twin = type(error)(message)
    vars(twin).update(vars(error))  # Such as an illegal action's reason.
    vars(twin).pop("__notes__", None)
    return twin


def _unpickled(parcel: Job[T] | bytes) -> Job[T]:
    try:
        job: Job[T] = pickle.loads(parcel) if isinstance(parcel, bytes) else parcel
    except (AttributeError, ImportError) as error:
        raise InvalidArgumentError(
            f"A worker process cannot find a bot or game that was pickled for it: {error}. "
            "Define it in a module file, not at a prompt or in a notebook."
        ) from error
    return job


def _check_pickles(parts: Mapping[str, object]) -> None:
    for name, part in parts.items():
        try:
            pickle.dumps(part)
        except Exception as error:
            raise InvalidArgumentError(
                f"{name} cannot be pickled, so it cannot be sent to another process: {error}. "
                "Define it, and every function that it holds, at the top level of a module. "
                "Or run without an executor."
            ) from error
