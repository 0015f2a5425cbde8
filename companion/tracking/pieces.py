"""Which piece stands where: turns markers that come and go into states and events."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from calibration.adjustment import Adjustment
from calibration.arrays import Floats, Picture
from calibration.grid import square_at
from calibration.reading import Reading, looks_lifted
from calibration.survey import copies_warning, lifted_warning
from calibration.table import Table
from calibration.viewpoint import Viewpoint
from companion.tracking.chart import Chart
from companion.tracking.look import Watch
from companion.tracking.sighting import PieceEvent, Pose
from companion.tracking.stand import Stand

_TOLERANCE = 0.025  # the change in a marker's look that calls for a new fit
_SETTLE = 0.15  # seconds for which a piece must be still and free of hands
_GONE = 0.75  # seconds for which a piece's place must be bare, and the hand out of view
_MISSED = 0.2  # seconds after which a piece that has not turned up may be under a projector's light
_PERCHED = 3.0  # seconds after which a piece that stays in the air with no hand is taken to be standing on something


@dataclass(eq=False)
class _Piece:
    pose: Pose
    stand: Stand
    seen_at: float  # when its marker was last in its place
    accounted_at: float  # when it was last known to be hidden, in a hand, or in its place
    in_glare: bool = False  # whether it has left its place, and light may be hiding it at another


@dataclass(eq=False)
class _Arrival:
    """A marker found somewhere new. A spare is one that was seen while its twin stood in its place."""

    stand: Stand
    free_since: float
    lifted: bool
    spare: bool = False


class Pieces:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._pieces: dict[int, _Piece] = {}
        self._arrivals: list[_Arrival] = []
        self.warnings: list[str] = []

    @property
    def poses(self) -> dict[int, Pose]:
        return {marker: piece.pose for marker, piece in self._pieces.items()}

    @property
    def visible(self) -> list[Stand]:
        return [stand for stand in self._stands() if stand.visible]

    @property
    def known_places(self) -> list[Floats]:
        return [stand.reading.marker for stand in self.visible]

    @property
    def settled(self) -> bool:
        """Whether every piece is in its place or hidden, so that no event is on its way."""
        return all(arrival.spare for arrival in self._arrivals) and all(
            piece.stand.visible or piece.pose.state == "unseen" for piece in self._pieces.values()
        )

    @property
    def lost_in_glare(self) -> bool:
        return any(piece.in_glare for piece in self._pieces.values())

    def agree_with(self, grey: Picture) -> bool:
        """Whether enough markers are where they were to show that the camera has not moved."""
        return sum(stand.watch.unchanged(grey) for stand in self._stands()) >= 2

    def aim(self, viewpoint: Viewpoint, chart: Chart) -> None:
        for stand in self._stands():
            stand.aim(viewpoint, chart)

    def check(self, grey: Picture, chart: Chart, now: float) -> None:
        for stand in self._stands():
            stand.check(grey, chart, now)
        self._arrivals = [
            each for each in self._arrivals if each.stand.visible or (each.spare and each.stand.touched(chart))
        ]

    def remeasure(self, grey: Picture, chart: Chart, adjustment: Adjustment, readings: list[Reading]) -> None:
        """Take better readings of pieces that have not moved, without an event."""
        for reading in readings:
            piece = self._pieces.get(reading.id)
            if piece and math.dist(reading.marker, piece.stand.reading.marker) < piece.stand.mount.marker_size:
                piece.stand = Stand(grey, chart, adjustment, piece.stand.mount, reading, piece.stand.watch.tolerance)
                piece.pose = self._pose(reading, piece.pose)

    def notice(self, grey: Picture, chart: Chart, adjustment: Adjustment, readings: list[Reading]) -> None:
        """Take in markers that a search has found."""
        for reading in readings:
            piece = self._pieces.get(reading.id)
            others = [*readings, *(each.stand.reading for each in self._pieces.values())]
            lifted = piece.stand.is_below(reading) if piece else looks_lifted(self._table, reading, others)
            if piece and not lifted and piece.stand.is_where(reading, adjustment):
                stand, height = piece.stand, piece.stand.mount.marker_height
                # With no hand about, the alarm was the camera's noise.
                tolerance = stand.watch.tolerance if chart.has_hands else stand.watch.looser
                stand.watch = Watch(grey, adjustment.viewpoint, reading.fit.corners, height, tolerance)
                stand.visible = True
                continue
            tolerance = piece.stand.watch.tolerance if piece else _TOLERANCE
            stand = Stand(grey, chart, adjustment, self._table.pieces[reading.id], reading, tolerance)
            self._arrivals.append(_Arrival(stand, stand.still_since(chart), lifted))

    def decide(self, grey: Picture, chart: Chart, now: float) -> list[PieceEvent]:
        self.warnings = []
        arrivals: dict[int, list[_Arrival]] = {}
        for arrival in self._arrivals:
            arrival.free_since = now if arrival.stand.touched(chart) else arrival.free_since
            arrivals.setdefault(arrival.stand.reading.id, []).append(arrival)
        events = [event for marker, found in sorted(arrivals.items()) if (event := self._admit(marker, found, now))]
        for marker, piece in list(self._pieces.items()):
            found = [each for each in arrivals.get(marker, []) if each in self._arrivals]
            state = self._state(piece, found, grey, chart, now)
            if state is None:
                events.append(PieceEvent("removed", marker, self._pieces.pop(marker).pose))
                continue
            piece.in_glare = state == "in glare"
            if (shown := "unseen" if state == "in glare" else state) != piece.pose.state:
                piece.pose = replace(piece.pose, state=shown)
        return events

    def _stands(self) -> Iterator[Stand]:
        yield from (piece.stand for piece in self._pieces.values())
        yield from (arrival.stand for arrival in self._arrivals)

    def _admit(self, marker: int, found: list[_Arrival], now: float) -> PieceEvent | None:
        """Accept the one place where a marker has come to rest, if there is just one."""
        piece = self._pieces.get(marker)
        if piece and piece.stand.visible:
            for arrival in found:
                if math.dist(arrival.stand.reading.marker, piece.stand.reading.marker) < piece.stand.mount.marker_size:
                    self._arrivals.remove(arrival)  # a passing misreading of the piece itself
                else:
                    arrival.spare = True
        found = [each for each in found if each in self._arrivals]
        if len(found) > 1 or (piece and any(each.spare for each in found)):
            self.warnings.append(copies_warning(marker))
        contenders = [each for each in found if not (piece and each.spare)]
        if len(contenders) != 1 or now - contenders[0].free_since < _SETTLE:
            return None
        (arrival,) = contenders
        if arrival.lifted:
            self.warnings += [lifted_warning(marker)] if now - arrival.free_since > _PERCHED else []
            return None
        self._arrivals.remove(arrival)
        pose = self._pose(arrival.stand.reading, piece.pose if piece else None)
        self._pieces[marker] = _Piece(pose, arrival.stand, now, now)
        return PieceEvent("moved" if piece else "appeared", marker, pose)

    def _state(
        self, piece: _Piece, found: list[_Arrival], grey: Picture, chart: Chart, now: float
    ) -> Literal["resting", "handled", "unseen", "in glare"] | None:
        """None once the piece has left the table."""
        stand = piece.stand
        accounted_at, piece.accounted_at = piece.accounted_at, now
        if stand.visible:
            piece.seen_at = now
            return "handled" if stand.touched(chart) and not stand.miniature_is_there(grey) else "resting"
        if stand.touched(chart):
            return "handled"
        if elsewhere := [each for each in found if not each.spare]:
            return "handled" if any(now - each.free_since <= _PERCHED for each in elsewhere) else "unseen"
        if chart.awaits_search(stand.marker_on_chart) and now - piece.seen_at < _PERCHED:
            return "in glare" if piece.in_glare else piece.pose.state
        if stand.is_hidden(grey, chart, self._stands()):
            return "unseen"
        if not chart.hand_has_moved_since(piece.seen_at):
            piece.accounted_at = accounted_at
        if now - piece.accounted_at > _MISSED and chart.search_under_light():
            return "in glare"
        return "handled" if now - piece.accounted_at < _GONE else None

    def _pose(self, reading: Reading, before: Pose | None) -> Pose:
        x, y, doubt = reading.x, reading.y, reading.error
        square = square_at(self._table, x, y)
        # On a line, a piece stays in the square that it was in.
        if before and before.square in {
            square_at(self._table, x + i, y + j) for i in (-doubt, doubt) for j in (-doubt, doubt)
        }:
            square = before.square
        return Pose(x, y, reading.heading, doubt, square=square)
