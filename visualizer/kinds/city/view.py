"""The city: a strip with one map for each signal, or all of them merged into one map."""

import math
from collections.abc import Sequence

import numpy as np

from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.camera import Camera, Shot
from visualizer.drawing.canvas import CENTRE, Canvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.views.grid import ORIGIN, RULER
from visualizer.drawing.views.squares import SMALLEST_NUMBERED, SMALLEST_TILE, LayersView, SquareView
from visualizer.drawing.views.view import Floats, Nodes, Variant
from visualizer.i18n import Message, plural, tr
from visualizer.model.grid import Cell
from visualizer.search.arrays import NEVER
from visualizer.search.events import BLACK, GRAY, NOBODY, WHITE, Node
from visualizer.search.state import State

from . import signals
from .rules import BUILDING, City
from .story import CityStory

_PILL, _HEADING, _CAPTION, _OVERVIEW = 36, 58, 26, 30
_BETWEEN_ROWS = _HEADING + _CAPTION + 8
_BEYOND_THE_STAGE, _WIDEST_PORCH = 400, 200
_MOST_WRAPPED = 12
_ONE_ROW_BONUS = 1.1  # one row reads better, so wrapping must be worth it
_MOST_LAYERS_IN_SIGHT = 24
_MOST_CELLS_TO_COUNT = 30_000
_SMALLEST_DOT = 1.5


