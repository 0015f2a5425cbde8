from contextlib import ExitStack

import pytest

from tests.setup.visit import Visit


@pytest.fixture
def visit(tmp_path):
    """Set-up, opened on an empty data folder over the crooked table."""
    with ExitStack() as stack:
        yield Visit(stack, tmp_path)
