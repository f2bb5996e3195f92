"""A game as it was played, printed as lines that replay it.

Actions are written as text, so the lines need none of the user's classes of action.
"""

from collections.abc import Mapping
from typing import Any, Generic

import attrs

from dicegames import Script, Seeded, Variant, options
from dicegames._core.protocols import A, E, Playable, S
from dicegames._engine.arguments import AnyGame, source
from dicegames._engine.games.lookup import built_in, own_referee
from dicegames._saving.games import BUILT_IN


class Trace(Generic[A]):
    """The rules, the seed of the opening shuffle, and each move's action and faces."""

    def __init__(self, game: Playable[S, A, E], rules: object, seed: int) -> None:
        self.game, self.rules, self.seed = game, rules, seed
        self.moves: list[tuple[A, Mapping[int, int]]] = []

    def __str__(self) -> str:
        plies = [in_order(faces) for _, faces in self.moves]
        return "\n".join(
            [
                *preamble(self.game, self.rules, "Record, Script, Seeded, parse_action"),
                f"rng = {Script(*plies, then=Seeded(self.seed))!r}",
                "record = Record(game, game.new(rules, rng))",
                f"for action in {[str(action) for action, _ in self.moves]}:",
                "    record = record.step(parse_action(game, record.state, action), rng)",
            ]
        )


def preamble(game: AnyGame, rules: object, names: str) -> list[str]:
    """Return the lines that import some names from dicegames, and set ``game`` and ``rules``."""
    lines, kind = [f"from dicegames import {names}, {', '.join(sorted(BUILT_IN))}"], type(rules)
    at_hand = kind.__module__.partition(".")[0] in ("builtins", "dicegames", "__main__")
    if not at_hand and kind.__qualname__.isidentifier():
        lines.append(f"from {kind.__module__} import {kind.__qualname__}")
    return [
        *lines,
        f"game = {game.name}" if built_in(game) else f"# game is your game, {game.name!r}.",
        f"rules = {_rules_source(game, rules)}",
    ]


def _rules_source(game: AnyGame, rules: Any) -> str:
    """Write rules as a user would, with the options of house rules by name."""
    own = game._own_options() if isinstance(game, Variant) else {}
    chosen = dict(getattr(rules, "extra", ())) if own else {}
    if own_referee(game) and attrs.has(type(rules)):
        chosen = {name: option.of(rules) for name, option in options(game).items()}
        return f"game.Rules({', '.join(f'{name}={value!r}' for name, value in chosen.items())})"
    if not (chosen and chosen.keys() <= own.keys()):
        return source(rules)
    plain = attrs.evolve(rules, extra=())
    keywords = ", ".join(f"{name}={value!r}" for name, value in chosen.items())
    return f"game.Rules({source(plain)}, {keywords})"


def in_order(faces: Mapping[int, int]) -> list[int]:
    """List the faces of a step by their index. An index that it skipped needs some face too."""
    return [faces.get(index, 1) for index in range(max(faces, default=-1) + 1)]
