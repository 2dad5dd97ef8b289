"""The solution, played move by move once the search has ended."""

from collections.abc import Sequence

from visualizer.drawing.box import Box, clamp
from visualizer.drawing.canvas import CENTRE, Canvas
from visualizer.i18n import tr
from visualizer.search.events import Node

from .pictures import AnyPicture, Look
from .rules import StateSpace

_SECONDS_A_MOVE = 1.0
_LONGEST_SECONDS = 40
_SHARE_IN_MOTION = 0.45  # of each move's time. For the rest, the state stands still to be read
_LARGEST_ZOOM = 3.6


class Replay:
    def __init__(self, puzzle: StateSpace, path: Sequence[Node], is_animated: bool) -> None:
        """A still picture shows the last move."""
        self.puzzle = puzzle
        self.path = path
        self._clock = 0.0 if is_animated else float(len(path))  # in moves

    @property
    def is_playing(self) -> bool:
        return self._clock < len(self.path)

    @property
    def moves_made(self) -> int:
        return min(int(self._clock), len(self.path) - 1)

    @property
    def node(self) -> Node:
        return self.path[self.moves_made]

    def restart(self) -> None:
        self._clock = 0

    def tick(self, seconds: float) -> None:
        seconds_a_move = min(_SECONDS_A_MOVE, _LONGEST_SECONDS / len(self.path))
        self._clock = min(self._clock + seconds / seconds_a_move, len(self.path))

    def draw(self, canvas: Canvas, box: Box, picture: AnyPicture) -> None:
        theme, made = canvas.theme, self.moves_made
        canvas.rounded(box, 12, theme.card, theme.path, 2)
        head, rest = box.inset(16, 10).cut_top(30)
        foot, rest = rest.cut_bottom(44, 4)
        count = tr("Move {k:,} of {n:,}", k=made, n=len(self.path) - 1) if made else tr("The start")
        canvas.text(
            count,
            head.centre,
            canvas.size_to_fit(count, 20, head.w, "bold"),
            theme.path,
            "bold",
            CENTRE,
            head.w,
        )

        zoom = min(rest.w / picture.width, rest.h / picture.height, _LARGEST_ZOOM)
        before = self.puzzle.state(self.path[made - 1]) if made else None
        progress = clamp((self._clock - made) / _SHARE_IN_MOTION, 0, 1)
        look = Look(self.puzzle.state(self.node), before, theme.card, theme.ink, progress)
        picture.draw(canvas, Box.around(rest.centre, picture.width * zoom, picture.height * zoom), look)
        if made:
            move = self.puzzle.move_name(self.path[made - 1], self.node)
            size = canvas.size_to_fit(move, 26, foot.w, "bold")
            canvas.text(move, foot.centre, size, theme.ink, "bold", CENTRE, foot.w)
