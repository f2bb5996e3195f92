"""`sweep`, and its result."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from itertools import islice, product
from math import prod
from typing import TYPE_CHECKING, SupportsIndex, final

import attrs

from dicegames import bots
from dicegames._core.errors import InvalidArgumentError, InvalidRulesError, LimitError
from dicegames._core.extras import is_hashable
from dicegames._core.guards import check_rules
from dicegames._core.limits import MAX_PLIES
from dicegames._core.messages import printable, show
from dicegames._core.protocols import A, Bot, E, Playable, S
from dicegames._engine.arguments import check_is_game, require
from dicegames._engine.games.base import Variant
from dicegames._engine.games.lookup import default_rules, options
from dicegames._engine.simulating.estimates import wilson
from dicegames._engine.simulating.series import make_series
from dicegames._engine.solving.effort import Progress, check_progress
from dicegames._engine.tables import Rows, Tabular
from dicegames._studies.planning import games_with_odds, with_default_bot
from dicegames._studies.studies import Study, gains_to_show, replays_note, run

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_COMBINATIONS = 1000

Combination = tuple[Hashable, ...]


@final
@attrs.frozen(kw_only=True)
class Sweep(Tabular, Mapping[Combination, Study]):
    """The result of `sweep`: a mapping from each tuple of values to its `Study`.

    It prints as a table.

    Attributes:
        varied: The values of each option, by its name, in the order of the tuples.
        studies: The same mapping, as a dict.
        refused: For each tuple of values that the rules refuse, the reason.
    """

    varied: Mapping[str, Combination] = attrs.field(hash=False)
    studies: Mapping[Combination, Study] = attrs.field(hash=False, repr=False)
    refused: Mapping[Combination, str] = attrs.field(hash=False)

    def __getitem__(self, values: Combination) -> Study:
        return self.studies[values]

    def __iter__(self) -> Iterator[Combination]:
        return iter(self.studies)

    def __len__(self) -> int:
        return len(self.studies)

    def rows(self) -> list[dict[str, object]]:
        """List the results as flat dicts, which ``pandas.DataFrame`` takes.

        Returns:
            A dict for each combination. It has the options, ``refused``, ``bot``, ``games`` and
            ``unfinished``. Each figure has three keys, such as ``rate_0``, ``rate_0_low`` and
            ``rate_0_high``, and those of an event start with ``event_``. A missing one is ``None``.
            An option whose name is one of those keys has the key ``option_`` and its name.

        Example:
            >>> from dicegames import crawl, sweep
            >>> rows = sweep(crawl, {"life": [0, 3]}, crawl.Rules(levels=1), games=20).rows()
            >>> [(row["life"], row["rate_0"]) for row in rows]
            [(0, None), (3, 0.65)]
        """
        columns = dict.fromkeys(name for each in self.values() for name in each._figures())
        rows = []
        for values in product(*self.varied.values()):
            found = self.get(values)
            row: dict[str, object] = {"refused": self.refused.get(values)}
            row |= {name: getattr(found, name, None) for name in ("bot", "games", "unfinished")}
            figures = found._figures() if found else {}
            for name in columns:
                unseen = wilson(0, found.games) if found and name.startswith("event_") else None
                numbers = figures.get(name, ("", unseen))[1] or [None] * 3
                row |= zip([name, f"{name}_low", f"{name}_high"], numbers, strict=True)
            names = [f"option_{name}" if name in row else name for name in self.varied]
            rows.append(dict(zip(names, values, strict=True)) | row)
        return rows

    def plot(self) -> "Figure":
        """Draw the win rates, or the scores if those are the payoff.

        Returns:
            A matplotlib ``Figure``. One varied option gives a curve for each seat, and two give a
            heat map for seat 0. An option with one value does not count as varied.

        Raises:
            ModuleNotFoundError: matplotlib, which is the extra ``plot``, is not installed.
            InvalidArgumentError: More than two options vary, or every combination was refused.

        Example:
            >>> from dicegames import crawl, sweep
            >>> result = sweep(crawl, {"life": [2, 3]}, crawl.Rules(levels=1), games=20)
            >>> result.plot().axes[0].get_xlabel()
            'life'
        """
        require("matplotlib", "Sweep.plot", extra="plot")
        from dicegames._studies.plots import plot_sweep

        return plot_sweep(self)

    def _table(self) -> tuple[Rows, str]:
        heading = ["moves", "skill", *gains_to_show(self.values())] if self else []
        rows, notes = [[*self.varied, *(heading or [""])]], []
        for values in product(*self.varied.values()):
            brief = _brief(self[values]) if values in self else {}
            texts = [brief.get(name, "") for name in heading] if brief else ["refused"]
            rows.append([*map(str, values), *texts, *[""] * (len(heading) - len(texts))])
        if first := next(iter(self.values()), None):
            gain = "win rate" if first.payoff == "win" else "mean score"
            cut = sum(each.unfinished for each in self.values())
            notes = [
                f"{first.games:,} played by {first.bot} in each row, {cut:,} unfinished",
                f"A seat has its {gain}, skill is the gain over random play, intervals are 95%",
            ]
            if cut := sum(each.unfinished_replays for each in self.values()):
                notes.append(replays_note(cut))
        notes += [
            f"Refused {', '.join(map(str, each))}: {why}" for each, why in self.refused.items()
        ]
        return rows, "\n".join(map(printable, notes))


def _brief(found: Study) -> dict[str, str]:
    """Return a study's cells in the table of a sweep, by their headings."""
    spec = ".1%" if found.payoff == "win" else ".2f"
    gains = {name: format(each, spec) for name, each in found._gains().items()}
    return {"moves": f"{found.length:.1f}", "skill": format(found.skill, spec), **gains}


