"""A maze: the wave spreads, then the path is traced back through the parents."""

from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from visualizer.drawing.box import Box, Point, between, clamp
from visualizer.drawing.canvas import CENTRE, Canvas, LayerCache
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Colour
from visualizer.drawing.views.grid import ORIGIN, RULER, Codes
from visualizer.drawing.views.squares import LEFT_OUT, SMALLEST_NUMBERED, SMALLEST_TILE, SquareView
from visualizer.drawing.views.view import Floats, Nodes
from visualizer.model.puzzle import BIPARTITE, COMPONENTS
from visualizer.search.events import NOBODY, Node
from visualizer.search.state import State

from .groups import draw_borders, draw_frames, draw_tints, legend_entries
from .rules import WALL, Maze
from .shading import Shading

_MOST_TOKENS_FROM_AFAR = 40
_SMALLEST_CHEQUERED = 2
_JUMP_ARROW = 0.22, 0.82  # the part of the way between two cells' centres that leaves their numbers clear
_STEPS_A_LAYER = 256
_MOST_BORDERED = 16  # with more starts than this, the borders would be all that one sees


def _changing_soon(state: State, cells: Nodes) -> NDArray[np.bool_]:
    """Which of the cells change colour within the stretch of steps that this one lies in."""
    recording = state.recording
    first = state.step - state.step % _STEPS_A_LAYER
    last = min(first + _STEPS_A_LAYER, recording.steps)
    changing: NDArray[np.bool_] = State(recording, first).colours(cells) != State(recording, last).colours(
        cells
    )
    return changing


