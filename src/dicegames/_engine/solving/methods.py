"""The choice of a method: the quickest one whose assumptions no rule, bot or measure breaks."""

from collections.abc import Callable
from typing import TypeVar

from dicegames._core.errors import InvalidArgumentError, LimitError
from dicegames._core.protocols import A, E, S
from dicegames._engine.games.base import Variant
from dicegames._engine.games.lookup import AnyRefereed, refereed_of
from dicegames._engine.games.table import AnyTable, NotFactoredError, NotMergedError
from dicegames._engine.games.wrapped import Wrapped
from dicegames._engine.solving.assumptions import check_openings
from dicegames._engine.solving.guarded import Guarded
from dicegames._engine.solving.moves import AnyTask, Moves, Task
from dicegames._engine.solving.positions import table_of
from dicegames._engine.solving.promised import PromisedWalk
from dicegames._engine.solving.size import REMEDY
from dicegames._engine.solving.walk import Walk

T = TypeVar("T")

_PROMISE = " If no wrapper, bot or measure depends on {}, pass merge=True to this call."


def wraps_moves(game: object) -> bool:
    """Return whether a game, or a variant beneath it, replaces ``step`` or ``legal_actions``."""
    return isinstance(game, Wrapped) and bool(
        game._step or game._legal_actions or wraps_moves(game.base)
    )


def is_promised(game: object) -> bool:
    return isinstance(game, Variant) and game.merge and wraps_moves(game)


def work_out(
    task: Task[S, A, E],
    by_factoring: Callable[[AnyTask, AnyRefereed, AnyTable], T],
    by_walking: Callable[[Walk[S, A, E]], T],
) -> T:
    """Try the factored solver, then a walk over merged states, and then a walk over all states."""
    game, remedy = task.game, REMEDY
    check_openings(game, task.start)
    if not ((house := refereed_of(game)) and (table := table_of(game, task.start))):
        return by_walking(Walk(Moves(task)))
    cause: Exception = NotMergedError("it is made of functions, and not of house rules")
    if not wraps_moves(game):
        try:
            return _tried(lambda: by_factoring(task, house, table), NotFactoredError)
        except NotFactoredError as error:
            cause, remedy = error, f"Its table cannot be factored out, since {error}. {REMEDY}"
    try:
        if not isinstance(cause, NotMergedError):
            return _tried(lambda: by_walking(Walk(Guarded(task, house, table), remedy)))
    except NotMergedError as error:
        cause = error
    # A variant's promise is for its own functions, and not for a caller's bots or measure.
    may_merge = task.promise or (is_promised(game) and not (task.bots or task.measure))
    try:
        if may_merge:
            walk = PromisedWalk(task, house, table)
            walk.remedy = f"Its table cannot be factored out, since {cause}. {REMEDY}"
            return by_walking(walk)
    except NotMergedError as error:
        cause = error
    remedy = f"Its states cannot be merged, since {cause}. {REMEDY}"
    may_promise = not (may_merge or str(cause).startswith("a rule"))
    return by_walking(Walk(Moves(task), remedy + _PROMISE.format(table.promise) * may_promise))


def _tried(method: Callable[[], T], give_up: type[Exception] = NotMergedError) -> T:
    """Give up at an error that a stand-in may have caused. A real one comes up again later."""
    try:
        return method()
    except (NotFactoredError, InvalidArgumentError, LimitError):
        raise
    except Exception as error:
        raise give_up(f"a trial raised {type(error).__name__}: {error}".rstrip(".")) from error
