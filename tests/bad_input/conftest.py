import logging

import pytest
from hypothesis import HealthCheck, Phase, settings


@pytest.fixture(params=[1, pytest.param(10, marks=pytest.mark.trial)], ids=["quick", "long"])
def tries(request):
    """Hypothesis's settings for this many examples; a trial makes ten times as many."""
    return lambda count: settings(
        max_examples=count * request.param, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
    )


@pytest.fixture(autouse=True)
def no_traceback_is_logged(caplog):
    yield
    logged = [*caplog.get_records("setup"), *caplog.get_records("call")]
    assert [each.getMessage() for each in logged if each.exc_info or each.levelno >= logging.ERROR] == []