class MazeView(SquareView[Maze]):
    blocking = WALL
    wall_pattern = "bricks"

    def __init__(self, puzzle: Maze) -> None:
        super().__init__(puzzle)
        self._shading = Shading(puzzle)
        self._layer = LayerCache()

    def twin(self, puzzle: Maze) -> Self:
        other = super().twin(puzzle)
        other._shading, other._layer = Shading(puzzle), LayerCache()
        return other

    def worlds(self, nodes: Nodes | Sequence[Node]) -> Floats:
        return self.cell_centres(np.asarray(nodes, np.int64))

    def aim(self, canvas: Canvas, scene: Scene) -> None:
        self.rest_on(
            self.box.inset(RULER + 8, 4).cut_top(RULER)[1], Box(0, 0, self.puzzle.width, self.puzzle.height)
        )

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        zoom = self.camera.shot.zoom
        self.far = zoom < 6
        found = self.paint_layer(canvas, scene, ORIGIN, 0)
        if self.far:
            self.wave_front(canvas, scene.state, self.radius)
        if self.puzzle.task == COMPONENTS:
            self._number_components(canvas, scene, found)
        else:
            self.number(canvas, scene, found)
        self._paint_path(canvas, scene, found)
        self._paint_ends(canvas, scene)
        if self.puzzle.moves == "knight":
            self._paint_jumps(canvas, scene)
        else:
            self.obstacles(canvas, scene)

    def paint_tiles(self, canvas: Canvas, state: State, corner: Point, cells: Nodes, colours: Codes) -> None:
        """Few tiles change from one step to the next, so the others are kept in a layer between frames."""
        rows, columns = self.in_sight(ORIGIN)
        codes = colours | self.walls[cells]
        self.is_shaded = (
            not self.puzzle.restarts and len(self.puzzle.starts) <= 1
        )  # groups have colours instead
        if self.is_shaded:
            codes = self._shading.shaded(state, cells, codes)
        if self.camera.shot.zoom < SMALLEST_TILE:
            self.paint_cells(canvas, ORIGIN, rows, columns, codes)
            return
        is_changing = _changing_soon(state, cells)
        resting = np.where(is_changing, np.uint8(LEFT_OUT), codes)

        def paint_resting(layer: Canvas) -> Iterator[None]:
            self.paint_cells(layer, ORIGIN, rows, columns, resting)
            self.rulers(layer, ORIGIN)
            yield

        key = self.camera.shot, self.camera.frame, resting.shape, resting.tobytes(), self.on_paper
        canvas.layer(self._layer, self.box, key, paint_resting, hurry=False)
        self.paint_cells(canvas, ORIGIN, rows, columns, np.where(is_changing, codes, np.uint8(LEFT_OUT)))

    def _paint_jumps(self, canvas: Canvas, scene: Scene) -> None:
        """An arrow from u to each of its neighbours, since they do not touch it."""
        state, theme, zoom = scene.state, canvas.theme, self.camera.shot.zoom
        if state.u == NOBODY or zoom < SMALLEST_TILE or scene.solved or not scene.explained:
            return
        here = self.spot(state.u)
        for v in self.neighbours(scene):
            ends = [between(here, self.spot(v), share) for share in _JUMP_ARROW]
            colour, thickness = (theme.tree, 3) if v == state.v else (theme.edge, 1.5)
            canvas.arrow(ends, colour, thickness, clamp(zoom * 0.25, 6, 12))

    def paint_groups(self, canvas: Canvas, scene: Scene, cells: Nodes) -> None:
        zoom = self.camera.shot.zoom
        # Sides alternate cell by cell, so from where cells are skipped they would show a false pattern.
        would_mislead = self.puzzle.task == BIPARTITE and zoom < _SMALLEST_CHEQUERED
        groups = None if would_mislead else scene.story.groups(scene.state, cells)
        self.legend = [] if groups is None else legend_entries(scene.story)
        if groups is None:
            return
        if zoom < SMALLEST_TILE:
            draw_tints(canvas, self, scene.state, cells, groups)
        else:
            draw_frames(canvas, self, cells, groups)
            are_regions_whole = scene.story.has_regions and self.puzzle.moves != "knight"
            if are_regions_whole and len(self.puzzle.starts) <= _MOST_BORDERED:
                draw_borders(canvas, self, cells, groups)

    def _number_components(self, canvas: Canvas, scene: Scene, found: Nodes) -> None:
        state, zoom, theme = scene.state, self.camera.shot.zoom, canvas.theme
        if zoom < SMALLEST_NUMBERED and state.source_count <= _MOST_TOKENS_FROM_AFAR:
            for number, source in enumerate(state.sources.tolist(), 1):
                self.token(canvas, self.spot(source), theme.tree, str(number))
        numbers = (state.origins(found) + 1).tolist()
        spots = self.on_page(self.worlds(found)).tolist()
        for number, colour, spot in zip(numbers, state.colours(found).tolist(), spots, strict=True):
            text = f"#{number}"
            size = min(zoom * 0.36 + 2, zoom * 1.15 / len(text))
            canvas.text(text, spot, size, theme.inks[colour], "bold", CENTRE)

    def _paint_path(self, canvas: Canvas, scene: Scene, found: Nodes) -> None:
        path, colour = self.shown_path(scene), canvas.theme.path
        thickness = clamp(self.camera.shot.zoom * 0.2, 2.5, 10)
        self.trail(canvas, self.on_page(self.worlds(path)), colour, thickness)
        for node in np.intersect1d(path, found).tolist() if len(found) else ():
            self.token(canvas, self.spot(node), colour, scene.d_text(node), shrink=0.9)

    def _paint_ends(self, canvas: Canvas, scene: Scene) -> None:
        """The starts and the goals, where the task has a use for them."""
        maze, theme = self.puzzle, canvas.theme
        if not maze.restarts or scene.editing:
            self._tokens(canvas, maze.start_array, theme.tree, "S")
        if maze.stops_at or scene.editing:
            self._tokens(canvas, maze.goal_array, theme.path, "G")

    def _tokens(self, canvas: Canvas, nodes: Sequence[Node], fill: Colour, letter: str) -> None:
        if len(nodes) > _MOST_TOKENS_FROM_AFAR:
            if self.camera.shot.zoom < SMALLEST_NUMBERED:
                return  # they would hide the maze
            in_sight = self.nodes_in(*self.in_sight(ORIGIN)).ravel()
            nodes = in_sight[np.isin(in_sight, nodes)].tolist()
        for node in nodes:
            self.token(canvas, self.spot(node), fill, letter)


VIEW = MazeView
