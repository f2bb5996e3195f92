import sys

import pytest


def skip_without_open_spiel():
    """Skip only on a Python for which OpenSpiel has no wheel. Elsewhere it must be installed."""
    if sys.version_info >= (3, 15):
        pytest.importorskip("pyspiel")
