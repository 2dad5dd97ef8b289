"""Sheets of A4 that are filled from the top, and run on to a new page when one is full."""

from visualizer.drawing.box import Box
from visualizer.drawing.canvas import LEADING, RIGHT
from visualizer.drawing.fonts import Style
from visualizer.drawing.theme import Theme
from visualizer.i18n import tr

from ..vector.canvas import PdfPage, VectorCanvas

A4 = 793.7, 1122.52
BODY = Box(0, 0, *A4).inset(57, 50)
RULE = 0.8  # the thickness of a ruled line


class Paper:
    def __init__(self, theme: Theme, heading: str, bookmark: str) -> None:
        """`heading` is at the top right of every page."""
        self._theme = theme
        self._heading = heading
        self._bookmark = bookmark
        self._canvases: list[VectorCanvas] = []
        self._rest = BODY
        self.new_page()

    @property
    def canvas(self) -> VectorCanvas:
        """That of the last page."""
        return self._canvases[-1]

    @property
    def room(self) -> float:
        """The height that is left on the last page."""
        return self._rest.h

    def pages(self) -> list[PdfPage]:
        first, *others = self._canvases
        return [first.page(self._bookmark), *(canvas.page() for canvas in others)]

    def new_page(self) -> None:
        canvas, theme = VectorCanvas(self._theme, A4), self._theme
        canvas.clear()
        self._canvases.append(canvas)
        head, self._rest = BODY.cut_top(22, 10)
        canvas.text(tr("Breadth-first search"), (head.x, head.y + 8), 13, theme.muted)
        canvas.text(self._heading, (head.right, head.y + 8), 13, theme.accent_ink, "bold", RIGHT)
        canvas.line([(head.x, head.bottom), (head.right, head.bottom)], theme.ink, 1.2)

    def take(self, height: float, gap: float = 0) -> Box:
        """The next strip of the page, or of a new one if it does not fit."""
        if height > self.room:
            self.new_page()
        strip, self._rest = self._rest.cut_top(height, gap)
        return strip

    def skip(self, height: float) -> None:
        self._rest = self._rest.cut_top(height)[1]

    def write(self, text: str, size: float = 13.5, style: Style = "regular") -> None:
        for line in self.canvas.lines(text, size, BODY.w, style):
            strip = self.take(size * LEADING)
            self.canvas.text(line, (strip.x, strip.cy), size, style=style)
        self.skip(4)

    def blank(self, box: Box, label: str) -> None:
        """A label with a line to write on."""
        taken = self.canvas.text(label, (box.x, box.bottom - 6), 14)
        self.canvas.line([(box.x + taken + 10, box.bottom), (box.right, box.bottom)], self._theme.edge, RULE)
