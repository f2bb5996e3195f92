"""The limits on one call's work, and the reports of its progress.

`LimitError` is raised as soon as it is clear that a limit will be passed, so that the caller does
not wait for a result that cannot come.
"""

import sys
from collections.abc import Callable
from math import log
from typing import SupportsIndex

from dicegames._core.errors import InvalidArgumentError, LimitError
from dicegames._core.fields import check_int
from dicegames._core.messages import show
from dicegames._engine.arguments import takes
from dicegames._engine.odometer import CUT_WAYS, Odometer

MAX_STATES = 200_000
STEPS_PER_STATE = 10  # Calls of step, for each state that the caller allows.
MERGED_STEPS_PER_STATE = 25  # Merging leaves fewer states, but as many steps from each.
WORK_PER_STATE = 1_000  # Visits to an edge in sweeps, for each state that the caller allows.
TOLERANCE = 1e-13  # Sweeps end when the bound on their error is below this. See sweeps.py.

# The remaining work is predicted from the rate so far. Early rates are not reliable, so the
# prediction starts only after this share of the allowed work, or this many sweeps.
SHARE_OF_STEPS_TO_FORESEE = 1 / 20
SHARE_OF_WORK_TO_FORESEE = 1 / 50
SWEEPS_TO_FORESEE = 50
SAFETY_FACTOR = 3

MOST_CUT = 1e-10  # The most that a sequence of rolls which is cut off may add to a mean.
STATES_PER_REPORT = 1_000

Progress = Callable[[int, int], object]


def check_progress(progress: object) -> None:
    """Check the ``progress`` argument of any long call."""
    if progress is not None and not takes(progress, 2):
        raise InvalidArgumentError(
            f"progress must be a function of (done, total) or None, not {show(progress)}. "
            "For a tqdm bar, pass: lambda done, total: bar.update(done - bar.n)"
        )


class Effort:
    """Counts the work of a call that goes over all the states, ``passes`` times."""

    def __init__(
        self,
        max_states: SupportsIndex = MAX_STATES,
        progress: Progress | None = None,
        passes: int = 1,
    ) -> None:
        check_progress(progress)
        self.max_states = min(check_int("max_states", max_states, 1), sys.maxsize)
        self.allowance = max(self.max_states, MAX_STATES)
        self.work_left = WORK_PER_STATE * self.allowance
        self.steps_to_foresee = STEPS_PER_STATE * self.allowance * SHARE_OF_STEPS_TO_FORESEE
        self.progress, self.passes = progress, passes
        self.has_cut = False  # Whether a sequence of rolls was cut off.
        self.restart()

    def restart(self) -> None:
        """Begin to count the states of a walk."""
        self.found = self.foreseen = self.done = self.reported = 0

    def advance(self, states: int = 1) -> None:
        """Count states as done in the present pass."""
        self.done += states
        total = self.passes * self.found
        if self.progress and (self.done >= self.reported + STATES_PER_REPORT or self.done == total):
            self.reported = self.done
            self.progress(self.done, total)

    def excess(self, steps: int, merged: bool) -> str | None:
        """Return the limit that listing the states passes, as part of a message, or ``None``."""
        if self.found > self.max_states:
            return f"has more than max_states={self.max_states:,} states"
        if self.foreseen > self.allowance:
            return f"would have more than max_states={self.max_states:,} states"
        max_steps = (MERGED_STEPS_PER_STATE if merged else STEPS_PER_STATE) * self.allowance
        # The states that wait will take about as many steps each as those that are done.
        all_steps = steps * self.found / (self.done + 1)
        if steps > self.steps_to_foresee and all_steps > max_steps:
            return f"would take more than {max_steps:,} steps to list"
        return None

    def chance_of(self, dice: Odometer) -> float:
        """Return the chance of a sequence of rolls, and note whether it was cut off."""
        if (chance := dice.chance()) * CUT_WAYS < 1:
            self.has_cut = True
        return chance

    def check_cut(self, largest: float) -> None:
        """Raise if rolls were cut off, and the largest amount is so large that this may matter."""
        if self.has_cut and largest / CUT_WAYS > MOST_CUT:
            raise LimitError(
                f"The rolls have no bound, and a rare game is worth {largest:.3g}. So the longest "
                "sequences, which are cut off, may change the mean. Give the rolls a bound."
            )

    def pay_for_sweep(self, states: int, cost: int, sweep: int, was: float, left: float) -> None:
        """Count the work of a sweep, and raise if the cycle cannot converge within the limit.

        Sweep number ``sweep`` has lowered the bound on the error from ``was`` to ``left``.
        """
        self.work_left -= cost
        steady = sweep > max(SWEEPS_TO_FORESEE, self.work_left * SHARE_OF_WORK_TO_FORESEE / cost)
        affordable = SAFETY_FACTOR * self.work_left / cost
        if self.work_left < 0 or (steady and affordable * log(left / was) > log(TOLERANCE / left)):
            raise LimitError(
                f"A cycle of {states:,} states does not settle: the game lasts too long. "
                "Use simulate for an estimate. A larger max_states allows more work too."
            )
