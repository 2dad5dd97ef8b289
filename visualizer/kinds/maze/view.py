"""A maze: the wave spreads, then the path is traced back through the parents."""

from collections.abc import Sequence

import numpy as np

from visualizer.drawing.box import Box, clamp
from visualizer.drawing.canvas import Canvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.views.grid import RULER
from visualizer.drawing.views.squares import SquareView
from visualizer.drawing.views.view import Floats, Nodes
from visualizer.search.events import Node

from .rules import WALL, Maze


class MazeView(SquareView[Maze]):
    blocking = WALL
    wall_pattern = "bricks"

    def worlds(self, nodes: Nodes | Sequence[Node]) -> Floats:
        return self.cell_centres(np.asarray(nodes, np.int64))

    def aim(self, canvas: Canvas, scene: Scene) -> None:
        self.rest_on(
            self.box.inset(RULER + 8, 4).cut_top(RULER)[1], Box(0, 0, self.puzzle.width, self.puzzle.height)
        )

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        theme, maze, zoom = canvas.theme, self.puzzle, self.camera.shot.zoom
        self.far = zoom < 6
        found = self.paint_layer(canvas, scene, 0, 0)
        if self.far:
            self.wave_front(canvas, scene.state, self.radius)
        self.number(canvas, scene, found)
        self.rulers(canvas, 0)
        path = self.shown_path(scene)
        self.trail(canvas, self.on_page(self.worlds(path)), theme.path, clamp(zoom * 0.2, 2.5, 10))
        for node in np.intersect1d(path, found).tolist() if len(found) else ():
            self.token(canvas, self.spot(node), theme.path, scene.d_text(node), shrink=0.9)
        for cell, letter, fill in ((maze.start, "S", theme.tree), (maze.goal, "G", theme.path)):
            if cell:
                self.token(canvas, self.spot(maze.node(cell)), fill, letter)
        self.obstacles(canvas, scene)


VIEW = MazeView
