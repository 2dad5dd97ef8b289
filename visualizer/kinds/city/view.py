"""Draws the city: a map for each signal, or all of them merged into one map."""

from collections.abc import Sequence

import numpy as np

from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.canvas import CENTRE, Canvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.views.grid import RULER
from visualizer.drawing.views.layers import HEADING, LayersView
from visualizer.drawing.views.squares import SMALLEST_NUMBERED, SMALLEST_TILE
from visualizer.drawing.views.view import Nodes, Variant
from visualizer.i18n import Message
from visualizer.search.arrays import NEVER
from visualizer.search.events import BLACK, GRAY, NOBODY, WHITE, Node
from visualizer.search.state import State

from .rules import SIGNAL_WORDS, City
from .story import CityStory

ARROWS = {"NORTH": "↑", "EAST": "→", "SOUTH": "↓", "WEST": "←"}
_WIDEST_HEADING = 190
_SMALLEST_DOT = 1.5


class CityView(LayersView[City]):
    """The city's view.

    Layer 0 is the map of signal 1. It also shows the state at home, which no walk under it returns to.
    """

    variant = Variant("merge", Message("Merge the signals into one map"), "M", compact=True)
    wall_pattern = "windows"

    def __init__(self, puzzle: City) -> None:
        super().__init__(puzzle, len(puzzle.signals))
        self._earliest: tuple[object, int, Nodes] = None, 0, np.empty(0, np.int32)
        self._positions: dict[tuple[object, int], Nodes] = {}

    @property
    def merged(self) -> bool:
        return self.shows_variant or not self.puzzle.signals

    @property
    def aspect(self) -> float:
        return super().aspect if self.merged else clamp(super().aspect * 1.3, 1, 2)

    def layers_of(self, nodes: Nodes) -> Nodes:
        return np.maximum(nodes // self.puzzle.cells - 1, 0)

    def nodes_on(self, layer: int, cells: Nodes, state: State) -> Nodes:
        city = self.puzzle
        nodes = cells + (layer + 1) * city.cells
        # A wrong search can come home under the first signal.
        if layer == 0 and city.home and state.colour(city.state(city.home, 1)) == WHITE:
            return np.where(cells == city.node(city.home), cells, nodes)
        return nodes

    def headings(self, layer: int) -> Sequence[str]:
        word = self.puzzle.signals[layer]
        number, arrow = f"#{layer + 1}", ARROWS[word]
        return f"{number}  {SIGNAL_WORDS[word]}  {arrow}", f"{number} {arrow}", arrow

    def wanted_layer(self, scene: Scene) -> int:
        """At the end, return the map with the answer, or the first signal that cannot be followed."""
        if scene.solved and scene.selected == NOBODY:
            return (self.puzzle.sweep.first_impossible() or self.count) - 1
        return super().wanted_layer(scene)

    def node_at(self, point: Point, state: State) -> Node:
        if not self.merged:
            return super().node_at(point, state)
        city, cell = self.puzzle, self.cell_at(point)
        if not city.has(cell):
            return NOBODY
        found = np.flatnonzero(state.colours(slice(city.node(cell), None, city.cells)))
        return city.state(cell, int(found[-1]) if len(found) and not state.is_last else self.count)

    def aim(self, canvas: Canvas, scene: Scene) -> None:
        if not self.merged:
            super().aim(canvas, scene)
            return
        self.choose_layers(scene)
        frame = self.box.inset(8, 4).cut_left(RULER)[1].cut_top(RULER + HEADING * (self.count > 0))[1]
        self.slots = []
        self.rest_on(frame, Box(0, 0, self.puzzle.width, self.puzzle.height))

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        if self.merged:
            self._paint_merged(canvas, scene)
        else:
            super().paint(canvas, scene)
        if len(scene.path):
            view = self.map_of(scene.path[-1])
            walk = view.on_page(view.cell_centres(np.asarray(scene.path)))
            self.trail(canvas, walk, canvas.theme.tree, clamp(view.radius * 0.32, 3, 7))
        self.map_of(scene.state.u).obstacles(canvas, scene)

    def paint_map(self, canvas: Canvas, scene: Scene, layer: int) -> None:
        city, state, (rows, columns) = self.puzzle, scene.state, self.in_sight()
        cells = self.nodes_in(rows, columns)
        if not cells.size:
            return
        nodes = self.nodes_on(layer, cells, state)
        self.paint_cells(canvas, rows, columns, state.colours(nodes) | self.walls[cells])
        if self.layer_of(scene.changing) == layer:
            self.paint_changing(canvas, scene)
        self.tree_arrows(canvas, scene, nodes)
        self.number(canvas, scene, self.nodes_to_number(scene, nodes))
        if city.home:
            home = int(self.nodes_on(layer, np.array([city.node(city.home)]), state)[0])
            is_numbered = bool(scene.program and scene.program.value_on(home))
            self._home(canvas, home, state.colour(home), is_numbered, has_child=layer == state.step == 0)
        if scene.solved and layer == self.count - 1:
            self._mark_positions(canvas, scene)

    def _home(self, canvas: Canvas, node: Node, colour: int, is_numbered: bool, has_child: bool) -> None:
        (x, y), zoom, theme = self.spot(node), self.camera.shot.zoom, canvas.theme
        corner = x + zoom * 0.3, y + zoom * 0.3
        if zoom < SMALLEST_TILE:
            canvas.disc((x, y), 8, theme.card, theme.tree)
            canvas.icon("home", (x, y), 11, theme.tree)
        elif colour != WHITE or is_numbered:
            canvas.icon("home", corner, zoom * 0.28, theme.inks[colour])
        elif has_child:
            canvas.icon("home", (x, y), zoom * 0.92, theme.tree)
            canvas.disc((x, y + zoom * 0.12), zoom * 0.29, theme.card)
            canvas.icon("child", (x, y + zoom * 0.12), zoom * 0.46, theme.accent)
        else:
            canvas.icon("home", (x, y), zoom * 0.6, theme.tree)

    def _paint_merged(self, canvas: Canvas, scene: Scene) -> None:
        """Paint the merged map.

        A cell is gray while any of its states is, and else black if any has been found.
        """
        city, state, zoom = self.puzzle, scene.state, self.camera.shot.zoom
        colours = np.where(self._earliest_entries(state) < state.found, BLACK, WHITE).astype(np.uint8)
        colours[state.queue % city.cells] = GRAY
        for node in (state.u, state.v):
            if node != NOBODY and state.colour(node) == GRAY:
                colours[node % city.cells] = GRAY
        if scene.editing:
            colours[:] = WHITE
        rows, columns = self.in_sight()
        cells = self.nodes_in(rows, columns)
        if cells.size:
            self.paint_cells(canvas, rows, columns, colours[cells] | self.walls[cells])
        self.rulers(canvas)
        seen = cells[colours[cells] != WHITE]
        if zoom >= SMALLEST_NUMBERED and len(seen) * len(city.signals) < 100_000:
            visits = state.colours(seen[:, None] + np.arange(city.cells, city.size, city.cells))
            spots = self.on_page(self.worlds(seen)).tolist()
            for under, colour, spot in zip(visits, colours[seen].tolist(), spots, strict=True):
                numbers = np.flatnonzero(under) + 1
                text = (
                    " ".join(f"#{k}" for k in numbers) if len(numbers) <= zoom // 22 else f"×{len(numbers)}"
                )
                size = canvas.size_to_fit(text, zoom * 0.3 + 3, zoom * 0.82, "bold")
                canvas.text(text, spot, size, canvas.theme.inks[colour], "bold", CENTRE)
        if city.home:
            home = city.node(city.home)
            self._home(canvas, home, colours[home], False, has_child=state.step == 0 and not scene.editing)
        self.far = zoom < 6
        if self.far:
            self.wave_front(canvas, state, self.radius)
        if scene.solved:
            self._mark_positions(canvas, scene)
        self._draw_signals(canvas, scene)

    def _draw_signals(self, canvas: Canvas, scene: Scene) -> None:
        """Draw as many signals as fit in a row, around the current one."""
        row = self.box.inset(8, 4).cut_top(HEADING - 4)[0]
        shown = min(self.count, max(1, int(row.w // (72 + 12 * len(str(self.count))))))
        first = int(clamp(self.current - shown // 2, 0, self.count - shown))
        row = Box.around(row.centre, min(row.w, shown * _WIDEST_HEADING), row.h)
        for layer, box in enumerate(row.columns(shown, 6) if shown else (), first):
            self.draw_heading(canvas, box, layer, scene.state.step > 0 and layer == self.current)

    def _earliest_entries(self, state: State) -> Nodes:
        """Return, for each cell, the first entry of any of its states, brought up to this step."""
        recording, done, earliest = self._earliest
        if recording is not state.recording:
            done, earliest = 0, np.full(self.puzzle.cells, NEVER, np.int32)
        if done < state.found:
            cells = state.found_nodes[done:] % self.puzzle.cells
            np.minimum.at(earliest, cells, np.arange(done, state.found, dtype=np.int32))
        self._earliest = state.recording, max(done, state.found), earliest
        return earliest

    def _positions_to_mark(self, scene: Scene) -> Nodes:
        """Return the positions to mark: from afar, one for each square that a dot covers.

        There can be a million.
        """
        assert isinstance(scene.story, CityStory)
        city = self.puzzle
        side = max(1, int(_SMALLEST_DOT / self.camera.shot.zoom))
        key = scene.state.recording, side
        if key not in self._positions:
            nodes = scene.story.positions(scene.state)
            rows, columns = np.divmod(nodes % city.cells, city.width)
            squares = np.full((city.height // side + 1, city.width // side + 1), NOBODY, np.int64)
            squares[rows // side, columns // side] = nodes
            # The large map and its small copy need one each.
            self._positions[key] = squares[squares != NOBODY]
            for old in list(self._positions)[:-2]:
                del self._positions[old]
        return self._positions[key]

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
