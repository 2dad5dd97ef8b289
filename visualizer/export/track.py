"""One search at one step, as the web page and a series of figures show it."""

from collections.abc import Sequence
from typing import NamedTuple

from visualizer.drawing.backends.pixels import PixelCanvas
from visualizer.drawing.box import Point, clamp
from visualizer.drawing.comparison import Heading
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Theme
from visualizer.drawing.views import AnyView


class ExportedTrack(NamedTuple):
    view: AnyView
    scene: Scene
    heading: Heading | None = None  # in a comparison

    def smallest_stage(self, theme: Theme, widths: Sequence[int], least_radius: float) -> Point:
        """Return the size of the narrowest stage that shows every node with its label, or else the widest."""
        for width in widths:
            size = width, round(width / clamp(self.view.aspect * 0.9, 1, 2))
            canvas = PixelCanvas.blank(size, theme, 1)
            self.view.draw(canvas, canvas.box, self.scene)
            if shows_labels(self.view, least_radius):
                break
        return size


def shows_labels(view: AnyView, least_radius: float) -> bool:
    """Whether the view's last picture held the whole puzzle, with nodes of at least that radius."""
    return view.camera.shows_everything and view.radius >= least_radius and not view.far
