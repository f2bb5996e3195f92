import os

from hypothesis import HealthCheck, settings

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
