"""Runs inside the virtual camera's root. Takes the name of a trial, and prints what happened as JSON."""

import json
import sys
import time
from contextlib import closing
from importlib import import_module
from pathlib import Path

from calibration import load_table
from companion import Tracker
from hardware import CameraError, list_cameras, open_camera


def track():
    table = load_table(Path("/project/table.toml"))
    tracker, ages = Tracker(table), []
    with closing(open_camera("pi", table.lens.image_size)) as camera:
        for _ in range(30):
            frame = camera.read()
            ages.append(time.monotonic() - frame.seconds)
            sighting = tracker.update(frame.grey, frame.seconds)
    return {
        "pieces": {id: [pose.x, pose.y, pose.heading] for id, pose in sighting.pieces.items()},
        "ages": ages,
        "colour": frame.colour().shape,
        "wood": frame.colour()[:, :40].mean(axis=(0, 1)).tolist(),
    }


def complaint(action):
    try:
        action()
    except CameraError as error:
        return str(error)
    return None


def stall():
    with closing(open_camera("pi")) as camera:
        second = complaint(lambda: open_camera("pi"))
        listed = [choice.source for choice in list_cameras()]
        camera.read()
        # With every buffer held no frame can arrive, as with a loose cable.
        held = [camera._camera.capture_request(wait=2.0) for _ in range(4)]
        stalled = complaint(camera.read)
    del held
    with closing(open_camera("pi")) as camera:
        return {"listed": listed, "second": second, "stalled": stalled, "recovered": camera.read().grey.shape}


if __name__ == "__main__":
    import_module("virtcam")
    print(json.dumps({"track": track, "stall": stall}[sys.argv[1]]()))
