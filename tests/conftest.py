"""What every test shares: seeded, quick Hypothesis runs and the folder of real data."""

import pytest
from hypothesis import HealthCheck, settings

from tests.data import DATA

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    if not DATA.is_dir():
        pytest.skip("the real corpora and vectors are absent: set VSEM_DATA to their folder")
    return DATA
