"""The clauses of the contract that apply only to house rules, so that every tool can use them."""

from typing import Generic

from dicegames import Variant, dumps, loads, render
from dicegames._core.protocols import A, E, S
from dicegames.testing._contract import call, require


class HouseRules(Generic[S, A, E]):
    """The checks of one game of house rules."""

    def __init__(self, game: Variant[S, A, E]) -> None:
        self.game = game
        self.familiar: set[object] = set()
        self.kinds: set[type] = set()

    def start(self, state: S) -> tuple[A, ...]:
        """Note and return the actions that a game lists in its first state."""
        listed = call("every action", "every_action", self.game.every_action, state)
        self.kinds = set(map(type, listed))
        return listed

    def actions(self, state: S) -> None:
        """Check that ``every_action`` lists each legal action.

        An environment numbers the actions before the game starts, so their classes must be listed
        in the first state too.
        """
        listed = set(call("every action", "every_action", self.game.every_action, state))
        for action in self.game.legal_actions(state):
            require(
                action in listed and type(action) in self.kinds,
                "every action",
                "{} is legal, so every_action must list it, from the first state on. Override "
                "that method, and return [*super().every_action(), ...]",
                action,
            )

    def state(self, state: S, events: tuple[E, ...]) -> None:
        """Save and draw a state. That is slow, so do it only for new types of memory or event."""
        view = call("views", f"view for seat {state.to_move}", self.game.view, state, state.to_move)
        looks = _types(state.extra), _types(view.extra), _types(events), _waiting(state)
        if looks in self.familiar:
            return
        self.familiar.add(looks)
        for what, value in ("the state", state), ("its view", view):
            twin = call("saves", f"saving {what}", lambda each: loads(dumps(each)), value)
            require(twin == value, "saves", f"{what} changes when it is saved and loaded")
        for draw in render.svg, render.text:
            what = f"render.{draw.__name__}"
            call("pictures", what, draw, state, events=events, game=self.game, seat=state.to_move)


def _types(value: object) -> object:
    return frozenset(map(_types, value)) if type(value) is tuple else type(value)


def _waiting(state: object) -> object:
    question = getattr(state, "question", None)
    return question and tuple(
        (each.name, _types(each.args)) for each in (question, *question.waiting)
    )
