from pathlib import Path

import pytest
from hypothesis import settings

from tests.browser import browser, visit, window  # noqa: F401 (fixtures)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real data beside the checkout. Where it exists, a file that it lacks is a failure."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the folder ../shared")
    return folder
