"""The real picamera2 on libcamera's virtual camera. RIG_ROOT is a root made by ../shared/virtual-camera/setup.sh."""

import json
import math
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import cv2
import pytest
from packaging.requirements import Requirement

pytestmark = pytest.mark.rig

PROJECT = Path(__file__).resolve().parents[2]
PYTHON = "3.13"


def dependencies():
    """The project's, for the rig's Python. pip would judge their markers by the Python that runs it."""
    for line in tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["dependencies"]:
        marker = Requirement(line).marker
        if marker is None or marker.evaluate({"python_version": PYTHON}):
            yield line.partition(";")[0]


def install(target, *requirements):
    """Wheels for the rig's Python, which has no pip of its own."""
    options = ["--quiet", "--upgrade", "--only-binary", ":all:", "--python-version", PYTHON, "--target", target]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, *requirements], check=True)


@pytest.fixture(scope="module")
def still(shared):
    return shared / "scenes/stills/standard"


@pytest.fixture(scope="module")
def root(still):
    root = Path(os.environ.get("RIG_ROOT", "unset")).absolute()
    if not (root / "rig/virtcam.py").is_file():
        pytest.fail("Set RIG_ROOT to a folder made by ../shared/virtual-camera/setup.sh.")
    for folder in ("project", "rig/frames"):
        shutil.rmtree(root / folder, ignore_errors=True)
        (root / folder).mkdir()
    for package in ("calibration", "companion", "hardware"):
        shutil.copytree(PROJECT / package, root / "project" / package, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(Path(__file__).with_name("on_the_rig.py"), root / "project")
    shutil.copy(still / "table.toml", root / "project")
    shutil.copy(still / "frame.jpg", root / "rig/frames/0.jpg")
    install(root / "dependencies", *dependencies())
    return root


@pytest.fixture(scope="module", params=["0.3.31", "0.3.38"])
def run(root, request):
    picamera2 = f"picamera2-{request.param}"
    install(root / picamera2, "--no-deps", f"picamera2=={request.param}")

    def run(trial):
        settings = [f"PYTHONPATH=/rig:/{picamera2}:/dependencies", "LIBCAMERA_LOG_LEVELS=*:FATAL"]
        command = ["chroot", root, "/usr/bin/env", *settings, "/usr/bin/python3", "/project/on_the_rig.py", trial]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=120).stdout)

    return run


def test_ships_are_found_through_picamera2(run, still):
    seen, truth = run("track"), json.loads((still / "truth.json").read_text())["pieces"]
    assert set(seen["pieces"]) == {str(ship["id"]) for ship in truth}
    for ship in truth:
        x, y, heading = seen["pieces"][str(ship["id"])]
        assert math.dist((x, y), (ship["x"], ship["y"])) < 0.05
        assert abs((heading - ship["heading"] + 180) % 360 - 180) < 2
    assert min(seen["ages"]) >= 0
    picture, (rows, columns, _) = cv2.imread(str(still / "frame.jpg")), seen["colour"]
    assert columns / rows == pytest.approx(16 / 9)
    assert seen["wood"] == pytest.approx(cv2.resize(picture, (columns, rows))[:, :40].mean(axis=(0, 1)), abs=15)


def test_a_stalled_camera_is_reported_and_recovers(run):
    seen = run("stall")
    assert seen["listed"][0] == "pi"
    assert "busy" in seen["second"]
    assert "stalled" in seen["stalled"]
    assert seen["recovered"] == [1296, 2304]
