"""The camera: the zoom and the part of a puzzle that is on the stage."""

import math
from typing import NamedTuple

from .box import Box, Point, between, clamp

_EASING_SECONDS = 0.11


class Shot(NamedTuple):
    centre: Point  # in the puzzle's own coordinates
    zoom: float  # the page's units for each of the puzzle's


class Camera:
    """The camera. It rests at the shot that the view proposes, until the user zooms or pans."""

    def __init__(self) -> None:
        self.frame = Box(0, 0, 1, 1)
        self.shot = self._target = Shot((0, 0), 1)
        self.following = False
        self.eases = False  # a still picture goes straight to its shot
        self._chosen: Shot | None = None
        self._bounds = self.frame
        self._zooms = 1.0, 1.0

    @property
    def moving(self) -> bool:
        return self.shot != self._target

    @property
    def is_users(self) -> bool:
        """Whether the user has zoomed or panned, or has asked to follow the search."""
        return self._chosen is not None or self.following

    @property
    def shows_everything(self) -> bool:
        zoom, bounds = self.shot.zoom, self._bounds
        return bounds.w * zoom <= self.frame.w + 1 and bounds.h * zoom <= self.frame.h + 1

    def aim(self, frame: Box, bounds: Box, rest: Shot, zooms: tuple[float, float], at_once: bool) -> None:
        """Aim the camera.

        `bounds` hold the whole puzzle, and `zooms` are the least and the most that make sense.
        """
        at_once = at_once or frame != self.frame or not self.eases
        self.frame, self._bounds, self._zooms = frame, bounds, zooms
        self._target = self._chosen or rest
        if at_once:
            self.shot = self._target

    def follow(self, focus: Point, legible: float) -> None:
        zoom = self._chosen.zoom if self._chosen else max(self._target.zoom, legible)
        self._target = self.inside(Shot(focus, zoom), self.frame, self._bounds)

    @staticmethod
    def inside(shot: Shot, frame: Box, bounds: Box) -> Shot:
        """Return the nearest shot that shows no more empty stage than it must."""
        across, down = max(0, bounds.w - frame.w / shot.zoom) / 2, max(0, bounds.h - frame.h / shot.zoom) / 2
        x = clamp(shot.centre[0], bounds.cx - across, bounds.cx + across)
        return Shot((x, clamp(shot.centre[1], bounds.cy - down, bounds.cy + down)), shot.zoom)

    def tick(self, seconds: float) -> None:
        share = 1 - math.exp(-seconds / _EASING_SECONDS)
        (centre, zoom), target = self.shot, self._target
        if math.dist(centre, target.centre) * zoom < 0.5 and abs(zoom / target.zoom - 1) < 0.003:
            self.shot = target
        else:
            self.shot = Shot(between(centre, target.centre, share), zoom * (target.zoom / zoom) ** share)

    def fit(self) -> None:
        self._chosen, self.following = None, False

    def hold(self) -> None:
        self._chosen = self.shot

    def within(self, origin: Point, unit: float) -> "Camera":
        """Return a camera that shows the same, in coordinates with that origin and unit."""
        camera, ((x, y), zoom) = Camera(), self.shot
        camera.frame = self.frame
        camera.shot = Shot(((x - origin[0]) / unit, (y - origin[1]) / unit), zoom * unit)
        return camera

    def zoom_by(self, factor: float, at: Point | None = None) -> None:
        at = at or self.frame.centre
        zoom = clamp(self.shot.zoom * factor, *self._zooms)
        self._choose(between(self.to_world(at), self.shot.centre, self.shot.zoom / zoom), zoom)

    def pan(self, across: float, down: float) -> None:
        self.following = False
        (x, y), zoom = self.shot
        self._choose((x - across / zoom, y - down / zoom), zoom)

    def _choose(self, centre: Point, zoom: float) -> None:
        reach = self._bounds.inset(-self.frame.w / zoom / 3, -self.frame.h / zoom / 3)
        centre = clamp(centre[0], reach.x, reach.right), clamp(centre[1], reach.y, reach.bottom)
        self.shot = self._target = self._chosen = Shot(centre, zoom)

    def to_page(self, point: Point) -> Point:
        (x, y), zoom = self.shot
        return self.frame.cx + (point[0] - x) * zoom, self.frame.cy + (point[1] - y) * zoom

    def to_world(self, point: Point) -> Point:
        (x, y), zoom = self.shot
        return x + (point[0] - self.frame.cx) / zoom, y + (point[1] - self.frame.cy) / zoom
