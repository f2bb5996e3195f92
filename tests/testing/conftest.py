import pytest

from dicegames.testing import _check


@pytest.fixture
def short_search(monkeypatch):
    """Make a check_game that finds nothing give up after a tenth of its steps."""
    monkeypatch.setattr(_check, "STEPS", _check.STEPS // 10)
