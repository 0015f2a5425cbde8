"""Draws the simulated table in another process, as the drawing takes more memory than the service does."""

import multiprocessing
from types import SimpleNamespace

import numpy as np

from companion.simulator.render import Renderer


class Studio:
    """Stands in for a `Renderer`. Each picture is a fresh array, as a camera's would be."""

    def __init__(self, table):
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        width, height = table.lens.image_size
        self._shape, self._film = (height, width, 3), context.RawArray("B", height * width * 3)
        context.Process(target=_draw, args=(table, theirs, self._film), daemon=True).start()

    def draw(self, scene):
        self._pipe.send((scene.snapshot(), scene.papers, scene.slabs))
        self._pipe.recv()
        return np.frombuffer(self._film, np.uint8).reshape(self._shape).copy()


def _draw(table, pipe, film):
    renderer = Renderer(table)
    while True:
        standing, papers, slabs = pipe.recv()
        scene = SimpleNamespace(snapshot=lambda standing=standing: standing, papers=papers, slabs=slabs)
        np.frombuffer(film, np.uint8)[:] = renderer.draw(scene).ravel()
        pipe.send(None)
