"""Any game's moves, pictures, odds and hints, as people read them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import nextafter

import dicegames
from dicegames import Answer, DiceGamesError, GameWithOdds, LimitError, Move, Resign, render, tower
from dicegames._cli.console import GREEN, RED, YELLOW, check_language, painted, progress_bar, show
from dicegames._cli.games import AnyGame, is_built_in, traits_of
from dicegames._cli.phrases import PHRASES
from dicegames._frontend import PlayState, full_odds, payoff_of, percent

_ROUNDING_ERROR = 1e-9
# In a picture: ladders, pits, and the slots that can be taken.
_MARKS, _COLOURS = re.compile(r"(?<=\d)[v^]\d+|\[ *\d+\]"), {"^": GREEN, "v": RED, "[": YELLOW}


def exact_odds(game: AnyGame, state: PlayState) -> tuple[float, ...]:
    """Return the game's own odds, or else solve it with a progress bar.

    The library caches the solution. So calling this before `advice`, `review` or `grade` shows a
    progress bar for the slow part of those too.
    """
    if isinstance(game, GameWithOdds):
        return game.odds(game.view(state, state.to_move))
    with progress_bar() as progress:
        return dicegames.solve(game, state, progress=progress)


class Narrator:
    """Prints one game in one language, with a name for each of its seats."""

    def __init__(self, game: AnyGame, seats: int, lang: str = "en") -> None:
        check_language(lang)
        self.game, self.lang, self.say, self.traits = game, lang, PHRASES[lang], traits_of(game)
        # render.names counts the seats under the default rules, and these may have more.
        names, template = render.names(game, lang), str(render.catalogue(lang)["seat.other"])
        more = (template.format(number=seat + 1) for seat in range(len(names), seats))
        self.names = [*names[:seats], *more]
        self.for_score, self._solved, self._shares_wins = payoff_of(game) == "score", False, False

    def odds(self, state: PlayState) -> tuple[float, ...]:
        """Return the `exact_odds`, and note whether seats can win together."""
        odds = exact_odds(self.game, state)
        if not (self.for_score or isinstance(self.game, GameWithOdds)):
            self._shares_wins |= len(full_odds(self.game, state)) > len(odds)
        return odds

    def amount(self, value: float, digits: int = 2, sign: str = "") -> str:
        """Write a chance or a score, whichever the players of this game want."""
        return f"{value:{sign},.{digits}f}" if self.for_score else percent(value, digits, sign=sign)

    def show_seed(self, seed: int | str) -> None:
        show(self.say.seed.format(seed))

    def draw(self, state: PlayState, seat: int) -> None:
        """Print what a seat may know. A game without a referee shows the ``str`` of its view."""
        if self.traits.has_picture:
            picture = render.text(state, self.lang, game=self.game, seat=seat)
            print(_MARKS.sub(lambda mark: painted(mark[0], _COLOURS[mark[0][0]]), picture))
        else:
            show(*str(self.game.view(state, seat)).split("\n"))

    def tell(self, move: Move[PlayState, object, object]) -> None:
        """Print what happened in a move, in the colour of its seat."""
        colours = self.traits.colours
        show(*self.told(move), colour=colours[move.seat % len(colours)])

    def told(self, move: Move[PlayState, object, object]) -> list[str]:
        """Return a sentence for each event. First name the action, unless the events show it."""
        names, lang = self.names, self.lang
        events = [render.narrate(each, lang, names=names, state=move.state) for each in move.events]
        is_told = str(move.action) == "roll" or isinstance(move.action, Answer | Resign)
        if events and (is_told or not self.traits.own):
            return events
        return [f"{names[move.seat]}: {render.label(move.action, lang)}.", *events]

    def chances(self, odds: Sequence[float], digits: int = 2) -> dict[str, str]:
        """Write the odds by name. Only a certain result shows as 0% or 100%."""
        shares = dict(zip(self.names, odds, strict=False))
        if self.for_score or self._shares_wins:  # These do not add up to 1.
            return {name: self.amount(each, digits) for name, each in shares.items()}
        if (rest := 1 - sum(odds)) > _ROUNDING_ERROR:
            shares[self.say.nobody] = rest
        # A chance just below 1 may have been rounded to the float 1.0. It is not certain if another
        # seat has a chance too.
        if sum(chance > 0 for chance in shares.values()) > 1:
            shares = {name: min(chance, nextafter(1, 0)) for name, chance in shares.items()}
        else:
            shares = {name: round(chance) for name, chance in shares.items()}
        return {name: percent(chance, digits) for name, chance in shares.items()}

    def listed(self, odds: Sequence[float]) -> str:
        return ", ".join(map(" ".join, self.chances(odds).items()))

    def hint(self, state: PlayState) -> None:
        """Print the cells ahead in tower, and the odds after each action, from the mover's view."""
        view = self.game.view(state, state.to_move)
        # A variant's tokens may move in other ways.
        if isinstance(view, tower.State) and is_built_in(self.game):
            for total, chance, stop, end in tower.ahead(view.rules, view.cells[view.to_move]):
                cells = stop if stop == end else f"{stop} -> {end}"
                share = percent(float(chance), 0)
                show(self.say.ahead.format(total=total, chance=share, cells=cells))
            if view.winner is not None:
                return
        try:
            title = self.say.scores if self.for_score else self.say.chances
            show(title, *self._lines(self._advice(view)))
        except LimitError:
            show(self.say.too_large)
        except DiceGamesError:  # Such as for a game with secrets, which has no exact odds.
            show(self.say.no_odds)
        except KeyboardInterrupt:  # Giving up on a slow hint must not end the game.
            print()

    def _advice(self, view: PlayState) -> Mapping[object, Sequence[float]]:
        game, actions = self.game, self.game.legal_actions(view)
        # With one action, the odds after it are the odds now. That saves trying every throw.
        if len(actions) == 1 and isinstance(game, GameWithOdds):
            return {actions[0]: game.odds(view)}
        if not self._solved:
            self.odds(view)
            self._solved = True
        return dicegames.advice(game, view)

    def _lines(self, options: Mapping[object, Sequence[float]]) -> Iterator[str]:
        """Yield a line for each action. Actions such as ``flip:3`` with equal odds share one."""
        alike: dict[tuple[str, str], list[object]] = {}
        for action, odds in options.items():
            verb = "".join(str(action).partition(":")[:2])
            alike.setdefault((verb, self.listed(odds)), []).append(action)
        for (_, chances), (first, *rest) in alike.items():
            slots = ", ".join(str(action).partition(":")[2] for action in rest)
            also = self.say.also.format(slots) if rest else ""
            yield f"  {render.label(first, self.lang)}{also}: {chances}"
