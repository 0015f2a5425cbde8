"""What every refusal must keep within, and what it must look like."""

import json
import re
import resource
import signal
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main

_STATUS = Path("/proc/self/status")
_LONGEST_REFUSAL = 1500  # characters


@contextmanager
def capped(seconds=5, megabytes=256):
    """Seconds of CPU, so that a busy machine cannot fail it; and on Linux, memory beyond what is held already."""
    limits = resource.getrlimit(resource.RLIMIT_DATA)
    handler = signal.signal(signal.SIGPROF, lambda *_: pytest.fail(f"That took over {seconds} s of CPU."))
    if _STATUS.exists():
        held = 1024 * int(re.search(r"VmData:\s*(\d+)", _STATUS.read_text())[1])
        resource.setrlimit(resource.RLIMIT_DATA, (held + megabytes * 2**20, limits[1]))
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        resource.setrlimit(resource.RLIMIT_DATA, limits)
        signal.signal(signal.SIGPROF, handler)


def ask(client, method, path, body=None, **more):
    """The status, and any JSON. A body that is not bytes is sent as Python writes it, NaN and all."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body)
    with capped(), client.open(path, method=method, data=data, **more) as answer:
        content = json.loads(answer.data, parse_constant=_not_json) if answer.is_json else None
    assert answer.status_code < 500, content
    if answer.status_code >= 400:
        assert 10 < len(content["error"]) < _LONGEST_REFUSAL, content["error"][:200]
    return answer.status_code, content


def run(*arguments, **caps):
    """A command either works, or gives one message and nothing on standard output."""
    with capped(**caps):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    if result.exit_code:
        assert (result.exit_code in (1, 2), result.stdout, result.stderr.count("Error: ")) == (True, "", 1)
    elif "--json" in arguments:
        json.loads(result.stdout, parse_constant=_not_json)
    return result


def _not_json(word):
    pytest.fail(f"{word} is not JSON, so no page could read the answer.")
