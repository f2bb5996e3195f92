"""Mistakes that a house rule makes in play: which rule made one, and how it is reported."""

import inspect
import warnings
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from traceback import walk_tb
from typing import Any

from dicegames._core.errors import InvalidRulesError
from dicegames._core.fields import CallError, MismatchError
from dicegames._core.referee import ONLY_LOOKS
from dicegames._engine.games.members import code_in, members, methods_of, names_of

READ_ONLY = "can only be read. For state of your own, use a Memory"
NEAR = 0.8  # How similar a name must be to a method's, to count as a misspelling of it.


class HouseRuleWarning(UserWarning):
    """A house rule runs, but probably not as its author meant. ``check_game`` fails it."""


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
        method = mismatch.path if mismatch.problem.startswith(("lists", "returned")) else ""
        suspects = _overriding(method, rules, plain) or rules
    return InvalidRulesError(f"{_who(suspects)} made a mistake: {mismatch}")


def _who(suspects: tuple[type, ...]) -> str:
    start = "The house rule" if len(suspects) == 1 else "One of the house rules"
    return f"{start} {names_of(suspects)}"


def _overriding(method: str, rules: tuple[type, ...], plain: type) -> tuple[type, ...]:
    return tuple(rule for rule in rules if method in members(rule, plain))


def near_misses(rules: tuple[type, ...], plain: type) -> Iterator[str]:
    """Yield a warning for each unused method that looks like a misspelt override."""
    everything = [pair for rule in rules for pair in members(rule, plain).items()]
    for rule in rules:
        for name, member in members(rule, plain).items():
            if name[0] == "_" or hasattr(plain, name) or not inspect.isfunction(member):
                continue
            others = code_in(each for other, each in everything if other != name)
            meant = get_close_matches(name, methods_of(plain), n=1, cutoff=NEAR)
            # Two swapped letters make a short name less similar than NEAR.
            swaps = {name[:n] + name[n + 1] + name[n] + name[n + 2 :] for n in range(len(name) - 1)}
            meant = meant or sorted(swaps.intersection(methods_of(plain)))
            if meant and not any(name in code.co_names for code in others):
                yield (
                    f"The house rule {rule.__name__} has the method {name}, which nothing calls. "
                    f"Did you mean {meant[0]}? If not, start its name with an underscore."
                )


def watchers(stacked: type, rules: tuple[type, ...], plain: type) -> dict[str, object]:
    """Return wrappers for the overridden methods that must return a value, to notice ``None``."""
    return {
        name: _watcher(name, getattr(stacked, name), getattr(plain, name), _who(overriding))
        for name in methods_of(plain)
        if inspect.signature(getattr(plain, name)).return_annotation is not None
        if (overriding := _overriding(name, rules, plain))
    }


def _watcher(
    name: str, override: Callable[..., object], usual: Callable[..., object], who: str
) -> Callable[..., object]:
    def watch(referee: Any, *args: object, **keywords: object) -> object:
        cell = referee.cells[referee.seat] if name == "walk" else None
        result = override(referee, *args, **keywords)
        if result is not None:
            return result
        # These two methods return a bool, and a house rule may return None to mean False. So None
        # is no error here, and gets a warning only if the right result would have been True.
        if name == "walk":
            lost = "moved the token" * (referee.cells[referee.seat] != cell)
        elif name == "rolls_again":
            lost = "had a throw that earns another" * bool(usual(referee, *args, **keywords))
        else:
            raise MismatchError("returned None. Is a return statement missing?", name)
        if lost:
            message = (
                f"{who} probably lacks a return statement: {name} {lost}, but returned None, "
                "which counts as False. Return True or False."
            )
            warnings.warn(message, HouseRuleWarning, stacklevel=2)
        return None

    return watch
