"""The result of one check."""

from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    OK = "ok"
    SKIPPED = "skipped"
    WARNING = "warning"
    FAILED = "failed"


@dataclass(frozen=True)
class Finding:
    """`found` says what is so, and `advice` what to do about it."""

    name: str
    status: Status
    found: str
    advice: str | None = None


REINSTALL = "Run `sudo ./install.sh` again, or `pip install .` in a new venv."


def held_by_the_service(name: str, what: str) -> Finding:
    return Finding(
        name,
        Status.SKIPPED,
        f"The running service holds {what}, and its page names any fault.",
        "To test here: sudo systemctl stop table-companion\nAfterwards: sudo systemctl start table-companion",
    )
