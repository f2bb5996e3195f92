"""A user's measure of one step, as `expected` and `simulate` take it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from math import isfinite
from typing import Generic

from dicegames._core.errors import InvalidArgumentError
from dicegames._core.messages import show
from dicegames._core.protocols import A, E, S
from dicegames._engine.solving.graph import Amounts
from dicegames._engine.solving.outcomes import Step


class Measure(Generic[S, A, E]):
    """A user's measure, checked. A bare number becomes a mapping too, under the name ``None``."""

    def __init__(self, measure: Callable[[Step[S, A, E]], object]) -> None:
        self.measure = measure
        self.gives_mappings: bool | None = None

    def __call__(self, step: Step[S, A, E]) -> Amounts:
        given = self.measure(step)
        if self.gives_mappings is None:
            self.gives_mappings = isinstance(given, Mapping)
        amounts = given if self.gives_mappings else {None: given}
        with suppress(TypeError, OverflowError):  # isfinite raises these for what is not a float.
            if isinstance(amounts, Mapping) and all(map(isfinite, amounts.values())):
                return {name: float(amount) for name, amount in amounts.items()}
        raise InvalidArgumentError(
            "measure must give a finite number or a bool for every step, or else a mapping to "
            f"those for every step, not {show(given)}. Where nothing counts, give 0 or {{}}."
        )
