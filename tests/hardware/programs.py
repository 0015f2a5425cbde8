"""Fake programs, on a PATH that holds nothing else, so that no test can reach the real systemctl or nmcli."""

import shutil


class Programs:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self._log = folder / "calls.log"
        self._log.touch()

    def fake(self, name, script=""):
        """A program that notes its arguments, and then runs some lines of sh."""
        path = self.folder / name
        path.unlink(missing_ok=True)  # never write through a link to a real program
        path.write_text(f"#!/bin/sh\nprintf '%s\\n' \"{name} $*\" >> '{self._log}'\n{script}\n")
        path.chmod(0o755)
        return path

    def allow(self, *names):
        for name in names:
            (self.folder / name).symlink_to(shutil.which(name))

    def calls(self):
        """Those made since the last look."""
        lines = self._log.read_text().splitlines()
        self._log.write_text("")
        return lines
