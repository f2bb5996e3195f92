import os

import pytest
from hypothesis import HealthCheck, settings

from dicegames._engine.solving import audit

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "deep", settings.get_profile("seeded"), derandomize=False, max_examples=2000
)
settings.load_profile("seeded")
os.environ.pop("FORCE_COLOR", None)  # The tests compare the commands' output as plain text.


@pytest.fixture(autouse=True)
def short_audit(request, monkeypatch):
    """Keep the hundreds of solves in the tests quick, and independent of the machine's speed."""
    monkeypatch.setattr(audit, "SECONDS", float("inf"))
    if "full_audit" not in request.fixturenames:
        monkeypatch.setattr(audit, "STEPS", 300)


@pytest.fixture
def full_audit():
    """Ask for the audit that users get."""