class CityView(LayersView[City]):
    variant = Variant("merge", Message("Merge the signals into one map"), "M", compact=True)
    candidate_width = 170
    blocking = BUILDING
    wall_pattern = "windows"

    def __init__(self, puzzle: City) -> None:
        porch = max(1, puzzle.width / 7)  # the side of the tile for the one state under no signal
        super().__init__(puzzle, len(puzzle.signals), max(0.55, puzzle.width * 0.08), _BETWEEN_ROWS, porch)
        self._overview: Box | None = None
        self._was_merged: bool | None = None
        self._earliest: tuple[object, int, Nodes] = None, 0, np.empty(0, np.int32)
        self._positions: tuple[object, Nodes] = None, np.empty(0, np.int64)

    @property
    def merged(self) -> bool:
        return self.shows_variant or not self.puzzle.signals

    @property
    def aspect(self) -> float:
        return super().aspect if self.merged else 1.3

    def _corner(self, signal: int) -> Point:
        """Of that signal's map."""
        return ORIGIN if self.merged else self._corner_of(max(signal - 1, 0))

    def worlds(self, nodes: Nodes | Sequence[Node]) -> Floats:
        states = np.asarray(nodes, np.int64)
        centres = self.cell_centres(states)
        if not self.merged:
            signal = states // self.puzzle.cells
            centres += self._corners_of(signal - 1)
            centres[signal == 0] = -self._gap - self._porch / 2, self.puzzle.height / 2
        return centres

    def cell_at(self, point: Point) -> Cell:
        return SquareView.cell_at(self, point) if self.merged else super().cell_at(point)

    def node_at(self, point: Point, state: State) -> Node:
        city, cell = self.puzzle, self.cell_at(point)
        last = len(city.signals)
        if city.home and not self.merged:
            home = city.node(city.home)
            if Box.around(self.world(home), self._porch, self._porch).holds(self.camera.to_world(point)):
                return home
        if not city.has(cell):
            return NOBODY
        if not self.merged:
            layer = self._layer_at(point)
            return NOBODY if layer is None else city.state(cell, layer + 1)
        found = np.flatnonzero(state.colours(slice(city.node(cell), None, city.cells)))
        return city.state(cell, int(found[-1]) if len(found) and not state.is_last else last)

    def click(self, point: Point) -> bool:
        if not self._overview or not self._overview.inset(0, -8).holds(point):
            return False
        share = (point[0] - self._overview.x) / self._overview.w
        self.camera.look_at((share * len(self.puzzle.signals) * self._pitch, self.camera.shot.centre[1]))
        return True

    def aim(self, canvas: Canvas, scene: Scene) -> None:
        city, count = self.puzzle, len(self.puzzle.signals)
        switched, self._was_merged = self._was_merged not in (None, self.merged), self.merged
        if switched:
            self.camera.fit()
        frame, self._overview = self.box.inset(16, 10), None
        if self.merged:
            self.rest_on(
                frame.inset(8, 0).cut_top(_HEADING if count else RULER)[1],
                Box(0, 0, city.width, city.height),
                switched,
            )
            return
        frame = frame.cut_top(_HEADING)[1].cut_bottom(_CAPTION)[1]
        choices = range(count, 0, -1) if count <= _MOST_WRAPPED else [count]
        in_a_row = max(
            choices, key=lambda maps: self._zoom_with(maps, frame) * (_ONE_ROW_BONUS if maps == count else 1)
        )
        zoom = self._zoom_with(in_a_row, frame)
        if count <= 3 or (count <= _MOST_WRAPPED and zoom >= min(SMALLEST_NUMBERED, self._strip_zoom(frame))):
            is_rearranged = in_a_row != self._in_a_row
            self.rest_on(frame, self._arrange(in_a_row, zoom), switched or is_rearranged)
        else:
            self._aim_at_strip(scene, frame, switched)

    def _strip_zoom(self, frame: Box) -> float:
        """Three maps and a bit are in sight, or fewer if that leaves room for the numbers in them."""
        one_map = max(frame.w, 20) / self._pitch
        numbered = SMALLEST_NUMBERED + 2
        fewest_maps = 1.6 if one_map / 1.6 >= numbered else 2.4
        across = clamp(numbered, one_map / 3.3, one_map / fewest_maps)
        return min(across, max(frame.h - _OVERVIEW, 20) / self.puzzle.height)

    def _aim_at_strip(self, scene: Scene, frame: Box, switched: bool) -> None:
        """There are too many maps to see at once, so the camera glides along one row of them."""
        city = self.puzzle
        bounds = self._arrange(len(city.signals), 1)
        self._overview = Box(frame.x, self.box.y + 12, frame.w, 12)
        zoom = self._strip_zoom(frame)
        frame = frame.cut_top(_OVERVIEW)[1]
        centre = self._wave_centre(scene, frame.w / zoom / self._pitch)
        rest = Camera.inside(Shot(((centre - 0.5) * self._pitch, bounds.cy), zoom), frame, bounds)
        least = min(zoom, frame.w / (_MOST_LAYERS_IN_SIGHT * self._pitch))
        self.camera.aim(frame, bounds, rest, (least, max(zoom, 4 * self.legible_zoom)), switched)

    def _wave_centre(self, scene: Scene, in_sight: float) -> float:
        """The signal to centre on. That of u changes at almost every step, so the whole wave decides."""
        state = scene.state
        if scene.solved and not state.recording.cut_short:
            return self.puzzle.sweep.first_impossible() or len(self.puzzle.signals)
        wave = signals.wave(self.puzzle, state)
        if state.node == NOBODY or np.ptp(wave) > in_sight + 3:
            return float(wave.mean())
        now, slack = self.puzzle.signal(state.node), (in_sight - 1.2) / 2
        return clamp(float(wave.mean()), now - slack, now + slack)

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        city, zoom = self.puzzle, self.camera.shot.zoom
        self.far = zoom < 6
        if self.merged:
            self._paint_merged(canvas, scene)
        else:
            self._paint_strip(canvas, scene)
        if self.far:
            self.wave_front(canvas, scene.state, self.radius)
        if scene.solved:
            self._mark_positions(canvas, scene)
        if len(scene.path):
            walk = self.cell_centres(np.asarray(scene.path)) + self._corner(city.signal(scene.path[-1]))
            self.trail(canvas, self.on_page(walk), canvas.theme.tree, clamp(zoom * 0.16, 3, 7))
        if scene.state.u >= city.cells or self.merged:
            self.obstacles(canvas, scene)
        if self._overview:
            signals.overview(canvas, self._overview, city, scene.state, self._layers_in_sight())

    def _layers_in_sight(self) -> tuple[float, float]:
        left, right = (self.camera.to_world((x, 0))[0] / self._pitch for x in (self.box.x, self.box.right))
        return left, right

    def _paint_strip(self, canvas: Canvas, scene: Scene) -> None:
        count = len(self.puzzle.signals)
        left, right = self._layers_in_sight()
        first, last = max(1, math.floor(left) + 1), min(count, math.ceil(right))
        for signal in range(first, last + 1) if self._in_a_row == count else range(1, count + 1):
            self._paint_map(canvas, scene, signal)
        if self.puzzle.home and left < 0:
            self._paint_porch(canvas, scene, self.puzzle.node(self.puzzle.home))

    def _heading_top(self, signal: int) -> float:
        """The headings of a single row stay in sight when the map is moved up under them."""
        _, top = self.camera.to_page(self._corner(signal))
        is_one_row = self._in_a_row == len(self.puzzle.signals)
        return (max(top, self.camera.frame.y) if is_one_row else top) - _HEADING

    def _paint_map(self, canvas: Canvas, scene: Scene, signal: int) -> None:
        city, state, zoom = self.puzzle, scene.state, self.camera.shot.zoom
        first, corner = signal * city.cells, self._corner(signal)
        self.number(canvas, scene, self.paint_layer(canvas, scene, corner, first))
        self.rulers(canvas, corner, room=self._gap * zoom)
        if city.home:
            home = city.state(city.home, signal)
            is_numbered = bool(scene.program and scene.program.value_on(home))
            self._home(canvas, home, state.colour(home), is_numbered)
        x, y = self.camera.to_page(corner)
        left = max(x, self.box.x - _BEYOND_THE_STAGE)
        right = min(x + city.width * zoom, self.box.right + _BEYOND_THE_STAGE)
        box = Box(left, self._heading_top(signal), right - left, _PILL)
        signals.heading(canvas, box, city, signal, signals.current(city, scene))
        if city.cells <= _MOST_CELLS_TO_COUNT and box.w > 70:
            found = int(np.count_nonzero(state.colours(slice(first, first + city.cells))))
            caption = tr("{n:,} found", n=found)
            if signal == len(city.signals) and box.w > 150 and not scene.program:
                caption = str(plural(found, "{n:,} possible position", "{n:,} possible positions"))
            below = box.cx, y + city.height * zoom + 17
            canvas.text(caption, below, 16, canvas.theme.muted, align=CENTRE, room=box.w)

    def _paint_porch(self, canvas: Canvas, scene: Scene, home: Node) -> None:
        """The one state under no signal."""
        side = self._porch * self.camera.shot.zoom
        x, y = self.spot(home)
        if self._porch <= 4 or side < _WIDEST_PORCH:
            canvas.place(self.tile(scene.fill(home, canvas.theme), cells=self._porch), (x, y))
            canvas.icon("home", (x, y), side * 0.6, canvas.theme.inks[scene.state.colour(home)])
        width = min(side, _WIDEST_PORCH)
        box = Box(x - width / 2, self._heading_top(0), width, _PILL)
        signals.heading(canvas, box, self.puzzle, 0, signals.current(self.puzzle, scene))

    def _home(self, canvas: Canvas, node: Node, colour: int, is_numbered: bool = False) -> None:
        (x, y), zoom, theme = self.spot(node), self.camera.shot.zoom, canvas.theme
        if zoom < SMALLEST_TILE:
            canvas.disc((x, y), 8, theme.card, theme.tree)
            canvas.icon("home", (x, y), 11, theme.tree)
        elif colour == WHITE and not is_numbered:
            canvas.icon("home", (x, y), zoom * 0.6, theme.tree)
        else:
            canvas.icon("home", (x + zoom * 0.3, y + zoom * 0.3), zoom * 0.28, theme.inks[colour])

    def _paint_merged(self, canvas: Canvas, scene: Scene) -> None:
        """A cell is gray while any of its states is, and else black if any has been found."""
        city, state, zoom = self.puzzle, scene.state, self.camera.shot.zoom
        colours = np.where(self._earliest_entries(state) < state.found, BLACK, WHITE).astype(np.uint8)
        colours[state.queue % city.cells] = GRAY
        for node in (state.u, state.v):
            if node != NOBODY and state.colour(node) == GRAY:
                colours[node % city.cells] = GRAY
        if scene.editing:
            colours[:] = WHITE
        rows, columns = self.in_sight(ORIGIN)
        cells = self.nodes_in(rows, columns)
        if cells.size:
            self.paint_cells(canvas, ORIGIN, rows, columns, colours[cells] | self.walls[cells])
        self.rulers(canvas, ORIGIN)
        seen = cells[colours[cells] != WHITE]
        if zoom >= SMALLEST_NUMBERED and len(seen) * len(city.signals) < 100_000:
            visits = state.colours(seen[:, None] + np.arange(0, city.size, city.cells))
            spots = self.on_page(self.worlds(seen)).tolist()
            for under, colour, spot in zip(visits, colours[seen].tolist(), spots, strict=True):
                numbers = np.flatnonzero(under)
                text = (
                    " ".join(f"#{k}" for k in numbers) if len(numbers) <= zoom // 22 else f"×{len(numbers)}"
                )
                size = canvas.size_to_fit(text, zoom * 0.3 + 3, zoom * 0.82, "bold")
                canvas.text(text, spot, size, canvas.theme.inks[colour], "bold", CENTRE)
        if city.home:
            self._home(canvas, city.node(city.home), colours[city.node(city.home)])
        row = self.box.inset(16, 10).cut_top(_PILL)[0]
        signals.in_a_row(
            canvas, row, city, signals.current(city, scene), float(signals.wave(city, state).mean())
        )

    def _earliest_entries(self, state: State) -> Nodes:
        """For each cell, the first entry of any of its states, brought up to this step."""
        recording, done, earliest = self._earliest
        if recording is not state.recording:
            done, earliest = 0, np.full(self.puzzle.cells, NEVER, np.int32)
        if done < state.found:
            cells = state.found_nodes[done:] % self.puzzle.cells
            np.minimum.at(earliest, cells, np.arange(done, state.found, dtype=np.int32))
        self._earliest = state.recording, max(done, state.found), earliest
        return earliest

    def _positions_to_mark(self, scene: Scene) -> Nodes:
        """From afar, one for each square of cells that a single dot covers. There can be a million."""
        assert isinstance(scene.story, CityStory)
        city = self.puzzle
        side = max(1, int(_SMALLEST_DOT / self.camera.shot.zoom))
        key = scene.state.recording, side
        if self._positions[0] != key:
            nodes = scene.story.positions(scene.state)
            rows, columns = np.divmod(nodes % city.cells, city.width)
            squares = np.full((city.height // side + 1, city.width // side + 1), NOBODY, np.int64)
            squares[rows // side, columns // side] = nodes
            self._positions = key, squares[squares != NOBODY]
        return self._positions[1]

    def _mark_positions(self, canvas: Canvas, scene: Scene) -> None:
        zoom, theme = self.camera.shot.zoom, canvas.theme
        spots = self.on_page(self.worlds(self._positions_to_mark(scene)))
        if zoom < SMALLEST_TILE:
            canvas.dots(spots, max(zoom * 0.8, _SMALLEST_DOT), theme.path)
            return
        reach = np.abs(spots - self.box.centre) < (self.box.w / 2 + zoom, self.box.h / 2 + zoom)
        tile, side = self.tile(theme.path), zoom * 0.7 * round(scene.eased * 8) / 8
        for spot in spots[reach.all(1)].tolist():
            canvas.place(tile, spot)
            canvas.icon("star", spot, side, theme.card)


VIEW = CityView
