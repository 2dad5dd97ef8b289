"""Draws a maze: the wave spreads, then the path is traced back through the parents."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import NDArray

from visualizer.drawing.box import Box, Point, between, clamp
from visualizer.drawing.canvas import CENTRE, Canvas, LayerCache, Symbol
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import SHADES, Colour
from visualizer.drawing.views.grid import RULER, Codes
from visualizer.drawing.views.squares import BLOCKED, LEFT_OUT, SMALLEST_NUMBERED, SMALLEST_TILE, SquareView
from visualizer.drawing.views.view import Floats, LegendEntry, Nodes
from visualizer.i18n import tr
from visualizer.model.puzzle import BIPARTITE, COMPONENTS
from visualizer.search.arrays import Ints
from visualizer.search.events import BLACK, NOBODY, WHITE, Node
from visualizer.search.recording import Recording
from visualizer.search.state import State

from .rules import Maze

_MOST_TOKENS_FROM_AFAR = 40
_SMALLEST_CHEQUERED = 2
_JUMP_ARROW = 0.22, 0.82  # the part of the way between two cells' centres that leaves their numbers clear
_STEPS_A_LAYER = 256
_MOST_BORDERED = 16  # with more starts than this, the borders would be all that one sees
_FRAME = 0.095  # of a tile's side
_WAVES_ACROSS = 12  # in a large maze, from one corner to the other
_CODE_OF_SHADE = np.array([BLACK, *range(BLOCKED + 1, BLOCKED + SHADES)], np.uint8)


class Shading:
    """Shades of black that repeat with the distance, so that the finished waves can still be read."""

    def __init__(self, maze: Maze) -> None:
        self._moves_a_shade = max(1, (maze.width + maze.height) // (_WAVES_ACROSS * SHADES))
        self._recording: Recording | None = None
        self._known = 0  # how many of the found cells have their code
        self._codes = np.zeros(maze.size, np.uint8)  # kept, since a million take too long for each frame

    def shaded(self, state: State, cells: Nodes, codes: Codes) -> Codes:
        """Return the codes of those cells, with each BLACK replaced by the code of its shade."""
        if state.recording is not self._recording or state.has_repeats:  # a wrong search changes a d
            self._recording, self._known = state.recording, 0
        new = state.found_nodes[self._known :]
        self._codes[new] = _CODE_OF_SHADE[state.distances(new) // self._moves_a_shade % SHADES]
        self._known += len(new)
        return np.where(codes == BLACK, self._codes[cells], codes)


def _draw_group_tile(canvas: Canvas, colour: Colour, is_filled: bool) -> None:
    side = canvas.box.w
    fill = colour if is_filled else None
    canvas.cell("square", canvas.box.centre, side, fill, colour, max(2, round(side * _FRAME)))


def _draw_group_sample(group: int, canvas: Canvas, centre: Point) -> None:
    canvas.rounded(Box.around(centre, 15, 15), 3, canvas.theme.group_colour(group))


def _draw_number_sample(canvas: Canvas, centre: Point) -> None:
    canvas.text("3", centre, 16, canvas.theme.ink, "bold", CENTRE)


def _changing_soon(state: State, cells: Nodes) -> NDArray[np.bool_]:
    """Return which of the cells change colour within the stretch of steps that this one lies in."""
    recording = state.recording
    first = state.step - state.step % _STEPS_A_LAYER
    last = min(first + _STEPS_A_LAYER, recording.steps)
    changing: NDArray[np.bool_] = State(recording, first).colours(cells) != State(recording, last).colours(
        cells
    )
    return changing


class MazeView(SquareView[Maze]):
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
        frame = self.box.inset(4).cut_left(RULER)[1].cut_top(RULER)[1]
        self.rest_on(frame, Box(0, 0, self.puzzle.width, self.puzzle.height))

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        theme, cells = canvas.theme, self.nodes_in(*self.in_sight())
        self.far = self.camera.shot.zoom < 6
        if not cells.size:
            return
        self._paint_tiles(canvas, scene.state, cells)
        self.paint_changing(canvas, scene)
        are_filled = self._paint_groups(canvas, scene, cells) and scene.solved
        inks = (*theme.inks[:BLACK], theme.inks[WHITE]) if are_filled else theme.inks
        self.tree_arrows(canvas, scene, cells)
        if self.far:
            self.wave_front(canvas, scene.state, self.radius)
        found = self.nodes_to_number(scene, cells)
        if self.puzzle.task == COMPONENTS:
            self._number_components(canvas, scene, found, inks)
        else:
            self.number(canvas, scene, found, inks)
            if scene.state.recording.is_depth_first and len(found):
                self.legend.append(LegendEntry(tr("depth"), _draw_number_sample))
        self._paint_path(canvas, scene, found)
        self._paint_ends(canvas, scene)
        if self.puzzle.moves == "knight":
            self._paint_jumps(canvas, scene)
        else:
            self.obstacles(canvas, scene)

    def _paint_tiles(self, canvas: Canvas, state: State, cells: Nodes) -> None:
        """Paint the tiles.

        Few tiles change from one step to the next, so the others are kept in a layer between frames.
        """
        rows, columns = self.in_sight()
        codes = state.colours(cells) | self.walls[cells]
        has_groups = self.puzzle.restarts or len(self.puzzle.starts) > 1  # with colours in place of shades
        self.is_shaded = not (has_groups or state.recording.is_depth_first)
        if self.is_shaded:
            codes = self._shading.shaded(state, cells, codes)
        if self.camera.shot.zoom < SMALLEST_TILE:
            self.paint_cells(canvas, rows, columns, codes)
            return
        is_changing = _changing_soon(state, cells)
        resting = np.where(is_changing, np.uint8(LEFT_OUT), codes)

        def paint_resting(layer: Canvas) -> Iterator[None]:
            self.paint_cells(layer, rows, columns, resting)
            self.rulers(layer)
            yield

        key = self.camera.shot, self.camera.frame, resting.shape, resting.tobytes(), self.on_paper
        canvas.layer(self._layer, self.box, key, paint_resting, hurry=False)
        self.paint_cells(canvas, rows, columns, np.where(is_changing, codes, np.uint8(LEFT_OUT)))

    def _paint_jumps(self, canvas: Canvas, scene: Scene) -> None:
        """Draw an arrow from u to each of its neighbours, since they do not touch it."""
        state, theme, zoom = scene.state, canvas.theme, self.camera.shot.zoom
        if state.u == NOBODY or zoom < SMALLEST_TILE or scene.solved or not scene.explained:
            return
        here = self.spot(state.u)
        for v in self.neighbours(scene):
            ends = [between(here, self.spot(v), share) for share in _JUMP_ARROW]
            colour, thickness = (theme.tree, 3) if v == state.v else (theme.edge, 1.5)
            canvas.arrow(ends, colour, thickness, clamp(zoom * 0.25, 6, 12))

    def _paint_groups(self, canvas: Canvas, scene: Scene, cells: Nodes) -> bool:
        """Colour the regions, components or sides. Returns whether there are any."""
        zoom, story = self.camera.shot.zoom, scene.story
        # Sides alternate cell by cell, so from where cells are skipped they would show a false pattern.
        would_mislead = self.puzzle.task == BIPARTITE and zoom < _SMALLEST_CHEQUERED
        groups = None if would_mislead else story.groups(scene.state, cells)
        texts = [] if groups is None else story.group_legend()
        self.legend = [LegendEntry(text, partial(_draw_group_sample, n)) for n, text in enumerate(texts)]
        if groups is None:
            return False
        if zoom < SMALLEST_TILE:
            self._tint_groups(canvas, scene.state, cells, groups)
            return True
        self._frame_groups(canvas, scene, cells[groups >= 0], groups[groups >= 0])
        if story.has_regions and self.puzzle.moves != "knight" and len(self.puzzle.starts) <= _MOST_BORDERED:
            self._draw_borders(canvas, cells, groups)
        return True

    def _tint_groups(self, canvas: Canvas, state: State, cells: Nodes, groups: Ints) -> None:
        """Where cells are too small for a frame, give each finished one its group's colour."""
        theme, colours = canvas.theme, state.colours(cells)
        tints = BLOCKED + 1 + groups % len(theme.groups)
        codes = np.where(colours == BLACK, tints, colours | self.walls[cells]).astype(np.uint8)
        self.raster(
            canvas, codes, [*theme.fills, theme.wall, *theme.groups], self.bounds_of(*self.in_sight())
        )

    def _frame_groups(self, canvas: Canvas, scene: Scene, found: Nodes, groups: Ints) -> None:
        """Frame each found cell in its group's colour. When the search is over, fill the black ones."""
        colours = canvas.theme.groups
        width = self.tile(colours[0]).width
        looks = [(colour, is_filled) for is_filled in (False, True) for colour in colours]
        is_filled = (scene.state.colours(found) == BLACK) & scene.solved
        choices = groups % len(colours) + is_filled * len(colours)
        tiles = [Symbol(_draw_group_tile, look, width) for look in looks]
        canvas.place_many(tiles, choices.tolist(), self.on_page(self.worlds(found)))

    def _draw_borders(self, canvas: Canvas, cells: Nodes, groups: Ints) -> None:
        """Draw a line wherever two regions meet, so that they are told apart without colour too."""
        zoom = self.camera.shot.zoom
        thickness = clamp(zoom * 0.12, 2, 6)
        upright = np.s_[:, :-1], np.s_[:, 1:], (thickness, zoom + thickness)
        level = np.s_[:-1], np.s_[1:], (zoom + thickness, thickness)
        for here, beside, size in (upright, level):
            both_found = (groups[here] >= 0) & (groups[beside] >= 0)
            meet = both_found & (groups[here] != groups[beside])
            middles = (self.worlds(cells[here][meet]) + self.worlds(cells[beside][meet])) / 2
            for middle in self.on_page(middles).tolist():
                canvas.fill(Box.around(middle, *size), canvas.theme.ink)

    def _number_components(self, canvas: Canvas, scene: Scene, found: Nodes, inks: Sequence[Colour]) -> None:
        state, zoom, theme = scene.state, self.camera.shot.zoom, canvas.theme
        if zoom < SMALLEST_NUMBERED and state.source_count <= _MOST_TOKENS_FROM_AFAR:
            for number, source in enumerate(state.sources.tolist(), 1):
                self.token(canvas, self.spot(source), theme.tree, str(number))
        numbers = (state.origins(found) + 1).tolist()
        spots = self.on_page(self.worlds(found)).tolist()
        for number, colour, spot in zip(numbers, state.colours(found).tolist(), spots, strict=True):
            text = f"#{number}"
            size = min(zoom * 0.38 + 3, zoom * 1.15 / len(text))
            canvas.text(text, spot, size, inks[colour], "bold", CENTRE)

    def _paint_path(self, canvas: Canvas, scene: Scene, found: Nodes) -> None:
        path, colour = self.shown_path(scene), canvas.theme.path
        thickness = clamp(self.camera.shot.zoom * 0.2, 2.5, 10)
        self.trail(canvas, self.on_page(self.worlds(path)), colour, thickness)
        for node in np.intersect1d(path, found).tolist() if len(found) else ():
            self.token(canvas, self.spot(node), colour, scene.d_text(node), shrink=0.9)

    def _paint_ends(self, canvas: Canvas, scene: Scene) -> None:
        """Draw the starts and the goals, where the task has a use for them."""
        maze, theme = self.puzzle, canvas.theme
        if not maze.restarts or scene.editing:
            self._tokens(canvas, maze.start_array, theme.tree, "S")
        if maze.stops_at or scene.editing:
            self._tokens(canvas, maze.goal_array, theme.path, "G")

    def _tokens(self, canvas: Canvas, nodes: Sequence[Node], fill: Colour, letter: str) -> None:
        if len(nodes) > _MOST_TOKENS_FROM_AFAR:
            if self.camera.shot.zoom < SMALLEST_NUMBERED:
                return  # they would hide the maze
            in_sight = self.nodes_in(*self.in_sight()).ravel()
            nodes = in_sight[np.isin(in_sight, nodes)].tolist()
        for node in nodes:
            self.token(canvas, self.spot(node), fill, letter)
