from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def cases():
    """The folder of small made-up inputs."""
    return Path(__file__).parent / "cases"
