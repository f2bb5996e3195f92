"""The pictures of studies and sweeps. Only this module needs matplotlib."""

from collections.abc import Collection, Hashable, Sequence
from io import BytesIO
from itertools import product
from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from dicegames._core.errors import InvalidArgumentError
from dicegames._core.messages import printable
from dicegames._engine.simulating.estimates import Estimate
from dicegames._studies.studies import gains_to_show

if TYPE_CHECKING:
    from dicegames._studies.studies import Study
    from dicegames._studies.sweeps import Sweep

Varied = Sequence[tuple[str, Sequence[Hashable]]]
Studies = Sequence["Study | None"]  # None stands for a combination that was refused.

GAINS = {"win": "Win rate", "score": "Mean score"}
MISSING = Estimate(np.nan, np.nan, np.nan)
MOST_LABELS = 12  # On one axis. A larger heat map has no numbers in its cells.
MOST_BARS = 40


class Picture(Figure):
    """A figure that shows in a notebook, even if pyplot has not been used."""

    def _repr_png_(self) -> bytes:
        self.savefig(png := BytesIO(), format="png")
        return png.getvalue()


def plot_study(study: "Study") -> Figure:
    figure = _figure([study], 11, max(3.6, 1.2 + len(study.events) / 5))
    wins, lengths, events = figure.subplots(1, 3)
    gains = {name: study._gains()[name] for name in gains_to_show([study])}
    values, errors = _with_errors(gains.values())
    wins.bar([name.removeprefix("seat ") for name in gains], values, yerr=errors, capsize=4)
    if even := _even_share(study):
        wins.axhline(even, color="black", linestyle=":", label="even share")
        wins.legend(loc="lower left", bbox_to_anchor=(0, 1), frameon=False, borderaxespad=0)
    _label_gains(wins, "Seat", study)
    shortest, longest = min(study.lengths), max(study.lengths)
    width = (longest - shortest) // MOST_BARS + 1
    edges = np.arange(shortest - 0.5, longest + width, width).tolist()
    lengths.hist([*study.lengths], edges, weights=[*study.lengths.values()])
    lengths.set(xlabel="Moves in a game", ylabel="Games")
    lengths.locator_params(integer=True, min_n_ticks=1)
    values, errors = _with_errors(study.events.values())
    events.barh([*map(_text, study.events)], values, xerr=errors)
    events.set(xlabel="Games with the event", xlim=(0, 1))
    events.xaxis.set_major_formatter(PercentFormatter(1))
    events.invert_yaxis()
    return figure


def plot_sweep(sweep: "Sweep") -> Figure:
    options = [*sweep.varied.items()]
    varied = [(name, values) for name, values in options if len(values) > 1] or options[:1]
    if len(varied) not in (1, 2):
        raise InvalidArgumentError(f"A plot shows one or two varied options, not {len(varied)}.")
    if not sweep:
        raise InvalidArgumentError("There is nothing to plot: every combination was refused.")
    figure, first = _figure(sweep.values(), 7, 4.4), next(iter(sweep.values()))
    studies = [sweep.get(each) for each in product(*sweep.varied.values())]
    (_curves if len(varied) == 1 else _heat_map)(figure.subplots(), varied, studies, first)
    return figure


