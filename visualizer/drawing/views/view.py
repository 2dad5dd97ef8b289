"""The base class of every view: its camera, the places of its nodes, and the marks that lie on them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from copy import copy
from itertools import islice
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import NOBODY, WHITE, Node
from visualizer.search.state import State

from ..box import Box, Point, clamp
from ..camera import Camera, Shot
from ..canvas import CENTRE, Canvas
from ..scene import Scene
from ..theme import Colour, Theme

P = TypeVar("P", bound=Puzzle)
Floats = NDArray[np.float64]
Nodes = NDArray[np.integer]

OFF_STAGE = -1e5  # both coordinates of a node that is not drawn
MOST_FAULTS = 200
_MOST_SMOOTH_CORNERS = 150
_MOST_DOTS = 20_000
_WIDEST_TRAIL_DOT = 6  # in pixels, since wide dots are slow


class Variant(NamedTuple):
    """A second way to draw the same puzzle."""

    icon: str
    label: Message
    key: str
    compact: bool = False  # whether it is the better one on a narrow stage


class LegendEntry(NamedTuple):
    text: str
    draw_sample: Callable[[Canvas, Point], None] | None = None  # around that point
    sample_width: float = 16


def is_start(state: State, node: Node) -> bool:
    return state.colour(node) != WHITE and state.parent(node) == NOBODY


class View(ABC, Generic[P]):
    variant: ClassVar[Variant | None] = None
    is_grid: ClassVar[bool] = False  # then the list of u's neighbours also has the cells that are refused

    def __init__(self, puzzle: P) -> None:
        self.puzzle = puzzle
        self.camera = Camera()
        self.shows_variant = False  # whether the variant is on
        self.on_paper = False  # on a worksheet, which has rulers of its own
        self.has_badges = True  # such as u and v, which a series of figures leaves out
        self.far = False  # whether the last picture was too small for detail
        self.is_shaded = False  # whether it shaded its black nodes by distance
        self.legend: list[LegendEntry] = []  # what else in it needs explaining
        self.box = Box(0, 0, 1, 1)
        self._answer: tuple[object, Nodes] = None, np.empty(0, np.int64)

    @property
    def aspect(self) -> float:
        """The width over the height that suits the picture."""
        return 1.2

    @property
    def unseen(self) -> Colour | None:
        """A colour that a white node had in the last picture, if not white."""
        return None

    def twin(self, puzzle: P) -> Self:
        """Return a view with a camera of its own, of this puzzle with at most its start, goal or texts
        changed.
        """
        other = copy(self)
        other.puzzle, other.camera = puzzle, Camera()
        other.camera.eases = self.camera.eases
        return other

    def compact_twin(self) -> Self:
        """Return a twin for a narrow stage, with the variant on if that suits it better."""
        other = self.twin(self.puzzle)
        other.shows_variant |= bool(self.variant and self.variant.compact)
        return other

    def edited(self, puzzle: P) -> Self:
        """Return a view of the puzzle after an edit, with this one's camera."""
        return self._handed_to(type(self)(puzzle))

    def _handed_to(self, other: Self) -> Self:
        other.camera, other.shows_variant, other.box = self.camera, self.shows_variant, self.box
        return other

    @property
    def moving(self) -> bool:
        return self.camera.moving

    def tick(self, seconds: float) -> None:
        self.camera.tick(seconds)

    def draw(self, canvas: Canvas, box: Box, scene: Scene) -> None:
        """Draw the scene over the whole box, so that nothing of an earlier picture is left in it."""
        self.box = box
        self.aim(canvas, scene)
        if self.camera.following and scene.state.node != NOBODY:
            self.camera.follow(self.focus(scene.state), self.legible_zoom)
        canvas.picture(box, lambda target: self._draw_layers(target, scene))

    def focus(self, state: State) -> Point:
        """Return the point that the camera follows."""
        return self.world(state.node)

    def _draw_layers(self, canvas: Canvas, scene: Scene) -> None:
        self.backdrop(canvas)
        self.paint(canvas, scene)
        self.marks(canvas, scene)

    def backdrop(self, canvas: Canvas) -> None:
        canvas.fill(self.box, canvas.theme.stage)

    def rest_on(self, frame: Box, bounds: Box, at_once: bool = False, leaves_room: bool = False) -> None:
        """Aim the camera so that the bounds fill the frame, unless it `leaves_room` round a small puzzle."""
        fit = min(max(frame.w, 20) / bounds.w, max(frame.h, 20) / bounds.h)
        if leaves_room or self.on_paper:
            fit = min(fit, 3 * self.legible_zoom)
        zooms = fit / 2, max(4 * self.legible_zoom, 2 * fit)
        self.camera.aim(frame, bounds, Shot(bounds.centre, fit), zooms, at_once)

    def spot(self, node: Node) -> Point:
        return self.camera.to_page(self.world(node))

    def on_page(self, points: Floats) -> Floats:
        return points * self.camera.shot.zoom + self.camera.to_page((0, 0))

    @property
    def paper_rulers(self) -> int:
        """How many lines of column numbers it needs below it on a worksheet."""
        return 0

    def draw_paper_rulers(self, canvas: Canvas) -> None:
        """Number the rows and columns of the last picture, however small its cells are."""
        return

    def neighbours(self, scene: Scene) -> Sequence[Node]:
        """Return the neighbours of u, in order."""
        candidates = scene.story.candidates(scene.state, scene.state.u)
        return [candidate.node for candidate in candidates if candidate.node != NOBODY]

    def edge_at(self, point: Point) -> tuple[Node, Node] | None:
        """Return the edge under that point of the page, in a picture that has edges."""
        return None

    def shown_path(self, scene: Scene) -> Nodes:
        """Return the path to the selected node, or else the part of the answer's path that has been traced
        back.
        """
        if len(scene.path):
            return np.asarray(scene.path, np.int64)
        if not scene.solved:
            return self._answer[1][:0]
        key = scene.state.recording, self.puzzle.goal_node
        if self._answer[0] != key:
            self._answer = key, np.array(scene.story.answer_path(scene.state), np.int64)
        path = self._answer[1]
        return path[int((len(path) - 1) * (1 - scene.progress)) :]

    def trail(self, canvas: Canvas, points: Floats, colour: Colour, thickness: float) -> None:
        """Draw a line through points of the page, however many they are."""
        if len(points) < 2:
            return
        turns = np.abs(np.diff(points, 2, axis=0)).sum(1) > 1e-6
        corners = points[np.concatenate([[True], turns, [True]])]
        if len(corners) <= _MOST_SMOOTH_CORNERS:
            canvas.line(corners.tolist(), canvas.theme.card, thickness * 1.7, round_ends=True)
            canvas.line(corners.tolist(), colour, thickness, round_ends=True)
        elif len(corners) <= _MOST_DOTS / 10:
            canvas.rough_line(corners, colour, thickness)
        else:
            diameter = min(thickness, _WIDEST_TRAIL_DOT / canvas.scale)
            canvas.dots(points[:: 1 + len(points) // (5 * _MOST_DOTS)], diameter, colour)

    def wave_front(self, canvas: Canvas, state: State, radius: float) -> None:
        """Draw the queue as dots that stand out, since from afar gray is lost between white and black."""
        queue = state.queue[:: 1 + len(state.queue) // _MOST_DOTS]
        diameter = clamp(2 * radius, 4 if len(queue) < 2000 else 2.6, 7)
        canvas.dots(self.on_page(self.worlds(queue)), diameter, canvas.theme.wave)

    def rings(self, scene: Scene, theme: Theme) -> list[tuple[Node, Colour]]:
        rings = [(scene.hover, theme.muted), (scene.selected, theme.path)]
        if not scene.editing:
            rings += [(scene.state.v, theme.tree), (scene.state.u, theme.accent)]
        rings += [(node, theme.path) for node in scene.picked]
        return [(node, colour) for node, colour in rings if node != NOBODY]

    def marks(self, canvas: Canvas, scene: Scene) -> None:
        theme, state = canvas.theme, scene.state
        u, v = (NOBODY, NOBODY) if scene.editing else (state.u, state.v)
        # All the rings come first, or one would strike through the badge of the cell next to it.
        for node, colour in self.rings(scene, theme):
            self._circle(canvas, node, colour)
        if v != NOBODY:
            self.badge(canvas, v, (-1, -1), theme.tree, "s" if is_start(state, v) else "v")
        if u != NOBODY:
            self.badge(canvas, u, (-1, -1), theme.accent_ink, "u")
        for number, node in enumerate(scene.picked, 1):
            self.badge(canvas, node, (1, -1), theme.path, str(number))
        for node in islice(scene.faults, MOST_FAULTS):
            self.mark_fault(canvas, node)
        for node in scene.breakpoints.nodes:
            self.badge(canvas, node, (-1, 1), theme.accent_ink, icon="pause")

    def _circle(self, canvas: Canvas, node: Node, colour: Colour) -> None:
        if self.radius < 7:
            canvas.disc(self.spot(node), 9, None, colour, 3)
        else:
            self.ring(canvas, node, colour)

    def mark_fault(self, canvas: Canvas, node: Node) -> None:
        self.badge(canvas, node, (1, -1), canvas.theme.accent_ink, icon="cross")

    @property
    def badge_size(self) -> float:
        """A badge's radius, or 0 for no badges."""
        return clamp(self.radius * 0.36, 10, 15)

    def badge_spot(self, node: Node, corner: Point) -> Point:
        x, y = self.spot(node)
        reach = max(self.radius, 14) * 0.88
        return x + corner[0] * reach, y + corner[1] * reach

    def badge(
        self, canvas: Canvas, node: Node, corner: Point, fill: Colour, text: str = "", icon: str = ""
    ) -> None:
        size = self.badge_size
        centre = self.badge_spot(node, corner)
        if not size or not self.has_badges or not self.box.inset(-size).holds(centre):
            return
        canvas.disc(centre, size + 1, fill, canvas.theme.card, 1.5)
        if icon:
            canvas.icon(icon, centre, size * 1.1, canvas.theme.card)
        else:
            height, lift = (size * 1.8, size * 0.18) if text.islower() else (size * 1.4, 0)
            canvas.text(text, (centre[0], centre[1] - lift), height, canvas.theme.card, "bold", CENTRE)

    def world(self, node: Node) -> Point:
        x, y = self.worlds(np.array([node]))[0].tolist()
        return x, y

    @abstractmethod
    def worlds(self, nodes: Nodes | Sequence[Node]) -> Floats:
        """Return the centres of those nodes in the puzzle's own coordinates."""

    @property
    @abstractmethod
    def radius(self) -> float:
        """Half the width of a node on the page."""

    @property
    @abstractmethod
    def legible_zoom(self) -> float:
        """The zoom at which the labels can be read."""

    @abstractmethod
    def aim(self, canvas: Canvas, scene: Scene) -> None:
        """Aim the camera for this scene, usually through `rest_on`."""

    @abstractmethod
    def paint(self, canvas: Canvas, scene: Scene) -> None:
        """Draw the puzzle and its nodes' colours, once the camera has been aimed."""

    @abstractmethod
    def ring(self, canvas: Canvas, node: Node, colour: Colour) -> None:
        """Draw a ring round a node."""

    @abstractmethod
    def node_at(self, point: Point, state: State) -> Node:
        """Return the node under that point of the page, or NOBODY."""
