"""Checking a state that a game has not made itself, and giving it the game's mark."""

from collections.abc import Callable
from operator import itemgetter
from random import Random
from types import SimpleNamespace
from typing import TypeVar

import attrs

from dicegames._core.errors import InvalidRulesError, RulesChangedError
from dicegames._core.extras import pairs_in
from dicegames._core.guards import of_another_game
from dicegames._core.marks import Mark, Pairs
from dicegames._core.messages import printable, show, spans
from dicegames._core.questions import Question
from dicegames._core.seeded import Seeded
from dicegames._core.states import BaseState
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.arguments import AnyGame
from dicegames._engine.games.kit import Legal
from dicegames._engine.games.members import names_of
from dicegames._engine.games.stack import Stack

S = TypeVar("S", bound=BaseState)

MOVES_IN_A_TRIAL = 100
_TRIAL = SimpleNamespace(
    roll=lambda sides, ply, index: Seeded(0).roll(sides, ply if type(ply) is int else 0, index),
    is_replay=True,
)


def marked(state: S, mark: Mark | None, name: str) -> S:
    """Return a state with the mark of the game ``name``. Raise if it is of another game."""
    old = state.variant
    if old is not None and old is not mark and old != mark:
        if mark is None or old.name != mark.name:
            raise of_another_game(old, name)
        check_version(name, old.version, mark.version)
        bases = dict(mark.bases)
        for base, version in old.bases:
            check_version(base, version, bases.get(base, version))
        state = rebased(state, old, mark)
    return state if state.variant is mark else evolve_unchecked(state, variant=mark)


def check_version(name: str, saved: object, *known: object) -> None:
    """Raise unless the saved version of a variant is among the known ones."""
    if saved not in known:
        raise RulesChangedError(
            f"This was saved under version {saved} of {show(name)}, but the game has version "
            f"{' or '.join(map(str, known))}. Use the variant with version={saved}."
        )


def rebased(state: S, old: Mark, new: Mark) -> S:
    """Rewrite a state for the defaults of ``new``, so that it keeps the values that it had."""
    memories, rules = pairs_in(state.extra), state.rules
    was, now = old._defaults(state.seats), new._defaults(state.seats)
    now |= dict.fromkeys(dict(new.checksums), ...)  # No saved value equals these defaults.
    for name, _ in {*old.checksums} - {*new.checksums}:
        if name in now and name not in (memories or {}):
            raise old._lost_default(name)
    extra = state.extra
    if memories is not None and was:
        extra = _rewritten(memories, was, now) or None
        if state.ply == 0 and (new.secrets or state.question):
            began = dict(state.by_hand)
            if changed := _rewritten(pairs_in(began.pop("defaults", None)) or {}, was, now):
                began["defaults"] = changed
            state = evolve_unchecked(state, by_hand=tuple(began.items()))
    options = _rewritten(dict(rules.extra), dict(old.options), dict(new.options))
    if options != rules.extra:
        rules = attrs.evolve(rules, extra=options)
    return evolve_unchecked(state, extra=extra, rules=rules, _game=None)


def _rewritten(pairs: dict[str, object], was: dict[str, object], now: dict[str, object]) -> Pairs:
    """Add the old defaults to some pairs, and leave out each value that is the default now."""
    values = {name: value for name, value in was.items() if name in now} | pairs
    return tuple(sorted(pair for pair in values.items() if pair not in now.items()))


def check_declared(state: BaseState, stack: Stack) -> None:
    """Raise for a state whose seats, options or memories do not fit a game's rules."""
    rules = names_of(stack.rules)
    if stack.kit.seats and state.seats not in stack.kit.seats:
        allowed = spans(stack.kit.seats)
        raise InvalidRulesError(f"players must be {allowed} in this game, not {state.seats}.")
    for name, value in state.rules.extra if stack.options or stack.kit.seats else ():
        if name not in stack.options:
            raise InvalidRulesError(
                f"The rules have the option {show(name)}, which the house rules {rules} lack. "
                f"Theirs are: {', '.join(stack.options) or 'none'}."
            )
        stack.options[name]._checked(value)
    pairs = pairs_in(state.extra) if stack.memories else {}
    # An app may keep its own notes in extra, under a name that is not an identifier.
    if pairs is None or any(map(str.isidentifier, pairs.keys() - stack.memories.keys())):
        extra = "..." if stack.secrets or stack.hides else show(state.extra)
        raise InvalidRulesError(
            f"extra={extra} is foreign to the house rules {rules}, which keep their memories "
            f"there: {', '.join(stack.memories)}. Start from this variant's own new, and keep "
            "other data in a Memory too."
        )
    for name in pairs.keys() & stack.per_seat.keys():
        if not (type(entries := pairs[name]) is tuple and len(entries) == state.seats):
            raise InvalidRulesError(f"{name} must have an entry for each of {state.seats} seats.")


def try_answers(game: AnyGame, state: BaseState, question: Question) -> None:
    """Check that a game can go on from a question, whose arguments a save may have damaged."""

    def answering(after: BaseState, moves: int, choose: Callable[[Legal], object]) -> BaseState:
        for _ in range(moves):
            if after.question is not None:
                after = game.step(after, choose(game.legal_actions(after)), _TRIAL)[0]
        return after

    try:
        for action in game.legal_actions(state):
            after = game.step(state, action, _TRIAL)[0]
            after = answering(after, len(question.waiting), itemgetter(0))
        # A question may repeat, as a shop's does. So go on until the waiting calls have run.
        answering(after, MOVES_IN_A_TRIAL if question.waiting else 0, Random(0).choice)
    except Exception as error:
        cause = error.__cause__ or error
        raise InvalidRulesError(
            f"The game cannot go on from the open question {show(question.name)}: a trial of "
            f"its answers raised {type(cause).__name__}: {printable(str(cause))}"
        ) from cause
