"""A camera over the simulated table."""

import time
from typing import Protocol

from companion.simulator.scene import Scene
from hardware import Frame
from hardware.frame import Picture


class Draws(Protocol):
    """A renderer, or a beam in front of one."""

    def draw(self, scene: Scene) -> Picture: ...


class SimulatedCamera:
    """Films a scene, and is the one thing that advances it.

    `read` keeps to real time. Tests call `step`, or pass `paced=False` to make `read` do the same: frames then come
    at once, on a simulated clock that starts at 0 and is shown by `seconds`.
    """

    def __init__(self, scene: Scene, renderer: Draws, *, fps: float = 15.0, paced: bool = True) -> None:
        self._scene, self._renderer, self._interval, self._paced = scene, renderer, 1 / fps, paced
        self.seconds = 0.0

    def read(self) -> Frame:
        if not self._paced:
            return self.step()
        time.sleep(max(0.0, self.seconds + self._interval - time.monotonic()))
        now = time.monotonic()
        # A slow reader slows the hand down, rather than missing that there was one.
        self._scene.advance(min(now - self.seconds, 2 * self._interval))
        self.seconds = now
        return self._expose()

    def step(self) -> Frame:
        """The next frame on the simulated clock, with no waiting."""
        self._scene.advance(self._interval)
        self.seconds += self._interval
        return self._expose()

    def close(self) -> None:
        """There is nothing to let go of, so the same camera may be read again."""

    def _expose(self) -> Frame:
        return Frame.from_colour(self._renderer.draw(self._scene), self.seconds)