def sweep(
    game: Playable[S, A, E],
    values: Mapping[str, Iterable[Hashable]],
    rules: object = None,
    *,
    games: SupportsIndex = 1000,
    seed: SupportsIndex | str = 0,
    bot: Bot[S, A] | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    max_plies: SupportsIndex = MAX_PLIES,
) -> Sweep:
    """Make a `study` for each combination of some options' values, all on the same dice.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.
        values: The values to try, by the option's name, such as ``{"life": range(2, 7)}``.
        rules: The rules that give the other options, or ``None`` for the default rules.
        games: The number of games for each combination.
        seed: An int or a str, which fixes the dice of all the games.
        bot: The bot for every seat, as in `study`. With ``None``, one bot is chosen for all the
            combinations, so that they can be compared.
        executor: Where to run the games, as in `simulate`.
        progress: Called in this thread as ``progress(done, total)``, with the games of all studies.
        max_plies: A game is stopped after this many moves, and counts as unfinished.

    Returns:
        A `Sweep`, which prints as a table. It has the reason for each combination that is refused.

    Raises:
        LimitError: There are more than 1,000 combinations.
        InvalidArgumentError: The game has no such option, or another argument is not valid.
        InvalidRulesError: ``rules`` belong to another game.
        DiceGamesError: A game failed, as in `simulate`.

    Example:
        >>> from dicegames import crawl, sweep
        >>> result = sweep(crawl, {"life": [1, 6]}, crawl.Rules(levels=1), games=100)
        >>> result[(1,)].rates[0].high < result[(6,)].rates[0].low
        True
    """
    check_is_game(game)
    check_progress(progress)
    base = check_rules(rules, default_rules(game))
    varied = _listed(game, values, base)
    change, plans, refused = game.Rules if isinstance(game, Variant) else attrs.evolve, {}, {}
    for each in product(*varied.values()):
        changes = dict(zip(varied, each, strict=True))
        try:
            own = change(base, **changes) if changes else rules
            plans[each] = make_series(game, bots.random, games, seed, own, max_plies)
        except InvalidRulesError as error:
            refused[each] = str(error)
    with_odds = {each: games_with_odds(series) for each, series in plans.items()}

    def play(bot: Bot[S, A]) -> Sweep:
        studies: dict[Combination, Study] = {}

        def report(done: int, total: int) -> object:
            return progress and progress(len(studies) * total + done, len(plans) * total)

        for each, series in plans.items():
            studies[each] = run(series, bot, with_odds[each], executor, report)
        return Sweep(varied=varied, studies=studies, refused=refused)

    if bot is None and plans:
        return with_default_bot(play, [*plans.values()], all(with_odds.values()))
    return play(bots.random if bot is None else bot)


def _listed(game: Playable[S, A, E], values: object, rules: object) -> dict[str, Combination]:
    """Check the ``values`` of a sweep, and return each option's values once."""
    if not isinstance(values, Mapping):
        raise InvalidArgumentError(
            f"values must be a dict such as {{'life': range(2, 7)}}, not {show(values)}."
        )
    fields = [each.name for each in getattr(rules, "__attrs_attrs__", ())]  # Such as a board.
    known = dict.fromkeys(
        [*options(game), *(it for it in fields if it not in ("extra", "players"))]
    )
    varied = {}
    for name, given in values.items():
        if name not in known:
            raise InvalidArgumentError(
                f"{printable(game.name)} has no option {show(name)}. "
                f"Its options are: {', '.join(known) or 'none'}."
            )
        is_a_list = isinstance(given, Iterable) and not isinstance(given, str)
        varied[name] = tuple(islice(given, MAX_COMBINATIONS + 1)) if is_a_list else ()
        if not varied[name] or not is_hashable(varied[name]):
            raise InvalidArgumentError(
                f"The values of {name} must be a list of hashable values, not {show(given)}."
            )
    if prod(map(len, varied.values())) > MAX_COMBINATIONS:
        raise LimitError(
            f"A sweep has at most {MAX_COMBINATIONS:,} combinations. Try fewer values."
        )
    return {name: tuple(dict.fromkeys(each)) for name, each in varied.items()}
