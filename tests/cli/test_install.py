"""The project works when installed away from its checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.test_commands import fetch, running

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.trial
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_runs_from_a_clean_install(tmp_path, source):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    pip = [tmp_path / "venv/bin/python", "-m", "pip", "--quiet"]
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
        (package,) = tmp_path.glob("*.whl")
    subprocess.run([*pip, "install", package], check=True)
    arguments = ("demo", "--no-browser", "--data", tmp_path / "data")
    with running(*arguments, program=tmp_path / "venv/bin/companion", cwd=tmp_path) as url:
        assert fetch(f"{url}api/view")["match"]["stage"] == "Deployment"
        for file in (ROOT / "web/static").rglob("*.js"):
            assert fetch(f"{url}static/{file.relative_to(ROOT / 'web/static')}") == file.read_bytes()
