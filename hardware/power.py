"""Shuts the Pi down, so that its plug can be pulled without harm to the card."""

import os
import subprocess

PATIENCE = 10.0  # seconds


class PowerError(Exception):
    """The computer stays on. The message is a sentence that names the cause."""


def can_power_off() -> bool:
    """True only under the installed service, whose unit sets this variable and whose user polkit lets shut down."""
    return os.environ.get("TABLE_COMPANION_POWER_OFF") == "1"


def power_off() -> None:
    """Ask for a shutdown, and return once it has begun: SIGTERM follows. Raises PowerError."""
    if not can_power_off():
        raise PowerError("Only the installed service may shut this computer down.")
    command = ["systemctl", "--no-ask-password", "poweroff"]
    try:
        asked = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=PATIENCE)
    except OSError as error:
        raise PowerError(f"The Pi cannot be shut down: systemctl does not run ({error.strerror}).") from error
    except subprocess.TimeoutExpired as error:
        raise PowerError("The Pi did not answer the request to shut down.") from error
    # A negative status is a signal: the shutdown got to systemctl before it could exit.
    if asked.returncode > 0:
        cause = asked.stderr.strip().partition("\n")[0].rstrip(".") or f"status {asked.returncode}"
        raise PowerError(f"The Pi refused to shut down ({cause}). Running the installer again restores the permission.")
