import pytest

from tests.referee.sitting import Sitting


@pytest.fixture
def empty(tmp_path):
    sitting = Sitting(tmp_path)
    yield sitting
    sitting.log.close()


@pytest.fixture
def table(empty):
    """Red to move. Red 11 and Blue 21 are 8 in apart, and the others are out of range."""
    empty.begin({11: (14, 12), 12: (4, 4), 21: (22, 12), 22: (32, 20)})
    return empty
