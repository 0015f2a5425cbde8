"""Models that end on top of one another back along their paths. All decide together, so no listing order counts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import shapely

from companion.games.geometry import HAIR, Disc
from companion.games.warfleets.course import Course
from companion.games.warfleets.models import Model

# Inches: the least that a model backs at a time, and so the widest gap that it leaves.
_STEP = 0.01


@dataclass(eq=False)
class Mover:
    """A model on its course, with its base where its centre has `run` to."""

    model: Model
    course: Course
    run: float
    at_edge: bool = False
    disc: Disc = field(init=False)

    def __post_init__(self) -> None:
        self.stop_at(self.run)

    def stop_at(self, run: float) -> None:
        self.run = max(0.0, run)
        self.disc = Disc(self.course.stance(self.run).at, self.model.base / 2)

    @property
    def size(self) -> int:
        return self.model.hull.slots


Neighbours = Mapping[Mover, Sequence[Mover]]


def neighbours(movers: Sequence[Mover]) -> Neighbours:
    """For each, those that it could touch anywhere along their two paths."""
    boxes = []
    for mover in movers:
        (x, y), reach = mover.course.stance(mover.run / 2).at, mover.run / 2 + mover.disc.radius
        boxes.append(shapely.box(x - reach, y - reach, x + reach, y + reach))
    found: dict[Mover, list[Mover]] = {mover: [] for mover in movers}
    for one, other in sorted(shapely.STRtree(boxes).query(boxes).T.tolist()) if boxes else ():
        if one != other:
            found[movers[one]].append(movers[other])
    return found


def overlapping(near: Neighbours) -> list[tuple[Mover, Mover]]:
    """Each pair both ways round. Two that have not moved are left as the players put them."""
    return [
        (one, other)
        for one, others in near.items()
        for other in others
        if (one.run or other.run) and one.disc.gap(other.disc) < -HAIR
    ]


def back_off(near: Neighbours) -> None:
    """The smaller of a pair backs, or both if equal. The larger does if the smaller is where it started."""
    while pairs := overlapping(near):
        waiting = {one for one, other in pairs if one.run and (one.size <= other.size or not other.run)}
        for size in sorted({mover.size for mover in waiting}, reverse=True):
            backing = {mover for mover in waiting if mover.size == size}
            waiting -= backing
            _back_together(backing, near, waiting)


def _back_together(backing: set[Mover], near: Neighbours, later: set[Mover]) -> None:
    """Until each is clear of all but those that will back `later`, or is at its start."""
    while backing:
        steps = {mover: _step(mover, (each for each in near[mover] if each not in later), backing) for mover in backing}
        for mover, step in steps.items():
            mover.stop_at(mover.run - step)
        backing = {mover for mover, step in steps.items() if step and mover.run}


def _step(mover: Mover, others: Iterable[Mover], backing: set[Mover]) -> float:
    """A base cannot come clear in less than the depth of its overlap, or half of it if the other backs too."""
    depths = [-gap / (1 + (other in backing)) for other in others if (gap := mover.disc.gap(other.disc)) < -HAIR]
    return max(_STEP, *depths) if depths else 0.0
