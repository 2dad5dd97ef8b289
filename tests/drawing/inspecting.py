"""A recording canvas that tells what was drawn where."""

from visualizer.drawing.box import Box, Point
from visualizer.drawing.recording_canvas import (
    Circle,
    Image,
    Polygon,
    Polyline,
    RecordingCanvas,
    Rectangle,
    Simple,
    Text,
    flattened,
)
from visualizer.drawing.theme import Colour


def bounds(shape: Simple) -> Box:
    """Return the box that it lies in, with its border."""
    if isinstance(shape, Text | Image):
        return shape.box
    if isinstance(shape, Rectangle):
        outline = shape.box
    elif isinstance(shape, Circle):
        outline = Box.around(shape.centre, 2 * shape.radius, 2 * shape.radius)
    else:
        outline = Box.enclosing(shape.points if isinstance(shape, Polyline) else shape.corners)
    return outline.inset(-shape.thickness / 2)


class InspectedCanvas(RecordingCanvas):
    def texts(self, within: Box | None = None) -> list[Text]:
        """Return every text that was drawn, or those whose middle is in that box."""
        texts = (shape for shape in flattened(self.shapes) if isinstance(shape, Text))
        return [text for text in texts if within is None or within.holds(text.box.centre)]

    def fills_at(self, point: Point) -> list[Colour]:
        """Return the colours of the filled shapes whose bounds hold that point, from the bottom one up."""
        filled = (
            shape for shape in flattened(self.shapes) if isinstance(shape, Rectangle | Circle | Polygon)
        )
        return [shape.fill for shape in filled if shape.fill and bounds(shape).holds(point)]
