"""Any game's odds, as people read them: in a report, or as a hint."""

from collections.abc import Iterator, Mapping, Sequence

from dicegames import (
    DiceGamesError,
    GameState,
    GameWithOdds,
    LimitError,
    advice,
    render,
    solve,
    tower,
)
from dicegames._cli.console import progress_bar, show
from dicegames._cli.games import AnyGame, is_built_in
from dicegames._cli.phrases import PHRASES

_ROUNDING_ERROR = 1e-9


def exact_odds(game: AnyGame, state: GameState) -> tuple[float, ...]:
    """Return the game's own odds, or else solve it, under a progress bar."""
    if isinstance(game, GameWithOdds):
        return game.odds(game.view(state, state.to_move))
    with progress_bar() as progress:
        return solve(game, state, progress=progress)


def solve_ahead(game: AnyGame, state: GameState) -> None:
    """Do the long part of `advice` under a progress bar. The library remembers what it finds."""
    if not isinstance(game, GameWithOdds):
        exact_odds(game, state)


def named_chances(
    odds: Sequence[float], names: Sequence[str], lang: str = "en", digits: int = 2
) -> dict[str, str]:
    """Write odds as percentages, never rounding a doubt away to 0% or 100%."""
    shares = dict(zip(names, odds, strict=False))
    if (rest := 1 - sum(odds)) > _ROUNDING_ERROR:
        shares[PHRASES[lang].nobody] = rest
    step, in_doubt = 10.0 ** -(digits + 2), sum(chance > 0 for chance in shares.values()) > 1

    def percent(chance: float) -> str:
        if 0 < chance < step:
            return f"{100 * chance:.2g}%"
        if in_doubt and chance > 1 - step:
            return f">{1 - step:.{digits}%}"
        return f"{chance:.{digits}%}"

    return {name: percent(chance) for name, chance in shares.items()}


def listed_chances(odds: Sequence[float], names: Sequence[str], lang: str = "en") -> str:
    return ", ".join(map(" ".join, named_chances(odds, names, lang).items()))


class Hints:
    """The hints of one session. They are worked out from the mover's view alone."""

    def __init__(self, game: AnyGame, names: Sequence[str], lang: str) -> None:
        self.game, self.names, self.lang, self.say = game, names, lang, PHRASES[lang]
        self.solved = False

    def give(self, state: GameState) -> None:
        """Print the cells ahead in tower, and then the odds after each action."""
        view = self.game.view(state, state.to_move)
        # A variant's tokens may move in other ways.
        if isinstance(view, tower.State) and is_built_in(self.game):
            show(*self._cells_ahead(view))
            if view.winner is not None:
                return
        try:
            show(self.say.chances, *self._lines(self._advice(view)))
        except LimitError:
            show(self.say.too_large)
        except DiceGamesError:  # Such as a game with secrets, which the solver refuses.
            show(self.say.no_odds)
        except KeyboardInterrupt:  # Giving up on a slow hint must not end the game.
            print()

    def _cells_ahead(self, view: tower.State) -> Iterator[str]:
        for total, chance, stop, end in tower.ahead(view.rules, view.cells[view.to_move]):
            cells = stop if stop == end else f"{stop} -> {end}"
            yield self.say.ahead.format(total=total, chance=float(chance), cells=cells)

    def _advice(self, view: GameState) -> Mapping[object, Sequence[float]]:
        game, actions = self.game, self.game.legal_actions(view)
        if len(actions) == 1 and isinstance(game, GameWithOdds):  # Spare a look at each throw.
            return {actions[0]: game.odds(view)}
        if not self.solved:
            solve_ahead(game, view)
            self.solved = True
        return advice(game, view)

    def _lines(self, options: Mapping[object, Sequence[float]]) -> Iterator[str]:
        """Yield a line for each action. Those such as ``flip:3`` share one with their equals."""
        alike: dict[tuple[str, str], list[object]] = {}
        for action, odds in options.items():
            verb = "".join(str(action).partition(":")[:2])
            alike.setdefault((verb, listed_chances(odds, self.names, self.lang)), []).append(action)
        for (_, chances), (first, *rest) in alike.items():
            slots = ", ".join(str(action).partition(":")[2] for action in rest)
            also = self.say.also.format(slots) if rest else ""
            yield f"  {render.label(first, self.lang)}{also}: {chances}"
