"""The city: a strip with one map for each signal, or all of them merged into one map."""

import math
from collections.abc import Sequence

import numpy as np

from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.camera import Camera, Shot
from visualizer.drawing.canvas import CENTRE, Canvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.views.grid import RULER
from visualizer.drawing.views.squares import SMALLEST_NUMBERED, SMALLEST_TILE, SquareView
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
_MOST_LAYERS_IN_SIGHT = 24
_MOST_CELLS_TO_COUNT = 30_000


class CityView(SquareView[City]):
    variant = Variant("merge", Message("Merge the signals into one map"), "M", compact=True)
    candidate_width = 170
    blocking = BUILDING
    wall_pattern = "windows"

    def __init__(self, puzzle: City) -> None:
        super().__init__(puzzle)
        self._gap = max(0.55, puzzle.width * 0.08)
        self._pitch = puzzle.width + self._gap
        self._porch = max(1, puzzle.width / 7)  # the side of the tile for the one state under no signal
        self._overview: Box | None = None
        self._was_merged: bool | None = None
        self._earliest: tuple[object, int, Nodes] = None, 0, np.empty(0, np.int32)
        self._positions: tuple[object, Nodes] = None, np.empty(0, np.int64)

    @property
    def merged(self) -> bool:
        return self.shows_variant or not self.puzzle.signals

    def _left(self, signal: int) -> float:
        return 0 if self.merged else (signal - 1) * self._pitch

    def worlds(self, nodes: Nodes | Sequence[Node]) -> Floats:
        states = np.asarray(nodes, np.int64)
        centres = self.cell_centres(states)
        if not self.merged:
            signal = states // self.puzzle.cells
            centres[:, 0] += (signal - 1) * self._pitch
            centres[signal == 0] = -self._gap - self._porch / 2, self.puzzle.height / 2
        return centres

    def cell_at(self, point: Point) -> Cell:
        x, y = self.camera.to_world(point)
        return math.floor(y), math.floor(x if self.merged else x % self._pitch)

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
            signal = math.floor(self.camera.to_world(point)[0] / self._pitch) + 1
            return city.state(cell, signal) if 1 <= signal <= last else NOBODY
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
        bounds = Box(-self._gap - self._porch, 0, count * self._pitch + self._porch, city.height)
        if count <= 3 or (frame.w / bounds.w >= SMALLEST_NUMBERED and count <= 8):
            self.rest_on(frame, bounds, switched)
            return
        self._overview = Box(frame.x, self.box.y + 12, frame.w, 12)
        frame = frame.cut_top(_OVERVIEW)[1]
        one_layer = max(frame.w, 20) / self._pitch
        # Three maps and a bit are in sight, or fewer if that leaves room for the numbers in them.
        zoom = min(
            max(frame.h, 20) / city.height, clamp(SMALLEST_NUMBERED + 2, one_layer / 3.3, one_layer / 2.4)
        )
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
            walk = self.cell_centres(np.asarray(scene.path))
            walk[:, 0] += self._left(city.signal(scene.path[-1]))
            self.trail(canvas, self.on_page(walk), canvas.theme.tree, clamp(zoom * 0.16, 3, 7))
        if scene.state.u >= city.cells or self.merged:
            self.obstacles(canvas, scene)
        if self._overview:
            signals.overview(canvas, self._overview, city, scene.state, self._layers_in_sight())

    def _layers_in_sight(self) -> tuple[float, float]:
        left, right = (self.camera.to_world((x, 0))[0] / self._pitch for x in (self.box.x, self.box.right))
        return left, right

    def _paint_strip(self, canvas: Canvas, scene: Scene) -> None:
        city, state, zoom = self.puzzle, scene.state, self.camera.shot.zoom
        left, right = self._layers_in_sight()
        top, bottom = (self.camera.to_page((0, y))[1] for y in (0, city.height))
        heading = max(top - _HEADING, self.camera.frame.y - _HEADING)
        for signal in range(max(1, math.floor(left) + 1), min(len(city.signals), math.ceil(right)) + 1):
            first = signal * city.cells
            self.number(canvas, scene, self.paint_layer(canvas, scene, self._left(signal), first))
            self.rulers(canvas, self._left(signal), room=self._gap * zoom)
            if city.home:
                self._home(canvas, city.state(city.home, signal), state.colour(first + city.node(city.home)))
            x = self.camera.to_page((self._left(signal), 0))[0]
            ends = max(x, self.box.x - 400), min(x + city.width * zoom, self.box.right + 400)
            box = Box(ends[0], heading, ends[1] - ends[0], _PILL)
            signals.heading(canvas, box, city, signal, signals.current(city, scene))
            if city.cells <= _MOST_CELLS_TO_COUNT and box.w > 70:
                found = int(np.count_nonzero(state.colours(slice(first, first + city.cells))))
                caption = tr("{n:,} found", n=found)
                if signal == len(city.signals) and box.w > 150:
                    caption = str(plural(found, "{n:,} possible position", "{n:,} possible positions"))
                canvas.text(caption, (box.cx, bottom + 17), 16, canvas.theme.muted, align=CENTRE, room=box.w)
        if city.home and left < 0:
            home, side = city.node(city.home), self._porch * zoom
            x, y = self.spot(home)
            if self._porch <= 4 or side < 200:
                canvas.place(self.tile(scene.fill(home, canvas.theme), cells=self._porch), (x, y))
                canvas.icon("home", (x, y), side * 0.6, canvas.theme.inks[state.colour(home)])
            box = Box(x - min(side, 200) / 2, heading, min(side, 200), _PILL)
            signals.heading(canvas, box, city, 0, signals.current(city, scene))

    def _home(self, canvas: Canvas, node: Node, colour: int) -> None:
        (x, y), zoom, theme = self.spot(node), self.camera.shot.zoom, canvas.theme
        if zoom < SMALLEST_TILE:
            canvas.disc((x, y), 8, theme.card, theme.tree)
            canvas.icon("home", (x, y), 11, theme.tree)
        elif colour == WHITE:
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
        rows, columns = self.in_sight((0, 0))
        cells = self.nodes_in(rows, columns)
        if cells.size:
            self.paint_cells(canvas, 0, rows, columns, colours[cells] | self.walls[cells])
        self.rulers(canvas, 0)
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

    def _mark_positions(self, canvas: Canvas, scene: Scene) -> None:
        assert isinstance(scene.story, CityStory)
        if self._positions[0] is not scene.state.recording:
            self._positions = scene.state.recording, np.array(scene.story.positions(scene.state), np.int64)
        spots, zoom, theme = (
            self.on_page(self.worlds(self._positions[1])),
            self.camera.shot.zoom,
            canvas.theme,
        )
        if zoom < SMALLEST_TILE:
            canvas.dots(spots, max(zoom * 0.8, 1.5), theme.path)
            return
        reach = np.abs(spots - self.box.centre) < (self.box.w / 2 + zoom, self.box.h / 2 + zoom)
        tile, side = self.tile(theme.path), zoom * 0.7 * round(scene.eased * 8) / 8
        for spot in spots[reach.all(1)].tolist():
            canvas.place(tile, spot)
            canvas.icon("star", spot, side, theme.card)


VIEW = CityView