def _curves(axes: Axes, varied: Varied, studies: Studies, first: "Study") -> None:
    [(option, values)], gains = varied, [each._gains() if each else {} for each in studies]
    are_numbers = all(isinstance(each, Integral) and type(each) is not bool for each in values)
    places = np.array(values if are_numbers else range(len(values)))
    order = places.argsort()
    for name in gains_to_show([*filter(None, studies)]):
        mean, low, high = np.array([each.get(name, MISSING) for each in gains])[order].T
        colour = axes.plot(places[order], mean, marker="o", label=name)[0].get_color()
        axes.fill_between(places[order], low, high, color=colour, alpha=0.2, linewidth=0)
        axes.vlines(places[order], low, high, color=colour, alpha=0.4)  # For a single point too.
    if any(even := [_even_share(each) for each in studies]):
        shares = np.array([each or np.nan for each in even])
        axes.plot(places[order], shares[order], color="black", linestyle=":", label="even share")
    if are_numbers:
        axes.locator_params("x", integer=True, min_n_ticks=1)
    else:
        axes.set_xticks(*_ticks(values))
    _label_gains(axes, option, first)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def _heat_map(axes: Axes, varied: Varied, studies: Studies, first: "Study") -> None:
    (x_name, across), (y_name, up) = varied
    gains = [each._gains()["seat 0"] if each else MISSING for each in studies]
    even, wins = np.array([*map(_even_share, studies)]), first.payoff == "win"
    if not all(share for each, share in zip(gains, even, strict=True) if each.value > 0):
        even[:] = 0  # One scale must fit all cells.
    grid = (np.array(gains)[:, 0] - even).reshape(len(across), len(up)).T
    colours, norm = ("RdBu", CenteredNorm()) if any(even) else ("Blues", None)
    image = axes.imshow(grid, colours, norm, aspect="auto", origin="lower", alpha=0.6)
    label = f"{GAINS[first.payoff]} of seat 0{', minus an even share' * any(even)}"
    axes.figure.colorbar(image, label=label, format=PercentFormatter(1) if wins else None)
    axes.set(xlabel=x_name, ylabel=y_name)
    axes.set_xticks(*_ticks(across))
    axes.set_yticks(*_ticks(up))
    spec, has_room = ".0%" if wins else ".3g", max(grid.shape) <= MOST_LABELS / 2
    if not has_room:
        axes.figure.suptitle(_title([*filter(None, studies)]), size=11, wrap=True)
    for number, each in enumerate(gains if max(grid.shape) <= MOST_LABELS else ()):
        interval = f"\n{each.low:{spec}} to {each.high:{spec}}" if has_room else ""
        text = "refused" if each is MISSING else f"{each.value:{spec}}{interval}"
        x, y = divmod(number, len(up))
        axes.text(x, y, text, ha="center", va="center", size=9 if has_room else 7)


def _figure(studies: Collection["Study"], width: float, height: float) -> Figure:
    figure = Picture(figsize=(width, height), layout="constrained")
    figure.suptitle(f"{_title(studies)}, with 95% intervals", size=11, wrap=True)
    return figure


def _title(studies: Collection["Study"]) -> str:
    first, cut = next(iter(studies)), sum(each.unfinished for each in studies)
    note = f" ({cut:,} unfinished in all)" if cut else ""
    return _text(f"{first.name}: {first.games:,} games by {first.bot}{note}")


def _even_share(study: "Study | None") -> float:
    """Return the win rate of each seat if all won equally often, or 0 where that has no meaning."""
    if study is None or study.payoff != "win":
        return 0.0
    rates = [each.value for each in study.rates]
    won = 1 - study.no_winner.value - study.unfinished / study.games
    are_allies = np.isclose(min(rates), won)  # No seat has won without all the others.
    return 0.0 if are_allies else float(np.mean(rates))


def _label_gains(axes: Axes, across: str, study: "Study") -> None:
    axes.set(xlabel=across, ylabel=GAINS[study.payoff])
    if study.payoff == "win":
        axes.set_ylim(bottom=0)
        axes.yaxis.set_major_formatter(PercentFormatter(1))


def _with_errors(estimates: Collection[Estimate]) -> tuple[list[float], list[list[float]]]:
    errors = [[abs(each[end] - each.value) for each in estimates] for end in (1, 2)]
    return [each.value for each in estimates], errors


def _ticks(values: Sequence[Hashable]) -> tuple[range, list[str]]:
    places = range(0, len(values), (len(values) - 1) // MOST_LABELS + 1)
    return places, [_text(str(values[place])[:24]) for place in places]


def _text(text: str) -> str:
    """Escape a user's text, so that matplotlib does not read it as a formula."""
    return printable(text).replace("$", r"\$")
