import pytest

from tests.matches.shelves import opened


@pytest.fixture
def log(tmp_path):
    with opened(tmp_path) as log:
        yield log
