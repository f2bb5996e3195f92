"""Tests for any game or bot: checks of the contract, Hypothesis strategies, and proofs.

This module needs Hypothesis: ``pip install 'dicegames[testing]'``.
"""

try:
    import hypothesis as _hypothesis  # noqa: F401
except ImportError as error:
    raise ImportError(
        "dicegames.testing needs hypothesis. Install it with: pip install 'dicegames[testing]'"
    ) from error

from dicegames.testing._bot import check_bot
from dicegames.testing._check import check_game
from dicegames.testing._prove import prove
from dicegames.testing._strategies import records, rules, states, steps

__all__ = ["check_bot", "check_game", "prove", "records", "rules", "states", "steps"]
