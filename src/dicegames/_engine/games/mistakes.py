"""Mistakes that a house rule makes in play: which rule made one, and how it is reported."""

import inspect
from collections.abc import Callable
from functools import wraps
from traceback import walk_tb

from dicegames._core.errors import InvalidRulesError
from dicegames._core.fields import CallError, MismatchError
from dicegames._core.referee import ONLY_LOOKS
from dicegames._engine.games.members import code_in, members, methods_of, names_of, noun_for

READ_ONLY = "can only be read. For state of your own, use a Memory"


def blame(mismatch: MismatchError, rules: tuple[type, ...], plain: type) -> InvalidRulesError:
    """Make the error for a mistake. It names one house rule if that is certain, or else all."""
    owners = {code: rule for rule in rules for code in code_in(members(rule, plain).values())}
    running = [frame.f_code for frame, _ in walk_tb(mismatch.__traceback__)]
    running = [code for code in running if code in owners]
    if mismatch.problem == ONLY_LOOKS:
        running = [code for code in running if code.co_name in ("actions", "hide")]
    if running and (isinstance(mismatch, CallError) or mismatch.problem == ONLY_LOOKS):
        suspects: tuple[type, ...] = (owners[running[-1]],)
    else:
        # A method's bad result comes from a rule that overrides it. Other faults can come from any.
        method = mismatch.path if mismatch.problem.startswith("lists") else ""
        suspects = tuple(rule for rule in rules if method in members(rule, plain)) or rules
    return mistake(suspects, mismatch, noun_for(plain))


def mistake(suspects: tuple[type, ...], what: MismatchError, noun: str) -> InvalidRulesError:
    """Make the error that names the house rules which may have made a mistake."""
    start = f"The {noun}" if len(suspects) == 1 else f"One of the {noun}s"
    error = InvalidRulesError(f"{start} {names_of(suspects)} made a mistake: {what}")
    error.__context__ = what
    return error


def watched(rule: type, plain: type) -> type:
    """Return a subclass of a rule that raises if an override forgets to return its result."""

    def watcher(name: str) -> Callable[..., object]:
        # It calls super(), and not the rule's method, so that no other rule is skipped.
        @wraps(getattr(rule, name))
        def watch(referee: object, *args: object, **keywords: object) -> object:
            result = getattr(super(subclass, referee), name)(*args, **keywords)
            if result is None:
                problem = "returned None. Is a return statement missing? For no, return False"
                raise mistake((rule,), MismatchError(problem, name), noun_for(plain))
            return result

        return watch

    overrides = members(rule, plain).keys() & methods_of(plain)
    watchers = {name: watcher(name) for name in overrides if _has_a_result(plain, name)}
    subclass = type(rule.__name__, (rule,), watchers) if watchers else rule
    return subclass


def _has_a_result(plain: type, name: str) -> bool:
    """Return whether one of the library's own methods returns a value."""
    methods = [vars(kind)[name] for kind in plain.__mro__ if name in vars(kind)]
    is_ours = getattr(methods[-1], "__module__", "").startswith("dicegames.")
    return is_ours and inspect.signature(methods[-1]).return_annotation is not None
